-- Reading the disk, and paths. Writing is in boceto.host.changes.
local core = require "boceto.core"
local lfs = require "lfs"

local M = {}

local MAX_SIZE, PIECE = 64 << 20, 16 << 10

---The permissions of a file that only its owner may read.
M.PRIVATE = tonumber("600", 8)

---@param folder string
---@param name string
---@return string
function M.join(folder, name)
  if folder == "." then
    return name
  end
  return folder:match "^(.-)/*$" .. "/" .. name
end

---@param path string
---@return string folder, string name
function M.split(path)
  local folder, name = path:match "^(.-)/*([^/]*)/*$"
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

---The failure for an error of the system, whose own text may begin with a path.
---@param path string
---@param verb string
---@param cause? string
---@return nil, string message, string code
function M.failure(path, verb, cause)
  local reason = tostring(cause):match "[^:]*$":match "^%s*(.*)"
  return nil, ("%s: cannot %s it: %s"):format(path, verb, (reason:gsub("^[A-Z]", string.lower))), "io"
end

---@param path string
---@param most? integer the size that is refused past, by default 64 MiB
---@return string? bytes, string? message, string? code
function M.read(path, most)
  local file <close>, cause = io.open(path, "rb")
  if not file then
    return M.failure(path, "read", cause)
  end
  most = most or MAX_SIZE
  local pieces, size = {}, 0
  repeat
    local piece, fault = file:read(PIECE)
    if fault then
      return M.failure(path, "read", fault)
    end
    pieces[#pieces + 1], size = piece, size + #(piece or "")
    if size > most then
      return nil, ("%s: the file is larger than %d MiB (split it)"):format(path, most >> 20), "limit"
    end
  until #(piece or "") < PIECE
  return table.concat(pieces)
end

---Like `read`, but only for a plain file.
---@param path string
---@param most? integer
---@return string? bytes, string? message, string? code
function M.read_regular(path, most)
  local mode = M.mode(path)
  if mode and mode ~= "file" then -- a pipe or a device might never end
    return nil, ("%s: is a %s, not a file (move it away)"):format(path, mode), "io"
  end
  return M.read(path, most)
end

---The names in a folder, sorted, without hidden ones. A missing folder has none.
---@param folder string
---@return string[]? names, string? message, string? code
function M.list(folder)
  local names = {}
  if not M.mode(folder) then
    return names
  end
  local ok, next_name, listing = pcall(lfs.dir, folder)
  if not ok then
    return M.failure(folder, "list", tostring(next_name))
  end
  for name in next_name, listing do
    if name:sub(1, 1) ~= "." then
      names[#names + 1] = name
    end
  end
  table.sort(names, core.precedes)
  return names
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
  core.create_folder(folder, tonumber("700", 8))
  return M.make_folder(folder)
end

return M
