-- The game's side of the link, for agents that run on the runtime in Lua.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local methods = require "boceto.host.methods"

local M = {}

---A game's link to Boceto, or to a file.
---@class boceto.Connection
---@field package handle userdata
---@field package file? file*
---@field package path? string
---@field package closed? boolean
local Connection = {}

---@param self boceto.Connection
---@return userdata
local function opened(self)
  return self.closed and failure.misuse "the link is closed" or self.handle
end

---Lists a crowd's agents as "LABEL 1", "LABEL 2" and so on, until the crowd is closed.
---@param crowd boceto.Crowd
---@param label? string by default the behaviour's name
---@return true? ok, string? message, string? code
function Connection:add(crowd, label)
  failure.expect("the crowd", crowd, "boceto.Crowd")
  failure.expect("the label", label, "string?")
  return core.live.add(opened(self), crowd, label)
end

---Follows an agent without being asked to, as for a file.
---@param agent boceto.Agent one of a crowd that was added
---@return true? ok, string? message, string? code
function Connection:watch(agent)
  failure.expect("the agent", agent, "boceto.Agent")
  return core.live.watch(opened(self), agent)
end

---Sends what followed agents did, and obeys Boceto. Call it once in each step of the game. It never waits.
---@return boolean goes_on false while Boceto has paused the game, which should then skip the step
---@return string? message, string? code if the file cannot be written; the game still goes on
function Connection:poll()
  local goes_on = core.live.poll(opened(self))
  if self.file then
    local ok, message = self.file:write(core.live.take(self.handle))
    if not ok then
      return goes_on, ("%s: %s"):format(self.path, message), "io"
    end
  end
  return goes_on
end

---Whether Boceto has welcomed the game, or a file is being written.
---@return boolean
function Connection:is_open()
  return core.live.is_open(opened(self))
end

---Ends the link, after writing the rest of its file. The agents play on. Closing twice is harmless.
---@return true? ok, string? message, string? code
function Connection:close()
  local _, message, code
  if self.file then
    _, message, code = self:poll()
    self.file:close()
    self.file = nil
  end
  core.live.close(self.handle)
  self.closed = true
  return not message or nil, message, code
end

methods.guard(Connection)

local metatable = { __name = "boceto.Connection", __index = Connection, __close = Connection.close }

---@class boceto.ConnectOptions
---@field name? string the game's, as Boceto shows it
---@field address? string "PORT TOKEN"; by default the environment's BOCETO_LINK
---@field repository? string the folder that Boceto listens on; by default the working folder, or one above it
---@field file? string records the watched agents there, and connects to nothing

---Lets Boceto watch, tune and change this game's agents. Either side may start first, or start again.
---
---    local link <close> = assert(boceto.connect { repository = "game" })
---    assert(link:add(guards, "guard"))
---    if link:poll() then guards:tick(16) end -- in each frame
---@param options? boceto.ConnectOptions
---@return boceto.Connection? link, string? message, string? code
function M.connect(options)
  options =
    failure.options(options, { "name: string", "address: string", "repository: string", "file: string" })
  if options.file and (options.address or options.repository) then
    failure.misuse "a link to a file takes no address and no repository"
  end
  local handle, message, code = core.live.new(options.name)
  if not handle then
    return nil, message, code
  end
  local link = setmetatable({ handle = handle, path = options.file }, metatable)
  if options.file then
    link.file, message = io.open(options.file, "wb")
    if not link.file then
      return nil, message, "io"
    end
    link.file:setvbuf "no" -- a game that crashes is worth its recording
  elseif not core.live.dial(handle, options.repository, options.address) then
    return nil, "the address must be a port and a token of 32 hex digits (see .boceto/link)", "invalid"
  end
  return link
end

return M
