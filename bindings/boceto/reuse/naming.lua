-- Names the states of an adapted machine. A name that the designer chose stays, and the case's gives way.
local anatomy = require "boceto.reuse.anatomy"
local levels = require "boceto.behaviour.levels"

local M = {}

---A name, or the first after it, that no state of a level has.
---@param level boceto.Level
---@param name string
---@param state? table does not count
---@return string
function M.free(level, name, state)
  local taken, free, count = {}, name, 1
  for _, other in ipairs(level.states) do
    taken[levels.label(other)] = taken[levels.label(other)] or other ~= state
  end
  while taken[free] do
    count = count + 1
    free = ("%s %d"):format(name, count)
  end
  return free
end

---What to call a drawn state, without the marks of a sketch's text.
---@param drawn boceto.FlatSite
---@return string
function M.title(drawn)
  local name = drawn.names[#drawn.names]:gsub("^%?", ""):gsub("(.)#%d+$", "%1")
  return name == "" and "New state" or name
end

---@param draft boceto.Draft
---@param state boceto.FlatSite of the case
---@param before string
function M.note(draft, state, before)
  draft:note { edit = "rename", what = "state", path = anatomy.path_of(state), before = before }
end

---Gives a state of a level the name that the designer chose. A namesake that has no such claim is renamed.
---@param draft boceto.Draft
---@param level boceto.FlatSite of the case
---@param state table
---@param name string
function M.claim(draft, level, state, name)
  draft.named[state] = true
  for _, list in ipairs { level.inner, level.markers } do
    for _, other in ipairs(list) do
      if not draft.named[other.part] and levels.label(other.part) == name then
        other.part.name = M.free(level.part, name)
        M.note(draft, other, name)
      end
    end
  end
  state.name = M.free(level.part, name, state)
end

---Gives counterparts the names of the drawn states, all at once since they may trade names. A state of a
---behaviour that cannot be copied in keeps its own.
---@param draft boceto.Draft
---@param couples { drawn: boceto.FlatSite, state: boceto.FlatSite }[]
function M.rename(draft, couples)
  local renamed = {}
  for _, couple in ipairs(couples) do
    local state, name = couple.state, draft:name_of(couple.drawn.part)
    local before = levels.label(state.part)
    draft.named[state.part] = name and true
    if name and name ~= before and draft:can_open(assert(state.parent)) then
      draft:open(assert(state.parent), couple.drawn)
      renamed[#renamed + 1], state.part.name = { state = state, name = name, before = before }, "\0"
    end
  end
  for _, item in ipairs(renamed) do
    M.claim(draft, assert(item.state.parent), item.state.part, item.name)
  end
  for _, item in ipairs(renamed) do
    M.note(draft, item.state, item.before)
  end
end

return M
