-- Walks through the log that an observer wrote in a game. Each time on the agent's clock is a tick.
local charts = require "boceto.debug.chart"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local json_lines = require "boceto.host.json_lines"
local methods = require "boceto.host.methods"
local tables = require "boceto.host.tables"
local text_files = require "boceto.host.text_files"
local timeline = require "boceto.debug.timeline"

local HAPPENINGS = { enter = true, exit = true, halt = true, transition = true }
local ADVICE = "give the log of an observer, or of 'boceto trace --log'"

---@class boceto.Log: boceto.Timeline
---@field path string
---@field agent? integer whose lines it reads
---@field agents integer[] all that the log has mentioned
---@field offset integer internal: how many bytes have been read
---@field package decode fun(bytes: string): string
---@field package unread string the text in those bytes that is yet to be taken
---@field package line integer
---@field package known table<integer, boolean>
---@field package by_path table<string, boceto.Part[]>
---@field package running table<boceto.Part, boolean>
local Log = setmetatable({}, { __index = timeline.Timeline })

---@param seen table<string, any>
---@return string? fault
local function malformed(seen)
  local sound =
    { what = HAPPENINGS[seen.what], why = type(seen.why) == "string", time = type(seen.time) == "number" }
  sound.agent = type(seen.agent) == "number" and math.tointeger(seen.agent)
  sound.path = type(seen.path) == "table" and seen.path[1]
  for _, name in ipairs(sound.path and seen.path or {}) do
    sound.path = sound.path and type(name) == "string"
  end
  sound.transition = seen.what == "transition" and type(seen.transition) == "number"
    or seen.what ~= "transition" and seen.transition == nil
  sound.result = seen.result == nil or tables.position({ "success", "failure", "skipped" }, seen.result)
  for _, key in ipairs { "what", "why", "agent", "time", "path", "transition", "result" } do
    if not sound[key] then
      return ("not an observation: '%s' is missing or wrong (%s)"):format(key, ADVICE)
    end
  end
end

