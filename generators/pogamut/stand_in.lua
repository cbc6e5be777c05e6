-- A stand-in for the part of Pogamut's API that generated code and the ctf bodies call. It opens no
-- connection. Its map is a row of nine points, its senses follow a timetable, and it prints commands.
local ROOT = "cz.cuni.amis.pogamut."
local INFO = "ut2004.communication.messages.gbinfomessages."

local CLASSES = {
  ["base3d.worldview.object.ILocated"] = "public interface ILocated { Location getLocation(); }",
  ["base3d.worldview.object.Location"] = [[
public class Location implements ILocated {
    public final double x;
    public Location(double x) { this.x = x; }
    public Location getLocation() { return this; }
    public double getDistance(Location other) { return Math.abs(x - other.x); }
}]],
  ["ut2004.communication.messages.ItemType"] = "public class ItemType { public enum Category { HEALTH } }",
  ["ut2004.communication.messages.gbcommands.Initialize"] = [[
public class Initialize {
    public String name;
    public int team;
    public Initialize setName(String name) { this.name = name; return this; }
    public Initialize setTeam(Integer team) { this.team = team; return this; }
}]],
  [INFO .. "BotKilled"] = "public class BotKilled {}",
  [INFO .. "FlagInfo"] = [[
/** It has a location, but as in Pogamut it is not an ILocated. */
public class FlagInfo {
    private final Location at;
    public FlagInfo(double x) { at = new Location(x); }
    public Location getLocation() { return at; }
    public boolean isVisible() { return true; }
}]],
  ["ut2004.bot.impl.UT2004Bot"] = "public class UT2004Bot {}",
  ["ut2004.bot.impl.Thing"] = [[
public class Thing implements ILocated {
    public class Id { public String getStringId() { return "Point" + at.x; } }
    private final Location at;
    public Thing(double x) { at = new Location(x); }
    public Location getLocation() { return at; }
    public Id getId() { return new Id(); }
    public boolean isVisible() { return true; }
}]],
  ["ut2004.bot.impl.UT2004BotModuleController"] = [[
public class UT2004BotModuleController<BOT extends UT2004Bot> {
    public Initialize getInitializeCommand() { return new Initialize(); }
    public void beforeFirstLogic() {}
    public void logic() {}
    public void botKilled(BotKilled event) {}
    public void botShutdown() {}

    private final List<NavPoint> row = new ArrayList<>();
    private int tick, side;
    private boolean navigating;
    private double x;
    private String name;

    /** One bot's match: it dies twice, and hears so on another thread. */
    public final void play(java.util.concurrent.Phaser round) {
        Initialize init = getInitializeCommand();
        name = init.name;
        side = init.team;
        for (int i = 0; i < 9; i++) row.add(new NavPoint(500 * i));
        x = 4000 * side;
        beforeFirstLogic();
        for (tick = 0; tick < 120; tick++) {
            round.arriveAndAwaitAdvance();
            logic();
            if (tick % 50 == 49) java.util.concurrent.CompletableFuture.runAsync(() -> botKilled(new BotKilled())).join();
        }
        botShutdown();
        say("left");
    }

    private void say(String command) { System.out.println(name + " " + tick + " " + command); }
    private boolean during(int from, int to) { return tick % 60 >= from && tick % 60 < to; }

    public class Info {
        public Integer getHealth() { return during(40, 45) ? 10 : 100; }
        public Location getLocation() { return new Location(x); }
        public Double getDistance(ILocated to) { return getLocation().getDistance(to.getLocation()); }
        public Boolean isShooting() { return during(11, 21); }
    }
    public class Players {
        public Player getNearestVisibleEnemy() { return during(10, 20) ? new Player(x + 700) : null; }
        public Map<Object, Player> getVisibleEnemies() {
            Map<Object, Player> seen = new HashMap<>();
            for (int i = 0; i < 2 && during(10, 20); i++) seen.put(i, new Player(x + 700 + i));
            return seen;
        }
    }
    public class Senses { public boolean isBeingDamaged() { return during(25, 27); } }
    public class Weaponry { public boolean hasLoadedWeapon() { return true; } }
    public class Items {
        public Item getNearestVisibleItem() { return during(30, 33) ? new Item(x + 300) : null; }
        public Item getNearestSpawnedItem(ItemType.Category category) { return new Item(2000); }
    }
    public class CTF {
        public NavPoint getOurBase() { return row.get(8 * side); }
        public NavPoint getEnemyBase() { return row.get(8 - 8 * side); }
        public FlagInfo getOurFlag() { return new FlagInfo(isOurFlagHome() ? 4000 * side : 1500); }
        public FlagInfo getEnemyFlag() { return new FlagInfo(4000 - 4000 * side); }
        public boolean isOurFlagHome() { return !during(50, 55); }
        public boolean isEnemyFlagHome() { return !isEnemyFlagHeld(); }
        public boolean isEnemyFlagHeld() { return during(55, 60); }
        public boolean isBotCarryingEnemyFlag() { return isEnemyFlagHeld() && name.endsWith("1"); }
    }
    public class NavPoints {
        public Map<Object, NavPoint> getNavPoints() {
            Map<Object, NavPoint> all = new HashMap<>();
            for (NavPoint point : row) all.put(point.getId(), point);
            return all;
        }
    }
    public class Routes {
        public float getDistance(NavPoint a, NavPoint b) { return (float) a.getLocation().getDistance(b.getLocation()); }
        public List<NavPoint> getPath(NavPoint a, NavPoint b) {
            int from = row.indexOf(a), to = row.indexOf(b);
            List<NavPoint> path = new ArrayList<>(row.subList(Math.min(from, to), Math.max(from, to) + 1));
            if (from > to) Collections.reverse(path);
            return path;
        }
    }
    public class Navigation {
        public boolean isNavigating() { return navigating; }
        public void stopNavigation() { navigating = false; say("stop"); }
        public void navigate(ILocated to) {
            say("navigate " + (int) to.getLocation().x);
            navigating = true;
            x += Math.max(-110, Math.min(110, to.getLocation().x - x));
        }
    }
    public class Move { public void turnHorizontal(int degrees) { say("turn " + degrees); } }
    public class Shoot {
        public void shoot(Player target) { say("shoot " + (int) target.getLocation().x); }
        public void stopShooting() { say("cease"); }
    }
MODULES}]],
  ["ut2004.utils.UT2004BotRunner"] = [[
public class UT2004BotRunner {
    private final Class<? extends UT2004BotModuleController<?>> controller;
    public UT2004BotRunner(Class<? extends UT2004BotModuleController<?>> controller, String name, String host, int port) {
        this.controller = controller;
    }
    public UT2004BotRunner setMain(boolean main) { return this; }

    /** A thread for each bot. They start each round together, and race within it. */
    public void startAgents(int count) throws ReflectiveOperationException {
        java.util.concurrent.Phaser round = new java.util.concurrent.Phaser(count);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> { error.printStackTrace(); System.exit(1); });
        for (int i = 0; i < count; i++) {
            UT2004BotModuleController<?> bot = controller.getConstructor().newInstance();
            new Thread(() -> bot.play(round)).start();
        }
    }
}]],
}

