-- The outline: behaviours and game models as text that reads back. docs/text.md describes it.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local inherit = require "boceto.behaviour.text.inherit"
local printer = require "boceto.behaviour.text.printer"
local reader = require "boceto.behaviour.text.reader"
local shorthand = require "boceto.behaviour.shorthand"
local spelling = require "boceto.behaviour.text.spelling"
local words = require "boceto.behaviour.text.words"

local M = {}

---@param value table
---@return table value
local function expanded(value)
  return value.kind and shorthand.behaviour(value) or shorthand.model(value)
end

---The outline of a behaviour or a game model, as `show` prints it.
---@param value table a behaviour or a game model
---@return string text with no line break at its end
---@return boceto.TextSpan[] spans in the order of the text
function M.print(value)
  return printer.print(expanded(value))
end

---Reads an outline, with no game model.
---@param text string
---@param file? string what messages call it; by default "outline"
---@return table? value a behaviour or a game model, unless there are faults
---@return boceto.OutlineFault[] faults
---@return boceto.TextSpan[] spans of all that could be read
---@return boceto.TextReading reading
function M.read(text, file)
  local reading = reader.read(text)
  for _, fault in ipairs(reading.faults) do
    fault.file = file or "outline"
  end
  local value = not reading.faults[1] and reading.value or nil
  if value then
    core.files[value] = file or "outline"
  end
  return value and value.kind and behaviours.wrap(value) or value, reading.faults, reading.spans, reading
end

---Gives what was read the ids, positions, comments and foreign markup of the version that it is an edit of.
---@param new table is changed
---@param old table
---@return table new
function M.inherit(new, old)
  return inherit.inherit(new, expanded(old))
end

---The pieces of any text, in order, for colouring it.
---@param text string
---@return boceto.TextToken[]
function M.tokens(text)
  return reader.read(text, { tokens = true }).tokens
end

---What could be typed before a column, in any text.
---@param text string
---@param line integer
---@param column integer
---@return boceto.TextExpectation
function M.expects(text, line, column)
  local start = 1
  for _ = 2, line do
    start = (text:find("\n", start, true) or #text) + 1
  end
  local typed = text:match("^[^\n]*", start)
  local stop = utf8.len(typed) and utf8.offset(typed, math.max(column, 1)) or #typed + 1
  local expected = reader.read(text:sub(1, start + stop - 2), { watch = true }).expected
  return expected or { from = column, words = {} }
end

---A name as an outline has it, with any quotes that it needs.
---@param name string
---@param sort? string as in the `names` of what `expects` gives
---@return string
function M.spell(name, sort)
  if sort == "action" then
    return spelling.value(assert(words.field("node", "action")), name, {})
  end
  return spelling.name(name, sort == "state" and "step" or sort == "event" and "event" or nil)
end

return M
