-- Puts a conflict in words.
local core = require "boceto.core"
local json = require "boceto.host.json"
local paths = require "boceto.behaviour.paths"
local tables = require "boceto.host.tables"

local M = {}

---@param value any
---@return string
local function spell(value)
  if value == nil or type(value) == "table" and next(value) == nil then
    return "nothing"
  elseif type(value) ~= "table" then
    return type(value) == "number" and core.number(value) or tostring(value)
  elseif value[1] ~= nil then
    return table.concat(tables.map(value, spell), ", ")
  elseif value.from and not value.kind then
    return ("%s --> %s"):format(value.from, value.to or "(stay)")
  end
  local label = value.kind and paths.label(value) or value.name or value.id and "#" .. tostring(value.id)
  local inner = type(value.children) == "table" and value.children
    or type(value.states) == "table" and value.states
  return label and tostring(label) .. (inner and inner[1] and (" [%s]"):format(spell(inner)) or "")
    or json.encode(value)
end

---A conflict in words, and what each side has.
---@param conflict boceto.Conflict
---@return string line the whole of it, cut short where a value has several lines
---@return string ours, string theirs
function M.of(conflict)
  local name, ours, theirs = conflict.field:gsub("#%d+$", ""), spell(conflict.ours), spell(conflict.theirs)
  local place = conflict.path ~= "" and conflict.path .. ": " or ""
  if name == "removed" then
    local by_ours = conflict.theirs == "ours"
    local text = "%s%s does not have it, and %s added, changed or used it"
    return text:format(place, theirs, by_ours and "theirs" or "ours"),
      by_ours and "removed" or "kept",
      by_ours and "kept" or "removed"
  elseif name == "fault" then
    return ("%sthe two sides' edits do not fit together: %s"):format(place, theirs), theirs, theirs
  elseif name == "place" then
    ours, theirs =
      ours == "" and "the top level" or "in " .. ours, theirs == "" and "the top level" or "in " .. theirs
  end
  local text = ours == theirs and "%s%s: each side has its own %s" or "%s%s: ours has %s; theirs has %s"
  return text:format(place, conflict.field, ours:gsub("\n.*", "…"), (theirs:gsub("\n.*", "…"))),
    ours,
    theirs
end

return M
