-- Finds the faults of a repository, or of one behaviour: the linker's errors, then the rules' findings.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lineups = require "boceto.store.lineups"
local linking = require "boceto.check.linking"
local parts = require "boceto.behaviour.parts"
local places = require "boceto.check.sites"
local repository = require "boceto.store.repository"
local rules = require "boceto.check.rules"
local sets = require "boceto.search.properties.sets"
local silence = require "boceto.check.silence"
local tables = require "boceto.host.tables"
local values = require "boceto.search.properties.values"
local wording = require "boceto.check.wording"

---@class boceto.Finding
---@field file? string
---@field line? integer
---@field severity "error"|"warning"
---@field code string
---@field message string without the file and line
---@field behaviour? string
---@field path? string of the state or node; for a transition, of what holds it, and nil at the top
---@field transition? integer its position among the `transitions` there
---@field values? table<string, number|boolean> of sensors, that show it
---@field assumes? table<string, number|boolean> the variables and timers that must go with them
---@field inputs? boceto.Input[] a trace from the start that ends by showing it
---@field silenced? string the reason

---One run of `repo:check`.
---@class boceto.Checking
---@field repo boceto.Repository
---@field game boceto.core.Model
---@field found boceto.Finding[]
---@field told table<string, boceto.Finding>
---@field keeps_silenced? boolean
---@field sets boceto.PropertySets
---@field rules boceto.Rules
---@field model boceto.Silence the sites of the game model, with their markers
---@field passed? table<string, table<string|true, true>> by behaviour, the variables that its users
---supply; `true` stands for those that they share
---@field broken? boolean
local Checking = {}
Checking.__index = Checking

---@param finding boceto.Finding
function Checking:add(finding)
  if not finding.silenced or self.keeps_silenced then
    table.insert(self.found, finding)
  end
end

---Adds an error of the linker or of a file, which each behaviour that refers to it meets again.
---@param fault boceto.Finding
function Checking:add_fault(fault)
  local key = ("%s:%s:%s"):format(fault.file, fault.line, fault.message)
  local earlier = self.told[key]
  self.broken = true
  if not earlier or earlier.behaviour and fault.behaviour then
    self.told[key] = fault
    self:add(fault)
  elseif fault.behaviour then -- its own behaviour knows the path
    earlier.behaviour, earlier.path, earlier.transition = fault.behaviour, fault.path, fault.transition
  end
end

---@param name string? of a behaviour
---@param variable string
---@return boolean
function Checking:is_passed(name, variable)
  if not self.passed then
    self.passed = {}
    for _, user in ipairs(self.repo:names()) do
      parts.walk(self.repo:get(user) or {}, function(part)
        local use = rawget(part, "use")
        if use then
          self.passed[use] = self.passed[use] or {}
          self.passed[use][true] = self.passed[use][true] or part.share or nil
          for key in pairs(part.args) do
            self.passed[use][key] = true
          end
        end
      end)
    end
  end
  local passed = self.passed[name] or {}
  return passed[variable] or passed[true] and not variable:find "^_" or false
end

---Runs a stage of the rules, and takes in what they report.
---@param stage "behaviour"|"library"
---@param subject table
---@param markers boceto.Silence
---@return boolean complete
function Checking:run(stage, subject, markers)
  return self.rules:run(stage, subject, function(rule, report)
    local where = report.in_model and self.model or markers
    local site = math.type(report.site) == "integer" and where.sites[report.site] or where.sites[1]
    self:add(where:place(site, wording.finding(rule, report.finding)))
  end)
end

---Warns of stored values that their declarations refuse, which search would count as no match.
---@param markers boceto.Silence
function Checking:properties(markers)
  for _, site in ipairs(markers.sites) do
    local stored = rawget(site.part, "properties") or {}
    for _, name in ipairs(tables.keys(stored)) do
      local property, fault = failure.catch(self.sets.find, self.sets, name)
      fault = property and select(2, values.read(property, stored[name])) or fault
      if fault then
        local message = ("the property '%s': %s"):format(name, fault)
        self:add(markers:place(site, { severity = "warning", code = "bad-property", message = message }))
      end
    end
  end
end

---@param behaviour boceto.Behaviour a copy, which this uses up
function Checking:behaviour(behaviour)
  local sites = places.of_behaviour(behaviour)
  local plan, faults = linking.link(self.repo, self.game, behaviour, sites)
  for _, fault in ipairs(faults) do
    self:add_fault(fault)
  end
  if not plan then
    return
  end
  for number, site in ipairs(sites) do
    site.part.site = number
  end
  local markers = silence.read(sites)
  self:properties(markers)
  local function is_passed(variable)
    return self:is_passed(behaviour.name, tostring(variable))
  end
  if not self:run("behaviour", { behaviour = behaviour, plan = plan, is_passed = is_passed }, markers) then
    local message =
      "the behaviour is too intricate to check in full (split it up, or simplify its conditions)"
    return self:add(markers:place(sites[1], { severity = "warning", code = "incomplete", message = message }))
  end
  for _, finding in ipairs(markers:idle(self.rules.resting)) do
    self:add(finding)
  end
