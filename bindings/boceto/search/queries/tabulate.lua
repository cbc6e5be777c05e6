-- The rows of one behaviour. They are plain data, and depend on no other behaviour.
local bindings = require "boceto.search.queries.bindings"
local core = require "boceto.core"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local outline = require "boceto.behaviour.outline"
local paths = require "boceto.behaviour.paths"
local places = require "boceto.behaviour.patterns.places"
local tables = require "boceto.host.tables"

local M = {}

local NONE = {}

---How many items of `Tabulation.use` make one use. The first two are its name and its kind.
M.USE_SIZE = 9

---How many items of `Tabulation.expression` or `.call` make one place: its text, part, path, field and line, and
---for an argument its action, or true if it can always write to a variable.
M.PLACE_SIZE = 6

---Each row has `true` for its `file`, since a path depends on how the repository was opened. One that
---hands variables to other behaviours has `bindings`, which boceto.search.queries.bindings works out.
---@class boceto.Tabulation
---@field behaviour table[]
---@field state table[]
---@field transition table[]
---@field node table[]
---@field use any[] false stands for nil
---@field name any[] the first mention of each name, as the name, its kind and the line, one after another
---@field expression any[] false stands for nil; its `variables` has the names of the behaviour's
---@field call any[] the same

-- The column that lists each kind of mention, and the one that counts each kind of part.
local LISTS = { action = "actions", sensor = "sensors", behaviour = "uses" }
local COUNTS = { state = "states", transition = "transitions", node = "nodes" }

-- The columns that only one kind of row has.
---@type table<boceto.Subject, fun(part: table, depth: integer, arrow: boceto.TransitionEnds): table>
local OWN = {
  behaviour = function(behaviour)
    local row = { states = 0, transitions = 0, nodes = 0, depth = 0, used_by = {} }
    for _, list in ipairs { "variables", "constants" } do
      row[list] = tables.map(behaviour[list] or NONE, function(declared)
        return declared.name
      end)
    end
    return tables.copy({ name = behaviour.name, kind = behaviour.kind, of = behaviour.of }, row)
  end,
  state = function(state, depth)
    return {
      name = levels.label(state),
      kind = state.marker and "marker"
        or state.use and "use"
        or state.tree and "tree"
        or state.states[1] and "composite"
        or state.actions[1] and "atomic"
        or "empty",
      depth = depth,
      initial = state.initial or false,
      final = state.final,
      history = state.history,
      regions = state.regions or false,
      marker = state.marker,
      incoming = 0,
      outgoing = 0,
    }
  end,
  transition = function(transition, _, arrow)
    local on, also = tables.copy(transition.on or NONE), tables.copy(transition.also or NONE)
    return { from = arrow.from, to = arrow.to, when = transition.when, on = on, also = also }
  end,
  node = function(node, depth)
    return {
      name = node.name,
      kind = node.kind,
      text = outline.heading(node),
      depth = depth,
      mode = node.mode,
      times = node.times,
      duration = node.duration,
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
    local level = site_of[transition].parent
    for _, side in ipairs(levels.sides(transition)) do
      local target =
        row_of[side == "to" and arrow.target or side ~= "from" and levels.endpoint(level, transition, side)]
      if target then
        target.incoming = target.incoming + 1
      end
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

---@param inner boceto.Site a step counts as part of what runs it
---@param field string
---@param behaviour boceto.Behaviour
---@return string part, string path, string field, integer|false line
local function locate(inner, field, behaviour)
  local site, steps = inner, nil
  while site.kind == "step" do -- twice, from a step's guard
    site, steps = assert(site.parent), site.field .. (steps and "." .. steps or "")
  end
  local line = core.lines[inner.part] or core.lines[site.part] or core.lines[behaviour]
  return site.kind,
    site.path,
    steps and (field == "action" and steps or steps .. "." .. field) or field,
    line or false
end

---@param sites boceto.Site[]
---@param kind boceto.PlaceKind
---@param behaviour boceto.Behaviour
---@return any[]
local function list_places(sites, kind, behaviour)
  local found, count = { variables = {} }, 0
  for _, variable in ipairs(behaviour.variables) do
    found.variables[variable.name] = true
  end
  places.each(sites, kind, function(text, site, field, argument)
    local callee = argument and (site.part.action or site.part.kind ~= "send")
    found[count + 1], found[count + 6] = text, callee or false
    found[count + 2], found[count + 3], found[count + 4], found[count + 5] = locate(site, field, behaviour)
    count = count + M.PLACE_SIZE
  end)
  return found
end

---@param uses any[]
---@param mention boceto.Mention
---@param site boceto.Site where it stands
---@param behaviour boceto.Behaviour
local function add_use(uses, mention, site, behaviour)
  local part, path, field, line = locate(site, mention.field, behaviour)
  local use = {
    mention.name,
    mention.kind,
    part,
    path,
    field,
    line,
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
  local found = {
    behaviour = {},
    state = {},
    transition = {},
    node = {},
    use = {},
    name = {},
    expression = {},
    call = {},
  }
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
  found.expression, found.call =
    list_places(sites, "expression", behaviour), list_places(sites, "call", behaviour)
  return found
end

return M
