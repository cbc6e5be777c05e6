local boceto = require "boceto"
local support = require "spec.support"

local random = math.random

local function pick(list)
  return list[random(#list)]
end

local function one_in(count, value)
  return random(count) == 1 and value or nil
end

local SENSED =
  { "hot", "hot and far", "hot and not far", "far or level > 1", "level == 1", "level ~= 0 and far" }
local STORED = { "n > 2", "level * 2 > 3", "level < pace", ("hot and far or "):rep(40) .. "level > 1" }
local OF_STATES = { "elapsed() > 20", "elapsed() >= 30 and hot", "succeeded()", "not ping", "dt() > level" }

local function random_action()
  local to = pick { "n", "level", "pace", 3, "n + 1" }
  return one_in(8, pick { "Ask", { "Get", args = { what = "n" } } })
    or pick { "A", "B", { "Go", args = { to = to, speed = 2 } } }
end

local function random_steps(events)
  local others = { { kind = "set", variable = "n", value = "(n + 1) % 5" } }
  others[2] = events and pick { { send = "ping" }, { send = "ping", delay = 20 }, { cancel = "ping" } } or nil
  return { one_in(3, pick(others)) or random_action(), one_in(3, random_action()) }
end

local function random_transition(from, count, has)
  local on = has.events and one_in(2, pick { "ping", "hit", "*" }) or nil
  return {
    from = from,
    to = count > 0 and not one_in(12, true) and "S" .. random(count) or nil,
    on = on,
    when = on and one_in(2, "hit.amount > 0") or one_in(4, pick(pick { STORED, OF_STATES })) or pick(SENSED),
    actions = one_in(4, random_steps(has.events)),
  }
end

local function random_level(level, depth, has)
  level.states, level.transitions = {}, {}
  level.regions = has.regions and depth < 3 and one_in(2, true) or nil
  level.history = one_in(3, pick { "shallow", "deep" })
  local count = random(2, 3)
  for i = 1, count do
    local state = { "S" .. i, entry = one_in(3, random_steps(has.events)) }
    state.exit = one_in(3, random_steps(has.events))
    if depth < 3 and random(level.regions and 1 or 3) == 1 then
      random_level(state, depth + 1, has)
    elseif i > 1 and one_in(12, true) then
      state.final = pick { "success", "failure" }
    else
      state.actions = one_in(6, pick { {}, random_steps(has.events) }) or { random_action() }
    end
    level.states[i] = state
    for _ = 1, state.final and 0 or random(2) do
      local transition = random_transition("S" .. i, level.regions and 0 or count, has)
      level.transitions[#level.transitions + 1] = (not level.regions or one_in(4, true)) and transition or nil
    end
  end
  return level
end

local function random_list()
  local children = {}
  for i = 1, random(7) do
    local action = random_action()
    children[i] = type(action) == "string" and { action } or action
    children[i].guard = { kind = "condition", when = one_in(4, pick(STORED)) or pick(SENSED) }
  end
  return { root = { kind = "priority", children = children } }
end

local function random_behaviour(seed)
  math.randomseed(seed)
  local has = { events = seed % 2 == 0, regions = seed % 3 == 0 }
  local behaviour = seed % 5 == 0 and random_list()
    or random_level({ precedence = one_in(3, "inner") }, 1, has)
  behaviour.name, behaviour.variables, behaviour.constants = "Random", { "n" }, { pace = 1 }
  return (behaviour.root and boceto.tree or boceto.machine)(behaviour)
end

describe("a crowd with readings", function()
  it("runs random behaviours just as one without them does", function()
    local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", {
      sensors = {
        { "level", "number" },
        { "hot", "boolean" },
        { "far", "boolean" },
      },
      events = { "ping", { "hit", fields = { "amount" } } },
      queue = 4,
      actions = {
        "A",
        "B",
        { "Ask", condition = true },
        { "Go", parameters = { "to", "speed" } },
        { "Get", parameters = { { "what", direction = "out" } } },
      },
    }))
    local game = support.temp_folder() .. "/game"
    support.output {
      "cc",
      "-Icore/include",
      "spec/runtime/shortcuts.c",
      support.build .. "/lib/libboceto_runtime.a",
      "-o",
      game,
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    local halts = 0
    for seed = 1, tonumber(os.getenv "BOCETO_SEEDS") or 120 do
      local machine = random_behaviour(seed)
      local result = support.run({ game }, { stdin = assert(repo:compile(machine)).bytes })
      assert.equal(0, result.status, ("seed %d: %s%s"):format(seed, result.stdout, machine))
      halts = halts + tonumber(result.stdout:match "^%d+ (%d+)")
    end
    assert.is_true(halts > 1000)
  end)
end)
