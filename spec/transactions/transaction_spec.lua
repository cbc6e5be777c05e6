local boceto = require "boceto"
local core = require "boceto.core"
local files = require "boceto.host.files"
local lfs = require "lfs"
local library = require "spec.transactions.library"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local folder, repo, old

before_each(function()
  folder = library.new(2)
  repo, old = assert(boceto.open(folder)), library.contents(folder)
end)

after_each(function()
  repo:close()
end)

local function files_of(changes)
  return tables.map(changes, function(change)
    return change.file
  end)
end

local function change_all()
  assert(repo:declare { actions = { "Run" } })
  assert(library.describe(repo, "B1", "new"))
  assert(repo:delete("behaviour", "B2", { force = true }))
  assert(repo:save(boceto.machine { name = "A", states = { { "Go", action = "Run" } } }))
end

local function assert_old()
  assert.same(old, library.contents(folder))
  assert.same({ { "B1", "B2" }, "old", 1 }, { repo:names(), repo:get("B1").description, #repo.model.actions })
end

describe("a transaction", function()
  it("shows its reads what it has staged, and writes at its end", function()
    local changes = assert(repo:transaction(function()
      change_all()
      assert.same({ "A", "B1" }, repo:names())
      assert.same({ "new", "new" }, { repo:get("B1").description, repo:list()[2].description })
      assert.equal("unknown", select(3, repo:get "B2"))
      assert(repo:plan "A")
      assert.same(old, library.contents(folder))
    end))
    assert.same(
      { "behaviours/A.eco.xml", "behaviours/B1.eco.xml", "behaviours/B2.eco.xml", "game.gm.xml" },
      files_of(changes)
    )
    local now = library.contents(folder)
    for _, change in ipairs(changes) do
      assert.same({ file = change.file, before = old[change.file], after = now[change.file] }, change)
    end
    assert.equal("unknown", select(3, repo:get "B2"))
    assert.same({ "A", "B1" }, repo:names())
  end)

  it("leaves no trace of a dry run, a refusal or an error", function()
    assert.equal(4, #assert(repo:transaction(change_all, { dry_run = true })))
    assert_old()
    local function refuse()
      repo.model.actions[1].name = "Edited in place"
      return nil, "no", "code"
    end
    assert.same({ nil, "no", "code" }, { repo:transaction(refuse) })
    assert.equal("Wait", repo.model.actions[1].name)
    assert.error_matches(function()
      repo:transaction(function()
        change_all()
        error "stop"
      end)
    end, "stop")
    assert_old()
    assert.is_false(support.exists(folder .. "/.boceto-journal"))
  end)

  it("can save for real what a dry run saved", function()
    local behaviour = repo:get "B1"
    behaviour.description = "new"
    local function save()
      return repo:save(behaviour)
    end
    local supposed = repo:transaction(save, { dry_run = true })
    assert.same(tables.copy(supposed, { id = 1 }), repo:transaction(save))
    assert.equal("new", repo:get("B1").description)
  end)

  it("drops only the changes of an inner one that aborts", function()
    local changes = assert(repo:transaction(function()
      assert(library.describe(repo, "B1", "outer"))
      assert.is_nil(repo:transaction(function()
        change_all()
        return nil, "no"
      end))
    end))
    assert.same({ "behaviours/B1.eco.xml" }, files_of(changes))
    assert.equal("outer", repo:get("B1").description)
  end)

  it("keeps the file of a name that is removed and saved again, and gives look-alikes their own", function()
    local changes = assert(repo:transaction(function()
      assert(repo:delete("behaviour", "B1", { force = true }))
      for _, name in ipairs { "B1", "x y", "X Y", "Passing" } do
        assert(repo:save(library.machine(name)))
      end
      assert(repo:delete("behaviour", "Passing", { force = true }))
    end))
    assert.same(
      { "behaviours/B1.eco.xml", "behaviours/X_Y-2.eco.xml", "behaviours/x_y.eco.xml" },
      files_of(changes)
    )
  end)

  it("overwrites nothing that has changed since it was read", function()
    local path = folder .. "/behaviours/B1.eco.xml"
    local _, message, code = repo:transaction(function()
      local stale = repo:get "B1"
      change_all()
      assert.equal("conflict", select(3, repo:save(stale)))
      old["behaviours/B1.eco.xml"] = support.read(path) .. "\n"
      support.write(path, old["behaviours/B1.eco.xml"])
    end)
    assert.equal("conflict", code)
    assert.matches("B1.eco.xml: changed on disk", message)
    assert_old()
  end)

  it("overwrites nothing that changes while it is being written", function()
    local create_file, file = files.create, "game.gm.xml"
    finally(function()
      files.create = create_file
    end)
    old[file] = old[file] .. "\n"
    files.create = function(...)
      support.write(folder .. "/" .. file, old[file])
      return create_file(...)
    end
    assert.equal("conflict", select(3, repo:transaction(change_all)))
    assert_old()
  end)

  it("keeps unsaved edits to the game model when another writer has changed it", function()
    local other <close> = assert(boceto.open(folder))
    repo.model.actions[1].description = "Mine"
    assert(other:declare { actions = { "Theirs" } })
    assert.equal("conflict", select(3, repo:transaction(repo.save_model)))
    assert.equal("Mine", repo.model.actions[1].description)
  end)
end)

describe("undo", function()
  it("takes back the last transaction, once", function()
    assert(repo:transaction(change_all, { label = "all" }))
    assert(repo:save(repo:get "B1")) -- changes nothing, so it is not the last
    assert.equal("all", select(2, repo:undo { dry_run = true }))
    assert.equal(4, #assert(repo:undo()))
    assert_old()
    assert.matches("nothing to undo", select(2, repo:undo()))
  end)

  it("refuses if a file has changed since", function()
    assert(repo:transaction(change_all))
    support.write(folder .. "/behaviours/B2.eco.xml", "mine")
    local now, result = library.contents(folder), support.boceto { "-C", folder, "undo" }
    assert.equal(1, result.status)
    assert.matches("B2.eco.xml: has changed since", result.stderr)
    assert.same(now, library.contents(folder))
  end)
end)

describe("a command that changes the repository", function()
  it("prints the differences with --dry-run, and can be undone", function()
    assert(repo:declare { properties = { { name = "Speed", min = 0, max = 9 } } })
    old = library.contents(folder)
    local source = library.new(3) .. "/behaviours/B3.eco.xml"
    for shown, words in pairs {
      ["properties.Speed"] = { "set", "B1", "--prop", "Speed=2" },
      ["behaviour Copy"] = { "adapt", "Wait", "--from", "B1", "--save", "--name", "Copy" },
      ["behaviour B3"] = { "import", source },
    } do
      local function run(...)
        local argv = { support.program, "-C", folder, table.unpack(words) }
        return support.output(table.move({ ... }, 1, 1, #argv + 1, argv))
      end
      assert.matches(shown, run "--dry-run", 1, true)
      assert.same(old, library.contents(folder))
      run()
      assert.not_same(old, library.contents(folder))
      assert.matches("undone: " .. words[1], support.boceto({ "-C", folder, "undo" }).stderr)
      assert.same(old, library.contents(folder))
    end
  end)

  it("does not tell of a change that could not be written", function()
    support.write(folder .. "/.boceto-journal", "")
    local result = support.boceto { "-C", folder, "adapt", "Wait", "--from", "B1", "--save", "--name", "C" }
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.equal(folder .. "/.boceto-journal: is not a plain folder (delete it)\n", result.stderr)
  end)
end)

describe("the journal", function()
  ---A record that has got as far as B1, and has yet to make `file`.
  local function record(file)
    local body = ("<s4BI4"):pack("", 0, 2)
      .. ("<s4Bs4s4"):pack("behaviours/B1.eco.xml", 2, "", old["behaviours/B1.eco.xml"])
      .. ("<s4Bs4s4"):pack(file, 2, "", "planted")
    return ("boceto journal 1\n%s\n%s"):format(core.checksum(body), body)
  end

  local function open_with(bytes)
    support.write(folder .. "/.boceto-journal/pending", bytes)
    local opened <close> = assert(boceto.open(folder))
    return opened.recovery
  end

  it("is ignored by git", function()
    assert(library.describe(repo, "B1", "new"))
    support.output { "git", "init", "-q", folder }
    assert.not_matches("journal", support.output { "git", "-C", folder, "status", "--porcelain", "-uall" })
  end)

  it("names only game models and behaviours", function()
    assert(lfs.mkdir(folder .. "/.git"))
    for _, file in ipairs {
      "../x.gm.xml",
      folder .. "/../x.gm.xml",
      "behaviours/../../x.eco.xml",
      "behaviours/x\0.eco.xml",
      ".git/config",
      "world.lua",
    } do
      assert.matches("ignored", open_with(record(file)))
    end
    assert.same({ { "game" }, {} }, { support.list(folder .. "/.."), support.list(folder .. "/.git") })
    assert.matches("finished", open_with(record "behaviours/x.eco.xml"))
    assert.equal("planted", support.read(folder .. "/behaviours/x.eco.xml"))
  end)

  it("reaches nothing through a link", function()
    for _, target in ipairs { folder .. "/../outside", folder .. "/.git" } do
      support.write(target .. "/B1.eco.xml", old["behaviours/B1.eco.xml"])
      support.output { "rm", "-r", folder .. "/behaviours" }
      assert(lfs.link(target, folder .. "/behaviours", true))
      assert.matches("ignored", open_with(record "behaviours/x.eco.xml"))
      support.write(folder .. "/.boceto-journal/last", record "behaviours/x.eco.xml")
      assert.equal("invalid", select(3, repo:undo()))
      assert.same({ "B1.eco.xml" }, support.list(target))
    end
  end)

  it("cannot leave the repository by way of tests/", function()
    local outside = support.temp_folder()
    assert(lfs.mkdir(folder .. "/tests"))
    assert(lfs.link(outside, folder .. "/tests/out", true))
    assert(lfs.link(outside .. "/x.jsonl", folder .. "/tests/link.jsonl", true))
    for _, file in ipairs { "tests/../../x.jsonl", "tests/out/x.jsonl", "tests/out/new/x.jsonl", "tests/x.lua" } do
      assert.matches("ignored", open_with(record(file)))
      support.write(folder .. "/.boceto-journal/last", record(file))
      assert.equal("invalid", select(3, repo:undo()))
    end
    open_with(record "tests/link.jsonl")
    support.output { "rm", "-r", folder .. "/tests" }
    assert(lfs.link(outside, folder .. "/tests", true))
    assert.matches("ignored", open_with(record "tests/x.jsonl"))
    assert.same({ { "game" }, {} }, { support.list(folder .. "/.."), support.list(outside) })
    assert(os.remove(folder .. "/tests"))
    assert.matches("finished", open_with(record "tests/deep/x.jsonl"))
    assert.equal("planted", support.read(folder .. "/tests/deep/x.jsonl"))
  end)

  it("is not used if it is a link itself", function()
    local outside = support.temp_folder { pending = "theirs" }
    assert(lfs.link(outside, folder .. "/.boceto-journal", true))
    assert(boceto.open(folder)):close()
    assert.matches("not a plain folder", select(2, library.describe(repo, "B1", "new")))
    assert.same({ "pending" }, support.list(outside))
  end)

  it("is dropped if damaged, and kept if it is of a later version", function()
    local sound = record "behaviours/x.eco.xml"
    for _, bytes in ipairs { "", sound:sub(1, -2), (sound:gsub("planted", "plAnted")) } do
      assert.is_nil(open_with(bytes))
      assert_old()
    end
    for size = 1, #sound - 1, 97 do
      assert.is_nil(open_with(sound:sub(1, size)))
      assert.is_nil(open_with(sound:sub(1, size + 33) .. "\255\255\255\255" .. sound:sub(size + 38)))
    end
    assert.matches("format version 2", open_with "boceto journal 2\n")
    assert.matches("format version 2", select(2, library.describe(repo, "B1", "new")))
  end)

  it("does not keep a read-only repository from opening", function()
    support.write(folder .. "/.boceto-journal/pending", record "behaviours/x.eco.xml")
    support.output { "chmod", "-R", "a-w", folder }
    local argv = { "setpriv", "--bounding-set=-dac_override", support.program, "-C", folder, "list" }
    local is_root = support.output { "id", "-u" } == "0\n" -- who could write all the same
    local result = support.run { table.unpack(argv, is_root and 1 or 3) }
    support.output { "chmod", "-R", "u+w", folder }
    assert.equal(0, result.status)
    assert.matches("B2", result.stdout)
    assert.matches("half made", result.stderr)
  end)
end)
