-- A class for each behaviour. An engine that extends this gives a `host` in place of the game,
-- or an `owner` beside it: bodies see that by its `name`, and the class implements its `agent`.
local kit = require "kit"
local source = require "java.source"

local CLASS = kit.template [[
@if preamble: ${preamble .. "\n"}
${comment}
public final class ${name}${owner and " implements " .. owner.agent or board and " implements Teamwork.Member"} {
    @for constants: public static final ${type} ${name} = ${value};
    @for places: private static final int ${name} = ${value};
    private static final String[] NAMES = {
        @for places: ${label},
    };
    private static final int[] PARENTS = {
        @for places: ${parent},
    };
@if not host

    /** What the game provides. An action returns RUNNING, SUCCESS or FAILURE. */
    public interface Game {
    @for asked
        ${comment}
        ${kind == "halt" and "default "}${type} ${name}(${parameters})${kind == "halt" and " {}" or ";"}
    @end
        @if log: void log(String line);
    }
@end
@for records

    public static final class ${type} {
        @for fields: public ${type} ${name};
    }
@end

    /** All that an agent remembers, as plain data. */
    public static final class State implements java.io.Serializable {
        private static final long serialVersionUID = 1L;
    @for slots
        ${comment}
        @if size: public double[] ${name} = new double[${size}];
        @if value: public ${scratch and "transient "}${type} ${name}${not zero and " = " .. value};
    @end
    }

    public final State state;
    private final ${game.type} ${game.name};
    @if owner: private final ${owner.type} ${owner.name};
    @for records: private final ${type} ${name} = new ${type}();

    public ${name}(${owner and owner.type .. " owner, "}${game.type} game) {
        this(${owner and "owner, "}game, new State());
    }

    /** Goes on from a saved state. */
    public ${name}(${owner and owner.type .. " owner, "}${game.type} game, State state) {
        this.${game.name} = game;
        @if owner: this.${owner.name} = owner;
        this.state = state;
    }

    /** The active states, or the path to the first running leaf, outermost first. */
    public java.util.List<String> active() {
        java.util.List<String> names = new java.util.ArrayList<>();
        for (int at = innermost(); at != NONE; at = PARENTS[at - 1]) names.add(0, NAMES[at - 1]);
        return names;
    }
@for methods

    ${comment}
    ${kind == "entry" and "public" or "private"} ${type} ${name}(${parameters}) {
        ${body}
    }
@end
    @for helpers: private static double ${name}(double a, double b) { return ${value}; }
@if log

    private static final class Texts {
        static final String[] ALL = {
            @for texts: ${item},
        };
    }

    private void ${log}(double agent, double time, int a, int b, int c) {
        java.math.BigDecimal shown = new java.math.BigDecimal(time, new java.math.MathContext(15));
        ${game.log}("{\"agent\":" + (long) agent + ",\"time\":" + shown.stripTrailingZeros().toPlainString()
            + Texts.ALL[a] + Texts.ALL[b] + Texts.ALL[c]);
    }
@end
}
]]

local INHERITED = "yield clone equals finalize getClass hashCode notify notifyAll toString wait "
local GAME = { type = "Game", name = "game", log = "game.log" }

return kit.language {
  description = "A Java class for each behaviour, with an interface for what has no body",
  options = {
    package = { type = "string", default = "behaviours", description = "The package; empty for none." },
  },
  keywords = source.KEYWORDS,
  reserved = {
    members = INHERITED .. "active game state max min mod NAMES PARENTS",
    game = INHERITED .. "log",
  },
  names = {
    unit = function(name) -- the suffix keeps a behaviour called Math from hiding that class
      return kit.identifiers.pascal(name) .. "Behaviour"
    end,
  },
  types = { integer = "int", number = "double", boolean = "boolean", array = "double[]", void = "void" },
  comment = "/**",
  syntax = { slot = "state.%s", record = "%s", abs = "Math.abs(%s)", floor = "Math.floor(%s)" },
  files = function(unit, job)
    local host = job.generator.host
    local engine = { host = host, game = host or GAME, owner = job.generator.owner or false }
    return source.file(job, unit.name, CLASS(unit, engine))
  end,
  shared = source.teamwork,
}
