local boceto = require "boceto"
local support = require "spec.support"
local talker = require "spec.runtime.talker"

local say, tick = talker.say, talker.tick

local function saying(...)
  local steps = {}
  for i, what in ipairs { ... } do
    steps[i] = say(what)
  end
  return { root = { sequence = steps } }
end

local function with(definition, fields)
  for key, value in pairs(fields) do
    definition[key] = value
  end
  return definition
end

describe("functions in the runtime", function()
  it("give roots, floors, clamps and the time step", function()
    local agent = talker.agent(saying("sqrt(dt())", "sqrt(-dt())", "floor(-dt() / 10)", "clamp(dt(), 1, 9)"))
    assert.same({ "4 0 -2 9", "0.5 0 -1 1" }, { tick(agent, 16), tick(agent, 0.25) })
  end)

  it("draw a number for each random(), which the seed and a snapshot decide", function()
    local agent = talker.agent(saying("random()", "random()"))
    agent:seed(7)
    local saved, first = agent:save(), tick(agent)
    local a, b = first:match "(%S+) (%S+)"
    assert.is_true(a ~= b and tonumber(a) > 0 and tonumber(a) < 1)
    assert.not_equal(first, tick(agent))
    assert(agent:restore(saved))
    assert.equal(first, tick(agent))
  end)

  it("round a root as libm does, with the processor's help or without", function()
    local program = support.temp_folder() .. "/sqrt"
    support.output { "cc", "-O1", "-Icore", "spec/runtime/sqrt.c", "-lm", "-o", program }
    assert.equal("0 differ\n", support.output { program })
  end)
end)

describe("vectors in the runtime", function()
  it("are lists in variables and arguments, and have lanes by name", function()
    local agent = talker.agent {
      variables = { { "spot", "vec3", default = { 1, 2, 3 } } },
      root = { action = "move", args = { to = "spot", speed = 10 } },
    }
    tick(agent)
    assert.same({ 3, 1, 12 }, agent:get "spot")
    agent:set("spot", { 4, 5, 6 })
    agent:set("spot.x", 7)
    for _, wrong in ipairs { 1, { 1, 2 }, { 1, 2, "3" } } do
      assert.error_matches(function()
        agent:set("spot", wrong)
      end, "'spot' is a vec3, so it must be a list of 3 numbers")
    end
    assert.same({ { 7, 5, 6 }, 7, 6 }, { agent:get "spot", agent:get "spot.x", agent:get "spot.z" })
  end)

  it("of a team are agreed whole, and never mixed from two members", function()
    local team = talker.crowd(talker.compile(saying "length(rally)"), 3)
    team[1]:set("rally", { 1, 0 })
    team[2]:set("rally", { 0, 2 })
    boceto.deliver(team)
    assert.same({ { 0, 2 }, { 0, 2 } }, { team[1]:get "rally", team[3]:get "rally" })
  end)
end)

describe("sensors in the runtime", function()
  it("give vectors, symbols and handles", function()
    local sensors = { here = { 3, 4 }, stance = "low", target = function() end }
    local agent = talker.agent({
      variables = { { "was", "symbol" }, { "foe", "handle" } },
      root = {
        sequence = {
          say "length(here)",
          { set = "was", value = "stance" },
          { set = "foe", value = "target" },
        },
      },
    }, sensors)
    assert.same({ "5", "low", 0 }, { tick(agent), agent:get "was", agent:get "foe" })
    for _, case in ipairs {
      { "stance", true, "a symbol" },
      { "here", { 3 }, "a list" },
      { "here", 3, "a list" },
    } do
      sensors[case[1]] = case[2]
      assert.error_matches(function()
        tick(agent)
      end, ("the sensor '%s' gave .*must give %s"):format(case[1], case[3]))
    end
  end)

  it("get their arguments by name, also from one another", function()
    local program = talker.compile {
      root = { sequence = { { condition = "sees(target)" }, say "way(way(vec2(1, 2), 2), 10).y" } },
    }
    local sensors = { target = 4 }
    function sensors.sees(_, args)
      return args.who == 4
    end
    function sensors.way(_, args)
      return { args.from[2] * args.pace, args.from[1] * args.pace }
    end
    local agent = talker.crowd(program, 1, sensors)[1]
    assert.equal("40", tick(agent))
    sensors.target = 5
    assert.equal("", tick(agent))
    assert.same({ "sees", "target", "way" }, program.sensors)
  end)
end)

describe("constants in the runtime", function()
  local function program(speed)
    return talker.compile(with(saying("speed", "home.y"), {
      constants = { { "speed", value = speed, min = 1, max = 5 }, { "home", "vec2", value = { 1, 2 } } },
    }))
  end

  it("reach every running agent of one crowd", function()
    local shared = program(2)
    local crowd, other = talker.crowd(shared, 2), talker.crowd(shared, 1)
    assert.same({ "speed", "home" }, shared.constants)
    crowd:tick(10)
    assert(crowd:set("speed", 3) and crowd:set("home", { 7, 8 }))
    assert.same({ "3 8", "3 8", "2 2" }, { tick(crowd[1]), tick(crowd[2]), tick(other[1]) })
    assert.same({ 3, { 7, 8 }, 7 }, { crowd:get "speed", crowd:get "home", crowd:get "home.x" })
  end)

  it("keep their value when given a wrong one", function()
    local crowd = talker.crowd(program(2), 1)
    assert.same(
      { nil, "the constant 'speed' cannot be 6 (it is at most 5)", "invalid" },
      { crowd:set("speed", 6) }
    )
    assert.matches("at least 1", select(2, crowd:set("speed", 0.5)))
    assert.matches("must be finite", select(2, crowd:set("home", { 9, 0 / 0 })))
    assert.error_matches(function()
      crowd:set("sped", 1)
    end, "'Talker' has no constant 'sped'")
    assert.same({ 2, { 1, 2 } }, { crowd:get "speed", crowd:get "home" })
  end)

  it("stay through a restore and a reset, and are the new program's after a swap", function()
    local crowd = talker.crowd(program(2), 1)
    local saved = crowd[1]:save()
    assert(crowd:set("speed", 3) and crowd[1]:restore(saved))
    crowd[1]:reset()
    assert.equal("3 2", tick(crowd[1]))
    assert(crowd:swap(program(4)) and crowd[1]:restore(saved))
    assert.equal("4 2", tick(crowd[1]))
  end)
end)
