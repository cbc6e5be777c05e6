local boceto = require "boceto"
local support = require "spec.support"

describe("scores and weights", function()
  local folder, repo

  local function run(stdin, ...)
    local result = support.boceto({ "-C", folder, ... }, { stdin = stdin })
    return result.stdout .. result.stderr
  end

  local function save(name, root)
    return repo:save(boceto.tree { name = name, root = root })
  end

  local function has(text, piece)
    assert.matches(piece, text, 1, true)
  end

  setup(function()
    folder = support.temp_folder() .. "/game"
    support.boceto { "init", folder }
    repo = assert(boceto.open(folder))
    assert(
      save(
        "U",
        { utility = { { "Kick", score = "ballDistance" }, { "Chase Ball", score = 300 } }, margin = 50 }
      )
    )
  end)

  teardown(function()
    repo:close()
  end)

  it("are aimed at by the debugger", function()
    local weighed = { { "Kick", weight = "ballDistance - 300" }, "Chase Ball" }
    assert(save("W", { selector = weighed, mode = "random" }))
    for _, name in ipairs { "U", "W" } do
      has(run("reach Kick\n", "debug", name), "[ballDistance = 3")
      has(run("random 300\ncoverage\n", "debug", name), "covered 3/3 nodes")
    end
  end)

  it("are flagged where adapt has none to give", function()
    assert(save("P", { priority = { { "Kick", guard = "canKick" }, "Chase Ball" } }))
    assert(save("One", { utility = { { "Kick", score = 1 } } }))
    has(run("", "adapt", "utility(Kick, Chase Ball)", "--from", "P"), "(was priority)  <- check this")
    has(run("", "adapt", "utility(Kick, Chase Ball)", "--from", "One"), "Chase Ball  <- check this")
  end)

  it("go to the node that wraps theirs", function()
    local tree = boceto.tree { name = "Wrapped", root = { utility = { { "Kick", score = 7 } } } }
    local wrapper = assert(tree:replace_node("Kick", { tree:node "Kick", retry = 3 }))
    assert.equal(7, tonumber(wrapper.score))
    assert(repo:save(tree))
  end)

  it("come with advice when they are misplaced", function()
    local function refusal(child)
      return select(2, save("Bad", { utility = { child } }))
    end
    has(refusal { cooldown = 5, { "Kick", score = 1 } }, "move it to the decorator 'cooldown'")
    has(refusal { "Kick", weight = 1 }, "write 'score' instead")
    has(select(2, pcall(refusal, { "Kick", when = "canKick" })), "write 'guard' instead")
    has(select(2, pcall(save, "Bad", { utility = { "Kick", margin = 1 } })), "the named key 'margin'")
    has(select(2, repo:sketch "reactive utility(Kick)"), "sketch:1: a utility node has no modes")
    has(select(2, repo:inline("U", "Nope")), "no node 'Nope'")
    local text = support.read(folder .. "/behaviours/U.eco.xml")
    support.write(folder .. "/behaviours/U.eco.xml", (text:gsub("<bo:action", "<bo:score/>%0", 1)))
    has(run("", "check"), "<score> (write it as an attribute")
    support.write(folder .. "/behaviours/U.eco.xml", text)
  end)
end)
