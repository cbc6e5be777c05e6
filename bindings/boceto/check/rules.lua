-- Loads the rules and runs them. The built-in ones share a sandbox, and every other has its own, so
-- that one which never ends, or changes what it is given, spoils nothing else.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local linking = require "boceto.check.linking"
local sandbox = require "boceto.host.sandbox"
local scripts = require "boceto.host.scripts"
local tables = require "boceto.host.tables"

local M = {}

---What a script in rules/ returns.
---@class boceto.Rule
---@field description? string
---@field optional? boolean it runs only when it is asked for, by its name
---@field behaviour? fun(check: boceto.Check) called for each behaviour that links
---@field library? fun(check: boceto.Check) called last, if all were checked and all link

---@class boceto.Check
---@field model boceto.Model
---@field behaviour boceto.Behaviour not in `library`, nor are the next two
---@field plan boceto.Plan
---@field is_passed fun(variable: string): boolean whether a behaviour that uses this one supplies it
---@field report fun(at: table, finding: table) see docs/testing.md

---@class boceto.Part
---@field own? true in a check: it is written in the behaviour itself, and not in one that it uses
---@field path? string in a check, if it is `own`

---@class boceto.Edge
---@field own? true in a check, as for a part
---@field site integer internal: in a check, if it is `own`: the number of its place
---@field label string internal: in a check: how a message names it
---@field source string internal: in a check: shared by the edges of one transition from any state

---@class boceto.RuleGroup
---@field scripts boceto.Script[]
---@field box? boceto.Sandbox
---@field guest table
---@field rules { script: boceto.Script, declared: boceto.Rule }[]

---@class boceto.Rules
---@field partial? boolean some rule has missed a behaviour
---@field resting table<string, true> the optional rules that were not asked for, and do not run
---@field package wanted string[]
---@field package all boceto.Script[]
---@field package groups boceto.RuleGroup[]
---@field package model boceto.Model
---@field package on_fault fun(finding: boceto.Finding)
local Rules = {}
Rules.__index = Rules

---@param script boceto.Script
---@param message string
function Rules:fail(script, message)
  self.partial = true
  self.on_fault(linking.finding(failure.from_text(message, "rule", script.path)))
end

---@param group boceto.RuleGroup
function Rules:start(group)
  local box, path = sandbox.new { scripts = self.all }, core.home .. "/lua/boceto/check/guest.lua"
  group.box, group.rules = box, {}
  group.guest = select(2, assert(box:call(assert(box:load(assert(files.read(path)), path)))))
  assert(box:call(group.guest.set_model, self.model))
  for _, script in ipairs(group.scripts) do
    local declared, message = box:require(script.name)
    if type(declared) == "table" and type(declared.behaviour or declared.library) == "function" then
      table.insert(group.rules, { script = script, declared = declared })
      self.resting[script.name] = declared.optional and not tables.position(self.wanted, script.name) or nil
    else
      self:fail(script, message or "is not a rule (return a table with a function `behaviour` or `library`)")
    end
  end
end

---@param repo boceto.Repository
---@param model boceto.Model
---@param on_fault fun(finding: boceto.Finding) hears of each rule that is broken
---@param wanted? string[] the optional rules that are to run
---@return boceto.Rules
function M.load(repo, model, on_fault, wanted)
  local all, groups = scripts.list("rules", repo), { { scripts = {} } }
  for _, script in ipairs(all) do
    if script.origin == "built-in" then
      table.insert(groups[1].scripts, script)
    else
      groups[#groups + 1] = { scripts = { script } }
    end
  end
  local self = setmetatable({ all = all, groups = groups, model = model, on_fault = on_fault }, Rules)
  self.wanted, self.resting = wanted or {}, {}
  for _, group in ipairs(groups) do
    self:start(group)
  end
  return self
end

---Runs a stage of every rule. A user's rule that fails is reported and dropped.
---@param stage "behaviour"|"library"
---@param subject table
---@param hear fun(rule: string, report: table)
---@return boolean complete false if the subject was too much for the built-in rules
function Rules:run(stage, subject, hear)
  local complete = true
  for _, group in ipairs(self.groups) do
    local box, built_in = assert(group.box), group == self.groups[1]
    local ok, result, code = true, nil, nil ---@type true?, any, string?
    for i, rule in ipairs(group.rules) do
      if i == 1 then
        ok, result, code = box:call(group.guest.set_subject, subject)
      end
      if ok and rule.declared[stage] and not self.resting[rule.script.name] then
        ok, result, code = box:call(group.guest.run, rule.declared[stage])
        for _, report in ipairs(ok and result or {}) do
          hear(rule.script.name, report)
        end
      end
      if not ok and built_in and code == "limit" then -- the sandbox has stopped for good
        complete, self.partial = false, true
        box:close()
        self:start(group)
        break
      elseif not ok then
        self:fail(rule.script, result)
        table.remove(group.rules, i)
        break
      end
    end
    if ok and built_in and group.rules[1] and select(2, box:call(group.guest.is_exhausted)) then
      complete = false
    end
  end
  return complete
end

---The failure of asking for a rule that is not there, if that was done.
---@return string? message
function Rules:unknown()
  local names = tables.map(self.all, function(script)
    return script.name
  end)
  for _, name in ipairs(self.wanted) do
    if not tables.position(names, name) then
      return ("no rule '%s'%s"):format(name, failure.hint(name, names, "'boceto check --rules' lists them"))
    end
  end
end

---The rules that load, each with its script's name, origin and path.
---@return { name: string, description?: string, optional?: true, origin: string, path: string }[]
function Rules:list()
  local list = {}
  for _, group in ipairs(self.groups) do
    for _, rule in ipairs(group.rules) do
      local script, description = rule.script, rule.declared.description
      list[#list + 1] = {
        name = script.name,
        description = type(description) == "string" and description or nil,
        optional = rule.declared.optional and true or nil,
        origin = script.origin,
        path = script.path,
      }
    end
  end
  return list
end

function Rules:__close()
  for _, group in ipairs(self.groups) do
    group.box:close()
  end
end

return M
