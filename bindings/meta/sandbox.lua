---@meta

---@class boceto.core
local core = {}

---@class boceto.core.Sandbox
local Sandbox = {}

---@return string? stopped "instructions", "memory", "memory_in_all", "seconds", "unfolded", "out of memory" or "closed"
---@return string? place the file:line at which a script was last seen
function Sandbox:status() end

---@return integer round, integer turn as last marked in the latest call, or zeros
function Sandbox:marked() end

function Sandbox:close() end

---Makes a Lua state with the libraries that only compute, and compiles `source` in it.
---@param source string
---@param budgets boceto.Budgets with every field
---@param measure fun(values: table): number the bytes that values from the guest would take unshared
---@return boceto.core.Sandbox sandbox, function chunk, function mark
function core.sandbox(source, budgets, measure) end
