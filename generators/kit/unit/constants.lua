-- Lists a unit's constants. It runs last, since only what the code mentions counts as used.
local Sorts = require "kit.unit.sorts"
local code = require "kit.code"

---The constants of one sort that the code mentions. A native enum of statuses has all five.
---@class kit.Enum
---@field sort kit.Sort "status", "place", "event" or "symbol"
---@field type string|false the language's type for it
---@field native boolean the language makes it an enum; otherwise its members are plain constants
---@field members kit.Declared[] in the order of their values, which may have gaps

---A constant array, which is read with the pattern `element`.
---@class kit.DeclaredTable
---@field name string its identifier
---@field comment string ready to print, or ""
---@field kind string that of its values: "integer", "number" or "text"
---@field type string|false the language's type for one value
---@field size integer how many values it has
---@field lines string[] the values, some to a line, between commas. A line has no comma at its end.

local WIDTH = 100

---@param self kit.UnitContext
---@param constant kit.Table
---@return kit.DeclaredTable
local function declare_table(self, constant)
  local syntax, lines, item = self.syntax, {}, code.type_name(constant.item)
  local room = (syntax.width or WIDTH) - syntax.margin - 4 -- for one more step of margin
  for _, value in ipairs(constant.values) do
    local text = self.out:expression(value)
    if lines[1] and #lines[#lines] + #", " + #text + #"," <= room then
      lines[#lines] = lines[#lines] .. ", " .. text
    else
      lines[#lines + 1] = text
    end
  end
  return {
    name = self.names.constant(constant),
    comment = self:comment(constant.description),
    kind = assert(item.type),
    type = self.sorts:type(item),
    size = #constant.values,
    lines = lines,
  }
end

---The identifiers in the code that the game model holds.
---@param unit kit.Unit
---@return table<string, true>
local function written_words(unit)
  local texts, words = { unit.preamble }, {}
  for _, method in ipairs(unit.routines) do
    texts[#texts + 1] = method.kind ~= "routine" and method.body or nil
  end
  for word in table.concat(texts, " "):gmatch "[%w_]+" do
    words[word] = true
  end
  return words
end

---Gives the unit its `tables`, `constants`, `symbols`, `places`, `enums` and `offsets`.
---@param self kit.UnitContext
---@param unit kit.Unit
return function(self, unit)
  local program, sorts, words, declared = self.program, self.sorts, written_words(unit), {}
  unit.tables = {}
  for i, constant in ipairs(program.tables) do
    unit.tables[i] = declare_table(self, constant)
  end
  local function declare(constants)
    local list = self:declare(constants, function(constant)
      return sorts:member(constant) or self.names.constant(constant)
    end)
    for _, item in ipairs(list) do
      local is_whole = sorts.native[item.sort] and sorts.whole[item.sort]
      item.used = self.mentioned[item.source] or is_whole or words[item.name] or false
      declared[item.source] = item
    end
    return list
  end
  unit.constants, unit.places = declare(program.constants), declare(program.places)
  unit.constants[#unit.constants + 1] = sorts:has_nowhere() and declare({ code.nowhere })[1] or nil
  unit.symbols, unit.offsets, unit.enums = {}, {}, {}
  for _, item in ipairs(unit.constants) do
    item.reference = self.spelling.named(item.source --[[@as kit.Constant]])
    unit.symbols[#unit.symbols + 1] = item.sort == "symbol" and (item.used or not unit.is_used) and item
      or nil
    unit.offsets[#unit.offsets + 1] = item.used and not sorts.constants[item.sort] and item or nil
  end
  for _, sort in ipairs(Sorts.ORDER) do
    local members, kind = {}, code.type_name(sort)
    for _, constant in ipairs(sorts.constants[sort]) do
      local item = declared[constant]
      members[#members + 1] = item and item.used and item or nil
    end
    local enum =
      { sort = sort, type = sorts:type(kind), native = sorts.native[sort] or false, members = members }
    unit.enums[#unit.enums + 1], unit.enums[sort] = members[1] and enum or nil, members[1] and enum or false
  end
end
