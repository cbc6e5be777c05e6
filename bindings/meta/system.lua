---@meta
-- Files, processes and signals.

---@class boceto.core
local core = {}

---Writes a file that must not exist yet, through to the disk. A failure leaves no file.
---@param path string
---@param bytes string
---@param permissions? integer by default those that the umask leaves
---@param hasty? boolean does not wait for the disk
---@return true? ok, string? cause, integer? errno
function core.create_file(path, bytes, permissions, hasty) end

---@param path string
---@param permissions integer less those that the umask takes
---@return true? ok, string? cause, integer? errno
function core.create_folder(path, permissions) end

---The nine bits that say who may read, write and run a file.
---@param path string
---@return integer? permissions, string? cause, integer? errno
function core.permissions(path) end

---Makes the renames in a folder outlast a power cut.
---@param path string
---@return true? ok, string? cause, integer? errno
function core.sync_folder(path) end

---The absolute path of something that exists, with links followed.
---@param path string
---@return string? path, string? cause, integer? errno
function core.real_path(path) end

---Text that changes when the file does, or when a folder gains or loses an entry.
---@param path string
---@return string? stamp, string? cause, integer? errno
function core.stamp(path) end

---As `file:read "L"`, but it stops after `most` bytes.
---@param file file*
---@param most integer
---@return string? line, string? cause
function core.read_line(file, most) end

---64-bit FNV-1a, in hexadecimal.
---@param bytes string
---@return string
function core.checksum(bytes) end

---@param milliseconds integer
function core.sleep(milliseconds) end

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

---@return number seconds on a clock that runs while the process waits, and never goes back
function core.now() end

---@return integer count of the processors that this process may use
function core.cores() end

---Runs `work` in a copy of this process, which ends when this one does.
---@param work fun(output: file*)
---@return file*? input what `work` writes; closing it ends the worker
---@return string? cause
function core.worker(work) end

---Runs a program with no shell, and ends all that it started.
---@param command string[]
---@param folder string
---@param seconds number
---@param input file*
---@param output file*
---@param errors file*
---@return "exit"|"signal"|"time"|"output"|"interrupted"|nil how it ended
---@return integer|string status or signal, or the cause
function core.execute(command, folder, seconds, input, output, errors) end

---@param path string
---@return boolean
function core.can_execute(path) end

---@param prefix string of its path
---@return string? path, string? cause
function core.make_private_folder(prefix) end

---Whether standard error is a terminal.
---@return boolean
function core.has_terminal() end
