local boceto = require "boceto"
local game = require "spec.files.game"
local support = require "spec.support"

local function newer(xml)
  return (xml:gsub("urn:boceto:1", "urn:boceto:3"))
end

local function assert_refused(file, value, message, code)
  assert.is_nil(value)
  assert.matches(file .. "[:%d]*: .*format version [23]", message)
  assert(code == "version" or code == "broken", code) -- maintenance has its own code
end

describe("a later format #plain", function()
  local CAPTAIN = game.BEHAVIOUR:gsub("Guardián", "Capitán")

  local function captain()
    return boceto.machine { name = "Capitán", states = { { "Go", action = "Acción" } } }
  end

  for _, file in ipairs { "Capitán.eco.xml", "other.eco.xml" } do
    it("in the behaviour " .. file .. " stops whatever would have to know it", function()
      local repo <close> = game.open { ["behaviours/" .. file] = newer(CAPTAIN) }
      local before = game.contents(repo.path)
      assert_refused(file, repo:get "Capitán")
      assert_refused(file, repo:save(captain()))
      assert_refused(file, repo:save(captain(), { replace = true }))
      assert_refused(file, repo:delete("behaviour", "Capitán", { force = true }))
      assert_refused(file, repo:rename("action", "Acción", "Canción"))
      assert_refused(file, repo:copy("behaviour", "Guardián", "Capitán"))
      assert.same(before, game.contents(repo.path))
    end)
  end

  it("in UTF-16 keeps its name too", function()
    local wide = ("\u{FEFF}" .. newer(CAPTAIN):gsub("UTF%-8", "UTF-16")):gsub(
      utf8.charpattern,
      function(letter)
        return ("<I2"):pack(utf8.codepoint(letter))
      end
    )
    local repo <close> = game.open { ["behaviours/other.eco.xml"] = wide }
    assert_refused("other.eco.xml", repo:save(captain()))
  end)

  it("in a behaviour leaves the others usable", function()
    local repo <close> = game.open { ["behaviours/Capitán.eco.xml"] = newer(CAPTAIN) }
    local result = support.boceto { "-C", repo.path, "search", "Acción" }
    assert.matches("Guardián", result.stdout)
    assert.matches("Capitán.eco.xml:2: .*format version 3", result.stderr)
    assert(repo:set({ "Guardián" }, { description = "new" }))
  end)

  it("that arrives after a file was read is not overwritten", function()
    local repo <close> = game.open()
    local keeper = assert(repo:get "Guardián")
    assert(repo:set({ "Guardián" }, { description = "undo me" }))
    support.write(repo.path .. "/behaviours/Guardián.eco.xml", newer(game.BEHAVIOUR))
    support.write(repo.path .. "/game.gm.xml", newer(game.MODEL))
    local before = game.contents(repo.path)
    assert.is_nil(repo:save(keeper))
    assert.is_nil(repo:save(keeper, { replace = true }))
    assert.is_nil(repo:declare { actions = { "Run" } })
    assert.is_nil(repo:undo())
    assert_refused("game.gm.xml", boceto.open(repo.path))
    assert.same(before, game.contents(repo.path))
  end)

  it("in a scenario stops maintenance, and is not replaced", function()
    local repo <close> = game.open { ["tests/a.jsonl"] = '{"$behaviour": "Guardián", "$version": 2}\n' }
    local before = game.contents(repo.path)
    assert_refused("a.jsonl", repo:rename("behaviour", "Guardián", "Capitán"))
    local scenario = { behaviour = "Guardián", ticks = {} }
    assert_refused("a.jsonl", repo:save_scenario("a", scenario, { replace = true }))
    assert.same(before, game.contents(repo.path))
    assert.matches('"$version": 1', support.read(assert(repo:save_scenario("b", scenario))), 1, true)
  end)

  it("in the journal stops changes and undo", function()
    local repo <close> = game.open { [".boceto-journal/last"] = "boceto journal 2\n" }
    local before = game.contents(repo.path)
    assert_refused("last", repo:undo())
    assert_refused("last", repo:save(captain()))
    assert.same(before, game.contents(repo.path))
  end)

  it("in the record of generated files stops even --force", function()
    local repo <close> = game.open()
    assert(repo:write_generated { a = "a" })
    local record = repo.path .. "/generated/.boceto-generated"
    support.write(record, (support.read(record):gsub("\nversion 1\n", "\nversion 2\n")))
    assert_refused("generated", repo:write_generated({ a = "b" }, nil, { force = true }))
    assert.equal("a", support.read(repo.path .. "/generated/a"))
  end)

  it("in a compiled behaviour is not compiled over, nor is another kind of file", function()
    local folder = game.folder { ["notes.txt"] = "mine" }
    local function compile(...)
      return support.boceto({ "compile", "Guardián", "-o", ... }, { cwd = folder })
    end
    assert.equal(0, compile("a.boc").status)
    assert.equal(0, compile("a.boc").status)
    local bytes = support.read(folder .. "/a.boc")
    local body = bytes:sub(1, 4) .. "\4" .. bytes:sub(6, -9)
    support.write(
      folder .. "/a.boc",
      body .. ("<i8"):pack(tonumber(require("boceto.core").checksum(body), 16))
    )
    local before = game.contents(folder)
    assert.matches("^a.boc: .*format version 4", compile("a.boc", "--force").stderr)
    assert.matches("^notes.txt: is not a compiled behaviour", compile("notes.txt").stderr)
    assert.same(before, game.contents(folder))
    assert.equal(0, compile("notes.txt", "--force").status)
    assert.equal(bytes, support.read(folder .. "/notes.txt"))
  end)
end)
