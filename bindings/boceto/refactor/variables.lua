-- Moves the variables of a behaviour that is being inlined into its host, by the rules of
-- core/model/link_variables.c. Extracting finds free names here too.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local mentions = require "boceto.behaviour.mentions"
local parts = require "boceto.behaviour.parts"
local provenance = require "boceto.behaviour.provenance"
local tables = require "boceto.host.tables"
local variants = require "boceto.store.variants"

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
  return table.remove(variants.chain(job.repo, name))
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

---All the names that an expression of a behaviour could mean.
---@param model boceto.Model
---@param behaviour table
---@return table<string, any>
function M.names(model, behaviour)
  local taken = tables.by_name(behaviour.variables)
  for _, list in ipairs {
    model.team,
    model.sensors,
    model.messages,
    model.constants or {},
    behaviour.constants or {},
  } do
    tables.copy(tables.by_name(list), taken)
  end
  return taken
end

---Takes a name that is free: the stem, or else that with a number.
---@param taken table<string, any> gains it
---@param stem string
---@return string
function M.fresh(taken, stem)
  local name, count = stem, 1
  while taken[name] do
    count = count + 1
    name = stem .. count
  end
  taken[name] = true
  return name
end

---Has the scopes around a part work on some variables themselves, and not on copies.
---@param host table
---@param part table
---@param names string[]
function M.let_through_scopes(host, part, names)
  local holders = {}
  parts.walk(host, function(inner, holder)
    holders[inner] = holder
  end)
  while holders[part] do
    part = holders[part]
    if part.kind == "scope" then
      for _, name in ipairs(names) do
        part.outputs[#part.outputs + 1] = not tables.position(part.outputs, name) and name or nil
      end
    end
  end
end

---The names of the constants that the host's variants set.
---@param job boceto.Maintenance
---@param host boceto.Behaviour
---@return table<string, any>
local function varied(job, host)
  local found = {}
  for _, name in ipairs { table.unpack(job:family(host.name), 2) } do
    tables.copy(tables.by_name(job:find("behaviour", name).constants or {}), found)
  end
  return found
end

---Gives the host the constants of `used`. Each keeps its name, unless that means something else there.
---@param job boceto.Maintenance
---@param host boceto.Behaviour
---@param used boceto.Behaviour
---@return table<string, string> renamed
function M.merge_constants(job, host, used)
  local ours, walk = tables.by_name(host.constants or {}), mentions.walker(job.repo.model)
  local taken = tables.copy(M.names(job.repo.model, used), M.names(job.repo.model, host))
  local meant, renamed = tables.by_name(host.variables), {}
  walk(host, function(mention)
    meant[mention.name] = meant[mention.name] or mention.text and mention.kind ~= "own-constant"
  end)
  local set = used.constants and varied(job, host) or {}
  for _, constant in ipairs(used.constants or {}) do
    local name = constant.name
    local is_apart = ours[name] and (set[used.name .. "/" .. name] or not tables.equal(ours[name], constant))
    if meant[name] or set[name] or is_apart then
      renamed[name] = M.fresh(taken, name)
      local text = "the constant '%s' of '%s' is called '%s' here"
      job:note(core.files[host], nil, text:format(name, used.name, renamed[name]))
    end
  end
  walk(used, function(mention, part)
    if
      ours[mention.name]
      and mention.text
      and mention.kind ~= "own-constant"
      and mention.kind ~= "variable"
    then
      local text = "a constant of '%s' would clash with '%s' (rename one of them)"
      failure.stop_at(used, part, "invalid", text, host.name, mention.name)
    end
    return mention.kind == "own-constant" and renamed[mention.name] or nil
  end)
  for _, constant in ipairs(used.constants or {}) do
    constant.name = renamed[constant.name] or constant.name
    if not ours[constant.name] then
      host.constants = tables.append(host.constants or {}, { constant })
    end
  end
  return renamed
end

---The variables of a behaviour that something may write.
---@param model boceto.Model
---@param behaviour boceto.Behaviour
---@return table<string, any>
local function written(model, behaviour)
  local found = parts.sharers(behaviour)[1] and tables.by_name(behaviour.variables) or {}
  mentions.walker(model)(behaviour, function(mention)
    found[mention.name] = found[mention.name] or mention.writes or mention.bound
  end)
  return found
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

  local taken, constants, changing =
    M.names(model, host), tables.by_name(host.constants or {}), written(model, used)
  local renamed, steps, added, shared, firsts = {}, {}, {}, {}, nil
  for _, variable in ipairs(used.variables) do
    local name, argument = variable.name, reference.args[variable.name]
    local new, heir =
      alias(argument, known) or not changing[name] and alias(argument, constants) or nil, reference
    if argument == nil and reference.share and not is_private(name) then
      new = name
      if not own[name] then
        firsts = firsts or first_shared(job, host, {})
        shared[#shared + 1] = firsts[name] or variable
      end
    elseif not new then
      new = M.fresh(taken, is_private(name) and name or "_" .. name) -- so that nothing comes to share it
      table.insert(host.variables, tables.copy({ name = new }, tables.copy(variable)))
      added[#added + 1] = new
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
