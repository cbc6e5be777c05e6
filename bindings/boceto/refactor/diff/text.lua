-- Differences as text, for people to read.
local columns = require "boceto.host.columns"
local core = require "boceto.core"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local SIGNS = { added = "+", removed = "-", changed = "~", renamed = "~", moved = "~" }

local FLAGS = {}
for _, fields in pairs(schema.shapes) do
  for _, field in ipairs(fields) do
    FLAGS[field.name] = FLAGS[field.name] or field.type == "flag"
  end
end

---@param value any
---@return string
local function spell(value)
  if value == nil then
    return "(none)"
  end
  return value == "" and '""' or type(value) == "number" and core.number(value) or tostring(value)
end

---@param value any
---@return boolean
local function is_long(value)
  return type(value) == "string" and (value:find "\n" ~= nil or #value > 60)
end

---@param value any
---@return string[]
local function lines_of(value)
  local lines = {}
  for line in (value == nil and "" or spell(value) .. "\n"):gmatch "(.-)\r?\n" do
    lines[#lines + 1] = line
  end
  return lines
end

---Adds the lines of two texts from the first that differs to the last.
---@param lines string[]
---@param before any
---@param after any
local function add_block(lines, before, after)
  local old, new, first = lines_of(before), lines_of(after), 1
  while old[first] and old[first] == new[first] do
    first = first + 1
  end
  while #old >= first and #new >= first and old[#old] == new[#new] do
    old[#old], new[#new] = nil, nil
  end
  for _, side in ipairs { { "- ", old }, { "+ ", new } } do
    for i = first, #side[2] do
      lines[#lines + 1] = "      " .. side[1] .. side[2][i]
    end
  end
end

---Adds a part that came or went: what it does on one line, and the rest below.
---@param lines string[]
---@param subject string
---@param difference boceto.DiffEntry
local function add_part(lines, subject, difference)
  local values, inline, below, properties = tables.copy(difference.fields or {}), {}, {}, {}
  local when = (values.on and " on " .. values.on or "")
    .. (values.when and " when " .. values.when:gsub("%s+", " ") or "")
  values.on, values.when, values.kind = nil, nil, not values.action and values.kind or nil
  for _, field in ipairs(tables.keys(values)) do
    local value, property = values[field], field:match "^properties%.(.*)"
    local text = value == true and FLAGS[field] and field or field .. ": " .. spell(value)
    if property then
      properties[#properties + 1] = property .. " = " .. spell(value)
    else
      table.insert(
        (is_long(value) or field == "description" or field:find "^allow%.") and below or inline,
        text
      )
    end
  end
  below[#below + 1] = properties[1] and "properties: " .. table.concat(properties, ", ")
  lines[#lines + 1] = subject .. when .. (inline[1] and " (" .. table.concat(inline, "; ") .. ")" or "")
  for _, text in ipairs(below) do
    lines[#lines + 1] = "      " .. text:gsub("\r?\n", "\n        ")
  end
end

---@param lines string[]
---@param difference boceto.DiffEntry
local function add(lines, difference)
  local change, before, after = difference.change, difference.before, difference.after
  local path = difference.path ~= "" and " " .. difference.path or ""
  local subject = ("  %s %s%s"):format(SIGNS[change], difference.part, path)
  if change == "renamed" then
    lines[#lines + 1] = ("%s: renamed from %s"):format(subject, before)
  elseif change == "moved" then
    lines[#lines + 1] = ("%s: now after %s"):format(subject, difference.follows)
  elseif change == "changed" and (is_long(before) or is_long(after)) then
    lines[#lines + 1] = ("%s: %s"):format(subject, difference.field)
    add_block(lines, before, after)
  elseif change == "changed" then
    lines[#lines + 1] = ("%s: %s: %s => %s"):format(subject, difference.field, spell(before), spell(after))
  else
    add_part(lines, subject, difference)
  end
end

---A heading for each behaviour and for the game model, and under it a line for each difference.
---@param differences boceto.DiffEntry[]
---@return string
function M.text(differences)
  local lines, current = {}, nil
  for _, difference in ipairs(differences) do
    local heading = difference.behaviour and "behaviour " .. difference.behaviour or "game model"
    if heading ~= current then
      lines[#lines + 1], current = heading, heading
    end
    add(lines, difference)
  end
  return columns.harmless(table.concat(lines, "\n"))
end

return M