end

---@param known string[] the behaviours
function Checking:lineups(known)
  local listed = lineups.list(self.repo.path)
  for _, name in ipairs(tables.keys(listed)) do
    local path = files.join(self.repo.path, listed[name])
    local _, message, code, fault = lineups.read(path, known, repository.bytes(self.repo, listed[name]))
    if message then
      self:add(linking.finding(fault or failure.from_text(message, code, path)))
    end
  end
end

function Checking:library()
  local repo, listed = self.repo, {}
  local names, problems, too_large = repo:names(), {}, {}
  repo:list {
    on_problem = function(problem)
      problems[#problems + 1] = problem
      too_large[problem.name or false] = problem.code == "limit"
    end,
  }
  for done, name in ipairs(names) do
    local behaviour = not too_large[name] and repo:get(name) or nil
    listed[name] = behaviour ~= nil
    if behaviour then
      self:behaviour(behaviour)
    end
    if repo.on_progress then
      repo.on_progress("checking", done, #names)
    end
  end
  for _, problem in ipairs(problems) do
    if problem.code == "ignored" then
      self:add(tables.copy({ severity = "warning" }, linking.finding(assert(problem.fault))))
    elseif not listed[problem.name] then
      local fault = linking.finding(assert(problem.fault))
      fault.behaviour = too_large[problem.name] and fault.file == problem.file and problem.name or nil
      self:add_fault(fault)
    end
  end
  self:lineups(names)
  -- What a broken behaviour uses is not known.
  if not self.broken and not self.rules.partial then
    self:run("library", {}, self.model)
    for _, finding in ipairs(self.model:idle(self.rules.resting)) do
      self:add(finding)
    end
  end
end

---By file and line, and otherwise as they were found.
---@param findings boceto.Finding[]
local function sort(findings)
  local order = {}
  for i, finding in ipairs(findings) do
    order[finding] = i
  end
  table.sort(findings, function(a, b)
    if a.file ~= b.file then
      return core.precedes(a.file or "", b.file or "")
    elseif a.line ~= b.line then
      return (a.line or 0) < (b.line or 0)
    end
    return order[a] < order[b]
  end)
end

---@class boceto.Repository
local Repository = {}

---Finds the faults of the whole repository, or of one behaviour, which need not be saved.
---
---    for _, finding in ipairs(assert(repo:check "Goalkeeper")) do print(finding.code, finding.message) end
---@param behaviour? boceto.Behaviour|string a behaviour, or the name of one
---@param options? { silenced?: boolean, with?: string[] } `silenced` keeps those findings too, each with its
---reason; `with` names optional rules to run as well, such as "overlap"
---@return boceto.Finding[]? findings, string? message, string? code
function Repository:check(behaviour, options)
  options = failure.options(options, { "silenced", "with: names" })
  local subject
  local game, message, code = repository.checked_model(self)
  if game and type(behaviour) == "string" then
    subject, message, code = self:get(behaviour)
  elseif game and behaviour ~= nil then
    failure.expect("the behaviour", behaviour, "table")
    subject = behaviours.copy(behaviour --[[@as boceto.Behaviour]])
  end
  if message then
    return nil, message, code
  end
  local model = assert(core.copy("model", self.model))
  local checking = setmetatable(
    { repo = self, game = game, found = {}, told = {}, keeps_silenced = options.silenced },
    Checking
  )
  checking.model = silence.read(places.of_model(model, core.files[model]))
  for number, site in ipairs(checking.model.sites) do
    site.part.site, site.part.in_model = number, true
  end
  local loaded <close> = rules.load(self, model, function(fault)
    checking:add(fault)
  end, options.with)
  if loaded:unknown() then
    return nil, loaded:unknown(), "unknown"
  end
  local known <close> = sets.open(self)
  checking.rules, checking.sets = loaded, known
  if subject then
    checking:behaviour(subject)
  else
    checking:library()
  end
  sort(checking.found)
  return checking.found
end

---The rules of `check`. One that does not load is left out, and `check` reports it.
---@return { name: string, description?: string, optional?: true, origin: string, path: string }[]
function Repository:rules()
  local loaded <close> = rules.load(self, self.model, function() end)
  return loaded:list()
end

return { methods = Repository }
