-- What the canvas of a tree needs of the library.
local addresses = require "editor.address"
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"
local views = require "editor.view"

local M = { needs = { used = "name", extract = "behaviour address name" } }

---What a name runs, to be shown in place.
---@param repo boceto.Repository
---@param params { name: string }
---@return boceto.Behaviour
function M.used(repo, params)
  return failure.check(views.base_of(repo, params.name))
end

---Makes two drafts of one: the node at `address` becomes the behaviour `name`, which the first then uses.
---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, address: boceto.editor.Address, name: string }
function M.extract(repo, params)
  local wanted = addresses.at(params.behaviour, params.address)
  for node, path in params.behaviour:each_node() do
    if node == wanted then
      local report = failure.check(repo:extract(params.behaviour, path --[[@as string]], params.name))
      local notes = tables.map(report.notes, function(note)
        return note.message
      end)
      return { behaviour = report.drafts[1], extracted = report.drafts[2], notes = notes }
    end
  end
  return nil, "the behaviour has no node at that address", "unknown"
end

return M
