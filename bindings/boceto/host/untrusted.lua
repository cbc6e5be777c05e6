-- Care with what comes from a stranger's script: its text, its values and the files that it asks for.
local core = require "boceto.core"
local files = require "boceto.host.files"

local M = {}

local ENTRY_BYTES = 32 -- about what a key and its value take in a table

---Text with no control character that a terminal would obey, but for tabs and line ends.
---@param text string
---@return string
function M.printable(text)
  if not core.has_control(text) then
    return text
  end
  local function spell(bytes)
    return ("\\%d"):rep(#bytes):format(bytes:byte(1, -1))
  end
  return (text:gsub("[\0-\8\11-\31\127]", spell):gsub("\194[\128-\159]", spell))
end

---The bytes that a value would take if nothing in it were shared. Sixty tables that each hold the next
---one twice are small, but no walk through them ends. Tables that lead to a cycle count once: a walk
---that does not remember them fails at its limit on depth.
---@param value any
---@return number
function M.unfolded_size(value)
  local sizes = {} -- false for a table that is being measured, or that leads to a cycle
  local function measure(item)
    if type(item) ~= "table" then
      return type(item) == "string" and #item or 0, true
    elseif sizes[item] ~= nil then
      return sizes[item] or 0, sizes[item] ~= false
    end
    sizes[item] = false
    local size, ends = 0.0, true
    for key, inner in next, item do
      local key_size, key_ends = measure(key)
      local inner_size, inner_ends = measure(inner)
      size, ends = size + ENTRY_BYTES + key_size + inner_size, ends and key_ends and inner_ends
    end
    sizes[item] = ends and size
    return size, ends
  end
  return (measure(value))
end

---Fails unless a repository's scripts may read a file. A link can lead anywhere.
---@param root string the repository
---@param path string
---@return true? ok, string? message, string? code
function M.within_reach(root, path)
  local home, real = files.real_path(root) .. "/", not path:find "\0" and files.real_path(path)
  if not real then
    return nil, path .. ": no such file", "io"
  elseif real:sub(1, #home) ~= home or real:find("/.", #home, true) then
    return nil, path .. ": is hidden, or outside the repository (move it in)", "invalid"
  end
  return true
end

return M
