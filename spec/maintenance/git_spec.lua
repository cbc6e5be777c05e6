local boceto = require "boceto"
local merge = require "boceto.refactor.merge"
local support = require "spec.support"

local ENV = {
  GIT_CONFIG_GLOBAL = "/dev/null",
  GIT_CONFIG_NOSYSTEM = "1",
  GIT_AUTHOR_NAME = "test",
  GIT_AUTHOR_EMAIL = "test@example.invalid",
  GIT_COMMITTER_NAME = "test",
  GIT_COMMITTER_EMAIL = "test@example.invalid",
  GIT_EDITOR = "true",
}

local function git(folder, ...)
  return support.output({ "git", ... }, { cwd = folder, env = ENV })
end

local function command(folder, ...)
  return support.boceto({ ... }, { cwd = folder, env = ENV })
end

local function change(folder, edit)
  local repo <close> = assert(boceto.open(folder))
  edit(repo)
end

local function outline(folder, name)
  local repo <close> = assert(boceto.open(folder))
  return tostring(assert(repo:get(name)))
end

local function set_condition(when)
  return function(repo)
    local guard = assert(repo:get "Guard")
    guard.transitions[1].when = when
    assert(repo:save(guard))
  end
end

local function start(folder)
  local repo <close> = assert(boceto.create(folder, {
    sensors = { { "near", "boolean" }, { "health", "number" } },
    actions = { { "Walk", parameters = { "speed" } }, "Kick", "Sit" },
  }))
  assert(
    repo:save(
      boceto.tree { name = "Stroll", variables = { "pace" }, root = { "Walk", args = { speed = "pace" } } }
    )
  )
  assert(repo:save(boceto.machine {
    name = "Guard",
    states = { { "Round", use = "Stroll" }, { "Fight", action = "Kick" } },
    transitions = { { "Round", "Fight", when = "near" } },
  }))
end

local function rename_all(repo)
  assert(repo:rename("sensor", "near", "close"))
  assert(repo:rename("action", "Kick", "Shoot"))
  assert(repo:rename("parameter", "speed", "rate", { owner = "Walk" }))
  assert(repo:rename("variable", "pace", "gait", { owner = "Stroll" }))
  assert(repo:rename("behaviour", "Stroll", "Amble"))
  assert(repo:rename("state", "Fight", "Brawl", { owner = "Guard" }))
end

local function use_all(repo)
  set_condition "near and health > 1"(repo)
  local root = {
    sequence = {
      { "Kick", guard = "near" },
      { "Walk", args = { speed = 2 } },
      { use = "Stroll", args = { pace = 3 } },
    },
  }
  assert(repo:save(boceto.tree { name = "Scout", root = root }))
  support.write(repo.path .. "/teams/red.txt", "Stroll\nScout\n")
  support.write(
    repo.path .. "/tests/new.jsonl",
    '{"$behaviour": "Guard"}\n{"near": true, "health": 2, "$expect": {"active": ["Fight"]}}\n{"$expect": {"actions": ["Kick"]}}\n'
  )
end

local function assert_followed(folder)
  assert.matches("Brawl when close and health > 1", outline(folder, "Guard"))
  assert.equal(
    "tree Scout\n  sequence\n    [close] Shoot\n    Walk (rate = 2)\n    use Amble (gait = 3)",
    outline(folder, "Scout")
  )
  assert.equal("Amble\nScout\n", support.read(folder .. "/teams/red.txt"))
  local tested = command(folder, "test")
  assert.equal(0, tested.status, tested.stdout .. tested.stderr)
end

