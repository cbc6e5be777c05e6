-- The class of a behaviour. Its statuses are integers for the game and for bodies, and an enum inside.
local kit = require "kit"

return kit.template [[
@if adds.imports: ${adds.imports}
@if preamble: ${preamble .. "\n"}
${comment}
public final class ${name}${owner and " implements " .. owner.agent or board and " implements Teamwork.Member"} {
    /** What actions and ticks return. */
    public static final int NONE = 0, RUNNING = 1, SUCCESS = 2, FAILURE = 3;
    @for symbols: public static final ${type} ${name} = ${value};
@if not host

    /** What the game provides. An action returns RUNNING, SUCCESS or FAILURE. */
    public interface Game {
        @for commented asked
        @wrap: ${kind == "halt" and "default "}${type} ${name}(${parameters})${kind == "halt" and " {}" or ";"}
        @end
        @if log: void log(String line);
    }
@end
@for spaced records
    public static final class ${type} {
        @for fields: public ${type} ${name};
    }
@end
@for enums
    @if native

    private enum ${type} {
        @for commented members: ${name}${sort == "event" and "(" .. value .. ")"}${last and ";" or ","}
        @if sort == "event"

        final int number;

        ${type}(int number) {
            this.number = number;
        }
        @end
        @if has(type .. ".BY_NUMBER") or sort == "status" and has "statusOf("

        private static final ${type}[] BY_NUMBER = values();
        @end
    }
    @else
    @for members if sort ~= "symbol": private static final ${type} ${name} = ${value};
    @end
@end

    ${state_class}

    @for offsets: private static final ${type} ${name} = ${value};
    public final State state;
    private final ${game.type} ${game.name};
    @if owner: private final ${owner.type} ${owner.name};
    @for slots if scratch and not public: private ${(size or fields) and "final "}${declared(item)};

    public ${name}(${owner and owner.type .. " owner, "}${game.type} game) {
        this(${owner and "owner, "}game, new State());
    }

    /** Goes on from a saved state. */
    public ${name}(${owner and owner.type .. " owner, "}${game.type} game, State state) {
        this.${game.name} = game;
        @if owner: this.${owner.name} = owner;
        this.state = state._other == null ? state : new State();
        if (state._other != null && !load(state._other)) {
            throw new IllegalArgumentException(State.MISFIT);
        }
    }
    @for spaced commented methods
    @if role == "exchange" or owner and (role == "tick" or role == "stop"): @Override
    @wrap: ${kind == "entry" and "public" or "private"} ${source.pure and "static " or ""}${type} ${name}(${parameters}) {
        ${body}
    }
    @end
@if has "statusOf("

    private static ${enums.status.type} statusOf(int result) {
        if (result < NONE || result > FAILURE) {
            throw new IllegalStateException("an action returned " + result + ", which is no status");
        }
        return ${enums.status.type}.BY_NUMBER[result];
    }
@end
@for spaced helpers
    private static double ${name}(${parameters}) {
        ${body}
    }
@end
@if log

    private static String decimal(double number) {
        java.math.BigDecimal rounded = new java.math.BigDecimal(number, new java.math.MathContext(15));
        return rounded.stripTrailingZeros().toPlainString();
    }
@end
@if adds.members: ${"\n" .. adds.members}
    @for spaced commented tables
    @if size <= 1000
    private static final ${type}[] ${name} = {
        @for lines: ${item},
    };
    @else
    private static final ${type}[] ${name} = ${name}();

    // A method's size is limited, so a long table has its own, and its numbers are text.
    private static ${type}[] ${name}() {
        String[] texts = {
            @for lines: ${kind == "text" and item or '"' .. item .. '"'},
        };
        @if kind == "text"
        return texts;
        @else
        return java.util.Arrays.stream(String.join(", ", texts).split(", "))
            .${kind == "integer" and "mapToInt(Integer::parseInt)" or "mapToDouble(Double::parseDouble)"}.toArray();
        @end
    }
    @end
    @end
}
]]
