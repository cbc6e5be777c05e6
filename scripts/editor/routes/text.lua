-- The open behaviour as an outline: printed, read back, coloured and completed.
local address = require "editor.address"
local boceto = require "boceto"
local conditions = require "editor.routes.conditions"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"
local text = require "boceto.tools.text"

local M = {
  slow = { read = true },
  needs = { print = "behaviour", read = "text behaviour", tokens = "text", complete = "text line column" },
}

---The lines of a part.
---@class boceto.editor.Span
---@field address boceto.editor.Address
---@field line integer
---@field last integer

---@param behaviour table
---@param spans boceto.TextSpan[]
---@return boceto.editor.Span[]
local function addressed(behaviour, spans)
  local addresses, found = address.all(behaviour), {}
  for _, span in ipairs(spans) do
    local at = addresses[span.part]
    found[#found + 1] = at and { address = at, line = span.line, last = span.last }
  end
  return found
end

---@param params { behaviour: boceto.Behaviour }
---@return { text: string, spans: boceto.editor.Span[], tokens: boceto.TextToken[] }
function M.print(_, params)
  local outline, spans = text.print(params.behaviour)
  return { text = outline, spans = addressed(spans[1].part, spans), tokens = text.tokens(outline) }
end

---@param params { text: string }
---@return boceto.TextToken[]
function M.tokens(_, params)
  return text.tokens(params.text)
end

---Reads an outline as an edit of `behaviour`. What only has wrong names or types is still a behaviour, as a
---drawing with those is. If `source` is given, the drawing has become that meanwhile, and the two are merged.
---@param repo boceto.Repository
---@param params { text: string, behaviour: boceto.Behaviour, source?: boceto.Behaviour }
---@return { behaviour?: table, spans?: boceto.editor.Span[], faults: table[] } read it has no spans if the
---behaviour is more than the text says, and so is to be printed again
function M.read(repo, params)
  local checked, message, code, faults = repo:parse(params.text, { over = params.behaviour })
  failure.check(checked or faults, message, code)
  faults = tables.map(faults or {}, function(fault)
    local is_here = fault.file == "outline"
    return {
      line = is_here and fault.line or nil,
      column = is_here and fault.column or nil,
      message = fault.message,
    }
  end)
  local typed, _, spans, reading = text.read(params.text)
  local settles = reading.taken[1] ~= nil
  if not (typed and typed.kind) or settles and not checked then
    return { faults = faults }
  end
  typed = settles and checked or text.inherit(typed, params.behaviour)
  if params.source then
    return { behaviour = failure.check(boceto.merge(params.behaviour, typed, params.source)), faults = faults }
  end
  return { behaviour = typed, spans = not settles and addressed(typed, spans) or nil, faults = faults }
end

---@alias boceto.editor.Named { name: string, type?: string, description?: string }

---@param ... boceto.editor.Named[]
---@return boceto.editor.Named[]
local function joined(...)
  local all = {}
  for _, list in ipairs { ... } do
    tables.append(all, list)
  end
  return all
end

---@param model boceto.Model
---@return boceto.editor.Named[]
local function events(model)
  local found = {}
  for _, sensor in ipairs(model.sensors) do
    found[#found + 1] = sensor.event and sensor or nil
  end
  return found
end

---What has a name of some sort.
---@param repo boceto.Repository
---@param expected boceto.TextExpectation
---@param reading boceto.TextReading
---@return boceto.editor.Named[]
local function named(repo, expected, reading)
  local model, sort = repo.model, expected.names
  if sort == "state" then
    local states = {}
    local function add(level)
      for _, state in ipairs(level.states or {}) do
        states[#states + 1] = state.name and state or nil
      end
    end
    for _, span in ipairs(reading.spans) do
      add(span.part)
    end
    return states
  elseif sort == "behaviour" then
    return tables.map(repo:names(), function(name)
      return { name = name }
    end)
  elseif sort == "argument" and expected.of then
    ---@type { parameters?: table[], fields?: table[], variables?: table[] }|boceto.Behaviour
    local callee = tables.by_name(joined(events(model), model.messages, model.actions))[expected.of]
      or repo:get(expected.of)
      or {}
    return callee.parameters or callee.fields or callee.variables or {}
  end
  return ({
    action = model.actions,
    event = joined(events(model), model.messages),
    message = joined(model.messages, events(model)),
    property = model.properties,
    variable = joined((reading.value or {}).variables or {}, model.team),
  })[sort] or {}
end

---What could be typed at a place in an outline, and the column from which it replaces what is there.
---@param repo boceto.Repository
---@param params { text: string, line: integer, column: integer }
---@return { from: integer, is_expression: boolean, options: { label: string, detail?: string, info?: string }[] }
function M.complete(repo, params)
  local expected, reading =
    text.expects(params.text, params.line, params.column), select(4, text.read(params.text))
  local options, seen, is_expression = {}, {}, expected.names == "expression"
  local function offer(label, detail, info)
    options[#options + 1], seen[label] =
      not seen[label] and { label = label, detail = detail, info = info } or nil, true
  end
  for _, thing in ipairs(named(repo, expected, reading)) do
    offer(text.spell(thing.name, expected.names), thing.type or expected.names, thing.description)
  end
  local own = reading.value and reading.value.kind and reading.value or {}
  for _, name in ipairs(is_expression and conditions.names(repo, own) or {}) do
    offer(name.text, name.type, name.description)
  end
  for _, word in ipairs(joined(is_expression and conditions.keywords() or {}, expected.words)) do
    offer(word)
  end
  return { from = expected.from, is_expression = is_expression, options = options }
end

return M
