-- Finding and merging the declarations of a game model.
local core = require "boceto.core"
local failure = require "boceto.failure"
local shorthand = require "boceto.shorthand"
local tables = require "boceto.tables"

local M = {}

local NOUNS = {
  sensors = "sensor",
  actuators = "actuator",
  actions = "basic behaviour",
  properties = "property",
  messages = "message",
  team = "team variable",
}

-- Code by target: declaring one target's keeps the others'.
local CODE = { bodies = true, halts = true, preambles = true }

---@param model boceto.Model
---@param list string
---@param name string
---@return table? declaration, string? message, string? code
function M.find(model, list, name)
  if not NOUNS[list] then
    error(("a game model has no list '%s'%s"):format(list, failure.hint(list, tables.keys(NOUNS))), 2)
  end
  name = core.normalise(name) or name
  local names = {}
  for i, declaration in ipairs(shorthand.model(model)[list]) do
    if declaration.name == name then
      return declaration
    end
    names[i] = declaration.name
  end
  return nil,
    ("%sno %s '%s'%s"):format(failure.place(model), NOUNS[list], name, failure.hint(name, names)),
    "unknown"
end

---Fills what `new` leaves out from `old`.
---@param new table
---@param old table
local function inherit(new, old)
  for field, value in pairs(old) do
    if new[field] == nil then
      new[field] = value
    elseif CODE[field] and type(new[field]) == "table" then
      inherit(new[field], value)
    end
  end
end

---Completes each declaration that repeats a name with the fields that it had.
---@param model boceto.Model
---@param additions table
local function complete(model, additions)
  for list in pairs(NOUNS) do
    local declarations = type(additions[list]) == "string" and { additions[list] } or additions[list]
    for i, declaration in ipairs(type(declarations) == "table" and declarations or {}) do
      declaration = type(declaration) == "table" and declaration or { declaration }
      local name = declaration.name or declaration[1]
      local old = type(name) == "string" and M.find(model, list, name)
      if old then
        declaration.type = declaration.type or declaration[2]
        declaration[1], declaration[2] = nil, nil
        inherit(declaration, old)
        declarations[i] = declaration
      end
    end
    additions[list] = declarations
  end
  inherit(additions, { preambles = model.preambles })
end

---A copy of a game model with declarations added, or put in the place of those of the same name.
---@param model boceto.Model
---@param additions table which this uses up
---@return boceto.Model? merged, string? message, string? code
function M.merge(model, additions)
  local merged, message, code = core.copy("game", shorthand.model(model))
  if not merged then
    return nil, message, code
  end
  complete(merged, additions)
  -- They are checked alone first, so that a fault is blamed on the script and not on the file.
  local checked, fault, kind = core.game(shorthand.model(additions))
  if not checked then
    return nil, fault, kind
  end
  for field, value in pairs(assert(core.copy("game", additions))) do
    for _, declaration in ipairs(NOUNS[field] and value or {}) do
      local list, old = merged[field], M.find(merged, field, declaration.name)
      list[tables.position(list, old) or #list + 1], core.lines[declaration] =
        declaration, old and core.lines[old]
    end
    merged[field] = NOUNS[field] and merged[field] or value
  end
  return merged
end

return M
