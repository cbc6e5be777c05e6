-- Lowers a plan to a program: see kit/code.lua for what one is made of.
local Lowering = require "kit.lower.context"
local code = require "kit.code"
local gather = require "kit.lower.gather"
local log = require "kit.lower.log"
local machine = require "kit.lower.machine"
local random = require "kit.lower.random"
local steps = require "kit.lower.steps"
local team = require "kit.lower.team"
local tree = require "kit.lower.tree"

local block, assign = code.block, code.assign

---@class kit.LowerOptions
---@field model boceto.Model the plan's
---@field log? boolean tell the game what the runtime's observer would see
---@field tally? boolean in place of a log, count how often each transition fires, in a slot that has its `edge`
---@field traits? fun(action: boceto.Action): kit.Traits by default, `first`, `result` and `halt`

---Its lists hold only what is used.
---@class kit.Program
---@field name string
---@field description? string
---@field entries kit.Function[] tick, start, stop, seed, innermost, one for each event, then the team's
---@field functions kit.Function[] the entries among them, each after all that it calls
---@field slots kit.Slot[]
---@field places kit.Constant[] the states and nodes; their values count from 1
---@field constants kit.Constant[] the others: `none`, the statuses, symbols and messages
---@field sensors boceto.Sensor[]
---@field actions boceto.Action[]
---@field halts boceto.Action[]
---@field signatures table<boceto.Action, kit.Signature>
---@field uses table<string, true> the ops of its expressions
---@field texts string[] what the log is made of: see kit/lower/log.lua
---@field board? integer the size of the team's board, if the game has teamwork: see kit/lower/team.lua

---@class kit.Root
---@field start kit.Statement[]
---@field tick kit.Statement[]
---@field status kit.Slot|kit.Constant
---@field stop kit.Statement[]
---@field locate kit.Statement[]

---A machine that is the whole behaviour stays in its final state.
---@param lowering kit.Lowering
---@return kit.Root
local function lower_root(lowering)
  if lowering.plan.kind == "tree" then
    local node = tree(lowering, lowering.plan.root)
    local locate = code.when(node.running, node.locate, assign(lowering.found, code.none))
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
  }
end

---@param lowering kit.Lowering
---@param root kit.Root
---@return kit.Function[]
local function entries_of(lowering, root)
  local elapsed = { op = "parameter", name = "dt", type = "number" }
  local seed = { op = "parameter", name = "seed value", type = "number" }
  local clock, events = lowering.shared.clock, {}
  local copied = #root.locate == 1 and root.locate[1].kind == "assign" and root.locate[1].value
  for i, event in ipairs(lowering.events) do
    events[i] = { assign(event.now, event.sent), assign(event.sent, false) }
  end
  local entries = {
    {
      name = "tick",
      description = "Runs one tick, dt milliseconds after the last, and returns its status.",
      parameters = { elapsed },
      body = block(clock and code.add(clock, elapsed), events, root.tick),
      returns = root.status,
    },
    {
      name = "start",
      description = "Enters a machine's initial states now, not on the next tick.",
      body = root.start,
    },
    {
      name = "stop",
      description = "Halts what is running. The next tick starts again.",
      body = log.because(lowering, "stop", root.stop),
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
  for _, event in ipairs(lowering.events) do
    entries[#entries + 1] = {
      name = "send " .. event.now.name,
      description = "Makes the event true for the next tick.",
      body = { assign(event.sent, true) },
    }
  end
  return entries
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
---@return kit.Program
return function(plan, options)
  local model = options and options.model or error("lowering needs the option 'model' (pass job.model)", 2)
  local lowering, public = Lowering.new(plan), {}
  lowering.model, lowering.node = model, tree
  for _, variable in ipairs(lowering.variables) do
    public[#public + 1] = variable.public and variable or nil
  end
  lowering.log = options.log and log.new(lowering) or nil
  public[#public + 1] = lowering.log and lowering.log.agent
  lowering.tallies = options.tally and tallies_of(lowering, public) or nil
  for _, action in ipairs(plan.actions) do
    local traits = options.traits and options.traits(action) or { first = true, result = true, halt = true }
    lowering.signatures[action] = steps.signature(lowering, action, traits)
  end

  local entries = entries_of(lowering, lower_root(lowering))
  for _, entry in ipairs(team.entries(lowering)) do
    entries[#entries + 1] = entry
  end
  return gather({
    name = plan.name,
    description = plan.description,
    entries = entries,
    places = lowering.places,
    signatures = lowering.signatures,
    texts = lowering.log and lowering.log.texts or {},
    board = team.board_size(model),
  }, public)
end
