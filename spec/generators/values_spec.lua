-- Vectors, constants, variants and the newer functions in generated code.
local boceto = require "boceto"
local support = require "spec.support"

local MODEL = {
  sensors = { { "here", "vec2" }, { "sees", "boolean", parameters = { { "who", "handle" }, "range" } } },
  actions = { { "Walk", parameters = { { "to", "vec2" }, "speed" } } },
}

local function guards()
  local repo = assert(boceto.create(support.temp_folder(), MODEL))
  local walk = { "Walk", args = { to = "here * 2", speed = "speed" } }
  assert(repo:save(boceto.machine {
    name = "Guard",
    constants = { { "speed", value = 1.5 }, { "sight", value = 10 } },
    variables = { { "foe", "handle" } },
    states = { { "Patrol", action = walk }, "Chase" },
    transitions = { { "Patrol", "Chase", when = "sees(foe, sight)" } },
  }))
  assert(repo:save(boceto.variant { name = "Elite", of = "Guard", constants = { speed = 3 } }))
  assert(repo:save(boceto.variant { name = "Sniper", of = "Elite", constants = { sight = 50 } }))
  return repo
end

local function class_of(repo, behaviour)
  return assert(load((select(2, next(assert(repo:generate("lua", { behaviour })))))))()
end

local function noting_game()
  local game = {}
  function game.here_x()
    return 1
  end
  function game.here_y()
    return 2
  end
  function game:sees(_, range)
    self.range = range
    return false
  end
  function game:walk(_, ...)
    self.walked = { ... }
  end
  return game
end

describe("generated code", function()
  it("takes a vector as its lanes, and becomes each variant of its behaviour", function()
    local repo <close>, game = guards(), noting_game()
    local agent = class_of(repo, "Guard").new(game)
    agent:tick(1)
    assert.same({ { 2, 4, 1.5 }, 10 }, { game.walked, game.range })
    agent:become_sniper()
    agent:tick(1)
    assert.same({ { 2, 4, 3 }, 50 }, { game.walked, game.range })
    agent:become_elite()
    assert.same({ 3, 10 }, { agent.state.speed, agent.state.sight })
  end)

  it("takes its constants from the code, and never from a saved state", function()
    local repo <close> = guards()
    local old = class_of(repo, "Guard").new(noting_game())
    old.state.speed, old.state.foe = 9, 7
    for name, speed in pairs { Guard = 1.5, Elite = 3 } do
      local state = class_of(repo, name).new(noting_game(), old.state).state
      assert.same({ speed, 7 }, { state.speed, state.foe })
    end
  end)

  it("rounds down to a double, and keeps the sign of zero", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), { sensors = { { "x", "number" } } }))
    local root = { set = "n", value = "1 / floor(x)" }
    local Agent = class_of(repo, boceto.tree { name = "T", variables = { "n" }, root = root })
    for _, case in ipairs { { -0.0, -math.huge }, { 0.5, math.huge }, { -1.5, -0.5 } } do
      local agent = Agent.new {
        x = function()
          return case[1]
        end,
      }
      agent:tick(1)
      assert.equal(case[2], agent.state.n)
    end
  end)
end)

describe("generating refuses", function()
  it("a feature that the target does not list, by name", function()
    local repo <close> = guards()
    local script =
      "return { features = { %s }, generate = function(job) return { a = job.plan('Guard').name } end }"
    support.write(repo.path .. "/generators/some.lua", script:format '"vectors"')
    support.write(repo.path .. "/generators/all.lua", script:format '"vectors", "sensors", "constants"')
    local _, message = repo:generate("some", { "Guard" })
    assert.matches(
      "'Guard' uses constants and sensors, which the target 'some' cannot generate",
      message,
      1,
      true
    )
    assert.same({ a = "Guard" }, repo:generate("all", { "Guard" }))
  end)
end)
