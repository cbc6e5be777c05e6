local boceto = require "boceto"
local trees = require "spec.support.trees"

local repo = trees.create {
  boceto.tree { name = "Count", variables = { "n" }, root = { set = "n", value = "n + 1" } },
}

---Plays a tree. In an input, a capital letter is an action, and its value what it returns from then on.
---A tick is told as the actions run, then those halted after a "!", then the status if the root ended.
local function play(root, inputs, seed)
  for i, input in ipairs(inputs) do
    local full = { ["$results"] = {} }
    for key, value in pairs(input) do
      (key:find "^%u$" and full["$results"] or full)[key] = value
    end
    inputs[i] = full
  end
  local told = {}
  local tree = boceto.tree { name = "T", variables = { "n", "m" }, root = root }
  for i, tick in ipairs(assert(repo:trace(tree, inputs, { seed = seed }))) do
    told[i] = table.concat(tick.actions)
      .. (tick.halted[1] and "!" .. table.concat(tick.halted) or "")
      .. (tick.status ~= "running" and ":" .. tick.status or "")
  end
  return table.concat(told, " | ")
end

local function case(title, root, inputs, expected)
  it(title, function()
    assert.equal(expected, play(root, inputs))
  end)
end

local function idle(count)
  local inputs = {}
  for i = 1, count do
    inputs[i] = {}
  end
  return inputs
end

local R, S, F = "running", "success", "failure"
local ABC, SKIP = { "A", "B", "C" }, { result = "skipped" }

describe("a leaf", function()
  case(
    "action starts again after it ends",
    "A",
    { { A = R }, { A = F }, { A = S } },
    "A | A:failure | A:success"
  )
  case("condition answers at once", { condition = "seen" }, { {}, { seen = true } }, ":failure | :success")
  case("wait counts from its first tick", { wait = 200 }, idle(4), " |  | :success | ")
  case(
    "set outlives the root",
    { sequence = { { set = "n", value = "n + 1" }, { condition = "n == 2" } } },
    idle(3),
    ":failure | :success | :failure"
  )
  case(
    "send raises an event for the next tick alone",
    { selector = { { "A", guard = "alarm" }, { send = "alarm" } } },
    idle(3),
    ":success | A:success | :success"
  )
  case("machine ends through a final state", {
    sequence = {
      {
        states = { { "Go", action = "A" }, { "Done", final = S } },
        transitions = { { "Go", "Done", when = "seen" } },
      },
      "B",
    },
  }, { { A = R }, { seen = true } }, "A | AB!A:success")
end)

describe("a sequence", function()
  case(
    "resumes where it was",
    { sequence = ABC },
    { { B = R }, { B = S }, { B = F } },
    "AB | BC:success | AB:failure"
  )
  case("yields after each child", { sequence = ABC, yield = true }, idle(3), "A | B | C:success")
  case("passes over what is skipped", { sequence = { SKIP, "A" } }, idle(1), "A:success")
  case("is skipped if all its children are", { sequence = { SKIP, SKIP } }, idle(1), ":skipped")
  case(
    "that is reactive halts a later child",
    { sequence = ABC, mode = "reactive" },
    { { B = R }, { A = R }, { A = S }, { A = F } },
    "AB | A!B | AB | A!B:failure"
  )
  case(
    "that is a pipeline lets earlier children run on",
    { sequence = ABC, mode = "pipeline" },
    { { B = R }, { A = R }, { B = S } },
    "AB | AB | ABC!A:success"
  )
  case(
    "with memory goes back to the child that failed",
    { sequence = ABC, mode = "memory" },
    { { B = F }, { B = S }, {} },
    "AB:failure | BC:success | ABC:success"
  )
end)

describe("a selector", function()
  case(
    "takes the first child that does not fail",
    { selector = ABC },
    { { A = F, B = R }, { B = F }, { C = F } },
    "AB | BC:success | ABC:failure"
  )
  case(
    "that is reactive goes back to an earlier child",
    { selector = ABC, mode = "reactive" },
    { { A = F, B = R }, { A = S } },
    "AB | A!B:success"
  )
  case(
    "that rotates starts after the child that ended last",
    { selector = ABC, mode = "rotate" },
    { {}, {}, { C = F }, { A = F, B = F } },
    "A:success | B:success | CA:success | BCA:failure"
  )
  case(
    "that is random never draws a weight of 0",
    { selector = { { "A", weight = "health" }, { "B", weight = "1 - health" } }, mode = "random" },
    { { B = F }, { health = 1 } },
    "B:failure | A:success"
  )

  it("that is random draws by weight from the agent's generator, without replacement", function()
    local root, state, told = { selector = { "A", { "B", weight = 3 } }, mode = "random" }, 77777, {}
    state = state * 48271 % 2147483647 * 48271 % 2147483647 -- seeding passes over two draws
    for i = 1, 40 do
      state = state * 48271 % 2147483647
      told[i] = state / 2147483647 * 4 < 1 and "A:success" or "B:success"
    end
    assert.equal(table.concat(told, " | "), play(root, idle(40), 77777))
    assert.equal("BA:failure", play(root, { { A = F, B = F } }, 1)) -- its first draw is 0.60
  end)
end)

