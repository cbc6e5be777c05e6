-- What the names in a sketch mean in a repository. Mistakes are raised through `failure.stop`.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local grammar = require "boceto.search.sketch.grammar"
local quoting = require "boceto.behaviour.quoting"
local tables = require "boceto.host.tables"

local M = {}

M.ARROW = "write a transition as A --> B : sensor, or A --> B on event"

---@class boceto.SketchWords
---@field line integer the one being read, which a refusal is about
---@field package repo boceto.Repository
---@field package actions string[]
---@field package sensors string[] with events and messages
---@field package events string[] with messages
---@field package constants string[]
---@field package behaviours? string[] the library's names, once they are needed
local Words = {}
Words.__index = Words

---@param declaration { name: string }
---@return string
local function name_of(declaration)
  return declaration.name
end

---@param repo boceto.Repository
---@return boceto.SketchWords
function M.new(repo)
  local model = repo.model
  local words = { repo = repo, line = 1, actions = tables.map(model.actions, name_of) }
  words.constants, words.events =
    tables.map(model.constants or {}, name_of), tables.map(model.messages or {}, name_of)
  words.sensors = tables.append(tables.map(model.sensors, name_of), words.events)
  for _, sensor in ipairs(model.sensors) do
    words.events[#words.events + 1] = sensor.event and sensor.name or nil
  end
  return setmetatable(words, Words)
end

---@private
---@return string[]
function Words:library()
  self.behaviours = self.behaviours or self.repo:names()
  return self.behaviours
end

---Whether a word names a basic behaviour or one in the library, whatever syntax it seems to hold.
---@param word string
---@return boolean
function Words:is_runnable(word)
  local name = word:gsub("%s?#%d+$", "")
  return (tables.position(self.actions, name) or tables.position(self:library(), name)) ~= nil
end

---Whether a text starts with the name of a sensor or an event, or with a slip for one.
---@param text string
---@return boolean
function Words:seems_sensed(text)
  local first = text:gsub("^not ", ""):match "^[%s(`]*([^%s,.(<>=~`]*)"
  return text == "*"
    or first ~= "" and (tables.position(self.sensors, first) or core.guess(first, self.sensors)) ~= nil
end

---Whether a name is of a basic behaviour, which wins, or of one in the library.
---@param name string
---@return "action"|"use"
function Words:role(name)
  if tables.position(self.actions, name) then
    return "action"
  end
  local library = self:library()
  if not tables.position(library, name) then
    local known = tables.append(tables.copy(self.actions), library)
    local advice = (name:find "[<>=|]" or name:find "%-%-") and M.ARROW or "'?' stands for any state"
    advice = name:find "[{}]" and "write a block on its own, as NAME { A --> B }" or advice
    local hint = failure.hint(name, known, advice)
    failure.stopf("unknown", "no basic behaviour or library behaviour '%s'%s", name, hint)
  end
  return "use"
end

---The leaf of a tree that a name stands for, in shorthand. A sensor is a condition.
---@param name string
---@return table
function Words:leaf(name)
  local is_message = self.repo:declaration("message", name) -- which a behaviour of that name wins over
  if
    tables.position(self.sensors, name)
    and not tables.position(self.actions, name)
    and not (is_message and self:is_runnable(name))
  then
    return { condition = core.quote(name) }
  end
  return { [self:role(name)] = name }
end

---@param name string
---@param sensors string[]
local function check_sensor(name, sensors)
  if not tables.position(sensors, name) then
    local hint = failure.hint(name, sensors, "the game model lists them")
    failure.stopf("unknown", "no sensor '%s'%s", name, hint)
  end
end

---Stops at a field that its event lacks. Linking would not, since it takes a sketch on trust.
---@private
---@param expr boceto.Expr
function Words:check_fields(expr)
  expressions.find(expr, function(term)
    local name = term.op == "member" and term[1].op == "name" and term[1].name
    local message = name and self.repo:declaration("message", name)
    local event = message or name and self.repo:declaration("sensor", name)
    if event and (message or event.event) then
      local fields = tables.append(tables.map(event.fields or {}, name_of), { message and "from" or nil })
      if not tables.position(fields, term.name) then
        local hint = failure.hint(term.name, fields, "the game model lists its fields")
        failure.stopf("unknown", "'%s' has no field '%s'%s", name, term.name, hint)
      end
    end
  end)
end

---The events that follow an `on`, with commas between.
---@param text string
---@return string[]
function Words:on(text)
  local on = {}
  for i, piece in ipairs(grammar.label:match(text)) do
    local name = quoting.unquote(piece, "`")
    local is_known = name == "*"
    for _, event in ipairs(self.events) do
      is_known = is_known or (event .. "."):sub(1, #name + 1) == name .. "."
    end
    if name == "" then
      failure.stopf("syntax", "an event is missing after 'on' (write A --> B on event, event)")
    elseif not is_known then
      local hint = tables.position(self.sensors, name)
          and (" (it is a sensor, so write 'when %s')"):format(piece)
        or failure.hint(name, self.events, "write A --> B on event, event when condition")
      failure.stopf("unknown", "no event '%s'%s", name, hint)
    end
    on[i] = name
  end
  return on
end

---Whether a label reads as sensors or conditions.
---@param label string
---@return boolean
function Words:is_condition(label)
  return select(2, failure.catch(self.condition, self, label)) == nil
end

---The condition for the label of an arrow or of a guard: sensors or conditions, with commas between.
---@param label string
---@return string?
function Words:condition(label)
  local sensors, terms = self.sensors, {}
  local pieces = grammar.label:match(label)
  if not tables.position(sensors, label) and core.parse(label) then
    pieces = { label } -- any commas are those of min and max
  end
  for i, piece in ipairs(pieces) do
    if piece:find "^%d" and (pieces[i - 1] or ""):find "%f[%w_]%d+$" and label:find "%d,%d" then
      failure.stopf("syntax", "'%s' has a comma in a number (write a decimal point)", label)
    end
    if tables.position(sensors, piece) then
      terms[#terms + 1] = core.quote(piece)
    elseif piece ~= "" then
      local expr, message, code = core.parse(piece)
      if not expr then
        if core.guess(piece, sensors) then -- a mistyped name may have spaces
          check_sensor(piece, sensors)
        end
        failure.stopf(code or "syntax", "%s", message)
      end
      for _, name in ipairs(expressions.names(expr)) do
        if not tables.position(self.constants, name) then
          check_sensor(name, sensors)
        end
      end
      self:check_fields(assert(expr))
      terms[#terms + 1] = pieces[2] and piece:find "%f[%w]or%f[%W]" and "(" .. piece .. ")" or piece
    end
  end
  return terms[1] and table.concat(terms, " and ")
end

return M
