-- Lowers a plan to a program: see kit/code.lua for what one is made of.
local Lowering = require "kit.lower.context"
local code = require "kit.code"
local features = require "kit.features"
local former = require "kit.lower.former"
local gate = require "kit.supply.gate"
local gather = require "kit.lower.gather"
local innermost = require "kit.lower.innermost"
local log = require "kit.lower.log"
local machine = require "kit.lower.machine"
local queue = require "kit.lower.queue"
local random = require "kit.lower.random"
local steps = require "kit.lower.steps"
local team = require "kit.lower.team"
local tree = require "kit.lower.tree"

local block, assign = code.block, code.assign

---@class kit.LowerOptions
---@field model boceto.Model the plan's
---@field variants? boceto.Plan[] each gets an entry that gives the constants its values
---@field log? boolean tell the game what the runtime's observer would see
---@field tally? boolean in place of a log, count how often each transition fires, in a slot that has its `edge`
---@field nests? boolean calls are dear, so a state's transitions are tested in place, and not in a routine
---@field has_locals? boolean a private function may have parameters and a value of its own
---@field is_typed? boolean a number that the game passes is sure to be a double
---@field supply? kit.Supply[] what to add to the program
---@field syntax? table<string, any> the patterns that those go by
---@field unit? string the identifier of what is generated
---@field marks? boolean see supply/gate.lua
---@field traits? fun(action: boceto.Action): kit.Traits by default, `first`, `result` and `halt`

---Its lists hold only what is used.
---@class kit.Program
---@field name string
---@field description? string
---@field entries kit.Function[] tick, start, stop, seed, innermost, one for each event, the team's, then `innermost at`
---@field functions kit.Function[] the entries among them, each after all that it calls
---@field slots kit.Slot[]
---@field former kit.Slot[] those that Boceto 1.0 had, in its order
---@field tables kit.Table[]
---@field roots kit.Function[] the entries, and the routines that a template calls
---@field supplied table<string, true> the names of the supplies that it has
---@field stopped kit.Slot
---@field places kit.Constant[] the states and nodes; their values count from 1
---@field constants kit.Constant[] the others: `none`, the statuses, symbols and messages
---@field sensors boceto.Sensor[]
---@field actions boceto.Action[]
---@field halts boceto.Action[]
---@field signatures table<boceto.Action, kit.Signature>
---@field uses table<string, true> the ops of its expressions
---@field texts string[] what the log is made of: see kit/lower/log.lua
---@field log? kit.Function the routine that writes a line of it, if that is supplied
---@field board? integer the size of the team's board, if the game has teamwork: see kit/lower/team.lua
---@field trail? kit.Trail for a supply that leaves it to the template
---@field variant? kit.Slot see supply/link/variant.lua
---@field saves? kit.Saves if the kit supplies saving

---@class kit.Root
---@field start kit.Statement[]
---@field tick kit.Statement[]
---@field status kit.Slot|kit.Constant
---@field stop kit.Statement[]
---@field locate kit.Statement[]
---@field machine? kit.LoweredMachine

---A machine that is the whole behaviour stays in its final state.
---@param lowering kit.Lowering
---@return kit.Root
local function lower_root(lowering)
  if lowering.plan.kind == "tree" then
    local node = tree(lowering, lowering.plan.root)
    local locate = code.when(node.running, node.locate, assign(lowering.found, code.nowhere))
    return { start = {}, tick = node.tick, status = lowering.status, stop = node.halt, locate = locate }
  end
  local root = machine(lowering, lowering.plan.root)
  local ends = root.can.success or root.can.failure
  return {
    start = root.start,
    tick = block(root.tick, ends and root.judge),
    status = ends and lowering.status or code.status.running,
    stop = root.leave,
    locate = root.locate,
    machine = root,
  }
end

---The game gives all of an event's fields. A message comes from member 0.
---@param lowering kit.Lowering
---@param index integer in the plan's events
---@return kit.Function
local function sender(lowering, index)
  local event = lowering.plan.events[index]
  local entry = { name = "send " .. event.name, sends = true }
  if not lowering.boxes.queue then
    entry.description = "Makes the event true for the next tick."
    entry.body = { assign(lowering.events[index].sent, true) }
    return entry
  end
  local parameters = steps.parameters(lowering, (lowering.plan.messages[event.message] or event).fields or {})
  entry.description = "Queues the event for the next tick, and returns whether there was room."
  entry.parameters = parameters[1] and parameters
  entry.body, entry.returns = queue.from_game(lowering, index, function(field)
    local given = parameters[field]
    return given and given.type == "number" and lowering:double(given) or given
  end)
  return entry
