-- Where tables come from: the line of a script, which messages blame, and the element of a file, whose
-- comments and foreign markup go wherever the table is saved.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

local M = {}

-- Deeper than the core accepts, so that the refusal is the core's.
local MAX_DEPTH = 2000

---@param value any
---@param line? integer
---@param open table<table, table> the tables being copied, so that a cycle stays one
---@param depth integer
---@return any
local function copy(value, line, open, depth)
  if type(value) ~= "table" or open[value] or depth > MAX_DEPTH then
    return open[value] or value
  end
  local twin = {}
  open[value], core.lines[twin], core.origins[twin] = twin, line, core.origins[value]
  for key, item in pairs(value) do
    twin[key] = copy(item, line, open, depth + 1)
  end
  open[value] = nil
  return twin
end

---The file and line of the nearest caller that is a script, and not this API. What a built-in
---command gives comes from its arguments, so it has the program's name for a place.
---@return string? file, integer? line
local function caller()
  local ours, commands, level = "@" .. core.home .. "/lua/", "@" .. core.home .. "/commands/", 2
  repeat
    level = level + 1
    local frame = debug.getinfo(level, "Sl")
    if frame and frame.source:sub(1, #commands) == commands then
      return "boceto"
    elseif frame and frame.currentline > 0 and frame.source:sub(1, #ours) ~= ours then
      return frame.source:match "^@(.*)" or frame.short_src, frame.currentline
    end
  until not frame
end

---A deep copy, noted as coming from the script's line that led here.
---@param value table
---@return table
function M.adopt(value)
  local file, line = caller()
  local twin = copy(value, line, {}, 0)
  core.files[twin] = file
  return twin
end

---The first element of a file that a part came from.
---@param part table
---@param bytes? string only this file counts
---@return boceto.Origin?
function M.source(part, bytes)
  local found = core.origins[part] ---@type boceto.Origin?
  while found and not (found.bytes and found.bytes == (bytes or found.bytes)) do
    found = found.next
  end
  return found
end

---The origins of a part that is made of two. Where their markup clashes, the first one's is kept.
---@param first? boceto.Origin
---@param second? boceto.Origin
---@return boceto.Origin?
function M.chain(first, second)
  return first and tables.copy({ next = M.chain(first.next, second) }, tables.copy(first)) or second
end

---Notes that a part has been made from others, besides what it came from.
---@param part table
---@param ... table
---@return table part
function M.derive(part, ...)
  for _, other in ipairs { ... } do
    core.origins[part] = M.chain(core.origins[part], M.source(other))
  end
  return part
end

---Notes that a part takes in another that ends, or one of its arguments. It keeps the markup of both.
---@param part table
---@param other table
---@param arg? string
---@return table part
function M.absorb(part, other, arg)
  local source = M.source(other)
  local taken = source and { bytes = source.bytes, element = source.element, arg = arg, absorbed = true }
  core.origins[part] = M.chain(core.origins[part], taken)
  return part
end

---@param holder table a behaviour in shorthand
---@return table copy checked, and with no lines, since those are another file's
local function checked(holder)
  local behaviour, message = core.copy("behaviour", shorthand.behaviour(M.adopt(holder), true))
  return copy(behaviour or failure.misuse(assert(message), true), nil, {}, 0)
end

---A checked copy of a node, with no shorthand, to put into another behaviour. Raises if it is malformed.
---@param definition table|string
---@return boceto.Node
function M.node(definition)
  return checked({ root = definition }).root or failure.misuse "a node must be a table or an action's name"
end

---A checked copy of a state or a transition, with no shorthand, to put into another behaviour.
---Raises if it is malformed.
---@param field "states"|"transitions"
---@param definition table|string
---@return any part
function M.part(field, definition)
  local initial = type(definition) == "table" and definition.initial or nil
  local part = checked({ [field] = { definition } })[field][1]
  part.id, part.initial = nil, initial
  return part
end

return M
