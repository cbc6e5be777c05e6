---@meta
-- The game's side of the link, under boceto.Connection. core/include/boceto/live.h has the contracts.

---@class boceto.core.live
local live = {}

---@param name? string
---@param token? string without one, it writes a file's stream
---@return userdata? link, string? message, string? code
function live.new(name, token) end

---Has `poll` carry the link over TCP.
---@param link userdata
---@param repository? string
---@param address? string
---@return boolean ok false if the address is malformed
function live.dial(link, repository, address) end

---@param link userdata
---@param crowd boceto.Crowd
---@param label? string
---@return true? ok, string? message, string? code
function live.add(link, crowd, label) end

---@param link userdata
---@param agent boceto.Agent
---@return true? ok, string? message, string? code
function live.watch(link, agent) end

---@param link userdata
---@return boolean goes_on
function live.poll(link) end

---@param link userdata
---@return boolean
function live.is_open(link) end

---@param link userdata
---@param bytes string
---@return boolean sound
function live.give(link, bytes) end

---@param link userdata
---@return string bytes all that wait
function live.take(link) end

---@param link userdata
function live.close(link) end
