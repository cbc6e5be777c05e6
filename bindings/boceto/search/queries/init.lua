-- The behaviours of a library, and their states, transitions and nodes, as rows to query.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local library = require "boceto.search.queries.library"
local mentions = require "boceto.behaviour.mentions"
local outline = require "boceto.behaviour.outline"
local paths = require "boceto.behaviour.paths"
local repository = require "boceto.store.repository"
local rows = require "boceto.search.queries.rows"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---@alias boceto.ReadOptions { on_problem?: fun(problem: boceto.Problem) }
---@alias boceto.Subject "behaviour"|"state"|"transition"|"node"

local SHOWN = {
  behaviour = { "name", "kind", "states", "transitions", "nodes", "depth" },
  state = { "behaviour", "path", "kind", "actions", "uses", "incoming", "outgoing" },
  transition = { "behaviour", "from", "to", "when" },
  node = { "behaviour", "path", "kind", "text" },
}

local OTHERS = {
  behaviour = { "actions", "sensors", "uses", "used_by", "properties" },
  state = { "name", "depth", "initial", "final", "history", "sensors", "properties" },
  transition = { "path", "actions", "sensors" },
  node = { "name", "depth", "mode", "children", "guarded", "actions", "sensors", "uses" },
}

-- The column that lists each kind of mention, and the one that counts each kind of part.
local LISTS = { action = "actions", sensor = "sensors", behaviour = "uses" }
local COUNTS = { state = "states", transition = "transitions", node = "nodes" }

-- The columns that only one kind of row has.
---@type table<boceto.Subject, fun(part: table, depth: integer, arrow: boceto.TransitionEnds): table>
local OWN = {
  behaviour = function(behaviour)
    local row = { states = 0, transitions = 0, nodes = 0, depth = 0, used_by = {} }
    return tables.copy({ name = behaviour.name, kind = behaviour.kind }, row)
  end,
  state = function(state, depth)
    return {
      name = levels.label(state),
      kind = state.use and "use"
        or state.tree and "tree"
        or state.states[1] and "composite"
        or state.actions[1] and "atomic"
        or "empty",
      depth = depth,
      initial = state.initial or false,
      final = state.final,
      history = state.history,
      incoming = 0,
      outgoing = 0,
    }
  end,
  transition = function(transition, _, arrow)
    return { from = arrow.from, to = arrow.to, when = transition.when }
  end,
  node = function(node, depth)
    return {
      name = node.name,
      kind = node.kind,
      text = outline.heading(node),
      depth = depth,
      mode = node.mode,
      children = #(node.children or {}),
      guarded = node.guard ~= nil,
    }
  end,
}

---Counts each transition in the rows of the states that it joins.
---@param sites boceto.Site[]
---@param arrows table<boceto.Transition, boceto.TransitionEnds>
---@param row_of table<table, table> by part
local function count_ends(sites, arrows, row_of)
  local site_of = {}
  for _, site in ipairs(sites) do
    site_of[site.part] = site
  end
  for transition, arrow in pairs(arrows) do
    local target, level = row_of[arrow.target], site_of[transition].parent
    if target then
      target.incoming = target.incoming + 1
    end
    local from_any = transition.from == "*"
    local spared = from_any and site_of[arrow.target] -- the state of this level that it leads into
    while spared and spared.parent ~= level do
      spared = spared.parent
    end
    for _, state in ipairs(from_any and level.part.states or { arrow.source }) do
      if not (spared and spared.part == state) then
        row_of[state].outgoing = row_of[state].outgoing + 1
      end
    end
  end
end

