-- Lowers the leaving of the regions that an edit drops, as it makes them an ordinary level. Their states still
-- exist, and were active, but no longer are. A chart tells the slot of every strand, to say which those are.
local code = require "kit.code"
local log = require "kit.lower.log"
local states = require "kit.lower.states"
local strands = require "kit.lower.carry_strands"

local block, when, op, all = code.block, code.when, code.op, code.all

---Tells the strands at and inside one. Each comes after those inside it, so the first in a state has its first leaf.
---@param chart kit.Chart
---@param saved kit.Saved
local function tell_strands(chart, saved)
  local slots = {}
  local function visit(part)
    for _, child in ipairs(part.children) do
      visit(child)
    end
    slots[#slots + 1] = chart.strand[part].root == part and chart.strand[part].state or nil
  end
  visit(chart.root)
  saved:tell_list(chart.root, "leaves", slots)
end

---@param carrying kit.Carrying
---@param state boceto.Part
---@return kit.Statement[]
local function halts_of(carrying, state)
  local halts = {}
  for i, step in ipairs(state.actions) do
    halts[i] = when(carrying.saved:holds(step, "running"), carrying.lowering.halts[step])
  end
  return block(halts)
end

---@param carrying kit.Carrying
---@param root boceto.Part a machine whose slots have been given what was saved
---@return kit.Statement[] innermost and last first, as the runtime leaves them
return function(carrying, root)
  local lowering, saved = carrying.lowering, carrying.saved
  local chart, leaves = lowering.machines[root].chart, {}
  local function first_in(part, is_inside)
    local first = lowering.places[lowering.place[part].value + (is_inside and 1 or 0)]
    return saved:first_within(root, "leaves", first, lowering.last[part])
  end
  local function visit(holder, may_drop)
    for i = #holder.children, 1, -1 do
      local state = holder.children[i]
      local drops = may_drop or not holder.regions and holder.children[2] ~= nil
      visit(state, drops)
      if state.marker then
        saved:tell(state, "marker", 1)
      elseif drops then
        local records = {}
        for _, marker in ipairs(state.children) do
          records[#records + 1] = chart
              and chart.records[marker]
              and when(saved:holds(marker, "marker"), strands.record_anew(chart, saved, marker, first_in))
            or nil
        end
        local leave = block(halts_of(carrying, state), states.passing(lowering, state, "exit"))
        local was_active = op(first_in(state), "~=", code.nowhere)
        leaves[#leaves + 1] = when(all(code.no(carrying.active[state]), was_active), { records, leave })
      end
    end
  end
  visit(root, false)
  if chart and chart.strands[2] then
    tell_strands(chart, saved)
  end
  local body = log.because(lowering, "swap", block(leaves))
  local leave =
    { name = "leave regions of " .. lowering:title(root), parameters = { saved.parameter }, body = body }
  leave.description =
    "Leaves the states that are no longer active, if an edit has made regions an ordinary level."
  return when(body[1] and all(saved:is_other(), saved:holds(root, "leaves")) or false, code.call(leave))
end
