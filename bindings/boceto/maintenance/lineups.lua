-- Keeps the line-ups in teams/ true to a change. Only the lines that have to change are touched.
local core = require "boceto.core"
local files = require "boceto.files"
local lineups = require "boceto.lineups"
local refusal = require "boceto.refusal"
local repository = require "boceto.repository"
local tables = require "boceto.tables"
local transaction = require "boceto.transaction"

local M = {}

---Hears of every player of every line-up, as the open transaction has left them.
---@param repo boceto.Repository
---@param visit fun(name: string, path: string, line: integer, stored: boceto.Stored)
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.mentions(repo, visit, report)
  local listed = lineups.list(repo.path)
  local known = next(listed) and repo:names() or {}
  for _, lineup in ipairs(tables.keys(listed)) do
    local file, path, players = listed[lineup], files.join(repo.path, listed[lineup]), nil
    local bytes, message, code = repository.bytes(repo, file)
    if bytes then
      players, message, code = lineups.parse(bytes, path, known)
    end
    if report and message then
      report { file = path, message = message, code = code }
    else
      for _, player in ipairs(refusal.check(players, message, code)) do
        visit(player.name, path, player.line, { file = file, bytes = bytes })
      end
    end
  end
end

---Has the line-ups follow a behaviour that is about to be renamed.
---@param repo boceto.Repository
---@param name string
---@param new string
function M.rename(repo, name, new)
  local users = {}
  M.mentions(repo, function(player, path, _, stored)
    users[path] = users[path] or player == name and stored or nil
  end)
  local known = next(users) and repo:names() or {}
  for _, path in ipairs(tables.keys(users)) do
    local text = core.decode(users[path].bytes):gsub("[^\r\n]+", function(line)
      local player, comment = lineups.split(line, known)
      local parted = comment ~= "" and new:find "#" and "\n" or "" -- or the two could not be told apart
      return player == name and (line:match "^\u{FEFF}%s*" or line:match "^%s*") .. new .. parted .. comment
    end)
    refusal.check(transaction.stage(repo, users[path], text))
  end
end

return M
