-- Files that a game or Boceto wrote: recordings, and observers' logs. It refuses through `failure.stop`.
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local lfs = require "lfs"
local tables = require "boceto.tools.tables"
local uploads = require "editor.uploads"

local check = failure.check

local M = {}

local MAX_LOG = 8 << 20 -- bytes read in one request, which a game waits for

---What the Game panel looks into: a file, or the running game.
---@class boceto.editor.Source
---@field tracks (boceto.Track|boceto.Log)[] those that were followed, which the page names by position
---@field agents fun(self: any): { id: number, label: string, behaviour: string }[]
---@field follow fun(self: any, agent: integer, left?: any): boceto.Track|boceto.Log

---@class boceto.editor.Replay: boceto.editor.Source
---@field refresh fun(timeline?: any) reads what has been added
---@field close? fun()

---@param path string
---@param size integer
local function check_size(path, size)
  if size > MAX_LOG then
    local text = "%s: is longer than %d MiB (cut it, or use 'boceto debug --log')"
    failure.stop(text:format(path, MAX_LOG >> 20), "limit")
  end
end

---The real path of a file of the repository. Whether something exists outside is not revealed.
---@param repo boceto.Repository
---@param path string relative to the repository
---@return string path
local function inside(repo, path)
  local root = assert(files.real_path(repo.path)) .. "/"
  local real = not path:find "\0" and files.real_path(path:find "^/" and path or root .. path)
  if not real or real:sub(1, #root) ~= root or files.mode(real) ~= "file" then
    failure.stop(path .. ": no such file in the repository (have the game write it there)", "missing")
  end
  return real --[[@as string]]
end

---Calls a function with the path of a file. One that was uploaded is there only meanwhile.
---@param repo boceto.Repository
---@param file { path: string, text?: string, bytes?: string }
---@param open fun(path: string): any, string?, string?
---@return any opened, string? message, string? code
local function with_path(repo, file, open)
  if not (file.text or file.bytes) then
    return open(inside(repo, file.path))
  end
  uploads.check_name(file.path)
  local text = file.text and file.text .. "\n"
  local stored <close> = uploads.store { { name = file.path, text = text, bytes = file.bytes } }
  local opened, message, code = open(stored.files[1])
  return opened, uploads.unplaced(stored, message), code
end

---@param repo boceto.Repository
---@param file { path: string, name?: string, text?: string, bytes?: string }
---@return boceto.editor.Replay
local function of_log(repo, file)
  local name = check(file.name, file.path .. ": is no recording (for a log, first open its saved behaviour)")
  local function open(agent)
    return check(with_path(repo, file, function(path)
      check_size(file.path, lfs.attributes(path, "size") --[[@as integer]])
      return repo:open_log(name, path, { agent = agent })
    end))
  end
  local latest, logs = open(), {}
  return {
    tracks = {},
    agents = function()
      return tables.map(latest.agents, function(id)
        return { id = id, label = "Agent " .. id, behaviour = name }
      end)
    end,
    follow = function(_, agent)
      logs[agent] = logs[agent] or latest.agent == agent and latest or open(agent)
      return logs[agent]
    end,
    refresh = function(log)
      latest = log or latest
      if not (file.text or file.bytes) then
        latest.path = inside(repo, file.path) -- it may have become a link
        check_size(file.path, lfs.attributes(latest.path, "size") - latest.offset)
        check(latest:refresh())
      end
    end,
  }
end

---Opens a file of the repository, or one called `path` whose `text` or `bytes` are given.
---@param repo boceto.Repository
---@param file { path: string, name?: string, text?: string, bytes?: string } `name` is a log's behaviour
---@return boceto.editor.Replay
function M.open(repo, file)
  local recording, message, code = with_path(repo, file, function(path)
    return repo:open_recording(path)
  end)
  if code == "syntax" then
    return of_log(repo, file)
  end
  check(recording, message, code)
  return {
    tracks = {},
    agents = function()
      return recording:agents()
    end,
    follow = function(_, agent)
      return check(recording:follow(agent))
    end,
    refresh = function()
      check(recording:refresh())
    end,
    close = function()
      recording:close()
    end,
  }
end

return M
