local boceto = require "boceto"
local trees = require "spec.support.trees"

local BLANK = { kind = "foreign", type = "?" }

local function tree(root)
  return boceto.tree { name = "T", root = root }
end

describe("placing nodes #plain", function()
  -- stylua: ignore
  for title, case in pairs {
    ["beside a child"] = { { selector = { "A" } }, "add_nodes", { "B", "C" }, { before = "A" }, { selector = { "B", "C", "A" } } },
    ["beside a root"] = { "A", "add_node", "B", { after = "A" }, { sequence = { "A", "B" } } },
    ["beside a decorator's child"] = { { "A", loop = 2 }, "add_node", "B", { before = "A" }, { { sequence = { "B", "A" } }, loop = 2 } },
    ["between a loop's rounds"] = {
      { "A", loop = 2 }, "add_nodes", { "B", "C" }, { into = "loop" },
      { kind = "loop", times = 2, children = { "A", { sequence = { "B", "C" } } } },
    },
    ["around one that is scored"] = {
      { utility = { { "A", score = 1, guard = "p" } } }, "add_node", { kind = "timeout", duration = 5 }, { around = "A" },
      { utility = { { "A", timeout = 5, score = 1, guard = "p" } } },
    },
    ["as a guard, before the one there"] = { { "A", guard = "p" }, "add_node", "B", { guard = "A" }, { "A", guard = { condition = "p", guard = { "B" } } } },
    ["as a guard, in front of a disabled one"] = {
      { "A", guard = { "C", disabled = true } }, "add_node", "B", { guard = "A" }, { "A", guard = { "B", guard = { "C", disabled = true } } },
    },
    ["in a blank, keeping what was said of it"] = {
      { kind = "foreign", type = "?", guard = "p", on_halt = { "C" }, notes = { n = "Why" } }, "add_node", "A", { instead = "?" },
      { "A", guard = "p", on_halt = { "C" }, notes = { n = "Why" } },
    },
    ["in a blank, where both have a guard"] = {
      { kind = "foreign", type = "?", guard = "p" }, "add_node", { "A", guard = "q" }, { instead = "?" },
      { guard = "p", sequence = { { "A", guard = "q" } } },
    },
    ["swapping a loop's children"] = {
      { kind = "loop", children = { "A", "B" } }, "move_node", "B", { before = "A" }, { kind = "loop", children = { "B", "A" } },
    },
    ["last in their own loop"] = {
      { kind = "loop", children = { "A", "B" } }, "move_node", "A", { into = "loop" }, { kind = "loop", children = { "B", "A" } },
    },
    ["leaving a loop's second child its role"] = {
      { selector = { { kind = "loop", children = { "A", "B" } }, "C" } }, "move_node", "A", { after = "C" },
      { selector = { { kind = "loop", children = { BLANK, "B" } }, "C", "A" } },
    },
    ["emptying a loop"] = {
      { selector = { { kind = "loop", children = { "A", "B" } }, "C" } }, "move_nodes", { "A", "B" }, { after = "C" },
      { selector = { { kind = "loop" }, "C", "A", "B" } },
    },
    ["from among children to a guard"] = { { sequence = { "A", "B" } }, "move_node", "A", { guard = "B" }, { sequence = { { "B", guard = { "A" } } } } },
    ["taking away a root"] = { "A", "remove_node", "A", { keep_place = true }, BLANK },
  } do
    it("works " .. title, function()
      local edited = tree(case[1])
      assert(edited[case[2]](edited, case[3], case[4]))
      assert.same(tree(case[5]), edited)
    end)
  end

  it("tells of a score that the new parent has no use for", function()
    local edited = tree { sequence = { { utility = { { "A", score = 5 }, "B" } }, "C" } }
    assert.equal("'A' loses score = 5", select(2, edited:move_node("A", { after = "C" })))
    assert.same(tree { sequence = { { utility = { "B" } }, "C", "A" } }, edited)
  end)

  it("refuses what would lose a node or not fit, and changes nothing", function()
    local root = { selector = { { "A", timeout = 5 }, "B" } }
    local kept = tree(root)
    assert.matches("no room", select(2, kept:move_node("B", { into = "timeout" })))
    assert.matches("no room", select(2, kept:add_node("C", { into = "B" })))
    assert.matches("all that it holds", select(2, kept:add_node("C", { instead = "timeout" })))
    assert.matches("can go around", select(2, kept:move_node("timeout", { around = "B" })))
    assert.matches("inside itself", select(2, kept:move_node("timeout", { after = "A" })))
    assert.matches("overlap", select(2, kept:move_nodes({ "A", "timeout" }, { after = "B" })))
    assert.error_matches(function()
      kept:add_node("C", { after = "B", position = 1 })
    end, "whole place")
    assert.same(tree(root), kept)
  end)
end)

