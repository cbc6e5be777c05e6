-- Paths, and single steps on the disk. A whole write is in boceto.host.changes.
local core = require "boceto.core"
local lfs = require "lfs"
local uv = require "luv"

local M = {}

local MAX_SIZE, PIECE = 64 << 20, 16 << 10
local BATCH = 1024 -- strings, which one call of the system writes
local SLASH = ("/"):byte()

---The permissions of a file that only its owner may read.
M.PRIVATE = tonumber("600", 8)

---The path of a name inside a folder.
---@param folder string
---@param name string
---@return string
function M.join(folder, name)
  if folder == "." then
    return name
  end
  return (folder:byte(-1) == SLASH and folder:match "^(.-)/*$" or folder) .. "/" .. name
end

---A path's folder, and its last part.
---@param path string
---@return string folder, string name
function M.split(path)
  local folder, name = path:match "^(.*[^/])/([^/]+)$" -- as most are, and much quicker to match
  if not folder then
    folder, name = path:match "^(.-)/*([^/]*)/*$"
  end
  if folder == "" then
    folder = path:sub(1, 1) == "/" and "/" or "."
  end
  return folder, name
end

---"file", "directory" or another of LuaFileSystem's modes; nil if nothing is there.
---@param path string
---@return string?
function M.mode(path)
  return (lfs.attributes(path, "mode")) --[[@as string?]]
end

---The absolute path of something that exists, with links followed.
---@param path string
---@return string?
function M.real_path(path)
  return (uv.fs_realpath(path))
end

---Text that changes when a file does, or when a folder gains or loses an entry.
---@param path string
---@return string? stamp, integer? time of that change
function M.stamp(path)
  local about = uv.fs_stat(path)
  local time = about and about.ctime
  return about and time and ("%d %d %d.%d"):format(about.ino, about.size, time.sec, time.nsec),
    time and time.sec
end

---The nine bits that say who may read, write and run a file.
---@param path string
---@return integer?
function M.permissions(path)
  local about = uv.fs_stat(path)
  return about and about.mode & 0x1FF
end

---The failure for an error of the system, as libuv or the io library words it.
---@param path string
---@param verb string
---@param cause? string
---@return nil, string message, string code
function M.failure(path, verb, cause)
  local reason = tostring(cause):match "^E%u+: ([^:]*)" or tostring(cause):match "[^:]*$":match "^%s*(.*)"
  return nil, ("%s: cannot %s it: %s"):format(path, verb, (reason:gsub("^[A-Z]", string.lower))), "io"
end

