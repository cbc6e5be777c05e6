-- What the names in a diagram mean. What nobody has declared is declared, with the type that its uses show.
local text = require "text"

local M = {}

local MAX_NAME = 60

---A type that may not be known yet. Those that must be alike are joined.
---@class diagrams.Cell
---@field type? string
---@field same? diagrams.Cell
---@field tested? boolean it is used as a condition
---@field has_enum? boolean a name in capitals has it

---@class diagrams.Game
---@field known table<string, table<string, table>> by list and name
---@field added boceto.Model

---@class diagrams.Names
---@field game diagrams.Game
---@field variables table[]
---@field constants table[]
---@field own table<string, table> those two by name
---@field cells table<table, diagrams.Cell> by declaration, for the ones whose type is open
---@field guessed table<string|integer, table> what is a variable if it is ever assigned, and else a sensor
---@field trail function[] takes back what has been done
---@field new table<table, true> the declarations that this diagram has added
local Names = {}

M.LISTS = text.set "sensors actions messages team constants properties"

---@param model boceto.Model
---@return diagrams.Game
function M.game(model)
  local game = { known = {}, added = {} }
  for list in pairs(M.LISTS) do
    game.known[list], game.added[list] = {}, {}
    for _, declaration in ipairs(model[list] or {}) do
      game.known[list][declaration.name] = declaration
    end
  end
  return game
end

