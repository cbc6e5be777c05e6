-- Adds, removes and reorders the parameters of a basic behaviour. Calls name their arguments, so it is only
-- to code that the order matters.
local code = require "boceto.refactor.code"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local jobs = require "boceto.refactor.job"
local parts = require "boceto.behaviour.parts"
local scenario_outputs = require "boceto.refactor.scenario_outputs"
local shorthand = require "boceto.behaviour.shorthand"
local summary = require "boceto.host.summary"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---@param list boceto.Variable[]
---@return string[]
local function names_of(list)
  return tables.map(list, function(parameter)
    return parameter.name
  end)
end

---The parameters of these names, in that order and each once.
---@param action boceto.Action
---@param names string[]
---@return boceto.Variable[] found, boceto.Variable[] others
local function pick(action, names)
  local declared, found, others = tables.by_name(action.parameters), {}, {}
  for _, name in ipairs(tables.map(names, jobs.clean)) do
    if not declared[name] then
      local hint = failure.hint(name, names_of(action.parameters), "see the game model")
      failure.stopf("unknown", "'%s' has no parameter '%s'%s", action.name, name, hint)
    end
    found[#found + 1] = not tables.position(found, declared[name]) and declared[name] or nil
  end
  for _, parameter in ipairs(action.parameters) do
    others[#others + 1] = not tables.position(found, parameter) and parameter or nil
  end
  return found, others
end

---Gives an action other parameters, and notes the code that has to follow.
---@param job boceto.Maintenance
---@param action boceto.Action
---@param parameters boceto.Variable[]
---@param named boceto.Variable[] those that have come or gone
local function redeclare(job, action, parameters, named)
  job:edit_model(function(model)
    tables.by_name(model.actions)[action.name].parameters = parameters
  end)
  action = job:find("action", action.name)
  local file, line = core.files[job.repo.model], core.lines[action]
  local text = "'%s' now takes (%s), so code that goes by their positions must follow"
  job:note(file, line, text:format(action.name, table.concat(names_of(parameters), ", ")))
  for _, noun in ipairs { "body", "halt" } do
    local bodies = noun == "body" and action.bodies or action.halts
    for _, target in ipairs(tables.keys(bodies)) do
      for _, name in ipairs(names_of(named)) do
        if code.find(bodies[target], name) then
          text = "the %s %s of '%s' mentions '%s' (code is not rewritten)"
          job:note(file, line, text:format(target, noun, action.name, name))
        end
      end
    end
  end
  code.report(job, action.name)
end

---Makes an edit for `job:rewrite`, which visits the calls of an action.
---@param action boceto.Action
---@param visit fun(call: boceto.Node, user: boceto.Behaviour, said: string[]): boolean? whether it changed
---@return fun(user: boceto.Behaviour): boolean, string[]
local function each_call(action, visit)
  return function(user)
    local is_changed, said = false, {}
    parts.walk(user, function(part)
      is_changed = rawget(part, "action") == action.name and visit(part, user, said) or is_changed
    end)
    return is_changed, said
  end
end

---@param repo boceto.Repository
---@param name string
---@param fields table
---@param options? boceto.AddOptions
---@return boceto.MaintenanceReport? report, string? message, string? code
function M.add(repo, name, fields, options)
  options = failure.options(options, { "owner", "position: integer", "value", "dry_run" })
  failure.expect("the owner", options.owner, "string")
  failure.expect("the value", options.value, "string|number|boolean?")
  return jobs.run(repo, ("add parameter %s to %s"):format(name, options.owner), options, function(job)
    local action = job:find("action", options.owner)
    local parameters, last = tables.copy(action.parameters), #action.parameters + 1
    local position = options.position or last
    name = jobs.clean(name)
    jobs.check_name("parameter", name)
    if tables.by_name(parameters)[name] then
      failure.stopf("exists", "'%s' has a parameter '%s' already (choose another name)", action.name, name)
    elseif position < 1 or position > last then
      failure.stopf("invalid", "'%s' has no position %d (use 1 to %d)", action.name, position, last)
    end
    local parameter = tables.copy({ name = name }, tables.copy(fields))
    table.insert(parameters, position, parameter)
    shorthand.model { actions = { { name = action.name, parameters = parameters } } }
    local users = options.value ~= nil
      and job:users("action", action.name, "cannot give every call its value")
    redeclare(job, action, parameters, { parameter })
    local give = each_call(action, function(call)
      call.args = tables.copy({ [name] = options.value }, call.args or {})
      return true
    end)
    job:rewrite(users or {}, give, { apart = true })
    if not users and parameter.default == nil and parameter.direction ~= "out" then
      local zero = ({ boolean = "false", symbol = "an empty symbol" })[parameter.type] or "0"
      job:note(nil, nil, ("'%s' has no default, so a call that leaves it out passes %s"):format(name, zero))
    end
  end)
end

---@param repo boceto.Repository
---@param names string[]
---@param options? boceto.DeleteOptions
---@return boceto.MaintenanceReport? report, string? message, string? code
function M.delete(repo, names, options)
  options = failure.options(options, { "owner", "force", "dry_run" })
  failure.expect("the owner", options.owner, "string")
  local label = ("delete parameter %s of %s"):format(table.concat(names, ", "), options.owner)
  return jobs.run(repo, label, { dry_run = options.dry_run }, function(job)
    local action = job:find("action", options.owner)
    local doomed, kept = pick(action, names)
    if not doomed[1] then
      return
    end
    local users, writes, outputs = job:users("action", action.name, "cannot " .. label), {}, {}
    for _, parameter in ipairs(doomed) do
      outputs[#outputs + 1] = (parameter.direction or "in") ~= "in" and parameter.name or nil
    end
    local drop = each_call(action, function(call, user, said)
      local had = false
      for _, name in ipairs(call.args and names_of(doomed) or {}) do
        local given = call.args[name]
        local parsed = given and tables.position(outputs, name) and core.parse(tostring(given))
        if parsed and parsed.op == "name" then
          local text = "%s'%s' no longer writes '%s' in '%s'"
          said[#said + 1] = text:format(failure.place(user, call), action.name, parsed.name, user.name)
        end
        had, call.args[name] = had or given ~= nil, nil
      end
      return had
    end)
    redeclare(job, action, kept, doomed)
    job:rewrite(users, drop, {
      apart = true,
      take = function(said)
        tables.append(writes, said)
      end,
    })
    if writes[1] and not options.force then
      local text = "%s\nthis changes how those run (take those arguments out first, or use force)"
      failure.stopf("used", text, summary.text(writes))
    end
    for _, line in ipairs(writes) do
      job:note(nil, nil, line)
    end
    scenario_outputs.drop(repo, action.name, names_of(doomed))
  end)
end

---Puts the parameters of a basic behaviour in another order. Code that goes by their positions is noted.
---
---    repo:reorder("Run", { "speed", "angle" })
---@param action string
---@param names string[] these come first, and any others keep their order after them
---@param options? { dry_run?: boolean }
---@return boceto.MaintenanceReport? report, string? message, string? code
function Repository:reorder(action, names, options)
  failure.expect("the action", action, "string")
  failure.expect("the names", names, "names")
  options = failure.options(options, { "dry_run" })
  return jobs.run(self, ("reorder the parameters of %s"):format(action), options, function(job)
    local declared = job:find("action", action)
    local first, others = pick(declared, names)
    tables.append(first, others)
    if not tables.equal(names_of(first), names_of(declared.parameters)) then
      redeclare(job, declared, first, {})
    end
  end)
end

return M
