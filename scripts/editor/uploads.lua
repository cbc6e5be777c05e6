-- Texts that the page uploads, kept as files in a temporary folder for importers to read.
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local generating = require "boceto.tools.generating"

local check = failure.check

local M = {}

---A file from the disk comes as `bytes`, in base64, since XML names its own encoding. One from a folder has its
---path as its `name`, starting with that folder.
---@alias boceto.editor.Upload { name: string, text?: string, bytes?: string }

---@alias boceto.editor.Uploads { path: string, files: string[] } a temporary folder, and the files
---and folders at its top

---A message or a path without the temporary folder, which means nothing to the user.
---@param stored boceto.editor.Uploads
---@param text? string
---@return string?
function M.unplaced(stored, text)
  return text and (text:gsub(stored.path:gsub("%p", "%%%0") .. "/", ""))
end

---Accepts the name of a file or a folder, and stops at a path.
---@param name any
function M.check_name(name)
  if type(name) ~= "string" or not name:find "%S" or name:find "^%." or name:find "[/\\%c]" then
    failure.stopf("invalid", "'%s' is not a plain name (give one with no slash and no dot in front)", name)
  end
end

local BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

---@param digits string up to four
---@return string
local function decode_group(digits)
  local bits = 0
  for i = 1, 4 do
    bits = bits << 6 | BASE64:find(digits:sub(i, i), 1, true) - 1
  end
  return (">I3"):pack(bits):sub(1, #digits - 1)
end

---@param upload boceto.editor.Upload
---@return string?
local function bytes_of(upload)
  local digits = type(upload.bytes) == "string" and upload.bytes:match "^([A-Za-z0-9+/]*)=?=?$"
  if digits then
    return (digits:gsub("..?.?.?", decode_group))
  end
  return type(upload.text) == "string" and upload.text or nil
end

---Writes the texts, or stops. Closing the result removes them.
---@param uploads boceto.editor.Upload[]
---@return boceto.editor.Uploads
function M.store(uploads)
  check(uploads[1], "there is no file to import (choose one)")
  local contents = {}
  for _, upload in ipairs(uploads) do
    local name = upload.name
    for part in (type(name) == "string" and name .. "/" or "/"):gmatch "(.-)/" do
      M.check_name(part)
    end
    if contents[name] then
      failure.stop(name .. ": is given twice (rename one)", "duplicate")
    end
    contents[name] = check(bytes_of(upload), name .. ": the request lacks its content")
  end
  local stored = generating.scratch_folder() --[[@as boceto.editor.Uploads]]
  stored.files = {}
  local listed = {}
  for _, upload in ipairs(uploads) do
    local path, top =
      files.join(stored.path, upload.name), files.join(stored.path, upload.name:match "^[^/]*")
    stored.files[#stored.files + 1], listed[top] = not listed[top] and top or nil, true
    files.make_folder((files.split(path))) -- if this fails, so does the file
    local ok, cause = files.create(path, contents[upload.name], nil, true)
    if not ok then
      local _ <close> = stored
      check(files.failure(upload.name, "store", cause))
    end
  end
  return stored
end

return M
