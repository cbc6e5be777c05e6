-- The link to a repository's game, which all tabs share. It refuses through `failure.stop`.
local failure = require "boceto.tools.failure"
local tables = require "boceto.tools.tables"

local M = {}

local MAX_NEWS = 20

---@class boceto.editor.News: boceto.News
---@field revision integer
---@field track? integer that of the agent which met a breakpoint

---@class boceto.editor.Station: boceto.editor.Source
---@field link boceto.Link
---@field revision integer grows whenever the list of agents may have changed
---@field news boceto.editor.News[] the latest
local Station = {}
Station.__index = Station

---@type table<boceto.Repository, boceto.editor.Station>
local stations = {}

---@param repo boceto.Repository
---@return boceto.editor.Station? station, string? message, string? code
function M.find(repo)
  if not stations[repo] then
    return nil, "the editor is not listening for a game (press Listen)", "closed"
  end
  return stations[repo]
end

---@param repo boceto.Repository
---@return boceto.editor.Station
function M.listen(repo)
  stations[repo] = stations[repo]
    or setmetatable({ link = failure.check(repo:listen()), revision = 1, news = {}, tracks = {} }, Station)
  return stations[repo]
end

---@param repo boceto.Repository
function M.stop(repo)
  if stations[repo] then
    stations[repo].link:close()
  end
  stations[repo] = nil
end

function M.serve_all()
  for _, station in pairs(stations) do
    station:serve()
  end
end

function Station:serve()
  for _, heard in ipairs(self.link:poll(0)) do
    self.revision = self.revision + 1
    local news = tables.copy({ revision = self.revision }, heard --[[@as table]])
    for number, track in ipairs(heard.what == "paused" and heard.agent and self.tracks or {}) do
      if track.id == heard.agent then
        news.track = number
      end
    end
    self.news[#self.news + 1] = heard.what ~= "agents" and news or nil
    if #self.news > MAX_NEWS then
      table.remove(self.news, 1)
    end
  end
end

---@return boceto.LiveAgent[]
function Station:agents()
  return self.link:agents()
end

---@param agent integer
---@param left? boceto.Track is no longer followed, unless it has breakpoints
---@return boceto.Track
function Station:follow(agent, left)
  local track = failure.check(self.link:follow(agent))
  if left and left ~= track and not left.breakpoints[1] then
    self.link:unfollow(left)
  end
  self.revision = self.revision + 1
  return track
end

return M
