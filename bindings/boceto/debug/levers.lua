-- Makes the input that gives the leaves of conditions some values, as far as a game could.

local M = {}

local GIVEN = { sensor = true, query = true, event = true, elapsed = true, waiting = true }

---The leaf that stands for the length of the tick. The solver takes it for a timer, which is never negative.
M.DT = { op = "elapsed", type = "number", index = 0 }

---@class boceto.Levers
---@field package plan boceto.Plan
---@field package writers table<integer, { [1]: string, [2]: boceto.Variable[], [3]: integer }> by variable: the
---action that sets it, its parameters, and which of those is the output
---@field package fields table<integer, { [1]: integer, [2]: integer }> by variable: its event, and which field it is
local Levers = {}
Levers.__index = Levers

---A leaf of a condition, and the value that it is to have.
---@alias boceto.Setting { leaf: boceto.Expr, value: any }

---@param plan boceto.Plan
---@return boceto.Levers
function M.new(plan)
  local self = { plan = plan, writers = {}, fields = {} }
  for _, part in ipairs(plan.parts) do
    local action = plan.actions[part.action]
    for i, parameter in ipairs(action and action.parameters or {}) do
      if (parameter.direction or "in") ~= "in" and part.args[i].op == "variable" then
        self.writers[part.args[i].index] = { action.name, action.parameters, i }
      end
    end
  end
  for index, event in ipairs(plan.events) do
    for _, kept in ipairs(event.kept or {}) do
      self.fields[kept.variable] = { index, kept.field }
    end
  end
  return setmetatable(self, Levers)
end

---Whether an input can give a leaf a value. The game cannot set an agent's own variables.
---@param leaf boceto.Expr
---@return boolean
function Levers:moves(leaf)
  if leaf.op ~= "variable" then
    return GIVEN[leaf.op] or false
  end
  local variable = self.plan.variables[leaf.index]
  return (self.fields[leaf.index] or leaf.type ~= "handle" and (variable.team or self.writers[leaf.index]))
      and true
    or false
end

---@param leaf boceto.Expr
---@return boolean
function Levers:is_dt(leaf)
  return leaf.op == "variable" and self.plan.variables[leaf.index].role == "dt"
end

---The name that a lane is part of, which lane it is, and how many there are. Any other value is its own.
---@param list { name: string, width?: integer }[]
---@param index integer
---@return string name, integer? lane, integer? width
function M.whole(list, index)
  for first = index, math.max(1, index - 2), -1 do
    local width = list[first].width or 0
    if first + width > index then
      return list[first].name:sub(1, -3), index - first + 1, width
    end
  end
  return list[index].name
end

---Puts a value under its name. The other lanes of a vector stay as they were.
---@param holder table<string, any>
---@param list { name: string, width?: integer }[]
---@param index integer
---@param value any
---@param before? fun(lane: integer): any by its index in the list
local function put(holder, list, index, value, before)
  local name, lane, width = M.whole(list, index)
  if not lane then
    holder[name] = value
    return
  elseif not holder[name] then
    holder[name] = {}
    for i = 1, assert(width) do
      holder[name][i] = before and before(index - lane + i) or 0
    end
  end
  holder[name][lane] = value
end

---@param holder table
---@param key any
---@return table
local function inner(holder, key)
  holder[key] = holder[key] or {}
  return holder[key]
end

---@param self boceto.Levers
---@param input boceto.Input
---@param sent table<integer, boolean>
---@param fields table<integer, table<string, any>>
local function add_events(self, input, sent, fields)
  for index, event in ipairs(self.plan.events) do
    if sent[index] or fields[index] and sent[index] == nil then
      if fields[index] or event.message then
        table.insert(
          inner(input, "$events"),
          fields[index] and { [event.name] = fields[index] } or event.name
        )
      else
        input[event.name] = true
      end
    end
  end
end

---Sends more of some messages, as far as there is room for them.
---@param plan boceto.Plan
---@param input boceto.Input
---@param letters table<integer, number> how many, by their index in the plan
---@param actual boceto.Reader
local function add_letters(plan, input, letters, actual)
  local room = math.min(plan.mailbox, plan.queue or plan.mailbox) - #(input["$events"] or {})
  for index in ipairs(plan.messages) do
    room = room - actual { op = "waiting", type = "number", index = index }
  end
  for index, message in ipairs(plan.messages) do
    for _ = 1, math.min(room, math.ceil(letters[index] or 0)) do
      table.insert(inner(input, "$events"), message.name)
      room = room - 1
    end
  end
end

---The input for some settings. Of two for one leaf, the later holds.
---@param settings boceto.Setting[]
---@param actual boceto.Reader
---@return boceto.Input
function Levers:input(settings, actual)
  local plan, input, sent, fields, letters = self.plan, {}, {}, {}, {}
  for _, setting in ipairs(settings) do
    local leaf, value = setting.leaf, setting.value
    local index = leaf.index --[[@as integer]]
    local field, writer = self.fields[index], self.writers[index]
    local function before(lane)
      local list = leaf.op == "variable" and plan.variables or plan.sensors
      return leaf.op ~= "query"
        and actual { op = leaf.op, type = "number", index = lane, name = list[lane].name }
    end
    if leaf.op == "sensor" or leaf.op == "query" then
      put(input, plan.sensors, index, value, before)
    elseif leaf.op == "event" then
      sent[index] = value
    elseif leaf.op == "elapsed" then
      input["$dt"] = leaf == M.DT and value or math.max(0, value - actual(leaf))
    elseif leaf.op == "waiting" then
      letters[index] = value - actual(leaf)
    elseif field then
      local event = plan.events[field[1]]
      if event.fields[field[2]].name ~= "from" or not event.message then
        put(inner(fields, field[1]), event.fields, field[2], value)
      end
    elseif plan.variables[index].team then
      put(inner(input, "$variables"), plan.variables, index, value, before)
    else
      put(inner(inner(input, "$outputs"), writer[1]), writer[2], writer[3], value)
    end
  end
  add_events(self, input, sent, fields)
  if next(letters) then
    add_letters(plan, input, letters, actual)
  end
  return input
end

return M
