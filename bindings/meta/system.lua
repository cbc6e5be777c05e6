---@meta
-- Files, processes and signals.

---@class boceto.core
local core = {}

---As `file:read "L"`, but it stops after `most` bytes.
---@param file file*
---@param most integer
---@return string? line, string? cause
function core.read_line(file, most) end

---64-bit FNV-1a, in hexadecimal.
---@param bytes string
---@return string
function core.checksum(bytes) end

---Waits for the only lock on an open file or folder. Closing it lets go.
---@param file file*
---@return true? ok, string? cause, integer? errno
function core.lock(file) end

---Whether `uninterrupted` is holding back a signal, so that long work should wind up.
---@return boolean
function core.interrupted() end

---Calls a function, and holds back SIGINT, SIGTERM and SIGHUP until it ends.
---@param body function
---@return any ...
function core.uninterrupted(body, ...) end

---Runs `work` in a copy of this process, which ends when this one does.
---@param work fun(output: file*)
---@return file*? input what `work` writes; closing it ends the worker
---@return string? cause
function core.worker(work) end
