-- Corrects how a sketch in own words is paired with a case. A search pairs parts so that the whole is near, and may
-- set an action beside a condition for that. Adapting needs each pair to be right.
local anatomy = require "boceto.reuse.anatomy"
local nodes = require "boceto.reuse.nodes"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local BRANCHES = schema.of_class "branch"
local LEAST = 0.4 -- of likeness, for a leaf to be paired
local DEEPER = 0.6 -- what is left of a branch's score for each node that holds it, and so decides when it runs
local WITHIN = 0.8 -- what a branch has of the words of an action that it holds

---By flat node of the sketch, the case's.
---@alias boceto.Images table<integer, { b?: integer, likeness?: number }>

---Gives some flat nodes other counterparts, or none, and their edges the case's between those.
---@param draft boceto.Draft
---@param images boceto.Images
function M.repair(draft, images)
  local match, taken = draft.match, {}
  for node, image in pairs(images) do
    local words = { image.b and { word = "", matched = "", likeness = image.likeness } or nil }
    match.nodes[node] = { a = node, b = image.b, cost = image.b and 0 or 1, words = words }
  end
  for i, edge in ipairs(draft.sketch.flat.edges) do
    if images[edge.from] or images[edge.to] then
      local edit, from, to = { a = i, cost = 1 }, match.nodes[edge.from].b, match.nodes[edge.to].b
      for b, other in ipairs(draft.case.flat.edges) do
        local fits = other.from == from and other.to == to
        if
          fits
          and not (edit.b or taken[b])
          and anatomy.mark(other.sensors) == anatomy.mark(edge.sensors)
        then
          edit.b, edit.cost, taken[b] = b, tables.equal(edge.sensors, other.sensors) and 0 or 1, true
        end
      end
      match.edges[i] = edit
    end
  end
end

---How well a node of the case does what some words say, by its own name or by an action within it.
---@param wording boceto.Wording
---@param words string
---@param place boceto.FlatSite
---@return number
local function likeness_of(wording, words, place)
  local part, best = place.part, 0
  if part.kind ~= "condition" then
    best = select(2, wording:likest(words, { { name = part.name or "", description = part.description } }))
    best = math.max(best, part.action and select(2, wording:likest(words, { { name = part.action } })) or 0)
  end
  for _, inner in ipairs(place.inner) do
    best = math.max(best, (place.folded and 1 or WITHIN) * likeness_of(wording, words, inner))
  end
  return best
end

---Pairs a drawn node with one of the case, and their children with each other, the likest first.
---@param wording boceto.Wording
---@param draft boceto.Draft
---@param drawn boceto.FlatSite a head
---@param place boceto.FlatSite likewise
---@return number score, boceto.Images
local function descend(wording, draft, drawn, place)
  local mine, theirs = nodes.core_of(drawn), nodes.core_of(place)
  local label = draft.sketch.flat.nodes[drawn.first]
  if not mine.inner[1] then
    local is_test = theirs.part.kind == "condition"
    local is_same = not is_test and tables.equal(label.actions, draft.case.flat.nodes[place.first].actions)
    local score = is_same and label.actions[1] and 1
      or label.words and likeness_of(wording, label.words, place)
      or 0
    return score >= LEAST and score or 0, { [drawn.first] = { b = place.first, likeness = score } }
  elseif
    not BRANCHES[theirs.part.kind] or (mine.part.kind == "sequence") ~= (theirs.part.kind == "sequence")
  then
    return 0, {}
  end
  local couples, total, images, taken = {}, 0, { [drawn.first] = { b = place.first, likeness = 1 } }, {}
  for _, child in ipairs(mine.inner) do
    for _, other in ipairs(theirs.inner) do
      local score, found = descend(wording, draft, child, other)
      couples[#couples + 1] = score > 0 and { child, other, score = score, images = found, at = #couples }
        or nil
    end
  end
  table.sort(couples, function(a, b)
    return a.score > b.score or a.score == b.score and a.at < b.at
  end)
  for _, couple in ipairs(couples) do
    if not (taken[couple[1]] or taken[couple[2]]) then
      taken[couple[1]], taken[couple[2]], total = true, true, total + couple.score
      images = tables.copy(couple.images, images)
    end
  end
  return total, images
end

---Pairs a tree anew from its root, with the branch of the case whose children are most like its own.
---@param wording boceto.Wording
---@param draft boceto.Draft
---@return boceto.Images
function M.from_the_root(wording, draft)
  local best, most = {}, 0
  for _, place in ipairs(draft.case.places) do
    if place.kind == "node" and place == anatomy.outermost(place, "node") and place.first then
      local score, images = descend(wording, draft, draft.sketch.top.inner[1], place)
      score = score * DEEPER ^ (#place.names - 1)
      if score > most and score >= LEAST then
        best, most = images, score
      end
    end
  end
  for node in ipairs(draft.sketch.nodes) do
    best[node] = best[node] or {}
  end
  return best
end

return M
