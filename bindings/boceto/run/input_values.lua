-- Checks the names and values that a trace or a scenario gives. It refuses through `failure.stop`.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local numbers = require "boceto.host.numbers"
local tables = require "boceto.host.tables"

local M = {}

local TRUTHS = { ["true"] = true, ["false"] = false, [1] = true, [0] = false }
local UNSPELT = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 } -- JSON has no such numbers
local WIDTHS = { vec2 = 2, vec3 = 3 }
local ADVICE = {
  boolean = "write true or false",
  symbol = "write it in quotes",
  vec2 = "write it as [1, 0.5]",
  vec3 = "write it as [1, 0.5, 2]",
}

---What a sensor of each type gives until it is set. A type that is not here cannot be read.
M.INITIAL = { boolean = false, number = 0, handle = 0, symbol = "", vec2 = { 0, 0 }, vec3 = { 0, 0, 0 } }

---@param value any
---@return string
function M.show(value)
  return type(value) == "table" and "a list or an object" or ("'%s'"):format(numbers.show(value))
end

---Whether a value is a list with something in it, or one that was written as [].
---@param value any
---@return boolean
function M.is_list(value)
  return type(value) == "table" and (value[1] ~= nil or json.shape(value) == "list")
end

---@param value any
---@param width integer
---@return number[]?
local function vector(value, width)
  if type(value) ~= "table" or #value ~= width then
    return nil
  end
  local lanes = {}
  for i, lane in pairs(value) do
    lanes[i] = UNSPELT[lane] or lane
    if type(lanes[i]) ~= "number" then
      return nil
    end
  end
  return table.move(lanes, 1, width, 1, {})
end

---A value as one of a type.
---@param name string
---@param wanted string
---@param value any
---@return boceto.Value
function M.typed(name, wanted, value)
  local result
  if type(value) == wanted then
    result = value
  elseif wanted == "boolean" then
    result = TRUTHS[type(value) == "number" and value or tostring(value):lower()]
  elseif wanted == "symbol" then
    local is_unspelt = math.type(value) and value % 1 == 0 and value > 1 << 24 -- a game's, whose text is not known
    result = type(value) == "string" and core.normalise(value) or is_unspelt and value or nil
  elseif WIDTHS[wanted] then
    result = vector(value, WIDTHS[wanted])
  else
    result = type(value) == "number" and value or UNSPELT[value]
  end
  if result == nil then
    local advice = ADVICE[wanted] or "write it as 0.5, with a decimal point and no quotes"
    local given = WIDTHS[wanted] and type(value) == "table" and json.encode(value) or M.show(value)
    failure.stopf("type", "'%s' is a %s, not %s (%s)", name, wanted, given, advice)
  end
  return result --[[@as boceto.Value]]
end

---The type of a value that an agent gave.
---@param value boceto.Value
---@return string
function M.type_of(value)
  return type(value) == "string" and "symbol" or type(value) == "table" and "vec" .. #value or type(value)
end

---@generic T
---@param declared table<string, T>
---@param name string
---@param noun string
---@param owner? string what has them, if not the game model
---@return T
function M.find(declared, name, noun, owner)
  return declared[name]
    or failure.stopf(
      "unknown",
      "%sno %s '%s'%s",
      owner and ("'%s' has "):format(owner) or "",
      noun,
      name,
      failure.hint(name, tables.keys(declared), "see the game model")
    )
end

---What an agent's variable holds. A vector goes by its own name alone, which renaming can follow.
---@param agent boceto.Agent
---@param name string
---@return boceto.Value
function M.variable(agent, name)
  local known, value = pcall(agent.get, agent, name)
  if not known then
    failure.stopf("unknown", "no variable '%s' (see the behaviour's variables)", name)
  end
  local whole = name:match "^(.+)%.[xyz]$"
  if whole and type(select(2, pcall(agent.get, agent, whole))) == "table" then
    failure.stopf("unknown", "'%s' is only part of a vector (give '%s', as a list)", name, whole)
  end
  return value
end

---The entries of an object, by name.
---@param key string
---@param object any
---@return fun(named?: table, name?: string): string?, any
---@return table? named
function M.entries(key, object)
  local named = {}
  ---@type table<any, any>
  local given = type(object) == "table" and object or { object }
  for name, value in pairs(given) do
    if type(name) ~= "string" then
      failure.stopf(
        "syntax",
        '%s must be an object (write {"name": value}, with a decimal point in numbers)',
        key
      )
    end
    if value == json.null then
      failure.stopf("type", "'%s' is null (leave it out to keep its value)", name)
    end
    named[core.normalise(name) or name] = value
  end
  local first = next(named)
  if first == nil or next(named, first) == nil then
    return next, named -- most inputs have one key, which needs no sorting
  end
  local names, position = tables.keys(named), 0
  return function()
    position = position + 1
    return names[position], named[names[position]]
  end
end

---@generic T
---@param list? T[]
---@return table<string, T>
function M.by_name(list)
  local found = {}
  for _, item in ipairs(list or {}) do
    found[core.normalise(item.name)] = item
  end
  return found
end

return M
