-- The stealth repository's behaviours, checked, traced and played.
local boceto = require "boceto"
local support = require "spec.support"

describe("the stealth repository", function()
  local folder, repo
  setup(function()
    folder = support.temp_folder() .. "/stealth"
    support.copy("repositories/stealth", folder)
    repo = assert(boceto.open(folder))
  end)
  teardown(function()
    repo:close()
  end)

  it("is clean under a strict check, and passes its scenarios", function()
    support.output { support.program, "-C", folder, "check", "--strict" }
    assert.matches("8 passed", support.output { support.program, "-C", folder, "test" })
  end)

  it("keeps a guard in the bytes that its README says, queue included", function()
    local size = assert(repo:compile "Guard").agent_size
    assert.is_true(size <= 256)
    assert.matches(("takes %d bytes"):format(size), support.read "repositories/stealth/README.md")
  end)

  it("plays a match in which both sides score, and the guards do all that they can", function()
    local result = assert(repo:match { west = "Thief", east = "Household", profile = true })
    assert.is_true(result.score[1] > 0 and result.score[2] > 0)
    local seen = {}
    for _, player in ipairs(result.players) do
      for _, state in ipairs(player.states) do
        seen[state.path[#state.path]] = state.time > 0 or seen[state.path[#state.path]]
      end
    end
    for name in
      ("Patrol Investigate Search Return Suspicious Chase Holstered Firing Eat Rest Work"):gmatch "%a+"
    do
      assert.is_true(seen[name], name)
    end
    local times = {}
    for _, state in ipairs(result.players[4].states) do
      times[state.path[#state.path]] = state.time
    end
    assert.same(
      { times.Alive, times.Alive, result.time },
      { times.Legs, times.Weapon, times.Alive + times.Down }
    )
  end)

  it("is a game in LÖVE, in which a person can steal and be caught #plain", function()
    local game = support.copy "repositories/stealth" .. "/game"
    support.output({
      support.program,
      "generate",
      "love",
      "Guard",
      "Civilian",
      "Boss",
      "-o",
      "agents",
      "--set",
      "link=true",
    }, { cwd = game })
    support.write(game .. "/played.lua", support.read(game .. "/main.lua"))
    support.write(game .. "/main.lua", support.read "spec/repositories/fixtures/keys.lua")
    support.write(game .. "/conf.lua", "function love.conf(settings) settings.modules = {} end")
    assert.equal(
      "1 stolen, 3 lives, playing\na pebble draws the guard\n1 stolen, 0 lives, lost\n0 stolen, 3 lives, playing\n",
      support.output { "timeout", "120", "love", game }
    )
  end)
end)
