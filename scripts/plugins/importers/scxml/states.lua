-- Translates a document's states and transitions into a machine that steps as SCXML does.
local charts = require "scxml.chart"
local content = require "scxml.content"
local events = require "scxml.events"
local parser = require "scxml.parser"
local script = require "scxml.script"
local variables = require "scxml.variables"

local M = {}

local ATTRIBUTES = {
  scxml = " name initial version datamodel binding xsi:schemaLocation bo:precedence bo:settle ",
  state = " id initial ",
  parallel = " id ",
  final = " id ",
  history = " id type ",
  transition = " event cond target type bo:outer ",
}

---A part for an element, with its comment and the attributes that have no translation.
---@param chart scxml.Chart
---@param element boceto.Element
---@return table
local function new_part(chart, element)
  local part, unknown = { line = element.line, description = (element.comment or ""):match "%S.*%S" }, {}
  for name in pairs(element.attributes) do
    unknown[#unknown + 1] = not ATTRIBUTES[element.tag]:find(" " .. name .. " ", 1, true) and name or nil
  end
  table.sort(unknown)
  for _, name in ipairs(unknown) do
    chart:keep(part, element, nil, name)
  end
  return part
end

---@param chart scxml.Chart
---@param element boceto.Element
---@param attribute string
---@return string[] names
local function targets_of(chart, element, attribute)
  local names = {}
  for i, target in ipairs(chart:targets(element, attribute)) do
    names[i] = chart.names[target]
  end
  return names
end

---@param chart scxml.Chart
---@param element boceto.Element a <transition>
---@return boolean
local function stays_inside(chart, element)
  local source, targets = chart.parents[element], chart:targets(element, "target")
  for _, target in ipairs(targets) do
    if not chart:holds(source, target) then
      return false
    end
  end
  return element.attributes.type == "internal" and source.tag == "state" and targets[1] ~= nil
end

---Notes a transition between regions where it matters that their <parallel> is not left.
---@param chart scxml.Chart
---@param element boceto.Element
local function note_regions(chart, element)
  local targets = chart:targets(element, "target")
  local domain = chart:domain(chart.parents[element], targets)
  if targets[1] and domain.tag == "parallel" and not stays_inside(chart, element) then
    local has_steps = charts.child(domain, "onentry") or charts.child(domain, "onexit")
    if has_steps or charts.child(domain, "history") or chart.parents[domain].tag == "parallel" then
      chart:note(
        element,
        "this does not leave and enter '%s' itself, as it would in SCXML",
        chart.names[domain]
      )
    end
  end
end

---@param chart scxml.Chart
---@param element boceto.Element a <transition>
---@param from string
---@param event? string the only one that it is for
---@return table? part none if it cannot be taken on that event
local function transition(chart, element, from, event)
  local part, targets = new_part(chart, element), targets_of(chart, element, "target")
  part.from, part.to, part.actions = from, targets[1] and targets, {}
  part.on = event and { event } or events.descriptors(element)
  part.inside = stays_inside(chart, element) or nil
  local block = { chart = chart, part = part, steps = part.actions, event = event }
  local test = element.attributes.cond and content.condition(block, element)
  if event and test and test.op == "constant" and not (test.value or part.description) then
    return nil
  elseif event and not chart:is_alone(event) then -- `on` would match the longer names too
    local named = { op = "name", name = event }
    part.on, test = {}, test and script.join("and", named, test) or named
  end
  part.when = test and script.text(test)
  content.translate(block, element)
  return part
end

---Adds a <transition> to a level. One that reads `_event` is added once for each event that it can be.
---@param chart scxml.Chart
---@param element boceto.Element
---@param level table
local function add_transition(chart, element, level)
  local from, on = chart.names[chart.parents[element]], events.descriptors(element)
  if on[1] == "*" and not chart.game.events[1] then
    chart:note(element, "no event is named anywhere, so 'any' is declared for this to wait for")
    chart:event(element, "any")
  end
  local names = events.cases(chart, element)
  for i = 1, math.max(#names, 1) do
    level.transitions[#level.transitions + 1] = transition(chart, element, from, names[i])
  end
  note_regions(chart, element)
end

---The states that a holder enters when nothing says otherwise.
---@param chart scxml.Chart
---@param holder boceto.Element
---@return string[] names
local function first_states(chart, holder)
  local names = {}
  for i, state in ipairs(charts.states(holder)) do
    names[i] = (i == 1 or holder.tag == "parallel") and chart.names[state] or nil
  end
  return names
end

---The transition of an <initial> or a <history>, with a target even if it was written with none.
---@param chart scxml.Chart
---@param element? boceto.Element
---@param holder boceto.Element
---@param from string
---@return table
local function default_transition(chart, element, holder, from)
  local written = element and charts.child(element, "transition")
  local part = written and transition(chart, written, from)
    or { from = from, actions = {}, line = holder.line }
  local initial = holder.tag ~= "parallel" and targets_of(chart, holder, "initial") or {}
  part.to = part.to or initial[1] and initial[1] ~= from and initial or first_states(chart, holder)
  if written and (part.on[1] or part.when) then
    chart:fault(written, "a default transition cannot wait for anything (remove its 'event' and 'cond')")
  end
  for _, name in ipairs(part.to) do
    if not chart:holds(holder, chart.named[name]) then
      chart:fault(written or holder, "'%s' cannot be a default here (name a state inside this one)", name)
    end
  end
  return part
end

---Marks the initial state of a level, which is a marker unless a flag can say the same.
---@param chart scxml.Chart
---@param holder boceto.Element
---@param level table
---@param steps table[] to run before any state of the level is entered
local function add_initial(chart, holder, level, steps)
  local first = default_transition(chart, charts.child(holder, "initial"), holder, "")
  first.actions = table.move(first.actions, 1, #first.actions, #steps + 1, steps)
  for _, state in ipairs(level.states) do
    if state.name == first.to[1] and not (first.to[2] or first.actions[1] or first.description) then
      state.initial = true
      return
    end
  end
  first.from = chart:name(holder, (chart.names[holder] or "") .. "_initial")
  table.insert(level.states, 1, { name = first.from, marker = "initial", initial = true, line = first.line })
  table.insert(level.transitions, 1, first)
end

---The condition that a state has come to an end, or nil if it never can.
---@param chart scxml.Chart
---@param element boceto.Element
---@param known boceto.Element a state that is known to have ended
---@return boceto.Expr?
local function has_ended(chart, element, known)
  local whole
  for _, child in ipairs(charts.states(element)) do
    if element.tag == "parallel" and child ~= known then
      local ended = has_ended(chart, child, known)
      if not ended then
        return nil
      end
      whole = script.join("and", whole, ended)
    elseif child.tag == "final" then
      whole = script.join("or", whole, { op = "active", type = "boolean", name = chart.names[child] })
    end
  end
  return whole or element.tag == "parallel" and script.constant(true) or nil
end

---Raises the events that tell of a final state, where any transition listens for them.
---@param block scxml.Block
---@param final boceto.Element
local function add_done(block, final)
  local chart = block.chart
  local parent, donedata = chart.parents[final], charts.child(final, "donedata")
  local function signal(state)
    local name = "done.state." .. chart.names[state]
    return chart:is_heard(name) and { kind = "send", message = name, line = final.line } or nil
  end

  local step = parent ~= chart.root and signal(parent) or nil
  local reason = "no transition is on its event" ---@type string?
  if step and donedata then
    local site = { chart = chart, element = donedata, steps = block.steps, event = block.event }
    step.args, reason = parser.try(content.arguments, site, chart:event(final, step.message).members)
  end
  if donedata and reason then
    chart:keep(block.part, donedata, reason)
  end
  block.steps[#block.steps + 1] = step
  local above = chart.parents[parent]
  local all = above and above.tag == "parallel" and has_ended(chart, above, parent)
  local last = all and signal(above)
  if all and last then
    content.add(block, last, all)
  end
end

local add_level

---Adds a state or a history to a level, with the transitions that leave it.
---@param chart scxml.Chart
---@param element boceto.Element
---@param level table
local function add_state(chart, element, level)
  local state = new_part(chart, element)
  state.name = chart.names[element]
  table.insert(level.states, state)
  if element.tag == "history" then
    state.marker = element.attributes.type == "deep" and "deep" or "shallow"
    table.insert(level.transitions, default_transition(chart, element, chart.parents[element], state.name))
    return
  end
  state.final, state.entry, state.exit = element.tag == "final" and "success" or nil, {}, {}
  local entry = { chart = chart, part = state, steps = state.entry }
  variables.bind(entry, element)
  for _, child in ipairs(element.children) do
    if child.tag == "transition" then
      add_transition(chart, child, level)
    elseif child.tag == "onexit" then
      content.translate({ chart = chart, part = state, steps = state.exit }, child)
    elseif child.tag == "ontick" and chart.gauges then
      state.actions = state.actions or {}
      content.translate({ chart = chart, part = state, steps = state.actions }, child)
    elseif child.tag == "onentry" then
      entry.event = entry.event or events.is_read(child) and events.entering(chart, element) or nil
      content.translate(entry, child)
    end
  end
  if state.final then
    add_done(entry, element)
  end
  if state.final and chart.parents[element] == chart.root then -- SCXML leaves it at once, and stops
    table.move(state.exit, 1, #state.exit, #state.entry + 1, state.entry)
    state.exit = {}
  end
  add_level(chart, element, state, {})
end

-- What each element may hold besides states.
local HELD = {
  scxml = " datamodel ",
  state = " datamodel onentry onexit transition initial ",
  parallel = " datamodel onentry onexit transition ",
  final = " onentry onexit transition donedata ",
}

---@param chart scxml.Chart
---@param holder boceto.Element
---@param level table
---@param steps table[] to run before any of its states is entered
function add_level(chart, holder, level, steps)
  local has_states = charts.states(holder)[1] ~= nil
  level.states, level.transitions = {}, {}
  for _, child in ipairs(holder.children) do
    if chart.names[child] and has_states then
      add_state(chart, child, level)
    elseif chart.names[child] then
      chart:fault(child, "the history '%s' is beside no state (add one, or remove it)", chart.names[child])
    elseif
      not (HELD[holder.tag]:find(" " .. child.tag .. " ", 1, true) or child.tag == "ontick" and level.actions)
    then
      chart:keep(level, child)
    end
  end
  if has_states and holder.tag == "parallel" then
    level.regions = true
  elseif has_states then
    add_initial(chart, holder, level, steps)
  end
end

---@param chart scxml.Chart
---@return table behaviour
function M.machine(chart)
  local root = chart.root
  local machine, steps = new_part(chart, root), {}
  if not charts.states(root)[1] then
    chart:fault(root, "the document has no state (add one)")
  end
  machine.kind, machine.name = "machine", root.attributes.name or chart.document.stem
  machine.precedence = root.attributes["bo:precedence"] ~= "outer" and "inner" or nil
  machine.settle = not chart.gauges or root.attributes["bo:settle"] == "true" or nil
  events.declare(chart)
  variables.declare { chart = chart, part = machine, steps = steps }
  variables.declare_fields(chart)
  add_level(chart, root, machine, steps)
  machine.variables, machine.constants = variables.declarations(chart)
  return machine
end

return M
