-- Makes a behaviour or a game model of the lines of an outline, once they have all been read.
local arrows = require "boceto.behaviour.text.arrows"
local core = require "boceto.core"
local ends = require "boceto.behaviour.text.ends"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"
local words = require "boceto.behaviour.text.words"

local M = {}

---@param self boceto.TextReader
---@param line integer
---@param message string
---@param code string
function M.fault(self, line, message, code)
  table.insert(self.faults, { line = line, column = 1, message = message, code = code })
end

---Gives a bare leaf the action of its name, and ids to all that have none.
---@param self boceto.TextReader
local function complete(self)
  for _, state in ipairs(self.bare) do
    if not (state.states or state.tree or state.use or state.marker or state.actions) then
      local step, line = { kind = "action", action = self.titles[state].label }, core.lines[state]
      state.actions, self.implied[step], self.fields[step] =
        { step }, true, { action = self.fields[state].name }
      core.lines[step], self.span_of[step] = line, { part = step, line = line, last = line }
      table.insert(self.spans, self.span_of[step])
    end
  end
  for _, span in ipairs(self.spans) do
    if span.part.states or span.part.transitions then
      ends.number(span.part)
    end
  end
  for level in pairs(self.unstarted) do
    for _, state in ipairs(level.states or {}) do
      state.initial = state.initial or false
    end
  end
  for part, lines in pairs(self.descriptions) do
    part.description = table.concat(lines, "\n")
  end
  for _, code in ipairs(self.codes) do
    code.map[code.key] = table.concat(code.lines, "\n")
  end
end

---Visits the parts of a table and those of its copy together.
---@param shape string
---@param part table
---@param twin table
---@param visit fun(part: table, twin: table, shape: string)
---@param without? string a field that is not followed
function M.twins(shape, part, twin, visit, without)
  visit(part, twin, shape)
  for _, field in ipairs(words.fields(shape, part)) do
    if field.shape and field.name ~= without and part[field.name] then
      local copies = parts.held(twin, field.name)
      for i, inner in ipairs(parts.held(part, field.name)) do
        M.twins(field.shape, inner, copies[i], visit, without)
      end
    end
  end
end

---A checked copy of what was read, whose transitions call states as the core does.
---@param self boceto.TextReader
---@param whole table
---@param joins boceto.Joins
---@return table? copy, table<table, table> twins
local function checked(self, whole, joins)
  local shape, twins, rejoins = words.shape_of(whole), {}, {}
  core.files[whole] = "outline"
  local copy, message, code
  if whole.kind then
    copy, message, code = core.copy("behaviour", shorthand.behaviour(whole, true))
  else
    copy, message, code = core.copy("model", shorthand.model(whole))
  end
  if not copy then
    local fault = failure.from_text(assert(message), code, "outline")
    M.fault(self, fault.line or 1, fault.message, fault.code)
    return nil, twins
  end
  M.twins(shape, whole, copy, function(part, twin)
    twins[part] = twin
  end)
  for part, twin in pairs(twins) do
    for side, state in pairs(joins[part] or {}) do
      rejoins[twin] = rejoins[twin] or {}
      rejoins[twin][side] = twins[state]
    end
  end
  if next(rejoins) then
    levels.rejoin(copy, rejoins)
  end
  return copy, twins
end

---Gives a conflict the parts that were read beneath it, as JSON.
---@param self boceto.TextReader
---@param holder table
---@param joins boceto.Joins
local function encode(self, holder, joins)
  local dispute, copy = self.disputes[holder], checked(self, holder, joins) or {}
  local field = dispute.field
  local list = copy.root and copy.root.children or copy[field.name] or {}
  local is_sound = list[1] and not (field.type == "one" and list[2])
  for name, value in pairs(copy) do
    is_sound = is_sound
      and (
        name == "kind"
        or name == field.name
        or value == copy.root and holder.kind == "tree"
        or tables.equal(value, {})
      )
  end
  if not is_sound then
    local text = "these are not the other side's %s (put its lines back, or delete the conflict)"
    M.fault(self, core.lines[holder], text:format(field.name), "syntax")
  end
  for _, transition in ipairs(field.shape == "transition" and list or {}) do
    transition.id = nil
  end
  dispute.part.conflicts[field.name] = json.encode(field.type == "one" and list[1] or list)
end

---Turns all that was read into the value, and makes the findings speak of its parts.
---@param self boceto.TextReader
function M.close(self)
  local whole = assert(self.value)
  local joins = arrows.join(self.arrows, self.titles, self, self.disputes)
  complete(self)
  if whole.kind == "tree" and not whole.root and not self.faults[1] then
    M.fault(self, core.lines[whole], "the tree has no root (write a node beneath this line)", "invalid")
  end
  for i = #self.spans, 1, -1 do -- the inner ones first
    if self.disputes[self.spans[i].part] then
      encode(self, self.spans[i].part, joins)
    end
  end
  local value, twins = checked(self, whole, joins)
  local spans, implied, taken = {}, {}, {}
  for _, span in ipairs(self.spans) do
    local twin = twins[span.part]
    if twin then
      implied[twin] = self.implied[span.part]
      spans[#spans + 1] =
        { part = twin, line = span.line, last = span.last, fields = self.fields[span.part] or {} }
    end
  end
  for _, take in ipairs(self.taken) do
    taken[#taken + 1] = twins[take.part] and { part = twins[take.part], field = take.field, line = take.line }
      or nil
  end
  self.spans, self.implied, self.taken = spans, implied, taken
  rawset(self, "value", value) -- nil if the copy was refused
end

---Sorts faults or spans by line and column, and otherwise keeps their order.
---@generic T: table[]
---@param list T
---@return T list
function M.sort(list)
  local places = {}
  for i, item in ipairs(list) do
    places[item] = i
  end
  table.sort(list, function(a, b)
    local order = a.line ~= b.line and (a.line or 0) - (b.line or 0) or (a.column or 0) - (b.column or 0)
    return order < 0 or order == 0 and places[a] < places[b]
  end)
  return list
end

return M
