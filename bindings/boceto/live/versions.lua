-- The versions of behaviours that a recording is read with, by their stamps.
local failure = require "boceto.host.failure"
local forms = require "boceto.live.forms"
local layout = require "boceto.store.layout"
local players = require "boceto.debug.player"
local repository = require "boceto.store.repository"
local scratch = require "boceto.generate.conformance.scratch"
local signatures = require "boceto.live.signatures"

local M = {}

---@class boceto.BehaviourVersion
---@field name string
---@field stamp integer
---@field repo boceto.Repository that it was made from
---@field player boceto.Player
---@field source string[] a path, that file's text, and so on: all that it was made from
---@field signatures boceto.Signatures of the game model that it was last made from
---@field forms table<integer, boceto.Form>

---@class boceto.Versions
---@field sources table<integer, string[]> those that a file has given, by stamp
---@field private repo boceto.Repository
---@field private by_stamp table<integer, boceto.BehaviourVersion> weak, so a version goes with its last tick
---@field private latest table<string, boceto.BehaviourVersion> by name
---@field private opened table[] temporary folders and repositories
local Versions = {}
Versions.__index = Versions

---The path and then the text of each file that a plan was made from.
---@param repo boceto.Repository
---@param plan boceto.Plan
---@return string[]
function M.source_of(repo, plan)
  local model, seen = repository.file_of(repo), {}
  local source = { model.file, model.bytes }
  local function add(name)
    local entry = name and not seen[name] and repository.find(repo, name)
    if entry then
      seen[name], source[#source + 1], source[#source + 2] = true, entry.file, entry.bytes
      add(entry.behaviour.of)
    end
  end
  add(plan.name)
  for _, part in ipairs(plan.parts) do
    add(part.use)
  end
  return source
end

---@private
---@param repo boceto.Repository
---@param behaviour string|boceto.Behaviour
---@return boceto.BehaviourVersion
function Versions:compile(repo, behaviour)
  local stamp = failure.check(repo:compile(behaviour)).stamp
  local version = self.by_stamp[stamp]
  if not version then
    local player = players.new(repo, behaviour)
    version = {
      name = player.chart.plan.name,
      stamp = stamp,
      repo = repo,
      player = player,
      source = M.source_of(repo, player.chart.plan),
      signatures = {},
      forms = {},
    }
    self.by_stamp[stamp] = version
  end
  version.signatures = signatures.of(repo.model)
  return version
end

---Keeps today's version of a behaviour. It gives up through `failure.stop`.
---@param behaviour string|boceto.Behaviour
---@return boceto.BehaviourVersion
function Versions:learn(behaviour)
  local version = self:compile(self.repo, behaviour)
  self.latest[version.name] = version
  return version
end

---@private
---@param source string[]
---@param name string
---@return boceto.BehaviourVersion
function Versions:revive(source, name)
  local contents = {}
  for i = 1, #source - 1, 2 do
    local kind = not source[i]:find "[%z\\]" and layout.kind(source[i])
    contents[source[i]] = (kind == "model" or kind == "behaviour") and source[i + 1] or nil
  end
  local folder = scratch.folder()
  table.insert(self.opened, folder)
  failure.check(scratch.write(contents, folder.path))
  local repo = failure.check(repository.open(folder.path, getmetatable(self.repo)))
  table.insert(self.opened, repo)
  return self:compile(repo, name)
end

---The version of a kind, from the repository or else from a file's source. Each is tried once.
---@param kind boceto.GameKind
---@return boceto.BehaviourVersion? version, string? message, string? code
function Versions:of(kind)
  kind.version = kind.version or self.by_stamp[kind.stamp]
  if not (kind.version or kind.sought) then
    kind.sought = true
    local found = failure.catch(self.learn, self, kind.name)
    if found and found.stamp == kind.stamp then
      kind.version = found
    elseif self.sources[kind.stamp] then -- whatever stamp today's compiler gives it
      kind.version = failure.catch(self.revive, self, self.sources[kind.stamp], kind.name)
      self.by_stamp[kind.stamp] = kind.version
    end
  end
  if not kind.version then
    local text =
      "the game ran another version of '%s' than this repository has (build the game again, or use the repository as it was)"
    return nil, text:format(kind.name), "conflict"
  end
  return kind.version
end

function Versions:close()
  while self.opened[1] do
    local _ <close> = table.remove(self.opened)
  end
end
Versions.__gc = Versions.close

---It gives up through `failure.stop`.
---@param version boceto.BehaviourVersion
---@param form integer
---@return boceto.Form
function M.form(version, form)
  version.forms[form] = version.forms[form] or forms.of(version.repo, version.player, form)
  return version.forms[form]
end

---@param repo boceto.Repository
---@return boceto.Versions
function M.new(repo)
  local by_stamp = setmetatable({}, { __mode = "v" })
  return setmetatable({ repo = repo, by_stamp = by_stamp, latest = {}, sources = {}, opened = {} }, Versions)
end

return M
