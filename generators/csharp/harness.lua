-- For `boceto generator test csharp`: see docs/generators.md.
local kit = require "kit"

-- No name of a designer's begins with "_", so nothing hides _Main.
local MAIN = kit.template [[
using System;
@if options.namespace: using ${options.namespace};

interface IPlayer {
    Teamwork.IMember Member { get; }
    void Obey(int command, int n);
}

static class _Main {
    public static readonly double[] Cells = new double[${cells + 1}];
    static readonly System.IO.TextWriter Output = new System.IO.StreamWriter(Console.OpenStandardOutput());

    public static void Say(string tag, params object[] values) {
        Output.Write(tag);
        foreach (object value in values) {
            Output.Write(value is double ? " x" + Hex((double)value) : " " + value);
        }
        Output.Write('\n');
    }

    static string Hex(double value) => BitConverter.ToString(BitConverter.GetBytes(value)).Replace("-", "");

    // Keeps only what Unity would: the public, writable fields of [Serializable] classes.
    public static object Saved(object value) {
        Type type = value.GetType();
        if (type.IsPrimitive) return value;
        if (value is double[]) return ((double[])value).Clone();
        if (!type.IsSerializable) throw new NotSupportedException(type + " is not serialisable");
        object copy = Activator.CreateInstance(type);
        foreach (var field in type.GetFields()) {
            if (!field.IsInitOnly && !field.IsNotSerialized) field.SetValue(copy, Saved(field.GetValue(value)));
        }
        return copy;
    }

    static void Main() {
        var players = new IPlayer[4];
        for (string line; (line = Console.ReadLine()) != null;) {
            int[] words = Array.ConvertAll(line.Split(' '), int.Parse);
            int command = words[0], a = words[1], n = words[2];
            if (command == 1) Cells[a] = n;
            else if (command == 2) players[a] = (IPlayer)Activator.CreateInstance(Type.GetType("Player" + n));
            else if (command == 10) new Teamwork(players[1].Member, players[2].Member, players[3].Member).Deliver();
            else players[a].Obey(command, n);
        }
        Say("done");
        Output.Flush();
    }
}
@for units

class Player${number} : IPlayer, ${unit}.IGame {
    ${unit} agent;
    public Player${number}() { agent = new ${unit}(this); }
    public Teamwork.IMember Member => agent;
    @if log: void ${unit}.IGame.Log(string line) { _Main.Say("log", line); }
  @for asked
    ${type} ${unit}.IGame.${name}(${declared(unit, inputs)}) {
    @if kind == "sensor"
        return _Main.Cells[${cell}]${returns == "boolean" and " != 0"};
    @else
        _Main.Say("${kind == "halt" and "halt" or "act"} ${cell}"${join(values, ", $path", "")});
        @for outputs: ${path} = _Main.Cells[${cell}]${kind == "boolean" and " != 0"};
        @if returns: return (int)_Main.Cells[${cell}];
    @end
    }
  @end
    public void Obey(int command, int n) {
        if (command == 3) agent.Seed(n);
        @for events: if (command == 4 && n == ${index}) agent.${name}();
        if (command == 5) _Main.Say("status", agent.Tick(n));
        if (command == 6) _Main.Say("variables"${join(variables, ", agent.State.$name", "")});
        if (command == 6) _Main.Say("path", string.Join("/", agent.Active()));
        if (command == 7) agent.Stop();
        if (command == 8) agent.Start();
        if (command == 9) agent = new ${unit}(this, (${unit}.Data)_Main.Saved(agent.State));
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
  recipe = {
    build = { { "mcs", "-langversion:6", "-warn:4", "-warnaserror", "-out:main.exe", "-recurse:*.cs" } },
    run = { { "mono", "main.exe" } },
  },
  generate = function(job)
    return { ["Main.cs"] = MAIN(kit.harness(job), { declared = declared }) }
  end,
}
