---For specs that change a repository: what its files hold, and which of them changed.
local lfs = require "lfs"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local M = {}

---@param folder string
---@return table<string, string> bytes by relative path, without hidden files
function M.snapshot(folder, prefix, found)
  prefix, found = prefix or "", found or {}
  for _, name in ipairs(support.list(folder)) do
    local path = folder .. "/" .. name
    if name:sub(1, 1) ~= "." and lfs.attributes(path, "mode") == "directory" then
      M.snapshot(path, prefix .. name .. "/", found)
    elseif name:sub(1, 1) ~= "." then
      found[prefix .. name] = support.read(path)
    end
  end
  return found
end

---@param folder string
---@param before table<string, string> a snapshot
---@return string[] files that have come, gone or changed since, sorted
function M.changed(folder, before)
  local after, changed = M.snapshot(folder), {}
  for _, file in ipairs(tables.keys(tables.copy(before, tables.copy(after)))) do
    changed[#changed + 1] = before[file] ~= after[file] and file or nil
  end
  return changed
end

return M
