local boceto = require "boceto"
local library = require "spec.support.library"
local maintenance = require "spec.support.maintenance"
local tables = require "boceto.host.tables"

local repo, before

before_each(function()
  repo = library.create {
    library.keeper(),
    boceto.machine { name = "Team", states = { { "In", use = "Keeper" } } },
  }
  before = maintenance.snapshot(repo.path)
end)

after_each(function()
  assert.same({}, maintenance.changed(repo.path, before))
  repo:close()
end)

local function active()
  return assert(repo:trace("Team", { {} }))[1].active
end

local function found(text)
  return tables.map(assert(repo:search { text = text }), function(hit)
    return hit.name
  end)[1]
end

describe("a view", function()
  it("shows its drafts to references, listings and searches, and then takes them off", function()
    local keeper, new = repo:get "Keeper", library.keeper "New"
    keeper:rename_state("Cover", "Hover")
    new.description = "A zebra"
    local seen = repo:view({ behaviours = { keeper, new } }, function()
      return { active(), repo:names(), found "zebra" }
    end)
    assert.same({ { "In", "Hover" }, { "Keeper", "New", "Team" }, "New" }, seen)
    assert.same({ { "In", "Cover" }, { "Keeper", "Team" } }, { active(), repo:names() })
    assert.not_equal("New", found "zebra")
  end)

  it("links its drafts with its game model", function()
    local model = { sensors = { { "canKick", "boolean" } }, actions = { "Cover Goal", "Kick", "Dive" } }
    local diver = boceto.tree { name = "Diver", root = "Dive" }
    assert.equal(3, #repo:view({ model = model, behaviours = { diver } }, repo.list))
    assert.is_nil(repo:declaration("action", "Dive"))
  end)

  it("has drafts follow a rename, even those that do not link", function()
    local keeper = repo:get "Keeper"
    keeper.transitions[2].when = "score <"
    local drafts = repo:view({ model = repo.model, behaviours = { keeper, repo:get "Team" } }, function()
      assert(repo:rename("sensor", "canKick", "near") and repo:rename("behaviour", "Keeper", "Goalie"))
      return repo:drafts()
    end)
    local goalie, team = table.unpack(drafts.behaviours)
    assert.same({ "near", "Goalie", "near", "score <", "Goalie" }, {
      drafts.model.sensors[1].name,
      goalie.name,
      goalie.transitions[1].when,
      goalie.transitions[2].when,
      team.states[1].use,
    })
  end)

  it("refuses to delete or break what only a draft uses", function()
    repo:view(
      { behaviours = { boceto.tree { name = "New", root = { condition = "score > 1" } } } },
      function()
        assert.matches("'New' uses 'score'", select(2, repo:delete("sensor", "score")))
        assert.matches("'New' would break", select(2, repo:declare { sensors = { { "score", "boolean" } } }))
        assert(repo:delete("behaviour", "New"))
        assert.same({ behaviours = { false } }, repo:drafts())
      end
    )
  end)

  it("can be laid over another", function()
    repo:view({ behaviours = { library.keeper "Outer" } }, function()
      local inner = repo:view({ behaviours = { library.keeper "Inner" } }, function()
        return repo:get "Outer" and repo:drafts().behaviours
      end)
      assert.same({ 1, "Inner", "Outer" }, { #inner, inner[1].name, repo:drafts().behaviours[1].name })
    end)
  end)

  it("is taken off when its function raises", function()
    assert.has_error(function()
      repo:view({ behaviours = { library.keeper "New" } }, error)
    end)
    assert.same({ "Keeper", "Team" }, repo:names())
  end)
end)

describe("a transaction", function()
  it("shows what it has staged to searches", function()
    assert(repo:transaction(function()
      assert(repo:set("Team", { description = "A zebra" }))
      assert.equal("Team", found "zebra")
    end, { dry_run = true }))
    assert.not_equal("Team", found "zebra")
  end)
end)
