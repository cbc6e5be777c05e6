-- The distance between two behaviours.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local tables = require "boceto.host.tables"

local M = {}

---The ways to measure a distance.
M.METHODS = { "contains", "edit", "identity", "identity-full" }

local COSTS = { "insert_node", "delete_node", "change_node", "insert_edge", "delete_edge", "change_edge" }
local FUNCTIONS = { "node_similarity", "edge_similarity" }
local COST_FIELDS = { FUNCTIONS[1], FUNCTIONS[2], table.unpack(COSTS) }
local MAX_COST = 1e6

---The sketches whose text marks no state as initial with `[*]`.
---@type table<boceto.Behaviour, true>
M.unstarted = setmetatable({}, { __mode = "k" })

---@alias boceto.Comparable boceto.Behaviour|boceto.Flat

---@class boceto.DistanceOptions
---@field method? boceto.Method
---@field costs? boceto.Costs
---@field work? number steps for one pair, after which its result is approximate; by default 2e8

---@class boceto.CompareOptions: boceto.DistanceOptions
---@field repository? boceto.Repository resolves references; by default that of either behaviour

---@param value any
---@return boceto.Repository?
local function library_of(value)
  return flattening.sketches[value] or flattening.home(value)
end

---@param value boceto.Comparable
---@param repo? boceto.Repository
---@return boceto.Flat? flat, string? message, string? code
function M.flat(value, repo)
  failure.expect("the behaviour", value, "table")
  if rawget(value, "nodes") then
    return value --[[@as boceto.Flat]]
  end
  return flattening.flatten(value --[[@as boceto.Behaviour]], repo)
end

---@param value any
---@param most number
---@return boolean
local function within(value, most)
  return type(value) == "number" and value >= 0 and value <= most
end

---@param options boceto.DistanceOptions
---@param default boceto.Method
---@return boceto.core.Matcher? matcher, string? message, string? code
function M.matcher(options, default)
  local method, costs = options.method or default, failure.options(options.costs, COST_FIELDS)
  for _, name in ipairs(FUNCTIONS) do
    failure.expect(name, costs[name], "function?")
  end
  if not tables.position(M.METHODS, method) then
    local hint = failure.hint(tostring(method), M.METHODS, "use " .. table.concat(M.METHODS, ", "))
    return nil, ("no method '%s'%s"):format(method, hint), "unknown"
  elseif not within(options.work or 0, math.huge) then
    return nil, ("the work cannot be %s (give a number of steps)"):format(options.work), "invalid"
  end
  for _, name in ipairs(COSTS) do
    if costs[name] ~= nil and not within(costs[name], MAX_COST) then
      return nil, ("%s cannot cost %s (use 0 to %d)"):format(name, costs[name], MAX_COST), "invalid"
    end
  end
  return core.matcher(method, costs, options.work)
end

---Flattens two behaviours. References resolve in `repo`, else in the repository of either.
---@param a boceto.Comparable
---@param b boceto.Comparable
---@param repo? boceto.Repository
---@return boceto.Flat[]? flats, string? message, string? code
function M.flats(a, b, repo)
  local flats = {}
  for i, value in ipairs { a, b } do
    local flat, message, code = M.flat(value, repo or library_of(value) or library_of(i == 1 and b or a))
    if not flat then
      return nil, message, code
    end
    flats[i] = flat
  end
  return flats
end

---@param a boceto.Comparable
---@param b boceto.Comparable
---@param options boceto.CompareOptions
---@param explain boolean
---@return boceto.Comparison? comparison, string? message, string? code
local function match(a, b, options, explain)
  local matcher <close>, message, code = M.matcher(options, "edit")
  if not matcher then
    return nil, message, code
  end
  local flats, fault, kind = M.flats(a, b, options.repository)
  if not flats then
    return nil, fault, kind
  end
  return matcher:match(matcher:graph(flats[1]), matcher:graph(flats[2]), nil, explain)
end

M.OPTIONS = { "method", "costs", "work", "repository" }

---The distance from `a` to `b`, with the edits that make it up. The default method is "edit".
---@param a boceto.Comparable
---@param b boceto.Comparable
---@param options? boceto.CompareOptions
---@return boceto.Comparison? comparison, string? message, string? code
function M.compare(a, b, options)
  failure.expect("the first behaviour", a, "table")
  failure.expect("the second behaviour", b, "table")
  return match(a, b, failure.options(options, M.OPTIONS), true)
end

---The distance from `a` to `b`. The default method is "edit".
---@param a boceto.Comparable
---@param b boceto.Comparable
---@param options? boceto.CompareOptions
---@return number? distance
---@return (number|string)? bound only if the work ran out: the true distance lies between the two
---@return string? code
function M.distance(a, b, options)
  failure.expect("the first behaviour", a, "table")
  failure.expect("the second behaviour", b, "table")
  local found, message, code = match(a, b, failure.options(options, M.OPTIONS), false)
  if not found then
    return nil, message, code
  elseif found.approximate then
    return found.distance, found.bound
  end
  return found.distance
end

return M
