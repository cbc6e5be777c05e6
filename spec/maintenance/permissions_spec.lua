local boceto = require "boceto"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local library = require "spec.support.library"
local support = require "spec.support"

local repo

local function mode(name, of)
  return ("%o"):format(files.permissions(("%s/behaviours/%s.eco.xml"):format((of or repo).path, name)))
end

local function chmod(wanted, name)
  support.output { "chmod", wanted, ("%s/behaviours/%s.eco.xml"):format(repo.path, name) }
end

before_each(function()
  repo = library.create {
    boceto.machine { name = "Secret", states = { { "Plot", description = "hush", states = { "A" } } } },
    boceto.machine { name = "Host", states = { { "In", use = "Secret" } } },
  }
  chmod("640", "Secret")
  chmod("664", "Host")
  support.output { "chmod", "664", repo.path .. "/game.gm.xml" }
end)

after_each(function()
  repo:close()
end)

describe("a behaviour's permissions", function()
  it("go with it through copy, extract, rename and bring", function()
    assert(repo:copy("behaviour", "Secret", "Copy") and repo:extract("Secret", "Plot", "Part"))
    assert(repo:rename("behaviour", "Secret", "Moved"))
    local other <close> = library.create()
    assert(other:bring(repo, "Copy"))
    assert.same(
      { "640", "640", "640", "640", "664" },
      { mode "Copy", mode "Part", mode "Moved", mode("Copy", other), mode "Host" }
    )
  end)

  it("follow it through several moves in one transaction", function()
    assert(repo:transaction(function()
      assert(repo:rename("behaviour", "Secret", "A") and repo:rename("behaviour", "A", "B"))
    end))
    assert.equal("640", mode "B")
  end)

  it("shut the same readers out of a file that it is inlined in, until that is undone", function()
    assert.matches("as private as 'Secret'", assert(repo:inline("Host", "In")).notes[1].message)
    assert.equal("660", mode "Host")
    assert(repo:undo())
    assert.equal("664", mode "Host")
  end)

  it("come back with it in an undo or a redo", function()
    assert(repo:copy("behaviour", "Host", "Copy"))
    chmod("600", "Copy")
    assert(repo:undo() and repo:redo())
    assert(repo:delete("behaviour", { "Secret", "Host", "Copy" }) and repo:undo())
    assert.same({ "600", "640" }, { mode "Copy", mode "Secret" })
  end)

  it("stay closed when a rename is undone", function()
    assert(repo:rename("behaviour", "Host", "Moved"))
    chmod("600", "Moved")
    assert(repo:undo())
    assert.equal("600", mode "Host")
  end)

  it("are not undercut by the cache or the journal", function()
    assert(repo:rename("behaviour", "Secret", "Moved"))
    repo:names()
    repo:close()
    local function holders(...)
      local argv = { "find", repo.path, "-type", "f", ... }
      table.move({ "-exec", "grep", "-l", "hush", "{}", "+" }, 1, 6, #argv + 1, argv)
      return support.run(argv).stdout
    end
    assert.matches("%.boceto/index", holders())
    assert.matches("%.boceto%-journal", holders())
    assert.equal("", holders("-perm", "-004"))
  end)
end)

describe("a name that Windows cannot hold", function()
  it("is told from one that it can", function()
    for _, path in ipairs {
      "con",
      "a/AUX.h",
      "nul .txt",
      "COM¹",
      "lpt1.tar.gz",
      "a:b",
      "a?",
      "a./b",
      "a ",
      "a\\b",
    } do
      assert.is_string(layout.unportable(path), path)
    end
    for _, path in ipairs { "console.h", "com10", "a.con", "año/b c.txt" } do
      assert.is_nil(layout.unportable(path), path)
    end
  end)

  it("is given to no behaviour's file, game model or scenario", function()
    assert.matches("/COM¹_.eco.xml$", repo:save(library.keeper "COM¹"))
    local created <close> = assert(boceto.create(support.temp_folder() .. "/aux"))
    assert.equal("aux_", created.name)
    assert.matches("on Windows", select(2, repo:save_scenario("what?", { behaviour = "Host", ticks = {} })))
  end)
end)
