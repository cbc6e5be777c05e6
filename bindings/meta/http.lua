---@meta boceto_http
-- The editor's HTTP server, from scripts/editor/http.c.

local http = {}

---@class boceto.http.Request
---@field id integer
---@field method string
---@field path string decoded, without the query
---@field host? string
---@field origin? string
---@field authorization? string
---@field body? string nil if it is past the limit

---@class boceto.http.Server
local Server = {}

---Sends and receives, then sleeps until there may be more to do or one of the files can be read.
---@param files file*[]
---@return boolean[] readable
function Server:wait(files) end

---The oldest request that has arrived whole. It waits until it is answered.
---@return boceto.http.Request?
function Server:take() end

---@param id integer
---@param status integer
---@param headers table<string, string>
---@param body string
function Server:answer(id, status, headers, body) end

---Whether the client of a request that waits for its answer has hung up.
---@param id integer
---@return boolean
function Server:abandoned(id) end

---For a forked process: lets go of the server's sockets and of some files, and leaves the parent's alone.
---@param files file*[]
---@return true? ok, string? message
function Server:disown(files) end

function Server:close() end

---Listens on 127.0.0.1.
---@param port integer 0 picks a free one
---@param limit integer the most bytes in a body
---@return boceto.http.Server? server, integer|string port_or_cause
function http.listen(port, limit) end

---@return file*? reading, file*|string writing_or_cause
function http.pipe() end

return http
