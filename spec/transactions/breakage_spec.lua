local boceto = require "boceto"
local breakage = require "boceto.store.breakage"
local core = require "boceto.core"
local maintenance = require "spec.support.maintenance"
local support = require "spec.support"

local MODEL = {
  sensors = { { "score", "number" } },
  actions = { "Wait", { "Run", parameters = { { "speed", default = 1 } } } },
  messages = { { "Order", fields = { "x" } } },
}

local function lib(variables)
  return boceto.tree { name = "Lib", variables = variables, root = "Wait" }
end

local repo
before_each(function()
  repo = assert(boceto.create(support.temp_folder() .. "/game", MODEL))
  assert(repo:transaction(function()
    assert(repo:save(lib { { "pace", default = 1 } }))
    assert(repo:save(boceto.tree {
      name = "User",
      root = {
        sequence = {
          { condition = "score > 1" },
          { action = "Run", args = { speed = 2 } },
          { kind = "send", message = "Order", args = { x = 1 } },
          { use = "Lib", args = { pace = 3 } },
        },
      },
    }))
    assert(repo:save(boceto.tree { name = "Top", root = { use = "User" } }))
  end))
end)

after_each(function()
  repo:close()
end)

local function broken_in(message)
  local names = {}
  for name in message:gmatch "'([^'\n]*)' would break" do
    names[#names + 1] = name
  end
  return names
end

describe("a write that would break a sound behaviour", function()
  local function edit_model(edit)
    return function(options)
      repo.model = nil
      edit(repo.model)
      return repo:save_model(options)
    end
  end

  for title, write in pairs {
    ["saving without a variable that is passed"] = function(options)
      return repo:save(lib(), { replace = true, force = options.force })
    end,
    ["bringing such a behaviour"] = function(options)
      local other <close> = assert(boceto.create(support.temp_folder() .. "/other", MODEL))
      assert(other:save(lib()))
      return repo:bring(other, "Lib", { replace = true, force = options.force })
    end,
    ["changing a sensor's type"] = function(options)
      return repo:declare({ sensors = { { "score", "boolean" } } }, options)
    end,
    ["removing a parameter"] = function(options)
      return repo:declare({ actions = { { "Run", parameters = {} } } }, options)
    end,
    ["removing a field"] = edit_model(function(model)
      model.messages[1].fields = {}
    end),
    ["removing a sensor"] = edit_model(function(model)
      model.sensors = {}
    end),
    ["referring to what is not there"] = function(options)
      local user = repo:get "User"
      user.root.children[4].use = "Later"
      return repo:save(user, options)
    end,
    ["putting in a node that cannot run"] = function(options)
      local foreign = lib { { "pace", default = 1 } }
      foreign.root = { kind = "foreign", type = "Theirs" }
      local path, message, code = repo:save(foreign, { replace = true, force = options.force })
      return path, message and message:gsub("^[^\n]*'Lib' would break[^\n]*", ""), code
    end,
  } do
    it("is refused with the users unless forced: " .. title, function()
      local before = maintenance.snapshot(repo.path)
      local _, message, code = write {}
      assert.same({ "used", { "Top", "User" } }, { code, broken_in(message) })
      assert.same({}, maintenance.changed(repo.path, before))
      assert(write { force = true })
      assert.is_nil(repo:plan "Top")
    end)
  end

  it("is refused in a dry run too", function()
    local function body()
      assert(repo:save(lib(), { replace = true }))
    end
    assert.equal("used", select(3, repo:transaction(body, { dry_run = true })))
  end)

  it("goes ahead if the same transaction mends the users", function()
    assert(repo:transaction(function()
      assert(repo:save(lib(), { replace = true }))
      local user = repo:get "User"
      user.root.children[4].args = {}
      assert(repo:save(user))
    end))
    assert(repo:plan "Top")
  end)

  it("is excused only for what the forced write itself breaks", function()
    assert(repo:save(boceto.tree { name = "Other", root = { condition = "score > 2" } }))
    local _, message = repo:transaction(function()
      assert(repo:delete("behaviour", "Lib", { force = true }))
      assert(repo:declare { sensors = { { "score", "boolean" } } })
    end)
    assert.same({ "Other" }, broken_in(message))
  end)

  it("is not held up by what was broken already", function()
    assert(repo:save(lib(), { replace = true, force = true }))
    assert(repo:declare { sensors = { { "score", "boolean" } } })
    assert(repo:save(lib { { "other" } }, { replace = true }))
  end)

  describe("among many that were broken already", function()
    before_each(function()
      local top = support.read(repo.path .. "/behaviours/Top.eco.xml")
      for i = 1, breakage.FEW + 1 do
        local bytes = top:gsub("Top", "Chain" .. i):gsub("User", "Chain" .. i + 1)
        support.write(("%s/behaviours/Chain%d.eco.xml"):format(repo.path, i), bytes)
      end
    end)
    local RETYPED = { sensors = { { "score", "boolean" } } }

    it("is refused without reading those again", function()
      local foreign = { sequence = { { condition = "score > 1" }, { kind = "foreign", type = "Theirs" } } }
      assert(repo:save(boceto.tree { name = "Alien", root = foreign }))
      local read = spy.on(core, "read_behaviour")
      finally(function()
        read:revert()
      end)
      assert.same({ "Alien", "Top", "User" }, broken_in(select(2, repo:declare(RETYPED))))
      for _, call in ipairs(read.calls) do
        assert.not_matches("Chain", call.vals[2])
      end
    end)

    it("excuses what a forced write breaks of all that the transaction has staged", function()
      assert(repo:save(boceto.tree { name = "Other", root = { condition = "score > 2" } }))
      assert(repo:transaction(function()
        assert(repo:save(boceto.tree { name = "Chain" .. breakage.FEW + 2, root = { use = "Other" } }))
        assert(repo:declare(RETYPED, { force = true }))
        assert.is_true(repo.scope.excused.Chain1)
      end))
    end)
  end)

  it("is refused in an undo, after someone else has come to use what it takes away", function()
    assert(repo:declare { actions = { "Jump" } })
    local bytes = support.read(repo.path .. "/behaviours/Lib.eco.xml")
    support.write(repo.path .. "/behaviours/New.eco.xml", (bytes:gsub("Lib", "New"):gsub("Wait", "Jump")))
    assert.same({ "New" }, broken_in(select(2, repo:undo())))
    assert.equal(1, support.boceto({ "-C", repo.path, "undo" }).status)
    assert.equal(0, support.boceto({ "-C", repo.path, "undo", "--force" }).status)
    assert.is_nil(repo:declaration("action", "Jump"))
  end)

  it("is refused if it takes away what a line-up or a scenario names", function()
    assert(repo:add("sensor", "near"))
    support.write(repo.path .. "/tests/a.jsonl", '{"$behaviour": "Lib"}\n{"near": true}\n')
    assert.same({ "tests/a.jsonl" }, broken_in(select(2, repo:undo())))
    assert(repo:rename("behaviour", "Top", "Spy"))
    support.write(repo.path .. "/teams/beta.txt", "Spy\n")
    assert.same({ "teams/beta.txt" }, broken_in(select(2, repo:undo())))
  end)

  it("is refused in an undo that would give two files one name", function()
    local bytes = support.read(repo.path .. "/behaviours/Top.eco.xml")
    assert(repo:delete("behaviour", "Top"))
    support.write(repo.path .. "/behaviours/theirs/Top.eco.xml", bytes)
    assert.matches("'Top' would break: .* is also the name of", select(2, repo:undo()))
  end)
end)
