-- Writes transitions. SCXML has no ticks and no outer precedence, so events and conditions stand for them.
local script = require "scxml.script"
local steps = require "scxml.steps"

local M = {}

---The other events that SCXML takes each descriptor to match: "hit.hard" for "hit".
---@param model boceto.Model
---@return table<string, string[]>
function M.families(model)
  local families = {}
  for _, sensor in ipairs(model.sensors) do
    for dot in (sensor.event and sensor.name or ""):gmatch "()%." do
      local start = sensor.name:sub(1, dot - 1)
      families[start] = families[start] or {}
      table.insert(families[start], sensor.name)
    end
  end
  return families
end

---@param place scxml.Place
---@param edge boceto.Edge
---@return table<string, true> names of the events that it is on
local function events_of(place, edge)
  local names = {}
  for _, index in ipairs(edge.on) do
    names[steps.event(place, index)] = true
  end
  return names
end

---@param place scxml.Place
---@param edge boceto.Edge
---@return string? descriptors
local function descriptors(place, edge)
  local plan = place.chart.plan
  if not edge.on[1] then
    return not (plan.root.settle or place.part.marker) and "tick.step" or nil
  end
  local names, written = events_of(place, edge), {}
  for _, index in ipairs(edge.on) do
    local name, is_covered = plan.events[index].name, false
    for dot in name:gmatch "()%." do
      is_covered = is_covered or names[name:sub(1, dot - 1)]
    end
    written[#written + 1] = not is_covered and name or nil
  end
  return table.concat(written, " ")
end

---Tests against the events that a transition's descriptors would match, but that it is not on.
---@param place scxml.Place
---@param edge boceto.Edge
---@return string[]
local function exclusions(place, edge)
  local names, tests = events_of(place, edge), {}
  for _, index in ipairs(edge.on) do
    for _, other in ipairs(place.chart.families[place.chart.plan.events[index].name] or {}) do
      tests[#tests + 1] = not names[other] and "_event.name !== " .. script.literal(other) or nil
    end
  end
  return tests
end

---The condition under which an outer transition is taken in place of an inner one, if it ever is.
---@param place scxml.Place of the inner one
---@param inner boceto.Edge
---@param outer boceto.Edge
---@return string?
local function beats(place, inner, outer)
  local names, shared, tests = events_of(place, outer), {}, {}
  for _, index in ipairs(inner.on) do
    local name = place.chart.plan.events[index].name
    shared[#shared + 1] = names[name] and "_event.name === " .. script.literal(name) or nil
  end
  if not shared[1] and (inner.on[1] or outer.on[1]) then
    return nil
  end
  tests[1] = #shared < #inner.on and "(" .. table.concat(shared, " || ") .. ")" or nil
  local there = { chart = place.chart, part = place.part, event = not outer.on[2] and outer.on[1] or nil }
  tests[#tests + 1] = outer.rest and script.write(there, outer.rest, tests[1] and script.AND)
  return tests[1] and table.concat(tests, " && ") or "true"
end

---@param place scxml.Place
---@param edge boceto.Edge
---@return string? whole
---@return string? start as much of it as only gives way to outer transitions
local function condition(place, edge)
  local tests, holder = {}, place.part.parent
  while holder and not (place.chart.plan.root.precedence or place.part.marker) do
    for _, outer in ipairs(holder.edges) do
      local test = beats(place, edge, outer)
      tests[#tests + 1] = test and "!(" .. test .. ")"
    end
    holder = holder.parent
  end
  local start = tests[1] and table.concat(tests, " && ")
  for _, test in ipairs(exclusions(place, edge)) do
    tests[#tests + 1] = test
  end
  if edge.rest then
    table.insert(tests, script.write(place, edge.rest, tests[1] and script.AND))
  end
  return tests[1] and table.concat(tests, " && "), start
end

---@param chart scxml.Export
---@param state boceto.Part
---@param edge boceto.Edge
---@return string? ids
function M.targets(chart, state, edge)
  local ids = {}
  for i, target in ipairs { edge.to, table.unpack(edge.also) } do
    if target.marker == "initial" then
      script.cannot(state, "a transition to an initial marker", "aim it at the state that holds the marker")
    end
    ids[i] = chart.id(target)
  end
  return ids[1] and table.concat(ids, " ")
end

---@param chart scxml.Export
---@param state boceto.Part
---@param edge boceto.Edge
---@return kit.Element
function M.element(chart, state, edge)
  local place = { chart = chart, part = state, event = not edge.on[2] and edge.on[1] or nil }
  local attributes = {
    event = descriptors(place, edge),
    target = M.targets(chart, state, edge),
    type = edge.inside and "internal" or nil,
  }
  attributes.cond, attributes["bo:outer"] = condition(place, edge)
  local element = { tag = "transition", attributes = attributes, comment = edge.description }
  return steps.add(chart, element, edge.actions, place.event)
end

return M
