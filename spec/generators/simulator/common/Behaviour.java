package teams.ucmTeam;

/** A stand-in for a player's base class. */
public abstract class Behaviour implements Cloneable {
    protected RobotAPI myRobotAPI;

    public abstract void configure();
    public abstract void onInit(RobotAPI robot);
    public abstract int takeStep();
    public abstract void onRelease(RobotAPI robot);
    public abstract void end();

    final Behaviour shallowClone() throws CloneNotSupportedException { return (Behaviour) clone(); }
}