describe("a copy of another behaviour's part", function()
  local function source()
    return boceto.machine {
      variables = {
        { "ammo", default = 2 },
        { "health", default = 1 },
        { "kept", default = 1 },
        { "idle", default = 0 },
      },
      constants = { { "burst", value = 3 } },
      states = { { "Fire", tree = { set = "ammo", value = "burst + kept + health" } } },
    }
  end
  local NOTES = "the variable 'ammo' comes along\n"
    .. "the variable 'health' is left out, since that name means something else here\n"
    .. "the constant 'burst' comes along"

  it("brings the variables and constants that it uses, but changes the meaning of no name", function()
    local original, own = source(), { { "kept", default = 9 } }
    local nodes = boceto.tree { variables = own, root = { sequence = { { condition = "health > 0" } } } }
    local states =
      boceto.machine { variables = own, states = { { "Rest", tree = { condition = "health > 0" } } } }
    assert.equal(NOTES, select(2, nodes:add_nodes({ original.states[1].tree }, nil, original)))
    assert.equal(NOTES, select(2, states:paste(original, { "Fire" })))
    for _, edited in ipairs { nodes, states } do
      assert.same(
        { 9, original.variables[1] },
        { edited.variables[1].default, table.unpack(edited.variables, 2) }
      )
      assert.same(original.constants, edited.constants)
    end
  end)

  it("brings nothing if it is refused", function()
    local original, edited = source(), tree { sequence = { "A" } }
    assert.is_nil((edited:add_nodes({ original.states[1].tree }, { after = "Nowhere" }, original)))
    assert.same({}, edited.variables)
  end)
end)

describe("a disabled node", function()
  local function off(node)
    node.disabled = true
    return node
  end

  it("takes no part, and nothing in it is checked", function()
    local repo <close> = trees.create()
    local broken =
      off { sequence = { "Nonsense", { selector = {} } }, guard = "nowhere >", allow = { flip = "Why" } }
    local function ran(root)
      assert(repo:save(tree(root), { replace = true }))
      for _, finding in ipairs(assert(repo:check())) do
        assert.not_equal("T", finding.behaviour, finding.message)
      end
      local called = {}
      local actions = {}
      for _, name in ipairs { "A", "B", "C" } do
        actions[name] = function()
          called[#called + 1] = name
          return "success"
        end
      end
      local agent = assert(assert(repo:compile "T"):agent { actions = actions })
      agent:tick(16)
      return table.concat(called)
    end
    for _, kind in ipairs { "sequence", "selector", "priority", "utility", "parallel" } do
      assert.equal("B", ran { [kind] = { broken, "B" } }, kind)
    end
    assert.equal("A", ran { "A", guard = off { condition = "false" } })
    assert.equal("AC", ran { "A", on_success = { off { "B" }, "C" } })
  end)

  it("does not count in coverage", function()
    local repo <close> = trees.create { tree { selector = { "A", off { "B" }, "C" } } }
    assert(
      repo:save_scenario("t", { behaviour = "T", ticks = { { input = {}, expect = { actions = { "A" } } } } })
    )
    local nodes = assert(repo:test()).coverage[1].nodes
    assert.same({ 2, 3 }, { nodes.covered, nodes.total })
  end)

  it("follows renames, and is enabled again", function()
    local inner = boceto.tree { name = "Inner", root = "A" }
    local repo <close> = trees.create {
      inner,
      tree { sequence = { off { sequence = { "B", { use = "Inner" } }, guard = "seen" }, "C" } },
    }
    assert(repo:rename("action", "B", "Bash"))
    assert(repo:rename("sensor", "seen", "spotted"))
    assert(repo:rename("behaviour", "Inner", "Deep"))
    local stored = assert(repo:get "T")
    assert(stored:disable_node(stored.root.children[1], false))
    assert.is_true(
      stored == tree { sequence = { { sequence = { "Bash", { use = "Deep" } }, guard = "spotted" }, "C" } }
    )
  end)

  it("stays out of the choice when it is wrapped, and stays disabled when its wrapper goes", function()
    local edited = tree { priority = { "A", "B" } }
    assert(edited:disable_node "A")
    assert.is_true(assert(edited:wrap_node("A", "invert")).disabled)
    assert(edited:unwrap_node "A")
    assert.same(tree { priority = { off { "A" }, "B" } }, edited)
  end)
end)

describe("extracting from a draft #plain", function()
  it("gives two drafts, however unfinished, and saves nothing", function()
    local repo <close> = trees.create { trees.sentry() }
    local draft = assert(repo:get "Sentry")
    assert(draft:add_node({ kind = "selector" }, { into = "Fight" }))
    local before = draft:copy()
    local host, new = table.unpack(assert(repo:extract(draft, "Fight", "Attack")).drafts)
    assert.same({ "Attack", { ammo = "ammo" } }, { host:node("Fight").use, host:node("Fight").args })
    assert.same({ "Attack", 4, "ammo" }, { new.name, #new.root.children, new.variables[1].name })
    assert.same(before, draft)
    assert.is_nil((repo:get "Attack"))
    assert.equal("exists", select(3, repo:extract(draft, "Fight", "Sentry")))
  end)
end)
