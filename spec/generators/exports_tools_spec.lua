-- What the real tools need of an export. Neither is run here: each expectation was observed in the tool.
local boceto = require "boceto"
local exports = require "spec.generators.exports"
local expressions = require "boceto.behaviour.expressions"
local support = require "spec.support"

local function all(text, pattern)
  local found = {}
  for match in text:gmatch(pattern) do
    found[#found + 1] = match
  end
  return found
end

---Exports a tree "T", and checks that it plays the same when imported.
---@return table<string, string> files
local function export(target, model, tree)
  local repo <close> = exports.repository(model)
  tree.name = "T"
  assert(repo:save(boceto.tree(tree)))
  local trip = assert(exports.round_trip(repo, target, "T"))
  assert.same(trip.before, trip.after)
  return trip.files
end

local function refusal(target, model, tree, options)
  local repo <close> = exports.repository(model)
  tree.name = "T"
  assert(repo:save(boceto.tree(tree)))
  return select(2, repo:generate(target, { "T" }, options))
end

describe("an export to BehaviorTree.CPP #plain", function()
  local MODEL = { actions = { { "Fire", parameters = { "shots" } } }, sensors = { { "heat", "number" } } }
  local FIRE = { "Fire", args = { shots = "ammo" } }

  it("starts no number as an integer, which would refuse a fraction later", function()
    local root =
      { sequence = { { set = "ammo", value = "ammo / 2" }, { set = "spare", value = "-4" }, FIRE } }
    local variables = { { "ammo", default = 3 }, { "spare" } }
    assert.same(
      { "ammo := 3.0; spare := 0.0", "ammo := ammo / 2.0", "spare := -4.0" },
      all(export("btcpp", MODEL, { variables = variables, root = root })["T.xml"], 'code="(.-)"')
    )
  end)

  it("does so for an argument that may be a sensor's integer at first", function()
    local text = export("btcpp", MODEL, { root = { "Fire", args = { shots = "max(heat, 0.5)" } } })["T.xml"]
    assert.equal("shots := 0.0", text:match 'code="(.-)"')
  end)

  it("runs on_halt from a TryCatch, which a tree that is idle does not halt", function()
    local steps = { { set = "ammo", value = "ammo + 1" }, { set = "ammo", value = "ammo * 2" } }
    local fire = { "Fire", args = FIRE.args, on_halt = steps, on_failure = { { set = "ammo", value = 0 } } }
    local root = { selector = { { fire, timeout = 10 }, FIRE } }
    local text = export("btcpp", MODEL, { variables = { { "ammo" } }, root = root })["T.xml"]
    assert.is_nil(text:find "_onHalted")
    assert.equal(
      "ammo := ammo + 1.0; ammo := ammo * 2.0",
      text:match '<TryCatch catch_on_halt="true">.*code="(.-)"/>%s*</TryCatch>'
    )
  end)

  it("lists no entry in the model under a name that a port may not have", function()
    local root = { sequence = { { set = "name", value = "'b'" }, { set = "ID", value = "ammo" }, FIRE } }
    local variables = { { "name", "symbol" }, { "ID" }, { "ammo" } }
    local text = export("btcpp", MODEL, { variables = variables, root = root })["T.xml"]
    assert.same({ "ammo" }, all(text, '<inout_port name="(.-)"'))
    assert.matches("name := 'b'", text)
  end)

  it("refuses on_halt where a skip would pass for a halt", function()
    local root = { kind = "result", status = "skipped", on_halt = { { set = "ammo", value = 1 } } }
    assert.matches(
      "T.eco.xml:%d+: .* on_halt of a node that may be skipped",
      refusal("btcpp", MODEL, { variables = { { "ammo" } }, root = root })
    )
  end)
end)

describe("an export to JBT #plain", function()
  ---The text that each value is written as.
  local function literals(type, values)
    local calls = {}
    for i, value in ipairs(values) do
      calls[i] = { "Use", args = { it = expressions.spell(value) } }
    end
    local model = { actions = { { "Use", parameters = { { "it", type } } } } }
    return all(export("jbt", model, { root = { parallel = calls } })["T.xbt"], "<Parameter name=.it.->(.-)<")
  end

  local function parameters(names)
    local model = { actions = { { "Use", parameters = names } } }
    return all(export("jbt", model, { root = { "Use" } })["domain.xml"], '<Parameter name="(.-)"')
  end

  it("escapes a symbol for Java", function()
    assert.same(
      { [[a\&quot;b]], [[c:\\new]], [[\\u0041]], [[a\nb]], [[\u00e9\ud83d\ude00]] },
      literals("symbol", { 'a"b', [[c:\new]], [[\u0041]], "a\nb", "é😀" })
    )
  end)

  it("writes a number that is no int with a point", function()
    assert.same(
      { "2147483647", "2147483648.0", "-3000000000.0", "1e+30" },
      literals("number", { 2147483647, 2147483648, -3000000000, 1e30 })
    )
  end)

  it("refuses a number that would be an infinite float", function()
    local model = { actions = { { "Use", parameters = { "it" } } } }
    assert.matches("too large for a float", refusal("jbt", model, { root = { "Use", args = { it = 1e39 } } }))
  end)

  it("renames a parameter that would meet one of JBT's own, or its getter", function()
    assert.same(
      { "status_2", "Context_2", "parent_2", "guard_2", "executor_2", "Class_2", "jbt_2", "state" },
      parameters { "status", "Context", "parent", "guard", "executor", "Class", "jbt", "state" }
    )
  end)

  it("keeps a parameter apart from the location of another, whichever is first", function()
    assert.same({ "target", "targetLoc_2" }, parameters { "target", "targetLoc" })
    assert.same({ "targetLoc", "target_2" }, parameters { "targetLoc", "target" })
  end)

  it("renames an action that is named like a class of java.lang, or a package", function()
    local names = { "Process", "record", "behaviours", "Processor" }
    local domain = export("jbt", { actions = names }, { root = { parallel = names } })["domain.xml"]
    assert.same({ "Process_2", "record_2", "behaviours_2", "Processor" }, all(domain, '<Action name="(.-)"'))
  end)

  it("renames a tree that the library's methods would not see", function()
    local repo <close> = exports.repository { actions = { "A" } }
    assert(repo:save(boceto.tree { name = "name", root = { "A" } }))
    assert.matches('name="name_2" original="name"', assert(repo:generate("jbt", { "name" }))["name_2.xbt"])
  end)

  it("refuses a package that JBT would", function()
    for _, package in ipairs { "my game", "game.new", "game._ai", "System" } do
      local message = refusal("jbt", { actions = { "A" } }, { root = { "A" } }, { package = package })
      assert.matches("cannot be the name of a JBT package", message)
    end
  end)
end)

describe("a string imported from JBT #plain", function()
  it("has Java's escapes, and keeps what is none", function()
    local repo <close> = exports.repository { actions = { { "Say", parameters = { { "it", "symbol" } } } } }
    local tree = [[<Tree><Node type="Root" name="T"><Children><Node type="Action" name="Say"><Parameters>
      <Parameter name="it">\101\uu0042\'\s|\d\0\ud800\u12\</Parameter></Parameters></Node></Children></Node></Tree>]]
    assert(repo:import(support.write(support.temp_folder() .. "/t.xbt", tree)))
    assert.equal(expressions.spell [[AB' |\d\0\ud800\u12\]], assert(repo:get "T").root.args.it)
  end)
end)
