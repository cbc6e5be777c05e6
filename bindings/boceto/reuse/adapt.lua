-- Completes a sketch from a case.
local attempt = require "boceto.reuse.attempt"
local cases = require "boceto.reuse.cases"
local drafts = require "boceto.reuse.draft"
local failure = require "boceto.failure"
local machines = require "boceto.reuse.machines"
local similarity = require "boceto.similarity"
local trees = require "boceto.reuse.trees"

---@class boceto.Adaptation
---@field behaviour boceto.Behaviour not yet saved
---@field from string the case
---@field changes boceto.Change[] what was done to the case

---A behaviour made from a case that cannot run, such as one with a foreign node, need only be storable.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour
---@param case boceto.Behaviour
---@return boceto.Behaviour
local function checked(repo, behaviour, case)
  local copy = behaviour:copy()
  local plan, message, code = repo:plan(copy, repo:plan(case) and "running" or "storing")
  local cause = not plan and assert(message):gsub("^.-:%d+: ", "", 1)
  attempt.check(plan, cause and ("with '%s', the result would not run: %s"):format(case.name, cause), code)
  return copy
end

---@param repo boceto.Repository
---@param sketch boceto.Behaviour
---@param case boceto.Behaviour
---@param work? number
---@return boceto.Draft
local function merge(repo, sketch, case, work)
  local apart = {}
  while true do -- each round sets more of the sketch apart
    local draft = drafts.new(repo, sketch, case, { method = "contains", work = work }, apart)
    local _, message, code = attempt.run(sketch.root and trees.merge or machines.merge, draft, not similarity.unstarted[sketch])
    if code ~= drafts.AGAIN then
      return attempt.check(not message and draft or nil, message, code)
    end
  end
end

---@param repo boceto.Repository
---@param sketch boceto.Behaviour
---@param hit boceto.Case
---@param options { name?: string, work?: number }
---@return boceto.Adaptation
local function adapt(repo, sketch, hit, options)
  local case = cases.behaviour(repo, hit)
  local draft = merge(repo, sketch, case, options.work)
  draft:add_variables()
  local result = draft.case.behaviour
  result.name = options.name or not draft.typed and sketch.name ~= case.name and sketch.name or case.name .. " adapted"
  result.description = sketch.description or result.description
  for key, value in pairs(draft.sketch.behaviour.properties) do
    result.properties[key] = value
  end
  return { behaviour = checked(repo, result, case), from = case.name, changes = draft.changes }
end

---@class boceto.Repository
local Repository = require("boceto.repository").Repository

---Completes a sketch from a case: what was drawn wins, and the rest is the case's. Nothing is saved.
---
---    local adapted = assert(repo:adapt("Go To Center --> Kick : canKick", "Center", { name = "Kicker" }))
---    assert(repo:save(adapted.behaviour))
---@param sketch boceto.Behaviour|string
---@param hit? boceto.Case by default the best hit that the sketch can be worked into
---@param options? { name?: string, work?: number }
---@return boceto.Adaptation? adaptation, string? message, string? code
function Repository:adapt(sketch, hit, options)
  options = failure.options(options, { "name", "work" })
  failure.expect("the name", options.name, "string?")
  failure.expect("the sketch", sketch, type(sketch) == "string" and "string" or "table")
  return attempt.run(function()
    local drawn = cases.sketch(self, sketch)
    local hits = hit and { hit } or attempt.check(self:search { sketch = drawn, work = options.work })
    local first = { nil, "the repository has no behaviour to adapt (save or import one)", "unknown" }
    for i, candidate in ipairs(hits) do
      local found = { attempt.run(adapt, self, drawn, candidate, options) }
      if found[1] then
        return found[1]
      end
      first = i == 1 and found or first
    end
    attempt.check(nil, first[2], first[3])
  end)
end
