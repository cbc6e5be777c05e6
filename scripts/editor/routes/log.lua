-- Walks through the log of a real game, with `repo:open_log`.
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local lfs = require "lfs"
local places = require "editor.try.places"
local playing = require "boceto.tools.playing"
local runs = require "editor.try.runs"
local uploads = require "editor.uploads"

local check = failure.check

local M = {
  slow = true,
  needs = { start = "behaviour path", seek = "id" },
}

local MAX_BYTES = 8 << 20 -- read in one request, which other logs wait for

---@param path string
---@param size integer
local function check_size(path, size)
  if size > MAX_BYTES then
    local text = "%s: is longer than %d MiB (cut it, or use 'boceto debug --log')"
    failure.stop(text:format(path, MAX_BYTES >> 20), "limit")
  end
end

---The real path of a file of the repository. Whether something exists outside is not revealed.
---@param repo boceto.Repository
---@param path string relative to the repository
---@param read integer how many of its bytes have been read already
---@return string path
local function inside(repo, path, read)
  local root = assert(files.real_path(repo.path)) .. "/"
  local real = not path:find "\0" and files.real_path(path:find "^/" and path or root .. path)
  if not real or real:sub(1, #root) ~= root or files.mode(real) ~= "file" then
    failure.stop(path .. ": no such file in the repository (have the game write its log there)", "missing")
  end
  ---@cast real string
  check_size(path, lfs.attributes(real, "size") - read)
  return real
end

---@param repo boceto.Repository
---@param params table
---@return boceto.Log
local function open(repo, params)
  local options = { agent = params.agent }
  if not params.text then
    return check(repo:open_log(params.behaviour, inside(repo, params.path, 0), options))
  end
  check_size(params.path, #params.text)
  local stored <close> = uploads.store { { name = params.path, text = params.text .. "\n" } }
  local log, message, code = repo:open_log(params.behaviour, stored.files[1], options)
  return check(log, uploads.unplaced(stored, message), code)
end

---@param log boceto.Log
---@return table
local function report(log)
  local moment = places.moment(log)
  moment.agent, moment.agents = log.agent, log.agents
  return moment
end

---Opens a file of the repository, or the `text` of one that is called `path`.
---@param repo boceto.Repository
---@param params { behaviour: boceto.Behaviour, path: string, text?: string, agent?: integer, replaces?: string }
function M.start(repo, params)
  local log = open(repo, params)
  runs.seek(log, params.text and 1 or log:length())
  return {
    id = runs.keep(
      repo,
      "log",
      { log = log, path = not params.text and params.path or nil },
      params.replaces
    ),
    places = places.list(playing.places(log), params.behaviour),
    moment = report(log),
  }
end

---Reads what the game has added, then goes to a tick, by default the last.
---@param repo boceto.Repository
---@param params { id: string, position?: integer }
function M.seek(repo, params)
  local run = check(runs.find(repo, "log", params.id))
  if run.path then
    run.log.path = inside(repo, run.path, run.log.offset) -- it may have become a link
    check(run.log:refresh())
  end
  runs.seek(run.log, params.position or run.log:length())
  return report(run.log)
end

return M
