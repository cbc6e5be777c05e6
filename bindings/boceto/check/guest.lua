-- Runs in the rules' sandbox, so that all the rules in it share one copy of what they check.
local machines = require "boceto.solver.machines"

local guest = {}

local SEVERITIES = { error = true, warning = true }

---@class boceto.RuleHost
---@field model boceto.Model
---@field brief? boolean a finding's `inputs` are not wanted
---@field is_passed? fun(name: string?, variable?: string): boolean absent where the rules are only listed
---@field behaviour fun(): boceto.Behaviour the one in hand

---What is checked. The last three fields are by the number of a site.
---@class boceto.RuleSubject
---@field name? string
---@field plan? boceto.Plan
---@field behaviour? boceto.Behaviour without it, that is fetched if a rule reads it
---@field file? string
---@field paths (string|false)[]
---@field lines (integer|false)[]
---@field from_any table<integer, true>

local host ---@type boceto.RuleHost
local subject ---@type boceto.RuleSubject

---@param given boceto.RuleHost
function guest.set_host(given)
  host = given
end

---@param item table a part or an edge
local function settle(item)
  local number = item.site
  if number == false then -- the linker's own: a whole machine, or a step that fills a variable
    number = not item.parent and 1 or item.kind ~= "machine" and item.parent.site or nil
    item.site = number
  end
  if number then
    item.own, item.file = true, subject.file
    item.path, item.line = subject.paths[number] or nil, subject.lines[number] or nil
  end
end

---The source of an edge of a used behaviour. Those of one transition from any state are written on one line.
---@param part boceto.Part
---@param edge boceto.Edge
---@return string
local function foreign_source(part, edge)
  return ("%d %s %s %s"):format(
    part.parent.index,
    edge.line or part.index,
    edge.to and edge.to.index,
    edge.text
  )
end

---What a label says of when an edge fires.
---@param plan boceto.Plan
---@param edge boceto.Edge
---@return string
local function trigger(plan, edge)
  local event = edge.on[1] and plan.features.events and plan.events[edge.on[1]].name
  local text = edge.text and " : " .. edge.text or ""
  if not event or not edge.on[2] and text:find(event, 1, true) then
    return text
  end
  return " on " .. event .. (edge.on[2] and ", ..." or "") .. text
end

---Takes the next subject, and gives its plan's parts and edges what `boceto.Check` promises of them.
---@param given boceto.RuleSubject
function guest.set_subject(given)
  subject = given
  local firsts = {} ---@type table<string, boceto.Edge> by source
  for _, part in ipairs(given.plan and given.plan.parts or {}) do
    settle(part)
    for _, edge in ipairs(part.edges) do
      settle(edge)
      edge.source = edge.own and tostring(edge.site) or foreign_source(part, edge)
      local first = firsts[edge.source]
      edge.label = ((first or given.from_any[edge.site]) and "'*" or "'" .. part.name)
        .. (edge.to and " --> " .. edge.to.name or "")
        .. trigger(given.plan, edge)
        .. "'"
      firsts[edge.source] = first or edge
      firsts[edge.source].label = edge.label
    end
  end
  if given.plan and host.brief then
    machines.of(given.plan).skips_inputs = true
  end
end

---Whether the solver ran out of work on the subject.
---@return boolean
function guest.is_exhausted()
  return machines.of(subject.plan).budget.work <= 0
end

---Values as a trace takes them: with a list in the place of the lanes of each vector.
---@param values any
---@return any
local function with_vectors(values)
  if type(values) ~= "table" then
    return values
  end
  local whole, sensors = {}, assert(subject.plan).sensors
  for name, value in pairs(values) do
    whole[name] = value
  end
  for first, sensor in ipairs(sensors) do
    local vector, is_given = {}, false
    for i = 1, sensor.width or 0 do
      local lane = sensors[first + i - 1].name
      vector[i], is_given, whole[lane] = values[lane] or 0, is_given or values[lane] ~= nil, nil
    end
    if is_given then
      whole[sensor.name:sub(1, -#".x" - 1)] = vector
    end
  end
  return whole
end

---@param finding table
local function gather_vectors(finding)
  local inputs = {}
  for i, input in ipairs(type(finding.inputs) == "table" and finding.inputs or {}) do
    inputs[i] = with_vectors(input)
  end
  finding.values, finding.inputs = with_vectors(finding.values), finding.inputs and inputs
end

local FETCHING = {
  __index = function(_, key)
    if key == "behaviour" then
      subject.behaviour = subject.behaviour or host.behaviour()
      return subject.behaviour
    end
  end,
}

---Runs one stage of a rule.
---@param stage fun(check: boceto.Check)
---@param noted? table<string, integer>
---@return table[]? reports each with the number of its site
---@return string[]? notes
function guest.run(stage, noted)
  local name, reports, notes, seen = subject.name, {}, {}, {}
  local check = { model = host.model, behaviour = subject.behaviour, plan = subject.plan, noted = noted }
  function check.report(at, finding)
    if type(at) ~= "table" or type(finding) ~= "table" or type(finding.message) ~= "string" then
      error("report takes a part, and a table with a `message`", 2)
    elseif not SEVERITIES[finding.severity or "warning"] then
      error("a finding's `severity` is 'error' or 'warning'", 2)
    elseif at.site then -- what stands in another behaviour is found when that one is checked
      if subject.plan and subject.plan.features.vectors then
        gather_vectors(finding)
      end
      reports[#reports + 1] = { site = at.site, in_model = at.in_model, finding = finding }
    end
  end
  if subject.plan then
    function check.is_passed(variable)
      return host.is_passed(name, tostring(variable))
    end
    function check.is_used()
      return host.is_passed(name)
    end
    function check.note(text)
      if type(text) ~= "string" then
        error("note takes a string", 2)
      end
      notes[#notes + 1], seen[text] = not seen[text] and text or nil, true
    end
  end
  stage(subject.plan and not subject.behaviour and setmetatable(check, FETCHING) or check)
  return reports[1] and reports, notes[1] and notes
end

return guest
