-- Walks through the log of a real game, with `repo:open_log`.
local core = require "boceto.core"
local files = require "boceto.files"
local lfs = require "lfs"
local places = require "editor.try.places"
local runs = require "editor.try.runs"
local uploads = require "editor.uploads"

local M = {
  slow = { start = true, seek = true },
  needs = { start = "behaviour path", seek = "id" },
}

local MAX_BYTES = 8 << 20 -- read in one request, which other logs wait for

---@param path string
---@return nil, string message, string code
local function too_long(path)
  local text = "%s: is longer than %d MiB (cut it, or use 'boceto debug --log')"
  return nil, text:format(path, MAX_BYTES >> 20), "limit"
end

---The real path of a file of the repository. Whether something exists outside is not revealed.
---@param repo boceto.Repository
---@param path string relative to the repository
---@param read integer how many of its bytes have been read already
---@return string? path, string? message, string? code
local function inside(repo, path, read)
  local root = assert(core.real_path(repo.path)) .. "/"
  local real = not path:find "\0" and core.real_path(path:find "^/" and path or root .. path)
  if not real or real:sub(1, #root) ~= root or files.mode(real) ~= "file" then
    return nil, path .. ": no such file in the repository (have the game write its log there)", "missing"
  elseif lfs.attributes(real, "size") - read > MAX_BYTES then
    return too_long(path)
  end
  return real
end

---@param repo boceto.Repository
---@param params table
---@return boceto.Log? log, string? message, string? code
local function replay_text(repo, params)
  if #params.text > MAX_BYTES then
    return too_long(params.path)
  end
  local stored <close> = uploads.store { { name = params.path, text = params.text .. "\n" } }
  local log, message, code = repo:open_log(params.behaviour, stored.paths[1], { agent = params.agent })
  return log, stored:unplaced(message), code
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
  local log, message, code
  if params.text then
    log, message, code = replay_text(repo, params)
  else
    local path
    path, message, code = inside(repo, params.path, 0)
    if path then
      log, message, code = repo:open_log(params.behaviour, path, { agent = params.agent })
    end
  end
  if not log then
    return nil, message, code
  end
  runs.drop(params.replaces)
  runs.seek(log, params.text and 1 or log:length())
  return {
    id = runs.keep(repo, "log", { log = log, path = not params.text and params.path or nil }),
    places = places.list(log.chart, params.behaviour),
    moment = report(log),
  }
end

---Reads what the game has added, then goes to a tick, by default the last.
---@param repo boceto.Repository
---@param params { id: string, position?: integer }
function M.seek(repo, params)
  local run, message, code = runs.find(repo, "log", params.id)
  local ok = run
  if run and run.path then
    ok, message, code = inside(repo, run.path, run.log.offset) -- it may have become a link
    if ok then
      run.log.path = ok
      ok, message, code = run.log:refresh()
    end
  end
  if not ok then
    return nil, message, code
  end
  runs.seek(run.log, params.position or run.log:length())
  return report(run.log)
end

return M
