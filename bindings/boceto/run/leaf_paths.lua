-- Refuses, through `failure.stop`, an expected `active` or `leaves` that the shape of a machine rules out.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"

local M = {}

---The path of each state and node, as text with slashes.
---@alias boceto.PartPaths table<boceto.Part, string>

---@param plan boceto.Linked
---@return boceto.PartPaths
function M.of(plan)
  local named, paths = core.places(plan), {}
  for _, part in ipairs(plan:describe().parts) do
    local place = named[part.number]
    paths[part] = place.is_place and table.concat(place.path, "/") or nil
  end
  return paths
end

---@param paths boceto.PartPaths
---@param part boceto.Part
---@param listed? string[] every leaf; without it, the part is to be the first
---@return string? reason why the part cannot be such a leaf
local function objection(paths, part, listed)
  for _, child in ipairs(part.kind == "state" and part.children or {}) do
    if paths[child] then
      return ("'%s' has states inside it"):format(paths[part])
    end
  end
  local at = part
  while at.parent do
    for _, region in ipairs(at.parent.regions and at.parent.children or {}) do
      local path, is_listed = paths[region], false
      for _, leaf in ipairs(path and listed or {}) do
        is_listed = is_listed or (leaf .. "/"):sub(1, #path + 1) == path .. "/"
      end
      if region == at and not listed then
        break
      elseif path and not is_listed then
        return ("the region '%s' %s"):format(path, listed and "is active too" or "comes first")
      end
    end
    at = assert(at.parent)
  end
end

---@param paths boceto.PartPaths
---@param key string
---@param wanted string
---@param listed? string[]
local function check(paths, key, wanted, listed)
  local reasons = {}
  for part, path in pairs(paths) do
    if path == wanted then
      local reason = objection(paths, part, listed)
      if not reason then
        return
      end
      reasons[reason] = true
    end
  end
  if next(reasons) then
    local text = "that '%s' can never hold, since %s (use 'in' to ask about one state)"
    failure.stopf("invalid", text, key, tables.keys(reasons)[1])
  end
end

---@param paths boceto.PartPaths
---@param expect boceto.Expectation
function M.check(paths, expect)
  if expect.active then
    check(paths, "active", table.concat(expect.active, "/"))
  end
  local listed = tables.map(expect.leaves or {}, function(path)
    return table.concat(path, "/")
  end)
  for _, leaf in ipairs(listed) do
    check(paths, "leaves", leaf, listed)
  end
end

return M
