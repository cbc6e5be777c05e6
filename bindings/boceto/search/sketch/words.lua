-- What the names in a sketch mean in a repository. Mistakes are raised through `failure.stop`.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local grammar = require "boceto.search.sketch.grammar"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.SketchWords
---@field line integer the one being read, which a refusal is about
---@field package repo boceto.Repository
---@field package actions string[]
---@field package sensors string[]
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
  local actions, sensors = tables.map(repo.model.actions, name_of), tables.map(repo.model.sensors, name_of)
  return setmetatable({ repo = repo, actions = actions, sensors = sensors, line = 1 }, Words)
end

---Whether a name is of a basic behaviour, which wins, or of one in the library.
---@param name string
---@return "action"|"use"
function Words:role(name)
  if tables.position(self.actions, name) then
    return "action"
  end
  local library = self.behaviours or self.repo:names()
  self.behaviours = library
  if not tables.position(library, name) then
    local known = tables.append(tables.copy(self.actions), library)
    local advice = name:find "[<>={}]" and "write a transition as A --> B : sensor"
      or "'?' stands for any state"
    local hint = failure.hint(name, known, advice)
    failure.stopf("unknown", "no basic behaviour or library behaviour '%s'%s", name, hint)
  end
  return "use"
end

---The leaf of a tree that a name stands for, in shorthand. A sensor is a condition.
---@param name string
---@return table
function Words:leaf(name)
  if tables.position(self.sensors, name) and not tables.position(self.actions, name) then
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
        check_sensor(name, sensors)
      end
      terms[#terms + 1] = pieces[2] and piece:find "%f[%w]or%f[%W]" and "(" .. piece .. ")" or piece
    end
  end
  return terms[1] and table.concat(terms, " and ")
end

return M
