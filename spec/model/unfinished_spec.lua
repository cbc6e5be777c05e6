local boceto = require "boceto"
local support = require "spec.support"

describe("unfinished work", function()
  local repo

  lazy_setup(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", {}))
    assert(repo:declare { sensors = { { "near", "boolean" } }, actions = { "Kick" } })
  end)

  lazy_teardown(function()
    repo:close()
  end)

  local function tree(node)
    return { root = { kind = "selector", children = { "Kick", node } } }
  end

  local CASES = {
    { "a machine with no states", { states = {} }, "has no states" },
    { "an empty machine in a tree", tree { kind = "machine" }, "has no states" },
    { "an empty sequence", tree { kind = "sequence" }, "has no children" },
    { "a loop with no child", tree { kind = "loop" }, "has no children" },
    { "a count too high", tree { parallel = { "Kick" }, successes = 2 }, "waits for more children" },
    { "an action", tree { kind = "action", action = "?" }, "has no 'action'" },
    { "a set", tree { kind = "set", variable = "?", value = 0 }, "has no 'variable'" },
    { "a send", tree { kind = "send", message = "?" }, "has no 'message'" },
    { "a use", tree { kind = "use", use = "?" }, "has no 'use'" },
    { "a timeout", tree { kind = "timeout", duration = "?", children = { "Kick" } }, "has no 'duration'" },
    { "a limit", tree { kind = "limit", times = "?", children = { "Kick" } }, "has no 'times'" },
    { "a guard", tree { action = "Kick", guard = { kind = "condition", when = "?" } }, "has no 'when'" },
    { "a step", { states = { { "A", entry = { { kind = "send", message = "?" } } } } }, "has no 'message'" },
  }

  for number, case in ipairs(CASES) do
    local title, fields, fault = table.unpack(case)
    it("is saved, compared and reported, but neither run nor exported: " .. title, function()
      fields.name = "Draft " .. number
      local behaviour = (fields.root and boceto.tree or boceto.machine)(fields)
      assert(repo:save(behaviour, { warn = false }))
      local stored = assert(repo:get(fields.name))
      assert.equal(tostring(behaviour), tostring(stored))
      assert.same({}, { table.unpack(assert(boceto.diff(stored, assert(repo:parse(tostring(stored)))))) })
      assert(stored:flatten())
      for _, purpose in ipairs { "running", "exporting" } do
        assert.matches("%.eco%.xml:%d+: .*" .. fault, (select(2, repo:plan(fields.name, purpose))))
      end
      assert.matches(fault, assert(repo:check(stored))[1].message)
    end)
  end

  it("is listed and searched", function()
    assert(
      repo:save(boceto.tree { name = "Kicker", root = { sequence = { "Kick", { kind = "selector" } } } })
    )
    repo:list { on_problem = error }
    assert.equal("Kicker", assert(repo:search { sketch = repo:get "Kicker" })[1].name)
  end)

  it("does not excuse what is wrong", function()
    for _, node in ipairs {
      { kind = "timeout", duration = "?", children = { "Kik" } },
      { kind = "sequence", guard = { kind = "condition", when = "near and" } },
      { kind = "machine", transitions = { { "A", "B" } } },
    } do
      assert.is_nil((repo:save(boceto.tree { name = "Wrong", root = node })))
    end
  end)

  it("may replace what ran, but asks before it breaks a user", function()
    local function emptied(name)
      assert(repo:save(boceto.tree { name = name, root = { sequence = { "Kick" } } }, { warn = false }))
      local behaviour = assert(repo:get(name))
      behaviour.root.children = {}
      return behaviour
    end
    assert(repo:save(emptied "Alone", { warn = false }))
    local used = emptied "Used"
    assert(repo:save(boceto.machine { name = "User", states = { { "A", use = "Used" } } }, { warn = false }))
    local _, message, code = repo:save(used)
    assert.equal("used", code)
    assert.matches("'User' would break", message)
    assert.is_nil(message:find "'Used' would break")
  end)
end)
