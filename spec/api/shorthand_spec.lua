local boceto = require "boceto"
local support = require "spec.support"

describe("steps", function()
  local places = {}
  for _, field in ipairs { "action", "actions", "entry", "exit" } do
    places["a state's " .. field] = function(steps)
      return boceto.machine({ states = { { "A", [field] = steps } } }).states[1][field == "action" and "actions" or field]
    end
  end
  for _, field in ipairs { "action", "actions" } do
    places["a transition's " .. field] = function(steps)
      return boceto.machine({ states = { "A" }, transitions = { { "A", [field] = steps } } }).transitions[1].actions
    end
  end
  for _, field in ipairs { "on_success", "on_failure", "on_halt" } do
    places["a node's " .. field] = function(steps)
      return boceto.tree({ root = { "A", [field] = steps } }).root[field]
    end
  end

  for name, place in pairs(places) do
    it("are written alone or in a list as " .. name, function()
      local function brief(steps)
        local words = {}
        for i, step in ipairs(place(steps)) do
          words[i] = ("%s %s %s"):format(step.kind, step.action or step.variable, step.value or step.args.n)
        end
        return table.concat(words, ", ")
      end
      assert.equal("action Kick nil", brief "Kick")
      assert.equal("set x 1", brief { set = "x", value = 1 })
      assert.equal("set x 1", brief { kind = "set", variable = "x", value = 1 })
      assert.equal("action Kick 2", brief { "Kick", args = { n = 2 } })
      assert.equal("action Kick nil, action Run nil", brief { "Kick", "Run" })
      assert.equal("set x 1, action Run nil", brief { { set = "x", value = 1 }, "Run" })
    end)
  end
end)

describe("a slip in shorthand", function()
  local slips = {
    ["did you mean 'sequence'"] = { root = { sequnce = { "A" } } },
    ["did you mean 'cooldown'"] = { root = { "A", cooldwn = 5 } },
    ["did you mean 'action'"] = { states = { { "A", actoin = "Kick" } } },
    ["'wait' clashes"] = { root = { wait = 1, duration = 2 } },
    ["'always' clashes"] = { root = { "A", always = "success", failure = "running" } },
    ["'timeout' clashes"] = { root = { "A", retry = 2, timeout = 5 } },
    ["'action' clashes"] = { states = { { "A", action = "Kick", actions = { "Run" } } } },
    ["'kind' cannot be 'mashine'"] = { kind = "mashine", states = { "A" } },
    ["'kind' cannot be 'tree'"] = { kind = "tree", states = { "A" } },
    ["'type' is a boolean"] = { variables = { { "x", false } }, states = { "A" } },
    ["'Reach' is a table"] = { properties = { Reach = { min = 1, max = 2, mean = 3 } }, states = { "A" } },
  }
  for expected, definition in pairs(slips) do
    it("is refused with " .. expected, function()
      local _, message = pcall(definition.root and boceto.tree or boceto.machine, definition)
      assert.matches(expected, tostring(message), 1, true)
    end)
  end
end)

describe("a sensor's type", function()
  it("is refused if mistyped, however it is declared", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), { sensors = { { "near", "boolean" } } }))
    for type, hint in pairs {
      nubmer = "mean 'number'",
      bool = "mean 'boolean'",
      NUMERC = "mean 'number'",
      text = "choose",
    } do
      local model = { sensors = { { "x", type } } }
      assert.matches(
        "shorthand_spec.lua:%d+: the sensor 'x' .*" .. hint,
        select(2, boceto.create(support.temp_folder(), model))
      )
      assert.matches(hint, select(2, repo:declare(model)))
      assert.matches(hint, select(2, repo:declare { sensors = { { "near", type } } }))
      assert.matches(hint, select(2, repo:add("sensor", "x", { type = type })))
    end
    assert.matches("no name", select(2, repo:declare { sensors = { { name = "near", "number" } } }))
    repo.model.sensors[1].type = "nubmer"
    assert.matches("mean 'number'", select(2, repo:save_model()))
  end)

  it("may be any that a file has, or one of eCo's in capitals", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), { sensors = { { "at", "VECTOR" } } }))
    local path = repo.path .. "/" .. repo.stored.file
    support.write(path, (support.read(path):gsub("VECTOR", "vector")))
    local again <close> = assert(boceto.open(repo.path))
    assert(again:copy("sensor", "at", "aim"))
    local other <close> = assert(boceto.create(support.temp_folder()))
    assert(other:import(path))
    assert.equal("vector", other:declaration("sensor", "aim").type)
  end)
end)

describe("an initial marker", function()
  it("is where its level starts, unless another state is said to be", function()
    local repo <close> = assert(boceto.create(support.temp_folder()))
    for wanted, first in pairs { B = { "A" }, A = { "A", initial = true } } do
      local states = { first, "B", { "Start", marker = "initial" } }
      local machine = boceto.machine { name = "M", states = states, transitions = { { "Start", "B" } } }
      assert.same({ wanted }, assert(repo:trace(machine, { {} }))[1].active)
    end
  end)
end)
