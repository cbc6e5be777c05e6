local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local function run(files, main)
  files["Main.cs"] = main
  local options = { cwd = support.temp_folder(files) }
  support.output(
    { "mcs", "-langversion:6", "-warn:4", "-warnaserror", "-out:main.exe", "-recurse:*.cs" },
    options
  )
  return support.output({ "mono", "main.exe" }, options)
end

local function counter()
  local repo = assert(boceto.create(support.temp_folder(), {
    preambles = { csharp = "using System;" },
    sensors = { { "limit", "number", bodies = { csharp = "Math.Sqrt(4) // two" } } },
    actions = {
      {
        name = "Math",
        parameters = { { name = "total", direction = "inout" } },
        bodies = {
          csharp = "outputs.total += Math.Abs(first ? -1 : 2);\nif (outputs.total > 9) return FAILURE;",
        },
        halts = { csharp = 'Console.WriteLine("halt " + outputs.total);' },
      },
    },
  }))
  assert(repo:save(boceto.machine {
    name = "Counter",
    description = "a < b & </summary>",
    variables = { { "sum" } },
    states = {
      { "Up", actions = { { kind = "action", action = "Math", args = { total = "sum" } } } },
      { "Done" },
    },
    transitions = { { "Up", "Done", when = "sum > limit" } },
  }))
  return repo
end

describe("#plain the csharp generator", function()
  it("acts as the runtime does", conformance.check "csharp")

  it(
    "draws no warning for the examples, even with none turned off",
    conformance.lint("csharp", {
      { "sed", "-i", "/#pragma/d", "*.cs" },
      { "mcs", "-target:library", "-warn:4", "-warnaserror", "*.cs" },
    }, { each = true })
  )

  it("leaves bodies their own names and integer statuses, and refuses a number that is none", function()
    local body = "Reset(); int result = (int)Place.Far + (int)Status.Hurt; return first ? RUNNING : result;"
    local repo = assert(boceto.create(support.temp_folder(), {
      preambles = { csharp = "using static Program;" },
      actions = { { "Walk", bodies = { csharp = body } } },
    }))
    local walker = boceto.tree { name = "Walker", root = { kind = "action", action = "Walk" } }
    local main = [[
      enum Place { Far = 7 }
      enum Status { Hurt }
      class Program {
        public static void Reset() => System.Console.Write("reset ");
        static void Main() {
          var walker = new Behaviours.WalkerBehaviour(null);
          System.Console.Write(walker.Tick(1) + " ");
          try { walker.Tick(1); } catch (System.InvalidOperationException e) { System.Console.Write(e.Message); }
        }
      }]]
    local said = run(assert(repo:generate("csharp", { walker })), main)
    assert.equal("reset 1 reset an action returned 7, which is no status", said)
  end)

  it("runs bodies, outside any namespace", function()
    local files = assert(counter():generate("csharp", { "Counter" }, { namespace = "" }))
    local main =
      "class Program { static void Main() { var c = new CounterBehaviour(null); c.Tick(1); c.Tick(1); } }"
    assert.equal("halt 3\n", run(files, main))
    assert.matches("a &lt; b &amp; &lt;/summary&gt;", files["CounterBehaviour.cs"], 1, true)
  end)

  it("writes the log's numbers alike in every culture", function()
    local files = assert(counter():generate("csharp", { "Counter" }, { log = true }))
    local main = [[
      class Program : Behaviours.CounterBehaviour.IGame {
        public void Log(string line) => System.Console.WriteLine(line);
        static void Main() {
          System.Globalization.CultureInfo.CurrentCulture = new System.Globalization.CultureInfo("es-ES");
          new Behaviours.CounterBehaviour(new Program()).Tick(0.1 + 0.2);
        }
      }]]
    assert.matches('^{"agent":1,"time":0%.3,[^\n]*"Up"[^\n]*}\n', run(files, main))
  end)

  it("refuses a namespace that is no name", function()
    local files, message = counter():generate("csharp", { "Counter" }, { namespace = "My.class" })
    assert.is_nil(files)
    assert.matches("'My.class' cannot be the name of a C# namespace", message, 1, true)
  end)

  it("allocates nothing in a tick or a delivery", function()
    local model = random.model(1)
    for _, sensor in ipairs(model.sensors) do
      local body = sensor.type == "boolean" and "Program.Dice.Next(2) == 0" or "Program.Dice.Next(4)"
      sensor.bodies = not sensor.event and { csharp = body } or nil
    end
    for _, action in ipairs(model.actions) do
      action.bodies = { csharp = "return Program.Dice.Next(2) == 0 ? RUNNING : SUCCESS;" }
    end
    local repo, behaviours = assert(boceto.create(support.temp_folder(), model)), {}
    for seed = 1, 10 do
      local behaviour, library = random.behaviour(seed, { kind = "hybrid", depth = 2 })
      for _, used in ipairs(library) do
        assert(repo:save(used))
      end
      behaviour.name, behaviours[seed] = "B" .. seed, behaviour
    end
    local main = [[
      using System;
      using Behaviours;
      class Program {
        public static Random Dice = new Random(1);
        static long Bytes(Action work) {
          work();
          long before = GC.GetAllocatedBytesForCurrentThread();
          for (int i = 0; i < 1000; i++) work();
          return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        static void Main() { %s }
      }]]
    local each = [[{ var a = new B%dBehaviour(null); var team = new Teamwork(a, null);
      Console.Write(Bytes(() => { a.Tick(16); team.Deliver(); }) + " " + (Bytes(() => a.Active()) > 0) + ";"); }]]
    local blocks = {}
    for i in ipairs(behaviours) do
      blocks[i] = each:format(i)
    end
    local files = assert(repo:generate("csharp", behaviours))
    assert.equal(("0 True;"):rep(#behaviours), run(files, main:format(table.concat(blocks))))
  end)
end)