describe("#plain in git,", function()
  local origin
  ---A clone that is set up, whose repository is in a subfolder. Its branch main renames, and "other" uses.
  local function clone()
    local top = support.copy(origin)
    return top, top .. "/a game"
  end
  local function commit(top, edit)
    change(top .. "/a game", edit)
    git(top, "add", "-A")
    git(top, "commit", "-qm", "An edit")
  end
  setup(function()
    origin = support.temp_folder { [".gitignore"] = ".boceto*\n" }
    git(origin, "init", "-qb", "main")
    start(origin .. "/a game")
    commit(origin, function() end)
    git(origin, "checkout", "-qb", "other")
    commit(origin, use_all)
    git(origin, "checkout", "-q", "main")
    commit(origin, rename_all)
    assert.equal(0, command(origin, "merge", "--setup").status)
    support.write(origin .. "/.git/info/attributes", support.read(origin .. "/.gitattributes"))
    os.remove(origin .. "/.gitattributes")
  end)

  for name, steps in pairs {
    ["a merge"] = { { "merge", "other" } },
    ["a merge that is committed apart"] = { { "merge", "--no-commit", "other" }, { "commit", "-m", "Merge" } },
    ["a rebase"] = { { "rebase", "main", "other" } },
    ["a cherry-pick"] = { { "cherry-pick", "other" } },
  } do
    it(name .. " carries renames into new uses, and stages them", function()
      local top, folder = clone()
      for _, step in ipairs(steps) do
        git(top, table.unpack(step))
      end
      assert_followed(folder)
      assert.equal(
        'M  "a game/behaviours/Scout.eco.xml"\nM  "a game/teams/red.txt"\nM  "a game/tests/new.jsonl"\n',
        git(top, "status", "--short")
      )
    end)
  end

  it("a conflict stops the merge, is found by check, and is settled by one command", function()
    local top, folder = clone()
    git(top, "checkout", "-qb", "third")
    commit(top, set_condition "health > 3")
    git(top, "checkout", "-q", "main")
    commit(top, set_condition "health > 2")
    local result = support.run({ "git", "merge", "third" }, { cwd = top, env = ENV })
    assert.equal(1, result.status)
    assert.matches(
      "Guard.eco.xml:%d+: Round %-%-> Brawl: when: ours has health > 2; theirs has health > 3",
      result.stdout
    )
    assert.matches(
      "Guard.eco.xml:%d+: error: a merge left a conflict over 'when'",
      command(folder, "check").stdout
    )
    assert.equal("Guard: took theirs in 1 conflict\n", command(folder, "merge", "--take", "theirs").stdout)
    assert.matches("when health > 3\n", outline(folder, "Guard"))
  end)

  it("work that was stashed follows a rename that was pulled meanwhile", function()
    local top, folder = clone()
    git(top, "checkout", "-qb", "behind", "main~1")
    change(folder, function(repo)
      assert(repo:save(boceto.tree { name = "Scout", root = "Kick" }))
    end)
    git(top, "add", "-A")
    git(top, "rebase", "--autostash", "main")
    assert.equal(0, command(folder, "merge", "--follow").status)
    assert.equal("tree Scout\n  Shoot", outline(folder, "Scout"))
  end)

  it("--take says what to do with a conflict that is git's own", function()
    local top, folder = clone()
    git(top, "checkout", "-qb", "third")
    commit(top, set_condition "health > 3")
    git(top, "checkout", "-q", "main")
    commit(top, function(repo)
      assert(repo:delete("behaviour", "Guard"))
    end)
    support.run({ "git", "merge", "third" }, { cwd = top, env = ENV })
    local result = command(folder, "merge", "--take", "ours")
    assert.equal(1, result.status)
    assert.matches("Guard.eco.xml: one side deleted it.*git rm", result.stderr)
  end)

  it("setup changes nothing the second time, and overwrites no hook", function()
    local top = support.temp_folder { [".gitattributes"] = "*.png binary" }
    git(top, "init", "-q")
    support.write(top .. "/.git/hooks/post-merge", "mine\n")
    assert.matches("post%-merge: .*add the line: .*merge %-%-follow", command(top, "merge", "--setup").stderr)
    assert.equal("", command(top, "merge", "--setup").stdout)
    assert.equal("mine\n", support.read(top .. "/.git/hooks/post-merge"))
    assert.equal(
      "*.png binary\n*.eco.xml diff=boceto merge=boceto\n*.gm.xml diff=boceto merge=boceto\n"
        .. "generate.jsonl merge=boceto\n.boceto-generated merge=union\n",
      support.read(top .. "/.gitattributes")
    )
  end)
end)

