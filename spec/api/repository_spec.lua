local boceto = require "boceto"
local core = require "boceto.core"
local files = require "boceto.host.files"
local library = require "spec.support.library"
local support = require "spec.support"

local function user_of(name, used)
  return boceto.machine { name = name, states = { { use = used } } }
end

local function failure(...)
  local value, message, code = ...
  assert.is_nil(value)
  return code .. ": " .. message
end

describe("a repository", function()
  it("gives back what was saved", function()
    local repo = assert(boceto.open(library.create({ library.keeper "b", library.keeper "A" }).path))
    assert.same({ "A", "b" }, repo:names())
    assert.is_true(library.keeper "A" == repo:get "A")
    assert.is_true(library.keeper "A" == boceto.load(repo.path .. "/behaviours/A.eco.xml"))
  end)

  it("says why a folder does not open", function()
    local folder = support.temp_folder()
    assert.matches("no such folder", failure(boceto.open(folder .. "/none")))
    assert.matches("not a repository", failure(boceto.open(folder)))
    support.write(folder .. "/a.gm.xml", "<")
    assert.matches("^syntax: .*a.gm.xml:1: ", failure(boceto.open(folder)))
    support.write(folder .. "/b.gm.xml", "<")
    assert.matches("several game models: a.gm.xml, b.gm.xml", failure(boceto.open(folder)))
    assert.matches("^exists", failure(boceto.create(folder)))
  end)

  it("suggests a name, for `get` and for a reference", function()
    local repo = library.create { library.keeper(), user_of("Team", "Keepr") }
    assert.matches("^unknown: .*'Keepr' %(did you mean 'Keeper'%?%)$", failure(repo:get "Keepr"))
    assert.matches("Team.eco.xml:%d+: .*'Keepr' %(did you mean 'Keeper'%?%)$", failure(repo:plan "Team"))
  end)

  it("finds a name in either Unicode form", function()
    assert(library.create({ library.keeper "Porter\u{ED}a" }):get "Porteri\u{301}a")
  end)

  it("replaces only what it loaded, unless told to", function()
    local repo = library.create { library.keeper() }
    assert.matches("^exists", failure(repo:save(library.keeper())))
    assert.matches("^exists", failure(repo:save(repo:get("Keeper"):copy())))
    local keeper = assert(repo:get "Keeper")
    for _, description in ipairs { "one", "two" } do
      keeper.description = description
      assert(repo:save(keeper))
      assert.equal(description, repo:get("Keeper").description)
    end
    assert(repo:save(library.keeper(), { replace = true }))
    assert.is_true(library.keeper() == repo:get "Keeper")
    assert.same({ "Keeper.eco.xml" }, support.list(repo.path .. "/behaviours"))
  end)

  it("keeps the old behaviour when one is saved under a new name", function()
    local repo = library.create { library.keeper() }
    local keeper = assert(repo:get "Keeper")
    keeper.name = "Second"
    assert(repo:save(keeper))
    assert.same({ "Keeper", "Second" }, repo:names())
  end)

  it("stores nothing that is wrong", function()
    local repo = library.create { user_of("A", "B") }
    local wrong = library.keeper()
    wrong.transitions[1].when = "cankick"
    assert.matches("did you mean 'canKick'", failure(repo:save(wrong)))
    assert.matches("no name", failure(repo:save(boceto.machine { states = { "A" } })))
    assert.matches("^cycle: .*B %-> A %-> B", failure(repo:save(user_of("B", "A"))))
    assert.same({ "A" }, repo:names())
  end)

  it("gives any name a safe file of its own", function()
    local names = { "a", "A", "../a", "a/b", "a b", "a:b", ".", "CON", "É", "é", ("守"):rep(300), "-rf" }
    local repo, folded = library.create(), {}
    for _, name in ipairs(names) do
      local file = assert(repo:save(library.keeper(name))):sub(#repo.path + #"/behaviours/" + 1)
      assert.is_nil(file:find "^[.-]" or file:find "[/: ]" or file:find "^CON%." or folded[core.fold(file)])
      folded[core.fold(file)] = true
    end
    table.sort(names)
    assert.same(names, assert(boceto.open(repo.path)):names())
  end)

  it("does not write an unchanged file", function()
    local repo = assert(boceto.open(support.copy(support.shared "data/eco/Test3")))
    local function stamps()
      return {
        (assert(files.stamp(repo.path .. "/Test3.gm.xml"))),
        (assert(files.stamp(repo.path .. "/behaviours"))),
      }
    end
    local before = stamps()
    assert(repo:save(assert(repo:get "simpletest")))
    assert(repo:save_model())
    assert.same(before, stamps())
  end)

  it("gives the game model's declarations the lines that they were saved at", function()
    local repo = library.create()
    local function assert_lines()
      local opened <close> = assert(boceto.open(repo.path))
      assert.same(assert(opened:check()), assert(repo:check()))
    end
    assert(repo:declare { sensors = { { "whistle", "boolean" } } })
    assert_lines()
    table.insert(repo.model.sensors, 1, { "first", "number" })
    assert(repo:save_model())
    assert_lines()
    assert(repo:rename("sensor", "whistle", "horn"))
    assert_lines()
    assert(repo:transaction(function()
      local first = table.remove(repo.model.sensors, 1)
      assert(repo:save_model())
      table.insert(repo.model.sensors, 1, first)
    end, { dry_run = true }))
    assert_lines()
    repo.model = { sensors = { { "only", "number" } } }
    assert(repo:save_model())
    assert_lines()
  end)

  it("keeps a file's comments through an edit", function()
    local repo = library.create()
    local path = assert(repo:save(library.keeper()))
    library.edit(path, "<nodos>", "<!-- mine --><nodos>")
    local keeper = assert(repo:get "Keeper")
    table.insert(keeper.states, { "Extra", action = "Kick" })
    assert(repo:save(keeper))
    assert.matches("<!-- mine -->", support.read(path), 1, true)
    assert.is_true(keeper == repo:get "Keeper")
  end)

  it("never overwrites a file that changed since it was read", function()
    local repo = library.create { library.keeper() }
    local keeper, path = assert(repo:get "Keeper"), repo.path .. "/behaviours/Keeper.eco.xml"
    library.edit(path, "Covers", "Guards")
    keeper.description = "mine"
    assert.matches("^conflict: .*changed on disk", failure(repo:save(keeper)))
    assert.matches("^Guards", repo:get("Keeper").description)
    repo.model.description = "mine"
    library.edit(repo.path .. "/game.gm.xml", "score", "goals")
    assert.matches("^conflict", failure(repo:declare { actions = { "Run" } }))
  end)

  it("passes over broken behaviours, and reports each", function()
    local repo = library.create { library.keeper(), library.keeper "Twin", library.keeper "Unknown" }
    local folder = repo.path .. "/behaviours/"
    support.write(folder .. "bad.eco.xml", "<compCompuesto")
    support.write(folder .. "twin2.eco.xml", support.read(folder .. "Twin.eco.xml"))
    library.edit(folder .. "Unknown.eco.xml", '"Kick"', '"Kik"')
    local names, codes = {}, {}
    local function note(problem)
      codes[problem.file:sub(#folder + 1)] = problem.code
    end
    for behaviour in repo:each { on_problem = note } do
      names[#names + 1] = behaviour.name
    end
    assert.same({ "Keeper" }, names)
    assert.same(
      { ["bad.eco.xml"] = "syntax", ["twin2.eco.xml"] = "duplicate", ["Unknown.eco.xml"] = "unknown" },
      codes
    )
    assert.matches("^duplicate", failure(repo:get "Twin"))
    assert.matches("bad.eco.xml:1: ", failure(repo:get "bad"))
  end)

  it("declares every part of a game model", function()
    local repo = library.create()
    assert(repo:declare {
      sensors = { { "canKick", description = "In reach" } },
      actuators = { { "kick", arity = 0 } },
      actions = {
        { "Kick", bodies = { world = "kick()" } },
        { "Go", parameters = { { "speed", default = 1 } } },
      },
      properties = { { "Attacker", min = 0, max = 5 } },
      messages = { { "pass", fields = { "x", "y" } } },
      team = { { "alarm", "boolean" } },
    })
    assert(repo:declare { actions = { { "Kick", bodies = { csharp = "Kick();" } } } })
    local again = assert(boceto.open(repo.path))
    assert.same(repo.model, again.model)
    assert.same(
      { name = "canKick", type = "boolean", description = "In reach", bodies = {} },
      again.model.sensors[1]
    )
    assert.same({ world = "kick()", csharp = "Kick();" }, again:declaration("action", "Kick").bodies)
    assert.same({ "Go", "y" }, { again.model.actions[3].name, again.model.messages[1].fields[2].name })
  end)

  it("is as it was after a declaration that is refused", function()
    local repo = library.create()
    assert.matches(
      "repository_spec.lua:%d+: .*'type'",
      failure(repo:declare { actions = { "Go" }, sensors = { "x" } })
    )
    assert.same(boceto.open(repo.path).model, repo.model)
    assert.equal(2, #repo.model.actions)
  end)

  it("raises when it is misused or closed", function()
    local repo = library.create()
    local _, message = pcall(function()
      repo:save(library.keeper(), { replce = true })
    end)
    assert.matches("repository_spec.lua:%d+: no option 'replce' %(did you mean 'replace'%?%)", message)
    _, message = pcall(function()
      repo:each { purpose = "runing" }
    end)
    assert.matches("repository_spec.lua:%d+: no purpose 'runing' %(did you mean 'running'%?%)", message)
    for _, method in ipairs { "each", "list", "stats" } do
      _, message = pcall(function()
        repo[method](repo, { on_problem = "print" })
      end)
      assert.matches("repository_spec.lua:%d+: the option 'on_problem' must be a function", message)
    end
    do
      local _ <close> = repo
    end
    repo:close()
    assert.error_matches(function()
      repo:names()
    end, "the repository is closed")
  end)
end)
