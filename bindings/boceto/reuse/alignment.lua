-- Which node and edge of one flat graph stands for which of another: of the cheapest mappings, one that
-- reads well.
local failure = require "boceto.host.failure"
local similarity = require "boceto.search.similarity"
local tables = require "boceto.host.tables"

local M = {}

local NUDGE, TIE = 1e-4, 1e-9
local BARRIER = 1 << 14 -- dearer than to leave out a node and all its edges

---@param match boceto.Comparison
---@return number
local function total(match)
  local sum = 0
  for _, edits in ipairs { match.nodes, match.edges } do
    for _, edit in ipairs(edits) do
      sum = sum + edit.cost
    end
  end
  return sum
end

---Under "contains", a state that the case lacks costs the same whether it is left out or paired with any
---spare state. Making pairs a little dearer keeps only those that some transition speaks for.
---@param a boceto.Flat
---@param b boceto.Flat
---@param options boceto.CompareOptions
---@param match boceto.Comparison
local function drop_idle_pairs(a, b, options, match)
  local nudged = tables.copy(options)
  nudged.costs = tables.copy(options.costs or {})
  nudged.costs.change_node = (nudged.costs.change_node or 1) * (1 + NUDGE)
  local other = similarity.compare(a, b, nudged)
  for _, edit in ipairs(other and other.nodes or {}) do
    edit.cost = edit.a and edit.b and math.floor(edit.cost / (1 + NUDGE) * 1e12 + 0.5) / 1e12 or edit.cost
  end
  if other and math.abs(total(other) - match.distance) <= TIE then
    match.nodes, match.edges = other.nodes, other.edges
  end
end

---Parallel edges with the same sensors cost the same either way round, so equal conditions are paired.
---@param a boceto.Flat
---@param b boceto.Flat
---@param edits boceto.Edit[]
local function pair_equal_conditions(a, b, edits)
  local groups = {}
  local function agree(mine, theirs)
    return mine.a and a.edges[mine.a].when == b.edges[theirs.b].when
  end
  for _, edit in ipairs(edits) do
    local edge = b.edges[edit.b]
    if edge then
      local key = ("%d %d %s"):format(edge.from, edge.to, table.concat(edge.sensors or {}, "\0"))
      groups[key] = groups[key] or {}
      table.insert(groups[key], edit)
    end
  end
  for _, group in pairs(groups) do
    for _, edit in ipairs(group) do
      for _, other in ipairs(group) do
        if not agree(edit, edit) and agree(edit, other) and not agree(other, other) then
          edit.b, other.b = other.b, edit.b
        end
      end
    end
  end
  table.sort(edits, function(x, y) -- insertions may have traded places
    return (x.a or #a.edges + x.b) < (y.a or #a.edges + y.b)
  end)
end

---The edits of `a` come first and in its order, so its positions index them. Call it within `failure.catch`.
---@param a boceto.Flat
---@param b boceto.Flat
---@param options boceto.CompareOptions
---@return boceto.Comparison
function M.of(a, b, options)
  local match = failure.check(similarity.compare(a, b, options))
  if match.distance == 0 and tables.equal(a, b) then -- a symmetric graph has other mappings
    for _, field in ipairs { "nodes", "edges" } do
      match[field] = {}
      for i in ipairs(a[field]) do
        match[field][i] = { a = i, b = i, cost = 0 }
      end
    end
  elseif options.method == "contains" and match.distance > 0 and not match.approximate then
    drop_idle_pairs(a, b, options, match)
  end
  pair_equal_conditions(a, b, match.edges)
  return match
end

---Copies a graph, and starts each node's label with its zone.
---@param flat boceto.Flat
---@param zones table<integer, integer>
---@return boceto.Flat
local function zoned(flat, zones)
  local nodes = {}
  for i, node in ipairs(flat.nodes) do
    nodes[i] = { actions = { tostring(zones[i] or 0), table.unpack(node.actions) } }
  end
  return { nodes = nodes, edges = flat.edges }
end

---@param a string[] the labels of two zoned nodes, which differ
---@param b string[]
---@return number
local function zoned_similarity(a, b)
  return a[1] ~= b[1] and 0 or a[2] and 1 - 1 / BARRIER or 1
end

---Whether a sketch's graph has own words.
---@param flat boceto.Flat
---@return boolean
function M.has_words(flat)
  for _, part in ipairs(tables.append(tables.copy(flat.nodes), flat.edges)) do
    if part.words then
      return true
    end
  end
  return false
end

---Parts the nodes of different zones, and the edges at those.
---@param a boceto.Flat
---@param match boceto.Comparison
---@param zones { a: table<integer, integer>, b: table<integer, integer> }
---@return boceto.Comparison match
local function part_zones(a, match, zones)
  for node in ipairs(a.nodes) do
    if zones.a[node] ~= zones.b[match.nodes[node].b] then
      match.nodes[node] = { a = node, cost = 1 }
    end
  end
  for i, edge in ipairs(a.edges) do
    if match.edges[i].b and not (match.nodes[edge.from].b and match.nodes[edge.to].b) then
      match.edges[i] = { a = i, cost = 1 }
    end
  end
  return match
end

---As `of` under "contains", but a node pairs only with one of its own zone. Those with none are one zone too.
---@param a boceto.Flat
---@param b boceto.Flat
---@param zones { a: table<integer, integer>, b: table<integer, integer> } by node
---@param work? number
---@return boceto.Comparison
function M.within_zones(a, b, zones, work)
  local options = { method = "contains", work = work }
  if next(zones.a) and M.has_words(a) then -- which a copy of a graph does not have
    return part_zones(a, M.of(a, b, options), zones)
  elseif next(zones.a) then
    options.costs = { change_node = BARRIER, node_similarity = zoned_similarity }
    a, b = zoned(a, zones.a), zoned(b, zones.b)
  end
  return M.of(a, b, options)
end

return M
