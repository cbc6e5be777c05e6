-- For `boceto generator test csharp`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so nothing hides _Main.
local MAIN = kit.template [[
using System;
@if options.namespace: using ${options.namespace};

interface IPlayer {
    Teamwork.IMember Member { get; }
    object State { get; }
    void Obey(int command, int n);
}

static class _Main {
    public static readonly double[] Cells = new double[${cells + 1}], Held = new double[${cells + 1}];
    static readonly System.IO.TextWriter Output = new System.IO.StreamWriter(Console.OpenStandardOutput());

    public static readonly double[] Steps = { 0, double.NaN, -10, double.PositiveInfinity };
    static readonly double[] Specials = { double.PositiveInfinity, double.NegativeInfinity, double.NaN, -1 / double.PositiveInfinity };
    static readonly int[] Troubles = new int[${cells + 1}];
    static readonly IPlayer[] Players = new IPlayer[4];
    static IPlayer playing;

    public static void Heed(int cell) {
        if (Troubles[cell] == 1) throw new ApplicationException(cell.ToString());
        try {
            if (Troubles[cell] == 5) Obey(10, 0, 0);
            else if (Troubles[cell] > 1) playing.Obey(new[] { 5, 7, 8 }[Troubles[cell] - 2], 10);
        } catch (InvalidOperationException) { }
    }

    public static void Say(string tag, params object[] values) {
        Output.Write(tag);
        foreach (object value in values) {
            Output.Write(value is double ? " x" + Hex((double)value) : " " + value);
        }
        Output.Write('\n');
    }

    static string Hex(double value) => BitConverter.ToString(BitConverter.GetBytes(value)).Replace("-", "");

    // Keeps only what Unity would: the public, writable fields of [Serializable] classes, by name and type.
    public static object Saved(object value, Type type) {
        if (type.IsPrimitive) return value;
        if (value is double[]) return ((double[])value).Clone();
        if (!type.IsSerializable) throw new NotSupportedException(type + " is not serialisable");
        object copy = Activator.CreateInstance(type);
        foreach (var field in type.GetFields()) {
            object old = value.GetType().GetField(field.Name)?.GetValue(value);
            bool fits = old != null && old.GetType().Name == field.FieldType.Name;
            if (fits && !field.IsInitOnly && !field.IsNotSerialized) field.SetValue(copy, Saved(old, field.FieldType));
        }
        return copy;
    }

    static void Obey(int command, int a, int n) {
        if (command == 1) Cells[a] = n;
        else if (command == 2 || command == 15) {
            object[] saved = { command == 15 ? Players[a].State : null };
            Players[a] = (IPlayer)Activator.CreateInstance(Type.GetType("Player" + n), saved);
        }
        else if (command == 10) new Teamwork(Players[1].Member, Players[2].Member, Players[3].Member).Deliver();
        else if (command == 12) Troubles[a] = n;
        else if (command == 13) Cells[a] = Specials[n - 1];
        else if (command == 16) Held[a] = n;
        else if (command == 17) Held[a] = Held[a] * 65536 + n;
        else if (command == 18) Held[a] /= n;
        else if (command == 19) Cells[a] = Held[n];
        else (playing = Players[a]).Obey(command, n);
    }

    static void Main() {
        for (string line; (line = Console.ReadLine()) != null;) {
            int[] words = Array.ConvertAll(line.Split(' '), int.Parse);
            try {
                Obey(words[0], words[1], words[2]);
            } catch (Exception error) when (error is ApplicationException || error is ArgumentException) {
                Say("raised", error.GetBaseException().Message);
            }
        }
        Say("done");
        Output.Flush();
    }
}
@for units

class Player${number} : IPlayer, ${unit}.IGame {
    ${unit} agent;
    public Player${number}(object saved) { Load(saved); }
    void Load(object saved) {
        agent = new ${unit}(this, saved == null ? null : (${unit}.Data)_Main.Saved(saved, typeof(${unit}.Data)));
    }
    public object State => agent.State;
    public Teamwork.IMember Member => agent;
    @if log: void ${unit}.IGame.Log(string line) { _Main.Say("log", line); }
  @for asked
    ${type} ${unit}.IGame.${name}(${declared(unit, inputs)}) {
    @if kind == "sensor"
        _Main.Heed(${cell});
        return _Main.Cells[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " != 0"};
    @else
        _Main.Say("${kind == "halt" and "halt" or "act"} ${cell}"${join(values, ", $path", "")});
        @for outputs: ${path} = _Main.Cells[${cell}]${kind == "boolean" and " != 0"};
        _Main.Heed(${cell});
        @if returns: return (int)_Main.Cells[${cell}];
    @end
    }
  @end
    public void Obey(int command, int n) {
        if (command == 3) agent.Seed(n);
        @for events
        if (command == 4 && n == ${index}) ${tells and '_Main.Say("sent", '}agent.${name}(${join(lanes, "_Main.Held[$number]$test")})${tells and ")"};
        @end
        if (command == 5) _Main.Say("status", agent.Tick(n));
        if (command == 6) _Main.Say("variables"${join(variables, ", agent.State.$name", "")});
        @if lost: if (command == 6) _Main.Say("lost", agent.${lost}());
        if (command == 6) _Main.Say("path", string.Join("/", agent.Active()));
        @if plays.leaves: if (command == 6) foreach (var leaf in agent.Leaves()) _Main.Say("leaf", string.Join("/", leaf));
        if (command == 7) agent.Stop();
        if (command == 8) agent.Start();
        @for settable: if (command == 20 && n == ${index}) agent.State.${name} = _Main.Held[1]${test};
        if (command == 9) Load(agent.State);
        if (command == 11) _Main.Say("status", agent.Tick(_Main.Steps[n - 1]));
        @if variables[1] and variables[1].kind == "number": if (command == 14) agent.State.${variables[1].name} = n;
    }
}
@end
]]

---Parameters, as they are declared outside the behaviour's class.
---@param class string
---@param inputs kit.Declared[]
local function declared(class, inputs)
  local texts = {}
  for i, input in ipairs(inputs) do
    texts[i] = (input.fields and class .. "." or "") .. input.type .. " " .. input.name
  end
  return table.concat(texts, ", ")
end

---@type kit.Harness
return {
  plays = kit.edges,
  recipe = {
    build = { { "mcs", "-langversion:6", "-warn:4", "-warnaserror", "-out:main.exe", "-recurse:*.cs" } },
    run = { { "mono", "main.exe" } },
  },
  generate = function(job)
    return { ["Main.cs"] = MAIN(kit.harness(job), { declared = declared }) }
  end,
}
