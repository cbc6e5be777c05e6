-- Renames what has a name only within its owner: a behaviour's state or variable, a basic behaviour's
-- parameter or a message's field.
local code = require "boceto.refactor.code"
local failure = require "boceto.host.failure"
local jobs = require "boceto.refactor.job"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

---The kind of the owner, by the kind of what it owns.
M.OWNED =
  { state = "behaviour", node = "behaviour", variable = "behaviour", parameter = "action", field = "message" }

---By the owner's kind: its list of them, what one is called, and the field by which a part names the owner.
local OWNERS = {
  behaviour = { list = "variables", noun = "variable", field = "use" },
  action = { list = "parameters", noun = "parameter", field = "action" },
  message = { list = "fields", noun = "field", field = "message" },
}

---@param kind string
---@param owner table
---@param name string
---@param new string
local function rename_declaration(kind, owner, name, new)
  local list, noun = owner[OWNERS[kind].list], OWNERS[kind].noun
  local declared = tables.by_name(list)
  if not declared[name] then
    local text = "'%s' has no %s '%s'%s"
    failure.stop(text:format(owner.name, noun, name, failure.hint(name, tables.keys(declared))), "unknown")
  elseif declared[new] then
    failure.stopf("exists", "'%s' has a %s '%s' already (choose another name)", owner.name, noun, new)
  end
  jobs.check_name(noun, new)
  declared[name].name = new
end

---Sharing goes by name, so under another one the variable would part from its namesakes, or meet new ones.
---@param behaviour boceto.Behaviour
---@param sharer table
---@param name string
---@param new string
local function refuse_if_shared(behaviour, sharer, name, new)
  if not (name:find "^_" and new:find "^_") then
    local text = "variables are shared by name with '%s' (pass them as arguments instead, then rename '%s')"
    failure.stop_at(behaviour, sharer, "invalid", text, sharer.use, name)
  end
end

---Renames a variable and its uses within one behaviour, which need not be saved.
---@param model boceto.Model
---@param behaviour boceto.Behaviour
---@param name string
---@param new string
function M.rename_within(model, behaviour, name, new)
  for _, sharer in ipairs(parts.sharers(behaviour)) do
    refuse_if_shared(behaviour, sharer, name, new)
  end
  mentions.refuse_garbled(behaviour, name)
  if tables.by_name(model.team)[new] then -- from scenarios and the game, even if the behaviour never reads it
    local text = "the variable would hide the team variable '%s' (choose another name)"
    failure.stop_at(behaviour, nil, "exists", text, new)
  end
  mentions.walker(model)(behaviour, function(mention, part)
    local kind, found = mention.kind, mention.name
    if found == new and kind == "sensor" and tables.by_name(model.sensors)[new] then
      local text = "the variable would hide the sensor '%s' (choose another name)"
      failure.stop_at(behaviour, part, "exists", text, new)
    end
    return kind == "variable" and found == name and new or nil
  end)
  rename_declaration("behaviour", behaviour, name, new)
end

---Renames an argument in a behaviour's calls of the owner.
---@param user boceto.Behaviour
---@param kind string
---@param owner string
---@param name string
---@param new string
---@return boolean changed
function M.rename_arguments(user, kind, owner, name, new)
  local changed = false
  parts.walk(user, function(part)
    if rawget(part, OWNERS[kind].field) ~= owner then
      return
    elseif part.args[name] ~= nil then
      part.args[new], part.args[name], changed = part.args[name], nil, true
    elseif part.share then
      refuse_if_shared(user, part, name, new)
    end
  end)
  return changed
end

---Expressions, arguments and scenarios follow. Mentions in code become notes.
---@param repo boceto.Repository
---@param kind boceto.Kind of the owner
---@param owner string
---@param name string
---@param new string
---@param options { dry_run?: boolean }
---@return boceto.MaintenanceReport? report, string? message, string? code
function M.rename(repo, kind, owner, name, new, options)
  return jobs.run(repo, ("rename %s of %s to %s"):format(name, owner, new), options, function(job)
    local holder = job:find(kind, owner)
    owner, name, new = holder.name, jobs.clean(name), jobs.clean(new)
    local users = job:users(kind --[[@as boceto.UseKind]], owner, ("cannot rename '%s'"):format(name))
    job:following(kind == "behaviour" and { owner } or {}, function()
      if kind == "behaviour" then
        M.rename_within(repo.model, holder, name, new)
        job:save(holder)
      else
        job:edit_model(function(model)
          rename_declaration(kind, tables.by_name(model[models.KINDS[kind].list])[owner], name, new)
        end)
      end
      code.report(job, name)
      job:rewrite(users, function(user)
        return M.rename_arguments(user, kind, owner, name, new)
      end, { apart = true, in_place = true })
    end, { kind = kind, owner = owner, name = name, new = new })
  end)
end

---Transitions and scenarios follow.
---@param repo boceto.Repository
---@param owner string
---@param path string
---@param new string
---@param options { dry_run?: boolean }
---@return boceto.MaintenanceReport? report, string? message, string? code
function M.rename_state(repo, owner, path, new, options)
  return jobs.run(repo, ("rename state %s of %s to %s"):format(path, owner, new), options, function(job)
    local behaviour = job:find("behaviour", owner)
    local state = failure.check(behaviour:state(path))
    local name = state.name
    new = jobs.clean(new)
    jobs.check_name("state", new)
    for _, site in ipairs(levels.sites(behaviour)) do
      local namesake = tables.position(site.part.states, state) and tables.by_name(site.part.states)[new]
      if namesake then
        local text = "the state '%s' exists already (choose another name)"
        failure.stop_at(behaviour, namesake, "exists", text, new)
      end
    end
    job:following({ behaviour.name }, function()
      behaviour:rename_state(state, new)
      job:save(behaviour)
    end)
    if name then
      code.report(job, name)
    end
  end)
end

return M
