-- Writes a match as one page for a browser, a row at a time. record.js reads the rows back.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local json = require "boceto.host.json"
local methods = require "boceto.host.methods"
local scenes = require "boceto.play.replay.scenes"
local streams = require "boceto.host.stream"
local tables = require "boceto.host.tables"

local M = {}

local SCRIPTS = { "scene.js", "heat.js", "record.js", "player.js" }
local RESOLUTION = 4000 -- places along the scene's longer side
local PLACE = { x = true, y = true, heading = true }

---@class boceto.ReplayHeading
---@field scene table as the world gives it
---@field players { side: string, number: integer, behaviour?: string }[] in the order of each frame's agents
---@field west string the team's name
---@field east string
---@field about? string a line under the score

---@class boceto.Replay
---@field package stream boceto.Stream
---@field package closed? boolean
---@field package unit number
---@field package count integer of players
---@field package numbers integer[] the last row's, in full
---@field package rest table<string, any> what the page knows besides
local Replay = {}
Replay.__index = Replay

---@param name string
---@return string
local function asset(name)
  local folder = files.split(assert(package.searchpath("boceto.play.replay", package.path)))
  return assert(files.read(files.join(folder, name)))
end

---The page up to its record, with the modules joined into one.
---@return string
local function page()
  local modules = {}
  for i, name in ipairs(SCRIPTS) do
    modules[i] = asset(name):gsub("\nimport [^\n]*", "")
  end
  return (
    asset("page.html"):gsub("{{(%a+)}}", { style = asset "page.css", script = table.concat(modules, "\n") })
  )
end

---JSON with no "<", so that no text can end the element that holds it.
---@param value any
---@return string
local function encode(value)
  return (json.encode(value):gsub("<", "\\u003c"))
end

---What an agent or the ball has besides its place, and whether it has a heading.
---@param body table
---@return table
local function besides_place(body)
  local rest = { heading = body.heading and true }
  for key, value in pairs(body) do
    if not PLACE[key] then
      rest[key] = value
    end
  end
  return json.object(rest)
end

---@package
---@param ... string
function Replay:write(...)
  if self.closed then
    failure.misuse "the replay is closed"
  end
  self.stream:write(...)
end

---Adds a tick.
---@param frame table a world's frame, with `time`, `score` and each agent's `active` and any `leaves`
function Replay:add(frame)
  failure.expect("the frame", frame, "table")
  failure.expect("the frame's agents", frame.agents, "table")
  local row, changed = {}, {}
  local function number(value, unit)
    local at = #row + 1
    local last = self.numbers[at] or 0
    local whole = type(value) == "number" and math.tointeger((value / unit + 0.5) // 1) or last
    row[at], self.numbers[at] = whole - last, whole
  end
  local function other(key, value)
    if not tables.equal(value, self.rest[key]) then
      changed[key], self.rest[key] = value, tables.deep_copy(value)
    end
  end
  number(frame.time, 1)
  for i = 1, self.count + 1 do
    local body = i <= self.count and (frame.agents[i] or { hidden = true }) or frame.ball or false
    number(body and body.x, self.unit)
    number(body and body.y, self.unit)
    number(body and body.heading, math.rad(1))
    other(tostring(i - 1), body and besides_place(body))
  end
  other("score", frame.score)
  local things = frame.things or {}
  other("things", #things)
  for i, thing in ipairs(things) do
    other("t" .. i - 1, thing)
  end
  while row[#row] == 0 and #row > 1 do
    row[#row] = nil
  end
  self:write("[", table.concat(row, ","), next(changed) and "," .. encode(changed) or "", "]\n")
end

---Ends the page. Closing it again does nothing.
---@param fault? string why the match stopped early, which the page shows
---@return true? ok, string? message, string? code
function Replay:close(fault)
  if not self.closed then
    self:write(fault and encode { fault = fault } .. "\n" or "", "</script>\n</body>\n</html>\n")
    self.closed = true
  end
  return self.stream:close()
end

function Replay:__close()
  self:close()
end

---Begins a page that replays a match in a browser. It replaces an earlier replay, and fails with the
---code "exists" for any other file.
---@param path string
---@param heading boceto.ReplayHeading
---@return boceto.Replay? replay, string? message, string? code
function M.open(path, heading)
  failure.expect("the path", path, "string")
  failure.expect("the heading", heading, "table")
  failure.options(heading, { "about", "east", "players", "scene", "west" })
  local _, fault = scenes.checked(heading.scene)
  if fault then
    return nil, ("%s: cannot draw the world: %s"):format(path, fault), "invalid"
  end
  failure.expect("the players", heading.players, "table")
  local stream, message, code = streams.open(path, "replay")
  if not stream then
    return nil, message, code
  end
  local bounds = heading.scene.bounds
  local unit = math.max(bounds.right - bounds.left, bounds.top - bounds.bottom) / RESOLUTION
  local replay = { stream = stream, unit = unit, count = #heading.players, numbers = {}, rest = {} }
  setmetatable(replay, Replay):write(page(), encode(tables.copy(heading, { unit = unit })), "\n")
  return replay
end

methods.guard(Replay)

return M
