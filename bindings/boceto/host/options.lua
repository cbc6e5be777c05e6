-- The options of generators and worlds, which `--set` gives: checked against those declared, with defaults.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local numbers = require "boceto.host.numbers"
local tables = require "boceto.host.tables"

local M = {}

---An option of a generator or a world.
---@class boceto.Option
---@field type "string"|"number"|"integer"|"boolean"
---@field default? string|number|boolean
---@field description? string

local WORDS = { ["true"] = true, ["false"] = false }

-- Each gives the value of its type that a value, or its text, stands for.
local READERS = {
  string = function(value)
    return type(value) == "string" and value or nil
  end,
  number = numbers.read,
  integer = function(value)
    return math.tointeger(tonumber(value))
  end,
  boolean = function(value)
    return WORDS[tostring(value):match("^%s*(.-)%s*$"):lower()]
  end,
}

---@param owner string what messages call the generator or the world
---@param declared? table<string, boceto.Option> one that declares none takes any
---@param given table<string, any>
---@return table<string, any>? options, string? message, string? code
function M.settle(owner, declared, given)
  if not declared then
    return given
  end
  local options, known = {}, tables.keys(declared)
  for _, name in ipairs(known) do
    options[name] = declared[name].default
  end
  for _, key in ipairs(tables.keys(given)) do
    local name = declared[key] and key or core.normalise(key) or key
    if not declared[name] then
      local hint =
        failure.hint(name, known, known[1] and "it has: " .. table.concat(known, ", ") or "it has none")
      return nil, ("%s has no option '%s'%s"):format(owner, name, hint), "unknown"
    end
    local wanted = declared[name].type
    options[name] = READERS[wanted](given[key])
    if options[name] == nil then
      local advice = wanted == "boolean" and "true or false"
        or wanted == "integer" and "a whole number"
        or "a " .. wanted
      return nil,
        ("the option '%s' of %s cannot be '%s' (give %s)"):format(name, owner, given[key], advice),
        "type"
    end
  end
  return options
end

return M
