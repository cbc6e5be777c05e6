local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local random = require "boceto.behaviour.random"
local simulator = require "spec.generators.simulator"
local support = require "spec.support"

local function named(names, fields)
  local list = {}
  for i, name in ipairs(names) do
    list[i] = { name = name, type = fields and fields.type }
  end
  return list
end

local function case_of(model, machine)
  local repo = assert(boceto.create(support.temp_folder(), model))
  return { repo = repo, traits = simulator.instrument(repo), behaviours = { boceto.machine(machine) } }
end

local function numbers()
  return named({ "a", "b" }, { type = "number" })
end

local function bodies_case()
  local model = {
    sensors = {
      { name = "a", type = "number", bodies = { sbtournament = "myRobotAPI.getMyScore() // ours" } },
    },
    actions = {
      {
        name = "Early",
        bodies = { sbtournament = "if (myRobotAPI.canKick()) return;\nreturn; // return SUCCESS;" },
      },
      {
        name = "Local",
        bodies = { sbtournament = 'Vec2 first = new Vec2();\nString s = "ñ // " + first.x;' },
      },
    },
  }
  return case_of(model, {
    name = "Bodies",
    states = { { "A", actions = { "Early", "Local" } }, { "B" } },
    transitions = { { "A", "B" }, { "A", "A", when = "a > 0" }, { "B", "A", when = "a / 2 == 0.5" } },
  })
end

