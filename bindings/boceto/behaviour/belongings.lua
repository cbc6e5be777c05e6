-- Has the variables and constants that copied parts use come along into another behaviour.
local mentions = require "boceto.behaviour.mentions"
local tables = require "boceto.host.tables"

local M = {}

local LISTS = { ["variable"] = "variables", ["own-constant"] = "constants" }

---A behaviour's own names hide the game model's, so they can be told without it.
local walk = mentions.walker {
  sensors = {},
  actuators = {},
  properties = {},
  actions = {},
  messages = {},
  team = {},
  preambles = {},
}

---Finds what a behaviour lacks for some parts that are not in it yet. A name that it has keeps its meaning.
---@param behaviour boceto.Behaviour
---@param original boceto.Behaviour where the parts come from
---@param copies table[]
---@return fun(said: boceto.Remarks) declare to call once the parts are in
function M.lacking(behaviour, original, copies)
  local own = tables.copy(tables.by_name(behaviour.constants or {}), tables.by_name(behaviour.variables))
  local meant, wanted = {}, {}
  walk(behaviour, function(mention)
    meant[mention.name] = meant[mention.name] or mention.text ~= nil or mention.kind == "variable"
  end)
  for _, copy in ipairs(copies) do
    walk(original, function(mention)
      wanted[mention.name] = wanted[mention.name] or not own[mention.name] and LISTS[mention.kind]
    end, copy)
  end
  return function(said)
    for _, word in ipairs { "variable", "constant" } do
      local list = word .. "s"
      for _, declared in ipairs(original[list] or {}) do
        if wanted[declared.name] == list and meant[declared.name] then
          said.note("the %s '%s' is left out, since that name means something else here", word, declared.name)
        elseif wanted[declared.name] == list then
          behaviour[list] = tables.append(behaviour[list] or {}, { tables.copy(declared) })
          said.note("the %s '%s' comes along", word, declared.name)
        end
      end
    end
  end
end

return M
