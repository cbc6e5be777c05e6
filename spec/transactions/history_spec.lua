local boceto = require "boceto"
local core = require "boceto.core"
local history = require "boceto.store.journal.history"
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

local function labels()
  return tables.map(assert(repo:history()), function(step)
    return step.label .. (step.undone and "!" or "")
  end)
end

local function command(...)
  local result = support.boceto { "-C", folder, ... }
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

local function run(source)
  command("run", support.write(support.temp_folder() .. "/s.lua", source))
end

local function limit(name, value)
  local usual = history.limits[name]
  history.limits[name] = value
  finally(function()
    history.limits[name] = usual
  end)
end

describe("the history", function()
  it("goes back a hundred transactions, and forward again", function()
    local states = { [0] = old }
    for i = 1, 100 do
      assert(library.describe(repo, "B" .. i % 2 + 1, "v" .. i))
      states[i] = library.contents(folder)
    end
    for i = 99, 0, -1 do
      assert(repo:undo())
      assert.same(states[i], library.contents(folder))
    end
    assert.equal("unknown", select(3, repo:undo()))
    for i = 1, 100 do
      assert(repo:redo())
      assert.same(states[i], library.contents(folder))
    end
    assert.equal("unknown", select(3, repo:redo()))
  end)

  it("is listed newest first, and a new transaction drops what is undone", function()
    assert(repo:delete("behaviour", "B1"))
    assert(repo:add("sensor", "x"))
    command "undo"
    assert.same({ "add sensor x!", "delete behaviour B1" }, labels())
    assert.matches("^2 .* 1 file +add sensor x %(undone%)\n1 .* delete behaviour B1\n$", command "history")
    assert.equal("game.gm.xml\n", command "redo")
    command "undo"
    assert(repo:add("sensor", "y"))
    assert.same({ "add sensor y", "delete behaviour B1" }, labels())
    assert.same({ 3, { "game.gm.xml" } }, { repo:history()[1].id, repo:history()[1].files })
  end)

  it("keeps to its number of steps", function()
    limit("steps", 2)
    for _, name in ipairs { "a", "b", "c" } do
      assert(repo:add("sensor", name))
    end
    assert.same({ "add sensor c", "add sensor b" }, labels())
  end)

  it("keeps to its size, but for the newest step", function()
    limit("bytes", 5000)
    assert(repo:add("sensor", "a"))
    assert(library.describe(repo, "B1", ("x"):rep(6000)))
    assert.same({ "save B1" }, labels())
  end)

  it("redoes nothing over a file that has changed since", function()
    assert(library.describe(repo, "B1", "new"))
    assert(repo:undo())
    support.write(folder .. "/behaviours/B1.eco.xml", old["behaviours/B1.eco.xml"] .. "\n")
    assert.matches("B1.eco.xml: has changed since, so nothing is redone", select(2, repo:redo()))
  end)

  it("keeps a step whole while another branch is checked out", function()
    assert(library.describe(repo, "B1", "new"))
    local path = folder .. "/behaviours/B1.eco.xml"
    local new = support.read(path)
    support.write(path, old["behaviours/B1.eco.xml"])
    assert.equal("conflict", select(3, repo:undo()))
    support.write(path, new)
    assert(repo:undo())
    assert.same(old, library.contents(folder))
  end)

  it("takes back one older step, and that again", function()
    local id = assert(repo:delete("behaviour", "B1")).changes.id
    assert(repo:add("sensor", "x"))
    local back = assert(repo:revert(id))
    assert.same({ { "B1", "B2" }, 1 }, { repo:names(), #repo.model.sensors })
    command("undo", tostring(back.id))
    assert.same({ "B2" }, repo:names())
    assert.equal("unknown", select(3, repo:revert(99)))
  end)

  it("undoes the one transaction that version 1.0 kept", function()
    local file = "behaviours/Gone.eco.xml"
    local bytes = old["behaviours/B1.eco.xml"]:gsub("B1", "Gone")
    local body = ("<s4BI4"):pack("delete Gone", 0, 1) .. ("<s4Bs4s4"):pack(file, 1, bytes, "")
    support.write(
      folder .. "/.boceto-journal/last",
      ("boceto journal 1\n%s\n%s"):format(core.checksum(body), body)
    )
    run 'assert(repo:add("sensor", "x"))'
    assert.same({ "add sensor x", "delete Gone" }, labels())
    assert(repo:undo() and repo:undo())
    assert.same(tables.copy(old, { [file] = bytes }), library.contents(folder))
  end)
end)

describe("a script", function()
  it("is one step, however many transactions it makes", function()
    assert(repo:add("sensor", "before"))
    old = library.contents(folder)
    run [[
      for i = 1, 3 do assert(repo:copy("behaviour", "B1", "C" .. i)) end
      assert(repo:rename("behaviour", "C1", "D") and repo:delete("behaviour", "B2") and repo:add("sensor", "x"))
    ]]
    local new = library.contents(folder)
    assert.matches("^run .*s.lua$", labels()[1])
    command "undo"
    assert.same(old, library.contents(folder))
    command "redo"
    assert.same(new, library.contents(folder))
  end)

  it("gives its name to a transaction that has no label", function()
    run [[assert(repo:transaction(function() assert(repo:add("sensor", "x")) end))]]
    assert.matches("^run .*s.lua$", labels()[1])
  end)

  it("undoes its own transactions one at a time", function()
    run [[
      assert(repo:add("sensor", "a") and repo:add("sensor", "b") and repo:add("sensor", "c"))
      assert(repo:undo() and repo:undo() and repo:redo() and repo:add("sensor", "d"))
    ]]
    assert.same({ "a", "b", "d" }, tables.keys(tables.by_name(repo.model.sensors)))
    command "undo"
    assert.same(old, library.contents(folder))
  end)

  it("is not undone across an edit that was made to one of its files meanwhile", function()
    run [[
      assert(repo:set("B1", { description = "first" }))
      io.open(repo.path .. "/behaviours/B1.eco.xml", "a"):write("<!-- mine -->\n"):close()
      assert(repo:set("B1", { description = "second" }))
    ]]
    assert(repo:undo())
    assert.matches("first.*mine", support.read(folder .. "/behaviours/B1.eco.xml"))
    assert.equal("conflict", select(3, repo:undo()))
  end)
end)
