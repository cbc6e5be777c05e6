local boceto = require "boceto"
local system = require "boceto.host.system"
local json = require "dkjson"
local support = require "spec.support"

-- A race: each side scores how far its runner got. West starts a little ahead, by the seed.
local WORLD = [[
return { players = 1, step = 100, seconds = 1, seed = 5, steps = { 100, 102 }, new = function(match)
  local game, at = { players = {} }, { match.seed % 3, 0 }
  for i, side in ipairs { "west", "east" } do
    game.players[i] = { side = side, number = 1, scope = { go = function(by) at[i] = at[i] + by end } }
  end
  function game:step(think) think(1) think(2) end
  function game:score() return at[1], at[2] end
  function game:frame() return { agents = { { x = at[1], y = 0 }, { x = at[2], y = 1 } } } end
  function game:scene() return { bounds = { 0, 0, 30, 1 }, shapes = {} } end
  return game
end }]]

local SET = [[
return { play = { against = "Idle", measures = {
  Speed = function(match) return match.frames[#match.frames].agents[match.player].x // 3 * %s end,
} } }]]

local function race()
  local folder = support.temp_folder() .. "/race"
  local actions = {}
  for name, body in pairs { Run = "go(1)", Stand = "go(0)", Trip = "error 'ouch'" } do
    actions[#actions + 1] = { name, bodies = { world = body } }
  end
  local model = { actions = actions, properties = { { "Speed", min = 0, max = 5 } } }
  local repo = assert(boceto.create(folder, model))
  for name, action in pairs { Fast = "Run", Twin = "Run", Idle = "Stand", Clumsy = "Trip" } do
    assert(repo:save(boceto.machine { name = name, states = { { "Only", action = action } } }))
  end
  assert(repo:save(boceto.machine {
    name = "Tired",
    states = { { "Go", action = "Run" }, { "Rest", action = "Stand" } },
    transitions = {
      { from = "Go", to = "Rest", when = "true" },
      { from = "Rest", to = "Go", when = "false" },
    },
  }))
  support.write(folder .. "/world.lua", WORLD)
  support.write(folder .. "/properties/play.lua", SET:format(1))
  return repo
end

local function run(repo, ...)
  return support.boceto { "-C", repo.path, ... }
end

describe("a tournament", function()
  it("plays every pairing on both sides, varying the seed and the step", function()
    local repo <close> = race()
    local played = {}
    for i, match in ipairs(assert(repo:tournament { teams = { "Idle", "Fast" }, rounds = 4 }).matches) do
      played[i] = ("%s %d %d"):format(match.west, match.seed, match.step)
      local alone = { west = match.west, east = match.east, seed = match.seed, step = match.step }
      assert.same(assert(repo:match(alone)).score, match.score)
    end
    assert.equal(
      "Idle 5 100,Fast 5 100,Idle 6 101,Fast 6 101,Idle 7 102,Fast 7 102,Idle 8 100,Fast 8 100",
      table.concat(played, ",")
    )
  end)

  it("tells skill from the luck of a side", function()
    local repo <close> = race()
    local text = run(repo, "tournament", "Idle", "Twin", "Fast", "--rounds", "6").stdout
    assert.matches("Fast v Twin +4 +4 +4 +0.50 [^\n]*may be luck\n", text)
    assert.matches("Fast v Idle +12 +0 +0 +1.00 %(0.61 to 1.00%)[^\n]*better\n", text)
    assert.matches("36 matches", text)
  end)

  it("gives equal bytes with any number of workers", function()
    local repo <close> = race()
    local function with(count)
      return run(repo, "tournament", "Idle", "Tired", "Fast", "--rounds", "3", "--json", "--workers", count).stdout
    end
    assert.equal("Fast", json.decode(with "1").standings[1].team)
    assert.equal(with "1", with "5")
  end)

  it("refuses bad input, and names a match that fails", function()
    local repo <close> = race()
    for message, options in pairs {
      ["two teams or more"] = { teams = { "Fast" } },
      ["'Fast' is there twice"] = { teams = { "Fast", "Fast" } },
      ["rounds cannot be 1.5"] = { teams = { "Fast", "Idle" }, rounds = 1.5 },
      ["workers cannot be 0"] = { teams = { "Fast", "Idle" }, workers = 0 },
      ["ouch.*%-%-west Fast %-%-east Clumsy %-%-seed 5 %-%-step 100"] = { teams = { "Fast", "Clumsy" } },
    } do
      assert.matches(message, (select(2, repo:tournament(options))))
    end
  end)

  it("leaves no worker when it is interrupted", function()
    local repo <close> = race()
    local function children(pid)
      local file <close> = assert(io.open(("/proc/%s/task/%s/children"):format(pid, pid)))
      return file:read "a"
    end
    local start =
      "echo $$; exec env --default-signal=INT %s -C %s tournament Fast Idle --rounds 40000 --workers 2"
    local program = support.quote(support.program)
    local output = assert(io.popen(start:format(program, support.quote(repo.path))))
    local pid = output:read "l"
    repeat
      system.sleep(10)
    until children(pid):find "%d+ %d+"
    os.execute("kill -INT " .. pid)
    assert.equal("", output:read "a") -- returns once no worker holds the pipe
    assert.same({ nil, "signal", 2 }, { output:close() })
  end)
end)

describe("a profile", function()
  it("measures properties, time in states and transitions that never fire", function()
    local repo <close> = race()
    local fast, tired = table.unpack(assert(repo:profile { behaviours = { "Fast", "Tired" }, rounds = 3 }))
    assert.equal(6, fast.matches)
    assert.is_true(fast.properties.Speed.low > tired.properties.Speed.high)
    assert.same({ "Go", "Rest" }, { tired.states[1].label, tired.states[2].label })
    assert.near(1, tired.states[1].share + tired.states[2].share, 1e-9)
    assert.is_true(tired.states[2].share > 0.7)
    assert.same({ 1, "Rest", "Go" }, { #tired.unfired, tired.unfired[1].label, tired.unfired[1].target })
  end)

  it("numbers the transitions of each state apart, also of states that share a name", function()
    local repo <close> = race()
    assert(repo:save(boceto.machine {
      name = "Twice",
      states = { { "Go", id = 1, action = "Run" }, { "Go", id = 2, action = "Run" } },
      transitions = { { "#1", "#2", when = "false" }, { "#2", "#1", when = "false" } },
    }))
    local unfired = assert(repo:profile { behaviours = { "Twice" }, rounds = 1 })[1].unfired
    assert.same({ 1, 1 }, { unfired[1].transition, unfired[2].transition })
  end)

  it("stores with --save, as one change, and not in a dry run", function()
    local repo <close> = race()
    local function speeds(...)
      assert.equal(0, run(repo, ...).status)
      local now <close> = assert(boceto.open(repo.path))
      return { now:properties_of("Fast").Speed, now:properties_of("Idle").Speed }
    end
    local profile = { "profile", "Fast", "Idle", "--rounds", "1", "--seed", "3", "--save", "--dry-run" }
    assert.same({}, speeds(table.unpack(profile)))
    assert.same({ 3, 0 }, speeds(table.unpack(profile, 1, #profile - 1)))
    assert.same({}, speeds "undo")
  end)

  it("names the set whose measure or declaration is wrong", function()
    local repo <close> = race()
    for message, source in pairs {
      ["play.lua: the measure 'Speed' gives %d+ for 'Fast'"] = SET:format(9),
      ["play.lua:2: attempt"] = SET:format "nil",
      ["play.lua: in `play`, no property 'Sped'"] = SET:format(1):gsub("Speed", "Sped"),
      ["no property set measures play"] = "return { properties = {} }",
    } do
      support.write(repo.path .. "/properties/play.lua", source)
      assert.matches(message, (select(2, repo:profile { behaviours = { "Fast" }, rounds = 1 })))
    end
  end)
end)
