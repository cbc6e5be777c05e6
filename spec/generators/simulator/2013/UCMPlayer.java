package teams.ucmTeam;

/** A stand-in for a team's base class, as it was in 2013. */
public abstract class UCMPlayer {
    protected abstract TeamManager createTeamManager();

    final TeamManager manager() { return createTeamManager(); }

    final void activate(Behaviour behaviour, RobotAPI robot) {
        behaviour.myRobotAPI = robot;
        behaviour.onInit(robot);
    }
}
