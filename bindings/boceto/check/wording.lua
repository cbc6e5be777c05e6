-- Turns what a rule reported into a finding. A rule is a stranger's script, so only plain values are kept.
local expressions = require "boceto.behaviour.expressions"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"
local untrusted = require "boceto.host.untrusted"

local M = {}

local NONE = {}

local NAMED = { variable = true, setting = true } -- the leaves that a condition spells by their names

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param given any
---@return boolean|number|string|number[]|nil
local function value_of(given)
  if type(given) == "table" then
    local z = is_finite(given[3]) and given[3] or nil
    return is_finite(given[1]) and is_finite(given[2]) and { given[1], given[2], z } or nil
  elseif type(given) == "boolean" or is_finite(given) then
    return given
  end
  return type(given) == "string" and untrusted.printable(given) or nil
end

---@param given any
---@return table<string, boceto.Value>
local function values_of(given)
  local values = {}
  for name, value in pairs(type(given) == "table" and given or {}) do
    if type(name) == "string" then
      values[name] = value_of(value)
    end
  end
  return values
end

---The `others` of a solution, by how a condition spells them.
---@param others any
---@return table<string, boceto.Value>
local function assumed(others)
  local values = {}
  for _, other in ipairs(type(others) == "table" and others or {}) do
    local leaf = type(other) == "table" and other.leaf
    if type(leaf) == "table" then
      local name = NAMED[leaf.op] and leaf.name
        or leaf.op == "query" and ("%s(...)"):format(leaf.name)
        or ("%s(%s)"):format(leaf.op, leaf.name or "")
      values[name] = other.value
    end
  end
  return values_of(values)
end

---@param values table<string, boceto.Value>
---@return string
local function spell(values)
  local words = tables.keys(values)
  for i, name in ipairs(words) do
    local value = values[name]
    words[i] = name .. " = " .. expressions.spell(value)
  end
  return table.concat(words, ", ")
end

---Has a finding's examples print as JSON objects, even those that are empty.
---@param finding boceto.Finding
---@return boceto.Finding
function M.mark_objects(finding)
  finding.values = finding.values and json.object(finding.values)
  finding.assumes = finding.assumes and json.object(finding.assumes)
  for _, input in ipairs(finding.inputs or NONE) do
    json.object(input)
  end
  return finding
end

---@param rule string
---@param given table
---@param brief? boolean its examples are only in its message
---@return boceto.Finding finding with no place yet
function M.finding(rule, given, brief)
  local values, others = given.values and values_of(given.values), given.others and assumed(given.others)
  local assumes = others and next(others) and others or nil
  local message = tostring(given.message)
    .. (values and next(values) and ", as with " .. spell(values) or "")
    .. (assumes and ", if " .. spell(assumes) or "")
    .. (given.advice and (" (%s)"):format(given.advice) or "")
  local finding = {
    severity = given.severity == "error" and "error" or "warning",
    code = type(given.code) == "string" and untrusted.printable(given.code) or rule,
    message = untrusted.printable(message),
  }
  if not brief then
    finding.values, finding.assumes = values, assumes
    finding.inputs = type(given.inputs) == "table" and tables.map(given.inputs, values_of) or nil
    M.mark_objects(finding)
  end
  return finding
end

return M
