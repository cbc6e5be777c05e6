-- Pairs the rows of two queries that agree in some columns.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---The columns that must agree.
---@param on string|table<string|integer, string>
---@return string[] ours, string[] theirs
function M.keys(on)
  local ours, theirs = {}, {}
  local wanted = type(on) == "table" and on or { on } ---@type table<string|integer, string>
  for key, name in pairs(wanted) do
    failure.expect("a column to join on", name, "string")
    theirs[#ours + 1] = core.normalise(name) or name
    ours[#ours + 1] = type(key) == "string" and core.normalise(key) or theirs[#ours + 1]
  end
  if not ours[1] then
    failure.misuse 'no column to join on (name one, as in { behaviour = "name" })'
  end
  return ours, theirs
end

---What their columns are called beside ours. One that would only repeat our key is left out.
---@param ours string[]
---@param theirs string[]
---@param our_keys string[]
---@param their_keys string[]
---@param prefix string
---@return (string|false)[]
function M.names(ours, theirs, our_keys, their_keys, prefix)
  local names, taken = {}, tables.copy(ours)
  if prefix == "" then
    failure.misuse "the prefix is empty (give one, or select columns whose names differ)"
  end
  for i, name in ipairs(theirs) do
    local is_repeat = our_keys[tables.position(their_keys, name)] == name
    while tables.position(taken, name) or name ~= theirs[i] and tables.position(theirs, name) do
      name = prefix .. name
    end
    names[i], taken[#taken + 1] = not is_repeat and name, name
  end
  return names
end

---Follows a row's keys down a tree that has a level for each, and visits the leaves that they lead to.
---@param node table
---@param getters boceto.Getter[]
---@param level integer
---@param row table
---@param grows boolean it makes the branches that are missing
---@param visit fun(leaf: integer[])
local function descend(node, getters, level, row, grows, visit)
  if not getters[level] then
    return visit(node)
  end
  local cell = getters[level](row)
  for _, value in ipairs(type(cell) == "table" and cell or { cell }) do
    if grows and value == value then
      node[value] = node[value] or {}
    end
    if node[value] then
      descend(node[value], getters, level + 1, row, grows, visit)
    end
  end
end

---New rows, in the order of ours and then of theirs.
---@param ours boceto.Grid with the columns that must agree
---@param theirs boceto.Grid likewise
---@param added boceto.Grid their columns, under the names that they get
---@param keep? boolean also those of ours that agree with none
---@return table[]
function M.join(ours, theirs, added, keep)
  local tree, joined = {}, {}
  for position, row in ipairs(theirs.rows) do
    descend(tree, theirs.getters, 1, row, true, function(leaf)
      leaf[#leaf + 1] = position
    end)
  end
  local matches
  local function gather(leaf)
    tables.append(matches, leaf)
  end
  for _, row in ipairs(ours.rows) do
    matches = {}
    descend(tree, ours.getters, 1, row, false, gather)
    table.sort(matches)
    for i, position in ipairs(matches) do
      if position ~= matches[i - 1] then -- two lists may agree in several members
        local pair, other = tables.copy(row), theirs.rows[position]
        for at, name in ipairs(added.names) do
          if name then
            pair[name] = added.getters[at](other)
          end
        end
        joined[#joined + 1] = pair
      end
    end
    joined[#joined + 1] = keep and not matches[1] and tables.copy(row) or nil
  end
  return joined
end

return M
