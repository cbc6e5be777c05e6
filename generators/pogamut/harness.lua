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

    public abstract Teamwork.Member member();
    protected Agent createAgent() { return (Agent) member(); }
    protected long clock() { return time; }

    static Main.Player join(int player, java.util.function.Supplier<Main.Player> make) {
        joining = player + 1;
        Main.Player made = make.get();
        ((Bot) made).beforeFirstLogic();
        return made;
    }

    static void deliver() {
        due = true;
        TEAM.deliver();
        due = false;
    }

    int step(double milliseconds) {
        time += (long) milliseconds;
        logic();
        return status();
    }

    void leaveAndReturn() {
        botShutdown();
        beforeFirstLogic();
    }
}
]]

local THROUGH_BOT = { tick = "step(%s)", stop = "leaveAndReturn()" }

local driven = java.through {
  base = "extends Driven ",
  create = "install(new %s(this, game%s))",
  syntax = {
    create = function(player, name)
      return ("players[%s] = Driven.join(%s, %sPlayer::new)"):format(player, player, name)
    end,
    entry = function(name, arguments)
      return (THROUGH_BOT[name] or ("agent." .. name .. "(%s)")):format(arguments)
    end,
    team = "Driven.deliver()",
  },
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
  bodies = driven.bodies,
  plays = {
    "answers",
    "edits",
    "events",
    "leaves",
    "log",
    "bodies",
    "symbols",
    "tuning",
    "become",
    "trail",
    "saves",
  },
  generate = function(job, generated)
    local files, paths = stand_in(), {}
    files["Main.java"], files["Driven.java"] = driven.generate(job, generated)["Main.java"], DRIVEN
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
