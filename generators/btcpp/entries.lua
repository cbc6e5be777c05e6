-- The blackboard of an imported tree. Its entries keep their names, and only new ones get a first value.
local export = require "kit.export"
local expressions = require "boceto.behaviour.expressions"
local identifiers = require "kit.identifiers"

local M = {}

local TRUTHS = identifiers.set "true false True False TRUE FALSE"

---@class btcpp.Entries
---@field variables table<string, boceto.Variable>
---@field was table<string, btcpp.Declared> by present name, those that were entries of the file
---@field renamed table<string, string> the present name of each that seems to have another
---@field sensors table<string, string> the attributes that tell a sensor's name from its entry's
---@field copied table<string, true> the variables that a scope around the node in hand has copies of
---@field package suspects table<string, btcpp.Declared> by present name, what those were
---@field package named table<string, string>
---@field package taken table<string, true>
---@field package readable table<string, true> sensors
local Entries = {}

---@param name string
---@return boolean
function M.suits_scripts(name)
  return name:find "^[%a_@][%w_]*$" ~= nil and not TRUTHS[name]
end

---@param declared table a variable or a parameter
---@param was? btcpp.Declared
---@return boolean
function M.has_new_default(declared, was)
  local before = was and was.default
  if type(declared.default) == "number" then
    return declared.default ~= tonumber(before or "")
  end
  return (declared.default ~= nil and expressions.spell(declared.default) or nil) ~= before
end

---A variable that stands where one of its type has gone may be that one.
---@param self btcpp.Entries
---@param present boceto.Variable[]
---@param former btcpp.Declared[]
local function find_renames(self, present, former)
  local known, j = {}, 1
  for _, was in ipairs(former) do
    known[was[1]] = true
  end
  for _, was in ipairs(former) do
    local variable = present[j]
    if self.variables[was[1]] then
      while present[j] and not known[present[j].name] do
        j = j + 1
      end
      j = j + 1
    elseif variable and not known[variable.name] and variable.type == was.type then
      self.suspects[variable.name], self.renamed[was[1]], j = was, variable.name, j + 1
    end
  end
end

---@param behaviour boceto.Behaviour
---@param record? btcpp.TreeRecord
---@param model boceto.Model
---@return btcpp.Entries
function M.new(behaviour, record, model)
  local self = setmetatable({}, { __index = Entries })
  for field in ("variables was renamed sensors copied suspects named taken readable"):gmatch "%S+" do
    self[field] = {}
  end
  for _, sensor in ipairs(model.sensors) do
    self.readable[sensor.name], self.taken[sensor.name] = not sensor.event or nil, true
  end
  for attribute, sensor in pairs(record and record[2] or {}) do
    self.named[sensor] = attribute:match "^_sensor_(.+)" or self.named[sensor]
    self.taken[self.named[sensor] or ""] = true
  end
  for _, variable in ipairs(behaviour.variables) do
    self.variables[variable.name], self.taken[variable.name] = variable, true
  end
  for _, was in ipairs(record and record.variables or {}) do
    self.was[was[1]], self.named[was[1]] = not was.own and was or nil, was[1]
  end
  find_renames(self, behaviour.variables, record and record.variables or {})
  for _, variable in ipairs(behaviour.variables) do -- in one order, since its callers ask too
    self:of(variable.name)
    if variable.default ~= nil and not M.has_new_default(variable, self.suspects[variable.name]) then
      self:confirm(variable.name)
    end
  end
  return self
end

---A name that no entry has yet.
---@param stem string
---@return string
function Entries:fresh(stem)
  local name, count = stem, 1
  while self.taken[name] or TRUTHS[name] do
    count = count + 1
    name = stem .. "_" .. count
  end
  self.taken[name] = true
  return name
end

---The entry of a variable or a sensor.
---@param name string
---@return string?
function Entries:of(name)
  if not (self.variables[name] or self.readable[name]) then
    return nil
  elseif not self.named[name] then
    self.named[name] = M.suits_scripts(name) and name or self:fresh(export.style(name))
    self.sensors["_sensor_" .. self.named[name]] = not self.variables[name]
        and self.named[name] ~= name
        and name
      or nil
  end
  return self.named[name]
end

---Gives a variable that a caller passes an entry that can be a port, unless it had its entry in the file.
---@param name string
function Entries:expose(name)
  local entry = not self.was[name] and self:of(name)
  if entry and (entry:find "^_" or entry == "name" or entry == "ID") then
    self.named[name] = self:fresh(identifiers.snake(name) .. "_port")
  end
end

---Learns that a node which came from the file has a variable.
---@param name string
function Entries:confirm(name)
  local was = self.suspects[name]
  self.was[name] = was and not was.own and was or self.was[name]
end

return M
