-- The classes that run behaviours inside Pogamut: a template for each, by its name.
local kit = require "kit"

local M = {}

M.Bot = kit.template [[
import cz.cuni.amis.pogamut.base3d.worldview.object.ILocated;
import cz.cuni.amis.pogamut.ut2004.bot.impl.UT2004Bot;
import cz.cuni.amis.pogamut.ut2004.bot.impl.UT2004BotModuleController;
import cz.cuni.amis.pogamut.ut2004.communication.messages.gbcommands.Initialize;
import cz.cuni.amis.pogamut.ut2004.communication.messages.gbinfomessages.BotKilled;
import java.util.concurrent.atomic.AtomicBoolean;

/** The controller: it ticks one agent on each call of logic. Bodies see it as bot. */
@SuppressWarnings("rawtypes")
public abstract class Bot extends UT2004BotModuleController<UT2004Bot> {
    /** Every behaviour's class is one. */
    public interface Agent${board and " extends Teamwork.Member"} {
        int tick(double dt);
        void stop();
    }

    private static final double REACH = 50; // two collision radii

    private final Team team;
    private final int number;
    private final AtomicBoolean died = new AtomicBoolean();
    private final java.util.Random random;
    private Agent agent;
    private Places places;
    private long lastTick;
    private boolean fresh = true;
    private boolean going;
    private ILocated roaming;
    private int status;

    protected Bot(Team team, int number) {
        this.team = team;
        this.number = number;
        random = new java.util.Random(number);
    }

    /** Makes the agent, just before the first tick. */
    protected abstract Agent createAgent();

    /** The time in milliseconds, from any origin. */
    protected long clock() {
        return System.nanoTime() / 1000000;
    }

    /** Puts an agent in charge, such as one restored from a saved state. */
    public final <A extends Agent> A install(A next) {
        synchronized (team) {
            agent = next;
            @if board: team.seat(number, next);
        }
        return next;
    }

    @Override
    public Initialize getInitializeCommand() {
        return new Initialize().setName((team.side == 0 ? "Red" : "Blue") + number).setTeam(team.side);
    }

    @Override
    public void beforeFirstLogic() {
        install(createAgent());
        lastTick = clock();
    }

    @Override
    public void logic() {
        synchronized (team) {
            if (died.getAndSet(false)) {
                agent.stop();
                fresh = true;
            }
            long now = clock();
            boolean went = going;
            going = false;
            @if board: team.deliver();
            status = agent.tick(now - lastTick);
            if (went && !going) navigation.stopNavigation();
            lastTick = now;
            fresh = false;
        }
    }

    // It takes no lock: the thread that reports the death may hold one that a body is waiting for.
    @Override
    public void botKilled(BotKilled event) {
        died.set(true);
    }

    @Override
    public void botShutdown() {
        synchronized (team) {
            if (agent != null) agent.stop();
            @if board: team.seat(number, null);
        }
    }

    /** Its place in the team, from 1. */
    public final int number() {
        return number;
    }

    public final int teamSize() {
        return team.size;
    }

    /** Whether this is the first tick of a life. */
    public final boolean justSpawned() {
        return fresh;
    }

    /** What the last tick returned. */
    public final int status() {
        synchronized (team) {
            return status;
        }
    }

    public final Places places() {
        if (places == null) places = new Places(navPoints.getNavPoints().values());
        return places;
    }

    /** Navigates until a tick passes without a call. Returns whether the bot is at the target. */
    public final boolean goTo(ILocated target) {
        if (info.getDistance(target) <= REACH) return true;
        navigation.navigate(target);
        going = true;
        return false;
    }

    /** Like goTo, from one random place to the next. It picks another when navigation has given up. */
    public final void roam() {
        if (navigation.isNavigating() && roaming != null && !goTo(roaming)) return;
        roaming = places().point(1 + Math.floor(random.nextDouble() * places().all().size()));
        if (roaming != null) goTo(roaming);
    }
}
]]

M.Team = kit.template [[
/** What the bots of one team share. Their threads tick and deliver only while they hold its monitor. */
public class Team {
    /** 0 for red, 1 for blue. */
    public final int side;
    public final int size;
    @if board: private final Teamwork teamwork;

    public Team(int side, int size) {
        this.side = side;
        this.size = size;
        @if board: teamwork = new Teamwork(new Teamwork.Member[size]);
    }
@if board

    synchronized void seat(int number, Teamwork.Member member) {
        teamwork.set(number, member);
    }

    /** Shares the blackboard and delivers the mail. Each bot calls it before its tick. */
    public synchronized void deliver() {
        teamwork.deliver();
    }
@end
}
]]

M.Places = kit.template [[
import cz.cuni.amis.pogamut.base3d.worldview.object.ILocated;
import cz.cuni.amis.pogamut.ut2004.communication.messages.gbinfomessages.NavPoint;
import java.util.*;

/** Numbers the navigation points from 1, alike for every bot, so variables and messages can hold them. */
public final class Places {
    private final List<NavPoint> points;

    Places(Collection<NavPoint> all) {
        points = new ArrayList<>(all);
        points.sort(Comparator.comparing(point -> point.getId().getStringId()));
    }

    public List<NavPoint> all() {
        return Collections.unmodifiableList(points);
    }

    /** Null if no point has that number. */
    public NavPoint point(double place) {
        return place >= 1 && place <= points.size() ? points.get((int) place - 1) : null;
    }

    /** The number of the nearest point, or 0 for null and for a thing whose location is unknown. */
    public int of(ILocated thing) {
        if (thing == null || thing.getLocation() == null) return 0;
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < points.size(); i++) {
            double distance = points.get(i).getLocation().getDistance(thing.getLocation());
            if (distance < least) {
                least = distance;
                nearest = i + 1;
            }
        }
        return nearest;
    }
}
]]

return M
