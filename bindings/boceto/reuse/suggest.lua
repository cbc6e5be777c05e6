-- What a sketch's nearest cases have next to the part that it matches. Each case votes with its similarity.
local alignment = require "boceto.reuse.alignment"
local anatomy = require "boceto.reuse.anatomy"
local cases = require "boceto.reuse.sources"
local elsewhere = require "boceto.search.elsewhere"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local similarity = require "boceto.search.similarity"
local tables = require "boceto.host.tables"

local NEIGHBOURS, COUNT = 10, 5

---Paths are of the sketch's own states and nodes.
---@class boceto.Suggestion
---@field kind "state"|"transition"|"fill"|"node"|"guard"
---@field text string for people, in the notation of sketches
---@field from? string[] what a transition leaves, unless that is the new state
---@field to? string[] what it enters, likewise
---@field at? string[] the empty state to fill, the node to guard, or the new node's parent
---@field after? string[] the sibling that a new node follows, unless it is first
---@field actions? string[] of the new state or node, or of the one filled; "<sequence>" is a kind of node
---@field sensors? string[]
---@field when? string as the nearest case that votes for it writes it
---@field score number the share of the votes, from 0 to 1
---@field cases string[] those that have it, nearest first

---@param name string
---@return string
local function word(name)
  return (name:find "[:;,`()%[%]]" or name:find "%->" or name:find "%%%%")
      and "`" .. name:gsub("`", "``") .. "`"
    or name
end

---@param node boceto.FlatNode
---@return string
local function spell(node)
  local kind = anatomy.mark(node.actions)
  return kind and kind .. "()"
    or node.actions[1] and table.concat(tables.map(node.actions, word), " + ")
    or "?"
end

---What to call a new state, so that it is not taken for one that is drawn.
---@param sketch boceto.Flat
---@param node boceto.FlatNode
---@return string
local function fresh(sketch, node)
  local taken, name, count = {}, spell(node), 1
  for _, other in ipairs(sketch.nodes) do
    taken[word(other.name or "")] = true
  end
  while name ~= "?" and taken[name] do
    count = count + 1
    name = ("%s#%d"):format(spell(node), count)
  end
  return name
end

---The suggestion that an edge of a case makes, if it touches the sketch.
---@param sketch boceto.Flat
---@param case boceto.Flat
---@param drawn table<integer, boceto.FlatNode> by node of the case
---@param edge boceto.FlatEdge
---@param is_tree boolean
---@return table?
local function from_edge(sketch, case, drawn, edge, is_tree)
  local from, to, relation = drawn[edge.from], drawn[edge.to], anatomy.mark(edge.sensors)
  if relation == "child" and from and not to and is_tree then
    local node, after = case.nodes[edge.to], nil
    for _, other in ipairs(case.edges) do
      after = other.to == edge.to and anatomy.mark(other.sensors) == "before" and drawn[other.from] or after
    end
    local text = ("%s in %s, %s"):format(spell(node), from.name, after and "after " .. after.name or "first")
    return { kind = "node", text = text, at = from.path, after = after and after.path, actions = node.actions }
  elseif
    relation
    or tables.position(edge.sensors, "*")
    or not (from or to)
    or is_tree and (edge.from ~= edge.to or not edge.when)
  then
    return nil
  end
  local found = { sensors = edge.sensors, when = edge.when }
  if is_tree then
    found.kind, found.at, found.text = "guard", from.path, ("[%s] %s"):format(edge.when, from.name)
    return found
  end
  local new = not (from and to) and case.nodes[from and edge.to or edge.from]
  local function name(state)
    return state and word(state.name) or fresh(sketch, new --[[@as boceto.FlatNode]])
  end
  found.kind, found.actions = new and "state" or "transition", new and new.actions or nil
  found.from, found.to = from and from.path, to and to.path
  found.text = ("%s --> %s%s"):format(name(from), name(to), edge.when and " : " .. edge.when or "")
  return found
end

