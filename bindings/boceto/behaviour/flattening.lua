-- Turns a behaviour into the flat graph that search compares, with the library that it came from.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local own_words = require "boceto.behaviour.own_words"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

local M = {}

---@type table<boceto.Behaviour, boceto.Repository>
M.homes = setmetatable({}, { __mode = "k" })

---The repository that a behaviour was last read from or saved in, if that is still open.
---@param behaviour boceto.Behaviour
---@return boceto.Repository?
function M.home(behaviour)
  local repo = M.homes[behaviour]
  return repo and repo.index and repo or nil
end

---The repository that each sketch was drawn for. A sketch need not pass its type checks.
---@type table<boceto.Behaviour, boceto.Repository>
M.sketches = setmetatable({}, { __mode = "k" })

---What each flat graph was made of, for as long as it is kept.
---@type table<boceto.Flat, { plan: boceto.Linked, repo?: boceto.Repository, is_sketch: boolean }>
M.origins = setmetatable({}, { __mode = "k" })

---While a sketch is put to another library, the repository that asks. Its references resolve there.
---@type table<boceto.Behaviour, boceto.Repository>
M.askers = setmetatable({}, { __mode = "k" })

---Finds behaviours for `core.plan`.
---@param repo boceto.Repository
---@return fun(name: string): boceto.Behaviour?, string?, string?
function M.resolver(repo)
  return function(name)
    local found, message, code = repo:get(name)
    if code ~= "unknown" then -- the plan says that better: it knows which line asked
      return found, message, code
    end
  end
end

---On trust, a variable of the team or a constant of the game model passes for a sensor.
---@param flat boceto.Flat
---@param model boceto.Model
local function drop_unsensed(flat, model)
  for _, variable in ipairs(tables.append(tables.copy(model.team or {}), model.constants or {})) do
    for _, edge in ipairs(flat.edges) do
      local position = tables.position(edge.sensors, variable.name)
      if position then
        table.remove(edge.sensors, position)
      end
    end
  end
end

---@param behaviour boceto.Behaviour
---@param repo? boceto.Repository resolves references, if the behaviour has no repository of its own
---@param traced? boceto.Behaviour a copy to flatten in its stead, and to give the sources in
---@return boceto.Flat? flat, any sources_or_message, string? code
function M.flatten(behaviour, repo, traced)
  failure.expect("the behaviour", behaviour, "table")
  failure.expect("the repository", repo, "boceto.Repository?")
  local home = not M.sketches[behaviour] and M.home(behaviour)
  local plan, message, code
  if home then
    plan, message, code = home:plan(traced or behaviour, "comparing")
  else
    repo = M.askers[behaviour] or repo or M.sketches[behaviour]
    plan, message, code =
      core.plan(traced or shorthand.behaviour(behaviour), nil, repo and M.resolver(repo), "comparing")
  end
  if not plan then
    return nil, message, code
  end
  local has_words = own_words.sketches[behaviour] ~= nil
  local flat, sources, kind = core.flatten(plan, traced ~= nil or has_words)
  if not flat then
    return nil, sources, kind
  elseif repo and not home then
    drop_unsensed(flat, repo.model)
  end
  M.origins[flat] = { plan = plan, repo = home or M.sketches[behaviour] or repo, is_sketch = has_words }
  if has_words then
    own_words.mark(behaviour, flat, sources --[[@as boceto.core.FlatSources]])
  end
  if traced then
    return flat, sources
  end
  return flat
end

return M
