-- For `boceto generator test`: see docs/generators.md.
local kit = require "kit"

local MAIN = kit.template [[
import behaviours.*;
import java.io.*;

public final class Main {
    static final double[] CELLS = new double[${cells} + 1];
    static final StringBuilder OUTPUT = new StringBuilder();

    interface Case {
        Teamwork.Member agent();
        void run(int command, int n) throws Exception;
    }

    static void say(Object... words) {
        for (int i = 0; i < words.length; i++) OUTPUT.append(i > 0 ? " " : "").append(words[i]);
        OUTPUT.append('\n');
    }

    static Object saved(Object state) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(state);
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
@for units

    static final class Case${number} ${driver.base}implements Case {
        final ${name}.Game game = new ${name}.Game() {
    @for asked
            public ${type} ${name}(${parameters:gsub("%f[%w]%u[%w_]* ", unit .. ".%0")}) {
        @if kind == "sensor"
                return CELLS[${cell}]${returns == "boolean" and " != 0"};
        @else
                Main.say("${kind == "halt" and "halt" or "act"}", ${cell}${join(values, ", $path", "")});
                @for outputs: ${path} = CELLS[${cell}]${kind == "boolean" and " != 0"};
                @if returns: return (int) CELLS[${cell}];
        @end
            }
    @end
            @if log: public void log(String line) {}
        };
        ${name} agent = ${driver.create:format(name, "")};

        public Teamwork.Member agent() { return agent; }

        public void run(int command, int n) throws Exception {
            if (command == 3) agent.seed(n);
            @for events: if (command == 4 && n == ${index}) agent.${name}();
            if (command == 5) say("status", ${driver.tick});
            if (command == 6) say("variables"${join(variables, ", agent.state.$name", "")});
            if (command == 6) say("path", String.join("/", agent.active()));
            if (command == 7) ${driver.stop};
            if (command == 8) agent.start();
            if (command == 9) agent = ${driver.create:format(name, ", (" .. name .. ".State) saved(agent.state)")};
        }
    }
@end

    static Case make(int n) {
        @for units: if (n == ${number}) return new Case${number}();
        return null;
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        Case[] team = new Case[4];
        try {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                String[] words = line.split(" ");
                int command = Integer.parseInt(words[0]), a = Integer.parseInt(words[1]), n = Integer.parseInt(words[2]);
                if (command == 1) CELLS[a] = n;
                else if (command == 2) team[a] = ${driver.make};
                else if (command == 10) ${driver.deliver};
                else team[a].run(command, n);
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
