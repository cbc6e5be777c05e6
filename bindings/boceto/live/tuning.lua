-- The constants that were changed in a game and not yet in the files. It refuses through `failure.stop`.
local atlases = require "boceto.run.atlas"
local failure = require "boceto.host.failure"
local numbers = require "boceto.host.numbers"
local tables = require "boceto.host.tables"
local values = require "boceto.run.input_values"

local M = {}

---A constant that a behaviour reads.
---@class boceto.LiveConstant
---@field name string
---@field type string
---@field value boceto.Value as it was tuned, or as a followed agent has it, or else as it is saved
---@field saved boceto.Value
---@field min? number
---@field max? number

---@class boceto.Tuned
---@field value? boceto.Value nil once it is over, until the game has the file's again
---@field saved boceto.Value the file's, when it was tuned

---@class boceto.Tunings
---@field private by_behaviour table<string, table<string, boceto.Tuned>>
local Tunings = {}
Tunings.__index = Tunings

---@return boceto.Tunings
function M.new()
  return setmetatable({ by_behaviour = {} }, Tunings)
end

---A value as pairs of a lane's position in the plan and a number.
---@param whole boceto.Whole
---@param value any
---@param position fun(offset: integer): integer
---@return number[]
function M.pairs(whole, value, position)
  local lanes, list = {}, {}
  atlases.write({ whole }, lanes, 0, { [whole.name] = value }, "value")
  for _, lane in ipairs(whole) do
    tables.append(list, { position(lane.offset), lanes[lane.offset] })
  end
  return list
end

---@param atlas boceto.Atlas
---@param whole boceto.Whole
---@return integer
local function index_of(atlas, whole)
  return whole[1].offset - atlas.layout.size + 1
end

---@param behaviour string
---@return table<string, boceto.Tuned>
function Tunings:of(behaviour)
  return self.by_behaviour[behaviour] or {}
end

---@param atlas boceto.Atlas
---@param found? table<string, boceto.Value> what the game is known to have
---@return boceto.LiveConstant[]
function Tunings:list(atlas, found)
  return tables.map(atlas.constants, function(whole)
    local declared, saved = atlas.plan.constants[index_of(atlas, whole)], atlases.value(whole, {}, 0)
    local constant = { name = whole.name, type = whole.type, min = declared.min, max = declared.max }
    local tuned = (self:of(atlas.plan.name)[whole.name] or {}).value
    if tuned == nil and found then
      tuned = found[whole.name]
    end
    constant.saved, constant.value = saved, saved
    if tuned ~= nil then
      constant.value = tables.deep_copy(tuned)
    end
    return constant
  end)
end

---@param atlas boceto.Atlas
---@param name string
---@param found? table<string, boceto.Value>
---@return boceto.LiveConstant
function Tunings:find(atlas, name, found)
  local list = self:list(atlas, found)
  local hint = failure.hint(name, tables.keys(tables.by_name(list)), "list its constants")
  local unknown = ("'%s' reads no constant '%s'%s"):format(atlas.plan.name, name, hint)
  return (failure.check(tables.by_name(list)[name], unknown, "unknown"))
end

---@param constant boceto.LiveConstant
---@param given any
---@return boceto.Value
local function fitted(constant, given)
  local value = values.typed(constant.name, constant.type, given)
  for _, lane in ipairs(type(value) == "table" and value or { type(value) == "number" and value or nil }) do
    local limit = lane - lane ~= 0 and "finite"
      or lane < (constant.min or lane) and "at least " .. numbers.show(constant.min)
      or lane > (constant.max or lane) and "at most " .. numbers.show(constant.max)
    if limit then
      local text = "the constant '%s' cannot be %s (it is %s)"
      failure.stopf("invalid", text, constant.name, numbers.show(lane), limit)
    end
  end
  return value
end

---@param atlas boceto.Atlas today's
---@param name string
---@param value any nil ends the tuning
function Tunings:set(atlas, name, value)
  local constant, tuned = self:find(atlas, name), self:of(atlas.plan.name)
  if value ~= nil then
    value = fitted(constant, value)
  end
  tuned[name] = { value = value, saved = constant.saved }
  self.by_behaviour[atlas.plan.name] = tuned
end

---Ends the tunings that a new version has overtaken: it has another value, or the tuned one no longer fits.
---@param atlas boceto.Atlas
function Tunings:review(atlas)
  local constants, all = tables.by_name(self:list(atlas)), self:of(atlas.plan.name)
  for name, tuned in pairs(all) do
    local constant = constants[name]
    local stands = constant
      and tables.equal(constant.saved, tuned.saved)
      and failure.catch(fitted, constant, tuned.value) ~= nil
    all[name] = stands and tuned or constant and { saved = constant.saved } or nil
  end
end

---Forgets the tunings that are over.
---@param behaviour string
function Tunings:tidy(behaviour)
  local all = self:of(behaviour)
  for name, tuned in pairs(all) do
    all[name] = tuned.value ~= nil and tuned or nil
  end
end

---What to tell the agents of one version, which may be older than today's.
---@param atlas boceto.Atlas
---@return number[] pairs
function Tunings:command(atlas)
  local list, all = {}, self:of(atlas.plan.name)
  for i, constant in ipairs(next(all) and self:list(atlas) or {}) do
    local tuned = all[constant.name]
    if tuned then
      local value = failure.catch(fitted, constant, tuned[tuned.value == nil and "saved" or "value"])
      tables.append(list, value == nil and {} or M.pairs(atlas.constants[i], value, function(offset)
        return offset - atlas.layout.size + 1
      end))
    end
  end
  return list
end

return M
