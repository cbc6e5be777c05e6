local boceto = require "boceto"
local exports = require "spec.generators.exports"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or support.sanitized and 16 or 40
local OPTIONS = { btcpp = { nav2 = true, recall = false } }

---@return integer exported
local function check(repo, target, names)
  local exported = 0
  for _, name in ipairs(names) do
    local trip, message = exports.round_trip(repo, target, name, OPTIONS[target])
    if trip then
      exported = exported + 1
      assert.same(trip.before, trip.after, name)
    elseif not message:find "%.eco%.xml:%d+: '.*' uses functions, which the target" then
      assert.matches("%.eco%.xml:%d+: [%a.]+ cannot express .+, in '.*' %(.+%)$", message)
    end
  end
  if os.getenv "BOCETO_COUNTS" then
    local counts <close> = assert(io.open(os.getenv "BOCETO_COUNTS", "a"))
    counts:write(("%s: %d exported, %d refused\n"):format(target, exported, #names - exported))
  end
  return exported
end

local function published(target, folder, pattern)
  local paths, names, repo = {}, {}, exports.repository()
  for path in support.output({ "find", support.shared(folder), "-name", pattern }):gmatch "[^\n]+" do
    paths[#paths + 1] = not (path:find "issue_3.xml" or path:find "show_all.xml") and path or nil
  end
  table.sort(paths)
  for _, name in ipairs(assert(repo:import(paths)).added) do
    names[#names + 1] = repo:compile(name) and name or nil
  end
  return { #names, check(repo, target, names) }
end

for _, target in ipairs { "jbt", "btcpp" } do
  describe("the generator " .. target, function()
    it("exports random trees that behave the same when imported, or names what it cannot express", function()
      local repo <close> = exports.repository(random.model())
      local raw, tame = {}, {}
      for seed = 1, SEEDS do
        raw[seed], tame[seed] = exports.random_tree(repo, seed), exports.random_tree(repo, seed, target)
      end
      assert.is_true(check(repo, target, raw) + check(repo, target, tame) >= SEEDS // 8)
    end)

    it("keeps awkward names apart, and descriptions as text", function()
      local prose = 'a "b" <c> & --> ]]> \\u000a\nd -'
      local names, actions =
        { "a_b", "A_B", "<&>", "守る", "class", "2nd try", "Cubrir Portería", "a b" }, {}
      for i, name in ipairs(names) do
        actions[i] = { name, description = prose, parameters = { { "word", "symbol" } } }
        names[i] = { name, args = { word = i == 1 and "'{x}'" or "' <\"&> '" }, description = prose }
      end
      local repo <close> = exports.repository { actions = actions, sensors = { { "sees foe", "boolean" } } }
      local root = { selector = { { sequence = names, guard = "`sees foe`" }, "a b" } }
      assert(repo:save(boceto.tree { name = "My tree", description = prose, root = root }))
      local trip = assert(exports.round_trip(repo, target, "My tree"))
      assert.same(trip.before, trip.after)
      assert.matches("守る true", table.concat(trip.after))
      for _, text in pairs(trip.files) do
        support.output({ "xmllint", "--noout", "-" }, { stdin = text })
        assert.matches("CubrirPorteria", text)
      end
    end)

    it("refuses a utility node by name", function()
      local repo <close> = exports.repository { actions = { "A" } }
      assert(
        repo:save(boceto.tree { name = "T", root = { utility = { { "A", score = 1 } }, name = "Pick" } })
      )
      assert.matches("cannot express a utility node, in 'Pick'", select(2, repo:generate(target, { "T" })))
    end)

    it("refuses a machine and a cooldown by name, with the place", function()
      local repo <close> = exports.repository { actions = { "A" } }
      assert(repo:save(boceto.machine { name = "M", states = { { "S", action = "A" } } }))
      assert(repo:save(boceto.tree { name = "T", root = { "A", cooldown = 5, name = "Rest" } }))
      assert.matches("M.eco.xml:%d+: .* a state machine", select(2, repo:generate(target, { "M" })))
      assert.matches(
        "T.eco.xml:%d+: .* a cooldown node, in 'Rest'",
        select(2, repo:generate(target, { "T" }))
      )
    end)
  end)
end

describe("an export", function()
  it("ends a dynamic list with Failure, since JBT halts no child when every guard fails", function()
    local repo <close> = exports.repository { actions = { "A" }, sensors = { { "p", "boolean" } } }
    assert(repo:save(boceto.tree { name = "T", root = { "A", guard = "p" } }))
    local types = {}
    for type in assert(repo:generate("jbt", { "T" }))["T.xbt"]:gmatch 'type="(%a+)"' do
      types[#types + 1] = type
    end
    assert.same({ "Root", "DynamicPriorityList", "Action", "Condition", "Failure" }, types)
  end)

  it("is refused where BehaviorTree.CPP would find it too deep", function()
    local repo <close> = exports.repository { actions = { "A" }, sensors = { { "p", "boolean" } } }
    local rules = {}
    for i = 1, 260 do
      rules[i] = { "A", guard = "p" }
    end
    assert(repo:save(boceto.tree { name = "T", root = { priority = rules } }))
    assert.matches("cannot express so many levels", select(2, repo:generate("btcpp", { "T" })))
  end)

  it("of the published JBT trees behaves the same when imported #plain", function()
    assert.same({ 6, 6 }, published("jbt", "data/jbt/narfman0__freeboot/", "*.x[bm][tl]"))
  end)

  it("of the published BehaviorTree.CPP trees behaves the same when imported #plain", function()
    assert.same({ 63, 50 }, published("btcpp", "data/btcpp/", "*.xml"))
  end)
end)
