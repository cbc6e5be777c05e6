---Repositories with property sets, and their cases.
local boceto = require "boceto"
local properties = require "boceto.search.properties"
local support = require "spec.support"

local M = {}

local STYLE = [[
return {
  properties = {
    { "Speed", min = 2, max = 12 },
    { "Goals" },
    { "Role", values = { "keeper", "defender", "striker" },
      similarity = { keeper = { defender = 0.6, striker = 0.1 }, striker = { keeper = 0.3 } } },
    { "Risk", "ordered", values = { "none", "low", "medium", "high", "reckless" }, default = "low" },
    { "Zones", "set", values = { "a", "b", "c", "d", "e", "f", "g", "h, i" } },
    { "Reach", "interval", min = -10, max = 10 },
    { "Skill", taxonomy = { "idle", attack = { "shoot", pass = { "short", "long" } }, defend = { "mark" } } },
    { "Angle", min = 0, max = 360,
      similarity = function(a, b) return math.abs(180 - math.abs(a - b)) / 180 end },
  },
}
]]

---@param repo boceto.Repository
---@param name string
---@param source string
function M.script(repo, name, source)
  return support.write(("%s/properties/%s.lua"):format(repo.path, name), source)
end

---A repository with the set `style`.
---@param behaviours? table[] machines, or trees
---@return boceto.Repository
function M.create(behaviours)
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = { { "canKick", "boolean" }, { "score", "number" }, { "near", "boolean" } },
    actions = { "Cover", "Kick", "Run" },
    properties = { { "Attacker", min = 0, max = 5, default = 2 }, { "Side", default = "left" } },
  }))
  M.script(repo, "style", STYLE)
  for _, definition in ipairs(behaviours or {}) do
    assert(repo:save((definition.root and boceto.tree or boceto.machine)(definition)))
  end
  return repo
end

---The score of one case that stores these values.
function M.score(repo, stored, wanted, options)
  local query = { properties = wanted, property_options = options }
  local scores, message, code = properties.score(repo, { { name = "Case", properties = stored } }, query)
  return scores and scores[1], message, code
end

return M
