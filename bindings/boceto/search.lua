-- The library's closest behaviours to a sketch, by comparing it with each.
local core = require "boceto.core"
local failure = require "boceto.failure"
local similarity = require "boceto.similarity"

local TIE = 1e-9

---@class boceto.Query: boceto.MatchOptions
---@field sketch boceto.Comparable|string a string is arrow text
---@field k? integer the most hits; by default 10
---@field on_problem? fun(problem: boceto.Problem) hears of each behaviour that is passed over

---@class boceto.Hit
---@field name string
---@field description? string
---@field similarity number
---@field distance number
---@field states integer once flattened
---@field transitions integer likewise
---@field approximate? true the work ran out, and the true distance lies from `bound` to `distance`
---@field bound? number

---Names need no comparing: behaviours are met in their order, and the first keeps its place.
---@param a boceto.Hit
---@param b boceto.Hit
---@return boolean
local function beats(a, b)
  if math.abs(a.distance - b.distance) > TIE then
    return a.distance < b.distance
  elseif a.states ~= b.states then
    return a.states < b.states
  end
  return a.transitions < b.transitions
end

---@param hits boceto.Hit[] best first
---@param hit boceto.Hit
---@param k integer
---@return boceto.Hit? dropped the one for which there is no room
local function rank(hits, hit, k)
  local place = #hits + 1
  while place > 1 and beats(hit, hits[place - 1]) do
    place = place - 1
  end
  table.insert(hits, place, hit)
  return #hits > k and table.remove(hits) or nil
end

---@param matcher boceto.core.Matcher
---@param sketch boceto.core.Graph
---@param behaviour boceto.Behaviour
---@param plan boceto.core.Plan
---@param cutoff? number
---@return boceto.Hit? hit, string? message, string? code
local function score(matcher, sketch, behaviour, plan, cutoff)
  local flat, message, code = core.flatten(plan)
  if not flat then
    return nil, message, code
  end
  local match, fault, kind = matcher:match(sketch, matcher:graph(flat), cutoff)
  if not match then
    return nil, failure.place(behaviour) .. fault, kind
  end
  return {
    name = behaviour.name,
    description = behaviour.description,
    similarity = match.similarity,
    distance = match.distance,
    states = #flat.nodes,
    transitions = #flat.edges,
    approximate = match.approximate or nil,
    bound = match.approximate and match.bound or nil,
  }
end

---@param repo boceto.Repository
---@param matcher boceto.core.Matcher
---@param sketch boceto.core.Graph
---@param k integer
---@param report fun(problem: boceto.Problem)
---@return boceto.Hit[]
local function scan(repo, matcher, sketch, k, report)
  local hits, doubtful, files = {}, {}, {}
  for behaviour, plan in repo:each { purpose = "comparing", on_problem = report } do
    local hit, message, code = score(matcher, sketch, behaviour, assert(plan), hits[k] and hits[k].distance)
    files[behaviour.name] = core.files[behaviour]
    if hit then
      local dropped = rank(hits, hit, k)
      doubtful[#doubtful + 1] = dropped and dropped.approximate and dropped or nil
    else
      report {
        file = files[behaviour.name],
        name = behaviour.name,
        message = assert(message),
        code = assert(code),
      }
    end
  end
  for _, hit in ipairs(doubtful) do
    if hit.bound <= hits[k].distance + TIE then
      local text = "%s: '%s' may belong among the hits: its distance is from %g to %g (allow more work)"
      local message = text:format(files[hit.name], hit.name, hit.bound, hit.distance)
      report { file = files[hit.name], name = hit.name, message = message, code = "limit" }
    end
  end
  return hits
end

---@param repo boceto.Repository
---@param query table
---@return boceto.Flat? flat, string? message, string? code
local function flat_sketch(repo, query)
  for _, part in ipairs { "properties", "text" } do
    if query[part] ~= nil then
      return nil, ("search by %s is not supported (search with a sketch)"):format(part), "unsupported"
    end
  end
  if not query.sketch then
    return nil, "the query is empty (give a sketch)", "invalid"
  elseif type(query.sketch) ~= "string" then
    return similarity.flat(query.sketch, repo)
  end
  local sketch, message, code = repo:sketch(query.sketch)
  if not sketch then
    return nil, message, code
  end
  return similarity.flatten(sketch)
end

---@class boceto.Repository
local Repository = require("boceto.repository").Repository

---The closest behaviours, best first. The default method is "contains".
---
---    repo:search { sketch = "Go To Center --> ? : closestToBall", k = 5 }
---@param query boceto.Query
---@return boceto.Hit[]? hits, string? message, string? code
function Repository:search(query)
  failure.options(query, { "sketch", "properties", "text", "method", "k", "costs", "work", "on_problem" })
  failure.expect("the query", query, "table")
  failure.expect("on_problem", query.on_problem, "function?")
  local k = query.k or 10
  if type(k) ~= "number" or k < 1 or k ~= math.floor(k) then
    return nil, ("k cannot be %s (use a whole number from 1 up)"):format(k), "invalid"
  end
  local flat, message, code = flat_sketch(self, query)
  if not flat then
    return nil, message, code
  end
  local matcher <close>, fault, kind = similarity.matcher(query, "contains")
  if not matcher then
    return nil, fault, kind
  end
  -- A sketch that is past a limit is the query's fault, and not that of every behaviour in turn.
  local sketch = matcher:graph(flat)
  local sound, excess, cause = matcher:match(sketch, matcher:graph { nodes = {}, edges = {} })
  if not sound then
    return nil, excess, cause
  end
  return scan(self, matcher, sketch, k, query.on_problem or function() end)
end
