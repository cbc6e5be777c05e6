-- The behaviours of a library, and their states, transitions and nodes, as rows to query.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local library = require "boceto.search.queries.library"
local mentions = require "boceto.behaviour.mentions"
local outline = require "boceto.behaviour.outline"
local pieces = require "boceto.search.queries.pieces"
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
---@type table<boceto.Subject, fun(value: table, piece: boceto.Piece): table>
local OWN = {
  behaviour = function(behaviour)
    local row = { states = 0, transitions = 0, nodes = 0, depth = 0, used_by = {} }
    return tables.copy({ name = behaviour.name, kind = behaviour.kind }, row)
  end,
  state = function(state, piece)
    return {
      name = levels.label(state),
      kind = state.use and "use"
        or state.tree and "tree"
        or state.states[1] and "composite"
        or state.actions[1] and "atomic"
        or "empty",
      depth = piece.depth,
      initial = state.initial or false,
      final = state.final,
      history = state.history,
      incoming = 0,
      outgoing = 0,
    }
  end,
  transition = function(transition, piece)
    return { from = piece.from, to = piece.to, when = transition.when }
  end,
  node = function(node, piece)
    return {
      name = node.name,
      kind = node.kind,
      text = outline.heading(node),
      depth = piece.depth,
      mode = node.mode,
      children = #(node.children or {}),
      guarded = node.guard ~= nil,
    }
  end,
}

---Counts each transition in the rows of the states that it joins.
---@param all boceto.Piece[]
---@param row_of table<table, table> by part
local function count_ends(all, row_of)
  local piece_of = {}
  for _, piece in ipairs(all) do
    piece_of[piece.value] = piece
  end
  for _, piece in ipairs(all) do
    local target = row_of[piece.target]
    if target then
      target.incoming = target.incoming + 1
    end
    local from_any = piece.part == "transition" and piece.value.from == "*"
    local spared = from_any and piece_of[piece.target] -- the state of this level that it leads into
    while spared and spared.owner ~= piece.owner do
      spared = spared.owner
    end
    for _, state in ipairs(from_any and piece.owner.value.states or { piece.source }) do
      if not (spared and spared.value == state) then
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
  local all, mentioned, row_of = pieces.list(behaviour), mentions.by_part(walk, behaviour), {}
  for _, piece in ipairs(all) do
    local part, value = piece.part, piece.value
    if part ~= "step" then
      local row = OWN[part](value, piece)
      row.description, row.file, row.line = value.description, core.files[behaviour], core.lines[value]
      row.actions, row.sensors, row.uses = {}, {}, part ~= "transition" and {} or nil
      row.properties = value.properties and tables.copy(value.properties, tables.copy(defaults))
      row_of[value] = row
      table.insert(found[part], row)
    end
    local whole, own = row_of[behaviour], row_of[value] or row_of[piece.owner.value]
    if COUNTS[part] then
      own.behaviour, own.path = behaviour.name, piece.path
      whole[COUNTS[part]], whole.depth = whole[COUNTS[part]] + 1, math.max(whole.depth, piece.depth)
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
  count_ends(all, row_of)
end

---Reads the library once, and gives the rows of every subject.
---@param repo boceto.Repository
---@param report? fun(problem: boceto.Problem)
---@return table<boceto.Subject, boceto.Rows>? found, string? message, string? code
function M.survey(repo, report)
  local game, message, code = repository.checked_model(repo)
  if not game then
    return nil, message, code
  end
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
  local found, message, code = M.survey(repo, failure.options(options, { "on_problem: function" }).on_problem)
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
