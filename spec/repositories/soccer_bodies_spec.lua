local boceto = require "boceto"
local support = require "spec.support"

-- A robot at (0.2, 0.1) with the ball at (0.5, 0.1), an opponent near each goal, and a team-mate
-- against the western one. Like the simulator, it hands out the same vectors all through a tick.
local SCENE = [[
package teams.ucmTeam;

import EDU.gatech.cc.is.util.Vec2;

public class Scene extends RobotAPI {
    static Vec2 at(double x, double y) { return new Vec2(x - 0.2, y - 0.1); }
    static void print(String name, Object value) { System.out.println(name + "=" + value); }
    static String place(double x, double y) { return Math.round(x * 100) + "," + Math.round(y * 100); }

    final int side;
    final Vec2 west = at(-1.37, 0), east = at(1.37, 0);
    final Vec2[] opponents = {at(0, 0.5), at(-0.9, 0.2), at(1.2, -0.1)}, mates = {at(0, 0), at(-1, 0.2)};
    String action;

    Scene(int side) { super(0, null); this.side = side; }
    public int getFieldSide() { return side; }
    public Vec2 getPosition() { return new Vec2(0.2, 0.1); }
    public Vec2 getBall() { return at(0.5, 0.1); }
    public Vec2 getOurGoal() { return side == WEST_FIELD ? west : east; }
    public Vec2 getOpponentsGoal() { return side == WEST_FIELD ? east : west; }
    public Vec2[] getOpponents() { return opponents; }
    public Vec2[] getTeammates() { return mates; }
    public Vec2 surroundPoint(Vec2 p, Vec2 d) {
        print(action, place(p.x + 0.2, p.y + 0.1) + " to " + place(p.x + d.x + 0.2, p.y + d.y + 0.1));
        return p;
    }

    public static void main(String[] args) {
        Scene myRobotAPI = new Scene(Integer.parseInt(args[0]));
        $BODIES
    }

    void actuators(RobotAPI myRobotAPI, double angle, double speed, String text, Vec2 destination, Vec2 point, Vec2 side) {
        $ACTUATORS
    }
}]]

local function compile_scene()
  local repo <close> = assert(boceto.open "repositories/soccerbots")
  local bodies, actuators = { "Vec2 player = new Vec2();", "double advance = 0, y = 0;" }, {}
  for _, action in ipairs(repo.model.actions) do
    bodies[#bodies + 1] = ('{ myRobotAPI.action = "%s";\n%s\n}'):format(
      action.name,
      action.bodies.sbtournament
    )
  end
  for _, sensor in ipairs(repo.model.sensors) do
    bodies[#bodies + 1] = ('print("%s", %s);'):format(sensor.name, sensor.bodies.sbtournament)
  end
  for i, actuator in ipairs(repo.model.actuators) do
    actuators[i] = actuator.bodies.sbtournament .. ";"
  end
  local parts = { BODIES = table.concat(bodies, "\n"), ACTUATORS = table.concat(actuators, "\n") }
  local folder = support.temp_folder { ["Scene.java"] = SCENE:gsub("%$(%u+)", parts) }
  local argv =
    { "javac", "-d", folder, folder .. "/Scene.java", "spec/generators/simulator/2013/UCMPlayer.java" }
  for _, name in ipairs(support.list "spec/generators/simulator/common") do
    argv[#argv + 1] = "spec/generators/simulator/common/" .. name
  end
  support.output(argv)
  return folder
end

local function play(folder, side)
  local seen = {}
  for name, value in
    support.output({ "java", "-cp", folder, "teams.ucmTeam.Scene", side }):gmatch "(.-)=(.-)\n"
  do
    seen[name] = tonumber(value) or value
  end
  return seen
end

describe("the soccer library's Java", function()
  local west, east
  setup(function()
    local folder = compile_scene()
    west, east = play(folder, -1), play(folder, 1)
  end)

  it("blocks the opponent that the name says, from the side of the goal", function()
    local western, eastern = "-90,20 to -137,0", "120,-10 to 137,0"
    assert.same({ western, eastern }, { west["Block Forward"], west["Block Goalkeeper"] })
    assert.same({ eastern, western }, { east["Block Forward"], east["Block Goalkeeper"] })
  end)

  it("leaves the simulator's vectors as they were", function()
    assert.equal(-1.37 - 0.2, west.getOurGoalX)
    assert.equal(1.37 - 0.2, east.getOurGoalX)
  end)

  it("measures advance towards their goal on either side", function()
    assert.same({ 0.2, -0.2 }, { west.getAdvance, east.getAdvance })
    assert.near(0.5, west.getBallAdvance, 1e-12)
    assert.near(-0.5, east.getBallAdvance, 1e-12)
  end)

  it("tells whether their goal is kept and whether our goalkeeper is blocked", function()
    assert.same({ "true", "false" }, { west.opponentsHaveGoalkeeper, east.opponentsHaveGoalkeeper })
    assert.same({ "true", "false" }, { west.goalkeeperBlocked, east.goalkeeperBlocked })
  end)
end)
