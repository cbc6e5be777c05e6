-- The rows of one behaviour. They are plain data, and depend on no other behaviour.
local bindings = require "boceto.search.queries.bindings"
local core = require "boceto.core"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local outline = require "boceto.behaviour.outline"
local paths = require "boceto.behaviour.paths"
local tables = require "boceto.host.tables"

local M = {}

local NONE = {}

---How many items of `Tabulation.use` make one use. The first two are its name and its kind.
M.USE_SIZE = 9

---Each row has `true` for its `file`, since a path depends on how the repository was opened. One that
---hands variables to other behaviours has `bindings`, which boceto.search.queries.bindings works out.
---@class boceto.Tabulation
---@field behaviour table[]
---@field state table[]
---@field transition table[]
---@field node table[]
---@field use any[] false stands for nil
---@field name any[] the first mention of each name, as the name, its kind and the line, one after another

-- The column that lists each kind of mention, and the one that counts each kind of part.
local LISTS = { action = "actions", sensor = "sensors", behaviour = "uses" }
local COUNTS = { state = "states", transition = "transitions", node = "nodes" }

-- The columns that only one kind of row has.
---@type table<boceto.Subject, fun(part: table, depth: integer, arrow: boceto.TransitionEnds): table>
local OWN = {
  behaviour = function(behaviour)
    local row = { states = 0, transitions = 0, nodes = 0, depth = 0, used_by = {} }
    row.variables = tables.map(behaviour.variables, function(variable)
      return variable.name
    end)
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

---@param list? string[]
---@param name string
local function include(list, name)
  if list and not tables.position(list, name) then
    list[#list + 1] = name
  end
end

---Puts a name in the lists of a row that it belongs in.
---@param row table
---@param mention boceto.Mention
local function enter(row, mention)
  if mention.kind == "variable" or mention.kind == "team-variable" then
    include(mention.reads and row.reads, mention.name)
    include(mention.writes and row.writes, mention.name)
  else
    include(row[LISTS[mention.kind]], mention.name)
  end
end

---@param uses any[]
---@param mention boceto.Mention
---@param inner boceto.Site where it stands; a step counts as part of what runs it
---@param behaviour boceto.Behaviour
local function add_use(uses, mention, inner, behaviour)
  local steps = inner.kind == "step" and inner.field or nil
  local site = steps and inner.parent or inner
  local field = steps and (mention.field == "action" and steps or steps .. "." .. mention.field)
    or mention.field
  local line = core.lines[inner.part] or core.lines[site.part] or core.lines[behaviour]
  local use = {
    mention.name,
    mention.kind,
    site.kind,
    site.path,
    field,
    line or false,
    mention.text or false,
    mention.bound and { use = site.part.use, args = { [mention.bound] = mention.name } }
      or mention.reads
      or false,
    mention.writes or false,
  }
  table.move(use, 1, M.USE_SIZE, #uses + 1, uses)
end

---One use of a tabulation, as a row that still lacks its `behaviour` and `file`.
---@param uses any[]
---@param at integer
---@return boceto.Use
function M.use(uses, at)
  local name, kind, part, path, field, line, text, reads, writes = table.unpack(uses, at, at + M.USE_SIZE - 1)
  return {
    name = name,
    kind = kind,
    part = part,
    path = path,
    field = field,
    line = line or nil,
    text = text or nil,
    reads = reads == true or nil,
    writes = writes or nil,
    bindings = reads and reads ~= true and { reads } or nil,
  }
end

---@param uses any[]
---@return any[] names
local function first_uses(uses)
  local names, seen = {}, {}
  for at = 1, #uses, M.USE_SIZE do
    local name, kind = uses[at], uses[at + 1]
    seen[kind] = seen[kind] or {}
    if not seen[kind][name] then
      seen[kind][name] = table.move({ name, kind, uses[at + 5] }, 1, 3, #names + 1, names)
    end
  end
  return names
end

---@param behaviour? boceto.Behaviour
---@param walk boceto.MentionWalker
---@param defaults table<string, boceto.Value> of properties
---@return boceto.Tabulation
function M.of(behaviour, walk, defaults)
  local found = { behaviour = {}, state = {}, transition = {}, node = {}, use = {}, name = {} }
  if not behaviour then
    return found
  end
  local sites, arrows = paths.with_arrows(behaviour)
  local mentioned, row_of, depths = mentions.by_part(walk, behaviour), {}, {}
  for _, site in ipairs(sites) do
    local part, value = site.kind, site.part
    depths[site] = (depths[site.parent] or 0) + ((part == "state" or part == "node") and 1 or 0)
    if OWN[part] then
      local row = OWN[part](value, depths[site], arrows[value])
      row.description, row.file, row.line = value.description, true, core.lines[value]
      row.actions, row.sensors, row.uses = {}, {}, part ~= "transition" and {} or nil
      row.reads, row.writes = {}, {}
      row.properties = value.properties and tables.copy(value.properties, tables.copy(defaults))
      row_of[value] = row
      table.insert(found[part], row)
    end
    row_of[value] = row_of[value] or row_of[site.parent.part]
    local whole, own = row_of[behaviour], row_of[value]
    if COUNTS[part] then
      own.behaviour, own.path = behaviour.name, site.path
      whole[COUNTS[part]], whole.depth = whole[COUNTS[part]] + 1, math.max(whole.depth, depths[site])
    end
    for _, mention in ipairs(mentioned[value] or NONE) do
      enter(own, mention)
      enter(whole, mention)
      add_use(found.use, mention, site, behaviour)
    end
    local binding = value.use and bindings.of(value, mentioned[value])
    for _, row in ipairs(binding and { own, whole } or NONE) do
      row.bindings = row.bindings or {}
      table.insert(row.bindings, binding)
    end
  end
  count_ends(sites, arrows, row_of)
  found.name = first_uses(found.use)
  return found
end

return M
