-- What a repository's files are called: one *.gm.xml, which makes a folder one, and *.eco.xml
-- at any depth under behaviours/.
local files = require "boceto.host.files"
local lfs = require "lfs"

local M = {}

local MODEL_SUFFIX = ".gm.xml"

---How the name of a game model's file ends.
M.MODEL_SUFFIX = MODEL_SUFFIX
M.JOURNAL = ".boceto-journal"
M.PENDING = M.JOURNAL .. "/pending"
M.BEHAVIOURS = "behaviours"

---The file that lists what a repository generates.
M.GENERATIONS = "generate.jsonl"

local BEHAVIOUR_SUFFIX = ".eco.xml"
local MAX_STEM = 48 -- characters, of up to 4 bytes each; file systems allow 255 bytes

local DEVICES = { con = true, prn = true, aux = true, nul = true, ["conin$"] = true, ["conout$"] = true }
for digit in ("0123456789¹²³"):gmatch(utf8.charpattern) do
  DEVICES["com" .. digit], DEVICES["lpt" .. digit] = true, true
end

local KINDS = { -- the commonest first
  { "behaviour", "^behaviours/.*%.eco%.xml$" },
  { "scenario", "^tests/.*%.jsonl$" },
  { "model", "^[^/]*%.gm%.xml$" },
  { "lineup", "^teams/[^/]*%.txt$" },
  { "generations", "^generate%.jsonl$" },
  { "thesaurus", "^thesaurus%.txt$" },
}

---What a file is, if it is one of those that transactions change.
---@param file string relative to the repository
---@return "model"|"behaviour"|"scenario"|"lineup"|"generations"|"thesaurus"|nil
function M.kind(file)
  if file:find "^[./]" or file:find("/.", 1, true) or file:find("//", 1, true) then
    return nil
  end
  local lower = file:lower()
  for i = 1, #KINDS do
    if lower:find(KINDS[i][2]) then
      return KINDS[i][1]
    end
  end
end

---Whether a transaction is being written, or was cut short.
---@param root string
---@return boolean
function M.is_pending(root)
  return lfs.symlinkattributes(files.join(root, M.JOURNAL), "mode") == "directory"
    and lfs.symlinkattributes(files.join(root, M.PENDING), "mode") ~= nil
end

---The names of the game models in a folder.
---@param folder string
---@return string[]? names, string? message, string? code
local function models_in(folder)
  local names, message, code = files.list(folder)
  local found = {}
  for _, name in ipairs(names or {}) do
    if
      name:sub(-#MODEL_SUFFIX):lower() == MODEL_SUFFIX and files.mode(files.join(folder, name)) == "file"
    then
      found[#found + 1] = name
    end
  end
  return names and found, message, code
end

---The nearest folder, from this one upward, that holds a game model.
---@param folder string
---@return string? folder as a path that starts from the one given
function M.locate(folder)
  local real = files.real_path(folder)
  while real do
    if (models_in(folder) or {})[1] then
      return folder
    end
    folder, real = files.join(folder, ".."), real ~= "/" and files.split(real) or nil
  end
end

---The name of a repository's game model file.
---@param folder string
---@return string? file, string? message, string? code
function M.model_file(folder)
  if files.mode(folder) ~= "directory" then
    local fault = files.mode(folder) and "not a folder" or "no such folder"
    return nil,
      ("%s: %s (give the folder that holds a *%s file)"):format(folder, fault, MODEL_SUFFIX),
      "unknown"
  end
  local names, message, code = models_in(folder)
  if not names then
    return nil, message, code
  elseif #names == 0 then
    local text = "%s: not a repository, as it has no *%s file ('boceto init FOLDER' makes one)"
    return nil, text:format(folder, MODEL_SUFFIX), "unknown"
  elseif #names > 1 then
    return nil,
      ("%s: several game models: %s (keep one)"):format(folder, table.concat(names, ", ")),
      "invalid"
  end
  return names[1]
end

---Whether Windows takes a file of this name for a device, as it does whatever follows a dot.
---@param name string
---@return boolean
local function is_device(name)
  return DEVICES[name:lower():match("^[^.]*"):match "^(.-) *$"] or false
end

---Why Windows could not hold a path, if it could not. A repository must be fit to check out there.
---@param path string relative, with "/" between its parts
---@return string? reason
function M.unportable(path)
  for name in path:gmatch "[^/]+" do
    local sign = name:match '[\0-\31\127<>:"\\|?*]'
    if sign then
      return ("a file's name cannot hold %s on Windows"):format(
        sign:find "[\0-\31\127]" and "a control character" or "'" .. sign .. "'"
      )
    elseif name:find "[. ]$" then
      return "a file's name cannot end with a dot or a space on Windows"
    elseif is_device(name) then
      return ("'%s' names a device on Windows"):format(name)
    end
  end
end

---A name as the start of a file name that any system accepts.
---@param name string valid UTF-8
---@param otherwise string if nothing is left of it
---@return string
local function stem(name, otherwise)
  local safe = name:gsub("[^0-9A-Za-z\128-\255-]+", "_"):gsub("^[_-]+", "")
  safe = safe:sub(1, (utf8.offset(safe, MAX_STEM + 1) or 0) - 1):gsub("_$", "")
  return safe == "" and otherwise or is_device(safe) and safe .. "_" or safe
end

---The name for the game model file of a new repository.
---@param folder string
---@return string? file, string? message, string? code
function M.new_model_file(folder)
  local existing = (models_in(folder) or {})[1]
  if existing then
    return nil,
      files.join(folder, existing) .. ": a repository is here already (choose another folder)",
      "exists"
  elseif folder == "" then
    return nil, "the folder has no name (use '.' for the current one)", "invalid"
  end
  local name = select(2, files.split(files.real_path(folder) or folder)):gsub("^%.+", "")
  local file = name .. MODEL_SUFFIX
  return (name == "" or M.unportable(file)) and stem(name, "game") .. MODEL_SUFFIX or file
end

---The file for a new behaviour, relative to the repository.
---@param folder string likewise
---@param name string valid UTF-8
---@param is_taken fun(file: string): any
---@return string file
function M.new_behaviour_file(folder, name, is_taken)
  local base = files.join(folder, stem(name, "behaviour"))
  local file, count = base .. BEHAVIOUR_SUFFIX, 1
  while is_taken(file) do
    count = count + 1
    file = ("%s-%d%s"):format(base, count, BEHAVIOUR_SUFFIX)
  end
  return file
end

return M