end

---A machine that is stopped is in no state. So the usual tick of a plain one makes a single test before its step.
---@param lowering kit.Lowering
---@param root kit.LoweredMachine
---@param timing kit.Statement[]
---@return kit.Statement[] opening, kit.Statement[] rest, kit.Slot outcome
local function quick_tick(lowering, root, timing)
  local parts, outcome = assert(root.parts), lowering.scratch("outcome", "status", "The result of the tick.")
  local idle = code.when(lowering.stopped, assign(outcome, code.none), { timing, parts.enter })
  local ending = code.choose(parts.ending(outcome))
  outcome.added = true
  local opening = block(
    code.mention(timing),
    assign(outcome, code.status.running),
    parts.reading,
    code.when(parts.running, timing, idle)
  )
  return opening, block(parts.step, ending[1] and { code.mention(root.judge), ending }), outcome
end

---@param lowering kit.Lowering
---@param root kit.Root
---@param elapsed kit.Slot
---@return kit.Function
local function ticker(lowering, root, elapsed)
  local clock, spun = lowering.shared.clock, lowering.shared.spun
  local timing = block(clock and code.add(clock, elapsed))
  for i, variable in ipairs(lowering.plan.variables) do
    timing[#timing + 1] = variable.role == "dt" and assign(lowering.variables[i], lowering:double(elapsed))
      or nil
  end
  local tick = {
    name = "tick",
    description = "Runs one tick, dt milliseconds after the last, and returns its status.",
    parameters = { elapsed },
    calls_game = true,
  }
  local before = block(
    random.fill(lowering),
    spun and { assign(spun, false), assign(lowering.trail.count, 0) },
    queue.open(lowering)
  )
  if root.machine and root.machine.parts and not before[1] then
    local opening, rest, outcome = quick_tick(lowering, root.machine, timing)
    tick.body, tick.anchored, tick.returns = block(opening, rest), timing[1] and #opening or 0, outcome
    tick.minds_stop = true
    return tick
  end
  local status = spun and lowering.status or root.status
  tick.body = block(
    timing,
    before,
    root.tick,
    queue.close(lowering),
    spun and code.when(spun, lowering:give "failure", status ~= root.status and assign(status, root.status))
  )
  tick.anchored, tick.returns = #timing, status
  return tick
end

---@param lowering kit.Lowering
---@param root kit.Root
---@return kit.Function[]
local function entries_of(lowering, root)
  local elapsed = { op = "parameter", name = "dt", type = "number" }
  local seed = { op = "parameter", name = "seed value", type = "number" }
  local copied = #root.locate == 1 and root.locate[1].kind == "assign" and root.locate[1].value
  local entries = {
    ticker(lowering, root, elapsed),
    {
      name = "start",
      description = "Lets a stopped agent tick again. A machine enters its initial states now.",
      calls_game = true,
      body = block(random.fill(lowering), root.start),
    },
    {
      name = "stop",
      description = "Halts what is running. Ticks then pass it by, until it is started.",
      calls_game = true,
      body = block(log.because(lowering, "stop", root.stop), queue.withdraw(lowering)),
    },
    {
      name = "seed",
      description = "Seeds its random choices with a whole number. The seed starts as 1.",
      parameters = { seed },
      body = random.seed(lowering, seed),
    },
    {
      name = "innermost",
      description = "The innermost state or first running leaf, if there is one.",
      body = copied and {} or root.locate,
      returns = copied or lowering.found,
    },
  }
  for index in ipairs(lowering.events) do
    entries[#entries + 1] = sender(lowering, index)
  end
  local lost, spun = lowering.boxes.queue and queue.lost(lowering), lowering.shared.spun
  entries[#entries + 1] = lost
    and { name = "lost", description = "How many events have found no room.", body = {}, returns = lost }
  entries[#entries + 1] = spun
    and { name = "spun", description = "Whether the last tick could not settle.", body = {}, returns = spun }
  return entries
end

---@param lowering kit.Lowering
---@param variant boceto.Plan it has the same constants as its base, in the same order
---@return kit.Function
local function becoming(lowering, variant)
  local body = {}
  for i, constant in ipairs(variant.constants) do
    body[i] = assign(lowering.settings[i], lowering:expression(constant.value))
  end
  return {
    name = "become " .. variant.name,
    description = "Takes the constants of that variant.",
    body = body,
  }
end

---A tick passes by a stopped agent, and a step that would spoil the clock. Its status is then `none`.
---@param lowering kit.Lowering
---@param entries kit.Function[]
local function add_stopping(lowering, entries)
  local tick, start, stop = table.unpack(entries)
  local stopped, elapsed = lowering.stopped, tick.parameters[1]
  local status = tick.minds_stop and tick.returns or lowering.status
  local sound = lowering.supplied.gate or tick.anchored == 0 or gate.is_step(elapsed)
  local run = block(tick.body, tick.returns ~= status and assign(status, tick.returns))
  local pass = assign(status, code.none)
  tick.body = sound == true and not tick.minds_stop and lowering.has_locals and code.when(stopped, pass, run)
    or code.when(code.all(sound, tick.minds_stop or code.no(stopped)), run, pass)
  tick.returns = status
  start.body = block(assign(stopped, false), start.body)
  stop.body = block(stop.body, assign(stopped, true))
end

---@param lowering kit.Lowering
---@param public kit.Slot[] takes the new slots
---@return table<boceto.Edge, kit.Slot>
local function tallies_of(lowering, public)
  local tallies = {}
  for _, part in ipairs(lowering.plan.parts) do
    for _, edge in ipairs(part.edges) do
      local slot = lowering.slot("times fired", 0.0)
      slot.edge, tallies[edge], public[#public + 1] = edge, slot, slot
    end
  end
  return tallies
end

---@param plan boceto.Plan
---@param options kit.LowerOptions
---@param is_queued boolean
---@return kit.Program
local function lower(plan, options, is_queued)
  local model, lowering, public = options.model, Lowering.new(plan), {}
  lowering.boxes = is_queued and queue.boxes(lowering) or {}
  lowering.model, lowering.node = model, tree
  lowering.nests, lowering.has_locals, lowering.is_typed = options.nests, options.has_locals, options.is_typed
  for _, variable in ipairs(lowering.variables) do
    public[#public + 1] = variable.public and variable or nil
  end
  table.move(lowering.settings, 1, #lowering.settings, #public + 1, public)
  lowering.log = options.log and log.new(lowering) or nil
  public[#public + 1] = lowering.log and lowering.log.agent
  lowering.tallies = options.tally and tallies_of(lowering, public) or nil
  lowering.syntax, lowering.marks = options.syntax or {}, options.marks or false
  lowering.unit = options.unit or ""
  for _, part in ipairs(options.supply or {}) do
    lowering.supplied[part.name] = true
    if part.prepare then
      part.prepare(lowering)
    end
  end
  for _, action in ipairs(plan.actions) do
    local traits = options.traits and options.traits(action) or { first = true, result = true, halt = true }
    lowering.signatures[action] = steps.signature(lowering, action, traits)
  end
  for _, sensor in ipairs(plan.sensors) do
    lowering.signatures[sensor] = { parameters = steps.parameters(lowering, sensor.parameters or {}) }
  end

  local entries = entries_of(lowering, lower_root(lowering))
  for _, variant in ipairs(options.variants or {}) do
    entries[#entries + 1] = becoming(lowering, variant)
  end
  for _, entry in ipairs(team.entries(lowering)) do
    entries[#entries + 1] = entry
  end
  entries[#entries + 1] = not lowering.supplied.paths and innermost.entry(lowering) or nil
  local program = {
    name = plan.name,
    description = plan.description,
    entries = entries,
    places = lowering.places,
    stopped = lowering.stopped,
    signatures = lowering.signatures,
    texts = lowering.log and lowering.log.texts or {},
    board = team.board_size(model),
    supplied = lowering.supplied,
  }
  return gather(program, public, function()
    add_stopping(lowering, entries)
    local functions = {}
    for _, part in ipairs(options.supply or {}) do
      local more = part.lower and part.lower(lowering, program) or {}
      table.move(more, 1, #more, #functions + 1, functions)
    end
    return functions
  end)
end

---@param plan boceto.Plan
---@param options kit.LowerOptions
---@return kit.Program
return function(plan, options)
  if not (options and options.model) then
    error("lowering needs the option 'model' (pass job.model)", 2)
  end
  features.check(plan, features.lowered, "this Boceto")
  local is_queued = plan.queue ~= nil
  local program = lower(plan, options, is_queued)
  if is_queued and former.had(plan) and not options.tally then
    local plain = setmetatable({ supply = {} }, { __index = options })
    former.reorder(program, lower(plan, plain, false).former)
  end
  if former.had(plan) and not program.supplied.saving then
    former.rename(program)
  end
  return program
end
