-- The part of boceto_link.lua that finds Boceto and carries bytes.
return [==[
-- The line ------------------------------------------------------------------------------------------------------------

local function dial(port)
  local socket = require("socket").tcp()
  if not socket then return nil end
  socket:settimeout(0)
  socket:connect("127.0.0.1", port)
  socket:setoption("tcp-nodelay", true)
  local line = { close = function() socket:close() end }
  function line.send(bytes)
    local count, fault, partial = socket:send(bytes)
    return count or fault == "timeout" and partial
  end
  function line.receive()
    local bytes, fault, partial = socket:receive(65536)
    return bytes or fault == "timeout" and partial
  end
  return line
end

local function find_address(options)
  local address, folder = options.address or os.getenv "BOCETO_LINK", options.repository or options.folder or "."
  for _ = 1, address and 0 or options.repository and 1 or MOST_FOLDERS do
    local file = io.open(folder .. "/.boceto/link")
    if file then
      address = file:read(64)
      file:close()
      break
    end
    folder = folder .. "/.."
  end
  return (address or ""):match("^(%d%d?%d?%d?%d?) (" .. ("%x"):rep(16) .. ")(" .. ("%x"):rep(16) .. ")%s*$")
end

-- Begins or ends a connection. With no second half of a token there is no welcome to wait for.
function Link:restart(line, first, second)
  for seat in pairs(self.followed) do self:unfollow(seat) end
  for _, seat in pairs(self.seats) do seat.kind, seat.ticks = nil, 0 end
  if self.line then self.line.close() end
  self.line, self.heard, self.unsent, self.backlog, self.is_listed = line, "", {}, 0, false
  self.kinds, self.last_kind, self.steps, self.paused = setmetatable({}, { __mode = "k" }), 0, -1, false
  self.welcome = second and "BOCL" .. record(WELCOME, { VERSION, second, "" })
  if line then self:write("BOCL" .. record(HELLO, { VERSION, first, self.name, self.options.engine or "Lua" })) end
end

-- Each of these two gives false if the line is to be dropped.
function Link:hear()
  local bytes = self.line.receive()
  if not bytes or bytes == "" then return bytes == "" end
  local heard, at = self.heard .. bytes, 1
  if self.welcome and #heard >= #self.welcome then
    if heard:sub(1, #self.welcome) ~= self.welcome then return false end
    at, self.welcome = #self.welcome + 1, nil
    self:report()
  end
  while not self.welcome and at + 3 <= #heard do
    local kind, size = heard:byte(at), unsigned(heard, at + 1, 3)
    if size > MOST_BYTES then return false end
    if at + 3 + size > #heard then break end
    if COMMANDS[kind] then self:obey(kind, numbers_of(heard:sub(at + 4, at + 3 + size))) end
    at = at + 4 + size
  end
  self.heard = heard:sub(at)
  return true
end

function Link:flush()
  if self.backlog == 0 then return true end
  local bytes = table.concat(self.unsent)
  local count = self.line.send(bytes)
  self.unsent, self.backlog = { bytes:sub((count or 0) + 1) }, #bytes - (count or 0)
  return count and self.backlog <= 2 * MOST_BYTES
end

]==]
