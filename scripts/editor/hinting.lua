-- Takes one step of completing a machine: the next state that a suggestion would add, with its transitions.
local completing = require "editor.completing"
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local store = require "boceto.tools.store"
local tables = require "boceto.tools.tables"

local M = {}

---@param level boceto.Behaviour
---@return table<string, boceto.State>
local function by_label(level)
  local states = {}
  for _, state in ipairs(level.states) do
    states[documents.state_label(state)] = state
  end
  return states
end

---The first transition from a drawn state, or from any, to a state that is not drawn.
---@param whole boceto.Behaviour
---@param drawn table<string, boceto.State>
---@return string? target
local function frontier(whole, drawn)
  local states = by_label(whole)
  for _, transition in ipairs(whole.transitions) do
    local to = transition.to
    if (drawn[transition.from] or transition.from == "*") and states[to] and not drawn[to] then
      return to
    end
  end
end

---Declares the variables and constants of `whole` that `grown` lacks, and whose names occur in it.
---@param grown boceto.Behaviour
---@param whole boceto.Behaviour
local function declare_missing(grown, whole)
  local text = tostring(grown)
  for _, list in ipairs { "variables", "constants" } do
    local known = tables.by_name(grown[list] or {})
    for _, declared in ipairs(whole[list] or {}) do
      if not known[declared.name] and text:find(declared.name, 1, true) then
        grown[list] = tables.append(grown[list] or {}, { declared })
      end
    end
  end
end

---Call it within `failure.catch`. It gives nothing if no state follows, or if the drawing could then not be saved.
---@param repo boceto.Repository
---@param drawing boceto.Behaviour
---@param hit string
---@return { name: string, from: string, behaviour: boceto.Behaviour }? hint whose behaviour ends with the new state
function M.next_state(repo, drawing, hit)
  local whole = completing.of(repo, drawing, hit, { name = drawing.name }).behaviour
  local drawn = by_label(drawing)
  local name = not drawing.regions and frontier(whole, drawn)
  if not name then
    return nil
  end
  local grown, state = drawing:copy(), by_label(whole)[name]
  state.id, state.initial, state.x, state.y = nil, nil, nil, nil
  table.insert(grown.states, state)
  drawn[name], drawn["*"] = state, state
  for _, transition in ipairs(whole.transitions) do
    local from, to = transition.from, transition.to
    if (from == name or to == name) and drawn[from] and drawn[to or from] then
      transition.id, transition.layout = nil, nil
      table.insert(grown.transitions, transition)
    end
  end
  declare_missing(grown, whole)
  local _ <close> = failure.check(store.plan(repo, grown, "storing"))
  return { name = name, from = hit, behaviour = failure.check(documents.behaviour_from(grown)) }
end

return M
