-- Writes the remembered folders that have the link: first what a game is to reload, and later whatever else has changed.
local failure = require "boceto.host.failure"
local folders = require "boceto.generate.folders"
local generators = require "boceto.generate.generators"
local lists = require "boceto.generate.list"
local tables = require "boceto.host.tables"
local versions = require "boceto.live.versions"

local M = {}

---@alias boceto.FolderSources table<string, string[]> all that a behaviour's files are made from, by its target and name

---@class boceto.Regenerating
---@field private repo boceto.Repository
---@field private declared table<string, boceto.Declared> by target, since asking loads the whole kit
---@field private unfinished table<string, true> folders of which only a part has been generated
---@field private written table<string, boceto.FolderSources> by folder, so far as it is known
local Regenerating = {}
Regenerating.__index = Regenerating

---@param repo boceto.Repository
---@return boceto.Regenerating
function M.new(repo)
  return setmetatable({ repo = repo, declared = {}, unfinished = {}, written = {} }, Regenerating)
end

---@param repo boceto.Repository
---@param target string
---@param names string[]
---@return boceto.FolderSources
local function sources_of(repo, target, names)
  local sources = {}
  for _, name in ipairs(names) do
    local source = {}
    for _, each in ipairs(tables.append({ name }, generators.variants_over(repo, name))) do
      local linked <close> = repo:plan(each, "running")
      tables.append(source, linked and versions.source_of(repo, linked:describe()) or {})
    end
    sources[target .. " " .. name] = source
  end
  return sources
end

---It gives up through `failure.stop`.
---@param repo boceto.Repository
---@param path string
---@return boceto.FolderSources
local function sources_in(repo, path)
  local sources = {}
  for _, entry in ipairs(failure.check(repo:generations())) do
    if folders.listed(repo, entry.folder).path == path then
      tables.copy(sources_of(repo, entry.target, entry.behaviours), sources)
    end
  end
  return sources
end

---What is remembered with the link. It gives up through `failure.stop`.
---@private
---@return { entry: boceto.Generation, path: string, is_joint: boolean? }[]
function Regenerating:linked()
  local linked = {}
  for _, entry in ipairs(failure.check(self.repo:generations())) do
    self.declared[entry.target] = self.declared[entry.target] or generators.describe(entry.target, self.repo)
    local declared, folder = self.declared[entry.target] or {}, folders.listed(self.repo, entry.folder)
    if lists.has_link(entry, declared) and folder.is_allowed then
      linked[#linked + 1] = { entry = entry, path = folder.path, is_joint = declared.joint }
    end
  end
  return linked
end

---Does ahead what a save should not wait for. It gives up through `failure.stop`.
---@param is_current boolean the game that has connected runs what is saved, so its folders are taken to be up to date
function Regenerating:prepare(is_current)
  self.written = {}
  for _, each in ipairs(self:linked()) do
    self.written[each.path] = self.written[each.path]
      or is_current and sources_in(self.repo, each.path)
      or nil
  end
  self:preload()
end

---Loads the generators that the next save needs. It gives up through `failure.stop`.
---@private
function Regenerating:preload()
  for _, each in ipairs(self:linked()) do
    generators.preload(each.entry.target, self.repo)
  end
end

---It gives up through `failure.stop`.
---@private
---@param path string
function Regenerating:whole(path)
  local sources, before = sources_in(self.repo, path), self.written[path]
  self.unfinished[path], self.written[path] = nil, nil
  if not tables.equal(sources, before) then
    failure.check(self.repo:regenerate { folder = path })
  end
  self.written[path] = sources
end

---Generates some behaviours wherever that is remembered with the link. It gives up through `failure.stop`.
---@param names table<string, true>
function Regenerating:generate(names)
  local repo, whole = self.repo, {}
  for _, each in ipairs(self:linked()) do
    local entry, path, changed = each.entry, each.path, {}
    for _, name in ipairs(entry.behaviours) do
      changed[#changed + 1] = names[name] and name or nil
    end
    self.unfinished[path] = true
    if changed[1] and (each.is_joint or (entry.yields or {})[1]) then -- a part would not give the same files
      whole[path] = true
    elseif changed[1] then
      local request = { target = entry.target, options = entry.options, folder = path, once = true }
      local sources = sources_of(repo, entry.target, changed)
      failure.check(repo:regenerate(tables.copy(request, { behaviours = changed })))
      tables.copy(sources, self.written[path] or {})
    end
  end
  for _, path in ipairs(tables.keys(whole)) do
    self.written[path] = nil
    self:whole(path)
  end
end

---Generates what the game did not have to wait for.
---@return string[] faults
function Regenerating:finish()
  local faults, paths = {}, tables.keys(self.unfinished)
  for _, path in ipairs(paths) do
    self.unfinished[path] = nil
    faults[#faults + 1] = select(2, failure.catch(self.whole, self, path))
  end
  if paths[1] then
    failure.catch(self.preload, self) -- the next save meets its fault again, and tells it
  end
  return faults
end

return M
