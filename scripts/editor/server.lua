-- The editor's server: who is let in, the page's files, and which process runs a route.
local files = require "boceto.tools.files"
local http = require "boceto_http"
local router = require "editor.router"
local system = require "boceto.tools.system"
local workers = require "editor.worker"

local M = {}

M.PAGE = system.home .. "/editor/page"

local MAX_BODY_MIB = 16
local TYPES = {
  html = "text/html; charset=utf-8",
  js = "text/javascript; charset=utf-8",
  css = "text/css; charset=utf-8",
  json = "application/json",
}
-- The page runs only its own files, reaches no other site, and no other site frames it. The diagram
-- library and the code editor write styles inline.
local POLICY = "default-src 'self'; worker-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
  .. "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

---@class boceto.editor.Server
---@field url string
---@field listener boceto.http.Server
---@field port integer
---@field token string
---@field session boceto.editor.Session
---@field workers table<string, boceto.editor.Worker> by lane, so that a match delays no search
local Server = {}
Server.__index = Server

---@return string
local function new_token()
  local source <close> = assert(io.open("/dev/urandom", "rb"))
  return ("%016x%016x"):format(("i8i8"):unpack(source:read(16)))
end

---Compares in a time that does not tell how much of a guess was right.
---@param guess string
---@param secret string
---@return boolean
local function matches(guess, secret)
  local difference = #guess ~ #secret
  for i = 1, #secret do
    difference = difference | (secret:byte(i) ~ (guess:byte(i) or 0))
  end
  return difference == 0
end

---@param session boceto.editor.Session
---@param port integer 0 picks a free one
---@return boceto.editor.Server? server, string? message, string? code
function M.listen(session, port)
  local listener, bound = http.listen(port, MAX_BODY_MIB << 20)
  if not listener then
    local text = "boceto: cannot listen on port %d: %s (choose another with --port; 0 picks a free one)"
    return nil, text:format(port, tostring(bound):lower()), "io"
  end
  local server = { listener = listener, port = bound, token = new_token(), session = session, workers = {} }
  session.port = bound --[[@as integer]]
  server.url = ("http://127.0.0.1:%d/?token=%s"):format(bound, server.token)
  return (setmetatable(server, Server))
end

---@private
---@param request boceto.http.Request
---@param status integer
---@param body string
---@param media? string by default JSON
function Server:answer(request, status, body, media)
  self.listener:answer(request.id, status, {
    ["Content-Type"] = media or TYPES.json,
    ["Content-Security-Policy"] = POLICY,
    ["Cache-Control"] = "no-store",
    ["Referrer-Policy"] = "same-origin",
    ["X-Content-Type-Options"] = "nosniff",
  }, body)
end

---@private
---@param request boceto.http.Request
---@return boolean
function Server:is_local(request)
  local name, port = (request.host or ""):match "^([^:]*):?(%d*)$"
  return (name == "127.0.0.1" or name == "localhost")
    and (tonumber(port) or 80) == self.port
    and (request.origin == nil or request.origin == "http://" .. request.host)
end

---The page holds nothing of the repository, so its files need no token.
---@param path string
---@return string? bytes, string? media
local function page_file(path)
  local name = path == "/" and "index.html" or path:match "^/(%w[%w_.-]*)$"
  local media = name and TYPES[name:match "%.(%w+)$"]
  return media and files.read_regular(files.join(M.PAGE, name)), media
end

---In a new worker: lets go of the sockets, and of the other workers' pipes.
---@private
function Server:disown()
  local pipes = {}
  for _, worker in pairs(self.workers) do
    if worker.replies then
      table.insert(pipes, worker.replies)
      table.insert(pipes, worker.requests)
    end
  end
  self.listener:disown(pipes)
end

---@private
---@param request boceto.http.Request
---@return integer? status nil if a worker will answer
---@return string? body, string? media
function Server:respond(request)
  if not self:is_local(request) then
    return router.failure(403, "the request comes from another site", "forbidden")
  elseif request.method == "GET" or request.method == "HEAD" then
    local bytes, media = page_file(request.path)
    if bytes then
      return 200, bytes, media
    end
  end
  if not matches(request.authorization or "", "Bearer " .. self.token) then
    return router.failure(401, "the token is wrong (open the address that 'boceto edit' printed)", "token")
  elseif not request.body then
    return router.failure(413, ("the request is over %d MiB (send less)"):format(MAX_BODY_MIB), "limit")
  end
  local name = request.method == "POST" and request.path:match "^/api/(.*)" or ""
  local route = router.find(name)
  if not route then
    return router.failure(404, ("nothing answers %s %s"):format(request.method, request.path), "unknown")
  elseif not route.slow then
    return router.call(route, request.body, self.session)
  end
  local lane = route.slow == true and route.file or route.slow --[[@as string]]
  self.workers[lane] = self.workers[lane] or workers.new(self.session, function()
    self:disown()
  end)
  self.workers[lane]:add {
    route = name,
    body = request.body,
    path = self.session.default,
    stoppable = route.stoppable,
    abandoned = function()
      return self.listener:abandoned(request.id)
    end,
    done = function(status, body)
      self:answer(request, status, body)
    end,
  }
end

---Waits for something to do, and does it.
function Server:turn()
  local running, pipes = {}, {}
  for _, worker in pairs(self.workers) do
    if worker.replies then
      running[#running + 1], pipes[#pipes + 1] = worker, worker.replies
    end
  end
  for i, readable in ipairs(self.listener:wait(pipes)) do
    if readable then
      running[i]:collect()
    end
  end
  for request in self.listener.take, self.listener do
    local ok, status, body, media = pcall(self.respond, self, request)
    if not ok then
      status, body = router.failure(500, tostring(status), "internal")
    end
    if status then
      self:answer(request, status, assert(body), media)
    end
  end
end

return M
