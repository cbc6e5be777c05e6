-- Lists what a merge left unsettled in a behaviour or in the game model, and settles it.
local address = require "editor.address"
local failure = require "boceto.tools.failure"
local json = require "editor.json"
local merging = require "boceto.tools.merging"
local tables = require "boceto.tools.tables"

local M = {
  needs = { settle = "position side" },
}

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
