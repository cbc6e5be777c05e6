-- Conditions as the inspector shows them: checked, as eCo's rows, and the names that they may use.
local documents = require "boceto.tools.documents"
local expressions = require "boceto.tools.expressions"
local failure = require "boceto.tools.failure"
local json = require "editor.json"
local tables = require "boceto.tools.tables"

local M = {
  needs = { read = "text", values = "behaviour" },
}

---One comparison. A row that only asks whether something holds compares it with true or false.
---@class boceto.editor.Row
---@field join "and"|"or" with the row before it
---@field left string
---@field comparator string
---@field right string

local SCALARS = { boolean = true, number = true, symbol = true, handle = true }
local LANES = { vec2 = { "x", "y" }, vec3 = { "x", "y", "z" } }

-- As tight as a sum: what binds more loosely keeps its brackets beside a comparator.
local OPERAND = expressions.operators["+"].rank

---@param expr boceto.Expr
---@param join "and"|"or"
---@param rows boceto.editor.Row[]
---@param within? string the operator that holds `expr`
local function add_rows(expr, join, rows, within)
  local op = expr.op
  if op == "and" or op == "or" and within ~= "and" then
    add_rows(expr[1], join, rows, op)
    add_rows(expr[2], op --[[@as "and"|"or"]], rows, op)
    return
  end
  local left, comparator, right = expr, "==", "true"
  if expressions.is_comparison(expr) then
    left, comparator, right = assert(expr[1]), op, expressions.text(expr[2], OPERAND)
  elseif op == "not" then
    left, right = assert(expr[1]), "false"
  end
  rows[#rows + 1] =
    { join = join, left = expressions.text(left, OPERAND), comparator = comparator, right = right }
end

---@param repo boceto.Repository
---@param expr boceto.Expr
---@param params { text: string, variables?: boceto.Variable[], constants?: boceto.Constant[] }
---@return string? problem
local function link(repo, expr, params)
  local asks = false -- about states, which only the whole machine has
  local plain = expressions.replace(expr, function(part)
    asks = asks or part.op == "active"
    return part.op == "active" and { op = "constant", value = true }
  end)
  local _ <close>, message = repo:plan(failure.check(json.to_behaviour {
    kind = "machine",
    variables = params.variables,
    constants = params.constants,
    states = { "State" },
    transitions = { { from = "State", when = asks and expressions.text(plain) or params.text } },
  }))
  return message
end

---The rows of a condition, unless it cannot be parsed, and what is wrong with it, if anything.
---@param repo boceto.Repository
---@param params { text: string, variables?: boceto.Variable[], constants?: boceto.Constant[] }
---@return { rows: boceto.editor.Row[]?, problem: string? }
function M.read(repo, params)
  if not params.text:find "%S" then
    return { rows = {} }
  end
  local expr, message = expressions.parse(params.text)
  if not expr then
    return { problem = message }
  end
  local rows = {}
  add_rows(expr, "and", rows)
  return { rows = rows, problem = link(repo, expr, params) }
end

---What a condition may read, each as it is spelt there.
---@param repo boceto.Repository
---@param params { variables?: boceto.Variable[], constants?: boceto.Constant[] }
---@return { text: string, type: string, description: string? }[]
function M.names(repo, params)
  local model, names = repo.model, {}
  local function add(text, type, description)
    for _, lane in ipairs(LANES[type] or {}) do
      add(text .. "." .. lane, "number", description)
    end
    names[#names + 1] = SCALARS[type] and { text = text, type = type, description = description } or nil
  end
  for _, sensor in ipairs(model.sensors) do
    local name = expressions.quote(sensor.name)
    if not sensor.parameters then
      add(name, sensor.type, sensor.description)
    end
    for _, field in ipairs(sensor.fields or {}) do
      add(name .. "." .. expressions.quote(field.name), field.type, field.description)
    end
  end
  for _, list in ipairs { params.variables or {}, model.team, params.constants or {}, model.constants or {} } do
    for _, variable in ipairs(list) do
      add(expressions.quote(variable.name), variable.type, variable.description)
    end
  end
  for _, message in ipairs(model.messages) do
    add(("waiting(%s)"):format(expressions.quote(message.name)), "number", message.description)
  end
  add("elapsed()", "number", "Milliseconds since the state was entered.")
  add("succeeded()", "boolean", "What the state runs has succeeded.")
  add("failed()", "boolean", "What the state runs has failed.")
  return names
end

---The symbols that a behaviour's declarations and expressions have, as a set.
---@param model boceto.Model
---@param behaviour boceto.Behaviour
---@return table<string, true>
local function symbols(model, behaviour)
  local found, lists =
    {}, { behaviour.variables, behaviour.constants or {}, model.team, model.constants or {} }
  for _, action in ipairs(model.actions) do
    lists[#lists + 1] = action.parameters
  end
  for _, list in ipairs(lists) do
    for _, declared in ipairs(list) do
      ---@cast declared +boceto.Constant
      local value = declared.type == "symbol" and (declared.default or declared.value) or ""
      found[tostring(value)] = value ~= "" or nil
    end
  end
  local function note(expr)
    if expr.op == "constant" and expr.type == "symbol" then
      found[expr.name] = true
    end
    for _, operand in ipairs(expr.op ~= "active" and expr or {}) do
      note(operand)
    end
  end
  for _, site in ipairs(documents.sites(behaviour)) do
    local part = site.part
    for _, value in pairs(tables.copy(part.args or {}, { part.when, part.value })) do
      note(type(value) == "string" and expressions.parse(value) or {})
    end
  end
  return found
end

---What can be picked as an argument, each as it is spelt there. An output needs one that is `writable`.
---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour }
---@return { text: string, type: string, group: string, writable?: true }[]
function M.values(repo, params)
  local model, behaviour, values = repo.model, params.behaviour, {}
  local function add(group, list, writable)
    for _, declared in ipairs(list or {}) do
      local text = not (declared.event or declared.parameters) and expressions.quote(declared.name)
      values[#values + 1] = text and { text = text, type = declared.type, group = group, writable = writable }
        or nil
    end
  end
  for _, symbol in ipairs(tables.keys(symbols(model, behaviour))) do
    values[#values + 1] = {
      text = expressions.text { op = "constant", type = "symbol", name = symbol },
      type = "symbol",
      group = "Values",
    }
  end
  for _, truth in ipairs { "true", "false" } do
    values[#values + 1] = { text = truth, type = "boolean", group = "Values" }
  end
  add("Variables", behaviour.variables, true)
  add("Team variables", model.team, true)
  add("Constants", behaviour.constants)
  add("Constants", model.constants)
  add("Sensors", model.sensors)
  return values
end

---The words that a condition may hold besides its names.
---@return string[]
function M.keywords()
  local words = { "true", "false" }
  for _, operator in pairs(expressions.operators) do
    words[#words + 1] = operator.arity > 0 and (operator.spelling or ""):match "^%a%w*$" or nil
  end
  table.sort(words)
  return words
end

return M
