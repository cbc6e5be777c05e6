-- For `boceto generator test csharp`: see docs/generator-tests.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so nothing hides _Main.
local MAIN = kit.template [[
#pragma warning disable 219, 649, 1718
using System;
@if options.namespace: using ${options.namespace};

interface IPlayer {
    Teamwork.IMember Member { get; }
    void Play(int command, int n);
}

static class _Main {
    public static readonly double[] Cells = new double[${cells}];
    public static readonly System.IO.TextWriter Output = new System.IO.StreamWriter(Console.OpenStandardOutput());
    public static double[] Numbers;
    public static object Kept;
    static readonly IPlayer[] players = new IPlayer[${team}];

    public static void Heed(int cell) {
        ${heed}
    }

    public static void Print(double value) => Output.Write(" x" + BitConverter.ToString(BitConverter.GetBytes(value)).Replace("-", ""));

    static void Despite(Action call) {
        try { call(); } catch (InvalidOperationException) { }
    }

    // Keeps only what Unity would: the public fields of a [Serializable] class, by name and type.
    public static T Restored<T>() where T : new() {
        if (!typeof(T).IsSerializable) throw new NotSupportedException(typeof(T) + " is not serialisable");
        var copy = new T();
        foreach (var field in typeof(T).GetFields()) {
            object old = Kept.GetType().GetField(field.Name)?.GetValue(Kept);
            if (old?.GetType() == field.FieldType) field.SetValue(copy, (old as Array)?.Clone() ?? old);
        }
        return copy;
    }

    static void Obey(int command, int a, int n) {
        ${obey}
    }

    static void Main() {
        for (string line; (line = Console.ReadLine()) != null;) {
            int[] words = Array.ConvertAll(line.Split(' '), int.Parse);
            try {
                Obey(words[0], words[1], words[2]);
            } catch (Exception error) when (error is ApplicationException || error is ArgumentException) {
                Output.Write("\nraised " + error.Message);
            }
        }
        Output.Write("\ndone\n");
        Output.Flush();
    }
}
@for spaced units
class ${unit}Player : IPlayer, ${unit}.IGame {
    ${unit} agent;
    public ${unit}Player() { agent = new ${unit}(this); }
    public Teamwork.IMember Member => agent;
    @if log: void ${unit}.IGame.Log(string line) { ${note} }
  @for asked
    ${type} ${unit}.IGame.${name}(${parameters}) {
        ${body}
    }
  @end
    public void Play(int command, int n) {
        ${play}
    }
}
@end
]]

return kit.harness.program {
  recipe = {
    build = { { "mcs", "-langversion:6", "-warn:4", "-warnaserror", "-out:main.exe", "-recurse:*.cs" } },
    run = { { "mono", "main.exe" } },
  },
  language = require("csharp").language,
  syntax = {
    cell = "_Main.Cells[%s]",
    heed = "_Main.Heed(%s)",
    numbers = "_Main.Numbers",
    variable = "agent.State.%s",
    convert = function(value, type)
      return ("(%s)%s"):format(type, value)
    end,
    print_number = "_Main.Print(%s)",
    print_status = '_Main.Output.Write(" " + %s)',
    print_text = "_Main.Output.Write(%s)",
    result = "%s",
    qualified = "%s.%s",
    create = "players[%s] = new %sPlayer()",
    play = "players[%s].Play(%s, %s)",
    team = "new Teamwork(Array.ConvertAll(players, each => each?.Member)).Deliver()",
    keep = "_Main.Kept = agent.State",
    restore = function(unit)
      return ("agent = new %s(this, _Main.Restored<%s.Data>())"):format(unit.name, unit.name)
    end,
    throw = "throw new ApplicationException(%s.ToString())",
    despite = "Despite(() => %s)",
  },
  bodies = {
    doubled = "2 * game.X()",
    add = "outputs.total += amount;\nreturn first ? RUNNING : SUCCESS;",
    halt_add = "game.Walk(false);",
    mark = "outputs.total = amount;",
  },
  files = function(frame)
    return { ["Main.cs"] = MAIN(frame) }
  end,
}
