-- Adds, copies, renames and deletes behaviours and the declarations of the game model.
local behaviours = require "boceto.behaviour"
local code = require "boceto.refactor.code"
local failure = require "boceto.host.failure"
local generations = require "boceto.refactor.generations"
local jobs = require "boceto.refactor.job"
local lineup_files = require "boceto.store.lineups"
local lineups = require "boceto.refactor.lineups"
local locals = require "boceto.refactor.locals"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local properties = require "boceto.search.properties.methods"
local saving = require "boceto.store.saving"
local scenario_index = require "boceto.store.scenario_index"
local sets = require "boceto.search.properties.sets"
local tables = require "boceto.host.tables"

---@class boceto.Repository
local Repository = {}

local KINDS = models.KINDS
local IN_EXPRESSIONS = { sensor = true, ["team-variable"] = true, message = true }

---Visits every reference to some things of one kind. What `visit` returns takes the place of the name.
---@param job boceto.Maintenance
---@param verb string
---@param kind boceto.Kind
---@param wanted table<string, true>
---@param visit fun(behaviour: boceto.Behaviour, part: table, name: string): string?
---@return boceto.Behaviour[] users each after those that it uses
local function each_reference(job, verb, kind, wanted, visit)
  local walk, users, names = mentions.walker(job.repo.model), {}, tables.keys(wanted)
  local why = ("cannot %s '%s'"):format(verb, table.concat(names, "', '"))
  for _, behaviour in ipairs(kind == "actuator" and {} or job:library(why)) do -- only code calls actuators
    for _, name in ipairs(IN_EXPRESSIONS[kind] and names or {}) do
      mentions.refuse_garbled(behaviour, name)
    end
    walk(behaviour, function(mention, part)
      if mention.kind == kind and wanted[mention.name] then
        users[#users + 1] = not rawequal(users[#users], behaviour) and behaviour or nil
        return visit(behaviour, part, mention.name)
      end
    end)
  end
  return users
end

---@param job boceto.Maintenance
---@param property boceto.Property
local function fill(job, property)
  if property.default == nil then
    failure.stop(("the property '%s' has no default to store (give it one)"):format(property.name))
  end
  for _, behaviour in ipairs(job:library(("cannot store '%s' everywhere"):format(property.name))) do
    if behaviour.properties[property.name] == nil then
      behaviour.properties[property.name] = property.default
      job:save(behaviour)
    end
  end
end

---Adds a behaviour or a declaration under a name that is free.
---
---    repo:add("sensor", "stamina", { type = "number" })
---    repo:add("property", "Risk", { min = 0, max = 5, default = 1 }, { fill = true })
---@param kind boceto.Kind
---@param name string
---@param fields? table as `repo:declare`, `boceto.machine` or `boceto.tree` takes them
---@param options? { fill?: boolean, dry_run?: boolean } `fill` stores a property's default in every behaviour
---@return boceto.MaintenanceReport? report, string? message, string? code
function Repository:add(kind, name, fields, options)
  failure.choice("kind", kind, tables.keys(KINDS))
  failure.expect("the name", name, "string")
  failure.expect("the fields", fields, "table?")
  options = failure.options(options, kind == "property" and { "fill", "dry_run" } or { "dry_run" })
  local given = tables.copy(fields or {})
  return jobs.run(self, ("add %s %s"):format(kind, name), options, function(job)
    if kind == "behaviour" then
      given.name = job:vacant(kind, name)
      given.states = given.states or not given.root and { "Start" } or nil
      job:save((given.root and behaviours.tree or behaviours.machine)(given))
      return
    end
    given.type = given.type or kind == "sensor" and "boolean" or nil
    job:declare(kind, name, given)
    if kind == "property" and given.default ~= nil then
      local known <close> = sets.open(self)
      properties.assign(known, {}, { [jobs.clean(name)] = given.default }) -- which checks its range
    end
    if options.fill then
      fill(job, job:find(kind, name))
    end
  end)
end

---Stores a part's value of a property under another name too.
---@param behaviour boceto.Behaviour
---@param part table
---@param name string
---@param new string
local function copy_value(behaviour, part, name, new)
  if part.properties[new] ~= nil then
    local text = "'%s' stores a property '%s' already (choose another name)"
    failure.stop_at(behaviour, part, "exists", text, behaviour.name, new)
  end
  part.properties[new] = part.properties[name]
end

---Copies a behaviour or a declaration. The copy of a property has the same stored values.
---@param kind boceto.Kind
---@param name string
---@param new string
---@param options? { dry_run?: boolean }
---@return boceto.MaintenanceReport? report, string? message, string? code
function Repository:copy(kind, name, new, options)
  failure.choice("kind", kind, tables.keys(KINDS))
  failure.expect("the name", name, "string")
  failure.expect("the new name", new, "string")
  options = failure.options(options, { "dry_run" })
  return jobs.run(self, ("copy %s %s to %s"):format(kind, name, new), options, function(job)
    local original = job:find(kind, name)
    name, new = original.name, job:vacant(kind, new)
    if kind == "behaviour" then
      original.name = new
      job:save(original)
      return
    end
    job:declare(kind, new, original)
    local users = kind == "property"
      and each_reference(job, "copy", kind, { [name] = true }, function(behaviour, part)
        copy_value(behaviour, part, name, new)
      end)
    for _, user in ipairs(users or {}) do
      job:save(user)
    end
  end)
end

---@param job boceto.Maintenance
---@param kind boceto.Kind
---@param name string
---@param new string
local function rename(job, kind, name, new)
  local original = job:find(kind, name)
  name, new = original.name, job:vacant(kind, new)
  local users = each_reference(job, "rename", kind, { [name] = true }, function(behaviour, part)
    if kind == "property" then
      copy_value(behaviour, part, name, new)
    elseif (kind == "sensor" or kind == "team-variable") and tables.by_name(behaviour.variables)[new] then
      local text = "the variable '%s' of '%s' would hide the %s (choose another name)"
      failure.stop_at(behaviour, part, "exists", text, new, behaviour.name, KINDS[kind].noun)
    end
    return new
  end)
  local altered = tables.map(users, function(user)
    return user.name
  end)
  altered[#altered + 1] = kind == "behaviour" and name or nil
  job:following(altered, function()
    if kind == "behaviour" then
      lineups.rename(job.repo, name, new)
      generations.rename(job.repo, name, new)
      job:move(original, new)
    else
      job:edit_model(function(model)
        tables.by_name(model[KINDS[kind].list])[name].name = new
      end)
    end
    for _, user in ipairs(users) do
      job:save(user)
    end
  end, { kind = kind, name = name, new = new })
  code.report(job, name)
end

---Renames a behaviour or a declaration, and every reference to it. Mentions in code become notes.
---
---    repo:rename("sensor", "canKick", "ballInReach")
---    repo:rename("parameter", "speed", "pace", { owner = "Run" })
---@param kind boceto.Kind|"state"|"variable"|"parameter"|"field"
---@param name string
---@param new string
---@param options? { owner?: string, dry_run?: boolean } the last four kinds need an `owner`: the
---behaviour, the basic behaviour or the message. A state goes by its name or its path.
---@return boceto.MaintenanceReport? report, string? message, string? code
function Repository:rename(kind, name, new, options)
  failure.expect("the name", name, "string")
  failure.expect("the new name", new, "string")
  if locals.OWNED[kind] then
    options = failure.options(options, { "owner", "dry_run" })
    failure.expect("the owner", options.owner, "string")
    if kind == "state" then
      return locals.rename_state(self, options.owner, name, new, options)
    end
    return locals.rename(self, locals.OWNED[kind], options.owner, name, new, options)
  end
  failure.choice("kind", kind, tables.keys(KINDS))
  options = failure.options(options, { "dry_run" })
  return jobs.run(self, ("rename %s %s to %s"):format(kind, name, new), options, function(job)
    rename(job, kind --[[@as boceto.Kind]], name, new)
  end)
end

---@param job boceto.Maintenance
---@param kind boceto.Kind
---@param doomed table<string, true>
local function refuse_if_used(job, kind, doomed)
  local lines, seen = {}, {}
  each_reference(job, "delete", kind, doomed, function(behaviour, part, name)
    local line = ("%s'%s' uses '%s'"):format(failure.place(behaviour, part), behaviour.name, name)
    if not (seen[line] or kind == "behaviour" and doomed[behaviour.name]) then
      lines[#lines + 1], seen[line] = line, true
    end
  end)
  local function hear(noun, name, path, line)
    if doomed[name] and not seen[path .. name] then
      lines[#lines + 1], seen[path .. name] = ("%s:%d: a %s uses '%s'"):format(path, line, noun, name), true
    end
  end
  scenario_index.mentions(job.repo, doomed, function(found, name, path, line)
    if found == kind then
      hear("scenario", name, path, line)
    end
  end)
  if kind == "behaviour" then
    lineup_files.mentions(job.repo, function(name, path, line)
      hear("line-up", name, path, line)
    end)
  end
  if lines[1] then
    local advice = kind == "property" and "unset its values first" or "change or delete its users first"
    lines[#lines + 1] = ("what is in use cannot be deleted (%s)"):format(advice)
    failure.stop(table.concat(lines, "\n"), "used")
  end
end

---Deletes behaviours or declarations. One that is in use is refused, with the list of its users.
---@param kind boceto.Kind
---@param names string|string[] behaviours that go together may use each other
---@param options? { force?: boolean, dry_run?: boolean } `force` deletes them even if they are in use
---@return boceto.MaintenanceReport? report, string? message, string? code
function Repository:delete(kind, names, options)
  failure.choice("kind", kind, tables.keys(KINDS))
  local list = type(names) == "string" and { names } or names --[[@as string[] ]]
  failure.expect("the names", list, "names")
  options = failure.options(options, { "force", "dry_run" })
  return jobs.run(self, ("delete %s %s"):format(kind, table.concat(list, ", ")), options, function(job)
    local doomed = {}
    for _, name in ipairs(list) do
      doomed[job:find(kind, name).name] = true
    end
    if not options.force then
      refuse_if_used(job, kind, doomed)
    end
    if kind == "behaviour" then
      generations.delete(self, doomed)
      for _, name in ipairs(tables.keys(doomed)) do
        saving.remove(self, name)
      end
    elseif list[1] then
      job:edit_model(function(model)
        local kept = {}
        for _, declaration in ipairs(model[KINDS[kind].list]) do
          kept[#kept + 1] = not doomed[declaration.name] and declaration or nil
        end
        model[KINDS[kind].list] = kept
      end)
    end
    for _, name in ipairs(tables.keys(doomed)) do
      code.report(job, name)
    end
  end)
end

return { methods = Repository }
