-- The types of a unit's values, and the enums that a language makes of some sorts.
local code = require "kit.code"
local identifiers = require "kit.identifiers"
local names = require "kit.names"

---@class kit.Sorts
---@field constants table<string, kit.Constant[]> every one of each sort, by value
---@field records table<kit.Slot[], string> the type of each action's outputs, by its fields
---@field native table<string?, boolean> the sorts that are spelt as enums
---@field whole table<string?, true> the enums that keep every member, as integers are made into them
---@field package types table<string?, string?>
---@field package members table<kit.Constant, string>
---@field package converters table<string, kit.Function>
local Sorts = {}
Sorts.__index = Sorts

---The sorts that may be enums.
Sorts.ORDER = { "status", "place", "event", "symbol" }

---@param program kit.Program
---@return table<string, kit.Constant[]>
local function by_sort(program)
  local constants = { status = {}, place = { code.nowhere }, event = {}, symbol = {} }
  table.move(program.places, 1, #program.places, 2, constants.place)
  for _, constant in ipairs(program.constants) do
    table.insert(constants[constant.sort] or {}, constant)
  end
  for _, sort in ipairs { "status", "event", "symbol" } do
    table.sort(constants[sort], function(a, b)
      return a.value < b.value or a.value == b.value and a.name < b.name
    end)
  end
  return constants
end

---@param self kit.Sorts
---@param language kit.Language
---@param unit string
---@param sort string
local function name_members(self, language, unit, sort)
  local style, taken =
    names.style(language, "member", unit),
    identifiers.set(names.reserved(language, "enums"), language.ignores_case)
  for _, constant in ipairs(self.constants[sort]) do
    local title = sort ~= "place" and constant.name:match("^" .. sort .. " (.+)")
      or constant.title
      or constant.name
    local name, number = style(title), 1
    while taken[name] do
      number = number + 1
      name = style(title:sub(1, 48) .. " " .. number)
    end
    self.members[constant], taken[name] = name, true
  end
end

---@param language kit.Language
---@param program kit.Program
---@param unit string
---@param foreign? table<string, true> names that an enum must not hide
---@return kit.Sorts
function Sorts.new(language, program, unit, foreign)
  local self = { constants = by_sort(program), records = {}, native = {}, whole = { status = true } }
  self.types, self.members, self.converters = {}, {}, {}
  self.whole.symbol = program.shares -- the game may name those that only a used behaviour does
  for kind, name in pairs(language.types or {}) do
    self.types[kind] = type(name) == "function" and name(unit) or name
  end
  if program.home and not self.types.place then
    self.types.place = unit .. names.style(language, "type", unit) "place" -- its users have a Place too
  end
  for sort in (language.enums or ""):gmatch "%S+" do
    local constants = self.constants[sort]
      or error(("'%s' cannot be an enum (use %s)"):format(sort, table.concat(Sorts.ORDER, ", ")), 0)
    self.native[sort] = #constants <= (language.largest_enum or math.huge)
    self.types[sort] = self.native[sort] and (self.types[sort] or names.style(language, "type", unit)(sort))
      or nil
    if self.native[sort] then
      self.types[sort] = (foreign or {})[self.types[sort]] and unit .. self.types[sort] or self.types[sort]
      name_members(self, language, unit, sort)
    end
  end
  return setmetatable(self, Sorts)
end

---The sort, if the language has a type for it.
---@param sort? string
---@return string?
function Sorts:distinct(sort)
  return self.types[sort] and sort
end

---The names of the sorts' own types, between spaces.
---@return string
function Sorts:reserved()
  local words = {}
  for _, sort in ipairs(Sorts.ORDER) do
    words[#words + 1] = self.types[sort]
  end
  return table.concat(words, " ")
end

---@param thing { type: string?, sort: string?, fields: kit.Slot[]?, used: kit.Used? }
---@return string|false
function Sorts:type(thing)
  return thing.used and thing.used.unit.name
    or self.records[thing.fields]
    or self.types[thing.sort]
    or self.types[thing.type]
    or false
end

---A constant's name inside its enum, if it has one.
---@param constant kit.Constant
---@return string?
function Sorts:member(constant)
  return self.members[constant]
end

---Whether "no place" needs a constant of its own, or can share that for "no status".
---@return boolean
function Sorts:has_nowhere()
  return self.types.place ~= self.types.status
end

---A routine that turns an integer into a member of an enum, or back, where the language has no cast.
---@param from string
---@param to string
---@return kit.Function?
function Sorts:converter(from, to)
  local sort, name = self.native[to] and to or from, ("%s from %s"):format(to, from)
  if not (self.native[sort] and code.SORTS[sort] == "integer" and (from == "integer" or to == "integer")) then
    return nil
  elseif not self.converters[name] then
    local given, arms = code.parameter("value", from), {}
    for i, constant in ipairs(self.constants[sort]) do
      local number = code.value(constant.value)
      arms[i] = {
        constant = sort == to and number or constant,
        body = { code.result(sort == to and constant or number) },
      }
    end
    local first = table.remove(arms, 1)
    local body = code.switch(given, arms, first.body)
    self.converters[name] = { name = name, parameters = { given }, body = body, converts = true }
    local made = self.converters[name]
    made.needs_game, made.needs_state, made.writes = false, false, false
  end
  return self.converters[name]
end

return Sorts
