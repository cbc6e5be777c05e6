-- Behaviours that a generator may change and then link. Tables lose their places on the way into a sandbox
-- and out of it, so these carry them as fields.
local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local parts = require "boceto.behaviour.parts"

local M = {}

---@param repo boceto.Repository
---@param wanted any a behaviour, or the name of one
---@return table? copy, string? message, string? code only nil if the library has none of that name
function M.lend(repo, wanted)
  if type(wanted) ~= "string" and type(wanted) ~= "table" then
    return nil, "job.get takes a behaviour or its name", "script"
  end
  local found, message, code = wanted, nil, nil
  if type(wanted) == "string" then
    found, message, code = repo:get(wanted)
  end
  if not found then
    return nil, code ~= "unknown" and message or nil, code
  end
  ---@type table
  local copy = setmetatable(behaviours.copy(found --[[@as table]]), nil)
  parts.walk(copy, function(part)
    part.line = core.lines[part]
  end)
  copy.file = core.files[copy]
  return copy
end

---@param wanted any what a generator asks the plan of
---@return any wanted with the places of a copy where the core finds them
function M.take_back(wanted)
  if type(wanted) == "table" and (wanted.line or wanted.file) then
    core.files[wanted], wanted.file = type(wanted.file) == "string" and wanted.file or nil, nil
    parts.walk(wanted, function(part)
      core.lines[part], part.line = math.tointeger(part.line), nil
    end)
  end
  return wanted
end

return M
