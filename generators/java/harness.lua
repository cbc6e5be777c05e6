-- For `boceto generator test`: see docs/generators.md.
local kit = require "kit"

local MAIN = kit.template [[
import behaviours.*;
import java.io.*;

public final class Main {
    static final double[] CELLS = new double[${cells} + 1], HELD = new double[${cells} + 1];
    static final StringBuilder OUTPUT = new StringBuilder();
    static final double INFINITY = Double.POSITIVE_INFINITY;
    static final double[] STEPS = {0, Double.NaN, -10, INFINITY}, SPECIALS = {INFINITY, -INFINITY, Double.NaN, -0.0};
    static final int[] TROUBLES = new int[CELLS.length];
    static final Case[] team = new Case[4];
    static int playing;

    interface Case {
        Teamwork.Member agent();
        Object state();
        void load(Object state) throws Exception;
        void run(int command, int n) throws Exception;
    }

    static void say(Object... words) {
        for (int i = 0; i < words.length; i++) OUTPUT.append(i > 0 ? " " : "").append(words[i]);
        OUTPUT.append('\n');
    }

    static void heed(int cell) {
        if (TROUBLES[cell] == 1) throw new RuntimeException("" + cell);
        try {
            if (TROUBLES[cell] > 1) obey(new int[] {5, 7, 8, 10}[TROUBLES[cell] - 2], playing, 10);
        } catch (Exception refusal) {
            return;
        }
    }

    static String spelled(Class<?> type) {
        return "\0" + (char) type.getName().length() + type.getName();
    }

    // An edited behaviour would have the same class, so the stream is given that one's name.
    static <T> T saved(Object state, Class<T> type) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(state);
        String stream = bytes.toString("ISO-8859-1").replace(spelled(state.getClass()), spelled(type));
        return type.cast(new ObjectInputStream(new ByteArrayInputStream(stream.getBytes("ISO-8859-1"))).readObject());
    }
@for units

    static final class Case${number} ${driver.base}implements Case {
        final ${name}.Game game = new ${name}.Game() {
    @for asked
            public ${type} ${name}(${parameters:gsub("%f[%w]%u[%w_]* ", unit .. ".%0")}) {
        @if kind == "sensor"
                Main.heed(${cell});
                return CELLS[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " != 0"};
        @else
                Main.say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")});
                @for outputs: ${path} = CELLS[${cell}]${kind == "boolean" and " != 0"};
                Main.heed(${cell});
                @if returns: return (int) CELLS[${cell}];
        @end
            }
    @end
            @if log: public void log(String line) {}
        };
        ${name} agent = ${driver.create:format(name, "")};

        public Teamwork.Member agent() { return agent; }
        public Object state() { return agent.state; }

        public void load(Object state) throws Exception {
            agent = ${driver.create:format(name, ", saved(state, " .. name .. ".State.class)")};
        }

        public void run(int command, int n) throws Exception {
            if (command == 3) agent.seed(n);
            @for events
            if (command == 4 && n == ${index}) ${tells and 'say("sent", '}agent.${name}(${join(lanes, "HELD[$number]$test")})${tells and ")"};
            @end
            if (command == 5) say("status", ${driver.tick});
            if (command == 6) say("variables"${join(variables, ", agent.state.$name", "")});
            @if lost: if (command == 6) say("lost", agent.${lost}());
            if (command == 6) say("path", String.join("/", agent.active()));
            @if plays.leaves: if (command == 6) for (java.util.List<String> leaf : agent.leaves()) say("leaf", String.join("/", leaf));
            if (command == 7) ${driver.stop};
            if (command == 8) agent.start();
            @for settable: if (command == 20 && n == ${index}) agent.state.${name} = HELD[1]${test};
            if (command == 9) load(agent.state);
            if (command == 11) say("status", agent.tick(STEPS[n - 1]));
            @if variables[1] and variables[1].kind == "number": if (command == 14) agent.state.${variables[1].name} = n;
        }
    }
@end

    static Case make(int n) {
        @for units: if (n == ${number}) return new Case${number}();
        return null;
    }

    static void obey(int command, int a, int n) throws Exception {
        playing = a;
        if (command == 1) CELLS[a] = n;
        else if (command == 2) team[a] = ${driver.make};
        else if (command == 10) ${driver.deliver};
        else if (command == 12) TROUBLES[a] = n;
        else if (command == 13) CELLS[a] = SPECIALS[n - 1];
        else if (command == 16) HELD[a] = n;
        else if (command == 17) HELD[a] = HELD[a] * 65536 + n;
        else if (command == 18) HELD[a] /= n;
        else if (command == 19) CELLS[a] = HELD[n];
        else if (command != 15) team[a].run(command, n);
        else {
            Object state = team[a].state();
            (team[a] = ${driver.make}).load(state);
        }
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        try {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                String[] words = line.split(" ");
                try {
                    obey(Integer.parseInt(words[0]), Integer.parseInt(words[1]), Integer.parseInt(words[2]));
                } catch (RuntimeException error) {
                    say("raised", error.getMessage());
                }
            }
            say("done");
        } finally {
            System.out.write(OUTPUT.toString().getBytes("UTF-8"));
            System.out.flush();
        }
    }
}
]]

local QUICK = "-XX:TieredStopAtLevel=1" -- each program runs once, so starting soon matters most

-- How Main reaches an agent. The harness of an engine gives its own, to go through the engine's classes.
local DIRECT = {
  base = "",
  create = "new %s(game%s)",
  make = "make(n)",
  tick = "agent.tick(n)",
  stop = "agent.stop()",
  deliver = "new Teamwork(team[1].agent(), team[2].agent(), team[3].agent()).deliver()",
}

---@class java.Harness: kit.Harness
---@field main fun(job: kit.TestJob, driver: table<string, string>): string the text of Main.java

local function main(job, driver)
  return MAIN(kit.harness(job), { driver = driver })
end

---@type java.Harness
return {
  plays = kit.edges,
  recipe = {
    build = {
      { "javac", "-J" .. QUICK, "-J-XX:+UseSerialGC", "-Xlint:all", "-Werror", "-cp", ".", "Main.java" },
    },
    run = { { "java", QUICK, "-cp", ".", "Main" } },
  },
  main = main,
  generate = function(job)
    return { ["Main.java"] = main(job, DIRECT) }
  end,
}