describe("#plain boceto merge", function()
  local function versions(ours, theirs)
    local top = support.temp_folder()
    start(top .. "/base")
    change(support.copy(top .. "/base", top .. "/ours"), ours)
    change(support.copy(top .. "/base", top .. "/theirs"), theirs)
    return top
  end

  it("merges three folders, whichever side renamed", function()
    for _, top in ipairs { versions(rename_all, use_all), versions(use_all, rename_all) } do
      local result = command(top, "merge", "base", "ours", "theirs")
      assert.equal(0, result.status, result.stdout .. result.stderr)
      assert_followed(top .. "/ours")
      assert.same(
        { "Amble.eco.xml", "Guard.eco.xml", "Scout.eco.xml" },
        support.list(top .. "/ours/behaviours")
      )
    end
  end)

  it("takes no action for renamed that only gave its place to another", function()
    local top = versions(function(repo)
      local guard = assert(repo:get "Guard")
      guard:remove_state "Fight"
      assert(repo:save(guard))
      assert(repo:rename("action", "Kick", "Dance"))
    end, function(repo)
      assert(repo:save(boceto.tree { name = "Scout", root = "Kick" }))
    end)
    command(top, "merge", "base", "ours", "theirs")
    assert.equal("tree Scout\n  Kick", outline(top .. "/ours", "Scout"))
  end)

  it("takes no unused action for renamed, unless its description went with it", function()
    local function scout(description)
      local top = support.temp_folder()
      start(top .. "/base")
      change(top .. "/base", function(repo)
        assert(repo:declare { actions = { { "Sit", description = description } } })
      end)
      change(support.copy(top .. "/base", top .. "/ours"), function(repo)
        assert(repo:delete("action", "Sit"))
        assert(repo:add("action", "Explode", { description = description }))
      end)
      change(support.copy(top .. "/base", top .. "/theirs"), function(repo)
        assert(repo:save(boceto.tree { name = "Scout", root = "Sit" }))
      end)
      command(top, "merge", "base", "ours", "theirs")
      return outline(top .. "/ours", "Scout")
    end
    assert.equal("tree Scout\n  Sit", scout(nil))
    assert.equal("tree Scout\n  Explode", scout "Takes a rest")
  end)

  it("follows a rename whose old name is used again, in the other side's uses alone", function()
    local top = versions(function(repo)
      assert(repo:rename("action", "Kick", "Shoot"))
      assert(repo:add("action", "Kick"))
      assert(repo:save(boceto.tree { name = "Mule", root = "Kick" }))
      assert(repo:rename("sensor", "near", "close"))
      assert(repo:add("sensor", "near"))
    end, use_all)
    assert.equal(0, command(top, "merge", "base", "ours", "theirs").status)
    assert.matches("%[close%] Shoot", outline(top .. "/ours", "Scout"))
    assert.matches("when close and health", outline(top .. "/ours", "Guard"))
    assert.equal("tree Mule\n  Kick", outline(top .. "/ours", "Mule"))
    assert.equal(0, command(top .. "/ours", "test").status)
  end)

  it("follows a field whose reads have moved, with its event", function()
    local top = support.temp_folder()
    local function hurt(name)
      return function(repo)
        assert(repo:save(boceto.tree { name = name, root = { "Sit", guard = "hit.amount > 1" } }))
      end
    end
    start(top .. "/base")
    change(top .. "/base", function(repo)
      assert(repo:add("event", "hit", { fields = { { "amount", "number" } } }))
      hurt "Old"(repo)
    end)
    change(support.copy(top .. "/base", top .. "/theirs"), hurt "New")
    change(support.copy(top .. "/base", top .. "/ours"), function(repo)
      assert(repo:rename("event", "hit", "struck"))
      assert(repo:rename("field", "amount", "harm", { owner = "struck" }))
    end)
    command(top, "merge", "base", "ours", "theirs")
    assert.matches("struck.harm > 1", outline(top .. "/ours", "New"))
  end)

  it("follows two names that are swapped", function()
    local top = versions(use_all, function(repo)
      assert(repo:rename("action", "Kick", "Spare"))
      assert(repo:rename("action", "Walk", "Kick"))
      assert(repo:rename("action", "Spare", "Walk"))
    end)
    assert.equal(0, command(top, "merge", "base", "ours", "theirs").status)
    assert.matches("%[near%] Walk\n    Kick %(speed = 2%)", outline(top .. "/ours", "Scout"))
  end)

  it("follows renamed variants, and takes neither a copy nor another parameter for a rename", function()
    local repo <close> =
      assert(boceto.create(support.temp_folder(), { actions = { { "Walk", parameters = { "speed" } } } }))
    local function snapshot()
      local found = { ["g.gm.xml"] = support.read(repo.path .. "/" .. repo.stored.file) }
      for _, name in ipairs(support.list(repo.path .. "/behaviours")) do
        found["behaviours/" .. name] = support.read(repo.path .. "/behaviours/" .. name)
      end
      return found
    end
    local root = { "Walk", args = { speed = "pace" } }
    assert(repo:save(boceto.tree { name = "Guard", constants = { { "pace", value = 1 } }, root = root }))
    for name, pace in pairs { Elite = 3, Rookie = 0.5 } do
      assert(repo:save(boceto.variant { name = name, of = "Guard", constants = { pace = pace } }))
    end
    local base = snapshot()
    assert(repo:copy("behaviour", "Elite", "Twin"))
    for _, name in ipairs { "Guard", "Elite", "Rookie" } do
      assert(repo:rename("behaviour", name, name .. "2"))
    end
    local function renames()
      local found = {}
      for _, rename in ipairs(merge.renames(base, snapshot())) do
        found[rename.name] = rename.new
      end
      return found
    end
    assert.same({ Guard = "Guard2", Rookie = "Rookie2" }, renames())
    base = snapshot()
    assert(repo:delete("parameter", "speed", { owner = "Walk" }))
    assert(repo:add("parameter", "angle", {}, { owner = "Walk" }))
    assert.same({}, renames())
  end)

  it("merges the lists of what is generated", function()
    local line = '{"target":"lua","behaviours":["%s"]}\n'
    local top = support.temp_folder { base = "", ours = line:format "A", theirs = line:format "B" }
    assert.equal(0, command(top, "merge", "--path=game/generate.jsonl", "base", "ours", "theirs").status)
    assert.matches('^{[^<]*"A"[^<]*"B"[^<]*$', support.read(top .. "/ours"))
  end)

  it("leaves ours alone, with status 2, if a version cannot be read or is of another sort", function()
    local top = versions(set_condition "health > 1", function() end)
    local file = "/behaviours/Guard.eco.xml"
    local before = support.read(top .. "/ours" .. file)
    for _, theirs in ipairs {
      support.write(top .. "/torn.xml", before:sub(1, 300)),
      "base/base.gm.xml",
      "absent",
    } do
      assert.equal(2, command(top, "merge", "base" .. file, "ours" .. file, theirs).status)
      assert.equal(before, support.read(top .. "/ours" .. file))
    end
  end)
end)