---Sets a field until the attempt in hand fails.
---@param holder table
---@param key any
---@param value any
function Names:set(holder, key, value)
  local old = holder[key]
  holder[key], self.trail[#self.trail + 1] = value, function()
    holder[key] = old
  end
end

local FAILED = {}

---Ends the attempt in hand.
---@return any never
function M.give_up()
  error(FAILED)
end

---Runs a translation. One that gives up leaves no trace, and gives nil.
---@generic T
---@param translate fun(): T
---@return T?
function Names:attempt(translate)
  local mark = #self.trail
  local ok, result = pcall(translate)
  if not ok and result ~= FAILED then
    error(result, 0)
  end
  for _ = mark + 1, ok and 0 or #self.trail do
    table.remove(self.trail)()
  end
  return ok and result or nil
end

---@param cell diagrams.Cell
---@return diagrams.Cell
local function root_of(cell)
  local root = cell
  while root.same do
    root = root.same --[[@as diagrams.Cell]]
  end
  return root
end

---@param cell diagrams.Cell
---@return string
function M.type_of(cell)
  cell = root_of(cell)
  return cell.type or cell.tested and "boolean" or cell.has_enum and "symbol" or "number"
end

---Makes two types one, or gives up.
---@param first diagrams.Cell
---@param second diagrams.Cell
function Names:join(first, second)
  first, second = root_of(first), root_of(second)
  if first.type and second.type then
    return first.type == second.type or M.give_up()
  elseif second.type then
    first, second = second, first
  end
  if first ~= second then
    self:set(second, "same", first)
    self:set(first, "tested", first.tested or second.tested)
    self:set(first, "has_enum", first.has_enum or second.has_enum)
  end
end

---@param cell diagrams.Cell
function Names:test(cell)
  self:set(root_of(cell), "tested", true)
end

---@param declaration table
---@return diagrams.Cell
function Names:cell(declaration)
  self.cells[declaration] = self.cells[declaration] or { type = declaration.type }
  return self.cells[declaration]
end

---Adds to the game model. If that has the name already, it is told of the other, and keeps its own.
---@param list string
---@param declaration table
---@return table
function Names:declare(list, declaration)
  local added, known = self.game.added[list], self.game.known[list]
  self:set(added, #added + 1, declaration)
  self:set(known, declaration.name, known[declaration.name] or declaration)
  self.new[declaration] = true
  return declaration
end

---Gives an event or a message one more field, in the game model too.
---@param event table
---@param field table
function Names:add_field(event, field)
  self:set(event, "fields", event.fields or {})
  self:set(event.fields, #event.fields + 1, field)
  self:cell(field)
  if not self.new[event] then
    self:declare(
      event.event and "sensors" or "messages",
      { name = event.name, type = event.type, event = event.event, fields = { field } }
    )
  end
end

---@param list "variables"|"constants"
---@param declaration table
function Names:keep(list, declaration)
  if not self.own[declaration.name] then
    table.insert(self[list], declaration)
    self.own[declaration.name] = declaration
  end
end

---What a name in an expression is declared as.
---@param name string
---@return table? declaration, string? list
function Names:find(name)
  if self.own[name] then
    return self.own[name], self.own[name].value == nil and "variables" or "constants"
  end
  for _, list in ipairs { "team", "constants", "sensors", "messages" } do
    if self.game.known[list][name] then
      return self.game.known[list][name], list
    end
  end
end

---The declaration of a name that is read or assigned, which is guessed if there is none.
---@param name string
---@return table declaration, string? list nil for a guess
function Names:value(name)
  local declaration, list = self:find(name)
  if not (declaration or self.guessed[name]) then
    local guess = { name = name }
    self.cells[guess] = { has_enum = name:find "^%u[%u%d_]+$" ~= nil or name:find "%.%u[%u%d_]+$" ~= nil }
    guess.is_enum = self.cells[guess].has_enum
    self:set(self.guessed, name, guess)
    self:set(self.guessed, #self.guessed + 1, guess)
  end
  return declaration or self.guessed[name], list
end

---Whether a guessed name turns out to be a symbol, as the names of an enum are.
---@param declaration table
---@return boolean
function Names:is_symbol(declaration)
  return declaration.is_enum and not declaration.is_assigned and M.type_of(self:cell(declaration)) == "symbol"
    or false
end

---The event or the message of a name. A name that means something else gets a word more.
---@param name string
---@return table
function Names:event(name)
  local declaration, list = self:find(name)
  if declaration and (declaration.event or list == "messages") then
    return declaration
  elseif declaration or self.guessed[name] then
    return self:event(name .. " event")
  end
  return self:declare("sensors", { name = name, type = "boolean", event = true })
end

---The action or the sensor that stands for some code. It is named after it, and described by it.
---@param list "actions"|"sensors"
---@param code string
---@return string name
function Names:stand_in(list, code)
  local whole = text.flatten(code)
  local stem = text.trim(whole:sub(1, (utf8.offset(whole, MAX_NAME + 1) or #whole + 1) - 1)):gsub("^%$", "")
  local name, count = stem, 1
  while true do
    local other = list == "actions" and self.game.known.actions[name]
      or list == "sensors" and (self:find(name) or self.guessed[name])
    if not other then
      return self:declare(
        list,
        { name = name, type = list == "sensors" and "boolean" or nil, description = code }
      ).name
    elseif
      text.flatten(other.description or "") == whole
      or name == whole
        and (list == "actions" or other.type == "boolean" and not other.event and not (other.parameters or {})[1])
    then
      return name
    end
    count = count + 1
    name = stem .. " " .. count
  end
end

---Declares what was guessed, and fills in every type.
function Names:finish()
  for _, guess in ipairs(self.guessed) do
    local declaration = { name = guess.name, type = M.type_of(self:cell(guess)) }
    if guess.is_assigned then
      self:keep("variables", declaration)
    elseif not self:is_symbol(guess) then
      self:declare("sensors", declaration)
    end
  end
  for declaration, cell in pairs(self.cells) do
    declaration.type = declaration.type or M.type_of(cell)
  end
end

---@param game diagrams.Game
---@return diagrams.Names
function M.new(game)
  local self =
    { game = game, variables = {}, constants = {}, own = {}, cells = {}, guessed = {}, trail = {}, new = {} }
  return setmetatable(self, { __index = Names })
end

return M