describe("a priority list", function()
  local rules = { { "A", guard = "seen" }, { "B", guard = "near" } }
  local function inputs()
    return { {}, { near = true, B = R }, { seen = true, A = R }, { A = F, B = F } }
  end
  case("follows the first guard that holds", { priority = rules }, inputs(), ":failure | B | A!B | A:failure")
  case(
    "that is static chooses once",
    { priority = rules, mode = "static" },
    inputs(),
    ":failure | B | B | B:failure"
  )
  case(
    "goes on with its child while an earlier guard is undecided",
    { priority = { { "A", guard = { "C" } }, "B" } },
    { { C = F, B = R }, { C = R }, { C = S } },
    "CB | CB | CA!B:success"
  )

  it("halts a child before its successor starts", function()
    local root = { priority = { rules[1], { "B", on_halt = "C" } } }
    assert.equal("B | CA!B:success", play(root, { { B = R }, { seen = true } }))
  end)
end)

describe("a parallel node", function()
  case("waits for all to succeed", { parallel = ABC }, { { B = R }, { B = S } }, "ABC | B:success")
  case(
    "fails with the first",
    { parallel = ABC },
    { { A = R, B = R, C = R }, { B = F } },
    "ABC | AB!AC:failure"
  )
  case("stops at enough successes", { parallel = ABC, successes = 1 }, { { A = R } }, "AB!A:success")
  case("bears some failures", { parallel = ABC, successes = 2, failures = 2 }, { { A = F } }, "ABC:success")
  case("fails once success is out of reach", { parallel = ABC, failures = 3 }, { { A = F } }, "A:failure")
  case(
    "that is reactive ticks all",
    { parallel = ABC, mode = "reactive" },
    { { B = R }, { B = S } },
    "ABC | ABC:success"
  )
  case(
    "that is patient halts none",
    { parallel = ABC, mode = "patient" },
    { { A = F, B = R }, { B = S } },
    "ABC | B:failure"
  )
end)

describe("a decorator", function()
  case("invert", { "A", invert = true }, { { A = R }, { A = S }, { A = F } }, "A | A:failure | A:success")
  case("always", { "A", always = S }, { {}, { A = F } }, "A:success | A:success")
  case("loop yields after each round", { "A", loop = 3 }, { {}, {}, { A = F } }, "A | A | A:failure")
  case("loop of no rounds", { "A", loop = 0 }, idle(1), ":success")
  case("loop until failure", { "A", loop = true, stop = F }, { {}, { A = F } }, "A | A:failure")
  case("retry", { "A", retry = 2 }, { { A = F }, {}, { A = S } }, "A | A:failure | A:success")
  case(
    "retry with a recovery between rounds",
    { "A", "B", retry = 5 },
    { { A = F, B = R }, { B = S }, { B = F } },
    "AB | B | AB:failure"
  )
  case("timeout", { "A", timeout = 200 }, { { A = R }, {}, {}, {} }, "A | A | !A:failure | A")
  case(
    "cooldown counts from the child's end",
    { "A", cooldown = 200 },
    { { A = R }, { A = S }, {}, {} },
    "A | A:success | :failure | A:success"
  )
  case("cooldown may wait", { "A", cooldown = 200, otherwise = R }, idle(3), "A:success |  | A:success")
  case(
    "cooldown is not begun by a halt",
    { "A", cooldown = 900, guard = "not seen" },
    { { A = R }, { seen = true }, { seen = false } },
    "A | !A:failure | A"
  )
  case(
    "limit counts starts for good",
    { "A", limit = 2, otherwise = "skipped" },
    { { A = R }, { A = S }, {}, {} },
    "A | A:success | A:success | :skipped"
  )
end)

describe("any node", function()
  case(
    "is halted when its guard fails",
    { sequence = { "A", "B" }, guard = "seen" },
    { {}, { seen = true, B = R }, { seen = false } },
    ":failure | AB | !B:failure"
  )
  case(
    "waits for a guard that runs, unless it has started",
    { "A", guard = { "C" } },
    { { C = R, A = R }, { C = S }, { C = R }, { A = S } },
    "C | CA | CA | CA!C:success"
  )
  case(
    "may have a guard with a guard",
    { "A", guard = { "B", guard = "seen" } },
    { {}, { seen = true } },
    ":failure | BA:success"
  )
  case(
    "runs steps as it ends",
    { "A", on_success = "B", on_failure = "C" },
    { {}, { A = F } },
    "AB:success | AC:failure"
  )
  case(
    "is halted from the inside out",
    { sequence = { { "A", on_halt = "B" } }, on_halt = "C", guard = "not seen" },
    { { A = R }, { seen = true } },
    "A | BC!A:failure"
  )
end)

