-- Keeps the list of what is generated true to a change. The files follow when they are next generated.
local failure = require "boceto.host.failure"
local lists = require "boceto.generate.list"

local M = {}

---@param repo boceto.Repository
---@param name string a behaviour's
---@param new string
function M.rename(repo, name, new)
  local list = lists.read(repo)
  if not list.labels[name] then
    return
  end
  for _, entry in ipairs(list.entries) do
    for i, listed in ipairs(entry.behaviours) do
      entry.behaviours[i] = listed == name and new or listed
    end
  end
  list.labels[name] = nil
  list:admit { new }
  failure.check(list:save())
end

---@param repo boceto.Repository
---@param doomed table<string, true> behaviours
function M.delete(repo, doomed)
  local list, found = lists.read(repo), false
  for _, entry in ipairs(list.entries) do
    found = lists.leave_out(entry, doomed) or found
  end
  if found then
    failure.check(list:save())
  end
end

return M
