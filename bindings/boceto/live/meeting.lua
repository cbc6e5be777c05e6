-- Where a game finds Boceto: a port of the loopback address, the file that tells of it, and the greeting.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lines = require "boceto.live.line"
local lock = require "boceto.host.lock"
local system = require "boceto.host.system"
local uv = require "luv"
local wire = require "boceto.live.wire"

local M = {}

local FOLDER, FILE = ".boceto", "link"
local HALF = 16 -- digits of the token
local MAX_WAITING, MAX_HELLO, PATIENCE = 4, 1024, 2 -- connections, bytes and seconds

---@class boceto.Meeting
---@field port integer
---@field token string
---@field package folder string
---@field package turn? file*
---@field package server? uv.uv_tcp_t
---@field package alarm? uv.uv_timer_t
---@field package waiting { line: boceto.Line, deadline: number }[]
local Meeting = {}
Meeting.__index = Meeting

---@param self boceto.Meeting
local function accept(self)
  local tcp = assert(uv.new_tcp())
  if not assert(self.server):accept(tcp) then
    return tcp:close()
  elseif #self.waiting == MAX_WAITING then -- the oldest goes, so that silent ones keep no game out
    table.remove(self.waiting, 1).line:close()
  end
  local line = lines.new(tcp)
  line:take(MAX_HELLO)
  table.insert(self.waiting, { line = line, deadline = system.now() + PATIENCE })
end

---@param self boceto.Meeting
---@param root string
---@param port integer
local function begin(self, root, port)
  local function announce(text)
    if not core.write_cache(root, FILE, text) then
      failure.stopf(
        "io",
        "%s: cannot be written, so no game could find it (check its permissions)",
        self.folder
      )
    end
  end
  if files.mode(self.folder) ~= "directory" then
    announce ""
  end
  local taken = ": another Boceto is listening to this repository's game (close that one first)"
  self.turn = failure.check(lock.try(self.folder), root .. taken, "exists")
  local server = assert(uv.new_tcp())
  self.server, self.alarm = server, assert(uv.new_timer())
  local ok, cause = server:bind("127.0.0.1", port)
  if ok then
    ok, cause = server:listen(MAX_WAITING, function()
      accept(self)
    end)
  end
  if not ok then
    failure.stopf("io", "cannot listen on port %d: %s (give another, or none)", port, cause)
  end
  self.port = assert(server:getsockname()).port
  announce(("%d %s\n"):format(self.port, self.token))
end

---@param root string the repository's folder
---@param port? integer
---@param token? string
---@return boceto.Meeting? meeting, string? message, string? code
function M.open(root, port, token)
  if port and (port < 0 or port > 65535) then
    return nil, ("there is no port %d (give one from 0 to 65535)"):format(port), "invalid"
  elseif token and not (#token == 2 * HALF and token:find "^%x+$") then
    return nil, "the token must be 32 hex digits (or leave it out, to get a new one)", "invalid"
  end
  token = token or ("%016x%016x"):format(("jj"):unpack(assert(uv.random(HALF, 0)) --[[@as string]]))
  local self = setmetatable({ folder = files.join(root, FOLDER), token = token, waiting = {} }, Meeting)
  local _, message, code = failure.catch(begin, self, root, math.floor(port or 0))
  if message then
    self:close()
    return nil, message, code
  end
  return self
end

---Has every connection store what has come, after waiting for some.
---@param milliseconds integer at most
function Meeting:await(milliseconds)
  local alarm = assert(self.alarm)
  uv.update_time()
  alarm:start(milliseconds, milliseconds, function() end)
  uv.run(milliseconds > 0 and "once" or "nowait")
  alarm:stop()
end

---The time that this takes does not tell how much was right.
---@param given string
---@param wanted string
---@return boolean
local function is_same(given, wanted)
  local difference = #given ~ #wanted
  for i = 1, #wanted do
    difference = difference | (given:byte(i) or 0) ~ wanted:byte(i)
  end
  return difference == 0
end

---@param self boceto.Meeting
---@param kind integer|false
---@param payload string
---@return string? refusal
local function refusal_of(self, kind, payload)
  local numbers = kind == wire.TYPES.hello and #payload <= MAX_HELLO and wire.numbers(payload)
  if not numbers then
    return "it did not begin as a game does"
  elseif numbers[1] ~= wire.VERSION then
    return "it speaks another version of the link (build the game with this Boceto)"
  elseif not is_same(wire.text(numbers, 2) or "", self.token:sub(1, HALF)) then
    return "its token is wrong (give it the one in .boceto/link)"
  end
end

---Answers the connections that have said hello, and drops those that are too slow about it.
---@param is_busy boolean another game is connected
---@param refused fun(reason: string)
---@return boceto.Line? line of the game that was welcomed
---@return string? hello its payload
function Meeting:greet(is_busy, refused)
  local still, welcomed, hello = {}, nil, nil
  for _, guest in ipairs(self.waiting) do
    local line = guest.line
    line:take(MAX_HELLO)
    local kind, payload = line.reader:next()
    if line.ended and (kind or line.taken == 0) then -- it tired of waiting, and may have dialled again
      line:close()
    elseif kind == nil and line.taken < MAX_HELLO and system.now() < guest.deadline then
      table.insert(still, guest)
    else
      local refusal = refusal_of(self, kind or false, payload or "")
        or (is_busy or welcomed) and "another game is connected (close that one first)"
      local half = refusal and "" or self.token:sub(HALF + 1)
      line:send(wire.MAGIC .. wire.record("welcome", { wire.VERSION, half, refusal or "" }))
      if refusal then
        line:close()
        refused(refusal)
      else
        welcomed, hello = line, payload
      end
    end
  end
  self.waiting = still
  return welcomed, hello
end

function Meeting:close()
  for _, guest in ipairs(self.waiting) do
    guest.line:close()
  end
  for _, handle in ipairs { self.server, self.alarm } do
    handle:close()
  end
  if self.turn then
    os.remove(files.join(self.folder, FILE))
    self.turn:close()
  end
  self.waiting, self.server, self.alarm, self.turn = {}, nil, nil, nil
  uv.run "nowait"
end

return M
