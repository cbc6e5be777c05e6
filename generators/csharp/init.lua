-- A class for each behaviour, in C# 6. Its state keeps to what Unity serialises: public fields of
-- [Serializable] classes.
local data = require "csharp.data"
local kit = require "kit"
local source = require "csharp.source"

local CLASS = kit.template [[
${comment}
public sealed partial class ${name}${board and " : Teamwork.IMember"} {
    @for constants: public const ${type} ${name} = ${value};

    /// <summary>What the game provides. An action returns RUNNING, SUCCESS or FAILURE.</summary>
    public partial interface IGame {
    @for asked
        ${comment}
        ${type} ${name}(${parameters});
    @end
        @if log: void Log(string line);
    }
@for records

    /// <summary>What an action may change.</summary>
    [System.Serializable]
    public sealed class ${type} {
    @for fields
        ${comment}
        public ${type} ${name};
    @end
    }
@end

    ${data_class}

@for places
    ${comment}
    private const int ${name} = ${value};
@end

    // Each state's or node's name, and the number of the one around it.
    private static readonly string[] Names = {
        @for places: ${label},
    };
    private static readonly int[] Parents = {
        @for places: ${parent},
    };

    /// <summary>Save it between ticks, and give it to the constructor to go on from there.</summary>
    public Data State => state;
    public IGame Game => game;

    private readonly Data state;
    private readonly IGame game;
    private bool _busy;
    private System.Exception _fault;

    /// <summary>Makes an agent: a new one, or one that goes on from a saved state.</summary>
    public ${name}(IGame game, Data state = null) {
        this.game = game;
        this.state = state = state ?? new Data();
        double[] saved = state._Other();
        if (saved != null) {
            state._Clear();
            state._Name();
            _Begin();
            ${layout.restore}(saved);
            _End();
            return;
        }
        state._Name();
        ${layout.check}();
        bool fits = state.${layout.verdict} == SUCCESS;
        @for layout.slots: ${size and ("fits &= state.%s?.Length == %d;"):format(name, size)}
        if (!fits) {
            throw new System.ArgumentException(
                "the saved state does not fit this behaviour (start a new agent, or load it into the code that saved it)");
        }
    }

    private void _ExpectIdle() {
        if (_busy) {
            throw new System.InvalidOperationException("the agent is busy (its own sensors and actions cannot do this)");
        }
    }

    private void _Begin() {
        _ExpectIdle();
        _busy = true;
    }

    // Throws the first error, now that the work is done.
    private void _End() {
        System.Exception first = _fault;
        _busy = false;
        if (first == null) return;
        _fault = null;
        System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(first).Throw();
    }

    /// <summary>The active states, or the path to the first running leaf, outermost first.</summary>
    public System.Collections.Generic.List<string> Active() {
        var names = new System.Collections.Generic.List<string>();
        for (int place = Innermost(); place != 0; place = Parents[place - 1]) {
            names.Insert(0, Names[place - 1]);
        }
        return names;
    }

    /// <summary>The path to every active state and running leaf that has none inside it, in the order written.</summary>
    public System.Collections.Generic.List<System.Collections.Generic.List<string>> Leaves() {
        var paths = new System.Collections.Generic.List<System.Collections.Generic.List<string>>();
@if leaf
        for (int place; (place = ${leaf}(paths.Count)) != 0; ) {
            var names = new System.Collections.Generic.List<string>();
            for (; place != 0; place = Parents[place - 1]) names.Insert(0, Names[place - 1]);
            paths.Add(names);
        }
@else
        if (Innermost() != 0) paths.Add(Active());
@end
        return paths;
    }
@for { entries, routines }
@for item

    ${comment}
    ${kind == "entry" and "public" or "private"} ${type} ${name}(${parameters}) {
    @if calls_game and returns
        if (!(dt >= 0 && dt < 1e300)) {
            throw new System.ArgumentException("give the milliseconds since the last tick, finite and not negative");
        }
    @end
    @if calls_game
        _Begin();
        try {
            ${body}
        } finally {
            _End();
        }
    @else
        @if kind == "entry" and name == "Offer": _ExpectIdle();
        ${body}
    @end
    }
@end
@end
@for attempts

    private ${type} ${name}(${parameters}) {
        @for outputs: ${type} ${name} = ${path};
        try {
            ${body}
        } catch (System.Exception error) {
            _fault = _fault ?? error;
            @for outputs: ${path} = ${name};
            ${fallback}
        }
    }
@end
@for helpers

    private static double ${name}(double a, double b) => ${value};
@end
@if log

    private static readonly string[] Texts = {
        @for texts: ${item},
    };

    private void ${log}(double agent, double time, int a, int b, int c) {
        game.Log(string.Format(System.Globalization.CultureInfo.InvariantCulture,
            "{{\"agent\":{0:g15},\"time\":{1:g15}{2}{3}{4}", agent, time, Texts[a], Texts[b], Texts[c]));
    }
@end
}
]]

return kit.language {
  description = "A C# 6 class for each behaviour, for Unity and .NET",
  options = {
    namespace = { type = "string", default = "Behaviours", description = "The namespace; empty for none." },
  },
  catches = true,
  checks_step = true,
  carries = true,
  keywords = source.KEYWORDS,
  reserved = {
    units = "MonoBehaviour",
    members = "Active Data Game IGame Leaves Max Min Mod Names Parents State Teamwork Texts game state "
      .. source.TYPES,
    parameters = "game state",
    game = "Log",
  },
  names = {
    default = "pascal",
    slot = "camel",
    unit = "{pascal}Behaviour",
    parameter = function(name)
      return name == "out" and "outputs" or kit.identifiers.camel(name)
    end,
  },
  types = { integer = "int", number = "double", boolean = "bool", array = "double[]", void = "void" },
  comment = source.comment,
  string = source.string,
  syntax = {
    slot = function(name, kind, slot)
      return "state." .. name .. ((slot.scratch or kind == "array") and "" or "_")
    end,
    recall = "Data._Recall(%s, %s, %s, %s)",
    moved = "Data._Moved(%s, %s)",
    ["%"] = "Mod(%s, %s)",
    min = "Min(%s, %s)",
    max = "Max(%s, %s)",
    abs = "System.Math.Abs(%s)",
    sqrt = "System.Math.Sqrt(%s)",
    floor = "System.Math.Floor(%s)",
  },
  files = function(unit)
    return { [unit.name .. ".cs"] = source.file(CLASS(unit, { data_class = data(unit):sub(1, -2) }), unit) }
  end,
  shared = require "csharp.teamwork",
}
