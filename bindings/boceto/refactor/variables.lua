-- Moves the variables of a behaviour that is being inlined into its host, by the rules of
-- core/model/link_variables.c.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local mentions = require "boceto.behaviour.mentions"
local parts = require "boceto.behaviour.parts"
local provenance = require "boceto.behaviour.provenance"
local tables = require "boceto.host.tables"

local M = {}

---@param name string
---@return boolean
local function is_private(name)
  return name:sub(1, 1) == "_"
end

---The behaviour that declares the variables of one that is known to link.
---@param job boceto.Maintenance
---@param name string
---@return boceto.Behaviour
local function base_of(job, name)
  local found = job:find("behaviour", name)
  return found.of and base_of(job, found.of) or found
end

---The declarations that give shared variables their first values, where the behaviour has none.
---@param job boceto.Maintenance
---@param behaviour boceto.Behaviour
---@param known table<string, { own: table, further: table }> what is known of each behaviour so far
---@return table<string, boceto.Variable>
local function first_shared(job, behaviour, known)
  local found = {}
  for _, sharer in ipairs(parts.sharers(behaviour)) do
    if not known[sharer.use] then
      local used = base_of(job, sharer.use)
      known[sharer.use] = { own = tables.by_name(used.variables), further = first_shared(job, used, known) }
    end
    local own, further = known[sharer.use].own, known[sharer.use].further
    for name, variable in pairs(own) do
      found[name] = found[name] or sharer.args[name] == nil and variable or nil
    end
    for name, variable in pairs(further) do
      found[name] = found[name] or not own[name] and variable or nil
    end
  end
  return found
end

---Whether one of some variables would come to stand for what the game model declares.
---@param variables table<string, boceto.Variable>
---@param mention boceto.Mention
---@return boolean
local function would_hide(variables, mention)
  local is_named = mention.text or mention.kind == "team-variable" -- and not only sent or awaited
  return variables[mention.name] ~= nil and mention.kind ~= "variable" and is_named and true or false
end

---Adds variables to a behaviour, unless one would hide something of the game model's.
---@param job boceto.Maintenance
---@param behaviour boceto.Behaviour
---@param variables boceto.Variable[]
local function declare(job, behaviour, variables)
  local added = tables.by_name(variables)
  mentions.walker(job.repo.model)(behaviour, function(mention, part)
    if would_hide(added, mention) then
      local text = "a shared variable would hide '%s' (rename one of them)"
      failure.stop_at(behaviour, part, "invalid", text, mention.name)
    end
  end)
  tables.append(behaviour.variables, variables)
end

---Turns what a behaviour shares with those that it uses into arguments, which survive a change of names.
---@param job boceto.Maintenance
---@param behaviour boceto.Behaviour
local function spell_out_sharing(job, behaviour)
  local own, added = tables.by_name(behaviour.variables), {}
  for _, sharer in ipairs(parts.sharers(behaviour)) do
    local used = base_of(job, sharer.use)
    if parts.sharers(used)[1] then
      local text = "'%s' shares these variables further (inline it here first)"
      failure.stop_at(behaviour, sharer, "invalid", text, used.name)
    end
    for _, variable in ipairs(used.variables) do
      if not is_private(variable.name) and sharer.args[variable.name] == nil then
        if not own[variable.name] then
          own[variable.name], added[#added + 1] = variable, variable
        end
        sharer.args[variable.name] = core.quote(variable.name)
      end
    end
    sharer.share = nil
  end
  declare(job, behaviour, added)
end

---The variable that an argument is, if it is one.
---@param argument? boceto.Expression
---@param known table<string, table>
---@return string?
local function alias(argument, known)
  local expr = type(argument) == "string" and core.parse(argument) or {}
  return expr.op == "name" and known[expr.name] and expr.name or nil
end

---Gives the host the constants of `used`, which keep their names.
---@param job boceto.Maintenance
---@param host boceto.Behaviour
---@param used boceto.Behaviour
function M.merge_constants(job, host, used)
  local ours, theirs, walk =
    tables.by_name(host.constants or {}),
    tables.by_name(used.constants or {}),
    mentions.walker(job.repo.model)
  for _, pair in ipairs { { host, theirs, used }, { used, ours, host } } do
    walk(pair[1], function(mention, part)
      if pair[2][mention.name] and mention.text and mention.kind ~= "own-constant" then
        local text = "a constant of '%s' would clash with '%s' (rename one of them)"
        failure.stop_at(pair[1], part, "invalid", text, pair[3].name, mention.name)
      end
    end)
  end
  for _, constant in ipairs(used.constants or {}) do
    if ours[constant.name] and not tables.equal(ours[constant.name], constant) then
      local text = "'%s' has another constant '%s' (rename one of them)"
      failure.stop_at(host, ours[constant.name], "invalid", text, used.name, constant.name)
    elseif not ours[constant.name] then
      host.constants = tables.append(host.constants or {}, { constant })
    end
  end
end

---Gives the host the variables of `used`, and makes `used` call them by the host's names.
---@param job boceto.Maintenance
---@param host boceto.Behaviour
---@param reference boceto.State|boceto.Node
---@param used boceto.Behaviour
---@return boceto.Node[] steps which give arguments their values, on each start
---@return string[] added the variables that were the reference's own
function M.merge(job, host, reference, used)
  local model, own = job.repo.model, tables.by_name(host.variables)
  local known = tables.copy(own, tables.by_name(model.team))
  local keeps_names = reference.share
  for name, argument in pairs(reference.args) do
    keeps_names = keeps_names and (is_private(name) or alias(argument, own) == name)
  end
  if not keeps_names then
    spell_out_sharing(job, used)
  end

  local taken = tables.copy(known)
  for _, list in ipairs { model.sensors, model.messages, model.constants or {}, host.constants or {} } do
    tables.copy(tables.by_name(list), taken)
  end
  local renamed, steps, added, shared, firsts = {}, {}, {}, {}, nil
  for _, variable in ipairs(used.variables) do
    local name, argument = variable.name, reference.args[variable.name]
    local new, heir = alias(argument, known), reference
    if argument == nil and reference.share and not is_private(name) then
      new = name
      if not own[name] then
        firsts = firsts or first_shared(job, host, {})
        shared[#shared + 1] = firsts[name] or variable
      end
    elseif not new then
      local stem, count = is_private(name) and name or "_" .. name, 1 -- so that nothing comes to share it
      new = stem
      while taken[new] do
        count = count + 1
        new = stem .. count
      end
      table.insert(host.variables, tables.copy({ name = new }, tables.copy(variable)))
      taken[new], added[#added + 1] = variable, new
      if argument ~= nil then
        steps[#steps + 1] = { kind = "set", variable = new, value = argument }
        heir = steps[#steps]
      end
    end
    if argument ~= nil then
      provenance.absorb(heir, reference, name)
    end
    renamed[name] = new
  end
  declare(job, host, shared)

  own = tables.by_name(host.variables)
  for _, variable in ipairs(used.variables) do
    provenance.absorb(own[renamed[variable.name]] or reference, variable)
  end
  mentions.walker(model)(used, function(mention, part)
    if would_hide(own, mention) then
      local text = "a variable of '%s' would hide '%s' (rename one of them)"
      failure.stop_at(used, part, "invalid", text, host.name, mention.name)
    end
    return mention.kind == "variable" and renamed[mention.name] or nil
  end)
  return steps, added
end

return M
