-- Whatever is cached must equal what is worked out afresh, after any sequence of edits.
local boceto = require "boceto"
local core = require "boceto.core"
local Dice = require "boceto.host.random_numbers"
local families = require "spec.support.families"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local system = require "boceto.host.system"
local tables = require "boceto.host.tables"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 2
local SETTLING = 60 -- milliseconds, after which a scenario's stamp counts

---All that is cached.
local function answers(repo)
  local problems = {}
  local options = {
    on_problem = function(problem)
      problems[#problems + 1] = problem.message
    end,
  }
  return {
    folder = repo.path,
    behaviours = assert(repo:behaviours(nil, options)),
    states = assert(repo:states()),
    first_states = assert(repo:states "initial and depth == 1"),
    transitions = assert(repo:transitions()),
    nodes = assert(repo:nodes()),
    waits = assert(repo:nodes { kind = "wait" }),
    uses = assert(repo:uses(nil, nil, options)),
    variables = assert(repo:variables()),
    uses_of_x = repo:uses "x",
    comparisons = assert(repo:find "$a < $b"),
    matches_of_x = repo:find "x",
    calls = assert(repo:find "$action()"),
    users_of_x = repo:users "x",
    impact = repo:impact("action", "Walk"),
    unused = assert(repo:unused()),
    stats = assert(repo:stats()),
    findings = assert(repo:check()),
    added = assert(boceto.diff(nil, repo, options)),
    tests = assert(repo:test()),
    problems = problems,
  }
end

---Where two answers first differ, other than in their repositories' folders, and how.
local function difference(expected, actual, folders)
  if type(expected) == "table" and type(actual) == "table" then
    for key, item in pairs(expected) do
      local found = item ~= actual[key] and difference(item, actual[key], folders)
      if found then
        return "." .. key .. found
      end
    end
    for key in pairs(actual) do
      if expected[key] == nil then
        return "." .. key .. " is not expected"
      end
    end
    return nil
  end
  local moved = type(expected) == "string" and expected:gsub(folders[1], folders[2]) or expected
  return moved ~= actual and (": expected %s, got %s"):format(moved, actual) or nil
end

local function assert_answers(expected, repo, note)
  local folders = { expected.folder:gsub("%p", "%%%0"), (repo.path:gsub("%%", "%%%%")) }
  assert.is_nil(difference(expected, answers(repo), folders), note)
end

local function afresh(repo, edit)
  local folder = support.copy(repo.path)
  support.output { "rm", "-rf", folder .. "/.boceto" }
  local copy <close> = assert(boceto.open(folder))
  local _ = edit and edit(copy)
  return answers(copy)
end

local function add(repo, seed, name)
  local behaviour, library = random.behaviour(seed, { name = name, depth = 2 })
  for _, each in ipairs(library) do
    repo:save(each, { replace = true, force = true, warn = false })
  end
  repo:save(behaviour, { replace = true, force = true, warn = false })
end

local function any_file(repo, dice, folder)
  local names = support.list(repo.path .. "/" .. folder)
  return ("%s/%s/%s"):format(repo.path, folder, names[1] and dice:pick(names) or "none")
end

local function rewrite(path, from, to)
  local _ = support.exists(path) and support.write(path, (support.read(path):gsub(from, to)))
end

-- An edit may be refused, as when it names what an earlier one took away.
local EDITS = {
  function(repo, dice)
    add(repo, dice:integer(1, 1000), "B" .. dice:integer(1, 3))
  end,
  function(repo, dice)
    repo:delete("behaviour", dice:pick(repo:names()), { force = true })
  end,
  function(repo, dice)
    repo:rename("behaviour", dice:pick(repo:names()), "R" .. dice:integer(1, 9))
  end,
  function(repo, dice)
    repo:rename("sensor", dice:pick(repo.model.sensors).name, dice:pick { "x", "y", "z" })
  end,
  function(repo, dice)
    repo:declare({ team = { { dice:pick { "x", "p" } } } }, { force = true })
  end,
  function(repo, dice)
    repo:declare({ sensors = { { "alarm", "boolean", event = dice:chance(50) } } }, { force = true })
  end,
  function(repo, dice)
    local total = { "total", direction = dice:pick { "in", "inout" } }
    repo:declare({ actions = { { "Count", parameters = { total } } } }, { force = true })
  end,
  function(repo, dice)
    repo:declare { properties = { { "Risk", min = 0, max = 9, default = dice:integer(0, 9) } } }
  end,
  function(repo, dice)
    local ticks = { { input = { [dice:pick { "x", "y", "Walk" }] = 1 }, expect = { actions = { "Run" } } } }
    repo:save_scenario(
      "s" .. dice:integer(1, 3),
      { behaviour = dice:pick(repo:names()), ticks = ticks },
      { replace = true }
    )
  end,
  function(repo, dice) -- in place, and to the same size
    rewrite(any_file(repo, dice, "behaviours"), "%f[%w][xy]%f[%W]", { x = "y", y = "x" })
  end,
  function(repo, dice)
    rewrite(any_file(repo, dice, "tests"), '"([xy])"', { x = '"y"', y = '"x"' })
  end,
  function(repo, dice)
    rewrite(any_file(repo, dice, dice:pick { "tests", "behaviours" }), "[>}]%s*$", "")
  end,
  function(repo, dice)
    support.write(repo.path .. "/behaviours/twin.eco.xml", support.read(any_file(repo, dice, "behaviours")))
  end,
  function(repo)
    os.remove(repo.path .. "/behaviours/twin.eco.xml")
    repo:undo { force = true }
  end,
  function(repo, dice)
    rewrite(any_file(repo, dice, ".boceto"), "[xy]", "q")
  end,
  function(repo, dice) -- which changes what a behaviour is passed
    local state = { "A", use = dice:pick(repo:names()), share = dice:chance(50) }
    repo:save(
      boceto.machine { name = "User", states = { state } },
      { replace = true, force = true, warn = false }
    )
  end,
  function(repo, dice)
    local rule =
      "return { stateless = %s, behaviour = function(c) c.report(c.plan.root, { message = '%d' }) end }"
    support.write(repo.path .. "/rules/own.lua", rule:format(dice:chance(75), dice:integer(1, 9)))
  end,
  function(repo, dice) -- what is staged and then dropped must leave no trace
    local seed = dice:integer(1, 1000)
    local function edit(edited)
      add(edited, seed, "B1")
    end
    local expected = afresh(repo, edit)
    assert(repo:transaction(function()
      edit(repo)
      assert_answers(expected, repo, "staged")
    end, { dry_run = true, force = true }))
  end,
}

describe("memos", function()
  for seed = 1, SEEDS do
    it("answer as a new copy does, after each edit from seed " .. seed, function()
      local dice = Dice.new(seed)
      local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", random.model()))
      assert(repo:save_scenario("s1", { behaviour = "B1", ticks = { { input = { x = 1 } } } }))
      for i = 1, 2 do
        add(repo, seed * 10 + i, "B" .. i)
      end
      local left = table.move(EDITS, 1, #EDITS, 1, {})
      for step = 1, #left do
        table.remove(left, dice:integer(1, #left))(repo, dice)
        system.sleep(dice:chance(50) and SETTLING or 0)
        local expected = afresh(repo)
        local reopened <close> = assert(boceto.open(repo.path))
        assert_answers(expected, dice:chance(50) and repo or reopened, "step " .. step)
      end
    end)
  end

  describe("of a library that workers read", function()
    local library = families.library(70)
    local repo, tasks

    local function reopen()
      repo, tasks = assert(boceto.open(repo.path)), {}
      function repo.on_progress(task, _, total)
        tasks[task] = total
      end
    end

    setup(function()
      repo = library:repository()
      library:write_scenarios(repo)
      system.sleep(SETTLING)
      assert(repo:uses())
    end)

    it("have a later run read only the files that changed", function()
      reopen()
      local count = #assert(repo:transitions())
      assert(repo:uses())
      assert.same({}, tasks)
      local first = assert(repo:get(library:name(1)))
      assert(repo:save(first:add_transition { first.states[1].name, first.states[2].name } and first))
      assert.equal(count + 1, #assert(repo:transitions()))
      assert.equal(1, tasks.tabulating)
    end)

    it("give rows that a script may change", function()
      local function spoil(row)
        row.sensors[1], row.when = "spoilt", nil
        return true
      end
      local expected = tables.deep_copy(assert(repo:transitions()))
      for _, filter in ipairs { { behaviour = library:name(2) }, "line > 0", spoil, false } do
        assert(repo:transitions(filter or nil)):where(spoil)
        assert.is_nil(difference(expected, assert(repo:transitions()), { "^$", "" }), tostring(filter))
      end
    end)

    it("are made again if they are damaged", function()
      rewrite(repo.path .. "/.boceto/state-rows", "atomic", "atomiq")
      reopen()
      assert.equal(0, assert(repo:states()):count { kind = "atomiq" })
      assert.equal(70, tasks.tabulating)
    end)
  end)
end)

describe("packed data", function()
  local SAMPLE = {
    { 1, -1, 1 << 40, math.mininteger, 0.5, 2.0, -math.huge, true, false, "", "a\0b", "a\0b" },
    [5] = { [0] = "gap", [2.5] = {}, [true] = ("x"):rep(300) },
    name = "name",
  }

  it("comes back the same, with integers and floats apart", function()
    local copy = core.unpack(core.pack(SAMPLE))
    assert.same(SAMPLE, copy)
    assert.same({ "integer", "float" }, { math.type(copy[1][3]), math.type(copy[1][6]) })
  end)

  it("cannot hold a function or a cycle", function()
    local cycle = {}
    cycle[1] = cycle
    assert.error_matches(function()
      core.pack { print }
    end, "cannot pack a function")
    assert.error_matches(function()
      core.pack(cycle)
    end, "nested so deeply")
  end)

  it("is refused when it is cut short, and is safe to read whatever byte is changed", function()
    local bytes = core.pack(SAMPLE)
    for at = 1, #bytes do
      assert.is_false((pcall(core.unpack, bytes:sub(1, at - 1))))
      local ok, result = pcall(core.unpack, bytes:sub(1, at - 1) .. "\255" .. bytes:sub(at + 1))
      assert.equal(ok and "table" or "string", type(result))
    end
  end)
end)
