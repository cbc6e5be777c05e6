-- Merges a draft with its changed file, lists what a merge left unsettled, and settles it.
local address = require "editor.address"
local boceto = require "boceto"
local failure = require "boceto.tools.failure"
local json = require "editor.json"
local merging = require "boceto.tools.merging"
local tables = require "boceto.tools.tables"

local M = {
  on_files = true,
  needs = { merge = "kind ours theirs", settle = "position side" },
}

---@param old table
---@param new table
---@return string lines as `diff` prints them, with no heading
local function differences(old, new)
  local text = tostring((failure.check(boceto.diff(old, new))))
  return (text:gsub("^[^\n]*", ""):gsub("\n  ", "\n"):sub(2))
end

---What each side changed, and the two together. With no ancestor, `ours` is how it differs from theirs.
---@param params { kind: string, ancestor?: table, ours: table, theirs: table } the kind is "behaviour" or "model"
function M.merge(_, params)
  local read = ({ behaviour = json.to_behaviour, model = json.to_model })[params.kind]
  failure.check(read, "the kind is behaviour or model", "invalid")
  local ancestor = params.ancestor and failure.check(read(params.ancestor))
  local ours, theirs = failure.check(read(params.ours)), failure.check(read(params.theirs))
  local merged = failure.check(boceto.merge(ancestor, ours, theirs))
  return {
    merged = params.kind == "model" and json.model(merged) or merged,
    clashes = #merging.conflicts(merged),
    ours = differences(ancestor or theirs, ours),
    theirs = ancestor and differences(ancestor, theirs),
  }
end

---@param params { behaviour?: boceto.Behaviour, model?: boceto.Model }
---@return table
local function subject(params)
  return failure.check(params.behaviour or params.model, "give a behaviour or a game model", "invalid")
end

---@param params { behaviour?: boceto.Behaviour, model?: boceto.Model }
function M.list(_, params)
  local addresses = params.behaviour and address.all(params.behaviour) or {}
  return tables.map(merging.conflicts(subject(params)), function(conflict)
    local _, ours, theirs = merging.wording(conflict)
    return {
      path = conflict.path,
      field = conflict.field,
      ours = ours,
      theirs = theirs,
      address = addresses[conflict.part],
    }
  end)
end

---@param params { behaviour?: boceto.Behaviour, model?: boceto.Model, position: integer, side: string } it counts from 0
function M.settle(_, params)
  local value = subject(params)
  local conflict =
    failure.check(merging.conflicts(value)[params.position + 1], "there is no such conflict", "unknown")
  failure.check(
    params.side == "ours" or params.side == "theirs" or nil,
    "the side is ours or theirs",
    "invalid"
  )
  failure.check(merging.settle(value, conflict, params.side))
  return params.behaviour and params.behaviour:copy() or json.model(value)
end

return M
