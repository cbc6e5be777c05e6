-- The labels of a state diagram, `event [guard] / action`, spelt so that the importer reads them back.
local spelling = require "boceto.host.spelling"

local M = {}

local KEYWORDS = { entry = true, enter = true, exit = true, ["do"] = true, ["else"] = true, ["if"] = true }

---@param name string
---@return string
local function quote(name)
  return KEYWORDS[name:lower()] and "`" .. name .. "`" or spelling.quote(name)
end

---@param value any
---@return string
local function text_of(value)
  return type(value) == "number" and spelling.number(value) or tostring(value)
end

---@param values? table<string, any>
---@return string
local function bracket(values)
  local given = {}
  for name, value in pairs(values or {}) do
    given[#given + 1] = ("%s = %s"):format(quote(name), text_of(value))
  end
  table.sort(given)
  return "(" .. table.concat(given, ", ") .. ")"
end

---@param word string
---@param name string
---@param args? table<string, any>
---@param options table<string, any>
---@return string
local function command(word, name, args, options)
  local text = word .. " " .. quote(name)
  return text
    .. ((next(args or {}) or next(options)) and bracket(args) or "")
    .. (next(options) and " " .. bracket(options) or "")
end

---@param step boceto.Node
---@return string
local function step_text(step)
  local guard = step.guard and ("if (%s) "):format(text_of(step.guard.when)) or ""
  if step.kind == "set" then
    return ("%s%s = %s"):format(guard, quote(step.variable), text_of(step.value))
  elseif step.kind == "action" then
    return guard .. quote(step.action) .. bracket(step.args)
  end
  return guard
    .. command(step.kind, step.message, step.args, { to = step.to, delay = step.delay, from = step.from })
end

---@param state boceto.State
---@return string[] lines what it runs
function M.state(state)
  local lines = {}
  local function add(trigger, steps)
    for _, step in ipairs(steps) do
      lines[#lines + 1] = trigger .. " / " .. step_text(step)
    end
  end
  add("entry", state.entry)
  add("do", state.actions)
  lines[#lines + 1] = state.use
    and "do / " .. command("use", state.use, state.args, { share = state.share or nil })
  add("exit", state.exit)
  return lines
end

---@param transition boceto.Transition
---@param in_box? boolean it is a line of its state, where only a slash tells it from prose
---@return string
function M.transition(transition, in_box)
  local events, steps = {}, {}
  for i, event in ipairs(transition.on or {}) do
    events[i] = event == "*" and event or quote(event)
  end
  for i, step in ipairs(transition.actions) do
    steps[i] = step_text(step)
  end
  local pieces = { events[1] and table.concat(events, ", ") }
  pieces[#pieces + 1] = transition.when ~= nil and ("[%s]"):format(text_of(transition.when)) or nil
  pieces[#pieces + 1] = (steps[1] or in_box) and "/" or nil
  pieces[#pieces + 1] = steps[1] and table.concat(steps, ", ")
  pieces[#pieces + 1] = transition.inside and "(inside)" or not (transition.to or in_box) and "(stays)" or nil
  return table.concat(pieces, " ")
end

return M
