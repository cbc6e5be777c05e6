-- A class for each behaviour. An engine that extends this gives a `host` in place of the game,
-- or an `owner` beside it: bodies see that by its `name`, and the class implements its `agent`.
local kit = require "kit"
local source = require "java.source"
local state = require "java.state"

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

    ${state_classes}

    public final State state;
    private final ${game.type} ${game.name};
    @if owner: private final ${owner.type} ${owner.name};
    @for records: private final ${type} ${name} = new ${type}();
    private boolean _busy;
    private RuntimeException _fault;

    public ${name}(${owner and owner.type .. " owner, "}${game.type} game) {
        this(${owner and "owner, "}game, new State());
    }

    /** Goes on from a saved state. */
    public ${name}(${owner and owner.type .. " owner, "}${game.type} game, State state) {
        this.${game.name} = game;
        @if owner: this.${owner.name} = owner;
        this.state = state._other == null ? state : new State();
        if (state._other != null) {
            _begin();
            ${layout.restore}(state._other);
            _end();
            return;
        }
        ${layout.check}();
        boolean fits = state._stamp == _Layout.STAMP && state.${layout.verdict} == SUCCESS;
        @for layout.slots: ${size and ("fits &= state.%s.length == %d;"):format(name, size)}
        if (!fits) throw new IllegalArgumentException(_Layout.MISFIT);
    }

    private void _expectIdle() {
        if (_busy) throw new IllegalStateException("the agent is busy (its own sensors and actions cannot do this)");
    }

    private void _begin() {
        _expectIdle();
        _busy = true;
    }

    /** Throws the first error, now that the work is done. */
    private void _end() {
        RuntimeException first = _fault;
        _busy = false;
        if (first == null) return;
        _fault = null;
        throw first;
    }

    /** The active states, or the path to the first running leaf, outermost first. */
    public java.util.List<String> active() {
        java.util.List<String> names = new java.util.ArrayList<>();
        for (int at = innermost(); at != NONE; at = PARENTS[at - 1]) names.add(0, NAMES[at - 1]);
        return names;
    }

    /** The path to every active state and running leaf that has none inside it, in the order written. */
    public java.util.List<java.util.List<String>> leaves() {
        java.util.List<java.util.List<String>> paths = new java.util.ArrayList<>();
@if leaf
        for (int at; (at = ${leaf}(paths.size())) != NONE; ) {
            java.util.List<String> names = new java.util.ArrayList<>();
            for (; at != NONE; at = PARENTS[at - 1]) names.add(0, NAMES[at - 1]);
            paths.add(names);
        }
@else
        if (innermost() != NONE) paths.add(active());
@end
        return paths;
    }
@for methods

    ${comment}
    ${kind == "entry" and "public" or "private"} ${type} ${name}(${parameters}) {
    @if calls_game and name == "tick"
        if (!(dt >= 0 && dt < 1e300)) {
            throw new IllegalArgumentException("give the milliseconds since the last tick, finite and not negative");
        }
    @end
    @if calls_game
        _begin();
        try {
            ${body}
            @if owner and name == "stop": state.${stopped} = false; // its owner ticks it again in its next life
        } finally {
            _end();
        }
    @else
        @if kind == "entry" and name == "offer": _expectIdle();
        ${body}
    @end
    }
@end
@for attempts

    private ${type} ${name}(${parameters}) {
        @for outputs: ${type} ${name} = ${path};
        try {
            ${body}
        } catch (RuntimeException error) {
            if (_fault == null) _fault = error;
            @for outputs: ${path} = ${name};
            ${fallback}
        }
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
  catches = true,
  checks_step = true,
  carries = true,
  keywords = source.KEYWORDS,
  reserved = {
    members = INHERITED .. "active leaves game state max min mod NAMES PARENTS",
    game = INHERITED .. "log",
  },
  names = { unit = "{pascal}Behaviour" }, -- the suffix keeps a behaviour called Math from hiding that class
  types = { integer = "int", number = "double", boolean = "boolean", array = "double[]", void = "void" },
  comment = "/**",
  syntax = {
    slot = "state.%s",
    record = "%s",
    abs = "Math.abs(%s)",
    sqrt = "Math.sqrt(%s)",
    floor = "Math.floor(%s)",
    recall = "_Layout.recall(%s, %s, %s, %s)",
    moved = "_Layout.moved(%s, %s)",
  },
  files = function(unit, job)
    local host = job.generator.host
    local engine = { host = host, game = host or GAME, owner = job.generator.owner or false }
    return source.file(job, unit.name, CLASS(unit, engine, { state_classes = state }))
  end,
  shared = source.teamwork,
}
