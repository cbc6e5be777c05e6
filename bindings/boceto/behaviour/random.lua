-- Game models, behaviours and inputs drawn from a seed, to test whatever runs behaviours.
-- A seed gives the same on every platform, and any behaviour is valid in any model that has its features.
--
--     local repo = assert(boceto.create(folder, random.model(seed)))
--     local behaviour, library = random.behaviour(seed, { kind = "hybrid" })
--     for _, used in ipairs(library) do assert(repo:save(used)) end
--     local program, inputs = assert(repo:compile(behaviour)), random.inputs(seed, 50)
local Dice = require "boceto.host.random_numbers"
local behaviours = require "boceto.behaviour"
local failure = require "boceto.host.failure"
local features = require "boceto.behaviour.random_features"
local schema = require "boceto.behaviour.schema"
local shorthand = require "boceto.behaviour.shorthand"
local tables = require "boceto.host.tables"

local M = {}

local FLAGS, GAUGES, EVENTS = { "p", "q", "r" }, { "x", "y" }, { "alarm", "calm" }
local PLAIN_ACTIONS = { "Walk", "Run", "Look Around", "Hide" }
local ACTIONS = { "Aim", "Count", "Say", "Ready", table.unpack(PLAIN_ACTIONS) }
local SYMBOLS = { "'happy'", "'angry'", "'tired'" }
local OUTCOMES = { "success", "failure" }
local STATUSES = { "success", "failure", "running", "skipped" }
-- What an expression may be, by its field.
local NUMBERS = {
  duration = { 0, 10, 30, 100, "abs(x) * 10" },
  times = { 0, 1, 2, 3, "n" },
  weight = { 0, 1, 3, "abs(y)" },
  other = { 0, 1, "x", "y", "n", "-x", "x / 2" },
}

---@param list? string[]
---@return boceto.Features
local function set_of(list)
  local has = {}
  for _, feature in pairs(list or {}) do
    if not tables.position(features.ALL, feature) then
      failure.misuse(("no feature '%s' (use %s)"):format(feature, table.concat(features.ALL, ", ")))
    end
    has[feature] = true
  end
  return has
end

