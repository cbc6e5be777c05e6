-- Keeps the line-ups in teams/ true to a change. Only the lines that have to change are touched.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local lineups = require "boceto.store.lineups"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"

local M = {}

---Has the line-ups follow a behaviour that is about to be renamed.
---@param repo boceto.Repository
---@param name string
---@param new string
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.rename(repo, name, new, report)
  local users = {}
  lineups.mentions(repo, function(player, path, _, stored)
    users[path] = users[path] or player == name and stored or nil
  end, report)
  local known = next(users) and repo:names() or {}
  for _, path in ipairs(tables.keys(users)) do
    local text = core.decode(users[path].bytes):gsub("[^\r\n]+", function(line)
      local player, comment = lineups.split(line, known)
      local parted = comment ~= "" and new:find "#" and "\n" or "" -- or the two could not be told apart
      return player == name and (line:match "^\u{FEFF}%s*" or line:match "^%s*") .. new .. parted .. comment
    end)
    failure.check(transaction.stage(repo, users[path], text))
  end
end

return M
