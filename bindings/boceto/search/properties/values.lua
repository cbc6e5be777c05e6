-- The values that behaviours and their parts have for a property: stored, or computed by a set.
local cache = require "boceto.search.properties.cache"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local property_text = require "boceto.behaviour.property_text"
local sets = require "boceto.search.properties.sets"
local shorthand = require "boceto.behaviour.shorthand"
local types = require "boceto.search.properties.types"

local M = {}

---@class boceto.PropertyCase
---@field name string of the behaviour
---@field path? string of a state or a node in it
---@field stamp? string changes with the behaviour and those that it uses; nil is never cached
---@field properties? table<string, boceto.Value> those stored
---@field behaviour? boceto.Behaviour in place of the library's one of that name

---@param behaviour boceto.Behaviour
---@param path? string
---@return table part the behaviour itself, without a path
function M.part(behaviour, path)
  if not path then
    return behaviour
  end
  for _, each in ipairs { behaviour.each_state, behaviour.each_node } do
    for part, spelt in each(behaviour) do
      if spelt == path then
        return part
      end
    end
  end
  for node, spelt in behaviour:each_node() do -- a state of a machine that is a node of a tree
    local inside = node.kind == "machine" and path:sub(1, #spelt + 1) == spelt .. "/"
    local state = inside and levels.descend(parts.top(node), path:sub(#spelt + 2))
    if state then
      return state
    end
  end
  local state, message, code = behaviour:state(path)
  if not state and behaviour.root then
    return failure.check(behaviour:node(path))
  end
  return failure.check(state or behaviour:node(path), message, code)
end

---What `compute` may ask of the host. It reaches no more than a case's stamp covers.
---@param repo boceto.Repository
---@param case boceto.PropertyCase
---@param behaviour boceto.Behaviour
---@param part table
---@return table
local function context(repo, case, behaviour, part)
  local reached, usable = { behaviour }, {}
  local function check(value, message, code)
    return value or error { message = message, code = code }
  end
  local function get(name)
    while reached[1] and not usable[name] do
      for _, used in ipairs(parts.used(shorthand.behaviour(table.remove(reached)))) do
        usable[used] = true
      end
    end
    local fault = "'%s' does not use '%s' (context.get gives only the behaviours that it uses)"
    check(usable[name], fault:format(case.name, name), "script")
    reached[#reached + 1] = check(repo:get(name))
    return reached[#reached]
  end
  local function plan()
    local sources = {}
    local whole = check(repo:plan(behaviour, "comparing")):describe(case.path and sources)
    for _, planned in ipairs(case.path and whole.parts or {}) do
      if rawequal(sources[planned], part) then
        return planned, whole
      end
    end
    return whole.root, whole
  end
  return { name = case.name, path = case.path, get = get, plan = plan }
end

---@param repo boceto.Repository
---@param property boceto.DeclaredProperty
---@param case boceto.PropertyCase
---@return string|false text false for no value
local function compute(repo, property, case)
  local set, behaviour = assert(property.set), case.behaviour or failure.check(repo:get(case.name))
  local part = M.part(behaviour, case.path)
  local result, message, code =
    failure.catch(sets.call, set, property.compute, part, context(repo, case, behaviour, part))
  if result ~= nil then
    local _, fault = types.read(property, result)
    message, code = fault and ("%s: %s"):format(set.script.path, fault), "script"
  end
  if message then
    local text = "%s\n%swhile computing '%s' for '%s'"
    failure.stop(text:format(message, failure.place(behaviour, part), property.name, case.name), code)
  end
  return result ~= nil and property_text.write(result) or false
end

---The value of one case as it is stored or computed, before it is read by its type.
---@param repo boceto.Repository
---@param property boceto.DeclaredProperty
---@param case boceto.PropertyCase
---@return boceto.Value?
function M.raw(repo, property, case)
  if property.compute then
    return compute(repo, property, case) or nil
  end
  return (case.properties or {})[property.name]
end

---@param repo boceto.Repository
---@param property boceto.DeclaredProperty
---@param cases boceto.PropertyCase[]
---@param progress? fun(done: integer, total: integer): any
---@return table<integer, string?>
local function computed_column(repo, property, cases, progress)
  local known, column, changed = cache.open(repo, property), {}, false
  local stamps, texts = known.stamps, known.texts
  -- What was computed before a fault or an interruption is kept.
  local _ <close> = setmetatable({}, {
    __close = function()
      if changed then
        cache.note_sources(known, property.set)
        cache.save(repo, known, cases)
      end
    end,
  })
  for i = 1, #cases do
    local case = cases[i]
    local key, stamp = case.path and case.name .. "\0" .. case.path or case.name, case.stamp
    if not stamp or stamps[key] ~= stamp then
      texts[key], stamps[key], changed = compute(repo, property, case), stamp or "", true
      if progress then
        progress(i, #cases)
      end
    end
    column[i] = texts[key] or nil
  end
  return column
end

---`raw` for every case of a repository, through the cache.
---@param repo boceto.Repository
---@param property boceto.DeclaredProperty
---@param cases boceto.PropertyCase[]
---@param progress? fun(done: integer, total: integer): any hears of each value that is computed
---@return table<integer, boceto.Value?>
function M.column(repo, property, cases, progress)
  if property.compute then
    return computed_column(repo, property, cases, progress)
  end
  local column, name = {}, property.name
  for i = 1, #cases do
    local stored = cases[i].properties
    column[i] = stored and stored[name]
  end
  return column
end

---Reads a raw value by its type. A missing one is the default; a bad one gives a fault.
---@param property boceto.DeclaredProperty
---@param raw? boceto.Value
---@return boceto.PropertyValue? value, string? fault
function M.read(property, raw)
  if raw == nil or raw == "" and property.type ~= "set" then
    return property.default
  end
  return types.read(property, raw)
end

---@param repo boceto.Repository
---@param case boceto.PropertyCase
---@param fault string
---@param name string the property's
---@return boceto.Problem
function M.problem(repo, case, name, fault)
  local behaviour = repo:get(case.name)
  local place = behaviour and failure.place(behaviour, (failure.catch(M.part, behaviour, case.path))) or ""
  local message = ("%sthe property '%s' of '%s': %s"):format(place, name, case.name, fault)
  return { file = core.files[behaviour] or repo.path, message = message, code = "property" }
end

return M
