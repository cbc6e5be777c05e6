local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local support = require "spec.support"

local stand_in = dofile(support.root .. "/generators/pogamut/stand_in.lua")
local QUICK = "-XX:TieredStopAtLevel=1"

---Builds generated files with the stand-in, and returns a function that runs their launcher.
local function build(repo, files)
  local folder = support.temp_folder()
  local argv = { "javac", "-J" .. QUICK, "-Xlint:all", "-Werror", "-d", folder }
  for path, text in pairs(stand_in()) do
    files[path] = text
  end
  assert(repo:write_generated(files, folder, { once = true }))
  for path in pairs(files) do
    argv[#argv + 1] = path:find "%.java$" and folder .. "/" .. path or nil
  end
  support.output(argv)
  return function(...)
    return support.run { "java", QUICK, "-cp", folder, "bots.Launcher", ... }
  end
end

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

describe("#plain the pogamut generator", function()
  it(
    "acts as the runtime does, through the controller",
    conformance.check("pogamut", { "--no-fixed" }, { count = 10 })
  )

  it("runs every ctf behaviour, each bot on its own thread", function()
    local repo = assert(boceto.open(support.root .. "/repositories/ctf"))
    for _, list in ipairs { repo.model.sensors, repo.model.actions } do
      for _, declared in ipairs(list) do
        assert.is_string(declared.bodies.pogamut, declared.name)
      end
    end
    local names = { "Team Player", "Team Player" }
    for _, entry in ipairs(repo:list()) do
      names[#names + 1] = entry.name or entry
    end
    local launch = build(repo, assert(repo:generate("pogamut", names)))
    local result = launch "blue"
    assert.equal(0, result.status, result.stderr)
    assert.equal(#names, count(result.stdout, "Blue%d+ 120 left"))
    assert.matches("Blue1 0 navigate 0\n", result.stdout) -- an attacker makes for the red base
    assert.matches("Blue1 10 shoot", result.stdout)

    result = launch "green"
    assert.equal(2, result.status)
    assert.matches("cannot use 'green'", result.stderr)
  end)

  it("loses no mail between threads, and halts a bot that has died", function()
    local function says(text)
      return { pogamut = ("System.out.println(%s);"):format(text) }
    end
    local repo = assert(boceto.create(support.temp_folder(), {}))
    assert(repo:declare {
      actions = {
        { "Got", bodies = says '"got " + bot.number()' },
        { "Hold", bodies = { pogamut = "return RUNNING;" }, halts = says '"halt"' },
      },
      messages = { { "ping" } },
    })
    local function tree(name, root)
      return boceto.tree { name = name, root = root }
    end
    local sender = tree("Sender", { kind = "send", message = "ping" })
    local take = { { kind = "receive", message = "ping" }, { kind = "action", action = "Got" } }
    local reader = tree("Reader", { kind = "sequence", children = take })
    local holder = tree("Holder", { kind = "action", action = "Hold" })
    local result = build(repo, assert(repo:generate("pogamut", { sender, reader, reader, holder })))()
    for number = 2, 3 do -- the last letter comes too late for a reader that ticks before the sender
      local got = count(result.stdout, "got " .. number)
      assert.is_true(got == 119 or got == 120, got)
    end
    assert.equal(3, count(result.stdout, "halt")) -- two deaths and the shutdown
  end)

  it("needs bodies for a launcher, and names the launcher in the Maven file", function()
    local repo = assert(boceto.create(support.temp_folder(), { actions = { { name = "Hide" } } }))
    local hider = { boceto.machine { name = "Hider", states = { { "A", action = "Hide" } } } }
    assert.matches("'Hide', which has no body for pogamut", (select(2, repo:generate("pogamut", hider))))
    assert.is_nil(assert(repo:generate("pogamut", hider, { launcher = false }))["pom.xml"])
    assert(repo:declare { actions = { { "Hide", bodies = { java = "return RUNNING;" } } } })
    local files = assert(repo:generate("pogamut", hider, { log = true }))
    assert.matches("<mainClass>bots.Launcher<", files["pom.xml"], 1, true)
    assert.matches('{"agent":2,', build(repo, files)("red", "2").stdout, 1, true)
  end)
end)
