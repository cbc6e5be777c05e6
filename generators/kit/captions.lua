-- The words that a diagram shows for states, transitions and nodes.
local literals = require "kit.literals"
local schema = require "kit.schema"

local M = {}

local WIDTH = 36

---@param text string
---@return string line with no control characters
function M.line(text)
  return (text:gsub("%c+", " "))
end

---@param texts string[]
---@param width? integer
---@return string[] lines
function M.wrap(texts, width)
  local lines = {}
  for _, text in ipairs(texts) do
    for _, line in ipairs(literals.wrap(text, width or WIDTH)) do
      lines[#lines + 1] = line
    end
  end
  return lines
end

---@param name string
---@param args? table<string, boceto.Expression>
---@return string
local function call(name, args)
  local given = {}
  for key, value in pairs(args or {}) do
    given[#given + 1] = ("%s = %s"):format(key, value)
  end
  table.sort(given)
  return given[1] and ("%s(%s)"):format(name, table.concat(given, ", ")) or name
end

---@param node boceto.Node
---@return string
local function summary(node)
  if node.kind == "set" then
    return ("%s := %s"):format(node.variable, node.value)
  elseif node.action or node.when then
    return call(node.action or tostring(node.when), node.args)
  elseif node.message then
    local peer = node.to and " to " .. tostring(node.to) or node.from and " from " .. node.from or ""
    local delay = node.delay and (" after %s ms"):format(node.delay) or ""
    return node.kind .. " " .. call(node.message, node.args) .. peer .. delay
  elseif node.use or node.type then
    return node.kind .. " " .. call(node.use or node.type or "", node.args)
  elseif node.duration then
    return ("%s %s ms"):format(node.kind, node.duration)
  end
  return node.status or (node.mode and node.mode .. " " or "") .. node.kind
end

---@param lines string[]
---@param prefix string
---@param steps boceto.Node[]
local function add_steps(lines, prefix, steps)
  for _, step in ipairs(steps) do
    lines[#lines + 1] = prefix .. (step.guard and ("[%s] "):format(step.guard.when) or "") .. summary(step)
  end
end

---@param state boceto.State
---@return string
function M.name(state)
  local first = state.actions[1]
  return state.name or state.use or first and first.action or "#" .. tostring(state.id or "")
end

---@param state boceto.State
---@return string[]
function M.state(state)
  local lines = { state.marker and state.marker .. " marker" }
  add_steps(lines, "entry / ", state.entry)
  if state.actions[2] or state.actions[1] and summary(state.actions[1]) ~= M.name(state) then
    add_steps(lines, "do / ", state.actions)
  end
  if state.use and call(state.use, state.args) ~= M.name(state) then
    lines[#lines + 1] = "use " .. call(state.use, state.args)
  end
  add_steps(lines, "exit / ", state.exit)
  lines[#lines + 1] = state.final and "ends in " .. state.final
  return lines
end

---@param transition boceto.Transition
---@param rank? integer its turn among those of its state
---@return string[]
function M.transition(transition, rank)
  local on, when = transition.on and "on " .. table.concat(transition.on, ", "), transition.when
  local trigger = on and when ~= nil and ("%s when %s"):format(on, when) or on or tostring(when or "always")
  local lines = { (rank and rank .. ": " or "") .. trigger }
  add_steps(lines, "/ ", transition.actions)
  lines[#lines + 1] = not transition.to and "(stays)" or transition.inside and "(inside)" or nil
  return lines
end

---What the arrows from the start of a level say.
---@param level boceto.Level|boceto.Behaviour
---@return string[]
function M.start(level)
  local lines = { level.regions and "region" or nil }
  lines[#lines + 1] = level.history and level.history .. " history"
  lines[#lines + 1] = level.precedence and level.precedence .. " precedence"
  lines[#lines + 1] = level.settle and "settles" or nil
  return lines
end

---@param behaviour boceto.Behaviour
---@return string[]
function M.constants(behaviour)
  local lines = {}
  for i, constant in ipairs(behaviour.constants or {}) do
    local value = constant.value
    value = type(value) == "table" and ("(%s)"):format(table.concat(value, ", ")) or value
    lines[i] = ("%s = %s"):format(constant.name, value)
  end
  return lines
end

---A node's guard, if it is only a condition.
---@param node boceto.Node
---@return string?
function M.guard(node)
  local guard = node.guard
  if guard and guard.when and not (guard.guard or guard.on_success[1] or guard.on_failure[1]) then
    return ("[%s]"):format(guard.when)
  end
end

---@param node boceto.Node
---@return string title, string[] lines
function M.node(node)
  local lines = { node.name and summary(node) }
  lines[#lines + 1] = M.guard(node)
  for _, option in ipairs(schema.options) do
    lines[#lines + 1] = node[option] and ("%s: %s"):format(option, node[option])
  end
  if node.outputs and node.outputs[1] then
    lines[#lines + 1] = "outputs: " .. table.concat(node.outputs, ", ")
  end
  lines[#lines + 1] = node.yield and "yields" or nil
  lines[#lines + 1] = node.share and "shares variables" or nil
  add_steps(lines, "on success / ", node.on_success)
  add_steps(lines, "on failure / ", node.on_failure)
  add_steps(lines, "on halt / ", node.on_halt)
  return node.name or summary(node), lines
end

return M
