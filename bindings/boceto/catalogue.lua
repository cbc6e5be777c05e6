-- Which file of a repository holds which behaviour. Nothing is read until it is asked for.
local core = require "boceto.core"
local files = require "boceto.files"
local tables = require "boceto.tables"

local M = {}

local FOLDER, SUFFIX = "behaviours", ".eco.xml"
local MAX_STEM = 48 -- characters, of up to 4 bytes each; file systems allow 255 bytes

---@class boceto.Problem
---@field file string
---@field name? string
---@field message string
---@field code? string

---One file. It has either a behaviour or a problem.
---@class boceto.Entry
---@field file string relative to the repository
---@field path string
---@field bytes? string
---@field name? string
---@field behaviour? boceto.Behaviour shared, so never to be edited
---@field problem? boceto.Problem

---@class boceto.Catalogue
---@field private root string
---@field private folder string
---@field private stamp? string|false of the folder, when it was last listed
---@field private entries table<string, boceto.Entry> by file
---@field private holders table<string, boceto.Entry[]> by name
---@field private taken table<string, true> the folded names of the files
---@field private unlisted? boceto.Problem
local Catalogue = {}
Catalogue.__index = Catalogue

---@param root string the repository's folder
---@return boceto.Catalogue
function M.new(root)
  return setmetatable({ root = root, folder = files.join(root, FOLDER), entries = {} }, Catalogue)
end

---@param path string
---@return string? bytes, string? message, string? code
local function read_regular(path)
  local mode = files.mode(path)
  if mode and mode ~= "file" then -- a pipe or a device might never end
    return nil, ("%s: is a %s, not a file (move it away)"):format(path, mode), "io"
  end
  return files.read(path)
end

---The entry for a file as it is now. It is parsed only if its bytes are new.
---@private
---@param file string
---@return boceto.Entry
function Catalogue:read(file)
  local path, known = files.join(self.root, file), self.entries[file]
  local bytes, message, code = read_regular(path)
  if known and bytes and bytes == known.bytes then
    return known
  end
  local entry = { file = file, path = path, bytes = bytes }
  if bytes then
    entry.behaviour, message, code = core.read_behaviour(bytes, path)
  end
  if entry.behaviour and (entry.behaviour.name or "") == "" then
    message = ("%s:%d: the behaviour has no name (give it a 'nombre')"):format(
      path,
      core.lines[entry.behaviour] or 1
    )
    entry.behaviour, code = nil, "invalid"
  end
  entry.name = entry.behaviour and entry.behaviour.name
  entry.problem = not entry.behaviour and { file = path, message = message, code = code } or nil
  return entry
end

---@private
---@param entry boceto.Entry
function Catalogue:add(entry)
  self.entries[entry.file], self.taken[core.fold(entry.file)] = entry, true
  if entry.name then
    self.holders[entry.name] = self.holders[entry.name] or {}
    table.insert(self.holders[entry.name], entry)
  end
end

---Looks at every file again.
function Catalogue:refresh()
  self.stamp = core.stamp(self.folder) or false
  local names, message, code = files.list(self.folder)
  self.unlisted = not names and { file = self.folder, message = message, code = code } or nil
  local found = {}
  for _, name in ipairs(names or {}) do
    if name:sub(-#SUFFIX):lower() == SUFFIX then
      found[#found + 1] = self:read(files.join(FOLDER, name))
    end
  end
  self.entries, self.holders, self.taken = {}, {}, {}
  for _, entry in ipairs(found) do
    self:add(entry)
  end
end

---Notes a file that the repository has just written, without looking at the others again.
---@param file string
function Catalogue:written(file)
  local known, entry = self.entries[file], self:read(file)
  if known and known.name then
    table.remove(self.holders[known.name], tables.position(self.holders[known.name], known))
  end
  self:add(entry)
  self.stamp = core.stamp(self.folder)
end

---@param entry boceto.Entry
---@param other boceto.Entry
---@return boceto.Problem
local function clash(entry, other)
  local text = "%s:%d: '%s' is also the name of %s (rename or remove one of them)"
  local message = text:format(entry.path, core.lines[entry.behaviour] or 1, entry.name, other.path)
  return { file = entry.path, name = entry.name, message = message, code = "duplicate" }
end

---The file that holds a name, as it is now. Nothing, if none does; a failure, if two do.
---@param name string
---@return boceto.Entry? entry, string? message, string? code
function Catalogue:find(name)
  local known = self.stamp == (core.stamp(self.folder) or false) and (self.holders[name] or {})
  if not known or known[2] or known[1] and self:read(known[1].file) ~= known[1] then
    self:refresh()
  end
  local entry, other = table.unpack(self.holders[name] or {}, 1, 2)
  if other then
    local problem = clash(entry, other)
    return nil, problem.message, problem.code
  end
  return entry
end

---The names that were there at the last look, sorted.
---@return string[]
function Catalogue:known_names()
  return tables.keys(self.holders)
end

---The files that read well and have a name of their own, by name; and what is wrong with the rest.
---@return boceto.Entry[] entries, boceto.Problem[] problems
function Catalogue:list()
  self:refresh()
  local entries, problems = {}, { self.unlisted }
  for _, file in ipairs(tables.keys(self.entries)) do
    problems[#problems + 1] = self.entries[file].problem
  end
  for _, name in ipairs(tables.keys(self.holders)) do
    local holders = self.holders[name]
    entries[#entries + 1] = #holders == 1 and holders[1] or nil
    for i = 2, #holders do
      problems[#problems + 1] = clash(holders[i], holders[1])
    end
  end
  return entries, problems
end

---A name as the start of a file name that any system accepts.
---@param name string valid UTF-8
---@return string
local function stem(name)
  local safe = name:gsub("[^0-9A-Za-z\128-\255-]+", "_"):gsub("^[_-]+", "")
  safe = safe:sub(1, (utf8.offset(safe, MAX_STEM + 1) or 0) - 1):gsub("_$", "")
  local word = safe:lower()
  local device = (" con prn aux nul "):find(" " .. word .. " ", 1, true)
    or word:find "^com%d$"
    or word:find "^lpt%d$"
  return safe == "" and "behaviour" or device and safe .. "_" or safe
end

---A file for a new behaviour, distinct from the others even where case is ignored.
---@param name string one that `find` has just not found
---@param reserved? table<string, true> shared by the calls for files that are written together
---@return string file
function Catalogue:vacancy(name, reserved)
  reserved = reserved or {}
  local base = files.join(FOLDER, stem(name))
  local file, count = base .. SUFFIX, 1
  while self.taken[core.fold(file)] or reserved[core.fold(file)] do
    count = count + 1
    file = ("%s-%d%s"):format(base, count, SUFFIX)
  end
  reserved[core.fold(file)] = true
  return file
end

return M
