-- A team for the SBTournament simulator. One build loads on both versions of teams.ucmTeam.
local class = require "java.class"
local kit = require "kit"
local source = require "java.source"
local teamwork = require "java.teamwork"

local PLAYERS = 5
local IMPORTS = "import EDU.gatech.cc.is.util.Vec2;\nimport teams.ucmTeam.RobotAPI;\n"
local FIELDS = { { type = "RobotAPI", name = "myRobotAPI" } }

-- Classes that the team's own would hide from the generated code or from bodies.
local NEEDED = " Math Object Override RobotAPI String System Teamwork Vec2 java teams "

-- The API's classes are named in full, so a team may be called Behaviour or TeamManager.
local TEAM = [[
// The API of 2012 calls the first of these and that of 2013 the second, so neither has @Override.
public teams.ucmTeam.TeamManager getTeamManager() {
    return new $MANAGER();
}

public teams.ucmTeam.TeamManager createTeamManager() {
    return new $MANAGER();
}

public static final class $MANAGER extends teams.ucmTeam.TeamManager {
?    private final Teamwork teamwork = new Teamwork(new Teamwork.Member[5]);
?
    @Override
    public int onConfigure() {
        return RobotAPI.ROBOT_OK;
    }

    @Override
    public void onTakeStep() {
?        teamwork.deliver();
    }

    @Override
    public teams.ucmTeam.Behaviour[] createBehaviours() {
        return new teams.ucmTeam.Behaviour[] {$PLAYERS};
    }

    @Override
    public teams.ucmTeam.Behaviour getDefaultBehaviour(int id) {
        return _behaviours[id % _behaviours.length];
    }
}]]

local PLAYER = [[
public static final class $PLAYER extends teams.ucmTeam.Behaviour {
?    private final Teamwork teamwork;
    private $BEHAVIOUR agent;
?
?    $PLAYER(Teamwork teamwork) {
?        this.teamwork = teamwork;
?    }

    @Override
    public void configure() {}

    // Each robot gets a shallow clone of this object, so its own state is made here.
    @Override
    public void onInit(RobotAPI robot) {
        agent = new $BEHAVIOUR(robot);
        agent.seed(robot.getPlayerNumber() + 1);
?        teamwork.set(robot.getPlayerNumber() + 1, agent);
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
}]]

---Lines that start with ? are only for a game with teamwork.
---@param template string
---@param names table<string, string>
---@param shares boolean
---@return string
local function fill(template, names, shares)
  return (template:gsub("%f[^\n]%?([^\n]*\n)", shares and "%1" or ""):gsub("%$(%u+)", names))
end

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
    or (count == 1 and kit.identifiers.pascal(job.behaviours[1].name) or "") .. "Team"
  source.check_name("class", name)
  if NEEDED:find(" " .. name .. " ", 1, true) then
    kit.refuse(("the team's class cannot be '%s', which its code needs (choose another)"):format(name))
  end
  return name
end

---@param job kit.Job
---@return table<string, string>
local function generate(job)
  local files, package, team = {}, job.options.package, team_name(job)
  if package ~= "" then
    source.check_name("package", package, true)
  end
  local shares = teamwork(job, files)
  local classes = kit.identifiers.scope ""
  classes(tostring) { name = team }
  local manager, behaviour_class = classes(tostring) { name = "Manager" }, classes(source.class_name)
  local player_class = classes(function(name)
    return kit.identifiers.pascal(name) .. "Player"
  end)

  local distinct, seen, players, names = {}, {}, {}, {}
  for i, behaviour in ipairs(job.behaviours) do
    players[i], names[i] =
      ("new %s(%s)"):format(player_class(behaviour), shares and "teamwork" or ""), behaviour.name
    distinct[#distinct + 1], seen[behaviour] = not seen[behaviour] and behaviour or nil, true
  end

  local out = kit.printer.new()
  source.heading(out, package, "import teams.ucmTeam.RobotAPI;")
  out:text(
    source.comment(
      (names[2] and "Players 0 to 4 run " or "Every player runs ") .. table.concat(names, ", ") .. "."
    )
  )
  out:braces(("public class %s extends teams.ucmTeam.UCMPlayer"):format(team), function()
    out:text(fill(TEAM, { MANAGER = manager, PLAYERS = table.concat(players, ", ") }, shares))
    for _, behaviour in ipairs(distinct) do
      local name = behaviour_class(behaviour)
      out:line()
      out:text(fill(PLAYER, { PLAYER = player_class(behaviour), BEHAVIOUR = name }, shares))
      local options = { name = name, imports = IMPORTS .. job.preamble, fields = FIELDS, closed = true }
      source.add(files, package, name, class(job, behaviour, options))
    end
  end)
  source.add(files, package, team, out)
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
  generate = generate,
}
