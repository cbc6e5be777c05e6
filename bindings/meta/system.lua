---@meta
-- Files, processes and signals.

---@class boceto.core
local core = {}

---As `file:read "L"`, but it stops after `most` bytes.
---@param file file*
---@param most integer
---@return string? line, string? cause
function core.read_line(file, most) end

---Waits until a pipe has bytes or has ended. It does not see those in the file's own buffer.
---@param file file*
---@param milliseconds integer
---@return boolean ready
function core.await_input(file, milliseconds) end

---The bytes of a plain file of at most 32 KiB. For any other, and on any failure, it gives nothing.
---@param path string
---@return string?
function core.read_small(path) end

---64-bit FNV-1a, in hexadecimal.
---@param bytes string
---@param earlier? string the checksum of what comes before them
---@return string
function core.checksum(bytes, earlier) end

---Whether a plain file can be read, and has just these bytes.
---@param path string
---@param bytes string
---@return integer? permissions if so
function core.holds(path, bytes) end

---Waits until all that was written to a folder's file system is on the disk. Only Linux has it.
---@param folder string
---@return true? ok, string? cause, integer? errno
function core.sync_disk(folder) end

---Calls a function that replaces or removes files, and has the system free the old ones together afterwards.
---@param paths string[] only the first 128 count
---@param body fun()
function core.pinning(paths, body) end

---Waits for the only lock on an open file or folder. Closing it lets go.
---@param file file*
---@param at_once? boolean fails instead of waiting
---@return true? ok, string? cause, integer? errno
function core.lock(file, at_once) end

---Gives a socket that does not block as many bytes as it has room for. It raises no signal.
---@param descriptor integer
---@param bytes string
---@return integer? count, string? cause
function core.send(descriptor, bytes) end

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
