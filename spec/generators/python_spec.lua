local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local scripted = require "spec.support.scripted"
local support = require "spec.support"

local function run(folder, lines)
  local result = support.run({ "python3", "-W", "error", "-c", table.concat(lines, "\n") }, { cwd = folder })
  return result.stdout .. result.stderr
end

local function tree_of(root)
  local tree = boceto.tree { name = "Tree", variables = { { "x", default = 0 } }, root = root }
  return scripted.generate("python", { sensors = { { "a", "number" } } }, tree)
end

local AGENT = "import types, tree_behaviour; agent = tree_behaviour.Agent(types.SimpleNamespace(a=lambda: a))"

describe("#plain the python generator", function()
  it("acts as the runtime does", conformance.check "python")

  it(
    "passes Ruff",
    conformance.lint("python", {
      {
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        "--target-version=py310",
        "--select=E,F,W,B,UP,SIM,RET,N",
        "*.py",
      },
    })
  )

  it("is not left busy by an interrupt", function()
    local folder = scripted.archer("python", { near = "True", aim = "if game:\n    raise game.pop()" })
    local output = run(folder, {
      "import contextlib, archer_behaviour",
      "archer = archer_behaviour.Agent([KeyboardInterrupt])",
      "with contextlib.suppress(KeyboardInterrupt): archer.tick(1)",
      "print(archer.tick(1))",
    })
    assert.equal("success\n", output)
  end)

  it("takes variables by name in a new state, and works on the state that it is given", function()
    local output = run(tree_of { set = "x", value = "x + 1" }, {
      "import pickle; from tree_behaviour import Agent, State",
      "state = State(x=5); Agent(None, state).tick(1)",
      "copy = pickle.loads(pickle.dumps(state)); Agent(None, copy).tick(1)",
      "print(state.x, copy.x)",
    })
    assert.equal("6.0 7.0\n", output)
  end)

  it("emits bodies with their own indentation", function()
    local folder = scripted.archer("python", {
      preamble = "from math import sqrt",
      near = "# in paces\ngame.distance < 2  # or so",
      aim = '\n    out.angle = sqrt(speed)\n    if first:\n        return "running"\n  ',
      halt = 'if speed > 0:\n    print("halts at", speed)',
    })
    local output = run(folder, {
      "import types, archer_behaviour",
      "archer = archer_behaviour.Agent(types.SimpleNamespace(distance=1))",
      "print(archer.tick(1), archer.tick(1), archer.tick(1), archer.state.angle)",
      "archer.game.distance = 3",
      "print(archer.tick(1))",
    })
    assert.equal("running success running 3.0\nhalts at 9.0\nfailure\n", output)
  end)

  it("leaves the preamble its names", function()
    local bodies = { preamble = "NAMES = 1\nLAYOUT = 2", near = "True", aim = "out.angle = NAMES + LAYOUT" }
    local output = run(scripted.archer("python", bodies), {
      "import archer_behaviour; archer = archer_behaviour.Agent(None)",
      "print(archer.tick(1), archer.state.angle)",
    })
    assert.equal("success 3\n", output)
  end)

  it("raises on a result that is no status", function()
    local folder = scripted.archer("python", { near = "True", aim = 'return "done"' })
    local output = run(folder, { "import archer_behaviour", "archer_behaviour.Agent(None).tick(1)" })
    assert.matches("ValueError: an action returned 'done'", output, 1, true)
  end)

  it("divides by zero and takes remainders of infinities", function()
    local function values(expression)
      return run(tree_of { set = "x", value = expression }, {
        AGENT,
        'for a in 0, -0.0, float("inf"), float("nan"), -4: agent.tick(1); print(agent.state.x, end=" ")',
      })
    end
    assert.equal("inf -inf 0.0 nan -0.25 ", values "1 / a")
    assert.equal("nan nan nan nan 1.0 ", values "a / a")
    assert.equal("0.0 0.0 nan nan 2.0 ", values "a % 3")
    assert.equal("nan nan nan nan -1.0 ", values "3 % a")
  end)

  it("runs trees that nest deeper than Python's blocks may", function()
    for _, wrap in ipairs {
      function(node)
        return { kind = "map", success = "success", children = { node }, guard = "a > 0" }
      end,
      function(node)
        return { kind = "sequence", mode = "rotate", children = { node, { condition = "a > 0" } } }
      end,
    } do
      local root = { set = "x", value = "a" }
      for _ = 1, 190 do
        root = wrap(root)
      end
      assert.equal(
        "success 7.0\n",
        run(tree_of(root), { AGENT, "a = 7", "print(agent.tick(1), agent.state.x)" })
      )
    end
  end)

  it("refuses an expression that Python could not parse", function()
    local longest = tree_of { set = "x", value = "a" .. (" / a"):rep(190) }
    assert.equal("success\n", run(longest, { AGENT, "a = 1", "print(agent.tick(1))" }))
    local _, message = tree_of { set = "x", value = "a" .. (" / a"):rep(250) }
    assert.matches("nests too deeply for Python", message)
  end)
end)