local THINGS = { "Item", "NavPoint", "Player" }

-- The controller's modules, each as field:class:getter.
local MODULES = [[info:Info:Info players:Players:Players senses:Senses:Senses weaponry:Weaponry:Weaponry
  items:Items:Items ctf:CTF:CTF navPoints:NavPoints:NavPoints fwMap:Routes:FwMap
  navigation:Navigation:Navigation move:Move:Move shoot:Shoot:Shoot]]
local MODULE = "    protected final %2 %1 = new %2();\n    public %2 get%3() { return %1; }\n"

local IMPORTS = ([[
import java.util.*;
import @base3d.worldview.object.*;
import @ut2004.bot.impl.*;
import @ut2004.communication.messages.*;
import @ut2004.communication.messages.gbcommands.*;
import @ut2004.communication.messages.gbinfomessages.*;
]]):gsub("@", ROOT)

---@return table<string, string> sources by path
return function()
  local files = {}
  local function add(name, text)
    local heading = ("package %s;\n"):format((ROOT .. name):match "(.*)%.")
    files[(ROOT .. name):gsub("%.", "/") .. ".java"] = heading .. IMPORTS .. text .. "\n"
  end
  for name, text in pairs(CLASSES) do
    add(name, (text:gsub("MODULES", (MODULES:gsub("(%w+):(%w+):(%w+)%s*", MODULE)))))
  end
  for _, name in ipairs(THINGS) do
    add(INFO .. name, (("public class @ extends Thing { public @(double x) { super(x); } }"):gsub("@", name)))
  end
  return files
end
