-- Where in a library a name is used.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local library = require "boceto.search.queries.library"
local lineups = require "boceto.store.lineups"
local mentions = require "boceto.behaviour.mentions"
local models = require "boceto.behaviour.game_model"
local paths = require "boceto.behaviour.paths"
local repository = require "boceto.store.repository"
local rows = require "boceto.search.queries.rows"
local scenarios = require "boceto.store.scenario_files"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---The kinds of name that `repo:uses` takes.
M.KINDS = { "sensor", "action", "behaviour", "property", "message", "team-variable", "variable" }

local HEADING = {
  shown = { "kind", "name", "behaviour", "part", "path", "field", "line" },
  others = { "file", "text", "writes" },
}

---@class boceto.Use: boceto.Mention
---@field behaviour? string the one that makes it; none, if a scenario or a line-up does
---@field part "behaviour"|"state"|"transition"|"node"|"scenario"|"line-up" a step counts as part of what runs it
---@field path string of that part; of a scenario or a line-up, its file within the repository
---@field file? string
---@field line? integer

---Appends the uses that one behaviour makes.
---@param found boceto.Use[]
---@param behaviour boceto.Behaviour
---@param walk boceto.MentionWalker
---@param wanted fun(mention: boceto.Mention): boolean
local function gather(found, behaviour, walk, wanted)
  local mentioned = mentions.by_part(walk, behaviour)
  for _, inner in ipairs((paths.with_arrows(behaviour))) do
    local steps = inner.kind == "step" and inner.field or nil
    local site = steps and inner.parent or inner
    for _, mention in ipairs(mentioned[inner.part] or {}) do
      if wanted(mention) then
        found[#found + 1] = tables.copy({
          behaviour = behaviour.name,
          part = site.kind,
          path = site.path,
          field = steps and (mention.field == "action" and steps or steps .. "." .. mention.field),
          file = core.files[behaviour],
          line = core.lines[inner.part] or core.lines[site.part] or core.lines[behaviour],
        }, mention)
      end
    end
  end
end

---Appends the uses that scenarios and line-ups make. A scenario counts once for each name.
---@param found boceto.Use[]
---@param repo boceto.Repository
---@param wanted fun(mention: boceto.Mention): boolean
---@param report fun(problem: boceto.Problem)
local function gather_files(found, repo, wanted, report)
  local seen = {}
  local function add(part, kind, name, file, line)
    local path = file:sub(#files.join(repo.path, "") + 1)
    local use = { kind = kind, name = name, part = part, path = path, file = file, line = line }
    found[#found + 1] = wanted(use) and use or nil
  end
  scenarios.mentions(repo, function(kind, name, file, line)
    local key = table.concat({ kind, name, file }, "\0")
    if not seen[key] then
      seen[key] = true
      add("scenario", kind, name, file, line)
    end
  end, report)
  lineups.mentions(repo, function(name, file, line)
    add("line-up", "behaviour", name, file, line)
  end, report)
end

---The names that a repository declares, of one kind or of all.
---@param repo boceto.Repository
---@param kind? string
---@return string[]
function M.declared(repo, kind)
  local names = (kind or "behaviour") == "behaviour" and repo:names() or {}
  for _, each in ipairs(kind and { kind } or M.KINDS) do
    for _, declaration in ipairs(repo.model[(models.KINDS[each] or {}).list] or {}) do
      names[#names + 1] = declaration.name
    end
  end
  return names
end

---Every use of a name, by behaviour and in document order, then in scenarios and line-ups. References
---are not followed, and bodies are not read. A name that is neither used nor declared
---fails with the code "unknown".
---
---    repo:uses("sensor", "canKick")
---    repo:uses "Kick" -- of any kind
---    repo:uses():group "name" -- all uses of everything
---@param kind? boceto.UseKind|string alone, it is the name
---@param name? string
---@param options? { on_problem?: fun(problem: boceto.Problem) } hears of each file that cannot be read
---@return boceto.Rows? uses of `boceto.Use`
---@return string? message, string? code
function Repository:uses(kind, name, options)
  failure.expect("the kind", kind, "string?")
  failure.expect("the name", name, "string?")
  options = failure.options(options, { "on_problem: function" })
  if name == nil then
    kind, name = nil, kind
  elseif kind then
    failure.choice("kind", kind, M.KINDS)
  end
  name = name and (core.normalise(name) or name)
  local function wanted(mention)
    return mention.name == (name or mention.name) and mention.kind == (kind or mention.kind)
  end
  return failure.catch(function()
    failure.check(repository.checked_model(self))
    local found, walk = {}, mentions.walker(self.model)
    for behaviour in library.each(self, options.on_problem) do
      gather(found, behaviour, walk, wanted)
    end
    gather_files(found, self, wanted, options.on_problem or function(_) end)
    local declared = name and not found[1] and M.declared(self, kind)
    if name and declared and not tables.position(declared, name) then
      local text = "%s: no %s '%s' is declared or used%s"
      failure.stopf("unknown", text, self.path, kind or "name", name, failure.hint(name, declared))
    end
    return rows.new(found, HEADING)
  end)
end

return M
