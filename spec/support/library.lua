---A small repository for specs: `local repo = library.create { library.keeper() }`.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

---@param name? string
---@return boceto.Behaviour
function M.keeper(name)
  return boceto.machine {
    name = name or "Keeper",
    description = "Covers the goal and clears the ball",
    states = { { "Cover", action = "Cover Goal" }, { "Clear", action = "Kick" } },
    transitions = { { "Cover", "Clear", when = "canKick" }, { "Clear", "Cover", when = "not canKick" } },
  }
end

---@param behaviours? boceto.Behaviour[]
---@return boceto.Repository
function M.create(behaviours)
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = { { "canKick", "boolean" }, { "score", "number" } },
    actions = { "Cover Goal", "Kick" },
  }))
  for _, behaviour in ipairs(behaviours or {}) do
    assert(repo:save(behaviour))
  end
  return repo
end

---Replaces the first occurrence of a text in a file, as someone's editor would.
---@param path string
---@param old string
---@param new string
function M.edit(path, old, new)
  local bytes = support.read(path)
  local first, last = assert(bytes:find(old, 1, true))
  support.write(path, bytes:sub(1, first - 1) .. new .. bytes:sub(last + 1))
end

return M