local function large_case(count)
  local states, transitions = {}, {}
  for i = 1, count do
    states[i] = { "S" .. i, action = "do " .. i % 7 }
    transitions[#transitions + 1] = { "S" .. i, "S" .. (i * 37 + 5) % count + 1, when = "a > b" }
    transitions[#transitions + 1] = { "S1", "S" .. i, when = ("a + 7 * b == %d"):format(count - i) }
  end
  local model =
    { sensors = numbers(), actions = named { "do 0", "do 1", "do 2", "do 3", "do 4", "do 5", "do 6" } }
  return case_of(model, { name = "Large", states = states, transitions = transitions })
end

-- Wide nodes of each kind, whose methods must be split. The list cannot reach its last child.
local function wide_case(count)
  local root = { kind = "parallel", mode = "patient", children = {} }
  for i, node in ipairs {
    { kind = "priority" },
    { kind = "selector", mode = "reactive" },
    { kind = "sequence", mode = "random" },
    { kind = "sequence" },
  } do
    node.children, root.children[i] = {}, node
    for k = 1, count do
      local guard = { kind = "condition", when = ("a + 7 * b ~= %d"):format(k % 20) }
      node.children[k] = { kind = "action", action = "do " .. k % 3, guard = k < count - 1 and guard or nil }
    end
  end
  root.children[1].children[count].action = "unreached"
  local actions = named { "do 0", "do 1", "do 2", "unreached" }
  actions[4].parameters =
    { { name = "max", type = "number" }, { name = "spot", type = "number", direction = "out" } }
  local repo = assert(boceto.create(support.temp_folder(), { sensors = numbers(), actions = actions }))
  return {
    repo = repo,
    traits = simulator.instrument(repo),
    behaviours = { boceto.tree { name = "Large", root = root } },
  }
end

local function bundled_cases()
  local repo = assert(boceto.open "repositories/soccerbots")
  local traits, names = simulator.instrument(repo), repo:names()
  local cases =
    { { repo = repo, traits = traits, behaviours = { names[1], names[2], names[1], names[3], names[4] } } }
  for first = 1, #names, 5 do
    local five = {}
    for i = 1, 5 do
      five[i] = names[first + i - 1] or names[i]
    end
    cases[#cases + 1] = { repo = repo, traits = traits, behaviours = five }
  end
  return cases
end

-- Each team mixes the kinds. Turning the list of actions gives each of them other traits.
local function random_cases()
  local cases = {}
  for seed = 1, tonumber(os.getenv "BOCETO_SEEDS") or 6 do
    local model, behaviours = random.model(seed), {}
    for _ = 1, seed do
      table.insert(model.actions, table.remove(model.actions, 1))
    end
    local repo = assert(boceto.create(support.temp_folder(), model))
    for i, kind in ipairs { "plain", "machine", "tree", "hybrid", "hybrid" } do
      local behaviour, library = random.behaviour(5 * seed + i, { kind = kind })
      for _, used in ipairs(library) do
        assert(repo:save(used))
      end
      behaviours[i] = behaviour
    end
    cases[seed] = { repo = repo, traits = simulator.instrument(repo), behaviours = behaviours }
  end
  return cases
end

describe("#plain a generated team acts as the core does, on both versions of the API,", function()
  local TICKS, groups = 50, {}

  local function actions_in(cases)
    local count = 0
    for _, case in ipairs(cases) do
      count = count + simulator.compare(case)
    end
    return count
  end

  lazy_setup(function()
    groups.bundled, groups.random = bundled_cases(), random_cases()
    groups.odd = { bodies_case(), wide_case(80) }
    local all = {}
    for _, group in ipairs { groups.bundled, groups.random, groups.odd } do
      table.move(group, 1, #group, #all + 1, all)
    end
    simulator.play(all, TICKS)
  end)

  it("for every bundled behaviour", function()
    assert.is_true(#groups.bundled >= 4)
    assert.is_true(actions_in(groups.bundled) >= #groups.bundled * 4 * TICKS)
  end)

  it("for seeded machines, trees and hybrids that share a blackboard and send messages", function()
    assert.is_true(actions_in(groups.random) > #groups.random * TICKS)
  end)

  it("for awkward bodies and wide nodes", function()
    assert.is_true(actions_in(groups.odd) > 5 * TICKS)
  end)

  it("for eCo's example", function()
    local repo <close> = assert(boceto.open(support.shared "data/eco/Test3"))
    local cases = { { repo = repo, traits = simulator.instrument(repo), behaviours = repo:names() } }
    simulator.play(cases, TICKS)
    assert.equal(5 * TICKS, actions_in(cases))
  end)
end)

describe("#plain the java generator", function()
  local JAVAC =
    { "javac", "-J-XX:TieredStopAtLevel=1", "--release", "8", "-Xlint:all,-options", "-Werror", "*.java" }

  it("draws no warning for the examples", conformance.lint("java", { JAVAC }, { each = true }))

  it("leaves bodies their own names and integer statuses, and refuses a number that is none", function()
    local body = "reset(); int result = Place.FAR + Status.HURT; return first ? RUNNING : result;"
    local repo = assert(boceto.create(support.temp_folder(), {
      preambles = { java = "import static behaviours.Main.*;" },
      actions = { { "Walk", bodies = { java = body } } },
    }))
    local walker = boceto.tree { name = "Walker", root = { kind = "action", action = "Walk" } }
    local files = assert(repo:generate("java", { walker }))
    files["behaviours/Main.java"] = [[
      package behaviours;
      public class Main {
        interface Place { int FAR = 7; }
        interface Status { int HURT = 0; }
        static void reset() { System.out.print("reset "); }
        public static void main(String[] arguments) {
          WalkerBehaviour walker = new WalkerBehaviour(null);
          System.out.print(walker.tick(1) + " ");
          try { walker.tick(1); } catch (IllegalStateException e) { System.out.print(e.getMessage()); }
        }
      }]]
    local options = { cwd = support.temp_folder(files) }
    support.output({ JAVAC[1], JAVAC[2], "behaviours/Main.java" }, options)
    local said = support.output({ "java", "behaviours.Main" }, options)
    assert.equal("reset 1 reset an action returned 7, which is no status", said)
  end)
end)

describe("generated Java", function()
  it("grows in step with the behaviour, and is the same each time", function()
    local function text(case)
      return assert(case.repo:generate("sbtournament", case.behaviours))["team/LargeBehaviour.java"]
    end
    for _, make in ipairs { large_case, wide_case } do
      assert.is_true(#text(make(500)) < 11.5 * #text(make(50)))
      assert.equal(text(make(50)), text(make(50)))
    end
  end)
end)
