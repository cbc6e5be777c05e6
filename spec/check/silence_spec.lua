local boceto = require "boceto"
local library = require "spec.support.library"
local support = require "spec.support"

local repo
before_each(function()
  repo = library.create { library.keeper() }
end)

---Each finding as "CODE", or "CODE: REASON" if it is silenced.
local function told(subject)
  local lines = {}
  for i, finding in ipairs(assert(repo:check(subject, { silenced = true }))) do
    lines[i] = finding.code .. (finding.silenced and ": " .. finding.silenced or "")
  end
  table.sort(lines)
  return lines
end

local function run(...)
  return support.boceto { "-C", repo.path, ... }
end

local function flipping(first, rest)
  local level = rest or {}
  first[1], first[2] = "A", "B"
  level.states, level.transitions = { { "A", action = "Kick" }, "B" }, { first, { "B", "A" } }
  return level
end

describe("the field `allow`", function()
  local function everywhere()
    local step = { "Kick", allow = { custom = "42" } }
    local tree = { priority = { "Kick", { "Cover Goal", allow = { ["dead-branch"] = "on a node" } } } }
    return boceto.machine {
      name = "M",
      allow = { ["never-true"] = "on the behaviour" },
      variables = { { "n", allow = { ["unused-variable"] = 'on a <variable> & "so"\non' } } },
      states = {
        { "A", tree = tree },
        "B",
        { "C", entry = step, allow = { ["unreachable-state"] = "on a state" } },
      },
      transitions = {
        { "A", "B", allow = { flip = "on a transition" } },
        { "B", "C", when = "false" },
        { "B", "A" },
      },
    }
  end

  it("silences on every kind of part, and comes back from the file and from Lua source", function()
    local path = assert(repo:save(everywhere()))
    assert.same({
      "dead-branch: on a node",
      "flip: on a transition",
      "idle-allow",
      "never-true: on the behaviour",
      "unreachable-state: on a state",
      'unused-variable: on a <variable> & "so"\non',
    }, told "M")
    assert.same({ "states", 3, "entry", 1 }, repo:check("M")[1].address)
    assert.equal(everywhere(), boceto.load(path))
    assert.equal(everywhere(), assert(load(everywhere():source()))())
    assert.equal(6, select(2, tostring(everywhere()):gsub("\n +allow [%l-]+: ", "")))
    support.output { "xmllint", "--noout", "--schema", "core/xml/schemas/Comportamiento.xsd", path }
  end)

  it("shows in a difference", function()
    local changed = everywhere()
    changed.transitions[1].allow, changed.states[3].entry[1].allow = nil, { other = "why" }
    local fields = {}
    for _, difference in ipairs(boceto.diff(everywhere(), changed)) do
      fields[difference.field] = difference.after or false
    end
    assert.same({ ["allow.flip"] = false, entry = "Kick (allow other: why)" }, fields)
  end)

  it("takes only reasons, and is warned of without one", function()
    for allow, message in pairs {
      [{ "flip" }] = 'write code = "the reason"',
      [{ flip = true }] = "'allow.flip' is a boolean",
    } do
      assert.error_matches(function()
        boceto.machine(flipping { allow = allow })
      end, message)
    end
    assert(repo:save(boceto.machine(flipping({ allow = { flip = " " } }, { name = "M" }))))
    assert.same({ "flip", "idle-allow" }, told "M")
  end)

  it("follows what it silences through extract, inline, copy and adapt", function()
    local inner = flipping({}, { "Inner" })
    inner.states[3] = "Lost"
    assert(repo:save(boceto.machine {
      name = "M",
      allow = { flip = "above", ["unreachable-state"] = "both" },
      variables = { { "n", allow = { ["never-written"] = "the game does" } } },
      states = { inner, { "Spare", action = "Kick" } },
    }))
    local edited = repo:get "M"
    edited.states[1].transitions[3] = { "B", "B", when = "n > 0", allow = { ["hidden-transition"] = "own" } }
    assert(repo:save(edited))
    local before = told "M"
    assert.equal(5, #before)
    assert(repo:extract("M", "Inner", "Part"))
    assert.same({ "never-written: the game does", "unreachable-state: both" }, told "M")
    assert.same({ "flip: above", "hidden-transition: own", "unreachable-state: both" }, told "Part")
    assert(repo:inline("M", "Inner"))
    assert.same(before, told "M")
    assert(repo:copy("behaviour", "M", "Twin"))
    assert.same(before, told "Twin")
    local sketch = boceto.machine { states = { { "A", action = "Kick" } } }
    assert.same(before, told(assert(repo:adapt(sketch, "M")).behaviour))
    assert.same({}, repo:check(assert(repo:adapt(sketch, { name = "M", path = "Inner" })).behaviour))
  end)

  it("outlives ungrouping, wrapping and unwrapping, and silences nothing new", function()
    local inner = flipping({}, { "Inner", allow = { flip = "group" } })
    assert(repo:save(boceto.machine { name = "M", states = { inner } }))
    assert(repo:ungroup("M", "Inner"))
    assert.same({ "flip: group" }, told "M")
    local last = { "Kick", allow = { ["dead-branch"] = "last" } }
    local root = {
      name = "Top",
      sequence = {
        { name = "First", result = "success" },
        { name = "Pick", priority = { "Cover Goal", last } },
      },
    }
    root.sequence[3] = { name = "End", wait = 1 }
    assert(repo:save(boceto.tree { name = "T", root = root }))
    assert(repo:wrap("T", "Kick", "invert"))
    assert.same({ "dead-branch: last" }, told "T")
    assert(repo:unwrap("T", "Kick"))
    assert.same({ "dead-branch: last" }, told "T")
    assert(repo:wrap("T", "Pick", { always = "failure" }))
    assert.same({ "dead-branch", "dead-branch: last" }, told "T")
  end)

  it("moves to the outer transition, when a finding does", function()
    local inner = { "Inner", states = { "A", "B" } }
    inner.transitions = { { "A", "B", when = "canKick", allow = { ["hidden-transition"] = "why" } } }
    inner.allow = { ["unreachable-state"] = "so" }
    local transitions = { { "Inner", "Out", when = "canKick" } }
    assert(repo:save(boceto.machine { name = "M", states = { inner, "Out" }, transitions = transitions }))
    assert(repo:extract("M", "Inner", "Part"))
    assert.same({ { "hidden-transition: why" }, {} }, { told "M", told "Part" })
    assert(repo:inline("M", "Inner"))
    assert.same({ "hidden-transition: why", "unreachable-state" }, told "M")
  end)
end)

describe("a marker of 1.0", function()
  local path
  before_each(function()
    local first = { description = "Back [allow flip, Overlap: it dithers] and forth" }
    local level = flipping(first, { name = "M", description = "[allow unreachable-state: zebra]\nRestless" })
    level.states[3] = "C"
    path = assert(repo:save(boceto.machine(level)))
  end)

  it("is read as the field, and so is in no listing, search or generated comment", function()
    local read = repo:get "M"
    assert.same({ "Restless", "Back and forth" }, { read.description, read.transitions[1].description })
    assert.same({ flip = "it dithers", overlap = "it dithers" }, read.transitions[1].allow)
    assert.same({ "flip: it dithers", "unreachable-state: zebra" }, told "M")
    assert.is_nil(run("list").stdout:find "allow")
    assert.is_nil(run("search", "--text", "zebra").stdout:find "%f[%w]M%f[%W]")
    assert.matches("%f[%w]M%f[%W]", run("search", "--text", "restless").stdout)
    for _, text in pairs(assert(repo:generate("lua", { "M" }))) do
      assert.is_nil((text.text or text):find "%[allow")
    end
  end)

  it("stays in the file until what it says is changed", function()
    local bytes, read = support.read(path), repo:get "M"
    read.states[2].name, read.transitions[1].to, read.transitions[2].from = "Z", "Z", "Z"
    assert(repo:save(read))
    assert.equal(bytes:gsub('nombre="B"', 'nombre="Z"'), support.read(path))
    read = repo:get "M"
    read.description, read.transitions[1].allow = "Other", nil
    assert(repo:save(read))
    assert.is_nil(support.read(path):find "%[allow")
    assert.same({ "flip", "unreachable-state: zebra" }, told "M")
  end)

  it("stays in the file through the editor's JSON", function()
    local documents, bytes = require "boceto.tools.documents", support.read(path)
    local drawn = assert(documents.behaviour_from(documents.behaviour_json(repo:get "M")))
    drawn.states[3].name = "Z"
    assert(repo:save(drawn, { replace = true }))
    assert.equal(bytes:gsub('nombre="C"', 'nombre="Z"'), support.read(path))
  end)

  it("is taken out of a comment, and never out of code", function()
    local mark = "[allow unused-action: why]"
    for body, meant in pairs {
      ["go(); // " .. mark] = "go();",
      ["-- " .. mark .. "\n\n  go()"] = "  go()",
      ["go() /* " .. mark .. " */\nstop()"] = "go()\nstop()",
      ["go() # soon " .. mark .. " " .. mark] = "go() # soon",
      ["// " .. mark] = "",
      ['say(" // ' .. mark .. '")'] = false,
      ["--[" .. mark .. "\n]]"] = false,
    } do
      local bodies = { sbtournament = body, lua = body }
      assert(repo:declare { actions = { { "Nap", bodies = bodies } } })
      local opened <close> = assert(boceto.open(repo.path))
      local file = repo.path .. "/game.gm.xml"
      local bytes = support.read(file)
      assert.same(
        { sbtournament = meant or body, lua = meant or body },
        opened:declaration("action", "Nap").bodies
      )
      assert(opened:save_model())
      assert.equal(bytes, support.read(file))
      for _, finding in ipairs(assert(opened:check())) do
        assert.not_equal("unused-action", finding.code)
      end
      assert(repo:delete("action", { "Nap" }))
    end
  end)
end)

describe("boceto allow", function()
  before_each(function()
    local level = flipping({}, { name = "M" })
    level.states[3], level.states[4] = "C", "D"
    assert(repo:save(boceto.machine(level)))
  end)

  it("silences findings where they stand, until --strict passes, and takes that back", function()
    assert.equal(0, run("allow", "flip", "M", "--part", "A --> B", "--reason", "first").status)
    assert.equal(0, run("allow", "unreachable-state", "--part", "C", "--reason", "second").status)
    assert.same({ "flip: first", "unreachable-state", "unreachable-state: second" }, told "M")
    local line = tostring(repo:check("M")[1].line)
    assert.equal(0, run("allow", "unreachable-state", "M", "--line", line, "--reason", "third").status)
    assert.equal(0, run("allow", "unused-sensor", "--whole", "--reason", "fourth").status)
    assert.equal(0, run("check", "--strict").status)
    assert.same({ ["unreachable-state"] = "third" }, repo:get("M").states[4].allow)
    assert.same({ ["unused-sensor"] = "fourth" }, repo.model.allow)
    assert.equal(0, run("allow", "unreachable-state", "--remove").status)
    assert.equal(0, run("allow", "unused-sensor", "--remove").status)
    assert.same({ "flip: first", "unreachable-state", "unreachable-state" }, told "M")
    assert.is_nil(repo.model.allow)
  end)

  it("refuses what would silence nothing", function()
    assert.matches("did you mean 'flip'", run("allow", "flp", "--reason", "x").stderr)
    assert.matches(
      "no finding 'flip' to silence there",
      run("allow", "flip", "--part", "D", "--reason", "x").stderr
    )
    assert.matches("needs a reason", run("allow", "flip", "--reason", " ").stderr)
    assert.equal(2, run("allow", "flip").status)
    library.edit(repo.path .. "/behaviours/M.eco.xml", "Kick", "Kik")
    local result = run("allow", "unknown", "--reason", "x")
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("cannot be silenced", result.stderr)
  end)
end)
