-- The computed values of one property, kept in a file under .boceto/ and in memory. Whatever is
-- wrong with the file, the values are computed again.
local caches = require "boceto.store.caches"
local core = require "boceto.core"
local files = require "boceto.host.files"

local M = {}

local FORMAT = "2"

---A case's key is its name, and for a part a zero byte and its path.
---@class boceto.PropertyCache
---@field file string its name in .boceto/
---@field model integer the digest of the game model
---@field sources table<string, integer> the digest of each file that the set ran
---@field stamps table<string, string> by key
---@field texts table<string, string|false> by key; false for no value

---@type table<boceto.Repository, table<string, boceto.PropertyCache>>
local held = setmetatable({}, { __mode = "k" })

---@param path string
---@return integer
local function digest_of(path)
  return core.digest(files.read_regular(path) or "")
end

---@param cache boceto.PropertyCache
---@param set boceto.PropertySet
---@return boolean
local function has_same_sources(cache, set)
  for _, path in ipairs(set.box:sources()) do
    if not cache.sources[files.real_path(path) or path] then
      return false
    end
  end
  for path, sum in pairs(cache.sources) do
    if digest_of(path) ~= sum then
      return false
    end
  end
  return true
end

---What is known of a property under the game model and the script as they are now.
---@param repo boceto.Repository
---@param property boceto.DeclaredProperty
---@return boceto.PropertyCache
function M.open(repo, property)
  local set = assert(property.set)
  local file = ("property-%016x"):format(core.digest(set.script.name, property.name))
  local model = core.digest(core.write_model(repo.model) or "")
  held[repo] = held[repo] or {}
  local cache = held[repo][file] or caches.read(repo, file, FORMAT) --[[@as boceto.PropertyCache?]]
  if not (cache and cache.model == model and has_same_sources(cache, set)) then
    cache = { file = file, model = model, sources = {}, stamps = {}, texts = {} }
  end
  held[repo][file] = cache
  M.note_sources(cache, set)
  return cache
end

---Notes the files that a set has run so far; computing a value may load more.
---@param cache boceto.PropertyCache
---@param set boceto.PropertySet
function M.note_sources(cache, set)
  for _, path in ipairs(set.box:sources()) do
    path = files.real_path(path) or path
    cache.sources[path] = cache.sources[path] or digest_of(path)
  end
end

---Writes the values of the behaviours that are still there. A repository may be read-only.
---@param repo boceto.Repository
---@param cache boceto.PropertyCache
---@param cases boceto.PropertyCase[]
function M.save(repo, cache, cases)
  local present = {}
  for _, case in ipairs(cases) do
    present[case.name] = true
  end
  for key in pairs(cache.texts) do
    if not present[key:match "^[^\0]*"] then
      cache.stamps[key], cache.texts[key] = nil, nil
    end
  end
  caches.write(repo, cache.file, FORMAT, cache)
end

return M
