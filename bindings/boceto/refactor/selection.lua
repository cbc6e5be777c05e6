-- Edits the nodes that the rows of a query name. All are found before the first is edited, since an edit
-- changes the paths of the nodes below it and beside it.
local failure = require "boceto.host.failure"
local outline = require "boceto.behaviour.outline"
local paths = require "boceto.behaviour.paths"

local M = {}

---@alias boceto.NodeEdit fun(behaviour: boceto.Behaviour, node: boceto.Node): boceto.Node?, string?, string?

---@param rows table[]
---@return table<string, table[]>
function M.by_behaviour(rows)
  failure.expect("the nodes", rows, "table")
  local found = {}
  if rows[1] == nil and next(rows) ~= nil then
    failure.misuse "the nodes are a list of rows (put a single row in braces)"
  end
  for i, row in ipairs(rows) do
    if type(row) ~= "table" or type(row.behaviour) ~= "string" or type(row.path) ~= "string" then
      failure.misuse(("row %d lacks a behaviour or a path (give rows such as those of repo:nodes)"):format(i))
    end
    found[row.behaviour] = found[row.behaviour] or {}
    table.insert(found[row.behaviour], row)
  end
  return found
end

---@param behaviour boceto.Behaviour
---@param row table
---@param node? boceto.Node the one at the row's path
---@return boceto.Node
local function checked(behaviour, row, node)
  if (row.part or "node") ~= "node" then
    local text = "'%s' is a %s, and no node (keep only the rows where part == 'node')"
    failure.stop_at(behaviour, nil, "invalid", text, row.path, row.part)
  elseif not node then
    failure.stop_at(
      behaviour,
      nil,
      "unknown",
      "no node has the path '%s' (ask for the nodes again)",
      row.path
    )
  elseif not row.part and row.text and row.text ~= outline.heading(node) then
    local text = "'%s' is no longer '%s' (ask for the nodes again)"
    failure.stop_at(behaviour, node, "conflict", text, row.path, row.text)
  end
  return node --[[@as boceto.Node]]
end

---Edits each node once, however many rows name it. It stops if one is refused.
---@param behaviour boceto.Behaviour
---@param rows table[] of that behaviour
---@param edit boceto.NodeEdit
---@param aim? fun(behaviour: boceto.Behaviour, node: boceto.Node): boceto.Node what to edit in the place of a row's
---@return string notes one a line
function M.edit(behaviour, rows, edit, aim)
  local sites, by_path, chosen, notes = paths.sites(behaviour), {}, {}, {}
  for _, site in ipairs(sites) do
    if site.kind == "node" then
      by_path[site.path] = by_path[site.path] or site.part
    end
  end
  for _, row in ipairs(rows) do
    local node = checked(behaviour, row, by_path[row.path])
    chosen[aim and aim(behaviour, node) or node] = true
  end
  for i = #sites, 1, -1 do -- an edit may drop what its node holds
    if chosen[sites[i].part] then
      local done, said, code = edit(behaviour, sites[i].part)
      failure.check(done, said, code)
      table.insert(notes, 1, said or "")
    end
  end
  return table.concat(notes, "\n")
end

return M
