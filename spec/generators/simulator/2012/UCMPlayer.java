package teams.ucmTeam;

/** A stand-in for a team's base class, as it was in 2012. */
public abstract class UCMPlayer {
    protected abstract TeamManager getTeamManager();

    final TeamManager manager() { return getTeamManager(); }

    final void activate(Behaviour behaviour, RobotAPI robot) {
        behaviour.onRelease(null);
        behaviour.myRobotAPI = robot;
        behaviour.onInit(robot);
    }
}
