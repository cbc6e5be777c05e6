-- Writes steps as executable content.
local export = require "kit.export"
local script = require "scxml.script"

local M = {}

---An event keeps its name, since the game sends it by that.
---@param place scxml.Place
---@param index integer
---@return string
function M.event(place, index)
  local name = place.chart.plan.events[index].name
  if name:find "[%s*]" or name:find "%.$" or name == "tick" or name == "tick.run" or name == "tick.step" then
    script.cannot(place.part, ("the event '%s'"):format(name), "rename it")
  end
  return name
end

---@param place scxml.Place
---@param send kit.Element gains a <param> for each of the step's arguments
---@param name_at fun(i: integer): string
---@return kit.Element send
local function with_arguments(place, send, name_at)
  for i, argument in ipairs(place.part.args) do
    send[i] = { tag = "param", attributes = { name = name_at(i), expr = script.write(place, argument) } }
  end
  return send
end

---The delayed sends of each event that something cancels. Each needs an id, for a <cancel> to name.
---@param plan boceto.Plan
---@return table<integer, boceto.Part[]>
function M.cancellable(plan)
  local sends = {}
  for _, part in ipairs(plan.parts) do
    if part.kind == "cancel" then
      sends[assert(part.event)] = {}
    end
  end
  for _, part in ipairs(plan.parts) do
    if part.delay and sends[part.event] then
      table.insert(sends[part.event], part)
    end
  end
  return sends
end

---Each gives the elements for a step.
---@type table<string, fun(place: scxml.Place): kit.Element[]>
local KINDS = {}

function KINDS.set(place)
  local chart, step = place.chart, place.part
  local location = script.location(chart, chart.plan.variables[step.variable])
  return {
    { tag = "assign", attributes = { location = location, expr = script.write(place, assert(step.value)) } },
  }
end

function KINDS.action(place)
  local action = place.chart.plan.actions[place.part.action]
  local parameters, name = action.parameters or {}, export.style(action.name)
  for _, parameter in ipairs(parameters) do
    if (parameter.direction or "in") ~= "in" then
      script.cannot(place.part, ("the output '%s'"):format(parameter.name))
    end
  end
  local attributes =
    { target = "#_parent", event = name, ["bo:name"] = name ~= action.name and action.name or nil }
  return {
    with_arguments(place, { tag = "send", attributes = attributes }, function(i)
      return parameters[i].name
    end),
  }
end

---The game takes a message to the team.
---@param place scxml.Place
---@return kit.Element[]
local function mail(place)
  local message, to = place.chart.plan.messages[place.part.message], place.part.value
  local attributes =
    { target = "#_parent", event = export.style(message.name), ["bo:message"] = message.name }
  local send = with_arguments(place, { tag = "send", attributes = attributes }, function(i)
    return assert(message.fields)[i].name
  end)
  send[#send + 1] = to and { tag = "param", attributes = { name = "bo:to", expr = script.write(place, to) } }
  return { send }
end

function KINDS.send(place)
  local chart, step = place.chart, place.part
  local index = step.event
  if not index then
    return mail(place)
  end
  local event, attributes = chart.plan.events[index], { event = M.event(place, index) }
  if step.raises and not step.args[1] then
    return { { tag = "raise", attributes = attributes } }
  end
  local delay = step.delay and export.constant(step.delay)
  if type(delay) == "number" then
    attributes.delay = ("%.6f"):format(math.max(0, delay)):gsub("%.?0*$", "") .. "ms"
  elseif step.delay then
    attributes.delayexpr = script.write(place, step.delay, script.TIGHTEST) .. " + 'ms'"
  end
  attributes.target = step.raises and "#_internal" or nil
  attributes.id = step.delay and chart.cancellable[index] and chart.id(step) or nil
  return {
    with_arguments(place, { tag = "send", attributes = attributes }, function(i)
      return assert(event.fields)[event.kept[i].field].name
    end),
  }
end

function KINDS.cancel(place)
  local elements = {}
  for i, send in ipairs(place.chart.cancellable[place.part.event]) do
    elements[i] = { tag = "cancel", attributes = { sendid = place.chart.id(send) } }
  end
  return elements
end

---Adds steps to an element.
---@param chart scxml.Export
---@param element kit.Element
---@param steps boceto.Part[]
---@param event? integer the only one that they can be run on
---@return kit.Element element
function M.add(chart, element, steps, event)
  for _, step in ipairs(steps) do
    local place, holder = { chart = chart, part = step, event = event }, element
    local elements = (KINDS[step.kind] or script.cannot(step, "a receive", "wait for the message with 'on'"))(
      place
    )
    if step.guard then
      holder = { tag = "if", attributes = { cond = script.write(place, assert(step.guard.value)) } }
      element[#element + 1] = holder
    end
    table.move(elements, 1, #elements, #holder + 1, holder)
  end
  return element
end

return M
