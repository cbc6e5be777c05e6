-- The kit's passes: what they make of small programs, and that they change nothing that a game could see.
local Dice = require "boceto.host.random_numbers"
local support = require "spec.support"

package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
  support.root,
  support.root,
  package.path
)
local Lowering = require "kit.lower.context"
local code = require "kit.code"
local gather = require "kit.lower.gather"
local passes = require "kit.passes"
local programs = require "spec.generators.programs"
local syntaxes = require "kit.syntax"

local assign, block, call, op, when = code.assign, code.block, code.call, code.op, code.when
local RUNNING, SUCCESS, FAILURE = code.status.running, code.status.success, code.status.failure

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 400

local function gathered(entries)
  return gather({ entries = entries, places = {}, signatures = {}, supplied = {} }, {}, function()
    return {}, {}
  end)
end

local function passed(program, syntax)
  for _, pass in ipairs(passes) do
    pass(program, syntaxes.of(syntax or { family = "curly", either = false }), {})
  end
  return program
end

describe("the passes #plain", function()
  local status, count, flag
  local SEEN, WALK = { op = "sensor", sensor = { name = "seen", type = "boolean" } }, { name = "walk" }
  local act = { op = "act", action = WALK }

  before_each(function()
    status, count = Lowering.scratch("status", "status"), Lowering.scratch("count", "integer")
    flag = Lowering.slot("flag", false)
  end)

  local function shown(body, returns, syntax)
    return programs.show(
      passed(gathered { { name = "tick", body = block(body), returns = returns } }, syntax)
    )
  end

  -- It is called twice, so it stays a function.
  local function twice(name, body, after)
    local fn = { name = name, body = block(body) }
    return { call(fn), after, call(fn), after }
  end

  it("give a function the value that its caller reads, from each arm", function()
    local pick = twice(
      "pick",
      when(SEEN, assign(status, act), assign(status, FAILURE)),
      assign(flag, op(status, "==", RUNNING))
    )
    assert.equal(
      "pick() { if (seen()) { return walk(); } return failure; } "
        .. "tick() { flag = pick() == running; let status = pick(); flag = status == running; return status; }",
      shown(pick, status)
    )
  end)

  it("pass a value to the function that reads it, which assigns only a copy", function()
    local step =
      { name = "step", body = { code.loop(op(count, "<", 3), code.perform(act), code.add(count, 1)) } }
    assert.equal(
      "step(count so far) { let count = count so far; while (count < 3) { walk(); count += 1; } } tick() { step(1); step(2); }",
      shown { assign(count, 1), call(step), assign(count, 2), call(step) }
    )
  end)

  it("keep nothing round a loop that a call would only give back", function()
    local maybe = { name = "maybe", body = when(SEEN, assign(status, act)) }
    local body = { code.loop(flag, call(maybe)), assign(status, FAILURE), call(maybe) }
    assert.matches(
      "tick() { while (flag) { maybe(none); } return maybe(failure); }",
      shown(body, status),
      1,
      true
    )
  end)

  it("leave the rarer of two results in its slot", function()
    local both = { assign(status, act), assign(count, code.convert(status, "integer")) }
    local after = when(code.all(op(status, "==", RUNNING), op(count, ">", 0)), code.perform(act))
    local program = passed(gathered { { name = "tick", body = block(twice("both", both, after)) } })
    assert.same({ count }, program.slots)
    assert.is_true(status.is_local)
  end)

  it("move a test into the choice that settles it", function()
    local check = when(SEEN, assign(status, SUCCESS), assign(status, FAILURE))
    assert.equal(
      "tick() { if (seen()) { walk(); } }",
      shown { check, when(op(status, "==", SUCCESS), code.perform(act)) }
    )
  end)

  it("join nested tests and equal arms, and give a condition for true or false", function()
    local walk = { code.perform(act) }
    assert.equal("tick() { if (seen() && flag) { walk(); } }", shown(when(SEEN, when(flag, walk))))
    assert.equal(
      "tick() { if (seen() || flag) { walk(); } }",
      shown(when(SEEN, walk, when(flag, code.perform(act))))
    )
    assert.equal("tick() { flag = !seen(); }", shown(when(SEEN, assign(flag, false), assign(flag, true))))
  end)

  it("give a local one of two values in one statement, or the constant one first", function()
    local body = { when(SEEN, assign(status, act), assign(status, FAILURE)), code.perform(act) }
    local either = { family = "curly", either = "%s ? %s : %s" }
    assert.equal(
      "tick() { let status = seen() ? walk() : failure; walk(); return status; }",
      shown(body, status, either)
    )
    assert.equal(
      "tick() { let status = failure; if (seen()) { status = walk(); } walk(); return status; }",
      shown(body, status)
    )
  end)

  it("join the last arm of a switch with its test, in a language that has no switch", function()
    local arms = {
      { constant = RUNNING, body = { code.perform(act) } },
      { constant = SUCCESS, body = when(SEEN, assign(flag, true)) },
    }
    local body = { assign(status, act), code.switch(status, arms) }
    assert.matches(
      "else if (status == success && seen())",
      shown(body, nil, { family = "indented" }),
      1,
      true
    )
  end)

  it("keep the call in a test whose arms come to nothing", function()
    assert.equal("tick() { walk(); }", shown(when(op(act, "==", RUNNING), assign(count, 1))))
  end)

  it("read a sensor once for a chain of tests, unless one of them acts", function()
    local function chain(first)
      return when(code.all(SEEN, first), assign(flag, false), when(SEEN, code.perform(act)))
    end
    assert.equal(
      "tick() { let seen = seen(); if (seen && flag) { flag = false; } else if (seen) { walk(); } }",
      shown(chain(flag))
    )
    assert.not_matches("let", shown(chain(op(act, "==", RUNNING))))
  end)

  it("give an action that says nothing its default in one helper", function()
    local run = { assign(status, act), when(op(status, "==", code.none), assign(status, SUCCESS)) }
    assert.matches("tick() { return or success(walk()); }", shown(run, status), 1, true)
    assert.equal(
      "tick() { flag = walk() == running; }",
      shown { run, assign(flag, op(status, "==", RUNNING)) }
    )
  end)

  it("write a short routine in place, and drop an idle one with the sensor that it read", function()
    local short = { name = "short", body = when(flag, code.perform(act)) }
    local body = block(call(short), twice("idle", when(SEEN, assign(count, 1))))
    local program = passed(gathered { { name = "tick", body = body } })
    assert.equal("tick() { if (flag) { walk(); } }", programs.show(program))
    assert.same({}, program.sensors)
  end)

  it("leave the code and the slots alone for a language with no locals", function()
    assert.equal(
      "tick() { status = walk(); return status; }",
      shown(assign(status, act), status, { family = "c" })
    )
  end)

  it("say what each function needs and whether it writes, through its calls", function()
    local entries = {
      { name = "sense", body = {}, returns = SEEN },
      { name = "ask", body = { assign(count, 1) }, returns = flag },
      { name = "set", body = block(twice("raise", assign(flag, true))) },
    }
    passed(gathered(entries))
    for i, expected in ipairs { { true, false, false }, { false, true, false }, { false, true, true } } do
      assert.same(expected, { entries[i].needs_game, entries[i].needs_state, entries[i].writes })
    end
  end)

  it("change no effect of a random program, and declare each local before it is used", function()
    local locals = 0
    for seed = 1, SEEDS do
      local program = gathered(programs.random(Dice.new(seed)))
      local expected, slots = programs.run(program, Dice.new(seed)), #program.slots
      passed(program, {
        family = "curly",
        either = false,
        tail = seed % 3 > 0 and "return %s;",
        cases = seed % 2 == 0,
        switch = seed % 5 > 0,
      })
      assert.equal(expected, programs.run(program, Dice.new(seed)), "seed " .. seed)
      locals = locals + slots - #program.slots
    end
    assert.is_true(locals > SEEDS)
  end)

  it("let a generator of Boceto 1.0 take up locals, and act as the runtime does", function()
    local folder = support.temp_folder()
    local from, to =
      support.root .. "/spec/frozen/1.0/repository/generators/printed/", folder .. "/generators/tidy/"
    local patterns = [[%0 sqrt = "math.sqrt(%%s)", tail = "return %%s",
      ["local"] = function(_, name, value) return "local " .. name .. " = " .. value end,]]
    support.output { "mkdir", "-p", to }
    support.write(to .. "harness.lua", support.read(from .. "harness.lua"))
    support.write(to .. "init.lua", (support.read(from .. "init.lua"):gsub('family = "lua",', patterns)))
    local argv = { "generator", "test", "tidy", "--count", "40", "--no-fixed" }
    assert.matches("tidy: passed", support.boceto(argv, { env = { BOCETO_PATH = folder } }).stdout)
  end)
end)