---The bytes of a file.
---@param path string
---@param most? integer the size that is refused past, by default 64 MiB
---@return string? bytes, string? message, string? code
function M.read(path, most)
  local file <close>, cause = io.open(path, "rb")
  if not file then
    return M.failure(path, "read", cause)
  end
  most = most or MAX_SIZE
  -- A plain file is read in one piece, and one that is too large is not read at all.
  local told = lfs.attributes(path) or {}
  local expected = told.mode == "file" and told.size or 0
  local pieces, size, step = {}, expected > most and expected or 0, math.max(PIECE, expected + 1)
  while size <= most do
    local piece, fault = file:read(step)
    if fault then
      return M.failure(path, "read", fault)
    end
    pieces[#pieces + 1], size = piece, size + #(piece or "")
    if #(piece or "") < step and size <= most then
      return #pieces == 1 and pieces[1] or table.concat(pieces)
    end
  end
  return nil, ("%s: the file is larger than %d MiB (split it)"):format(path, most >> 20), "limit"
end

---Like `read`, but only for a plain file.
---@param path string
---@param most? integer
---@return string? bytes, string? message, string? code
function M.read_regular(path, most)
  local bytes = not most and core.read_small(path)
  if bytes then
    return bytes
  end
  local mode = M.mode(path)
  if mode and mode ~= "file" then -- a pipe or a device might never end
    return nil, ("%s: is a %s, not a file (move it away)"):format(path, mode), "io"
  end
  return M.read(path, most)
end

---The names in a folder, sorted, without hidden ones. A missing folder has none.
---@param folder string
---@param wanted? fun(name: string): any tells which to list
---@return string[]? names, string? message, string? code
function M.list(folder, wanted)
  local names = {}
  if not M.mode(folder) then
    return names
  end
  local ok, next_name, listing = pcall(lfs.dir, folder)
  if not ok then
    return M.failure(folder, "list", tostring(next_name))
  end
  for name in next_name, listing do
    if (not wanted or wanted(name)) and name:sub(1, 1) ~= "." then
      names[#names + 1] = name
    end
  end
  return core.sorted(names)
end

---The paths of the files at or under a path, in the order of `list`. Links are followed.
---@param root string
---@param on_problem? fun(message?: string, code?: string) hears of each folder that cannot be listed
---@return string[] paths
---@return (integer|false)[] stamps each changes when its file does; false, if that is too new to tell
function M.under(root, on_problem)
  local paths, stamps, seen = {}, {}, {}
  local function add(path)
    local stamp = core.stamp(path)
    local real = stamp == nil and M.mode(path) == "directory" and M.real_path(path)
    if stamp ~= nil then
      paths[#paths + 1], stamps[#paths + 1] = path, stamp
    elseif real and not seen[real] then
      seen[real] = true -- links can make a loop
      local names, message, code = M.list(path)
      if on_problem and not names then
        on_problem(message, code)
      end
      local inside = M.join(path, "")
      for _, name in ipairs(names or {}) do
        add(inside .. name)
      end
    end
  end
  add(root)
  return paths, stamps
end

---A path whose last part is in the Unicode form that the disk has it in.
---@param path string
---@return string
function M.as_stored(path)
  local folder, name = M.split(path)
  local wanted = not M.mode(path) and core.normalise(name)
  for _, entry in ipairs(wanted and M.list(folder) or {}) do
    if core.normalise(entry) == wanted then
      return M.join(folder, entry)
    end
  end
  return path
end

---Makes a folder and those above it, unless they are there.
---@param folder string
---@return true? ok, string? message, string? code
function M.make_folder(folder)
  if M.mode(folder) == "directory" then
    return true
  end
  local parent = M.split(folder)
  if parent ~= folder then
    local ok, message, code = M.make_folder(parent)
    if not ok then
      return nil, message, code
    end
  end
  local made, cause = lfs.mkdir(folder)
  if not made and M.mode(folder) ~= "directory" then
    return M.failure(folder, "make a folder of", cause)
  end
  return true
end

---Makes a folder that only its owner may enter, unless it is there.
---@param folder string
---@return true? ok, string? message, string? code
function M.make_private_folder(folder)
  uv.fs_mkdir(folder, tonumber("700", 8))
  return M.make_folder(folder)
end

---@param file integer
---@param pieces string[]
---@return string? cause
local function write_all(file, pieces)
  for first = 1, #pieces, BATCH do
    local batch, size = table.move(pieces, first, math.min(first + BATCH - 1, #pieces), 1, {}), 0
    for _, piece in ipairs(batch) do
      size = size + #piece
    end
    while size > 0 do
      local written, cause = uv.fs_write(file, batch)
      if not written then
        return cause
      end
      size = size - written
      batch = size > 0 and { table.concat(batch):sub(written + 1) } or batch
    end
  end
end

---Writes a file that must not exist yet, through to the disk. A failure leaves no file.
---@param path string
---@param bytes string|string[] whole, or in pieces
---@param permissions? integer by default those that the umask leaves
---@param hasty? boolean does not wait for the disk
---@return true? ok, string? cause
function M.create(path, bytes, permissions, hasty)
  local file, cause = uv.fs_open(path, "wx", permissions or tonumber("666", 8))
  if not file then
    return nil, cause
  elseif permissions then
    uv.fs_fchmod(file, permissions) -- past the umask; a file system that has no permissions may refuse
  end
  cause = write_all(file, type(bytes) == "table" and bytes or { bytes })
  cause = cause or not hasty and select(2, uv.fs_fsync(file)) or nil
  cause = select(2, uv.fs_close(file)) or cause
  if cause then
    os.remove(path)
  end
  return not cause or nil, cause
end

---Makes the renames in a folder outlast a power cut.
---@param path string
---@return true? ok, string? cause
function M.sync_folder(path)
  local folder, cause = uv.fs_open(path, "r", 0)
  if not folder then
    return nil, cause
  end
  local ok, fault, name = uv.fs_fsync(folder)
  uv.fs_close(folder)
  return (ok or name == "EINVAL") or nil, fault -- some file systems have nothing to flush
end

return M
