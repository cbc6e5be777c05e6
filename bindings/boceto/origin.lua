-- Copies tables that a script wrote, so that messages about them blame the script's line.
local core = require "boceto.core"

local M = {}

-- Deeper than the core accepts, so that the refusal is the core's.
local MAX_DEPTH = 2000

---@param value any
---@param line? integer
---@param open table<table, table> the tables being copied, so that a cycle stays one
---@param depth integer
---@return any
local function copy(value, line, open, depth)
  if type(value) ~= "table" or open[value] or depth > MAX_DEPTH then
    return open[value] or value
  end
  local twin = {}
  open[value], core.lines[twin] = twin, line
  for key, item in pairs(value) do
    twin[key] = copy(item, line, open, depth + 1)
  end
  open[value] = nil
  return twin
end

---A deep copy, noted as coming from the line that called the caller.
---@param value table
---@return table
function M.adopt(value)
  local caller, level = debug.getinfo(3, "Sl"), 3
  while caller and caller.currentline < 0 do -- past pcall and the like
    level = level + 1
    caller = debug.getinfo(level, "Sl")
  end
  local twin = copy(value, caller and caller.currentline, {}, 0)
  core.files[twin] = caller and (caller.source:match "^@(.*)" or caller.short_src)
  return twin
end

return M
