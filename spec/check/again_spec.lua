-- A check of a whole repository keeps findings, and must still give those of a check that keeps none.
local boceto = require "boceto"
local families = require "spec.support.families"
local json = require "boceto.host.json"
local library = require "spec.support.library"
local sandbox = require "boceto.host.sandbox"
local support = require "spec.support"

local STATEFUL = [[
  local seen, first = 0, nil
  return {
    behaviour = function(check)
      seen, first = seen + 1, first or check
      check.report(check.behaviour, { message = "number " .. seen })
    end,
    library = function(check)
      check.report(check.model, { message = ("%d, from %s"):format(seen, first.behaviour.name) })
    end,
  }]]

---The findings of a repository that is opened anew, and how many behaviours it had to look at.
local function check(path, options)
  local repo <close> = assert(boceto.open(path))
  local looked = 0
  function repo.on_progress(task)
    looked = looked + (task == "checking" and 1 or 0)
  end
  return assert(repo:check(nil, options)), looked
end

local function messages(findings, code)
  local found = {}
  for _, finding in ipairs(findings) do
    found[#found + 1] = finding.code == code and finding.message or nil
  end
  return found
end

describe("checking again", function()
  local repo

  local function save(name, definition)
    definition.name, definition.states = name, definition.states or { "A", "B" }
    assert(repo:save(boceto.machine(definition), { replace = true, warn = false }))
  end

  ---Holds the findings to those of a new copy, and the number of behaviours looked at to a count.
  local function again(count, options)
    local found, looked = check(repo.path, options)
    local copy = support.copy(repo.path)
    support.output { "rm", "-rf", copy .. "/.boceto" }
    local expected = json.encode((check(copy, options))):gsub(copy:gsub("%p", "%%%0"), repo.path)
    assert.equal(expected, json.encode(found))
    assert.equal(count, looked)
    return found
  end

  before_each(function()
    repo = library.create { library.keeper() }
    save("Inner", { variables = { { "n" } }, transitions = { { "A", "B", when = "n > 0" } } })
    save(
      "Outer",
      { states = { { "A", use = "Keeper" }, "B" }, transitions = { { "A", "B", when = "canKick" } } }
    )
    check(repo.path)
  end)

  it("looks at what changed, and at what uses that", function()
    assert.equal(1, #messages(again(0), "hidden-transition"))
    library.edit(repo.path .. "/behaviours/Keeper.eco.xml", '"true"/>', '"false"/>')
    again(2)
    assert(os.rename(repo.path .. "/behaviours/Inner.eco.xml", repo.path .. "/behaviours/Moved.eco.xml"))
    again(1)
    assert(repo:declare { sensors = { { "whistle", "boolean" } } })
    again(3)
  end)

  it("follows what users pass", function()
    assert.equal(1, #messages(again(0), "never-written"))
    save("User", { states = { { "A", use = "Inner", args = { n = "score" } } } })
    assert.same({}, messages(again(2), "never-written"))
    library.edit(repo.path .. "/behaviours/User.eco.xml", "score", "scor") -- a broken user still passes it
    assert.same({}, messages(again(1), "never-written"))
    assert(repo:delete("behaviour", "User"))
    assert.equal(1, #messages(again(1), "never-written"))
  end)

  it("keeps apart what other options find, and finds the same wherever it is opened from", function()
    save("Both", { transitions = { { "A", "B", when = "score > 1" }, { "A", "B", when = "canKick" } } })
    assert.equal(1, #messages(again(4, { with = { "overlap" } }), "overlap"))
    local full, brief = again(1), again(4, { brief = true })
    for _, finding in ipairs(full) do
      finding.address, finding.values, finding.inputs = nil, nil, nil
    end
    assert.same(full, brief)
    local found, looked = check(repo.path .. "/.")
    assert.same({ 0, repo.path .. "/./behaviours/Inner.eco.xml" }, { looked, found[1].file })
  end)

  it("follows property sets, and what they require", function()
    save("Bold", { states = { "A" }, properties = { Risk = 4 } })
    assert.matches("no property 'Risk'", messages(again(1), "bad-property")[1])
    local set = 'return { properties = { { name = "Risk", min = 0, max = require "most" } } }'
    support.write(repo.path .. "/properties/own/init.lua", set)
    for most, count in ipairs { 1, 0 } do
      support.write(repo.path .. "/properties/own/most.lua", "return " .. 3 * most)
      assert.equal(count, #messages(again(4), "bad-property"))
    end
  end)

  it("keeps what a stateless rule reports and notes, until it or what it requires changes", function()
    support.write(
      repo.path .. "/rules/own/init.lua",
      [[
      local word = require "word"
      return {
        stateless = true,
        behaviour = function(check)
          check.note(word)
          check.note(word)
          check.report(check.behaviour.states[1], { message = word, values = {} })
          check.report(check.model.sensors[1], { code = "far", message = check.plan.name })
        end,
        library = function(check)
          check.report(check.model, { message = word .. check.noted[word] })
        end,
      }]]
    )
    for _, word in ipairs { "a", "b" } do
      support.write(repo.path .. "/rules/own/word.lua", ("return %q"):format(word))
      again(3)
      assert.same({ word, word, word, word .. 3 }, messages(again(0), "own"))
    end
    assert.same({ "Inner", "Keeper", "Outer" }, messages(again(0), "far"))
  end)

  it("keeps nothing of a rule that requires as it runs", function()
    local rule =
      'return { stateless = true, behaviour = function(c) c.report(c.plan.root, { message = require "word" }) end }'
    support.write(repo.path .. "/rules/own/init.lua", rule)
    for _, word in ipairs { "a", "b" } do
      support.write(repo.path .. "/rules/own/word.lua", ("return %q"):format(word))
      assert.same({ word, word, word }, messages(again(3), "own"))
    end
  end)

  it("keeps nothing of a rule that misses a file as it runs, since that may come", function()
    support.write(
      repo.path .. "/rules/own/init.lua",
      [[
      return { stateless = true, behaviour = function(check)
        check.report(check.plan.root, { message = pcall(require, "word") and "yes" or "no" })
      end }]]
    )
    assert.same({ "no", "no", "no" }, messages(again(3), "own"))
    support.write(repo.path .. "/rules/own/word.lua", "return true")
    assert.same({ "yes", "yes", "yes" }, messages(again(3), "own"))
  end)

  it("shows every behaviour in turn to a rule with state, and lets it use up what is allowed", function()
    support.write(repo.path .. "/rules/count.lua", STATEFUL)
    save("Quiet", { states = { "A" }, description = "[allow count: it may] [allow flip: it does not]" })
    again(1 + 4)
    local found = again(4)
    assert.same({ "number 1", "number 2", "number 3", "4, from Inner" }, messages(found, "count"))
    assert.equal(1, #messages(found, "idle-allow"))
    assert.matches("flip", messages(found, "idle-allow")[1])
  end)

  it("drops a stateless rule at its first failure", function()
    support.write(
      repo.path .. "/rules/own.lua",
      [[
      return { stateless = true, behaviour = function(check)
        check.report(check.plan.root, { message = assert(check.plan.name ~= "Keeper" and check.plan.name) })
      end }]]
    )
    check(repo.path)
    local found = check(repo.path)
    assert.same({ { "Inner" }, 1 }, { messages(found, "own"), #messages(found, "rule") })
  end)

  it("does not keep what the rules were stopped at", function()
    local states = {}
    for i = 1, 800 do
      states[i] = "S" .. i
    end
    save("Large", { states = states })
    local memory = sandbox.budgets.memory
    finally(function()
      sandbox.budgets.memory = memory
    end)
    sandbox.budgets.memory = 1 << 20
    assert.equal(1, #messages(check(repo.path), "incomplete"))
    sandbox.budgets.memory = memory
    local found, looked = check(repo.path)
    assert.same(
      { 1, 0, 799 },
      { looked, #messages(found, "incomplete"), #messages(found, "unreachable-state") }
    )
  end)

  it("keeps nothing of a draft, which has lines of its own", function()
    local before, draft = again(0), assert(repo:get "Inner")
    draft:add_state "Lost"
    local drafted = repo:view({ behaviours = { draft } }, repo.check)
    assert.equal(1, #messages(drafted, "unreachable-state"))
    assert.same(before, repo:check())
  end)
end)

describe("a check on every core", function()
  it("finds what checks of each behaviour do, and leaves a rule its state", function()
    local repo <close> = families.library(70):repository()
    local expected, found = {}, {}
    for _, name in ipairs(repo:names()) do
      local own = assert(repo:check(name))
      table.move(own, 1, #own, #expected + 1, expected)
    end
    support.write(repo.path .. "/rules/count.lua", STATEFUL)
    local all = assert(repo:check())
    for _, finding in ipairs(all) do
      found[#found + 1] = finding.behaviour and finding.code ~= "count" and finding or nil
    end
    assert.equal(json.encode(expected), json.encode(found))
    assert.matches("^70, from", table.concat(messages(all, "count"), "\n"):match "%d+, from")
  end)
end)
