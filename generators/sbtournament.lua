-- A team for the SBTournament simulator. One build loads on both versions of teams.ucmTeam.
local kit = require "kit"
local source = require "java.source"

---@class kit.Unit
---@field player? string the class that runs it in the simulator

local PLAYERS = 5
local IMPORTS = "import EDU.gatech.cc.is.util.Vec2;\nimport teams.ucmTeam.RobotAPI;\n"

-- Classes that the team's own would hide from the generated code or from bodies.
local NEEDED = kit.identifiers.set "Math Object Override RobotAPI String System Teamwork Vec2 java teams"
local TAKEN = "the team's class cannot be '%s', which its code needs (choose another)"

-- The API's classes are named in full, so a team may be called Behaviour or TeamManager.
local TEAM = kit.template [[
import teams.ucmTeam.RobotAPI;

${comment}
public class ${team} extends teams.ucmTeam.UCMPlayer {
    // The API of 2012 calls the first of these and that of 2013 the second, so neither has @Override.
    public teams.ucmTeam.TeamManager getTeamManager() {
        return new ${manager}();
    }

    public teams.ucmTeam.TeamManager createTeamManager() {
        return new ${manager}();
    }

    public static final class ${manager} extends teams.ucmTeam.TeamManager {
@if board
        private final Teamwork teamwork = new Teamwork(new Teamwork.Member[5]);

@end
        @Override
        public int onConfigure() {
            return RobotAPI.ROBOT_OK;
        }

        @Override
        public void onTakeStep() {
            @if board: teamwork.deliver();
        }

        @Override
        public teams.ucmTeam.Behaviour[] createBehaviours() {
            return new teams.ucmTeam.Behaviour[] {${join(lineup, board and "new $player(teamwork)" or "new $player()")}};
        }

        @Override
        public teams.ucmTeam.Behaviour getDefaultBehaviour(int id) {
            return _behaviours[id % _behaviours.length];
        }
    }
@for units

    public static final class ${player} extends teams.ucmTeam.Behaviour {
        private ${name} agent;
    @if board
        private final Teamwork teamwork;

        ${player}(Teamwork teamwork) {
            this.teamwork = teamwork;
        }
    @end

        @Override
        public void configure() {}

        // Each robot gets a shallow clone of this object, so its own state is made here.
        @Override
        public void onInit(RobotAPI robot) {
            agent = new ${name}(robot);
            agent.seed(robot.getPlayerNumber() + 1);
            @if log: agent.state.logAgent = robot.getPlayerNumber() + 1;
            @if board: teamwork.set(robot.getPlayerNumber() + 1, agent);
        }

        @Override
        public int takeStep() {
            agent.tick(myRobotAPI.getTimestep());
            return RobotAPI.ROBOT_OK;
        }

        // The API of 2012 also calls this before onInit.
        @Override
        public void onRelease(RobotAPI robot) {
            if (agent != null) {
                agent.stop();
            }
        }

        @Override
        public void end() {
            onRelease(myRobotAPI);
        }
    }
@end
}
]]

---@param job kit.Job
---@return string
local function team_name(job)
  local count = #job.behaviours
  if count ~= 1 and count ~= PLAYERS then
    kit.refuse(
      ("a team cannot be made of %d behaviours (name one for all five players, or five)"):format(count)
    )
  end
  local name = job.options.class
    or (count == 1 and kit.identifiers.pascal(job.label(job.behaviours[1].name)) or "") .. "Team"
  kit.identifiers.check("Java class", name, source.KEYWORDS .. "var yield record sealed permits")
  if NEEDED[name] then
    kit.refuse(TAKEN:format(name))
  end
  return name
end

---@param job kit.Job
---@return table<string, string>
local function generate(job)
  local team, classes = team_name(job), kit.identifiers.scope ""
  job.preamble = IMPORTS .. job.preamble
  local files, all = kit.files(job)
  classes(tostring) { name = team }
  source.require_bodies(all, "sbtournament", "give it one in the game model")
  local manager, player_class =
    classes(tostring) { name = "Manager" }, classes(function(name)
      return kit.identifiers.pascal(job.label(name)) .. "Player"
    end)
  local names = {}
  for i, unit in ipairs(all.lineup) do
    names[i], unit.player = unit.program.name, player_class(unit.program)
    if unit.name:lower() == team:lower() then
      kit.refuse(TAKEN:format(team))
    end
  end
  local about = (names[2] and "Players 0 to 4 run " or "Every player runs ") .. table.concat(names, ", ")
  local text =
    TEAM(all, { team = team, manager = manager, comment = kit.literals.comment(about .. ".", "/**") })
  for path, ascii in pairs(source.file(job, team, text)) do
    files[path] = ascii
  end
  return files
end

---@type kit.Generator
return {
  description = "A SoccerBots team for SBTournament, from one behaviour or five",
  interface = 1,
  extends = "java",
  options = {
    package = { type = "string", default = "team", description = "The package; empty for none." },
    class = { type = "string", description = "The team's class; by default NAMETeam, or Team for five." },
  },
  host = { type = "RobotAPI", name = "myRobotAPI" },
  language = kit.extend(require "java", { syntax = { tell = "System.out.println(%s)" } }),
  generate = generate,
}
