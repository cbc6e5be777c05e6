-- The faults that last for as long as the sensors do: starved transitions, and machines that a tree restarts.
local boceto = require "boceto"
local support = require "spec.support"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 60

local repo
setup(function()
  repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = {
      { "health", "number" },
      { "seen", "boolean" },
      { "heard", "boolean" },
      { "hit", "boolean", event = true },
    },
    actions = { "Patrol", "Fight", "Heal", "Die", "Lie", "Mark" },
    messages = { { "Order" } },
  }))
end)

local function found(behaviour, code)
  local findings = {}
  for _, finding in ipairs(assert(repo:check(behaviour))) do
    assert.equal("warning", finding.severity, finding.message)
    findings[#findings + 1] = finding.code == code and finding or nil
  end
  return findings
end

---Numbers that are the same for a seed in every run.
local function dice(seed)
  local state = seed * 7919
  return function(choices)
    state = (state * 6364136223846793005 + 1442695040888963407)
    return choices[(state >> 33) % #choices + 1]
  end
end

---Every set of values that the seeded conditions tell apart.
local WORLDS = {}
for _, health in ipairs { 0, 10, 100 } do
  for mask = 0, 3 do
    WORLDS[#WORLDS + 1] = { health = health, seen = mask & 1 > 0, heard = mask & 2 > 0 }
  end
end
local CONDITIONS = {
  "seen",
  "not seen",
  "heard",
  "health < 50",
  "health <= 0",
  "health > 0",
  "seen and not heard",
  "heard or seen",
}

describe("a transition with no target", function()
  local DEAD = { "*", "Dead", when = "health <= 0" }

  local function starves(transitions, patrol)
    local states = { patrol or { "Patrol", action = "Patrol" }, "Fight", "Dead" }
    local variables = { { "n" }, { "done", "boolean" } }
    local machine =
      boceto.machine { name = "M", states = states, transitions = transitions, variables = variables }
    local finding = found(machine, "starving-transition")[1]
    return finding and finding.message:match "starves '(.-) :"
  end

  local function stay(when, ...)
    return { from = "Patrol", when = when, actions = { "Heal", ... } }
  end

  local function round(milliseconds, back)
    local when = "elapsed() >= " .. milliseconds
    local transitions = { { "North", "South", when = when }, back and { "South", "North", when = when } }
    return { "Patrol", states = { "North", "South" }, transitions = transitions }
  end

  it("starves later ones, and those of inner states", function()
    local fight = { "Patrol", "Fight", when = "seen" }
    assert.equal("* --> Dead", starves { stay "heard", DEAD })
    assert.equal("Patrol --> Fight", starves { stay "elapsed() > 1000", fight })
    assert.equal("Patrol --> Fight", starves { stay "done", fight })
    assert.equal("Patrol --> Fight", starves { stay "waiting(Order) > 0", fight })
    assert.equal("Patrol --> Fight", starves { { "Patrol", "Dead", when = "failed()" }, stay "heard", fight })
    assert.equal("Patrol --> Fight", starves { stay "heard", { "Patrol", "Fight", when = "succeeded()" } })
    assert.equal("Patrol --> Fight", starves({ stay "succeeded()", fight }, { "Patrol", tree = "Patrol" }))
    assert.equal("Patrol", starves { stay "heard", stay "hit or seen" })
    assert.equal("North --> South", starves({ stay "heard" }, round(500)))
    assert.equal("North --> South", starves({ stay "elapsed() > 1000" }, round(500, true)))
  end)

  it("starves nothing if it comes last, or does not stay true", function()
    local count = { set = "n", value = "n + 1" }
    assert.is_nil(starves { DEAD, stay "heard" })
    assert.is_nil(starves { stay "heard and health > 0", DEAD })
    assert.is_nil(starves { stay "hit", DEAD })
    assert.is_nil(starves { stay "heard", { "Patrol", "Fight", when = "hit" } })
    assert.is_nil(starves { stay("heard and not done", { set = "done", value = true }), DEAD })
    assert.is_nil(starves { stay("elapsed() > n", { set = "n", value = "elapsed() + 500" }), DEAD })
    assert.is_nil(starves { stay("waiting(Order) > 0", { receive = "Order" }), DEAD })
    assert.is_nil(starves { stay "elapsed() < 500", DEAD })
    assert.is_nil(starves { stay "elapsed() % 1000 < 100", DEAD })
    assert.is_nil(starves { stay "succeeded()", DEAD })
    assert.is_nil(starves { stay "health < 20", stay "health < 50" })
    assert.is_nil(starves { stay "heard and not hit", { "Patrol", "Fight", when = "hit" } })
    assert.is_nil(starves { { "Patrol", "Fight", when = "n >= 3" }, stay("seen", count), DEAD })
    assert.is_nil(starves { { "Patrol", "Fight", when = "elapsed() > 500" }, stay "seen", DEAD })
    assert.is_nil(starves { stay "elapsed() > 1000", { "Patrol", "Fight", when = "elapsed() > 500" } })
    assert.is_nil(starves({ stay "elapsed() > 1000" }, round(500)))
    local failure = { "Patrol", "Fight", when = "failed()" }
    assert.is_nil(starves({ stay "succeeded()", failure }, { "Patrol", tree = "Patrol" }))
  end)

  local function seeded(seed)
    local pick, states, transitions = dice(seed), {}, {}
    local function add(list, from, targets)
      for _ = 1, pick { 0, 1, 2, 2 } do
        list[#list + 1] = { from = from, to = pick(targets) or nil, when = pick(CONDITIONS) }
      end
    end
    states[1] = { "Outer", states = { "Inner", "Other" }, transitions = {} }
    states[2] = { "Away" }
    add(transitions, "Outer", { false, false, "Away" })
    add(transitions, "*", { false, "Away" })
    add(states[1].transitions, "Inner", { false, "Other" })
    return boceto.machine { name = "M", states = states, transitions = transitions }
  end

  it("is reported on seeded machines just when taking it out frees another", function()
    local counts = { [true] = 0, [false] = 0 }
    for seed = 1, SEEDS do
      local machine = seeded(seed)
      local freed = machine:copy()
      for _, level in ipairs { freed, freed.states[1] } do
        for i = #level.transitions, 1, -1 do
          if not level.transitions[i].to then
            table.remove(level.transitions, i)
          end
        end
      end
      local function moves(behaviour, world)
        return table.concat(assert(repo:trace(behaviour, { world, world, world }))[3].active) ~= "OuterInner"
      end
      local starved = false
      for _, world in ipairs(WORLDS) do
        starved = starved or moves(freed, world) and not moves(machine, world)
      end
      local findings = found(machine, "starving-transition")
      for _, finding in ipairs(findings) do
        local values = finding.inputs[#finding.inputs]
        assert(moves(freed, values) and not moves(machine, values), seed .. ": " .. finding.message)
      end
      local told = findings[1] or found(machine, "hidden-transition")[1]
      assert(told or not starved, tostring(machine))
      counts[findings[1] ~= nil] = counts[findings[1] ~= nil] + 1
    end
    assert.is_true(counts[true] > SEEDS / 10 and counts[false] > SEEDS / 10)
  end)
end)

describe("a machine in a tree", function()
  local function guard(when, dead, rest)
    local node = rest or {}
    node.states = { { "Patrol", action = "Patrol" }, dead or { "Dead", final = "failure", entry = "Die" } }
    node.transitions = { { "*", "Dead", when = when or "health <= 0" } }
    return node
  end

  local function restarts(root)
    local tree = boceto.tree { name = "T", root = root, variables = { { "dead", "boolean" } } }
    return found(tree, "restarted-final")[1] ~= nil
  end

  local function in_state(tree, when)
    local states, transitions = { { "Alive", tree = tree }, "Gone" }, { { "Alive", "Gone", when = when } }
    return found(boceto.machine { name = "M", states = states, transitions = transitions }, "restarted-final")[1]
      ~= nil
  end

  it("is restarted by the root, a loop or a reactive parent", function()
    assert.is_true(restarts(guard()))
    assert.is_true(restarts { priority = { { "Lie", guard = "heard" }, guard() } })
    assert.is_true(restarts { sequence = { guard(), "Lie" } })
    assert.is_true(restarts { selector = { guard(), "Lie" }, mode = "reactive" })
    assert.is_true(restarts { sequence = { "Heal", { loop = true, guard() } } })
    assert.is_true(restarts { parallel = { { loop = true, "Heal" }, guard() } })
    assert.is_true(restarts(guard("hit", nil, { history = "shallow" })))
    assert.is_true(in_state({ loop = true, guard() }, "failed()"))
  end)

  it("is not, if it takes time to end or the tree then does something else", function()
    local bare = { "Dead", final = "failure" }
    local remembers = { "Dead", final = "failure", entry = { set = "dead", value = true } }
    for _, when in ipairs { "hit", "elapsed() > 500", "succeeded()" } do
      assert.is_false(restarts(guard(when)), when)
    end
    assert.is_false(restarts(guard(nil, { "Dead", entry = "Die" })))
    assert.is_false(restarts(guard(nil, nil, { guard = "health > 0" })))
    assert.is_false(restarts(guard(nil, remembers, { guard = "not dead" })))
    assert.is_false(restarts { priority = { { "Lie", guard = "health < 1" }, guard() } })
    assert.is_false(restarts { selector = { guard(), "Lie" } })
    assert.is_false(restarts { selector = { guard("not seen", bare), "Patrol" }, mode = "reactive" })
    assert.is_false(restarts { sequence = { { wait = 100 }, guard() } })
    assert.is_false(restarts { cooldown = 500, guard() })
    assert.is_false(restarts { limit = 1, guard() })
    assert.is_false(in_state(guard(), "seen"))
    assert.is_false(in_state({ loop = true, guard() }, "health <= 0"))
  end)

  it("is judged where the tree that uses it is whole", function()
    assert(
      repo:save(
        boceto.machine(guard("health <= least", nil, { name = "Guard", variables = { { "least" } } }))
      )
    )
    assert(repo:save(boceto.tree { name = "Duty", root = { use = "Guard", args = { least = 5 } } }))
    local finding = found("Duty", "restarted-final")[1]
    assert.same({ "Guard", { health = finding.values.health } }, { finding.path, finding.values })
    assert.equal("restarted-final", repo:check()[1].code)
    assert(repo:save(boceto.tree { name = "Life", root = { selector = { { use = "Duty" }, "Lie" } } }))
    assert.same({ {}, {} }, { found("Duty", "restarted-final"), found("Life", "restarted-final") })
    assert.not_equal("restarted-final", repo:check()[1].code)
    assert.is_true(restarts { use = "Duty" })
  end)

  local function seeded(seed)
    local pick = dice(seed)
    local dead = { "Dead", final = pick { "success", "failure" }, entry = "Mark" }
    local node = guard(pick(CONDITIONS), dead)
    local function other()
      local guarded = { "Lie", guard = pick(CONDITIONS) }
      return pick {
        { "Lie" },
        guarded,
        { wait = 300 },
        { condition = pick(CONDITIONS) },
        { loop = true, "Lie" },
      }
    end
    for _ = 1, pick { 1, 2, 3 } do
      node.guard = pick { false, false, pick(CONDITIONS) } or nil
      local children = pick { { node, other() }, { other(), node }, { other(), node, other() } }
      local mode = pick { false, false, "reactive", "pipeline", "memory", "rotate" } or nil
      node = pick {
        { sequence = children, mode = mode },
        { selector = children, mode = mode },
        { priority = children },
        { utility = children },
        {
          parallel = children,
          mode = pick { false, "reactive", "patient" } or nil,
          successes = pick { false, 1 } or nil,
        },
        { loop = pick { true, 2 }, node },
        { retry = true, node },
        { invert = true, node },
        { always = pick { "success", "running" }, node },
        { timeout = 300, node },
        { cooldown = 300, node },
      }
    end
    return boceto.tree { name = "T", root = node }
  end

  it("is reported in seeded trees only if the runtime restarts it, whatever the actions take", function()
    local count = 0
    for seed = 1, SEEDS * 2 do
      local tree = seeded(seed)
      local finding = found(tree, "restarted-final")[1]
      for _, result in ipairs(finding and finding.inputs and { "success", "running" } or {}) do
        local inputs = { { ["$results"] = { Lie = result } }, {}, {}, {}, {}, {}, {}, {} }
        for name, value in pairs(finding.values) do
          inputs[1][name] = value
        end
        for _, tick in ipairs(assert(repo:trace(tree, inputs))) do
          assert.matches(
            "Mark",
            table.concat(tick.actions),
            nil,
            true,
            ("%s\n%s"):format(finding.message, tree)
          )
        end
        count = count + 1
      end
    end
    assert.is_true(count > SEEDS / 5)
  end)
end)
