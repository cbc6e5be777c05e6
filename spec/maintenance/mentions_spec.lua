local boceto = require "boceto"
local library = require "spec.support.library"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local repo

local function scenario(name, behaviour, first, second)
  local text =
    '{"$behaviour": "%s"}\n{"$expect": {"active": %s}}\n{"canKick": true, "$expect": {"active": %s}}\n'
  return support.write(("%s/tests/%s.jsonl"):format(repo.path, name), text:format(behaviour, first, second))
end

before_each(function()
  repo = library.create {
    library.keeper(),
    library.keeper "Twin",
    boceto.machine { name = "Team", states = { { "Cover", use = "Keeper" } } },
  }
  scenario("keeper", "Keeper", '["Cover"]', '["Clear"]')
  scenario("twin", "Twin", '["Cover"]', '["Clear"]')
  scenario("team", "Team", '["Cover", "Cover"]', '["Cover", "Clear"]')
  assert.equal(3, repo:test().passed)
end)

after_each(function()
  repo:close()
end)

describe("uses", function()
  it("counts scenarios and line-ups", function()
    support.write(repo.path .. "/teams/Red.txt", "Twin\nKeeper\n")
    local function places(...)
      return tables.map(assert(repo:uses(...)), function(use)
        return ("%s %s"):format(use.part, use.behaviour or use.path .. ":" .. use.line)
      end)
    end
    assert.same({ "state Team", "scenario tests/keeper.jsonl:1", "line-up teams/Red.txt:2" }, places "Keeper")
    assert.equal("scenario tests/twin.jsonl:3", table.remove(places("sensor", "canKick")))
    assert.equal("unknown", select(3, repo:uses "$expect"))
  end)
end)

describe("a rename", function()
  it("lets no variable hide a team variable", function()
    assert(repo:declare { team = { { "kills", "number" } } })
    assert(repo:save(boceto.tree { name = "Own", variables = { "x" }, root = "Kick" }))
    assert.equal("exists", select(3, repo:rename("variable", "x", "kills", { owner = "Own" })))
  end)

  it("reports each line of each script that has the name, but for generated code", function()
    support.write(repo.path .. "/world/deep/a.lua", "-- Twin\r\nlocal Twins\r\nreturn 'Twin'\r\n")
    support.write(repo.path .. "/tidy.lua", "repo:get 'Twin'")
    assert(repo:write_generated { ["twin.lua"] = "-- Twin" })
    local notes = tables.map(assert(repo:rename("behaviour", "Twin", "Double")).notes, function(note)
      return note.file:sub(#repo.path + 2) .. ":" .. note.line
    end)
    assert.same({ "tidy.lua:1", "world/deep/a.lua:1", "world/deep/a.lua:3" }, notes)
  end)
end)

describe("renaming a state", function()
  it("carries along the scenarios that run it, and leaves its namesakes", function()
    support.output {
      support.program,
      "-C",
      repo.path,
      "rename",
      "state",
      "Cover",
      "Guard",
      "--owner",
      "Keeper",
    }
    assert.matches('["Cover", "Guard"]', support.read(repo.path .. "/tests/team.jsonl"), 1, true)
    assert.equal(3, repo:test().passed)
    assert.equal("exists", select(3, repo:rename("state", "Guard", "Clear", { owner = "Keeper" })))
  end)

  it("does so in a save too, even if two states swap names, and in the same transaction", function()
    local keeper = repo:get "Keeper"
    keeper:rename_state("Cover", "x")
    keeper:rename_state("Clear", "Cover")
    keeper:rename_state("x", "Clear")
    assert(repo:save(keeper))
    assert.equal(3, repo:test().passed)
    assert(repo:undo())
    assert.equal(3, repo:test().passed)
  end)

  it("tells it from a state that has the same id in another level", function()
    local nested = { { "Cover", states = { "In" } }, { "Clear", states = { "Out" } } }
    assert(repo:save(
      boceto.machine {
        name = "Twin",
        states = nested,
        transitions = { { "Cover", "Clear", when = "canKick" } },
      },
      { replace = true }
    ))
    scenario("twin", "Twin", '["Cover", "In"]', '["Clear", "Out"]')
    local twin = repo:get "Twin"
    twin:rename_state("In", "Inner")
    assert(repo:save(twin))
    assert.equal(3, repo:test().passed)
  end)

  it("does so when the behaviour is brought back from a copy", function()
    local folder = support.temp_folder() .. "/copy"
    support.copy(repo.path, folder)
    support.output { support.program, "-C", folder, "rename", "state", "Clear", "Boot", "--owner", "Keeper" }
    assert(repo:bring(folder, "Keeper", { replace = true }))
    assert.equal(3, repo:test().passed)
  end)

  it("does not make scenarios agree with whatever else the save changes", function()
    local keeper = repo:get "Keeper"
    keeper:rename_state("Clear", "Boot")
    keeper.transitions[1].when = "false"
    assert(repo:save(keeper))
    assert.matches('["Boot"]', support.read(repo.path .. "/tests/keeper.jsonl"), 1, true)
    assert.equal(2, repo:test().failed)
  end)
end)
