-- Finds the composite state of a case that a drawn one stands for, and makes it a frame. If the case has the
-- drawn states side by side, they are grouped first.
local anatomy = require "boceto.reuse.anatomy"
local naming = require "boceto.reuse.naming"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

---The counterparts of the leaves within a drawn state, and those of all the others.
---@param units boceto.Units
---@param drawn boceto.FlatSite
---@return boceto.FlatSite[] inside, boceto.FlatSite[] outside
local function counterparts(units, drawn)
  local inside, outside = {}, {}
  for node in ipairs(units.draft.sketch.nodes) do
    local list = node >= drawn.first and node <= drawn.last and inside or outside
    list[#list + 1] = units:state_for(node)
  end
  return inside, outside
end

---@param holder boceto.FlatSite
---@param states boceto.FlatSite[]
---@return boolean
local function holds_any(holder, states)
  for _, state in ipairs(states) do
    if anatomy.within(state, holder) then
      return true
    end
  end
  return false
end

---Whether a state of the case could be made to start where a drawn composite state does.
---@param units boceto.Units
---@param drawn boceto.FlatSite
---@param holder boceto.FlatSite
---@return boolean
local function can_start(units, drawn, holder)
  local start = units:state_for(anatomy.entrance(drawn))
  local branch = start
  while branch and branch.parent ~= holder do
    branch = branch.parent
  end
  return not (start and branch) or anatomy.entrance(branch) == anatomy.entrance(start)
end

---Starts again with some states of a level in a new one, unless the case would then run otherwise.
---@param draft boceto.Draft
---@param drawn boceto.FlatSite
---@param level boceto.FlatSite
---@param members boceto.FlatSite[]
local function group(draft, drawn, level, members)
  local key = table.concat(drawn.names, "\0")
  if draft.rounds.grouped[key] then
    return
  end
  draft.rounds.grouped[key] = true
  local case, name = draft.case.behaviour:copy(), naming.free(level.part, naming.title(drawn))
  local mine, copies = parts.all(draft.case.behaviour), parts.all(case)
  local states = tables.map(members, function(member)
    return copies[tables.position(mine, member.part)]
  end)
  if case:group_states(states, name) then
    local held = tables.map(members, naming.title)
    local path = tables.append(tables.copy(level.names), { name })
    draft:restart(
      case,
      { edit = "add", what = "state", path = path, after = "around " .. table.concat(held, ", ") }
    )
  end
end

---@param units boceto.Units
---@param drawn boceto.FlatSite
---@param floor boceto.FlatSite
---@return boceto.FlatSite?
local function frame_for(units, drawn, floor)
  local inside, outside = counterparts(units, drawn)
  local level = inside[1] and inside[1].parent
  for _, state in ipairs(inside) do
    level = anatomy.meet(assert(level), assert(state.parent))
  end
  if not (level and anatomy.within(level, floor)) then
    return nil
  end
  local found, holder = nil, level
  while holder ~= floor do
    local is_plain = not (anatomy.has_regions(holder) or anatomy.has_regions(assert(holder.parent)))
    found = is_plain and not holds_any(holder, outside) and can_start(units, drawn, holder) and holder
      or found
    holder = assert(holder.parent)
  end
  local members, is_free = {}, not (found or level.copies or anatomy.has_regions(level))
  for _, state in ipairs(level.inner) do
    if holds_any(state, inside) then
      members[#members + 1], is_free = state, is_free and not holds_any(state, outside)
    end
  end
  if is_free then
    group(units.draft, drawn, level, members)
  end
  return found
end

---Adds to the draft's frames. Call it before the case is changed.
---@param units boceto.Units
---@param level boceto.FlatSite the sketch's top, or a frame
function M.frame(units, level)
  local frames = units.draft.frames
  for _, drawn in ipairs(level.inner) do
    local is_plain = anatomy.is_level(drawn) and not (drawn.used or anatomy.has_regions(drawn))
    if is_plain and not (frames[drawn] or anatomy.has_regions(level)) then
      frames[drawn] = frame_for(units, drawn, assert(units:frame(level)))
    end
    if frames[drawn] then
      M.frame(units, drawn)
    end
  end
end

return M
