local boceto = require "boceto"
local support = require "spec.support"

describe("a constant that is set from outside its behaviour", function()
  local folder, repo
  before_each(function()
    folder = support.temp_folder() .. "/game"
    repo = assert(boceto.create(folder, {
      actions = { { "Say", parameters = { "what" } } },
      constants = { { "reach", value = 10, max = 50 }, { "drag", value = 7 } },
    }))
    local function say(what)
      return { "Say", args = { what = what } }
    end
    for _, behaviour in ipairs {
      boceto.tree {
        name = "Walk",
        constants = { { "speed", value = 1, min = 0 } },
        root = say "speed + drag - 7",
      },
      boceto.tree { name = "Job", root = { sequence = { { use = "Walk", name = "Go" } } } },
      boceto.tree {
        name = "Thief",
        constants = { greed = 5 },
        root = { sequence = { { use = "Job" }, say "reach + greed" } },
      },
      boceto.tree { name = "Twice", root = { sequence = { { use = "Walk", name = "Go" }, { use = "Walk" } } } },
      boceto.variant { name = "Fast", of = "Thief", constants = { ["Walk/speed"] = 3 } },
      boceto.variant { name = "Far", of = "Thief", constants = { reach = 20, greed = 6 } },
      boceto.variant { name = "Brisk", of = "Twice", constants = { ["Walk/speed"] = 4 } },
    } do
      assert(repo:save(behaviour))
    end
  end)
  after_each(function()
    repo:close()
  end)

  local function said(behaviour)
    local words = {}
    local function say(_, args)
      words[#words + 1] = args.what
    end
    assert(assert(repo:compile(behaviour)):agent { actions = { Say = say } }):tick(1)
    return words
  end

  it("stays apart from a namesake of the host's when its behaviour is inlined", function()
    local constants = { { "speed", value = 1, min = 0 } }
    local root = { sequence = { { use = "Walk", name = "Go" }, { "Say", args = { what = "speed" } } } }
    assert(repo:save(boceto.tree { name = "Both", constants = constants, root = root }))
    assert(repo:save(boceto.variant { name = "Tuned", of = "Both", constants = { ["Walk/speed"] = 4 } }))
    assert(repo:inline("Both", "Go"))
    assert.same({ 4, 1 }, said "Tuned")
  end)

  local function refusal(constants, of)
    return select(2, repo:save(boceto.variant { name = "Bad", of = of or "Thief", constants = constants }))
  end

  it("reaches a used behaviour from a variant, and the last variant wins", function()
    assert.same({ { 1, 15 }, { 3, 15 }, { 4, 4 } }, { said "Thief", said "Fast", said "Brisk" })
    assert.same({ 8, 15 }, said(boceto.variant { of = "Fast", constants = { ["Walk/speed"] = 8 } }))
    assert.same({}, assert(repo:check "Fast"))
  end)

  it("reaches generated code too", function()
    support.write(
      folder .. "/tests/a.jsonl",
      '{"$behaviour": "Fast"}\n{"$expect": {"calls": {"Say": {"what": 3}}}}'
    )
    local result = assert(repo:test { target = "lua" }).scenarios[1]
    assert.same({ true }, { result.passed, result.skipped, result.message })
  end)

  it("is refused where it does not fit", function()
    assert.matches(
      "'Walk' has no constant 'sped' (did you mean 'speed'?)",
      refusal { ["Walk/sped"] = 1 },
      1,
      true
    )
    assert.matches("'Thief' uses no behaviour 'Run'", refusal { ["Run/speed"] = 1 })
    assert.matches("speed", refusal { ["Walk/speed"] = -1 })
    local _, message = repo:compile(boceto.tree { root = { use = "Fast" } })
    assert.matches("cannot set a used behaviour's", message)
  end)

  it("follows renaming", function()
    assert(repo:rename("constant", "speed", "pace", { owner = "Walk" }))
    assert(repo:rename("behaviour", "Walk", "Stride"))
    assert.equal("Stride/pace", repo:get("Fast").constants[1].name)
    assert.same({ 3, 15 }, said "Fast")
  end)

  it("follows inlining, in variants and scenarios", function()
    for _, name in ipairs { "Job", "Thief", "Twice" } do
      local line = '{"$constants": {"Walk/speed": 9}, "$expect": {"calls": {"Say": {"what": 9}}}}'
      support.write(
        ("%s/tests/%s.jsonl"):format(folder, name),
        ('{"$behaviour": "%s"}\n%s\n'):format(name, line)
      )
    end
    assert(repo:inline("Job", "sequence/Go"))
    assert(repo:inline("Twice", "sequence/Go"))
    for name, keys in pairs {
      Job = '"speed": 9',
      Thief = '"Job/speed": 9',
      Twice = '"speed": 9, "Walk/speed": 9',
    } do
      assert.matches("{" .. keys .. "}", support.read(("%s/tests/%s.jsonl"):format(folder, name)), 1, true)
    end
    assert.equal(3, assert(repo:test()).passed)
    assert.same({ { 3, 15 }, { 4, 4 } }, { said "Fast", said "Brisk" })
  end)

  it("becomes a copy's own, unless a used behaviour reads it", function()
    assert.same({ 1, 26 }, said(assert(repo:adapt("sequence(Say)", "Far")).behaviour))
    assert(repo:save(boceto.variant { name = "Slow", of = "Thief", constants = { drag = 9 } }))
    for _, name in ipairs { "Fast", "Slow" } do
      assert.matches("for a behaviour that it uses", select(2, repo:adapt("sequence(Say)", name)))
    end
  end)

  it("is all that tells variants apart", function()
    local function differences(old, new)
      local lines = {}
      for line in support.boceto({ "-C", folder, "diff", old, new }).stdout:gmatch "\n  (. [^\n]*)" do
        lines[#lines + 1] = not line:find "renamed from" and line or nil
      end
      table.sort(lines)
      return lines
    end
    assert.same({ "~ constant Walk/speed: value: 1 => 3" }, differences("Thief", "Fast"))
    assert.same({
      "~ constant Walk/speed: value: 3 => 1",
      "~ constant greed: value: 5 => 6",
      "~ constant reach: value: 10 => 20",
    }, differences("Fast", "Far"))
  end)
end)
