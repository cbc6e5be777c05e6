local boceto = require "boceto"
local random = require "spec.xml.random"
local support = require "spec.support"
local trees = require "spec.support.trees"

local function tree(root)
  return boceto.tree { root = root }
end

describe("the shorthand of trees", function()
  local a = { kind = "action", action = "A" }
  for short, long in pairs {
    ['{ sequence = { "A", "A" } }'] = { kind = "sequence", children = { a, a } },
    ['{ mode = "random", selector = { "A" } }'] = { kind = "selector", mode = "random", children = { a } },
    ['{ condition = "seen" }'] = { kind = "condition", when = "seen" },
    ['{ result = "failure" }'] = { kind = "result", status = "failure" },
    ["{ wait = 5 }"] = { kind = "wait", duration = 5 },
    ['{ set = "x", value = 1 }'] = { kind = "set", variable = "x", value = 1 },
    ['{ send = "alarm" }'] = { kind = "send", message = "alarm" },
    ['{ use = "Other" }'] = { kind = "use", use = "Other" },
    ['{ states = { { "Idle" } } }'] = { kind = "machine", states = { "Idle" } },
    ['{ "A", invert = true }'] = { kind = "map", success = "failure", failure = "success", children = { a } },
    ['{ "A", always = "failure" }'] = {
      kind = "map",
      success = "failure",
      failure = "failure",
      children = { a },
    },
    ['{ "A", kind = "map", failure = "running" }'] = { kind = "map", failure = "running", children = { a } },
    ['{ "A", retry = 3 }'] = { kind = "loop", times = 3, stop = "success", children = { a } },
    ['{ "A", loop = true }'] = { kind = "loop", children = { a } },
    ['{ "A", timeout = 5 }'] = { kind = "timeout", duration = 5, children = { a } },
    ['{ "A", scope = true }'] = { kind = "scope", children = { a } },
    ['{ "A", scope = { "x" } }'] = { kind = "scope", outputs = { "x" }, children = { a } },
    ['{ "A", guard = "seen" }'] = { action = "A", guard = { kind = "condition", when = "seen" } },
    ['{ "A", guard = { "A" } }'] = { action = "A", guard = a },
    ['"sequence"'] = { kind = "action", action = "sequence" },
  } do
    it("reads and writes " .. short, function()
      assert.same(tree(long), tree(load("return " .. short)()))
      assert.equal("  root = " .. short .. ",", tree(long):source():match "  root = [^\n]*")
    end)
  end

  it("refuses a mistyped key, and two kinds in one node", function()
    assert.error_matches(function()
      tree { sequnce = { "A" } }
    end, "'sequnce'")
    assert.error_matches(function()
      tree { "A", timeout = 1, cooldown = 2 }
    end, "'cooldown'")
  end)

  it("writes random behaviours as Lua that builds them again", function()
    local count = 0
    for seed = 1, 150 do
      random.seed(seed)
      local definition = random.behaviour()
      local behaviour = (definition.root and boceto.tree or boceto.machine)(definition)
      count = count + (behaviour:each_node()() and 1 or 0)
      assert(behaviour == assert(load(behaviour:source()))(), behaviour:source())
    end
    assert.is_true(count > 30)
  end)

  it("does not count the spacing of conditions in equality", function()
    assert.is_true(tree { "A", guard = "health<2" } == tree { "A", guard = "health < 2" })
    assert.is_false(tree { "A", guard = "health<2" } == tree { "A", guard = "health < 3" })
  end)
end)

describe("boceto.layers", function()
  it("is a priority list of guarded nodes", function()
    local layers =
      boceto.layers { rules = { { when = "seen", action = "A" }, { when = "near", use = "X" }, "B" } }
    assert.same(tree { priority = { { "A", guard = "seen" }, { use = "X", guard = "near" }, "B" } }, layers)
  end)

  it("refuses no rules, or a rule with two conditions", function()
    assert.error_matches(function()
      boceto.layers { name = "X" }
    end, "`rules`")
    assert.error_matches(function()
      boceto.layers { rules = { { "A", when = "seen", guard = "near" } } }
    end, "rule 1 has both")
  end)
end)

describe("a tree in a repository", function()
  local repo = trees.create { trees.sentry() }

  it("is listed, and shown as an outline or as Lua", function()
    assert.matches("^Sentry +tree", support.boceto({ "-C", repo.path, "list" }).stdout)
    assert.equal(
      [[
tree Sentry
  variable ammo: number = 2
  priority
    [health < 20] Flee
    [seen and ammo > 0] Fight: sequence
      Aim
      cooldown 500
        Shoot
      set ammo = ammo - 1
    loop
      sequence
        Patrol
        wait 200
]],
      support.boceto({ "-C", repo.path, "show", "Sentry" }).stdout
    )
    assert.is_true(
      trees.sentry() == load(support.boceto({ "-C", repo.path, "show", "Sentry", "--lua" }).stdout)()
    )
  end)

  it("is saved after edits", function()
    local sentry = assert(repo:get "Sentry")
    sentry.name = "Edited"
    assert(sentry:add_node({ "A", guard = "near" }, { position = 1 }))
    assert(sentry:move_node("Aim", { parent = "priority", position = 2 }))
    sentry:node("Flee").guard = "health < 5"
    assert(repo:save(sentry))
    assert.is_true(sentry == repo:get "Edited")
  end)
end)

describe("the nodes of a behaviour", function()
  local function sample()
    return tree { selector = { { name = "S", sequence = { "A", "B", "A" } }, { "C", guard = "seen" } } }
  end

  it("are walked with paths that find them, in hybrids too", function()
    local hybrid = boceto.machine {
      states = { { "Outer", tree = { sequence = { sample().root, { states = { { "In", tree = "B" } } } } } } },
    }
    local paths = {}
    for node, path in hybrid:each_node() do
      paths[#paths + 1] = path:gsub("^Outer/sequence", "")
      assert.equal(node, hybrid:node(path))
    end
    assert.equal(
      " /selector /selector/S /selector/S/#1 /selector/S/B /selector/S/#3 /selector/C /selector/C/guard"
        .. " /machine /machine/In/B",
      table.concat(paths, " ")
    )
  end)

  it("are added, moved, wrapped and removed", function()
    local edited = sample()
    assert(edited:add_node({ wait = 1 }, { parent = "S", position = 1 }))
    assert(edited:move_node("S", {}))
    assert(edited:replace_node("B", { edited:node "B", retry = 2 }))
    assert(edited:remove_node "selector/S/#2")
    assert(edited:remove_node "seen")
    local sequence = { name = "S", sequence = { { wait = 1 }, { "B", retry = 2 }, "A" } }
    assert.same(tree { selector = { "C", sequence } }, edited)
  end)

  it("are left as they were by an edit that is refused", function()
    local kept = sample()
    local function fault(_, message)
      return message
    end
    assert.matches("choose from selector/S/#1, selector/S/#3", fault(kept:remove_node "A"))
    assert.matches("no node 'selectr' %(did you mean", fault(kept:node "selectr"))
    assert.matches("needs its root", fault(kept:remove_node "selector"))
    assert.matches("is a leaf", fault(kept:add_node("A", { parent = "C" })))
    assert.matches("use 1 to 2", fault(kept:move_node("C", { position = 3 })))
    assert.matches("inside itself", fault(kept:move_node("selector", { parent = "S" })))
    assert.same(sample(), kept)
  end)
end)
