package teams.ucmTeam;

import EDU.gatech.cc.is.util.Vec2;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A stand-in with the simulator's signatures and none of its physics. Each reading is noise that
 * depends only on the robot and the tick, and commands do nothing.
 */
public class RobotAPI {
    public static final int ROBOT_OK = 0, ROBOT_ERROR = 1, WEST_FIELD = -1, EAST_FIELD = 1;

    private final int player;
    private final TeamManager manager;
    int tick;

    RobotAPI(int player, TeamManager manager) {
        this.player = player;
        this.manager = manager;
    }

    /** Not in the simulator: a number in [0, 1) for each channel. */
    public double noise(int channel) {
        return new SplittableRandom((tick * 5L + player) * 100003 + channel).nextDouble();
    }

    private boolean chance(int channel) { return noise(channel) < 0.4; }
    private Vec2 spot(int channel) { return new Vec2(2.74 * noise(channel) - 1.37, 1.5 * noise(channel + 50) - 0.75); }
    private Vec2 seen(int channel) { return toEgocentricalCoordinates(spot(channel)); }

    private SortedMap<Double, Vec2> sorted(Vec2[] robots) {
        SortedMap<Double, Vec2> map = new TreeMap<>();
        for (Vec2 robot : robots) map.put(robot.r, robot);
        return map;
    }

    public Vec2 getPosition() { return spot(0); }
    public double getSteerHeading() { return 2 * Math.PI * noise(1); }
    public Vec2 getBall() { return seen(2); }
    public Vec2 getOurGoal() { return toEgocentricalCoordinates(new Vec2(-1.37, 0)); }
    public Vec2 getOpponentsGoal() { return toEgocentricalCoordinates(new Vec2(1.37, 0)); }
    public Vec2[] getTeammates() { return new Vec2[] {seen(3), seen(4), seen(5), seen(6)}; }
    public Vec2[] getOpponents() { return new Vec2[] {seen(7), seen(8), seen(9), seen(10), seen(11)}; }
    public Vec2[] getObstacles() { return getOpponents(); }
    public Vec2 getClosestMate() { return closestTo(getTeammates(), new Vec2(0, 0)); }
    public Vec2 getClosestOpponent() { return closestTo(getOpponents(), new Vec2(0, 0)); }
    public SortedMap<Double, Vec2> getSortedTeammates() { return sorted(getTeammates()); }
    public SortedMap<Double, Vec2> getSortedOpponents() { return sorted(getOpponents()); }
    public Vec2 getGoalkeeper() { return seen(3); }
    public int getID() { return 6 + (player + 4) % 5; }
    public int getPlayerNumber() { return player; }
    public int getFieldSide() { return WEST_FIELD; }
    public int getMyScore() { return (int) (4 * noise(12)); }
    public int getOpponentScore() { return (int) (4 * noise(13)); }
    public int getJustScored() { return (int) (3 * noise(14)) - 1; }
    public long getTimeStamp() { return tick * getTimestep(); }
    public long getMatchTotalTime() { return 30000; }
    public long getMatchRemainingTime() { return getMatchTotalTime() - getTimeStamp(); }
    public long getTimestep() { return 20; }
    public double getPlayerRadius() { return 0.06; }
    public boolean canKick() { return chance(15); }
    public boolean closestToBall() { return chance(16); }
    public boolean behindEverybody() { return chance(17); }
    public boolean isBlocking(Vec2 other) { return other.r < 0.09; }
    public boolean isBlocking(Vec2 a, Vec2 b) { a.sub(b); return isBlocking(a); }
    public boolean teammateBlocking() { return chance(18); }
    public boolean opponentBlocking() { return chance(19); }
    public boolean blocked() { return teammateBlocking() || opponentBlocking(); }
    public boolean goalkeeperBlocked() { return chance(20); }
    public boolean opponentsHaveGoalkeeper() { return chance(21); }
    public boolean alignedToBallandGoal() { return chance(22); }
    public boolean inVisualField(Vec2 object, Vec2 ball, Vec2 robot) { return chance(23); }
    public TeamManager getTeamManager() { return manager; }

    public void setSpeed(double speed) {}
    public void setSteerHeading(double heading) {}
    public void kick() {}
    public void setDisplayString(String text) {}
    public void avoidCollisions() {}
    public void setBehindBall(Vec2 destination) {}
    public void blockGoalKeeper() {}
    public void blockForward() {}
    public void blockClosest() {}
    public void passBall(Vec2 destination) {}

    public Vec2 surroundPoint(Vec2 point, Vec2 direction) { return new Vec2(point); }
    public Vec2 toFieldCoordinates(Vec2 point) { point.add(getPosition()); return point; }
    public Vec2 toEgocentricalCoordinates(Vec2 point) { point.sub(getPosition()); return point; }

    public Vec2 closestTo(Vec2[] points, Vec2 target) {
        Vec2 best = points[0];
        for (Vec2 point : points) best = point.distance(target) < best.distance(target) ? point : best;
        return best;
    }

    public static double normalizeZero(double angle) { return Math.IEEEremainder(angle, 2 * Math.PI); }
    public static double getUpperFieldBound() { return 0.7625; }
    public static double getLowerFieldBound() { return -0.7625; }
    public static double getLeftFieldBound() { return -1.37; }
    public static double getRightFieldBound() { return 1.37; }
    public static double[] getWestGoalArea() { return new double[] {-1.37, -1.145, 0.5, -0.5}; }
    public static double[] getEastGoalArea() { return new double[] {1.145, 1.37, 0.5, -0.5}; }
}
