local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local ranges = require "boceto.solver.ranges"
local solver = require "boceto.solver"
local support = require "spec.support"

describe("the solver", function()
  local repo
  setup(function()
    local sensors =
      { { "p", "boolean" }, { "q", "boolean" }, { "x", "number" }, { "y", "number" }, { "z", "number" } }
    repo = assert(boceto.create(support.temp_folder() .. "/game", { sensors = sensors }))
  end)

  local function machine(text)
    return boceto.machine { name = "M", states = { "A", "B" }, transitions = { { "A", "B", when = text } } }
  end

  local function parse(text)
    return assert(repo:plan(machine(text))):describe().root.children[1].edges[1].when
  end

  local function verdict(text)
    local found, why = solver.solve { { parse(text), true } }
    if found and not found.others[1] then
      assert.same({ "B" }, assert(repo:trace(machine(text), { found.sensors }))[1].active, text)
    end
    return why or "possible"
  end

  for _, case in ipairs {
    { "p and not p", "impossible" },
    { "p == q and p ~= q", "impossible" },
    { "x > 1 and x <= 1", "impossible" },
    { "x >= 1 and x <= 1", "possible" },
    { "x >= 1 and x <= 1 and x ~= 1", "impossible" },
    { "x > 0.1 and x < 0.1000001", "possible" },
    { "x > 1e300", "possible" },
    { "x < y and y < z and z <= x", "impossible" },
    { "x - y > 0.1 and y - z > 0.2 and x - z < 0.3", "impossible" },
    { "x - y >= 0.1 and y - z >= 0.2 and x - z < 0.31", "possible" },
    { "x - y > 0.1 and x <= 0.4 and y >= 0.3", "possible" }, -- in doubles, 0.4 - 0.3 is over 0.1
    { "abs(x) < 1 and max(x, y) > 2 and y < 0", "impossible" },
    { "x * y > 6 and x < 0", "possible" },
    { "x * y > 2 and x * y < 1", "impossible" },
    { "x * x < 0", "unknown" },
    { "not (x / y > 0) and not (x / y <= 0)", "possible" },
    { "elapsed() < 0 or succeeded() and failed()", "impossible" },
  } do
    it(("finds %s %s"):format(case[1], case[2]), function()
      assert.equal(case[2], verdict(case[1]))
    end)
  end

  it("agrees with a search of a grid, on booleans and differences", function()
    local counts = { possible = 0, impossible = 0 }
    for seed = 1, 120 do
      local dice, clauses = Dice.new(seed), {}
      local function atom()
        local left = dice:pick { "x", "y", "x - y", "y - x" }
        local sign = dice:pick { "<", "<=", ">", ">=", "==", "~=" }
        return dice:chance(20) and dice:pick { "p", "not p" }
          or ("%s %s %d"):format(left, sign, dice:integer(-1, 1))
      end
      for i = 1, 6 do
        clauses[i] = dice:chance(50) and atom() or ("(%s or %s)"):format(atom(), atom())
      end
      local text, expected = table.concat(clauses, " and "), "impossible"
      local holds = load("local x, y, p = ... return " .. text)
      for x = -3, 3, 0.25 do
        for y = -3, 3, 0.25 do
          expected = (holds(x, y, true) or holds(x, y, false)) and "possible" or expected
        end
      end
      assert.equal(expected, verdict(text), text)
      counts[expected] = counts[expected] + 1
    end
    assert.is_true(counts.possible > 20 and counts.impossible > 20)
  end)

  it("has ranges decide as it does, with values that meet the goals", function()
    local counts = { [true] = 0, [false] = 0 }
    local function given(leaf)
      return leaf.op == "sensor"
    end
    for seed = 1, 300 do
      local dice = Dice.new(seed)
      local function formula(depth)
        local sign = dice:pick { "<", "<=", ">", ">=", "==", "~=" }
        local sides = { dice:pick { "x", "x", "y", "elapsed()" }, dice:pick { "-1", "0", "0.25", "1" } }
        local first = dice:integer(1, 2)
        return depth > 0
            and ("%s(%s %s %s)"):format(
              dice:pick { "", "not " },
              formula(depth - 1),
              dice:pick { "and", "or" },
              formula(depth - 1)
            )
          or dice:chance(25) and dice:pick { "p", "not q", "p == false", "true ~= q", "true" }
          or ("%s %s %s"):format(sides[first], sign, sides[3 - first])
      end
      local text = ("%s and %s and %s"):format(formula(0), formula(1), formula(2))
      local goals, decider, values = { { parse(text), true } }, ranges.new(given), {}
      local possible = decider:decide(goals, { work = 1000 })
      assert.equal(solver.solve(goals) ~= nil, possible, text)
      local shown = decider:decide(goals, { work = 1000 }, values)
      assert.equal(solver.solve(goals, { given = given }) ~= nil, shown, text)
      assert.same(shown and { "B" }, shown and assert(repo:trace(machine(text), { values }))[1].active, text)
      counts[possible] = counts[possible] + 1
    end
    assert.is_true(counts[true] > 50 and counts[false] > 50)
    assert.is_nil(ranges.new(given):decide({ { parse "p and x < y", true } }, { work = 1000 }))
  end)

  it("has ranges decide differences as it does, or leave them to it", function()
    local counts = { [true] = 0, [false] = 0, left = 0 }
    for seed = 1, 300 do
      local dice = Dice.new(seed)
      local function test()
        local term = dice:pick { "x - y", "x - y", "x - y", "x - y", "y - x", "y - z", "x - x", "x", "z" }
        local sides, first = { term, dice:pick { "-1", "0", "0.25", "1" } }, dice:integer(1, 2)
        return ("%s %s %s"):format(sides[first], dice:pick { "<", ">=", "==", "~=" }, sides[3 - first])
      end
      local text = ("%s and %s and (%s or not %s)"):format(test(), test(), test(), ("(%s)"):format(test()))
      local goals, decider = { { parse(text), true } }, ranges.new(function()
        return true
      end)
      local possible = decider:decide(goals, { work = 1000 })
      assert.is_true(possible == nil or possible == (solver.solve(goals) ~= nil), text)
      assert.is_nil(text:find "%a %- %a" and decider:decide(goals, { work = 1000 }, {}), text)
      local kind = possible == nil and "left" or possible
      counts[kind] = counts[kind] + 1
    end
    assert.is_true(counts[true] > 20 and counts[false] > 20 and counts.left > 20)
  end)

  it("chooses only the leaves that it is given", function()
    local function given(leaf)
      return leaf.op == "sensor"
    end
    local found = solver.solve({ { parse "elapsed() > 5 or p", true } }, { given = given })
    assert.same({ sensors = { p = true }, others = {} }, found)
    assert.is_nil((solver.solve({ { parse "elapsed() > 5 and p", true } }, { given = given })))
  end)

  it("gives up when its budget is spent", function()
    local goals = { { parse "(p or q) and x > y and y > z and z > x", true } }
    assert.same({ nil, "unknown" }, { solver.solve(goals, { budget = { work = 8 } }) })
  end)
end)
