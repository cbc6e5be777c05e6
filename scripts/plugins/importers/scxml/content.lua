-- Translates executable content into steps.
local charts = require "scxml.chart"
local data = require "scxml.data"
local parser = require "scxml.parser"
local script = require "scxml.script"
local vectors = require "scxml.vectors"

local M = {}

local give_up = parser.give_up

---Steps on their way into a part.
---@class scxml.Block
---@field chart scxml.Chart
---@field part table whose description keeps what has no translation
---@field steps table[]
---@field event? string the only one that they can be run on

local OWN_PROCESSOR = { scxml = true, ["http://www.w3.org/TR/scxml/#SCXMLEventProcessor"] = true }
local MAX_CHOICES = 32 -- inside one another
local UNITS = { ms = 1, s = 1000 }

---@param site scxml.Site
---@param attribute string
---@return string
local function required(site, attribute)
  local element = site.element
  if element.attributes[attribute .. "expr"] then
    give_up("its '%s' is computed", attribute)
  end
  return charts.words(element.attributes[attribute])[1] or give_up("it has no '%s'", attribute)
end

---The value that a <data>, an <assign> or a <content> gives. Text that is not JSON is a string.
---@param element boceto.Element
---@return scxml.Term?
function M.value(element)
  local text = table.concat(charts.words(element.text), " ")
  if element.attributes.src or element.children[1] or text:find "^[[{]" or text == "null" then
    give_up "its value is a document"
  elseif element.attributes.expr or text == "" then
    return element.attributes.expr and parser.parse(element.attributes.expr)
  end
  local term = parser.try(parser.parse, element.text)
  local is_literal = term and (term.literal ~= nil or text:find "^%-%d" and not term[2])
  return is_literal and term or { literal = text }
end

---The `namelist` and the <param>s of an element, as arguments. Its <content> is the one called "data".
---@param site scxml.Site
---@param members scxml.Slots the fields or parameters, which gain those that are new
---@return table<string, string>
function M.arguments(site, members)
  local args, lanes = {}, {}
  local function add(name, term)
    local whole, lane = name:match "^(.*)%.(.)$"
    local type = (members.by_name[whole] or {}).type
    local position = vectors.position(type, lane)
    if type and position then
      lanes[whole] = lanes[whole] or {}
      lanes[whole][position] = script.value(site, term, { type = "number" })
      args[whole] = script.text(vectors.join(type, lanes[whole]))
      return
    end
    local slot = members.by_name[name] or {}
    args[name] = script.text(script.value(site, term, slot))
    data.slot(members, name, slot.type)
  end
  for _, name in ipairs(charts.words(site.element.attributes.namelist)) do
    add(name, parser.parse(name))
  end
  for _, child in ipairs(site.element.children) do
    local attributes = child.attributes
    if child.tag == "content" then
      add("data", M.value(child) or { literal = "" })
    elseif child.tag ~= "param" or (attributes.name or "") == "" then
      give_up("Boceto has nothing like its <%s>", child.tag)
    elseif attributes.name ~= "bo:to" then
      add(attributes.name, parser.parse(attributes.expr or attributes.location or ""))
    end
  end
  return args
end

---@param text string such as "1.5s"
---@return number milliseconds
local function duration(text)
  local count, unit = text:match "^%s*([%d.]+)%s*(m?s)%s*$"
  local number = tonumber(count and count .. (unit == "s" and "e3" or "") or "")
  if not (number and number < math.huge) then
    give_up("'%s' is not a time, such as 2s or 50ms", text)
  end
  return (assert(number))
end

---@param site scxml.Site of a <send>
---@return number|string milliseconds
local function delay(site)
  local attributes = site.element.attributes
  if not attributes.delayexpr then
    return duration(attributes.delay or "0s")
  end
  local term = parser.parse(attributes.delayexpr)
  local unit = term.sign == "+" and term[2] and UNITS[term[2].literal]
    or give_up "its delay is not a number joined to 'ms' or 's'"
  local milliseconds = unit == 1 and term[1] or { sign = "*", term[1], { literal = unit } }
  return script.text(script.value(site, milliseconds, { type = "number" }))
end

---Each gives the steps for an element, or gives up.
---@type table<string, fun(site: scxml.Site): ...: table>
local STEPS = {}

function STEPS.raise(site)
  return { kind = "send", message = site.chart:event(site.element, required(site, "event")).name }
end

---Boceto sets a vector whole, so the other lanes get the values that they have.
---@param site scxml.Site
---@param variable scxml.Slot
---@param lane string
---@param value boceto.Expr
---@return table step
local function set_lane(site, variable, lane, value)
  local vector, lanes = assert(script.vector(site, variable.name)), {}
  for i, name in ipairs(vectors.LANES[vector.type]) do
    lanes[i] = name == lane and value or vectors.lane(vector, name)
  end
  return { kind = "set", variable = variable.name, value = script.text(vectors.join(vector.type, lanes)) }
end

---@param site scxml.Site of a <send> in one of our own exports
---@param message scxml.Slot
---@return table step
local function mail(site, message)
  local step = { kind = "send", message = message.name, args = M.arguments(site, message.members) }
  for _, child in ipairs(site.element.children) do
    if child.attributes.name == "bo:to" then
      step.to =
        script.text(script.value(site, parser.parse(child.attributes.expr or ""), { type = "number" }))
    end
  end
  return step
end

