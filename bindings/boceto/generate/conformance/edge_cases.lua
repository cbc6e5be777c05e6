-- The fixed cases that need more of a game than cells of numbers: bodies, symbol sensors, a variant, and a library.
local behaviours = require "boceto.behaviour"
local edits = require "boceto.generate.conformance.edits"

local M = {}

---What a harness's `bodies` must do.
---@param host boceto.Host
local function embody(host)
  local sensors, actions = assert(host.sensors), assert(host.actions)
  function sensors.doubled(agent)
    return 2 * sensors.x(agent, {})
  end
  actions.Add = {
    run = function(_, args, first)
      args.total = args.total + args.amount
      return first and "running" or "success"
    end,
    halt = function(agent)
      actions.Walk.run(agent, {}, false)
    end,
  }
  function actions.Mark(_, args)
    args.total = args.amount
  end
end

---@param repo boceto.Repository
---@param target string
---@param texts kit.TestBodies
---@return boceto.Trial
local function bodies(repo, target, texts)
  local function action(name, text, halt)
    local parameters = { { "amount" }, { "total", direction = "inout" } }
    return { name, parameters = parameters, bodies = { [target] = text }, halts = { [target] = halt } }
  end
  assert(repo:declare {
    sensors = { { "doubled", "number", bodies = { [target] = texts.doubled } } },
    actions = { action("Add", texts.add, texts.halt_add), action("Mark", texts.mark) },
  })
  local add, mark =
    { "Add", args = { amount = "doubled", total = "sum" } },
    { "Mark", args = { amount = "x", total = "last" } }
  local behaviour = behaviours.machine {
    name = "Bodies",
    variables = { "sum", "last" },
    states = {
      { "Adding", tree = { kind = "sequence", children = { add, mark, { "Walk" } } } },
      { "Marking", action = mark },
    },
    transitions = { { "Adding", "Marking", when = "p and doubled > 0" }, { "Marking", "Adding", when = "q" } },
  }
  return { behaviour = behaviour, seed = 1, alone = true, edge = "bodies", bodies = embody }
end

---Its sensor also gives a symbol that the behaviour does not mention, which must be passed on whole.
---@param repo boceto.Repository
---@return boceto.Trial
local function symbols(repo)
  assert(repo:declare { sensors = { { "posture", "symbol" } } })
  local behaviour = behaviours.machine {
    name = "Postures",
    variables = { { "last", "symbol" } },
    states = {
      { "Watch", action = { "Say", args = { word = "posture" } } },
      { "Note", action = { set = "last", value = "posture" } },
    },
    transitions = {
      { "Watch", "Note", when = "posture == 'bold' or posture == last" },
      { "Note", "Watch", when = "posture ~= 'shy' and p" },
    },
  }
  return {
    behaviour = behaviour,
    seed = 1,
    alone = true,
    edge = "symbols",
    symbols = { "bold", "shy", "unheard" },
  }
end

---@param repo boceto.Repository
---@return boceto.Trial
local function tuned(repo)
  local variant = { speed = 4, wary = true }
  local behaviour = behaviours.machine {
    name = "Tuned",
    constants = { { "speed", value = 1.5, min = 0, max = 5 }, { "wary", value = false } },
    states = {
      { "Go", actions = { { "Aim", args = { angle = "speed" } }, { "Say", args = { loud = "wary" } } } },
    },
  }
  assert(repo:save(behaviour))
  assert(repo:save(behaviours.variant { name = "Retuned", of = "Tuned", constants = variant }))
  return { behaviour = behaviour, seed = 1, alone = true, variant = variant }
end

---A machine inside a machine, and a tree, each with a variable of its own and one of its user's.
---@return boceto.Behaviour[]
local function library()
  local count = { set = "_laps", value = "_laps + 1" }
  return {
    behaviours.machine {
      name = "Pacing",
      variables = { "_laps" },
      states = {
        { "Out", action = "Walk" },
        { "Back", actions = { count, { "Aim", args = { angle = "_laps" } } } },
      },
      transitions = { { "Out", "Back", when = "q" }, { "Back", "Out", when = "elapsed() > 20" } },
    },
    behaviours.machine {
      name = "Watching",
      variables = { "fear" },
      history = "shallow",
      states = {
        { "Pace", use = "Pacing" },
        { "Cower", actions = { { "Hide" }, { set = "fear", value = "fear + x" } } },
      },
      transitions = { { "Pace", "Cower", when = "r and fear < 9" }, { "Cower", "Pace", when = "not r" } },
    },
    behaviours.tree {
      name = "Errand",
      variables = { "fear", "_laps" },
      root = {
        kind = "priority",
        children = {
          { kind = "sequence", guard = "q and fear > 0", children = { { "Run" }, count, { "Hide" } } },
          { kind = "sequence", children = { { "Aim", args = { angle = "fear + _laps" } }, { "Walk" } } },
        },
      },
    },
  }
end

---Two behaviours that use those, twice each: as states, and as nodes.
---@param repo boceto.Repository
---@param plays boceto.Plays
---@return boceto.Trial, boceto.Trial
local function sharers(repo, plays)
  for _, used in ipairs(library()) do
    edits.prepare(used)
    assert(repo:save(used))
  end
  local function use(name, behaviour, fear)
    return { name = name, use = behaviour, args = { fear = fear } }
  end
  local machine = behaviours.machine {
    name = "Sentry",
    variables = { "dread", "doubt" },
    states = {
      use("Gate", "Watching", "dread"),
      use("Wall", "Watching", "doubt"),
      use("Fetch", "Errand", "dread"),
    },
    transitions = {
      { "Gate", "Wall", when = "p and q" },
      { "Wall", "Fetch", when = "p and r" },
      { "Fetch", "Gate", when = "succeeded() or p and q" },
    },
  }
  local nodes =
    { use("Look", "Watching", "dread"), use("Carry", "Errand", "dread"), use("Stay", "Watching", "dread") }
  nodes[1].guard, nodes[2].guard = "p and r", "p or q"
  for _, node in ipairs(nodes) do
    node.kind = "use"
  end
  local tree = behaviours.tree {
    name = "Porter",
    variables = { "dread" },
    root = { kind = "priority", children = nodes },
  }
  local function trial(behaviour)
    edits.prepare(behaviour)
    return { behaviour = behaviour, seed = 1, alone = true, edge = "sharing", edits = plays.edits }
  end
  return trial(machine), trial(tree)
end

---Those that the harness plays. Adds what they need to the suite's repository.
---@param session boceto.Conformance
---@param texts? kit.TestBodies
---@return boceto.Trial[]
function M.declare(session, texts)
  local trials, plays, repo = {}, session.plays, session.repo
  trials[#trials + 1] = plays.bodies and texts and bodies(repo, session.target, texts) or nil
  trials[#trials + 1] = plays.symbols and symbols(repo) or nil
  trials[#trials + 1] = (plays.become or plays.tuning) and tuned(repo) or nil
  if plays.sharing then
    trials[#trials + 1], trials[#trials + 2] = sharers(repo, plays)
  end
  return trials
end

return M
