local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local MODEL = {
  sensors = {
    { "health", "number" },
    { "maxHealth", "number" },
    { "x", "number" },
    { "y", "number" },
    { "it`s $far", "number" },
    { "a", "boolean" },
    { "b", "boolean" },
    { "c", "boolean" },
  },
  actions = {
    "Stand",
    "min",
    "Look Around",
    { "Walk", parameters = { "speed", "turn" } },
    { "Run", parameters = { "pace", "turn" } },
    { "Count", parameters = { { "total", direction = "inout" } } },
  },
  messages = { { "Ping", fields = { "level" } } },
}

describe("find and replace", function()
  local repo

  before_each(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", MODEL))
  end)

  local function tree(name, children, variables)
    local made = boceto.tree { name = name, variables = variables, root = { sequence = children } }
    assert(repo:save(made, { replace = true }))
  end

  local function cells(rows, ...)
    local found = {}
    for i, row in ipairs(assert(rows)) do
      local line = {}
      for j, column in ipairs { ... } do
        line[j] = tostring(row[column])
      end
      found[i] = table.concat(line, " | ")
    end
    return found
  end

  it("find every comparison of two sides on request, but do not replace them", function()
    tree(
      "T",
      { { condition = "health < 1 or 2 <= health" }, { condition = "3 ~= health and maxHealth > 4" } }
    )
    local found = repo:find("health < $n", { any_comparison = true })
    assert.same({ "health < 1 | 1", "2 <= health | 2", "3 ~= health | 3" }, cells(found, "text", "n"))
    assert.matches(
      "3 ~= health",
      support.boceto({ "-C", repo.path, "find", "health > $n", "--any-comparison" }).stdout
    )
    assert.has_error(function()
      repo:replace("health < $n", "a", { any_comparison = true })
    end)
  end)

  local function viewing(text, body)
    local draft =
      boceto.tree { name = "T", variables = { { "mood", "symbol" } }, root = { condition = text } }
    repo:view({ behaviours = { draft } }, body)
  end

  it("reach into fields, lanes, the arguments of sensors and active()", function()
    assert(repo:declare {
      sensors = { { "here", "vec2" }, { "near", "boolean", parameters = { "range" } } },
      events = { { "hit", fields = { "x", "amount" } } },
    })
    local when = "near(hit.x) and here.x > x and active('A')"
    assert(
      repo:save(
        boceto.machine { name = "M", states = { "A" }, transitions = { { from = "A", when = when } } }
      )
    )
    assert.same({ "hit.x | hit", "here.x | here" }, cells(repo:find "$v.x", "text", "v"))
    assert.same({ "x" }, cells(repo:find "x", "text"))
    assert.same({ "'A'" }, cells(repo:find "active($state)", "state"))
    assert(repo:replace("here.$lane", "(here * 2).$lane"))
    assert(repo:replace("near($range)", "near($range + hit.amount)"))
    assert.equal(
      "near(hit.x + hit.amount) and (here * 2).x > x and active('A')",
      assert(repo:get "M").transitions[1].when
    )
  end)

  local function assert_refused(code, words, report, message, actual)
    assert.is_nil(report)
    assert.matches(words, message)
    assert.equal(code, actual)
  end

  it("match expressions as trees", function()
    for _, case in ipairs {
      {
        "health < $n",
        "health<20 or 20 > health or maxHealth < 20 or health <= 20",
        "health<20",
        "20 > health",
      },
      { "health < 20", "(`health`) < 2e1 or health < 21", "(`health`) < 2e1" },
      { "x + 1", "1.0 + x > y + x + 1", "1.0 + x" },
      { "x - 1", "1 - x > 0" },
      { "min(x, $_)", "min(2, x) > min(x, 1, 2)", "min(2, x)" },
      { "a and b", "b and c and (x > 1 and a)", "b and a" },
      { "a and b", "a and a and b and b and a", "a and b", "a and b" },
      { "a and b", "a and (b or c) or b" },
      { "not (a or b)", "not (a or b or c) and not (b or a)", "not (b or a)" },
      { "$v - $v", "(x + y) - (y + x) > x - y", "(x + y) - (y + x)" },
      { "$v and not $v", "a and c and b and not (b and a)", "a and b and not (b and a)" },
      { "$v and $v", "x < 1 and a and 1 > x", "x < 1 and 1 > x" },
      { "$_ - $_", "x - y > 0", "x - y" },
      { "abs($v)", "abs(abs(y) - 1) > 0", "abs(abs(y) - 1)", "abs(y)" },
      { "not not $v", "not not not a", "not not not a" },
      { "5", "x * -5 < 5", "5" },
      { "-5", "x * - (5) < 5", "- (5)" },
      { "$v ^ $k", "x * x < y^3", "y^3" },
      { "mood == '$v'", "mood == 'v' or mood == \"$v\"", 'mood == "$v"' },
      { "`it``s $far`", "x < `it``s $far`", "`it``s $far`" },
      { "waiting($m) > 0", "0 < waiting( Ping )", "0 < waiting( Ping )" },
      { "$v", " (a and b) ", "a and b" },
    } do
      viewing(case[2], function()
        assert.same({ table.unpack(case, 3) }, cells(repo:find(case[1]), "text"), case[1])
      end)
    end
  end)

  it("keep all other text, and its meaning", function()
    for _, case in ipairs {
      { "x", "y + 1", "2*x<x  -  x", "2*(y + 1)<y + 1  -  (y + 1)" },
      { "x", -2, "x^2 > -x", "(-2)^2 > --2" },
      { "x", "y", "(x)≥1.50", "(y)≥1.50" },
      { "$v * 2", "$v / 2", "(x+1) * 2 > 0", "(x+1) / 2 > 0" },
      { "x < 1", "b", "not(x<1)and(x<1)", "not b and b" },
      { "a", "b", "not`a`and`a`", "not b and b" },
      { "a", "b or c", "not a and a or a", "not (b or c) and (b or c) or b or c" },
      { "a and b", "c", "a and x<1 and b", "c and x<1" },
      { "a and b", "a or b", "(x<1 and a)  and  (b and c)", "(x<1 and (a or b))  and  c" },
      { "a and $rest", "not $rest", "b and a and c", "not (b and c)" },
      { "abs($v)", "abs($v + 1)", "abs(abs(y)) > 0", "abs(abs(y + 1) + 1) > 0" },
      { "mood == $m", "mood ~= $m or mood == '$m'", "mood == '%1'", "mood ~= '%1' or mood == '$m'" },
    } do
      viewing(case[3], function()
        assert(repo:replace(case[1], case[2]))
        assert.equal(case[4], repo:get("T").root.when)
      end)
    end
  end)

  it("look in every field that holds an expression, and in no other", function()
    tree("Inner", { "Stand" }, { { "n" } })
    assert(repo:save(boceto.machine {
      name = "M",
      variables = { { "n", default = 7 } },
      states = {
        { "7", entry = { set = "n", value = 7 }, action = { "Walk", args = { speed = 7 } } },
        { "Use", use = "Inner", args = { n = 7 } },
        {
          "Tree",
          tree = {
            margin = 7,
            utility = {
              { wait = 7, score = 7, guard = "x > 7" },
              { mode = "random", selector = { { send = "Ping", to = 7, args = { level = 7 }, weight = 7 } } },
              { "Stand", loop = 7, on_halt = { "Run", args = { pace = 7 } } },
            },
          },
        },
      },
      transitions = { { "7", "Use", when = "x == 7", description = "7" } },
    }))
    local fields =
      "entry.value actions.args.speed args.n margin duration score when to weight args.level times "
    assert.equal(fields .. "on_halt.args.pace when", table.concat(cells(repo:find "7", "field"), " "))
    assert.equal(13, #assert(repo:replace("7", 8)).replaced)
    assert.same({ 0, 13, 7 }, { #repo:find "7", #repo:find "8", repo:get("M").variables[1].default })
  end)

  it("give holes as columns, and narrow by behaviour and by filter", function()
    tree("A", { { condition = "health < 20.0" }, { condition = "health < x / 2" } })
    tree("B", { { condition = "health < 0.5" } })
    assert.same({ "A | 20", "A | x / 2", "B | 0.5" }, cells(repo:find "health < $n", "behaviour", "n"))
    assert.same({ "0.5" }, cells(repo:find("health < $n", { behaviours = "B" }), "n"))
    assert.same({}, cells(repo:find("health < $n", { behaviours = {} })))
    local report = assert(repo:replace("health < $n", "health < 30", { where = "n > 1" }))
    assert.same({ "health < 20.0 | health < 30" }, cells(report.replaced, "text", "replacement"))
    assert.same({ "A" }, report.behaviours)
    assert(repo:replace("health", "x", { dry_run = true }))
    assert.equal(3, #repo:find "health")
    assert.same({}, assert(repo:replace("health", "health")).behaviours)
  end)

  it("count nothing as replaced where the file cannot tell the difference", function()
    assert(
      repo:save(
        boceto.machine { name = "M", states = { "S" }, transitions = { { "S", "S", when = "x < 1" } } }
      )
    )
    assert.equal(0, #assert(repo:replace("x < $n", "$n > x")).replaced)
  end)

  it("treat each place by itself, though its text is that of another", function()
    tree("A", { { wait = "x + x" }, { wait = "x + x" }, { wait = "x + x" } })
    local report = assert(repo:replace("x", "y", { where = "path ~= 'sequence/#2'" }))
    assert.same({ "y", "y", "y", "y" }, cells(report.replaced, "replacement"))
    assert.same({ "y + y", "x + x", "y + y" }, cells(repo:get("A").root.children, "duration"))
  end)

  it("ask a function, for inner matches first", function()
    tree("A", { { wait = "abs(abs(1) + abs(x))" } })
    local asked = {}
    assert(repo:replace("abs($v)", function(match)
      asked[#asked + 1] = match.v
      return match.v == 1 and 2 or match.v ~= "x" and "$v * 3"
    end))
    assert.same({ 1, "x", "2 + abs(x)" }, asked)
    assert.equal("(2 + abs(x)) * 3", repo:get("A").root.children[1].duration)
    for _, bad in ipairs { "1) + (2", "$other", "Stand()", 0 / 0 } do
      local report, message = repo:replace("x", function()
        return bad
      end)
      assert.is_nil(report)
      assert.matches("A%.eco%.xml:%d+: ", message)
    end
    assert.error_matches(function()
      repo:replace("x", function()
        return true
      end)
    end, "what the replacement returns must be")
  end)

  it("match calls, and keep the arguments that are not named", function()
    tree("A", { { "Walk", args = { speed = "x + 1", turn = 2 } }, "Walk", "Look Around", "min" })
    assert(
      repo:save(boceto.machine { name = "M", states = { { "S", exit = { "Walk", args = { speed = 2 } } } } })
    )
    assert.same({ "action | x + 1", "exit | 2" }, cells(repo:find "Walk(speed = $s)", "field", "s"))
    assert.same({ "Walk", "Walk", "Look Around", "min", "Walk" }, cells(repo:find "$act()", "act"))
    assert.same({ 3, 1, 0 }, { #repo:find "Walk()", #repo:find "`min`()", #repo:find "Walk(speed = x)" })
    assert.same({ "x" }, cells(repo:find "Walk(turn = 2.0, speed = 1 + $s)", "s"))
    local report = assert(repo:replace("Walk(speed = $s)", "Run(pace = $s * 2)"))
    assert.same(
      { "Run(pace = (x + 1) * 2, turn = 2)", "Run(pace = 2 * 2)" },
      cells(report.replaced, "replacement")
    )
    assert.same({ pace = "(x + 1) * 2", turn = 2 }, repo:get("A").root.children[1].args)
    assert(repo:replace("$act(turn = $_)", "$act()"))
    assert.same({ pace = "(x + 1) * 2" }, repo:get("A").root.children[1].args)
    assert_refused("invalid", "not the name of an action", repo:replace("Run(pace = $p)", "$p()"))
  end)

  it("tell a sensor from a variable that hides it", function()
    tree("A", { { condition = "health < 1" } })
    tree("Own", { { condition = "health < 2 and x > 0" } }, { { "health" } })
    assert.same({ "A" }, cells(repo:find "health", "behaviour"))
    assert.same({ "A", "Own" }, cells(repo:find("health", { hidden = true }), "behaviour"))
    local report = assert(repo:replace("health", "y"))
    assert.same({ "A" }, report.behaviours)
    assert.matches("'Own' is passed over", report.notes[1].message)
    assert_refused("exists", "Own%.eco%.xml:%d+: the variable 'health'", repo:replace("x", "health"))
    assert_refused("exists", "the variable 'health'", repo:replace("$v < 2", "$v < health"))
    assert(repo:replace("$v < 2", function(match)
      return match.v .. " < 3"
    end))
    assert(repo:replace("x", "health", { hidden = true }))
  end)

  it("neither cut nor make the tie between an argument and a variable", function()
    tree("Inner", { "Stand" }, { { "k" } })
    tree("A", { { "Count", args = { total = "n" } }, { wait = "n" } }, { { "n" }, { "m" } })
    tree("B", { { use = "Inner", args = { k = "m + 0" } } }, { { "m" } })
    assert_refused("invalid", "would no longer write to 'n'", repo:replace("n", "n + 1"))
    assert_refused("invalid", "would write to 'm'", repo:replace("$v + 0", "$v"))
    assert.same({ "duration" }, cells(repo:replace("n", "n + 1", { where = "not binds" }).replaced, "field"))
    assert(repo:replace("n", "m"))
  end)

  it("change nothing if one result would not link", function()
    tree("A", { { wait = "n" } }, { { "n" }, { "m" } })
    tree("B", { { wait = "n" } }, { { "n" } })
    assert_refused("unknown", "B%.eco%.xml:%d+: no sensor 'm'", repo:replace("n", "m"))
    assert_refused("type", "A%.eco%.xml:%d+: ", repo:replace("n", "a"))
    assert.equal(2, #repo:find "n")
  end)

  it("refuse patterns that cannot be meant", function()
    for pattern, words in pairs {
      ["health <"] = "expected a value",
      ["x\0y"] = "cannot hold the character",
      ["$1"] = "a hole needs a name",
      ["$line"] = "the name of a column",
      ["helth < 1"] = "did you mean 'health'",
      ["Stand"] = "write Stand%(%) for the calls",
      ["Wlak()"] = "did you mean 'Walk'",
      ["waiting(Pong)"] = "no message 'Pong'",
      ["Walk(sped = 1)"] = "did you mean 'speed'",
      ["Walk(1)"] = "name each argument",
      ["Walk($s)"] = "name each argument",
      ["Walk(speed = 1, speed = 2)"] = "given twice",
      ["Walk() and a"] = "a whole pattern",
      ["a and Walk()"] = "a whole pattern",
    } do
      assert.matches(words, (select(2, repo:find(pattern))))
    end
    assert_refused("unknown", "nothing fills %$m", repo:replace("x < $n", "$m"))
    assert_refused("unknown", "nothing fills %$_", repo:replace("x < $_", "$_"))
    assert_refused("invalid", "a call with a call", repo:replace("Stand()", "a"))
    assert_refused("unknown", "Nobody", repo:find("a", { behaviours = { "Nobody" } }))
    viewing(("x < 1 and "):rep(60) .. "a", function()
      assert_refused("limit", "too many ways", repo:find "$_ < 1 and $_ < 1 and $_ < 1 and $_ < 1 and $_ < 2")
    end)
  end)

  it("report what cannot be read, and replace only where nothing can be missed", function()
    tree("A", { { wait = "x" } })
    tree("B", { { wait = "x + y" } })
    local path = repo.path .. "/behaviours/B.eco.xml"
    for _, damage in ipairs { { "x %+ y", "x + + y" }, { ">%s*$", "" } } do
      support.write(path, (support.read(path):gsub(table.unpack(damage))))
      local problems = {}
      local found = repo:find("x", {
        on_problem = function(problem)
          problems[#problems + 1] = problem.file
        end,
      })
      assert.same({ 1, { path } }, { #found, problems })
      assert_refused("broken", "B%.eco%.xml", repo:replace("x", "y"))
      assert(repo:replace("x", "x + 0", { behaviours = { "A" } }))
    end
  end)

  describe("have scenarios", function()
    local function scenario(name, behaviour, input, expect)
      assert(
        repo:save_scenario(name, { behaviour = behaviour, ticks = { { input = input, expect = expect } } })
      )
      return repo.path .. "/tests/" .. name .. ".jsonl"
    end

    it("follow an action that is replaced throughout, through references too", function()
      tree("A", { "Stand", "Walk" })
      tree("User", { { use = "A" } })
      local active = repo:trace("User", { { ["$results"] = { Walk = "running" } } })[1].active
      local path = scenario(
        "s",
        "User",
        { ["$results"] = { Walk = "running" } },
        { active = active, actions = { "Stand", "Walk" } }
      )
      local before = support.read(path)
      assert(repo:replace("Walk()", "Run()"))
      assert.equal(before:gsub("Walk", "Run"), support.read(path))
    end)

    it("follow a state that has no name but that of its action", function()
      local states = { { id = 1, action = "Walk" }, "Run" }
      assert(
        repo:save(
          boceto.machine { name = "M", states = states, transitions = { { "#1", "Run", when = "a" } } }
        )
      )
      local path = scenario("s", "M", {}, { active = { "Walk" }, actions = { "Walk" } })
      local before = support.read(path)
      assert(repo:replace("Walk()", "Run()"))
      assert.equal(before:gsub("Walk", "Run"), support.read(path))
      assert.is_nil(repo:get("M").states[1].name)
    end)

    it("expect the action that takes over, but give no results to its other calls", function()
      tree("A", { "Stand", "Walk" })
      local path = scenario(
        "s",
        "A",
        { ["$results"] = { Walk = "failure" } },
        { actions = { "Stand", "Walk" } }
      )
      local report = assert(repo:replace("Walk()", "Stand()"))
      assert.matches('"Walk": ?"failure".*"Stand", "Stand"', support.read(path))
      assert.matches("'Stand' has other uses", report.notes[1].message)
    end)

    it("follow only the label where some calls stay", function()
      tree("A", { { "Walk", args = { speed = 1 } }, "Walk" })
      local path = scenario(
        "s",
        "A",
        { ["$results"] = { Walk = "running" } },
        { active = { "sequence", "Walk" } }
      )
      local report = assert(repo:replace("Walk(speed = 1)", "Run()"))
      assert.matches('"Walk": ?"running".*"sequence", "Run"', support.read(path))
      assert.matches("'Walk' is left as it is", report.notes[1].message)
    end)

    it("still expect what they did, so that they show what has changed", function()
      tree("A", { { condition = "x < 5" }, "Walk" })
      local path = scenario(
        "s",
        "A",
        { x = 3, ["$results"] = { Walk = "running" } },
        { active = { "sequence", "Walk" } }
      )
      local before = support.read(path)
      assert(repo:replace("x < 5", "x < 2"))
      assert.equal(before, support.read(path))
    end)
  end)

  it("leave random behaviours running as they did, through identities", function()
    local game <close> = assert(boceto.create(support.temp_folder() .. "/game", random.model()))
    for seed = 1, 4 do
      local behaviour, library = random.behaviour(seed, { name = "B" .. seed, depth = 2 })
      table.insert(library, behaviour)
      for _, each in ipairs(library) do
        assert(game:save(each, { replace = true, warn = false }))
      end
    end
    local inputs = {}
    for i, tick in ipairs(random.inputs(1, 30)) do
      inputs[i], tick.sensors["$results"] = tick.sensors, tick.results
    end
    local function runs()
      local all = {}
      for _, name in ipairs(game:names()) do
        all[name] = assert(game:trace(name, inputs))
      end
      return all
    end
    local before = runs()
    assert.is_true(#assert(game:replace("$a < $b", "not ($b <= $a)")).replaced > 0)
    assert.is_true(#assert(game:replace("x", "0 - -x", { where = "not binds" })).replaced > 0)
    assert.same(before, runs())
  end)

  it("are commands", function()
    tree("A", { { condition = "health < 20" } })
    local function run(...)
      return support.boceto { "-C", repo.path, ... }
    end
    assert.matches('"text": ?"health < 20".*"n": ?20', run("find", "health < $n", "--json").stdout)
    assert.matches("health < 30", run("replace", "20", "30", "A", "--dry-run").stdout)
    assert.equal(1, #repo:find "20")
    local bad = run("replace", "20", "30", "--where", "nn > 1")
    assert.same({ 2, 1 }, { bad.status, bad.stderr:find "^boceto: %-%-where: no column 'nn'" and 1 })
    assert.matches('"replacement": ?"30"', run("replace", "20", "30", "--json").stdout)
    assert.matches("nothing matches", run("find", "20").stderr)
  end)
end)
