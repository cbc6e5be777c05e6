-- The patterns are copied into people's games, so each is held to all that their README promises.
local boceto = require "boceto"
local parts = require "boceto.behaviour.parts"
local support = require "spec.support"

describe("the patterns repository #plain", function()
  local repo
  setup(function()
    repo = assert(boceto.open(support.copy "repositories/patterns"))
  end)
  teardown(function()
    repo:close()
  end)

  it("has no findings, silenced or not", function()
    assert.same({}, { table.unpack(assert(repo:check(nil, { silenced = true }))) })
  end)

  it("passes scenarios that go through all of every behaviour", function()
    local report = assert(repo:test())
    assert.same({ 0, #repo:names() }, { report.failed, #report.coverage })
    for _, covered in ipairs(report.coverage) do
      for _, kind in ipairs { "states", "transitions", "nodes" } do
        assert.equal(covered[kind].total, covered[kind].covered, covered.name .. ": " .. kind)
      end
    end
  end)

  it("has no near copies", function()
    assert.same({}, assert(repo:duplicates()))
  end)

  it("describes what a search matches, and places every state", function()
    for _, kind in ipairs { "sensors", "actions" } do
      for _, declared in ipairs(repo.model[kind]) do
        assert.is_string(declared.description, declared.name)
        assert.same({}, declared.bodies)
      end
    end
    for behaviour in repo:each() do
      assert.is_string(behaviour.description, behaviour.name)
      for _, level in ipairs(parts.all(behaviour)) do
        for _, state in ipairs(level.states or {}) do
          assert(state.description and state.x, behaviour.name .. ": " .. state.name)
        end
        for _, transition in ipairs(level.transitions or {}) do
          assert.is_string(transition.description, behaviour.name .. ": from " .. transition.from)
        end
      end
    end
  end)

  it("lists each behaviour in its README", function()
    local listed, stored = {}, {}
    for name, kind in support.read("repositories/patterns/README.md"):gmatch "\n| ([^|]+) | (%l+) |" do
      listed[name] = kind
    end
    for _, entry in ipairs(repo:list()) do
      stored[entry.name] = entry.kind
    end
    assert.same(stored, listed)
  end)
end)
