-- For `boceto generator test`: see docs/generator-tests.md.
local kit = require "kit"

local MAIN = kit.template [[
import behaviours.*;
import java.io.*;

public final class Main {
    static final double[] cells = new double[${cells}];
    static final Player[] players = new Player[${team}];
    static final StringBuilder output = new StringBuilder();
    static double[] numbers;
    static Object kept;

    interface Player {
        Teamwork.Member member();
        void play(int command, int n) throws Exception;
    }

    static void despite(java.util.concurrent.Callable<?> call) {
        try {
            call.call();
        } catch (Exception refusal) {
            return;
        }
    }

    static void heed(int cell) {
        ${heed}
    }

    static String spelled(Class<?> type) {
        return "\0" + (char) type.getName().length() + type.getName();
    }

    // An edited behaviour would have the same class, so the stream is given that one's name.
    static <T> T restored(Class<T> type) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(kept);
        String stream = bytes.toString("ISO-8859-1").replace(spelled(kept.getClass()), spelled(type));
        return type.cast(new ObjectInputStream(new ByteArrayInputStream(stream.getBytes("ISO-8859-1"))).readObject());
    }
@for spaced units
    static final class ${name}Player ${driver.base}implements Player {
        final ${name}.Game game = new ${name}.Game() {
    @for asked
            public ${type} ${name}(${parameters}) {
                ${body}
            }
    @end
            @if log: public void log(String line) { ${note} }
        };
        ${name} agent = ${driver.create:format(name, "")};

        public Teamwork.Member member() { return agent; }

        void restore() throws Exception { agent = ${driver.create:format(name, ", restored(" .. name .. ".State.class)")}; }

        public void play(int command, int n) throws Exception {
            ${play}
        }
    }
@end

    static void deliver() {
        new Teamwork(java.util.Arrays.stream(players).map(p -> p == null ? null : p.member()).toArray(Teamwork.Member[]::new)).deliver();
    }

    static void obey(int command, int a, int n) throws Exception {
        ${obey}
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] words = line.split(" ");
            try {
                obey(Integer.parseInt(words[0]), Integer.parseInt(words[1]), Integer.parseInt(words[2]));
            } catch (RuntimeException error) {
                output.append("\nraised ").append(error.getMessage());
            }
        }
        System.out.write(output.append("\ndone\n").toString().getBytes("UTF-8"));
        System.out.flush();
    }
}
]]

local QUICK = "-XX:TieredStopAtLevel=1" -- each program runs once, so starting soon matters most

---How Main reaches an agent. The harness of an engine gives its own, to go through the engine's classes.
---@class java.Driver
---@field base string what a player extends
---@field create string the format of a new agent, from its class and any further argument
---@field syntax table<string, any> the patterns that differ

---@param driver java.Driver
---@return kit.Harness
local function through(driver)
  local syntax = {
    cell = "Main.cells[%s]",
    heed = "Main.heed(%s)",
    print_number = "Main.output.append(' ').append(%s)",
    print_text = "Main.output.append(%s)",
    print_status = "Main.output.append(' ').append(%s)",
    convert = function(value, _, _, to)
      return (to == "number" and "1.0 * %s" or "(int) %s"):format(value)
    end,
    element = function(list, index, kind)
      return ((kind == "texts" or kind == "paths") and "%s.get(%s)" or "%s[%s]"):format(list, index)
    end,
    result = "%s",
    qualified = "%s.%s",
    create = "players[%s] = new %sPlayer()",
    play = "players[%s].play(%s, %s)",
    team = "deliver()",
    keep = "kept = agent.state",
    restore = "restore()",
    throw = "throw new RuntimeException(String.valueOf(%s))",
    despite = "despite(() -> { %s; return null; })",
  }
  for name, pattern in pairs(driver.syntax) do
    syntax[name] = pattern
  end
  return kit.harness.program {
    recipe = {
      build = {
        { "javac", "-J" .. QUICK, "-J-XX:+UseSerialGC", "-Xlint:all", "-Werror", "-cp", ".", "Main.java" },
      },
      run = { { "java", QUICK, "-cp", ".", "Main" } },
    },
    language = require("java").language,
    syntax = syntax,
    bodies = {
      doubled = "2 * game.x()",
      add = "out.total += amount;\nreturn first ? RUNNING : SUCCESS;",
      halt_add = "game.walk(false);",
      mark = "out.total = amount;",
    },
    files = function(frame)
      return { ["Main.java"] = MAIN(frame, { driver = driver }) }
    end,
  }
end

---@class java.Harness: kit.Harness
local M = through { base = "", create = "new %s(game%s)", syntax = {} }
M.through = through

return M
