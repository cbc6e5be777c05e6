-- Which file of a repository holds which behaviour. The core's ledger knows, and is kept in .boceto/
-- between runs; a file is read here only when its behaviour, or its fault, is asked for.
local core = require "boceto.core"
local files = require "boceto.files"
local layout = require "boceto.layout"
local tables = require "boceto.tables"

local M = {}

local FOLDER = layout.BEHAVIOURS
local CACHE = "index"
local STALE_SHARE = 0.05 -- of the files: fewer changes than that are stored only on closing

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

---Hears how far long work has got. Its last call has `done` equal to `total`. It may raise, to stop it.
---@alias boceto.Progress fun(task: string, done: integer, total: integer)

---A file that reads well and has a name of its own.
---@class boceto.Listed
---@field name string
---@field file string relative to the repository
---@field place? integer in the ledger; nil while a transaction has staged anything

---What the open transaction will write. Reads see it in place of the disk; the ledger does not.
---@class boceto.Staged
---@field files table<string, { file: string, before?: string, after?: string, name?: string }>
---@field names table<string, string> the file of each behaviour that is written or removed
---@field folded table<string, true> the folded names of those files

---@class boceto.Catalogue
---@field folder string
---@field game boceto.core.Model what the ledger links with
---@field ledger boceto.core.Ledger nil until the first refresh
---@field changes integer the ledger's
---@field places integer likewise
---@field indexes table<string, boceto.Index> kept here for boceto.index
---@field staged boceto.Staged
---@field private root string
---@field private progress boceto.Progress
---@field private stored? integer `changes`, when the ledger was last stored
---@field private stamp? string|false of the folder, when it was last listed
---@field private entries table<string, boceto.Entry> by file; weak
---@field private recent table<string, string> by name, the files written since the last refresh
---@field private taken? table<string, true> the folded names of the files
---@field private listed? boceto.Listed[]
---@field private faults? boceto.Problem[]
local Catalogue = {}
Catalogue.__index = Catalogue

---@param root string the repository's folder
---@param game boceto.core.Model
---@param progress boceto.Progress
---@return boceto.Catalogue
function M.new(root, game, progress)
  local catalogue = setmetatable({
    root = root,
    folder = files.join(root, FOLDER),
    game = game,
    progress = progress,
    entries = setmetatable({}, { __mode = "v" }),
    recent = {},
    indexes = {},
  }, Catalogue)
  catalogue:unstage()
  return catalogue
end

function Catalogue:unstage()
  self.staged = { files = {}, names = {}, folded = {} }
end

---The file staged for a name, unless it has since been removed or given another name.
---@param staged boceto.Staged
---@param name string
---@return string?
local function staged_holder(staged, name)
  local change = staged.files[staged.names[name]]
  return change.after and change.name == name and change.file or nil
end

---The entry for a file as it is now. It is parsed only if its bytes are new.
---@param file string
---@return boceto.Entry
function Catalogue:read(file)
  local path, known = files.join(self.root, file), self.entries[file]
  local staged, bytes, message, code = self.staged.files[file], nil, nil, nil
  if not staged then
    bytes, message, code = files.read_regular(path)
  elseif staged.after then
    bytes = staged.after
  else
    message, code = path .. ": is removed in this transaction", "unknown"
  end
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
  self.entries[file] = entry
  return entry
end

---Keeps the ledger for the next run, if the repository can be written to.
---@private
function Catalogue:store()
  if self.changes ~= (self.stored or 0) then
    core.write_cache(self.root, CACHE, self.ledger:save(core.version))
  end
  self.stored = self.changes
end

---Looks at every file again.
---@param progress? boceto.Progress
function Catalogue:refresh(progress)
  progress = progress or self.progress
  self.ledger = self.ledger
    or core.ledger(core.version, core.read_cache(self.root, CACHE))
    or assert(core.ledger(core.version))
  local stamp, before = core.stamp(self.folder) or false, self.changes
  local read ---@type integer?
  self.stamp = nil
  self.changes, self.places = self.ledger:refresh(self.folder, self.game, function(done, total)
    read = total
    progress("indexing", done, total)
  end)
  self.stamp, self.recent = stamp, {}
  if self.changes ~= before or self.places == 0 then
    self.listed, self.faults, self.taken = nil, nil, nil
  end
  if not self.stored or self.changes - self.stored > STALE_SHARE * self.places then
    self:store()
  end
  if read then
    progress("indexing", read, read)
  end
end

function Catalogue:close()
  if self.stamp ~= nil then
    self:store()
  end
  if self.ledger then
    self.ledger:close()
  end
end

---Has the next `find` look at every file again.
function Catalogue:forget()
  self.stamp = nil
end

---Notes a file that the repository has just written, without looking at the others again.
---@param file string
---@param name? string nil if it was removed
function Catalogue:written(file, name)
  if not name or self.stamp == nil then
    return self:forget()
  end
  self.recent[name], self.stamp = file, core.stamp(self.folder)
  if self.taken then
    self.taken[core.fold(file)] = true
  end
end