---The part that an observation is of. A line with no number, or with that of another version of the
---behaviour, means the first part that has its path, and then its namesakes are given too.
---@param self boceto.Log
---@param seen boceto.Observation
---@return boceto.Part[]
local function parts_of(self, seen)
  local found = {}
  for _, part in ipairs(self.by_path[table.concat(seen.path, "\0")] or {}) do
    local edge = part.edges[seen.transition]
    if not seen.transition or edge and (edge.to or {}).name == seen.target then
      if part.number == seen.part then
        return { part }
      end
      found[#found + 1] = part
    end
  end
  return found
end

---@param self boceto.Log
---@param seen boceto.Observation
---@return string? fault
local function record(self, seen)
  local moment, chart, meant = self.moments[#self.moments], self.chart, parts_of(self, seen)
  local part = meant[1]
  if not part then
    local what = seen.transition and "such transition out of" or "state or node"
    local text = "'%s' has no %s '%s' (is the log of another behaviour, or of an older one?)"
    return text:format(self.name, what, table.concat(seen.path, "/"))
  end
  if #self.moments == 0 or seen.time ~= moment.time then
    moment = {
      tick = { tick = #self.moments + 1, actions = {}, active = {}, leaves = {} },
      time = seen.time,
      happenings = {},
      running = moment.running,
    }
    table.insert(self.moments, moment)
  end
  if seen.what == "transition" then
    local held, tops = { [part] = true }, { part } -- of the stacks that were tested
    for _, other in ipairs(moment.running) do
      if held[other.parent] and other.kind == "state" then
        held[other], tops[tops[#tops] == other.parent and #tops or #tops + 1] = true, other
      end
    end
    for _, top in ipairs(tops) do
      table.insert(moment.happenings, { part = top })
    end
  end
  table.insert(moment.happenings, { part = part, seen = seen })

  local at = seen.what ~= "exit" and seen.what ~= "halt" and part or nil
  for _, ended in ipairs(at and {} or meant) do
    self.running[ended] = nil
  end
  while at do -- a log may begin in the middle of a game
    self.running[at], at = true, at.parent
  end
  local running = {}
  for other in pairs(self.running) do
    running[#running + 1] = chart.is_place[other] and other or nil
  end
  table.sort(running, function(a, b)
    return a.number < b.number
  end)
  local leaves = {}
  for i, other in ipairs(running) do -- each is followed by what it holds
    local path = chart.paths[other]
    leaves[#leaves + 1] = #(chart.paths[running[i + 1]] or {}) <= #path and path or nil
  end
  moment.running, moment.tick.leaves, moment.tick.active = running, leaves, leaves[1] or {}
end

---Reads what the game has added to the log. A last line that is still being written is left for later.
---@return integer? count of the agent's new observations
---@return string? message, string? code
function Log:refresh()
  local file <close>, cause = io.open(self.path, "rb")
  if not file then
    return files.failure(self.path, "read", cause)
  elseif files.mode(self.path) ~= "file" then
    return nil, ("%s: not a file (%s)"):format(self.path, ADVICE), "io"
  elseif file:seek "end" < self.offset then
    return nil, self.path .. ": the log has been started again (open it again)", "conflict"
  end
  file:seek("set", self.offset)
  local bytes = file:read "a" or ""
  local unread, count = self.unread .. (bytes ~= "" and self.decode(bytes) or ""), 0
  self.offset, self.unread = self.offset + #bytes, ""
  for at, text, ending in unread:gmatch "()([^\n]*)(\n?)" do
    local ended, seen, fault, code = ending ~= "", json_lines.parse(text, ADVICE)
    if not seen and not ended and (self.line > 1 or text:find "^{") then
      self.unread = text
      break
    end
    fault = fault or seen and malformed(seen)
    if seen and not fault then
      seen.path = tables.map(seen.path, core.normalise)
      seen.target = type(seen.target) == "string" and core.normalise(seen.target) or seen.target
      local agent = math.floor(seen.agent)
      self.agents[#self.agents + 1] = not self.known[agent] and agent or nil
      self.agent, self.known[agent] = self.agent or agent, true
      if agent == self.agent then
        fault, count = record(self, seen), count + 1
      end
    end
    if fault then
      self.unread = unread:sub(at --[[@as integer]])
      return nil, ("%s:%d: %s"):format(self.path, self.line, fault), code or "syntax"
    end
    self.line = self.line + (ended and 1 or 0)
  end
  return count
end

---@package
---@return boolean? ok, string? message, string? code
function Log:advance()
  if not self.moments[self.position + 1] then
    return nil, "the log ends here (follow it to wait for more)", "limit"
  end
  return true
end

---A log holds no sensor values.
---@package
---@return boceto.Evaluations
function Log.evaluations()
  return {}
end

---@class boceto.Repository
local Repository = {}

---Opens the log of a behaviour's agents, at its start.
---@param behaviour boceto.Behaviour|string
---@param path string
---@param options? { agent?: integer } by default the first in the log
---@return boceto.Log? log, string? message, string? code
function Repository:open_log(behaviour, path, options)
  failure.expect("the path", path, "string")
  options = failure.options(options, { "agent" })
  local chart, message, code = failure.catch(charts.new, self, behaviour)
  if not chart then
    return nil, message, code
  end
  local start =
    { tick = { tick = 0, actions = {}, active = {}, leaves = {} }, time = 0, happenings = {}, running = {} }
  local log = setmetatable(timeline.new(chart, start), { __name = "boceto.Log", __index = Log })
  tables.copy({ path = path, agent = options.agent, agents = {}, known = {}, offset = 0, line = 1 }, log)
  log.decode, log.unread = text_files.decoder(), ""
  log.by_path, log.running = {}, {}
  for _, part in ipairs(chart.units) do
    local key = table.concat(chart.paths[part], "\0")
    if part.kind ~= "condition" and #chart.paths[part] > #(chart.paths[part.parent] or {}) then
      log.by_path[key] = log.by_path[key] or {}
      table.insert(log.by_path[key], part)
    end
  end
  local count
  count, message, code = log:refresh()
  return count and log, message, code
end

methods.guard(Log)

return { methods = Repository }
