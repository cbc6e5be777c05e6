-- The names that one part of a behaviour mentions, and what each of them is.
local core = require "boceto.core"
local tables = require "boceto.tables"

local M = {}

---The fields of a node that hold an expression.
M.EXPRESSIONS = { "when", "value", "duration", "times", "to", "weight" }

---@alias boceto.UseKind "sensor"|"action"|"behaviour"|"property"|"message"|"team-variable"|"variable"

---@class boceto.Mention
---@field kind boceto.UseKind
---@field name string
---@field field string such as "when" or "args.speed"
---@field text? string the expression that has it
---@field writes? true it is assigned, or sent as an event

---@param expr? boceto.Expr
---@param visit fun(expr: boceto.Expr)
local function each_name(expr, visit)
  if expr then
    if expr.op == "name" or expr.op == "waiting" then
      visit(expr)
    end
    each_name(expr[1], visit)
    each_name(expr[2], visit)
  end
end

---Makes a function that lists a part's own mentions, leaving out those of the parts that it holds.
---As in linking, a variable hides a team variable, which hides a sensor; an unknown name is a sensor.
---@param model boceto.Model
---@return fun(behaviour: boceto.Behaviour, piece: boceto.Piece): boceto.Mention[]
function M.reader(model)
  local sensors, team, actions =
    tables.by_name(model.sensors), tables.by_name(model.team), tables.by_name(model.actions)
  local current, variables

  local function kind_of(name)
    return variables[name] and "variable" or team[name] and "team-variable" or "sensor"
  end

  return function(behaviour, piece)
    if not rawequal(behaviour, current) then
      current, variables = behaviour, tables.by_name(behaviour.variables)
    end
    local found, value = {}, piece.value
    local function note(kind, name, field, text, writes)
      found[#found + 1] = name
        and { kind = kind, name = name, field = field, text = text, writes = writes or nil }
    end
    local function read(field, text, writes)
      local seen = {}
      each_name(type(text) == "string" and core.parse(text) or nil, function(expr)
        local kind = expr.op == "waiting" and "message" or kind_of(expr.name)
        if not seen[kind .. expr.name] then
          seen[kind .. expr.name] = true
          note(kind, expr.name, field, text, writes and kind ~= "sensor")
        end
      end)
    end

    if piece.part == "transition" then
      read("when", value.when)
      return found
    end
    for _, name in ipairs(tables.keys(rawget(value, "properties") or {})) do
      note("property", name, "properties")
    end
    if piece.part == "behaviour" then
      return found
    end
    note("action", value.action, "action")
    note("behaviour", value.use, "use")
    local is_event = value.kind == "send" and (sensors[value.message] or {}).event
    note(is_event and "sensor" or "message", value.message, "message", nil, is_event)
    for _, field in ipairs { "variable", "from" } do
      note(team[value[field]] and kind_of(value[field]) or "variable", value[field], field, nil, true)
    end
    for _, name in ipairs(value.outputs or {}) do
      note(team[name] and kind_of(name) or "variable", name, "outputs")
    end
    for _, field in ipairs(M.EXPRESSIONS) do
      read(field, value[field])
    end
    local parameters = tables.by_name((actions[value.action] or {}).parameters or {})
    -- Another tool's arguments are not expressions.
    for _, key in ipairs(value.kind ~= "foreign" and tables.keys(value.args or {}) or {}) do
      local direction = (parameters[key] or {}).direction or "in"
      read("args." .. key, value.args[key], value.kind == "receive" or direction ~= "in")
    end
    return found
  end
end

return M
