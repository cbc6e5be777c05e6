-- Lowers the carrying of a chart's active states, and of its markers' records, to an edited behaviour.
-- Each strand tells its first leaf, as a machine with no regions tells its only one. So either can load
-- what the other saved, and of regions that become an ordinary level, the first stays.
local code = require "kit.code"

local M = {}

local block, assign, when, op, NOWHERE = code.block, code.assign, code.when, code.op, code.nowhere

---A slot for each of some strands, which together hold a set of states.
---@class kit.Spread
---@field chart kit.Chart
---@field saved kit.Saved
---@field top boceto.Part it holds them all
---@field slots table<kit.Strand, kit.Slot?>
---@field read fun(root: boceto.Part): kit.Expr the first leaf that was saved for `top` or a region
local Spread = {}
Spread.__index = Spread

---Calls `visit` for each level of regions at or inside `root`, in its strand, with the regions that have slots.
---@param root boceto.Part
---@param visit fun(holder: boceto.Part, regions: kit.Strand[])
function Spread:each_level(root, visit)
  local chart, place = self.chart, self.chart.lowering.place
  local first, last = place[root].value, chart.lowering.last[root].value
  for _, holder in ipairs(chart.strand[root].holders) do
    local regions, inside = {}, place[holder].value >= first and place[holder].value <= last
    for _, child in ipairs(holder.regions and inside and holder.children or {}) do
      regions[#regions + 1] = not child.marker and self.slots[chart.strand[child]] and chart.strand[child]
        or nil
    end
    if regions[1] then
      visit(holder, regions)
    end
  end
end

---Of the facts under one key, the first that is not 0 is read.
---@param root boceto.Part
---@param owner table
---@param what string
function Spread:tell(root, owner, what)
  self:each_level(root, function(_, regions)
    self:tell(regions[1].root, owner, what)
  end)
  self.saved:tell(owner, what, assert(self.slots[self.chart.strand[root]]))
end

---Shares out what a strand's slot has been given among the regions inside it.
---@param root boceto.Part
---@return kit.Statement[]
function Spread:share(root)
  local chart, arms = self.chart, {}
  local slot = assert(self.slots[chart.strand[root]])
  self:each_level(root, function(holder, regions)
    local body = {}
    for i, region in ipairs(regions) do
      local inner = assert(self.slots[region])
      body[i] = {
        assign(inner, self.read(region.root)),
        when(chart:within(slot, region.root), when(op(inner, "==", NOWHERE), assign(inner, slot))),
        self:share(region.root),
      }
    end
    body = block(body, assign(slot, chart.lowering.place[holder]))
    arms[#arms + 1] = { when = chart:within(slot, holder), body = body }
  end)
  return code.choose(arms)
end

---@return kit.Statement[]
function Spread:load()
  local slot = assert(self.slots[self.chart.strand[self.top]])
  return block(assign(slot, self.read(self.top)), self:share(self.top))
end

---@param chart kit.Chart
---@param saved kit.Saved
---@param marker boceto.Part
---@return kit.Spread
local function spread_of(chart, saved, marker)
  local spread = setmetatable({ chart = chart, saved = saved, top = marker.parent, slots = {} }, Spread)
  for _, record in ipairs(chart.records[marker]) do
    spread.slots[record.strand] = record.slot
  end
  return spread
end

---A marker recalls what is still there, or else the nearest state that held it, if that is inside its holder.
---@param chart kit.Chart
---@param saved kit.Saved
---@param marker boceto.Part
---@return kit.Statement[]
local function carry_record(chart, saved, marker)
  local holder, records, place = assert(marker.parent), chart.records[marker], chart.lowering.place
  local spread = spread_of(chart, saved, marker)
  function spread.read(root)
    local what = "record " .. saved.keys[place[root].value]
    spread:tell(root, marker, what)
    return saved:place(marker, what)
  end
  local empty = op(records[1].slot, "==", place[holder])
  for _, record in ipairs(records) do
    empty = code.all(empty, record.strand.root.parent ~= holder or op(record.slot, "==", NOWHERE))
  end
  return block(spread:load(), when(empty, assign(records[1].slot, NOWHERE)))
end

---Has a marker record the states that were active when the agent was saved.
---@param chart kit.Chart
---@param saved kit.Saved
---@param marker boceto.Part
---@param first_in fun(part: boceto.Part, is_inside: boolean): kit.Expr the first of their leaves at or inside a part
---@return kit.Statement[]
function M.record_anew(chart, saved, marker, first_in)
  local holder, spread, place = assert(marker.parent), spread_of(chart, saved, marker), chart.lowering.place
  function spread.read(root)
    return first_in(root, root == holder)
  end
  local statements = { spread:load() }
  for i, record in ipairs(marker.marker == "shallow" and chart.records[marker] or {}) do
    local slot, root = record.slot, record.strand.root
    if root.parent == holder then
      statements[#statements + 1] =
        when(op(slot, "~=", NOWHERE), assign(slot, i == 2 and place[root] or NOWHERE))
    elseif not holder.regions then
      statements[#statements + 1] = chart:by_child(slot, holder, "all", function(child)
        return child.children[1] and { assign(slot, place[child]) } or {}
      end)
    end
  end
  return block(statements)
end

---@param chart kit.Chart
---@param saved kit.Saved
---@return kit.Statement[]
function M.carry(chart, saved)
  local spread = setmetatable({ chart = chart, saved = saved, top = chart.root, slots = {} }, Spread)
  function spread.read(root)
    spread:tell(root, root, "state")
    return saved:place(root, "state")
  end
  for _, strand in ipairs(chart.strands) do
    spread.slots[strand] = strand.state
  end
  local statements = { spread:load() }
  for _, place in ipairs(chart.lowering.places) do
    statements[#statements + 1] = chart.records[place.part] and carry_record(chart, saved, assert(place.part))
  end
  return block(statements)
end

return M
