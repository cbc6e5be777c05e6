-- The library's closest behaviours to a drawing, and reusing one of them.
local comparison = require "editor.comparison"
local cycles = require "editor.cycles"
local documents = require "boceto.tools.documents"
local drawings = require "boceto.tools.drawings"
local failure = require "boceto.tools.failure"

local check = failure.check

local M = {
  slow = true,
  stoppable = { search = true, explain = true, adapt = true },
  needs = { explain = "hit", adapt = "behaviour hit", duplicates = "name" },
}

local HITS = 8
local WORK = 2e6 -- a pair; a quick, approximate distance serves better than a wait while drawing

---@class boceto.editor.Request
---@field behaviour? boceto.Behaviour the drawing
---@field name? string what the library calls it
---@field text? string
---@field properties? table<string, number>
---@field hit string the behaviour chosen

---@param repo boceto.Repository
---@param params boceto.editor.Request
---@return boceto.Query query, string[] faults
local function query_of(repo, params)
  local query, faults = { work = WORK }, {}
  query.text = params.text and params.text:find "%S" and params.text or nil
  query.properties = params.properties and next(params.properties) and params.properties or nil
  if params.behaviour then
    query.sketch, faults = drawings.sketch(repo, params.behaviour)
  end
  return query, faults
end

---@param repo boceto.Repository
---@param params boceto.editor.Request
function M.search(repo, params)
  local query, faults = query_of(repo, params)
  if not (query.sketch or query.text or query.properties) then
    return { hits = {}, faults = faults, blank = true }
  end
  query.k = HITS + 1 -- a filter would be asked about the whole library
  local hits = {}
  for _, hit in ipairs(check(repo:search(query))) do
    local behaviour = hit.name ~= params.name and #hits < HITS and repo:get(hit.name)
    if behaviour then
      local cycle = documents.used(behaviour)[1] and cycles.made_by(repo, params.name, hit.name)
      hits[#hits + 1] =
        { name = hit.name, similarity = hit.similarity, behaviour = behaviour, uses_this = cycle and true }
    end
  end
  return { hits = hits, faults = faults }
end

---@param repo boceto.Repository
---@param params boceto.editor.Request
function M.explain(repo, params)
  return comparison.of(repo, (query_of(repo, params)), params.hit)
end

---What is drawn stays as it is written, even a condition that is unfinished.
---@param repo boceto.Repository
---@param params boceto.editor.Request
function M.adapt(repo, params)
  local sketch, faults, unfinished = drawings.sketch(repo, params.behaviour)
  if unfinished.left_out then
    failure.stop(("completing would drop what is unfinished: %s"):format(unfinished.left_out), "invalid")
  end
  sketch = check(sketch, faults[1] or "nothing is drawn (open a copy instead)", "invalid")
  local adapted = check(repo:adapt(sketch, params.hit, { name = sketch.name, exact = true }))
  drawings.restore(adapted.behaviour, unfinished)
  local notes = {}
  for _, change in ipairs(adapted.changes) do
    if change.guess then
      local path = table.concat(change.path, "/")
        .. (change.to and " → " .. table.concat(change.to, "/") or "")
      notes[#notes + 1] = ("Made up for the %s %s: %s"):format(
        change.what,
        path,
        change.after or "what it holds"
      )
    end
  end
  documents.inherit_ids(adapted.behaviour, sketch --[[@as boceto.Behaviour]])
  return { behaviour = adapted.behaviour, notes = notes }
end

---The near-duplicates of a saved behaviour, nearest first.
---@param repo boceto.Repository
---@param params { name: string }
function M.duplicates(repo, params)
  return repo:duplicates_of(check(repo:get(params.name)))
end

return M
