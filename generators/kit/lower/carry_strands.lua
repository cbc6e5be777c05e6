-- Lowers the carrying of a chart's active states, and of its markers' records, to an edited behaviour.
-- Each strand tells its first leaf, as a machine with no regions tells its only one. So either can load
-- what the other saved, and of regions that become an ordinary level, the first stays.
local code = require "kit.code"

local block, assign, when, op, NOWHERE = code.block, code.assign, code.when, code.op, code.nowhere

---A slot for each of some strands, which together hold a set of states.
---@class kit.Spread
---@field chart kit.Chart
---@field saved kit.Saved
---@field top boceto.Part it holds them all
---@field slots table<kit.Strand, kit.Slot?>
---@field key fun(root: boceto.Part): table, string the owner and the name of the fact for `top` or a region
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
  local chart, saved, arms = self.chart, self.saved, {}
  local slot = assert(self.slots[chart.strand[root]])
  self:tell(root, self.key(root))
  self:each_level(root, function(holder, regions)
    local body = {}
    for i, region in ipairs(regions) do
      local inner = assert(self.slots[region])
      body[i] = {
        assign(inner, saved:place(self.key(region.root))),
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
  return block(assign(slot, self.saved:place(self.key(self.top))), self:share(self.top))
end

---A marker recalls what is still there, or else the nearest state that held it, if that is inside its holder.
---@param chart kit.Chart
---@param saved kit.Saved
---@param marker boceto.Part
---@return kit.Statement[]
local function carry_record(chart, saved, marker)
  local holder, records, place = assert(marker.parent), chart.records[marker], chart.lowering.place
  local spread = setmetatable({ chart = chart, saved = saved, top = holder, slots = {} }, Spread)
  function spread.key(root)
    return marker, "record " .. saved.keys[place[root].value]
  end
  local empty = op(records[1].slot, "==", place[holder])
  for _, record in ipairs(records) do
    spread.slots[record.strand] = record.slot
    empty = code.all(empty, record.strand.root.parent ~= holder or op(record.slot, "==", NOWHERE))
  end
  return block(spread:load(), when(empty, assign(records[1].slot, NOWHERE)))
end

---@param chart kit.Chart
---@param saved kit.Saved
---@return kit.Statement[]
return function(chart, saved)
  local spread = setmetatable({ chart = chart, saved = saved, top = chart.root, slots = {} }, Spread)
  function spread.key(root)
    return root, "state"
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