---A game model. The seed changes only the size of mailboxes and queues.
---@param seed? integer
---@param options? { features: string[]? } as for `behaviour`
---@return boceto.Model
function M.model(seed, options)
  local has = set_of(failure.options(options, { "features: table" }).features)
  local sensors, dice = {}, Dice.new(seed or 1)
  for _, group in ipairs { { FLAGS, "boolean" }, { GAUGES, "number" }, { EVENTS, "boolean", true } } do
    for _, name in ipairs(group[1]) do
      sensors[#sensors + 1] = { name, group[2], event = group[3] }
    end
  end
  local model = {
    name = "Random",
    sensors = sensors,
    actions = {
      { "Aim", parameters = { { "angle", default = 45 }, { "target", "handle", direction = "out" } } },
      {
        "Count",
        parameters = { { "total", direction = "inout" }, { "even", "boolean", direction = "out" } },
      },
      { "Say", parameters = { { "word", default = "happy" }, { "loud", default = true } } },
      { "Ready", condition = true, parameters = { { "level" } } },
      table.unpack(PLAIN_ACTIONS),
    },
    messages = {
      { "Ping" },
      { "Order", fields = { { "amount", default = 1 }, { "tone", default = "tired" } } },
    },
    team = { { "score" }, { "alert", "boolean" } },
    mailbox = dice:integer(1, 4),
  }
  features.declare(model, has, dice)
  return shorthand.model(model)
end

---Draws the parts of one behaviour.
---@class boceto.Drawing: boceto.Dice
---@field plain boolean only what eCo can say
---@field hybrid boolean
---@field usable string[] the library behaviours that it may use
---@field names integer how many names it has given out
---@field in_state? boolean
---@field declare? fun(self: boceto.Drawing, definition: table) adds what its features need to a behaviour
local Drawing = setmetatable({}, Dice)
Drawing.__index = Drawing

---@param prefix string
---@return string
function Drawing:name(prefix)
  self.names = self.names + 1
  return prefix .. self.names
end

---Stays small and finite however often it is fed back into a variable.
---@return string
function Drawing:number()
  local terms = { "x", "y", "n", "_own", "score", "1", "2", "0.5" }
  local form = self:pick {
    "%s",
    "%s",
    "(%s + %s) %% 7",
    "(%s - %s) %% -5",
    "%s * %s %% 4",
    "-%s / 4",
    "abs(%s)",
    "min(%s, %s)",
    "max(%s, %s)",
    "%s ^ 2 %% 3",
  }
  return form:format(self:pick(terms), self:pick(terms))
end

---@return string
function Drawing:test()
  local comparator = self:pick { "==", "~=", "<", "<=", ">", ">=" }
  local choice = self:integer(1, self.plain and 4 or self.in_state and 11 or 8)
  if choice <= 3 then
    return (choice == 3 and "not " or "") .. self:pick(FLAGS)
  elseif choice == 4 then
    return ("%s %s %d"):format(self:pick(GAUGES), comparator, self:integer(-2, 2))
  elseif choice == 5 then
    return ("%s %s %s"):format(self:number(), comparator, self:number())
  elseif choice == 6 then
    return self:pick(EVENTS)
  elseif choice == 7 then
    return self:pick { "flag", "not (flag or p)", "alert", "foe ~= 0", "mood == " .. self:pick(SYMBOLS) }
  elseif choice == 8 then
    return self:pick { "waiting(Ping) > 0", "waiting(Order) > 0" }
  end
  return self:pick { "elapsed() >= 30", "elapsed() > 100", "succeeded()", "failed()" }
end

---@return string
function Drawing:condition()
  local form = self:pick { "%s", "%s", "%s", "%s and %s", "%s or %s", "%s and %s or %s" }
  return form:format(self:test(), self:test(), self:test())
end

---Keeps each argument by chance.
---@param ... any names and values, in turn
---@return table<string, boceto.Expression>
function Drawing:args(...)
  local given, args = { ... }, {}
  for i = 1, #given, 2 do
    args[given[i]] = self:chance(70) and given[i + 1] or nil
  end
  return args
end

---@return table
function Drawing:action()
  local action = self:pick(self.plain and PLAIN_ACTIONS or ACTIONS)
  local args = action == "Aim" and self:args("angle", self:number(), "target", "foe")
    or action == "Count" and self:args("total", self:pick { "n", "_own", "score", "x + 1" }, "even", "flag")
    or action == "Say" and self:args("word", self:pick { "mood", table.unpack(SYMBOLS) }, "loud", self:test())
    or action == "Ready" and self:args("level", self:number())
  return { kind = "action", action = action, args = args or nil }
end

---@return table
function Drawing:step()
  local choice = self.plain and 12 or self:integer(1, 12)
  if choice == 1 then
    return { kind = "set", variable = self:pick { "n", "_own", "score" }, value = self:number() }
  elseif choice == 2 and self:chance(70) then
    return { kind = "set", variable = self:pick { "flag", "alert" }, value = self:condition() }
  elseif choice == 2 then
    return { kind = "set", variable = "mood", value = self:pick(SYMBOLS) }
  elseif choice == 3 then
    return { kind = "send", message = self:pick(EVENTS) }
  elseif choice > 5 then
    return self:action()
  end
  local step = { kind = choice == 4 and "send" or "receive", message = self:pick { "Ping", "Order" } }
  if step.kind == "send" then
    step.to = self:pick { false, false, 1, 2, "n" }
  else
    step.from = self:pick { false, "n" }
  end
  if step.message == "Order" then
    step.args = self:args("amount", step.kind == "send" and self:number() or "_own", "tone", "mood")
  end
  return step
end

---@param percent integer the chance of any
---@return table[]
function Drawing:steps(percent)
  return self:chance(percent) and { self:step(), self:chance(30) and self:step() or nil } or {}
end

---Makes a state or a node refer to a library behaviour.
---@param part table
---@return table part
function Drawing:use(part)
  part.use, part.share = self:pick(self.usable), self:chance(40) or nil
  part.args = self:chance(60)
      and self:args("n", self:pick { "n", "_own", "score", "y + 1" }, "flag", self:test())
    or {}
  return part
end

---@param depth integer
---@return table
function Drawing:leaf(depth)
  local choice = self:integer(1, 14)
  if choice <= 2 then
    return { kind = "condition", when = self:condition() }
  elseif choice == 3 then
    return { kind = "result", status = self:pick(STATUSES) }
  elseif choice == 4 then
    return { kind = "wait", duration = self:pick(NUMBERS.duration) }
  elseif choice == 5 and #self.usable > 0 then
    return self:use { kind = "use" }
  elseif choice <= 7 and self.hybrid and depth > 0 then
    return self:machine({ kind = "machine" }, math.min(depth, 2))
  end
  return choice <= 10 and self:action() or self:step()
end

---The kinds of a class. One that walks through its children has the most to go wrong, so it comes twice.
---@param class string
---@return string[]
local function pool(class)
  local kinds = {}
  for _, kind in ipairs(schema.node_kinds) do
    local row = schema.kinds[kind]
    for _ = 1, row.class ~= class and 0 or row.keeps_place and not row.chooses and 2 or 1 do
      kinds[#kinds + 1] = kind
    end
  end
  return kinds
end
local BRANCHES, DECORATORS = pool "branch", pool "decorator"

---A value for a field that a node has as a branch, as a decorator, or as a child of one.
---@param node table that branch or decorator
---@param field boceto.Field
---@return any
function Drawing:option(node, field)
  if field.expression then
    local left_out = not schema.needs(node.kind, field) and self:chance(20)
    return not left_out and self:pick(NUMBERS[field.name] or NUMBERS.other) or nil
  elseif field.words then
    return self:pick {
      false,
      false,
      table.unpack(field.name == "mode" and schema.kinds[node.kind].modes or assert(field.words)),
    }
  elseif field.type == "count" then
    return self:chance(50) and self:integer(1, #node.children) or nil
  elseif field.type == "flag" then
    return node.mode ~= "reactive" and node.mode ~= "pipeline" and self:chance(20) or nil
  end
  return field.names == "variable" and { self:pick { false, "n", "flag" } } or nil
end

---@param kinds string[] of branches or decorators
---@param depth integer
---@return table
function Drawing:parent(kinds, depth)
  local node = { kind = self:pick(kinds), children = {} }
  local row = schema.kinds[node.kind]
  for i = 1, row.most and (self:chance(25) and row.most or 1) or self:integer(1, 4) do
    node.children[i] = self:node(row.most and i > 1 and 0 or depth - 1, row.chooses and 70 or nil)
  end
  for _, field in ipairs(schema.fields[node.kind]) do
    if field.kinds and not field.shape then
      node[field.name] = self:option(node, field)
    end
    for _, child in ipairs(schema.weighs(node, field) and node.children or {}) do
      child[field.name] = self:option(node, field)
    end
  end
  return node
end

---@param depth integer levels of nodes that may lie below it
---@param guarded? integer the chance of a guard
---@return table
function Drawing:node(depth, guarded)
  local choice = depth > 0 and self:integer(1, 10) or 10
  local node = choice <= 8 and self:parent(choice <= 5 and BRANCHES or DECORATORS, depth) or self:leaf(depth)
  node.name = self:chance(50) and self:name "N" or nil
  if self:chance(guarded or 12) then
    node.guard = self:chance(70) and { kind = "condition", when = self:condition() }
      or self:node(math.min(depth - 1, 1))
  end
  node.on_success, node.on_failure, node.on_halt = self:steps(6), self:steps(6), self:steps(10)
  return node
end

---@param state table
---@param depth integer
function Drawing:enrich(state, depth)
  state.entry, state.exit = self:steps(30), self:steps(30)
  if state.states then
    return
  elseif self.hybrid and self:chance(40) then
    state.tree = self:node(math.min(depth, 2))
  elseif #self.usable > 0 and self:chance(15) then
    self:use(state)
  else
    state.actions = self:steps(85)
  end
end

---@param holder table
---@param depth integer levels of states, this one included
---@param path string of the holder
---@param found { levels: table[], paths: string[] } all those of the machine
function Drawing:level(holder, depth, path, found)
  local count = self:integer(2, 3)
  local deepest, initial = self:integer(1, count), self:integer(1, count)
  holder.states, holder.transitions = {}, {}
  holder.history = not self.plain and self:pick { false, false, "shallow", "deep" } or nil
  table.insert(found.levels, holder)
  for i = 1, count do
    local state = { name = self:name "S", initial = i == initial or nil }
    holder.states[i] = state
    table.insert(found.paths, path .. "/" .. state.name)
    if depth > 1 and (i == deepest or self:chance(20)) then
      self:level(state, depth - 1, path .. "/" .. state.name, found)
    elseif not self.plain and self:chance(i == initial and 3 or 30) then
      state.final = self:pick(OUTCOMES)
    end
    if not self.plain then
      self:enrich(state, depth)
    elseif not state.states then
      state.actions = self:steps(85)
    end
  end
end

---@param holder table
---@param depth integer
---@return table holder
function Drawing:machine(holder, depth)
  local found, was_in_state = { levels = {}, paths = {} }, self.in_state
  self.in_state = true
  self:level(holder, depth, "", found)
  for _, level in ipairs(found.levels) do
    local states = level.states
    for i = 1, #states + self:integer(0, 2) do
      local transition = {
        from = (states[i] or self:pick(states)).name,
        to = (self:chance(60) and states[i % #states + 1] or self:pick(states)).name,
        when = self:chance(95) and self:condition() or nil,
      }
      -- An outer transition wins, so it is made rarer, or inner ones would seldom be tested.
      if (states[i] or {}).states and transition.when then
        transition.when = ("%s and x == %d"):format(self:test(), self:integer(-2, 2))
      end
      if not self.plain then
        transition.from = not states[i] and self:chance(40) and "*" or transition.from
        transition.to = self:chance(25) and self:pick(found.paths) or self:chance(90) and transition.to or nil
        transition.actions = self:steps(transition.to and 25 or 100)
      end
      level.transitions[i] = transition
    end
  end
  self.in_state = was_in_state
  return holder
end

---@param name string
---@param kind string
---@param depth integer
---@return boceto.Behaviour
function Drawing:behaviour(name, kind, depth)
  local definition = { name = name }
  if not self.plain then
    definition.variables = {
      { "n", default = self:integer(0, 3) },
      { "_own" },
      { "flag", default = self:chance(50) },
      { "mood", default = "happy" },
      { "foe", "handle" },
    }
  end
  if self.declare then
    self:declare(definition)
  end
  if kind == "tree" or kind == "hybrid" and self:chance(50) then
    definition.root = self:chance(70) and self:parent(BRANCHES, depth) or self:node(depth)
    return behaviours.tree(definition)
  end
  return behaviours.machine(self:machine(definition, depth))
end

---@class boceto.RandomOptions
---@field kind? "plain"|"machine"|"tree"|"hybrid" "plain" is a machine that eCo can say; by default "hybrid"
---@field depth? integer a machine's own levels, exactly, or about a tree's; by default 3
---@field name? string by default the kind and the seed, as "Hybrid7"; its library's names start with it
---@field features? string[] to draw as well, unless it is plain: any of functions, vectors, sensors, constants,
---events, regions, precedence, settle and markers. The model must have been drawn with them too.

---A behaviour, and the library behaviours that it may use, each after those that it uses itself.
---@param seed integer
---@param options? boceto.RandomOptions
---@return boceto.Behaviour behaviour, boceto.Behaviour[] library
function M.behaviour(seed, options)
  options = failure.options(options, { "kind", "depth", "name", "features: table" })
  local kind = options.kind or "hybrid"
  local title = ({ plain = "Plain", machine = "Machine", tree = "Tree", hybrid = "Hybrid" })[kind]
    or failure.misuse(("no kind '%s' (use plain, machine, tree or hybrid)"):format(kind))
  local name, library = options.name or title .. seed, {}
  local drawing = setmetatable(Dice.new(seed), Drawing) --[[@as boceto.Drawing]]
  drawing.plain, drawing.hybrid, drawing.usable, drawing.names = kind == "plain", kind == "hybrid", {}, 0
  local has = set_of(options.features)
  if next(has) and not drawing.plain then
    features.extend(drawing, has)
  end
  for i = 1, drawing.plain and 0 or drawing:integer(0, 2) do
    library[i] = drawing:behaviour(("%sPart%d"):format(name, i), kind, drawing:integer(1, 2))
    drawing.usable[i] = library[i].name
  end
  if has.constants and library[1] then
    local constants = { pace = 2.5, bold = drawing:chance(50) }
    library[#library + 1] =
      behaviours.variant { name = name .. "Variant", of = library[1].name, constants = constants }
    drawing.usable[#library] = library[#library].name
  end
  return drawing:behaviour(name, kind, options.depth or 3), library
end

---All that a game tells an agent in one tick.
---@class boceto.RandomTick
---@field elapsed integer milliseconds
---@field sensors table<string, number|boolean> every sensor that is not an event
---@field events string[] to send before the tick
---@field results table<string, boceto.Status> by action; one that is left out returns nothing
---@field outputs table<string, table<string, boceto.Value>> by action, what it writes to its parameters

---@param seed integer
---@param count integer
---@return boceto.RandomTick[]
function M.inputs(seed, count)
  local dice, ticks, last = Dice.new(~seed), {}, {}
  for i = 1, count do
    local sensors, events, results = {}, {}, {}
    for _, name in ipairs(FLAGS) do
      sensors[name] = (last[name] or false) ~= dice:chance(30)
    end
    for _, name in ipairs(GAUGES) do
      sensors[name] = dice:chance(50) and last[name] or dice:integer(-2, 2)
    end
    for _, name in ipairs(EVENTS) do
      events[#events + 1] = dice:chance(15) and name or nil
    end
    for _, name in ipairs(ACTIONS) do
      results[name] = dice:pick(
        name == "Ready" and OUTCOMES or { false, "running", "running", "running", "success", "failure" }
      )
    end
    ticks[i], last =
      {
        elapsed = dice:pick { 0, 10, 10, 20, 50 },
        sensors = sensors,
        events = events,
        results = results,
        outputs = {
          Aim = { target = dice:integer(0, 2) },
          Count = { total = dice:integer(0, 4), even = dice:chance(50) },
        },
      }, sensors
  end
  return ticks
end

return M