describe("variables", function()
  local function leaves(node, condition)
    return { sequence = { node, { condition = condition } } }
  end
  local both = { sequence = { { set = "n", value = 1 }, { set = "m", value = "n + 1" } } }
  case("stay in a scope", leaves({ both, scope = true }, "n == 0 and m == 0"), idle(1), ":success")
  case("leave it as outputs", leaves({ both, scope = { "m" } }, "n == 0 and m == 2"), idle(1), ":success")
  case("of a subtree are its own", leaves({ use = "Count" }, "n == 0"), idle(1), ":success")
  case("may be shared", leaves({ use = "Count", share = true }, "n == 1"), idle(2), ":success | :failure")
  case(
    "are passed by name",
    leaves({ use = "Count", args = { n = "m" } }, "m == 1 and n == 0"),
    idle(1),
    ":success"
  )
  case("or by value", leaves({ use = "Count", args = { n = "m + 0" } }, "m == 0"), idle(1), ":success")
end)

describe("a utility node", function()
  local function scored(a, b, margin)
    return { utility = { { "A", score = a }, { "B", score = b } }, margin = margin }
  end
  local function healths(...)
    local inputs = {}
    for i, health in ipairs { ... } do
      inputs[i] = { A = R, B = R, health = health }
    end
    return inputs
  end

  case(
    "runs the best child, and halts one that is beaten",
    scored(5, "health"),
    healths(1, 6, 4),
    "A | B!A | A!B"
  )
  case(
    "starts the first of equals, and keeps one that is equalled",
    scored(5, "health"),
    healths(5, 6, 5),
    "A | B!A | B"
  )
  case(
    "gives way only by the margin",
    scored(5, "health", 2),
    healths(0, 6, 7, 4, 3),
    "A | A | B!A | B | A!B"
  )
  case(
    "has no margin for a child that has ended",
    scored(5, "health", 9),
    { { health = 0 }, { health = 6 } },
    "A:success | B:success"
  )
  case("takes a score that is left out for 0", scored(nil, "health"), healths(-1, 1), "A | B!A")
  case("takes the least bad score", scored(-2, "-1 / 0"), healths(0), "A")
  case(
    "passes over a score that is no number",
    scored("health / health", -1),
    healths(0, 1, 0),
    "B | A!B | B!A"
  )
  case("fails if none is a number", scored("0 / 0", "0 / 0"), healths(0), ":failure")
  case("ends as its child does, and tries no other", scored(2, 1), { { A = F } }, "A:failure")
  case(
    "is skipped with its child",
    { utility = { { result = "skipped", score = 1 }, "B" } },
    idle(1),
    ":skipped"
  )
  case(
    "leaves out a child whose guard fails, whatever the margin",
    { utility = { { "A", score = 9, guard = "seen" }, "B" }, margin = 99 },
    { { A = R, B = R, seen = true }, { seen = false }, { seen = true } },
    "A | B!A | B"
  )
  case(
    "lets a child go on under an undecided guard, but not start",
    { utility = { { "A", score = 9, guard = { "C" } } } },
    { { A = R, C = R }, { C = S }, { C = R }, { C = F } },
    "C | CA | CA | C!A:failure"
  )
  case(
    "halts the guards that are running when it ends",
    { utility = { { "A", score = 9, guard = { "C" } }, "B" } },
    { { C = R } },
    "CB!C:success"
  )

  it("is the only parent of a score, which is a number", function()
    local function fault(root)
      return (select(2, repo:compile(boceto.tree { name = "T", root = root })))
    end
    assert.matches(
      "'A' has a score, but its parent does not choose by score",
      fault { priority = { { "A", score = 1 } } }
    )
    assert.matches("a score", fault(scored("seen", 1)))
    assert.matches("a margin", fault(scored(1, 1, "seen")))
    assert.matches("must be a plain action", fault { "A", on_halt = { { "B", score = 1 } } })
  end)

  it("alone raises the version of a compiled behaviour", function()
    local function version(root)
      return assert(repo:compile(boceto.tree { name = "T", root = root })).bytes:byte(5)
    end
    assert.same({ 1, 2 }, { version { priority = ABC }, version { sequence = { scored(1, 2) } } })
  end)
end)
