-- Carries a draft over a change of the game model that the editor did not make, such as a command's.
local documents = require "boceto.tools.documents"
local json = require "editor.json"
local tables = require "boceto.tools.tables"

local M = {}

---The declarations of a list that another lacks, grouped by all but their names.
---@param list table[]
---@param other table[]
---@return table<string, string[]>
local function only_in(list, other)
  local groups, shared = {}, tables.by_name(other)
  for _, declaration in ipairs(list) do
    if not shared[declaration.name] then
      local shape = json.encode(tables.copy({ name = "" }, tables.copy(declaration)))
      groups[shape] = groups[shape] or {}
      table.insert(groups[shape], declaration.name)
    end
  end
  return groups
end

---What became of each declaration that went. It was renamed if one, and no other, came in its likeness.
---@param before table[]
---@param after table[]
---@return table<string, string|false>
local function fates(before, after)
  local found, came = {}, only_in(after, before)
  for shape, names in pairs(only_in(before, after)) do
    for _, name in ipairs(names) do
      found[name] = #names == 1 and #(came[shape] or {}) == 1 and came[shape][1]
    end
  end
  return found
end

---Gives a behaviour the new names of what it uses.
---@param behaviour boceto.Behaviour is changed
---@param before boceto.Model
---@param after boceto.Model
---@return string[] renamed, string[] lost in words
function M.carry(behaviour, before, after)
  local by_kind, renamed, lost = {}, {}, {}
  for kind, about in pairs(documents.KINDS) do
    by_kind[kind] = fates(before[about.list] or {}, after[about.list] or {})
  end
  documents.mentions(before)(behaviour, function(mention)
    local fate = (by_kind[mention.kind] or {})[mention.name]
    if fate ~= nil then
      local what = ("the %s '%s'"):format(documents.KINDS[mention.kind].noun, mention.name)
      if fate then
        renamed[("%s is now '%s'"):format(what, fate)] = true
      else
        lost[what] = true
      end
    end
    return fate or nil
  end)
  return tables.keys(renamed), tables.keys(lost)
end

return M
