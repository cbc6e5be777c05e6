-- Pastes states and transitions into a machine.
local address = require "editor.address"
local drawings = require "boceto.tools.drawings"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"

local M = {
  needs = { paste = "behaviour at source level selection" },
}

---@class boceto.editor.Pasting
---@field behaviour boceto.Behaviour
---@field at boceto.editor.Address the level to paste into, at whose end the new parts go
---@field source boceto.Behaviour the behaviour that was copied from, as it was then
---@field level boceto.editor.Address in the source
---@field selection boceto.editor.Address[] parts of that level

---@param params boceto.editor.Pasting
function M.paste(_, params)
  local behaviour, original = params.behaviour, params.source
  local selected = tables.map(params.selection, function(at)
    return address.at(original, at)
  end)
  local into, from = address.at(behaviour, params.at), address.at(original, params.level)
  failure.check(drawings.paste(behaviour, into, original, from, selected))
  return { behaviour = behaviour:copy() }
end

return M
