package teams.ucmTeam;

/**
 * Loads teams by name and takes each through the simulator's life cycle, printing a line an event.
 * Arguments: the number of ticks, then for each team its class and a class that reads its sensors.
 */
public final class Match {
    public interface Sensors {
        void read(RobotAPI robot);
    }

    private static final StringBuilder LOG = new StringBuilder();

    public static void log(String event) { LOG.append(event).append('\n'); }
    public static void sense(boolean value) { log("sense " + value); }
    public static void sense(double value) { log("sense " + Double.doubleToLongBits(value)); }

    public static String show(boolean value) { return " " + value; }
    public static String show(double value) { return " " + Double.doubleToLongBits(value + 0.0); }

    private static void play(UCMPlayer team, Sensors sensors, int ticks) throws Exception {
        TeamManager manager = team.manager();
        manager.configure();
        Behaviour[] players = new Behaviour[5];
        for (int i = 0; i < players.length; i++) {
            players[i] = manager.getDefaultBehaviour(i).shallowClone();
            team.activate(players[i], new RobotAPI(i, manager));
        }
        for (int tick = 1; tick <= ticks; tick++) {
            for (int i : new int[] {1, 2, 3, 4, 0}) {
                if (i == 0) manager.takeStep();
                players[i].myRobotAPI.tick = tick;
                log("tick " + i + " " + tick);
                sensors.read(players[i].myRobotAPI);
                if (players[i].takeStep() != RobotAPI.ROBOT_OK) log("error");
            }
        }
        log("end");
        for (Behaviour player : players) {
            player.end();
            player.end();
        }
    }

    private static Object make(String name) throws Exception {
        return Class.forName(name).getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i += 2) {
            log("team " + args[i]);
            play((UCMPlayer) make(args[i]), (Sensors) make(args[i + 1]), Integer.parseInt(args[0]));
        }
        System.out.print(LOG);
    }
}
