-- The library's closest behaviours to a drawing, and reusing one of them.
local address = require "editor.address"
local comparison = require "editor.comparison"
local cycles = require "editor.cycles"
local json = require "editor.json"
local levels = require "boceto.levels"
local parts = require "boceto.parts"
local refusal = require "boceto.refusal"
local sketches = require "editor.sketch"

local check = refusal.check

local M = {
  slow = { search = true, explain = true, adapt = true, insert = true, duplicates = true },
  stoppable = { search = true, explain = true, adapt = true, insert = true },
  needs = { explain = "hit", adapt = "hit", insert = "behaviour hit", duplicates = "name" },
}

local HITS = 8
local WORK = 2e6 -- a pair; a quick, approximate distance serves better than a wait while drawing

---@class boceto.editor.Request
---@field behaviour? table the drawing
---@field name? string what the library calls it
---@field text? string
---@field properties? table<string, number>
---@field hit string the behaviour chosen
---@field at? boceto.editor.Address what is selected

---@param repo boceto.Repository
---@param params boceto.editor.Request
---@return boceto.Query query, string[] faults
local function query_of(repo, params)
  local query, faults = { work = WORK }, {}
  query.text = params.text and params.text:find "%S" and params.text or nil
  query.properties = params.properties and next(params.properties) and params.properties or nil
  if params.behaviour then
    query.sketch, faults = sketches.of(repo, check(json.to_behaviour(params.behaviour)))
  end
  return query, faults
end

---@param faults string[]
---@return string[] notes
local function left_out(faults)
  local notes = {}
  for i, fault in ipairs(faults) do
    notes[i] = "Left out: " .. fault
  end
  return notes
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
      local cycle = parts.used(behaviour)[1] and cycles.made_by(repo, params.name, hit.name)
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

---@param repo boceto.Repository
---@param params boceto.editor.Request
function M.adapt(repo, params)
  local query, faults = query_of(repo, params)
  local sketch = check(query.sketch, faults[1] or "nothing is drawn (open a copy instead)", "invalid")
  local adapted = check(repo:adapt(sketch --[[@as boceto.Behaviour]], params.hit, { name = sketch.name }))
  local notes = left_out(faults)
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
  return { behaviour = adapted.behaviour, notes = notes }
end

---The near-duplicates of a saved behaviour, nearest first.
---@param repo boceto.Repository
---@param params { name: string }
function M.duplicates(repo, params)
  return repo:duplicates_of(check(repo:get(params.name)))
end

---The path of what is selected, if that is an empty state or a blank node.
---@param drawing boceto.Behaviour
---@param at? boceto.editor.Address
---@return string?
local function vacancy(drawing, at)
  local part = at and address.at(drawing, at)
  if not part then
    return nil
  elseif not drawing.root then
    local path = levels.path({ level = drawing }, part)
    return path and not (part.actions[1] or part.states[1] or part.tree or part.use) and path or nil
  end
  for node, path in drawing:each_node() do
    if node == part and node.type == "?" then
      return path
    end
  end
end

---The hit fills what is selected if that is empty, and is added otherwise.
---@param repo boceto.Repository
---@param params boceto.editor.Request
function M.insert(repo, params)
  local drawing = check(json.to_behaviour(params.behaviour))
  if drawing.kind == "tree" and not drawing.root then
    drawing.root = { kind = "use", use = params.hit, on_success = {}, on_failure = {}, on_halt = {} }
    check(repo:plan(drawing))
    return { behaviour = drawing:copy(), notes = {} }
  end
  local options = { at = vacancy(drawing, params.at) }
  local result, message, code = repo:insert(drawing, params.hit, options)
  if result then
    return { behaviour = result, notes = {} }
  end
  local sketch, faults = sketches.of(repo, drawing)
  result = check(repo:insert(check(sketch, message, code), params.hit, options))
  return { behaviour = result, notes = left_out(faults) }
end

return M
