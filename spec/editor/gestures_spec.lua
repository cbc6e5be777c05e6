local boceto = require "boceto"
local editor = require "spec.support.editor"
local support = require "spec.support"

describe("a gesture that the editor's server carries out", function()
  local server

  lazy_setup(function()
    local folder = support.temp_folder() .. "/game"
    support.copy("repositories/soccerbots", folder)
    server = editor.start(support.program, folder)
  end)

  lazy_teardown(function()
    local _ <close> = server
  end)

  describe("completes a sketch", function()
    local function complete(when, to)
      local behaviour = {
        kind = "machine",
        name = "Mine",
        history = "shallow",
        states = { { id = 1, action = "Lead Ball To Goal" }, { name = "Mid", action = "Go To Center" } },
        transitions = { { from = "#1", to = to or "Mid", when = when } },
      }
      return server:call("suggest.adapt", { behaviour = behaviour, hit = "Center" })
    end

    it("and keeps each condition as it is written", function()
      for _, when in ipairs {
        "closestToBall",
        "getMyScore < 0.3 and not closestToBall and",
        "(",
        "canKick  and (true)",
      } do
        local done = assert(complete(when)).behaviour
        assert.equal(when, boceto.machine(done):transition("Lead Ball To Goal", "Mid").when)
        assert.equal("shallow", done.history)
      end
    end)

    it("and keeps a drawn duration", function()
      local function tree(name, duration)
        return { kind = "tree", name = name, root = { sequence = { "Kick", { wait = duration } } } }
      end
      assert(server:call("behaviours.save", { behaviour = tree("Theirs", 100) }))
      local done = assert(server:call("suggest.adapt", { behaviour = tree("Mine", 250), hit = "Theirs" }))
      assert.equal(250, done.behaviour.root.children[2].duration)
    end)

    it("unless something unfinished would be lost", function()
      assert.matches("would drop what is unfinished: .*Nowhere", (select(2, complete("canKick", "Nowhere"))))
    end)
  end)
end)
