-- A process that runs slow routes, one at a time and in order, and keeps its repositories open.
local http = require "boceto_http"
local router = require "editor.router"
local system = require "boceto.tools.system"

local M = {}

---@class boceto.editor.Job
---@field route string
---@field body string
---@field path? string the default repository when it was asked for
---@field stoppable? boolean
---@field abandoned fun(): boolean whether nobody waits for it any more
---@field done fun(status: integer, body: string)

---@class boceto.editor.Worker
---@field session boceto.editor.Session the process works on its own copy
---@field disown fun() lets go of what a new process has inherited from the server
---@field jobs boceto.editor.Job[] the first is running
---@field requests? file*
---@field replies? file* nil while there is no process
local Worker = {}
Worker.__index = Worker

---@param pipe file*
---@param format string
---@param ... any
local function send(pipe, format, ...)
  pipe:write(("s4"):pack(format:pack(...)))
  pipe:flush()
end

---@param pipe file*
---@param format string
---@return any ... nothing if the other end has gone
local function receive(pipe, format)
  local head = pipe:read(4) or ""
  local size = #head == 4 and ("I4"):unpack(head)
  local frame = size and pipe:read(size)
  if frame and #frame == size then
    return format:unpack(frame)
  end
end

---@return integer status, string body
local function abandoned()
  return router.failure(400, "the request was abandoned", "closed")
end

local REQUEST, REPLY = "s4s4s4", "I4s4"
local IDLE = 10 -- milliseconds

---@param requests file*
---@param replies file*
---@param session boceto.editor.Session
local function serve(requests, replies, session)
  local idle ---@type fun()?
  while true do
    -- The next request is sent only after a reply, so none waits in the pipe's buffer.
    while idle and not system.await_input(requests, IDLE) do
      idle()
    end
    local name, body, path = receive(requests, REQUEST)
    if not name then
      return
    end
    local route = assert(router.find(name))
    session.default, idle = path ~= "" and path or nil, route.idle or idle
    send(replies, REPLY, router.call(route, body, session))
  end
end

---@param session boceto.editor.Session
---@param disown fun()
---@return boceto.editor.Worker
function M.new(session, disown)
  return setmetatable({ session = session, disown = disown, jobs = {} }, Worker)
end

---@private
function Worker:start()
  local reading <close>, writing = http.pipe()
  if reading then
    local seed = math.random(0) -- or it would give its runs the ids of an earlier worker's
    self.requests = writing --[[@as file*]]
    self.replies = system.worker(function(replies)
      self.requests:close()
      self.disown()
      math.randomseed(seed)
      serve(reading, replies, self.session)
    end)
  end
end

---@private
function Worker:stop()
  self.replies:close()
  self.requests:close()
  self.replies, self.requests = nil, nil
end

---Sends the first job that is still wanted. The process is idle, so writing to it does not wait for long.
---@private
function Worker:advance()
  while self.jobs[1] and self.jobs[1].abandoned() do
    table.remove(self.jobs, 1).done(abandoned())
  end
  local job = self.jobs[1]
  if job and not self.replies then
    self:start()
  end
  if job and self.replies then
    send(self.requests, REQUEST, job.route, job.body, job.path or "")
  elseif job then
    self:finish(router.failure(500, "cannot start a worker process (close some programs)", "io"))
  end
end

---@private
---@param status integer
---@param body string
function Worker:finish(status, body)
  table.remove(self.jobs, 1).done(status, body)
  self:advance()
end

---@param job boceto.editor.Job
function Worker:add(job)
  table.insert(self.jobs, job)
  if #self.jobs == 1 then
    self:advance()
  elseif self.jobs[1].stoppable and self.jobs[1].abandoned() then
    self:stop()
    self:finish(abandoned())
  end
end

---Takes a reply, once `replies` can be read. If the process has gone, the next job starts another.
function Worker:collect()
  local status, body = receive(self.replies, REPLY)
  if not status then
    self:stop()
    status, body = router.failure(500, "a worker process was ended (try again)", "io")
  end
  if self.jobs[1] then
    self:finish(status, body)
  end
end

return M
