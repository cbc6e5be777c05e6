---Runs `boceto edit` for specs, and talks to it through curl.
local dkjson = require "dkjson"
local failure = require "boceto.host.failure"
local lfs = require "lfs"
local support = require "spec.support"
local system = require "boceto.host.system"

local M = {}

---A copy of the build with other files in share/boceto/editor, and without its page.
---@param files table<string, string> contents by path in that folder
---@return string program
function M.install(files)
  local prefix, home = support.temp_folder(), support.build .. "/share/boceto"
  support.copy(support.program, prefix .. "/bin/boceto")
  support.copy(support.build .. "/lib/lua", prefix .. "/lib/lua")
  for _, folder in ipairs { "", "/editor", "/editor/routes" } do
    support.output { "mkdir", "-p", prefix .. "/share/boceto" .. folder }
    for _, name in ipairs(support.list(home .. folder)) do
      if name ~= "editor" and name ~= "routes" and name ~= "page" then
        local path = folder .. "/" .. name
        assert(lfs.link(home .. path, prefix .. "/share/boceto" .. path, true))
      end
    end
  end
  for path, bytes in pairs(files) do
    support.write(prefix .. "/share/boceto/editor/" .. path, bytes)
  end
  return prefix .. "/bin/boceto"
end

---A file's routes, to call in this process. They give what they refuse as a failure.
---@param file string
function M.routes(file)
  local scripts = require("boceto.core").home .. "/?.lua;"
  package.path = package.path:find(scripts, 1, true) and package.path or scripts .. package.path
  return setmetatable({}, {
    __index = function(_, method)
      return function(...)
        return failure.catch(require("editor.routes." .. file)[method], ...)
      end
    end,
  })
end

local Server = {}
Server.__index = Server

---Starts a server on a free port. Closing it stops it, and fails if it had stopped by itself.
---@param program string
---@param folder string where it runs
---@param name? string
function M.start(program, folder, name)
  local errors = os.tmpname()
  local command = "cd %s; echo $$; exec timeout 300 %s edit %s --port 0 --no-open 2>%s"
  local pipe =
    assert(io.popen(command:format(support.quote(folder), support.quote(program), name or "", errors)))
  local server = setmetatable({ pipe = pipe, errors = errors, pid = pipe:read "l" }, Server)
  server.url = pipe:read "l" or error(support.read(errors))
  while support.read(errors) == "" do -- it greets after giving its address
    system.sleep(1)
  end
  server.port, server.token = server.url:match "^http://127%.0%.0%.1:(%d+)/%?token=(%x+)$"
  return server
end

function Server:__close()
  os.execute("kill " .. self.pid)
  self.pipe:close()
  local errors = support.read(self.errors)
  os.remove(self.errors)
  assert(errors == "The editor is running. Press Ctrl-C to stop it.\n", errors)
end

---Sends a request, which is a POST if it has a body. Returns a function that waits for the status and body.
---@param path string
---@param options? { body?: string, headers?: string[], token?: string|false, patience?: number } it hangs up after `patience` seconds
function Server:send(path, options)
  options = options or {}
  local words = { "curl", "-sg", "--noproxy", "*", "--path-as-is", "-w", "%{http_code}" }
  local function add(...)
    table.move({ ... }, 1, select("#", ...), #words + 1, words)
  end
  add("-m", tostring(options.patience or 30))
  if options.token ~= false then
    add("-H", "Authorization: Bearer " .. (options.token or self.token))
  end
  for _, header in ipairs(options.headers or {}) do
    add("-H", header)
  end
  local input = support.write(os.tmpname(), options.body or "")
  if options.body then
    add("--data-binary", "@" .. input)
  end
  add("http://127.0.0.1:" .. self.port .. path)
  for i, word in ipairs(words) do
    words[i] = support.quote(word)
  end
  local pipe = assert(io.popen(table.concat(words, " ")))
  return function()
    local output = pipe:read "a"
    pipe:close()
    os.remove(input)
    return tonumber(output:sub(-3)), output:sub(1, -4)
  end
end

---@return integer status, string body
function Server:request(path, options)
  return self:send(path, options)()
end

---Calls a route. Gives its result, or `nil, message, code`.
---@param route string
---@param params? table
function Server:call(route, params)
  local status, body = self:request("/api/" .. route, { body = params and dkjson.encode(params) or "{}" })
  local value = dkjson.decode(body)
  if status ~= 200 then
    return nil, value.message, value.code
  end
  return value
end

return M