---@private
---@param name string
---@return boceto.Entry[] entries of the files that had the name at the last look, as they are now
function Catalogue:holders(name)
  local found = tables.map(self.ledger:holders(name), function(file)
    return files.join(FOLDER, file)
  end)
  if self.recent[name] and not tables.position(found, self.recent[name]) then
    found[#found + 1] = self.recent[name]
  end
  table.sort(found)
  return tables.map(found, function(file)
    return self:read(file)
  end)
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
  local staged = self.staged.names[name]
  if staged then
    return staged_holder(self.staged, name) and self:read(staged) or nil
  end
  local known = self.stamp == (core.stamp(self.folder) or false) and self:holders(name)
  if not known or known[2] or known[1] and known[1].name ~= name then
    self:refresh()
    known = self:holders(name)
  end
  local entry, other = known[1], known[2]
  if other and entry.name == name and other.name == name then
    local problem = clash(entry, other)
    return nil, problem.message, problem.code
  end
  return entry and entry.name == name and entry or nil
end

---The names that were there at the last look, sorted.
---@return string[]
function Catalogue:known_names()
  local names = {}
  for place = 1, self.places do
    local _, name = self.ledger:file(place)
    if name then
      names[name] = true
    end
  end
  for name in pairs(self.recent) do
    names[name] = true
  end
  for name in pairs(self.staged.names) do
    names[name] = staged_holder(self.staged, name) and true
  end
  return tables.keys(names)
end

---@param listed boceto.Listed[]
---@param staged boceto.Staged
---@return boceto.Listed[]
local function with_staged(listed, staged)
  local by_name = {}
  for _, entry in ipairs(listed) do
    by_name[entry.name] = entry.file
  end
  for name in pairs(staged.names) do
    by_name[name] = staged_holder(staged, name)
  end
  return tables.map(tables.keys(by_name), function(name)
    return { name = name, file = by_name[name] }
  end)
end

---The files that read well and had a name of their own at the last look, by name.
---@return boceto.Listed[]
function Catalogue:list()
  if not self.listed then
    local by_name, listed = {}, {}
    for place = 1, self.places do
      local file, name = self.ledger:file(place)
      if name then
        by_name[name] = by_name[name] == nil and { name = name, file = FOLDER .. "/" .. file, place = place }
      end
    end
    for _, name in ipairs(tables.keys(by_name)) do
      listed[#listed + 1] = by_name[name] or nil
    end
    self.listed = listed
  end
  local listed = assert(self.listed)
  return next(self.staged.files) and with_staged(listed, self.staged) or listed
end

---The refusal of a file that is past a limit. The ledger keeps it, since finding it takes all the work
---that the limit allows.
---@param place? integer
---@return boceto.Problem?
function Catalogue:excess(place)
  local message = place and self.ledger:excess(place)
  if place and message then
    local file, name = self.ledger:file(place)
    local folder = self.folder .. "/"
    return { file = folder .. file, name = name, message = folder .. message, code = "limit" }
  end
end

---What is wrong with the rest.
---@return boceto.Problem[]
function Catalogue:problems()
  if self.faults then
    return self.faults
  end
  local problems, unread, shared, is_empty = {}, {}, {}, true
  for place = 1, self.places do
    local stamp, _, sound = self.ledger:state(place)
    is_empty = is_empty and not stamp
    if stamp and not sound then
      local file, name = self.ledger:file(place)
      if not name then
        unread[FOLDER .. "/" .. file] = true
      elseif self.ledger:holders(name)[2] then
        shared[name] = true
      end
    end
  end
  if is_empty then
    local names, message, code = files.list(self.folder)
    problems[1] = not names and { file = self.folder, message = message, code = code } or nil
  end
  for _, file in ipairs(tables.keys(unread)) do
    problems[#problems + 1] = self:read(file).problem
  end
  for _, name in ipairs(tables.keys(shared)) do
    local holders = self:holders(name)
    for i = 2, #holders do
      problems[#problems + 1] = holders[i].name == name and clash(holders[i], holders[1]) or nil
    end
  end
  self.faults = problems
  return problems
end

---The fault of a file that cannot be read, and seems to hold a name.
---@param name string
---@return boceto.Problem?
function Catalogue:suspect(name)
  for _, problem in ipairs(self:problems()) do
    local text = not problem.name and core.decode(files.read_regular(problem.file) or "")
    local written = text and (text:match 'nombre="([^"]*)"' or problem.file:match "([^/]*)%.eco%.xml$")
    if written and core.normalise(written) == name then
      return problem
    end
  end
end

---The refusal of a file of a later format that seems to hold a name.
---@param name string
---@return nil, string? message, string? code
function Catalogue:later(name)
  local problem = self:suspect(name)
  if problem and problem.code == "version" then
    return nil, problem.message, problem.code
  end
  return nil
end

---The failure for a name that was not found. It may well be in a file that cannot be read, so the
---faults of those come first.
---@param name string
---@param message string
---@return nil, string message, string? code
function Catalogue:lacks(name, message)
  local _, later, code = self:later(name)
  if later then
    return nil, later, code
  end
  local lines = tables.map(self:problems(), function(problem)
    return problem.message
  end)
  lines[#lines + 1] = message
  return nil, table.concat(lines, "\n"), "unknown"
end

---@private
---@return table<string, true>
function Catalogue:files_taken()
  if not self.taken then
    self.taken = {}
    for place = 1, self.places do
      self.taken[core.fold(FOLDER .. "/" .. (self.ledger:file(place) or ""))] = true
    end
    for _, file in pairs(self.recent) do
      self.taken[core.fold(file)] = true
    end
  end
  return self.taken
end

---A file for a new behaviour, distinct from the others even where case is ignored.
---@param name string one that `find` has just not found
---@return string file
function Catalogue:vacancy(name)
  local former = self.staged.names[name]
  if former and not self.staged.files[former].after then -- removed in this transaction
    return former
  end
  return layout.new_behaviour_file(name, function(file)
    return self:files_taken()[core.fold(file)] or self.staged.folded[core.fold(file)]
  end)
end

return M
