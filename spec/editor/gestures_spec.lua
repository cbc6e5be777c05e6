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

  ---Every transition by the paths of the states that it joins, and then the initial states.
  local function outline(answer)
    local machine, paths, lines, initial = boceto.machine(answer.behaviour), {}, {}, {}
    for state, path in machine:each_state() do
      paths[state], initial[#initial + 1] = path, state.initial and path or nil
    end
    for transition, from, to in machine:each_transition() do
      local function name(state, written)
        return paths[state] or "(" .. tostring(written) .. ")"
      end
      lines[#lines + 1] = name(from, transition.from) .. " > " .. name(to, transition.to)
    end
    lines[#lines + 1] = "initial: " .. table.concat(initial, ", ")
    return lines
  end

  describe("pastes", function()
    local function source()
      return {
        kind = "machine",
        states = {
          { name = "Rest" },
          {
            name = "Play",
            initial = true,
            states = { "Run", "Shoot" },
            transitions = { { "Run", "/Play/Shoot" }, { "Shoot", "Rest" }, { "Run", "/Hurt" } },
          },
          { name = "Hurt" },
        },
        transitions = { { "Rest", "Play/Shoot" }, { "*", "Rest" }, { "Play", "Hurt" }, { from = "*" } },
      }
    end

    local function paste(behaviour, at, level, ...)
      local params = { behaviour = behaviour, at = at, source = source(), level = level, selection = { ... } }
      return outline(assert(server:call("clipboard.paste", params)))
    end

    it("a whole machine as it was", function()
      local all = { { "states", 2 }, { "states", 0 }, { "states", 1 }, { "transitions", 3 } }
      assert.same(outline { behaviour = source() }, paste({ kind = "machine" }, {}, {}, table.unpack(all)))
    end)

    it("copies that lead to one another, and leaves the originals alone", function()
      assert.same({
        "Rest > Play/Shoot",
        "(*) > Rest",
        "Play > Hurt",
        "(*) > (nil)",
        "Rest 2 > Play 2/Shoot",
        "(*) > Rest 2",
        "Play/Run > Play/Shoot",
        "Play/Shoot > Rest",
        "Play/Run > Hurt",
        "Play 2/Run > Play 2/Shoot",
        "Play 2/Shoot > Rest 2",
        "Play 2/Run > Hurt",
        "initial: Play, Play/Run, Play 2/Run",
      }, paste(source(), {}, {}, { "states", 0 }, { "states", 1 }))
    end)

    it("a state that takes no transition from its namesake further out", function()
      local lines = paste(source(), { "states", 1 }, {}, { "states", 0 })
      assert.same(
        { "Play/Shoot > Rest", "Play/Run > Hurt", "Play/Rest > Play/Shoot", "(*) > Play/Rest" },
        { table.unpack(lines, 6, 9) }
      )
    end)

    it("a transition whose target stayed behind, without aiming it at another", function()
      local other = { kind = "machine", states = { { name = "Idle", states = { "Hurt" } } } }
      assert.same(
        { "Run > (/Hurt)", "initial: Idle, Idle/Hurt" },
        paste(other, {}, { "states", 1 }, { "states", 1, "states", 0 })
      )
    end)

    it("a transition that was copied alone", function()
      assert.equal("Play > Hurt", paste(source(), {}, {}, { "transitions", 2 })[5])
    end)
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
        assert.equal(when, boceto.machine(done):transition("Lead Ball To Goal", "Go To Center").when)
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