---Adds the rows of one behaviour.
---@param found table<boceto.Subject, table[]>
---@param behaviour boceto.Behaviour
---@param walk boceto.MentionWalker
---@param defaults table<string, boceto.Value> of properties
local function tabulate(found, behaviour, walk, defaults)
  local sites, arrows = paths.with_arrows(behaviour)
  local mentioned, row_of, depths = mentions.by_part(walk, behaviour), {}, {}
  for _, site in ipairs(sites) do
    local part, value = site.kind, site.part
    depths[site] = (depths[site.parent] or 0) + ((part == "state" or part == "node") and 1 or 0)
    if OWN[part] then
      local row = OWN[part](value, depths[site], arrows[value])
      row.description, row.file, row.line = value.description, core.files[behaviour], core.lines[value]
      row.actions, row.sensors, row.uses = {}, {}, part ~= "transition" and {} or nil
      row.properties = value.properties and tables.copy(value.properties, tables.copy(defaults))
      row_of[value] = row
      table.insert(found[part], row)
    end
    local whole, own = row_of[behaviour], row_of[value] or row_of[site.parent.part]
    if COUNTS[part] then
      own.behaviour, own.path = behaviour.name, site.path
      whole[COUNTS[part]], whole.depth = whole[COUNTS[part]] + 1, math.max(whole.depth, depths[site])
    end
    for _, mention in ipairs(mentioned[value] or {}) do
      for _, row in ipairs { own, whole } do
        local list = row[LISTS[mention.kind]]
        if list and not tables.position(list, mention.name) then
          list[#list + 1] = mention.name
        end
      end
    end
  end
  count_ends(sites, arrows, row_of)
end

---Reads the library once, and gives the rows of every subject. Call it within `failure.catch`.
---@param repo boceto.Repository
---@param options? boceto.ReadOptions
---@return table<boceto.Subject, boceto.Rows>
function M.survey(repo, options)
  local report = failure.options(options, { "on_problem: function" }).on_problem
  failure.check(repository.checked_model(repo))
  local found = { behaviour = {}, state = {}, transition = {}, node = {} }
  local walk, defaults, properties, by_name = mentions.walker(repo.model), {}, {}, {}
  for _, property in ipairs(repo.model.properties) do
    defaults[property.name], properties[property.name] = property.default, true
  end
  for behaviour in library.each(repo, report) do
    tabulate(found, behaviour, walk, defaults)
    by_name[behaviour.name] = found.behaviour[#found.behaviour]
  end
  for _, row in ipairs(found.behaviour) do
    tables.copy(row.properties, properties)
    for _, name in ipairs(row.uses) do
      table.insert(by_name[name] and by_name[name].used_by or {}, row.name)
    end
  end
  for subject, list in pairs(found) do
    local others = { "description", "file", "line", table.unpack(OTHERS[subject]) }
    for _, name in ipairs(tables.position(others, "properties") and tables.keys(properties) or {}) do
      others[#others + 1] = name
    end
    rows.new(list, { shown = SHOWN[subject], others = others })
  end
  return found
end

---@param repo boceto.Repository
---@param subject boceto.Subject
---@param filter? boceto.Filter
---@param options? boceto.ReadOptions
---@return boceto.Rows? rows, string? message, string? code
local function query(repo, subject, filter, options)
  local found, message, code = failure.catch(M.survey, repo, options)
  if not found then
    return nil, message, code
  end
  return filter and found[subject]:where(filter) or found[subject]
end

---A row for each behaviour, by name. The game model's properties are columns too.
---
---    repo:behaviours "Attacker >= 4":sort "-states"
---@param filter? boceto.Filter as for `where`
---@param options? boceto.ReadOptions `on_problem` hears of each file that cannot be read
---@return boceto.Rows? rows, string? message, string? code
function Repository:behaviours(filter, options)
  return query(self, "behaviour", filter, options)
end

---A row for each state of each behaviour, at every depth.
---
---    repo:states "outgoing == 0 and not final"
---@param filter? boceto.Filter as for `where`
---@param options? boceto.ReadOptions
---@return boceto.Rows? rows, string? message, string? code
function Repository:states(filter, options)
  return query(self, "state", filter, options)
end

---A row for each transition of each behaviour.
---
---    repo:transitions():group "sensors"
---@param filter? boceto.Filter as for `where`
---@param options? boceto.ReadOptions
---@return boceto.Rows? rows, string? message, string? code
function Repository:transitions(filter, options)
  return query(self, "transition", filter, options)
end

---A row for each node of each tree, guards and the trees in states included.
---
---    repo:nodes { kind = "wait" }:count()
---@param filter? boceto.Filter as for `where`
---@param options? boceto.ReadOptions
---@return boceto.Rows? rows, string? message, string? code
function Repository:nodes(filter, options)
  return query(self, "node", filter, options)
end

return M
