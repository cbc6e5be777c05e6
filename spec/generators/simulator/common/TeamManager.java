package teams.ucmTeam;

/** A stand-in for a team's manager. */
public abstract class TeamManager {
    protected Behaviour[] _behaviours;
    protected UCMPlayer[] _players;

    public abstract int onConfigure();
    protected abstract void onTakeStep();
    public abstract Behaviour[] createBehaviours();
    public abstract Behaviour getDefaultBehaviour(int id);

    public final int configure() {
        _behaviours = createBehaviours();
        for (Behaviour prototype : _behaviours) prototype.configure();
        return onConfigure();
    }

    public final int takeStep() {
        onTakeStep();
        return RobotAPI.ROBOT_OK;
    }
}
