-- eCo's files may have sensors of any type, in capitals, and they are kept. In a script, any other word
-- for a type is a slip.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local provenance = require "boceto.behaviour.provenance"
local tables = require "boceto.host.tables"

local M = {}

local MEANINGS = { boolean = "boolean", bool = "boolean", number = "number", numeric = "number" }

local TYPES = { "number", "boolean", "symbol", "handle", "vec2", "vec3" }
for _, type in ipairs(TYPES) do
  MEANINGS[type] = type
end

---@param bytes? string a game model's file
---@param type string
---@return boolean
local function has_type(bytes, type)
  for _, sensor in ipairs((bytes and core.read_model(bytes) or { sensors = {} }).sensors) do
    if sensor.type == type then
      return true
    end
  end
  return false
end

---Stops at a sensor of a type that conditions cannot read, unless that type is eCo's or comes from a file.
---@param model boceto.Model checked by the core
---@param previous? string the file that it is written over
function M.check(model, previous)
  local known = {}
  for _, type in ipairs(TYPES) do
    known[type] = true
  end
  for _, sensor in ipairs(model.sensors) do
    local type = sensor.type
    local meant = not known[type] and MEANINGS[core.guess(type:lower(), tables.keys(MEANINGS))]
    known[type] = known[type]
      or (not meant or meant:find "^vec") and type:find "^[A-Z][A-Z%d_]*$" ~= nil
      or has_type(previous, type)
      or has_type((provenance.source(sensor) or {}).bytes, type)
    if not known[type] then
      local hint = meant and (" (did you mean '%s'?)"):format(meant)
        or (" (choose from %s)"):format(table.concat(TYPES, ", "))
      failure.stop_at(
        model,
        sensor,
        "type",
        "the sensor '%s' cannot have the type '%s'%s",
        sensor.name,
        type,
        hint
      )
    end
  end
end

return M
