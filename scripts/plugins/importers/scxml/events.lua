-- The events of a document: which to declare, which a transition is on, and which `_event` is.
local charts = require "scxml.chart"

local M = {}

---What a transition is on, as Boceto spells it: "foo.*" and "foo." are "foo".
---@param element boceto.Element
---@return string[]
function M.descriptors(element)
  local names = charts.words(element.attributes.event)
  for i, word in ipairs(names) do
    names[i] = word:gsub("%.%*$", ""):gsub("%.$", "")
    if names[i] == "*" or names[i] == "" then
      return { "*" }
    end
  end
  return names
end

---@param descriptors string[]
---@param name string
---@return boolean
local function matches(descriptors, name)
  for _, descriptor in ipairs(descriptors) do
    if descriptor == "*" or (name .. "."):sub(1, #descriptor + 1) == descriptor .. "." then
      return true
    end
  end
  return false
end

---@param chart scxml.Chart
---@param element boceto.Element a <transition>
local function declare_heard(chart, element)
  local descriptors = M.descriptors(element)
  for _, name in ipairs(descriptors) do
    chart.heard[name] = true
    if name ~= "*" and not chart.game.messages[name] then
      chart:event(element, name)
    end
    if name == "error" or name:find "^error%.execution" or name:find "^error%.communication" then
      chart:note(element, "Boceto raises no errors, so '%s' arrives only if it is sent", name)
    end
  end
  for name in (element.attributes.cond or ""):gmatch "_event%.name%s*[=!]==?%s*['\"]([%w_.-]+)['\"]" do
    if matches(descriptors, name) and not chart.game.messages[name] then
      chart:event(element, name)
    end
  end
  if (element.attributes.event or ""):find "%*" then
    chart:note(element, "'*' matches only declared events (declare the others that the game sends)")
  end
end

---The ids that each run of <cancel>s withdraws.
---@param chart scxml.Chart
---@return table<string, true>[]
local function withdrawals(chart)
  local runs, seen = {}, {}
  for _, cancel in ipairs(chart.elements.cancel or {}) do
    local holder, run = chart.parents[cancel], nil
    for _, child in ipairs(not seen[holder] and holder.children or {}) do
      if child.tag == "cancel" and not run then
        runs[#runs + 1] = {}
      end
      run = child.tag == "cancel" and runs[#runs] or nil
      if run then
        run[child.attributes.sendid or ""] = true
      end
    end
    seen[holder] = true
  end
  return runs
end

---Boceto cancels by event, and SCXML by id. So a send that is withdrawn without the others of its
---event gets an event of its own, such as "dim.timer", which the same transitions match.
---@param chart scxml.Chart
---@param sends boceto.Element[] all that wait in a timer for one event
---@param runs table<string, true>[]
local function separate(chart, sends, runs)
  for _, ids in ipairs(runs) do
    local withdrawn = {}
    for _, send in ipairs(sends) do
      withdrawn[#withdrawn + 1] = charts.is_delayed(send) and ids[send.attributes.id] and send or nil
    end
    for _, send in ipairs(#withdrawn < #sends and withdrawn or {}) do
      local name = charts.words(send.attributes.event)[1]
      chart.sent[send] = chart:event(send, ("%s._%s"):format(name, send.attributes.id)).name
      chart.aliases[chart.sent[send]] = name
    end
  end
end

---Declares the events that transitions wait for, and those that the document sends to itself.
---@param chart scxml.Chart
function M.declare(chart)
  for _, element in ipairs(chart.elements.transition or {}) do
    declare_heard(chart, element)
  end
  local timers, names = {}, {}
  for _, tag in ipairs { "raise", "send" } do
    for _, element in ipairs(chart.elements[tag] or {}) do
      local name, target = charts.words(element.attributes.event)[1], element.attributes.target
      if name and (target or "#_internal") == "#_internal" then
        chart.sent[element] = chart:event(element, name).name
      end
      if name and tag == "send" and not target then
        names[#names + 1] = not timers[name] and name or nil
        timers[name] = timers[name] or {}
        table.insert(timers[name], element)
      end
    end
  end
  local runs = withdrawals(chart)
  for _, name in ipairs(names) do
    separate(chart, timers[name], runs)
  end
  for _, final in ipairs(chart.elements.final or {}) do
    local parent = chart.names[final] and chart.parents[final]
    local above = chart.parents[parent]
    for _, state in ipairs(above and { parent, above.tag == "parallel" and above or nil } or {}) do
      if chart:is_heard("done.state." .. chart.names[state]) then
        chart:event(final, "done.state." .. chart.names[state])
      end
    end
  end
end

---The event of a transition that is on just one.
---@param chart scxml.Chart
---@param element boceto.Element
---@return string?
local function only(chart, element)
  local on = M.descriptors(element)
  return #on == 1 and on[1] ~= "*" and chart:is_alone(on[1]) and on[1] or nil
end

---Whether an element, or anything in it, reads `_event`.
---@param element boceto.Element
---@return boolean
function M.is_read(element)
  for _, value in pairs(element.attributes) do
    if value:find "_event%f[^%w_]" then
      return true
    end
  end
  for _, child in ipairs(element.children) do
    if M.is_read(child) then
      return true
    end
  end
  return false
end

---The events to translate a transition for one by one, since it reads `_event`. Of those that "*"
---matches, these are just the ones that the document names.
---@param chart scxml.Chart
---@param element boceto.Element
---@return string[]
function M.cases(chart, element)
  local descriptors, names = M.descriptors(element), {}
  for _, name in ipairs(descriptors) do
    if chart.game.messages[name] then
      return #descriptors == 1 and M.is_read(element) and descriptors or {}
    end
  end
  for _, event in ipairs(M.is_read(element) and chart.game.events or {}) do
    local name = event.name
    if matches(descriptors, name) and (descriptors[1] ~= "*" or chart.events[name]) then
      if chart.variables.by_name[name] and not chart:is_alone(name) then
        return {} -- no condition could name it
      end
      names[#names + 1] = name
    end
  end
  if names[1] and descriptors[1] == "*" then
    chart:note(element, "since this reads _event, it waits only for %s", table.concat(names, ", "))
  end
  return names
end

---What entering a state aims at inside it, when nothing else does.
---@param chart scxml.Chart
---@param holder boceto.Element
---@return boceto.Element[]
local function defaults(chart, holder)
  local initial = charts.child(holder, "initial")
  local written = initial and charts.child(initial, "transition")
  local targets = written and chart:targets(written, "target") or chart:targets(holder, "initial")
  return targets[1] and targets or { charts.states(holder)[1] }
end

---Whether a descent from `holder` that aims at `targets` can enter a state inside it.
---@param chart scxml.Chart
---@param holder boceto.Element
---@param targets boceto.Element[]
---@param state boceto.Element
---@return boolean
local function may_enter(chart, holder, targets, state)
  local child, inside = state, {}
  while chart.parents[child] ~= holder do
    child = chart.parents[child]
  end
  for _, target in ipairs(targets) do
    inside[#inside + 1] = chart:holds(holder, target) and target or nil
  end
  local is_entered = holder.tag == "parallel"
  inside = (inside[1] or is_entered) and inside or defaults(chart, holder)
  for _, target in ipairs(inside) do
    if target.tag == "history" and chart.parents[target] == holder then
      return true
    end
    is_entered = is_entered or target == child or chart:holds(child, target)
  end
  return is_entered and (child == state or may_enter(chart, child, inside, state))
end

---The event on which a state is entered, if there is just one.
---@param chart scxml.Chart
---@param state boceto.Element
---@return string?
function M.entering(chart, state)
  local found
  for _, element in ipairs(chart.elements.transition or {}) do
    local source, targets = chart.parents[element], chart:targets(element, "target")
    local domain = targets[1]
      and chart.names[source]
      and source.tag ~= "history"
      and chart:domain(source, targets)
    if domain and chart:holds(domain, state) and may_enter(chart, domain, targets, state) then
      local event = only(chart, element)
      if not event or found and found ~= event then
        return nil
      end
      found = event
    end
  end
  return not may_enter(chart, chart.root, {}, state) and found or nil
end

return M
