-- For `boceto generator test`: Java's harness, with each agent inside a controller on the stand-in.
local java = require "java.harness"
local stand_in = require "pogamut.stand_in"

local DRIVEN = [[
import behaviours.*;

/** A controller whose clock and deliveries follow the suite's commands. */
abstract class Driven extends Bot {
    static int joining;
    private static boolean due;
    private static final Team TEAM = new Team(0, 3) {
        @Override
        public synchronized void deliver() {
            if (due) super.deliver();
        }
    };
    private long time;

    Driven() { super(TEAM, joining); }

    public abstract Teamwork.Member agent();
    protected Agent createAgent() { return (Agent) agent(); }
    protected long clock() { return time; }

    static Main.Case join(int number, int behaviour) {
        joining = number;
        Main.Case made = Main.make(behaviour);
        ((Bot) made).beforeFirstLogic();
        return made;
    }

    static void deliver() {
        due = true;
        TEAM.deliver();
        due = false;
    }

    int step(int milliseconds) {
        time += milliseconds;
        logic();
        return status();
    }

    void leaveAndReturn() {
        botShutdown();
        beforeFirstLogic();
    }
}
]]

local DRIVER = {
  base = "extends Driven ",
  create = "install(new %s(this, game%s))",
  make = "Driven.join(a, n)",
  tick = "step(n)",
  stop = "leaveAndReturn()",
  deliver = "Driven.deliver()",
}

local QUICK = "-XX:TieredStopAtLevel=1"

---@type kit.Harness
return {
  options = { package = "behaviours", launcher = false },
  recipe = {
    build = {
      { "javac", "-J" .. QUICK, "-Xlint:all", "-Werror", "-d", ".", "@sources.txt" },
    },
    run = java.recipe.run,
  },
  generate = function(job, generated)
    local files, paths = stand_in(), {}
    files["Main.java"], files["Driven.java"] = java.main(job, DRIVER), DRIVEN
    for _, group in ipairs { files, generated } do
      for path in pairs(group) do
        paths[#paths + 1] = path
      end
    end
    table.sort(paths)
    files["sources.txt"] = table.concat(paths, "\n")
    return files
  end,
}
