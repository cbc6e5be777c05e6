local boceto = require "boceto"
local simulator = require "spec.generators.simulator"
local support = require "spec.support"

local function named(names, fields)
  local list = {}
  for i, name in ipairs(names) do
    list[i] = { name = name, type = fields and fields.type, description = fields and fields.description }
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

local function operators_case()
  local states, transitions = {}, {}
  for i, when in ipairs {
    "a / b > 0.4 and a / b < 0.6",
    "a % b == -1 or a % 2 == 1",
    "min(a / 0 * 0, b) == b or max(b, 0 / 0) ~= b",
    "min(a, b) <= -2 and max(a, b) >= 1",
    "a - (b - 1) > - -1 and not (abs(a) == 2)",
    "(a > 0 or b > 0) and (a < b) == (b < 2)",
    "a * (b + 1) / (2 * b) < 1 / 2",
  } do
    states[i] = { "S" .. i, action = i % 2 == 0 and "even" or "odd" }
    transitions[i] = { "S" .. i, "S" .. i % 7 + 1, when = when }
  end
  local model = { sensors = numbers(), actions = named { "even", "odd" } }
  return case_of(model, { name = "Operators", states = states, transitions = transitions })
end

local function awkward_case()
  local names =
    { "class", "2nd try", "Cubrir Portería", "守る", "🙂", "a b", "a_b", "A_B", "tick", "wait", "none" }
  table.move({ "Running", "names", "state 1", "min", "myRobotAPI", 'say "\\u000a"' }, 1, 6, #names + 1, names)
  local text = 'ends */ here \\u000a "x" @deprecated\nñ \\ñ %s'
  local states, transitions = {}, {}
  for i, name in ipairs(names) do
    states[i] = { name, action = name, description = text }
    transitions[i] = { name, names[i + 1] or names[1], when = "min(a, b) < 0", description = text }
  end
  local model = { sensors = numbers(), actions = named(names, { description = text }) }
  return case_of(model, { name = "Math", description = text, states = states, transitions = transitions })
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

local ACTIONS = { "c", "d", "e", "f", "g", "h", "i", "j" }
local CONDITIONS = { "a > b", "a == 0", "b < -1", "a % 3 == 1 and b > 0", "abs(a) == 3 or b == 3", "false" }

local function pick(list)
  return list[math.random(#list)]
end

-- Its first state is nested all the way down. Names recur from level to level.
local function random_level(level, depth)
  level.states, level.transitions = {}, {}
  for i = 1, math.random(3) + 1 do
    local state = { name = "S" .. i, actions = {} }
    if depth > 1 and (i == 1 or math.random(4) == 1) then
      random_level(state, i == 1 and depth - 1 or math.random(depth - 1))
    else
      for k = 1, math.random(0, 3) do
        state.actions[k] = pick(ACTIONS)
      end
    end
    level.states[i] = state
  end
  pick(level.states).initial = true
  for i = 1, math.random(#level.states, 2 * #level.states) do
    local when = math.random(20) > 1 and ("(%s) and (%s)"):format(pick(CONDITIONS), pick(CONDITIONS)) or nil
    level.transitions[i] = { pick(level.states).name, pick(level.states).name, when = when }
  end
  return level
end

describe("a generated team acts as the core does, on both versions of the API,", function()
  it("for every bundled machine, and for five at once", function()
    local repo <close> = assert(boceto.open "repositories/soccerbots")
    local traits, names = simulator.instrument(repo), repo:names()
    local cases =
      { { repo = repo, traits = traits, behaviours = { names[1], names[2], names[1], names[3], names[4] } } }
    for _, name in ipairs(names) do
      cases[#cases + 1] = { repo = repo, traits = traits, behaviours = { name } }
    end
    assert.is_true(#names >= 15)
    assert.equal(#cases * 5 * 100, simulator.check(cases, 100))
  end)

  it("for seeded random machines, nested up to six deep", function()
    local repo <close> =
      assert(boceto.create(support.temp_folder(), { sensors = numbers(), actions = named(ACTIONS) }))
    local traits, cases = simulator.instrument(repo), {}
    for seed = 1, 60 do
      math.randomseed(seed)
      local machine = boceto.machine(random_level({ name = "Random" }, seed % 6 + 1))
      cases[seed] = { repo = repo, traits = traits, behaviours = { machine } }
    end
    assert.is_true(simulator.check(cases, 100) > 30000)
  end)

  it("for eCo's example", function()
    local repo <close> = assert(boceto.open(support.shared "data/eco/Test3"))
    assert.equal(
      250,
      simulator.check({ { repo = repo, traits = simulator.instrument(repo), behaviours = repo:names() } }, 50)
    )
  end)

  it("for every operator, awkward names and bodies, and 2,000 states", function()
    assert.is_true(
      simulator.check({ operators_case(), awkward_case(), bodies_case(), large_case(2000) }, 200) > 3000
    )
  end)
end)

describe("generated Java", function()
  it("asks the game for what has no body", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), {
      sensors = { { name = "sees enemy", type = "boolean" }, { name = "unused", type = "number" } },
      actions = named { "Patrol", "Attack" },
    }))
    local guard = boceto.machine {
      name = "Guard",
      states = { { "Calm", action = "Patrol" }, { "Angry", states = { { "Hit", action = "Attack" } } } },
      transitions = { { "Calm", "Angry", when = "`sees enemy`" } },
    }
    local files, folder = assert(repo:generate("java", { guard })), support.temp_folder()
    files["Main.java"] = [[
      import behaviours.GuardBehaviour;
      public class Main implements GuardBehaviour.Game {
        int ticks;
        public boolean seesEnemy() { return ticks == 2; }
        public int patrol(boolean first) { ticks++; return say("patrol " + first); }
        public int attack(boolean first) { return say("attack " + first); }
        public void haltPatrol() { say("halt patrol"); }
        public void haltAttack() { say("halt attack"); }
        static int say(Object text) { System.out.print(text + "; "); return GuardBehaviour.RUNNING; }
        public static void main(String[] args) {
          GuardBehaviour guard = new GuardBehaviour(new Main());
          for (int i = 0; i < 3; i++) guard.tick(16);
          say(guard.active());
          guard.stop();
          say(guard.active());
        }
      }]]
    assert(repo:write_generated(files, folder))
    simulator.compile(folder)
    assert.equal(
      "patrol true; patrol false; halt patrol; attack true; [Angry, Hit]; halt attack; []; ",
      support.output { "java", "-cp", folder .. "/classes", "Main" }
    )
  end)

  it("grows in step with the machine, and is the same each time", function()
    local function text(count)
      local case = large_case(count)
      return assert(case.repo:generate("sbtournament", case.behaviours))["team/LargeBehaviour.java"]
    end
    assert.is_true(#text(1000) < 11 * #text(100))
    assert.equal(text(100), text(100))
  end)
end)
