-- The columns `reads` and `writes`, for each way in which a part can touch a variable.
local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local VARIABLES = { { "a" }, { "b" }, { "c" }, { "_own" }, { "flag", "boolean" }, { "foe", "handle" } }

local function accesses(row)
  return ("%s > %s"):format(table.concat(row.reads, " "), table.concat(row.writes, " "))
end

describe("the variables of a row", function()
  local repo

  local function save(name, root, variables)
    local tree = boceto.tree { name = name, variables = variables or VARIABLES, root = root }
    assert(repo:save(tree, { replace = true, force = true, warn = false }))
  end

  setup(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", random.model()))
    save("Copy", { sequence = { { set = "b", value = "a + score" }, { set = "_own", value = 1 } } })
    save("Relay", { use = "Copy", share = true }, {})
    save("Swap", { use = "Copy", args = { a = "b", b = "a" } })
  end)

  -- stylua: ignore
  for _, case in ipairs {
    { "a set", { set = "a", value = "a + score + x" }, "a score > a" },
    { "an in and an out parameter", { "Aim", args = { angle = "a", target = "foe" } }, "a > foe" },
    { "an inout parameter", { "Count", args = { total = "(a)" } }, "a > a" },
    { "an inout parameter that is given a value", { "Count", args = { total = "a + 1" } }, "a > " },
    { "a receive", { receive = "Order", args = { amount = "a" }, from = "b" }, " > b a" },
    { "a send", { send = "Order", args = { amount = "a" }, to = "b" }, "b a > " },
    { "an event", { send = "alarm" }, " > " },
    { "a loop and its hooks", { "Walk", loop = "a", on_halt = { set = "score", value = "b" } }, "a b > score" },
    { "the outputs of a scope", { { set = "a", value = "b" }, scope = { "a" } }, " > a" },
    { "the arguments of a reference", { use = "Copy", args = { a = "c", b = "score", c = "a" } }, "c > score" },
    { "a value for a reference", { use = "Copy", args = { b = "c + 1" } }, "c > " },
    { "arguments that are handed on", { use = "Swap", args = { a = "c", b = "_own" } }, "_own > c" },
    { "sharing", { use = "Copy", share = true }, "a > b" },
    { "sharing, but for an argument", { use = "Copy", share = true, args = { b = 1 } }, "a > " },
    { "sharing through another reference", { use = "Relay", share = true }, "a > b" },
    { "a reference to nothing", { use = "Missing", args = { a = "c" } }, "c > " },
  } do
    it("are right for " .. case[1], function()
      save("Subject", case[2])
      local row = repo:nodes({ behaviour = "Subject" })[1]
      assert.same({ case[3] }, { accesses(row), row.bindings })
    end)
  end

  it(
    "are right for states, transitions, whole behaviours and uses, and follow what is referred to",
    function()
      save("Inner", { set = "b", value = "a" })
      assert(repo:save(boceto.machine {
        name = "Machine",
        variables = VARIABLES,
        states = { { "One", use = "Inner", args = { a = "b", b = "c" }, exit = { set = "a", value = 0 } } },
        transitions = { { from = "One", when = "flag", action = { "Count", args = { total = "score" } } } },
      }))
      local function all()
        local use = repo:uses("variable", "c"):where({ behaviour = "Machine" })[1]
        return {
          accesses(repo:states({ behaviour = "Machine" })[1]),
          accesses(repo:transitions({ behaviour = "Machine" })[1]),
          accesses(repo:behaviours({ name = "Machine" })[1]),
          { reads = use.reads, writes = use.writes },
        }
      end
      assert.same({ "b > a c", "flag score > score", "flag score b > a score c", { writes = true } }, all())
      save("Inner", { set = "a", value = "b" })
      assert.same({ "c > a b", "flag score > score", "flag score c > a score b", { reads = true } }, all())
      assert.same({ "Relay" }, repo:behaviours("not variables and not reads and not writes"):values "name")
    end
  )
end)

describe("the rows of variables", function()
  it("tell what is read, written and passed in, at any depth", function()
    local repo <close> =
      assert(boceto.create(support.temp_folder() .. "/game", { team = { "score", "idle" } }))
    for _, tree in ipairs {
      { name = "Copy", variables = { "a", "b", "c", "_own" }, root = { set = "b", value = "a + score" } },
      { name = "Relay", root = { use = "Copy", share = true } },
      { name = "Top", variables = { "b", "_own" }, root = { use = "Relay", share = true } },
      { name = "Fixed", root = { use = "Copy", args = { a = 1 } } },
    } do
      assert(repo:save(boceto.tree(tree)))
    end
    assert.equal(
      [[
behaviour  name   reads  writes  passed_by
           score  true   false
           idle   false  false
Copy       a      true   false   Fixed
Copy       b      false  true    Top
Copy       c      false  false
Copy       _own   false  false
Top        b      false  true
Top        _own   false  false]],
      tostring(repo:variables())
    )
    assert.same({ "Top" }, repo:variables("writes and not reads and not passed_by"):values "behaviour")
  end)
end)