function STEPS.assign(site)
  local location, variables = site.element.attributes.location or "", site.chart.variables.by_name
  local whole, lane = location:match "^(.*)%.(.)$"
  local is_lane = vectors.position((variables[whole] or {}).type, lane)
  local variable = variables[is_lane and whole or location] or give_up("'%s' is not a variable", location)
  local term = M.value(site.element) or give_up "it has no value"
  if is_lane then
    return set_lane(site, variable, lane, script.value(site, term, { type = "number" }))
  end
  return { kind = "set", variable = location, value = script.text(script.value(site, term, variable)) }
end

function STEPS.send(site)
  local attributes, name = site.element.attributes, required(site, "event")
  local target, is_delayed = attributes.target, charts.is_delayed(site.element)
  if attributes.targetexpr or attributes.typeexpr or not OWN_PROCESSOR[attributes.type or "scxml"] then
    give_up "it may go to another system"
  elseif target == "#_parent" and not is_delayed and attributes["bo:message"] then
    return mail(site, data.slot(site.chart.game.mail, attributes["bo:message"]))
  elseif target == "#_parent" and not is_delayed then
    local action = data.slot(site.chart.game.actions, attributes["bo:name"] or name)
    return { kind = "action", action = action.name, args = M.arguments(site, action.members) }
  elseif target and (target ~= "#_internal" or is_delayed) then
    give_up("it goes to '%s'%s", target, is_delayed and " after a delay" or "")
  end
  name = site.chart.sent[site.element]
  local args = M.arguments(site, site.chart:event(site.element, name).members)
  local waits = is_delayed or not (target or site.chart.gauges)
  return { kind = "send", message = name, args = args, delay = waits and delay(site) or nil }
end

function STEPS.cancel(site)
  local chart, id, steps, seen = site.chart, required(site, "sendid"), {}, {}
  for _, send in ipairs(chart.elements.send or {}) do
    local event = send.attributes.id == id and charts.is_delayed(send) and chart.sent[send]
    if event and not seen[event] then
      steps[#steps + 1], seen[event] = { kind = "cancel", message = event }, true
    end
  end
  if not steps[1] then
    give_up("no event is delayed as '%s'", id)
  elseif not chart.gauges then
    chart:note(site.element, "this cannot withdraw '%s' in the tick in which that is due", id)
  end
  return table.unpack(steps)
end

---The `cond` of an element. One that has no translation is false, as one in error is in SCXML.
---@param block scxml.Block
---@param element boceto.Element
---@return boceto.Expr
function M.condition(block, element)
  local site = { chart = block.chart, element = element, event = block.event }
  local test, reason = parser.try(script.condition, site, element.attributes.cond or "")
  if reason then
    block.chart:keep(block.part, element, reason .. ", so it counts as false", "cond")
  end
  return test or script.constant(false)
end

---@param block scxml.Block
---@param step table
---@param guard? boceto.Expr
function M.add(block, step, guard)
  local is_needed = guard and not (guard.op == "constant" and guard.value)
  step.guard = guard and is_needed and { kind = "condition", when = script.text(guard) } or nil
  table.insert(block.steps, step)
end

local add_all

---The number of the branch that is taken goes into a variable, since its steps may change the answers.
---@param block scxml.Block
---@param element boceto.Element an <if>
---@param guard? boceto.Expr
---@param depth integer how many are around it
local function add_choice(block, element, guard, depth)
  if depth == MAX_CHOICES then
    give_up("it is inside %d others", MAX_CHOICES)
  end
  local branches = { { element = element } }
  for _, child in ipairs(element.children) do
    if child.tag == "elseif" or child.tag == "else" then
      table.insert(branches, { element = child })
    else
      table.insert(branches[#branches], child)
    end
  end
  for _, branch in ipairs(branches) do
    branch.test = branch.element.tag ~= "else" and M.condition(block, branch.element)
  end
  local first = branches[1]
  if #branches == 1 and #first == 1 and first[1].tag ~= "if" then
    return add_all(block, first, script.join("and", guard, first.test), depth)
  end

  local name = block.chart:private("_if" .. depth + 1)
  local function is(number)
    return script.join("==", { op = "name", name = name }, script.constant(number))
  end
  M.add(block, { kind = "set", variable = name, value = 0, line = element.line })
  for i, branch in ipairs(branches) do
    local open = i > 1 and script.join("and", guard, is(0)) or guard
    local step = { kind = "set", variable = name, value = i, line = branch.element.line }
    M.add(block, step, branch.test and script.join("and", open, branch.test) or open)
  end
  for i, branch in ipairs(branches) do
    add_all(block, branch, is(i), depth + 1)
  end
end

---@param block scxml.Block
---@param elements boceto.Element[]
---@param guard? boceto.Expr
---@param depth integer
function add_all(block, elements, guard, depth)
  for _, element in ipairs(elements) do
    local _, reason = parser.try(function()
      if element.tag == "if" then
        return add_choice(block, element, guard, depth)
      end
      local translate = STEPS[element.tag] or give_up "Boceto has nothing like it"
      local site = { chart = block.chart, element = element, event = block.event, steps = block.steps }
      for _, step in ipairs { translate(site) } do
        step.line = element.line
        M.add(block, step, guard)
      end
    end)
    if reason then
      block.chart:keep(block.part, element, reason)
    end
  end
end

---Adds the steps for what an element holds.
---@param block scxml.Block
---@param element boceto.Element
function M.translate(block, element)
  add_all(block, element.children, nil, 0)
end

return M
