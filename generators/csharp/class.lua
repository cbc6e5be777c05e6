-- The class of a behaviour. Its statuses are integers for the game and for bodies, and an enum inside.
local kit = require "kit"

return kit.template [[
${comment}
public sealed partial class ${name}${interfaces} {
    /// <summary>What actions and ticks return.</summary>
    public const int NONE = 0, RUNNING = 1, SUCCESS = 2, FAILURE = 3;
    @for symbols: public const ${type} ${name} = ${value};

    /// <summary>What the game provides. An action returns RUNNING, SUCCESS or FAILURE.</summary>
    public partial interface IGame {
        @for commented asked: @wrap: ${type} ${name}(${parameters});
        @if log: void Log(string line);
    }
@for spaced records
    /// <summary>What an action may change.</summary>
    [System.Serializable]
    public sealed class ${type} {
        @for commented fields: public ${type} ${name};
    }
@end
@for spaced enums if native
    internal enum ${type} {
        @for commented members: ${name} = ${value},
    }
@end

    ${data_class}

    @for offsets: private const ${type} ${name} = ${value};
    private readonly Data state = new Data();
    private readonly IGame game;
    @for slots if scratch and not public: private ${(size or fields) and "readonly "}${declared(item)};

    /// <summary>Save it between ticks, and give it to the constructor to go on from there.</summary>
    public Data State => state;
    public IGame Game => game;
@if link and link.is_twin

    @wrap: string BocetoLink.IAgent.LinkName => ${of_kind("label")};
    @wrap: double BocetoLink.IAgent.LinkStamp => ${of_kind("stamp")};
@end

    /// <summary>Makes an agent: a new one, or one that goes on from a saved state.</summary>
    public ${name}(IGame game, Data state = null) {
        this.game = game;
        Create();
        if (state == null) return;
        if (!LoadData(state)) {
            throw new System.ArgumentException("the saved state does not fit this behaviour " +
                "(start a new agent, or load it into the code that saved it)");
        }
        state._Take(this.state);
        this.state = state;
    }
    @for spaced commented methods
    @wrap: ${kind == "entry" and "public" or "private"} ${source.pure and "static " or ""}${type} ${name}(${parameters}) {
        ${body}
    }
    @end

    ${loading}
@if has "StatusOf("

    private static ${enums.status.type} StatusOf(int result) {
        if (result < NONE || result > FAILURE) {
            throw new System.InvalidOperationException($"an action returned {result}, which is no status");
        }
        return (${enums.status.type})result;
    }
@end
    @for spaced helpers: private static double ${name}(${parameters}) => ${value};
@if adds.members: ${"\n" .. adds.members}
    @for spaced commented tables
    private static readonly ${type}[] ${name} = {
        @for lines: ${item},
    };
    @end
}
]]
