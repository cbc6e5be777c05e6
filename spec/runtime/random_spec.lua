local boceto = require "boceto"
local cast = require "spec.runtime.cast"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

describe("boceto.random", function()
  it("gives the same for a seed, and something else for the next", function()
    assert.equal(random.behaviour(5):source(), random.behaviour(5):source())
    assert.not_equal(
      random.behaviour(5, { name = "A" }):source(),
      random.behaviour(6, { name = "A" }):source()
    )
    assert.same(random.inputs(5, 9), random.inputs(5, 9))
    assert.not_same(random.inputs(5, 9), random.inputs(6, 9))
  end)

  it("draws every kind of node that can run, every mode and every option", function()
    local seen = {}
    for seed = 1, 60 do
      cast.walk(random.behaviour(seed), function(part)
        for field, value in pairs(part) do
          local given = type(value) ~= "table" or next(value) ~= nil
          local word = (field == "kind" or field == "mode" or field == "history") and value or field
          seen[word] = seen[word] or given
        end
      end)
    end
    local words =
      [[action set send receive condition result wait use machine sequence selector priority parallel
      map loop timeout cooldown limit scope reactive pipeline memory rotate random static patient shallow deep
      yield success failure stop otherwise successes failures guard weight on_success on_failure on_halt args
      to from times share outputs utility score margin final entry exit tree]]
    for word in words:gmatch "%S+" do
      assert(seen[word], word)
    end
  end)

  it("draws every feature of the language when asked, and only then", function()
    local all = {
      "constants",
      "events",
      "functions",
      "markers",
      "precedence",
      "regions",
      "sensors",
      "settle",
      "vectors",
    }
    for _, feature in ipairs(all) do
      local repo <close> =
        assert(boceto.create(support.temp_folder(), random.model(1, { features = { feature } })))
      local seen = {}
      for seed = 1, 6 do
        local behaviour, library =
          random.behaviour(seed, { kind = "machine", name = feature .. seed, features = { feature } })
        for _, used in ipairs(library) do
          assert(repo:save(used))
        end
        for word in pairs(assert(repo:plan(behaviour)):describe().features) do
          seen[word] = true
        end
      end
      local implied = feature == "vectors" or nil -- a length is a root, and 1.0 had no vector sensors
      local expected = { functions = implied, sensors = implied }
      expected[feature] = true
      assert.same(expected, seen)
    end
    assert.error_matches(function()
      random.behaviour(1, { features = { "region" } })
    end, "no feature 'region' %(use functions, ")
  end)

  it("draws plain machines of exactly the depth asked", function()
    local function depth_of(level)
      local deepest = 0
      for _, state in ipairs(level.states) do
        deepest = math.max(deepest, 1 + depth_of(state))
      end
      return deepest
    end
    for depth = 1, 6 do
      local machine, library = random.behaviour(depth, { kind = "plain", depth = depth })
      assert.same({ depth, {}, {} }, { depth_of(machine), machine.variables, library })
      cast.compile(machine)
    end
  end)
end)