---@param sketch boceto.Flat
---@param case boceto.Flat
---@param options boceto.CompareOptions
---@param is_tree boolean
---@return table[]
local function proposals(sketch, case, options, is_tree)
  local match, drawn, joined, found = alignment.of(sketch, case, options), {}, {}, {}
  for i, edge in ipairs(sketch.edges) do
    local is_found = match.edges[i].b and match.edges[i].cost < 1
    joined[edge.from], joined[edge.to] = joined[edge.from] or is_found, joined[edge.to] or is_found
  end
  for i, node in ipairs(sketch.nodes) do
    -- An empty state matches anything, which says nothing unless one of its arrows matches too.
    local edit = match.nodes[i]
    local is_meant = edit.words and edit.words[1]
    if edit.b and (is_meant or edit.cost == 0 and (node.actions[1] or joined[i] or not sketch.edges[1])) then
      drawn[edit.b] = node
      if not node.actions[1] and case.nodes[edit.b].actions[1] then
        local text = ("%s is %s"):format(node.name, spell(case.nodes[edit.b]))
        found[#found + 1] =
          { kind = "fill", text = text, at = node.path, actions = case.nodes[edit.b].actions }
      end
    end
  end
  for _, edit in ipairs(match.edges) do
    found[#found + 1] = not edit.a and from_edge(sketch, case, drawn, case.edges[edit.b], is_tree) or nil
  end
  return found
end

---Proposals that differ only in how their conditions compare the same sensors are one.
---@param proposal table
---@return string
local function key_of(proposal)
  local words = { proposal.kind }
  for _, field in ipairs { "from", "to", "at", "after", "actions", "sensors" } do
    words[#words + 1] = table.concat(proposal[field] or {}, "\1")
  end
  return table.concat(words, "\0")
end

---The nearest cases. A behaviour and its variants draw the same, so they have one vote, in the name of the base.
---@param repo boceto.Repository
---@param query boceto.Query
---@return { name: string, path?: string, similarity: number }[]
local function voters(repo, query)
  local found, seen = {}, {}
  for _, hit in ipairs(failure.check(repo:search(tables.copy(query, { k = NEIGHBOURS })))) do
    local name = hit.name
    local base = hit.kind == "variant" and failure.check(repo:get(name)).of
    while base do
      name, base = base, failure.check(repo:get(base)).of
    end
    local key = name .. "\0" .. (hit.path or "")
    found[#found + 1] = not seen[key] and { name = name, path = hit.path, similarity = hit.similarity } or nil
    seen[key] = true
  end
  return found
end

---@param repo boceto.Repository
---@param query boceto.Query
---@param count integer
---@return boceto.Suggestion[]
local function suggest(repo, query, count)
  local sketch = similarity.drawn(repo, failure.check(query.sketch, "the query has no sketch (give one)"))
  local flat = failure.check(flattening.flatten(sketch, repo))
  local options = { method = "contains", costs = query.costs, work = query.work, repository = repo }
  local votes, order, list, total = {}, {}, {}, 0
  for _, hit in ipairs(voters(repo, query)) do
    local case, voted = failure.check(flattening.flatten(cases.behaviour(repo, hit, true), repo)), {}
    total = total + hit.similarity
    for _, proposal in ipairs(proposals(flat, case, options, sketch.root ~= nil)) do
      local key = key_of(proposal)
      if not votes[key] then
        proposal.score, proposal.cases = 0, {}
        votes[key], order[proposal], list[#list + 1] = proposal, #list + 1, proposal
      end
      if not voted[key] then
        voted[key], votes[key].score = true, votes[key].score + hit.similarity
        table.insert(votes[key].cases, hit.path and hit.name .. ": " .. hit.path or hit.name)
      end
    end
  end
  table.sort(list, function(a, b)
    return a.score > b.score or a.score == b.score and order[a] < order[b]
  end)
  for _, suggestion in ipairs(list) do
    suggestion.score = total > 0 and suggestion.score / total or 0
  end
  return table.move(list, 1, math.min(count, #list), 1, {})
end

---@class boceto.Repository
local Repository = {}

---What to draw next, the likeliest first.
---
---    for _, next in ipairs(repo:suggest { sketch = "Walk Towards Ball" }) do print(next.text) end
---@param query boceto.Query as for `search`; `k` is how many cases vote
---@param options? { count?: integer } the most suggestions; by default 5
---@return boceto.Suggestion[]? suggestions, string? message, string? code
function Repository:suggest(query, options)
  failure.expect("the query", query, "table")
  local count = failure.options(options, { "count: number" }).count or COUNT
  if not math.tointeger(count) or count < 1 then
    return nil, ("the count cannot be %s (use a whole number from 1 up)"):format(count), "invalid"
  elseif query.library then
    return failure.catch(elsewhere.ask, self, "suggest", query, options)
  end
  return failure.catch(suggest, self, query, count)
end

return { methods = Repository }
