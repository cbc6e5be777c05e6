-- Where in a library a name is used.
local bindings = require "boceto.search.queries.bindings"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local library = require "boceto.search.queries.library"
local lineups = require "boceto.store.lineups"
local memory = require "boceto.host.memory"
local models = require "boceto.behaviour.game_model"
local rows = require "boceto.search.queries.rows"
local scenario_index = require "boceto.store.scenario_index"
local tables = require "boceto.host.tables"
local tabulate = require "boceto.search.queries.tabulate"

local M = {}

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---The kinds of name that `repo:uses` takes.
M.KINDS = {
  "sensor",
  "event",
  "action",
  "behaviour",
  "property",
  "message",
  "team-variable",
  "variable",
  "constant",
  "own-constant",
}

local NONE = {}

local HEADING = {
  shown = { "kind", "name", "behaviour", "part", "path", "field", "line" },
  others = { "file", "text", "reads", "writes" },
}

---@class boceto.Use: boceto.Mention
---@field behaviour? string the one that makes it; none, if a scenario or a line-up does
---@field part "behaviour"|"state"|"transition"|"node"|"scenario"|"line-up" a step counts as part of what runs it
---@field path string of that part; of a scenario or a line-up, its file within the repository
---@field field? string none, if a scenario or a line-up makes it
---@field file? string
---@field line? integer
---@field bindings? boceto.Binding[] internal: until `reads` and `writes` are worked out

---The uses that behaviours make. Call it within `failure.catch`.
---@param repo boceto.Repository
---@param kind? string
---@param name? string
---@param report? fun(problem: boceto.Problem) hears of each file that cannot be read
---@return boceto.Use[]
function M.in_behaviours(repo, kind, name, report)
  local listed, packed, recall = library.recall(repo, "use", report)
  local found, folder, resolve = {}, files.join(repo.path, ""), bindings.resolver(listed, recall)
  local _ <close> = memory.pause()
  for position, entry in ipairs(listed) do
    local flat = packed[position]:find(name or "", 1, true) and core.unpack(packed[position]) or NONE
    for at = 1, #flat, tabulate.USE_SIZE do
      if flat[at] == (name or flat[at]) and flat[at + 1] == (kind or flat[at + 1]) then
        local use = tabulate.use(flat, at)
        use.behaviour, use.file, found[#found + 1] = entry.name, folder .. entry.file, use
        if use.bindings then
          local row = { behaviour = entry.name, bindings = use.bindings, reads = {}, writes = {} }
          resolve(row)
          use.reads, use.writes, use.bindings = row.reads[1] and true, row.writes[1] and true, nil
        end
      end
    end
  end
  return found
end

---Appends the uses that scenarios and line-ups make. A scenario counts once for each name.
---@param found boceto.Use[]
---@param repo boceto.Repository
---@param kind? string
---@param name? string
---@param report fun(problem: boceto.Problem)
local function add_files(found, repo, kind, name, report)
  local inside = #files.join(repo.path, "") + 1
  local function add(part, its_kind, its_name, file, line)
    if its_kind == (kind or its_kind) and its_name == (name or its_name) then
      found[#found + 1] =
        { kind = its_kind, name = its_name, part = part, path = file:sub(inside), file = file, line = line }
    end
  end
  scenario_index.mentions(repo, name and { [name] = true }, function(...)
    add("scenario", ...)
  end, report)
  lineups.mentions(repo, function(...)
    add("line-up", "behaviour", ...)
  end, report)
end

---The names that a repository declares, of one kind or of all.
---@param repo boceto.Repository
---@param kind? string
---@return string[]
function M.declared(repo, kind)
  local names = (kind or "behaviour") == "behaviour" and repo:names() or {}
  for _, each in ipairs(kind and { kind } or M.KINDS) do
    for _, declaration in ipairs(models.declared(repo.model, each)) do
      names[#names + 1] = declaration.name
    end
  end
  return names
end

---Stops unless a name that nothing uses is declared.
---@param repo boceto.Repository
---@param kind? string
---@param name string
function M.refuse_unknown(repo, kind, name)
  local declared = M.declared(repo, kind)
  if not (tables.position(declared, name) or kind == "sensor" and repo:declaration(kind, name)) then
    local text = "%s: no %s '%s' is declared or used%s"
    failure.stopf("unknown", text, repo.path, kind or "name", name, failure.hint(name, declared))
  end
end

---Every use of a name, by behaviour and in document order, then in scenarios and line-ups. References
---are not followed, and bodies are not read. A name that is neither used nor declared
---fails with the code "unknown".
---
---    repo:uses("sensor", "canKick")
---    repo:uses "Kick" -- of any kind
---    repo:uses():group "name" -- all uses of everything
---@param kind? boceto.UseKind|"event"|string alone, it is the name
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
  return failure.catch(function()
    if kind == "event" and name then
      failure.check(self:declaration("event", name))
    end
    local stored, sensors = kind and models.stored(kind), tables.by_name(self.model.sensors)
    local found = M.in_behaviours(self, stored, name, options.on_problem)
    add_files(found, self, stored, name, options.on_problem or function(_) end)
    for _, use in ipairs(found) do
      use.kind = models.shown(use.kind, sensors[use.name])
    end
    if name and not found[1] then
      M.refuse_unknown(self, kind, name)
    end
    return rows.new(found, HEADING)
  end)
end

return M
