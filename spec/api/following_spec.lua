local boceto = require "boceto"
local lfs = require "lfs"
local library = require "spec.support.library"
local support = require "spec.support"
local workers = require "boceto.host.workers"

local repo, model_file, bytes

local function put(file, name)
  support.write(
    repo.path .. "/behaviours/" .. file,
    (bytes:gsub('nombre="Keeper"', ('nombre="%s"'):format(name)))
  )
end

local function problems()
  local found = {}
  repo:list {
    on_problem = function(problem)
      found[problem.file:sub(#repo.path + 2)] = problem.code
    end,
  }
  return found
end

before_each(function()
  repo = library.create { library.keeper() }
  model_file, bytes = repo.path .. "/game.gm.xml", support.read(repo.path .. "/behaviours/Keeper.eco.xml")
  repo:names()
  repo:names() -- from the second look on, the folders are watched
end)

after_each(function()
  repo:close()
end)

describe("an open repository", function()
  it("follows its game model", function()
    support.output { support.program, "-C", repo.path, "rename", "sensor", "canKick", "near" }
    assert.equal("near", repo.model.sensors[1].name)
    assert.equal(1, #repo:list())
    assert.matches("no sensor 'canKick'", select(2, repo:save(library.keeper "Stale")))
  end)

  it("follows a game model that moves to another file", function()
    os.rename(model_file, repo.path .. "/other.gm.xml")
    assert(repo:declare { actions = { "Run" } })
    assert.same({ "other", false }, { repo.name, support.exists(model_file) })
  end)

  it("fails as opening would while the game model cannot be read, and then goes on", function()
    local sound = support.read(model_file)
    support.write(model_file, "<<<<<<< HEAD\n" .. sound)
    local fault = select(2, boceto.open(repo.path))
    assert.same(
      { fault, fault },
      { (select(2, repo:plan "Keeper")), (select(2, repo:save(library.keeper "New"))) }
    )
    support.write(model_file, sound)
    assert(repo:plan "Keeper")
  end)

  it("keeps unsaved edits to the game model, but sees and checks the library by the file", function()
    local warnings = {}
    repo.on_warning = function(message)
      warnings[#warnings + 1] = message
    end
    repo.model.description = "Mine"
    support.output { support.program, "-C", repo.path, "rename", "sensor", "canKick", "near" }
    assert.same({ 1, "Mine" }, { #repo:list(), repo.model.description })
    assert.is_nil(repo:save(library.keeper "Stale"))
    assert.equal("conflict", select(3, repo:save_model()))
    assert.equal("conflict", select(3, repo:trace("Keeper", { {} })))
    assert.equal(1, #warnings)
    repo.model = nil
    assert.equal("near", repo.model.sensors[1].name)
  end)

  it("loses no news of its files to a worker, nor a worker to it", function()
    put("New.eco.xml", "New")
    local seen = {}
    workers.each({ 1, 2 }, 2, function()
      return repo:names()
    end, function(names, job)
      seen[job] = names
    end)
    seen[3] = repo:names()
    assert.same({ { "Keeper", "New" }, { "Keeper", "New" }, { "Keeper", "New" } }, seen)
  end)
end)

describe("behaviours in subfolders", function()
  it("are followed as they and their folders come, change, move and go", function()
    local function expect(names)
      local fresh <close> = assert(boceto.open(repo.path))
      assert.same({ names, names }, { repo:names(), fresh:names() })
    end
    put("a/b/Orc.eco.xml", "Orc")
    expect { "Keeper", "Orc" }
    put("a/b/Orc.eco.xml", "Elf")
    assert.equal("Elf", assert(repo:get "Elf").name)
    os.rename(repo.path .. "/behaviours/a", repo.path .. "/behaviours/c")
    expect { "Elf", "Keeper" }
    put("c/Twin.eco.xml", "Elf")
    assert.equal("duplicate", select(3, repo:get "Elf"))
    support.output { "rm", "-r", repo.path .. "/behaviours/c" }
    expect { "Keeper" }
  end)

  it("keep their folders when they swap names, and when they are brought", function()
    put("enemies/Orc.eco.xml", "Orc")
    assert(repo:transaction(function()
      assert(repo:rename("behaviour", "Keeper", "T") and repo:rename("behaviour", "Orc", "Keeper"))
      assert(repo:rename("behaviour", "T", "Orc"))
    end))
    local other <close> = library.create()
    assert(other:bring(repo))
    for _, holder in ipairs { repo, other } do
      assert.same({ "Keeper.eco.xml" }, support.list(holder.path .. "/behaviours/enemies"))
    end
  end)

  it("stay there through a rename, a copy and an undo", function()
    put("enemies/Orc.eco.xml", "Orc")
    assert(repo:rename("sensor", "canKick", "near") and repo:rename("behaviour", "Orc", "Ogre"))
    assert(repo:copy("behaviour", "Ogre", "Troll"))
    assert.same({ "Ogre.eco.xml", "Troll.eco.xml" }, support.list(repo.path .. "/behaviours/enemies"))
    assert.equal("near", repo:get("Troll").transitions[1].when)
    assert(repo:undo() and repo:undo())
    assert.same({ "Orc.eco.xml" }, support.list(repo.path .. "/behaviours/enemies"))
  end)
end)

describe("what is under behaviours/ and is not read", function()
  it("is reported by listing, checking and renaming, and stops none of them", function()
    put("old/Elf.XML", "Elf")
    put("notes.txt", "Notes")
    assert(lfs.link(support.temp_folder(), repo.path .. "/behaviours/linked", true))
    assert.same({ ["behaviours/old/Elf.XML"] = "ignored", ["behaviours/linked"] = "ignored" }, problems())
    assert.matches(
      "Elf.XML:1: warning: is not read",
      support.output { support.program, "-C", repo.path, "check" }
    )
    assert.matches("Elf.XML$", assert(repo:rename("sensor", "canKick", "near")).notes[2].file)
  end)

  it("stops a rename if it is a folder that may hide a user", function()
    local deep = ("a/"):rep(17)
    put(deep .. "Elf.eco.xml", "Elf")
    assert.same({ ["behaviours/" .. deep:sub(1, -2)] = "limit" }, problems())
    assert.equal("broken", select(3, repo:rename("sensor", "canKick", "near")))
  end)
end)
