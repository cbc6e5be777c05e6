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

---The sensors of types that conditions cannot read, unless that type is eCo's or comes from a file.
---@param model boceto.Model checked by the core
---@param previous? string the file that it is written over
---@return boceto.LinkFault[]
function M.faults(model, previous)
  local known, faults = {}, {}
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
      faults[#faults + 1] = {
        part = sensor,
        field = "type",
        file = core.files[model],
        line = core.lines[sensor],
        code = "type",
        message = ("the sensor '%s' cannot have the type '%s'%s"):format(sensor.name, type, hint),
      }
    end
  end
  return faults
end

---Stops at the first of those.
---@param model boceto.Model checked by the core
---@param previous? string the file that it is written over
function M.check(model, previous)
  local fault = M.faults(model, previous)[1]
  if fault then
    failure.stop_at(model, fault.part, fault.code, "%s", fault.message)
  end
end

return M
