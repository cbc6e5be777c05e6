local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local support = require "spec.support"

---Ticks a behaviour twice, and gives what Godot prints after its banner.
local function play(model, behaviour, options, may_fail)
  local repo = assert(boceto.create(support.temp_folder(), model))
  local files = assert(repo:generate("gdscript", { behaviour }, options))
  files["main.gd"] = [[
extends SceneTree
var agent
func _init():
  play()
  quit()
func log_line(line):
  print(line)
func play():
  agent = load("res://it_behaviour.gd").new(self)
  for _i in range(2):
    print("status ", agent.tick(10.1))
]]
  local result = support.run(
    { "godot3-server", "-s", "main.gd" },
    { cwd = support.temp_folder(files), timeout = 30 }
  )
  assert.is_nil(not may_fail and result.stderr:match "SCRIPT ERROR.*" or nil)
  return result.stdout:match "^.-\n.-\n(.*)", result.stderr
end

local function leaf(body)
  local model = { actions = { { name = "Ready", bodies = { gdscript = body } } } }
  return play(model, boceto.tree { name = "It", root = { kind = "action", action = "Ready" } })
end

-- Godot gives its warnings only under the debugger, and exits with 0 all the same.
local LINT = [[! godot3-server -d -s lint.gd "$@" 2>&1 </dev/null | grep -m 9 -E "ERROR: '|Parse|Break" >&2]]
local LOADER = [[
extends SceneTree
func _init():
  for path in OS.get_cmdline_args():
    if path.ends_with("_behaviour.gd"):
      var _script = load("res://" + path)
  quit()
]]

describe("#plain the gdscript generator", function()
  it("acts as the runtime does", conformance.check "gdscript")

  it(
    "draws no warning from Godot",
    conformance.lint(
      "gdscript",
      { { "sh", "-c", LINT, "lint", "*.gd" } },
      { files = { ["lint.gd"] = LOADER } }
    )
  )

  it("takes a body indented with tabs or any number of spaces", function()
    for _, step in ipairs { "\t", "  ", "    " } do
      local body = ("\nif first:\n>if true:\n# why\n>>return RUNNING\n\nreturn false"):gsub(">", step)
      assert.equal("status 1\nstatus 3\n", (leaf(body)))
    end
  end)

  it("takes a body that is only a comment", function()
    assert.equal("status 2\nstatus 2\n", (leaf "# return later"))
  end)

  it("reports a result that is no status, and fails", function()
    local printed, errors = leaf 'return "done"'
    assert.equal("status 3\nstatus 3\n", printed)
    assert.matches("an action returned done, which is no status", errors, 1, true)
  end)

  it("is not left busy by a method that the game lacks", function()
    local behaviour = boceto.tree { name = "It", root = { kind = "action", action = "Absent" } }
    local _, errors = play({ actions = { "Absent" } }, behaviour, nil, true)
    assert.equal(2, select(2, errors:gsub("Nonexistent function 'absent'", "")))
    assert.not_matches("busy", errors)
  end)

  it("reports a bad time step", function()
    local _, errors = leaf "if first:\n  game.agent.tick(-1)"
    assert.matches("give the milliseconds since the last tick", errors)
  end)

  it("writes the log", function()
    local behaviour =
      boceto.machine { name = "It", states = { { "A" }, { "B" } }, transitions = { { "A", "B" } } }
    assert.matches('^{"agent":1,"time":10%.1,[^\n]*"A"[^\n]*}\n', (play({}, behaviour, { log = true })))
  end)

  it("keeps every bit of numbers that Godot would misread, and divides by zero", function()
    local cases = {
      { "5e-324", 5e-324 },
      { "1e-300", 1e-300 },
      { "1e300", 1e300 },
      { "3e-40", 3e-40 },
      { "7e200", 7e200 },
      { "-123456.78901234567", -123456.78901234567 },
      { "9007199254740991", 9007199254740991.0 },
      { "big / 1", 16777217.0 },
      { "1 / zero", math.huge },
      { "1 / -zero", -math.huge },
      { "1 / -0", -math.huge },
      { "1 / 0", math.huge },
      { "1 / (0 * -1)", -math.huge },
    }
    local actions, expected = {}, {}
    local sensors = { { "big", "number", bodies = { gdscript = "16777217" } } } -- an int
    for i, case in ipairs(cases) do
      actions[i] = { kind = "action", action = "Show", args = { value = case[1] } }
      expected[i] = ("%d\n"):format((string.unpack("i8", string.pack("d", case[2]))))
    end
    local body = "var b = StreamPeerBuffer.new()\nb.put_double(value)\nb.seek(0)\nprint(b.get_64())"
    local printed = play(
      {
        sensors = sensors,
        actions = { { name = "Show", parameters = { { name = "value" } }, bodies = { gdscript = body } } },
      },
      boceto.machine {
        name = "It",
        variables = { { "zero" } },
        states = { { "Only", actions = actions } },
      }
    )
    assert.equal(table.concat(expected), printed:match "^(.-)status")
  end)
end)
