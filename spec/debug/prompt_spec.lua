local game = require "spec.debug.game"
local support = require "spec.support"

describe("boceto debug", function()
  local folder
  setup(function()
    folder = game()
  end)

  ---All that it prints for commands parted by ";", with runs of spaces as one.
  local function session(commands, ...)
    local result = support.boceto(
      { "-C", folder, "debug", ... },
      { stdin = commands:gsub("; ", "\n") .. "\n" }
    )
    return ((result.stdout .. result.stderr):gsub(" +", " "))
  end

  local function says(text, ...)
    for _, wanted in ipairs { ... } do
      assert.matches(wanted, text, 1, true)
    end
  end

  it("reaches a node behind a counter, in a tree and in a hybrid, and shows the blackboard", function()
    says(session("reach Reload; blackboard", "Sentry"), "now in priority > Reload", "\nammo 0\n")
    says(
      session("reach Reload; blackboard; set ammo 1", "Shift"),
      "now in On > priority > Reload",
      "\nammo 0 of On\n",
      "'ammo' is private to On"
    )
  end)

  it("says why a node did not run", function()
    says(
      session("step; why Aim; set health 60; step; why Fight; why Aim; set seen; step; why Round", "Sentry"),
      "Aim was not reached: priority/Flee comes first, and succeeded",
      "Fight did not run: its guard did not hold\n when seen and ammo > 0\n false seen\n true ammo > 0 ammo = 2",
      "Aim was not reached: the guard of priority/Fight kept it out",
      "Round was halted: an earlier branch took over"
    )
  end)

  it("says by what score a node lost", function()
    local own = support.copy(folder)
    local boceto = require "boceto"
    local repo <close> = assert(boceto.open(own))
    local children = {
      { name = "Sleep", score = 50, sequence = { { name = "Nap", wait = 9000 } } },
      { name = "Eat", score = "health", wait = 9000 },
    }
    assert(repo:save(boceto.tree { name = "Needs", root = { utility = children, margin = 10 } }))
    local commands =
      "step\nwhy Eat\nset health 50\nstep\nwhy Eat\nset health 55\nstep\nwhy Eat\nset health 60\nstep\nwhy Nap\n"
    says(
      support.boceto({ "-C", own, "debug", "Needs" }, { stdin = commands }).stdout,
      "Eat was not reached: it scores 0, against 50 for utility/Sleep, which started, and is running",
      "it scores 50, no more than 50 for utility/Sleep, which is running",
      "it scores 55, not better by the margin of 10 than 50 for utility/Sleep",
      "Nap was halted: a better score took over"
    )
    local bare = support.boceto({ "-C", own, "debug", "Needs" }, { stdin = "step\nwhy\n" })
    says(bare.stdout, "Eat was not reached: it scores 0")
  end)

  it("takes 'why not' before a state, quoted or not, and before a transition", function()
    for _, subject in ipairs { "Alarm", "'Alarm'", "Calm --> Alarm" } do
      says(session("step; why not " .. subject, "Door"), "Calm --> Alarm did not fire")
    end
    says(session("step; why not Alarn", "Door"), "no state or node 'Alarn' (did you mean 'Alarm'?)")
  end)

  it("stops at breakpoints, forwards and backwards, until they are deleted", function()
    says(
      session(
        "break Reload; break when ammo < 2; set seen, health 60; c; c; reverse; delete; step 4",
        "Sentry"
      ),
      "seen = true]\nstopped at breakpoint 2: ammo < 2\ntick 2",
      "tick 3 ran nothing now in priority > Reload\nstopped at breakpoint 1: priority/Reload\ntick 1",
      "\ntick 5"
    )
    says(session("break Alarm; set seen; continue", "Door"), "stopped at breakpoint 1: Alarm")
  end)

  it("saves inputs that load again, and overwrites nothing", function()
    local file = support.temp_folder() .. "/in.jsonl"
    says(
      session(("set seen; step; save %s; save %s"):format(file, file), "Door"),
      "saved 1 tick in",
      "exists already"
    )
    assert.equal('{"seen": true}\n', support.read(file))
    says(session(("load %s; step"):format(file), "Door"), "with 1 tick ahead", "now in Alarm")
  end)

  it("replays a tree's log alike with any line ends, and claims only what a log can tell", function()
    local log = support.temp_folder() .. "/log"
    local argv = { "-C", folder, "trace", "Sentry", "--inputs", "-", "--log", log }
    assert.equal(0, support.boceto(argv, { stdin = '{"health": 60}\r{"health": 1}\r' }).status)
    local bytes, commands = support.read(log), "step; why Flee; why health > 50; step"
    local clean = session(commands, "Sentry", "--log", log)
    says(
      clean,
      "now in priority > Round > wait",
      "Flee did not run: its guard did not hold",
      "may have been tested",
      "halted Round (preemption)"
    )
    for _, ending in ipairs { "\r", "\r\n" } do
      support.write(log, (bytes:gsub("\n", ending)))
      assert.equal(clean, session(commands, "Sentry", "--log", log))
      support.write(log, bytes:match "[^\n]*" .. ending .. "{}" .. ending)
      says(session(commands, "Sentry", "--log", log), "log:2: not an observation")
    end
  end)
end)
