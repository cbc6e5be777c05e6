-- Plays generated teams on the stand-in simulator, and replays what they sensed through the core.
local boceto = require "boceto"
local support = require "spec.support"
local symbol = require "spec.support.symbol"

local STAND_IN = support.root .. "/spec/generators/simulator"
local MATCH = "teams.ucmTeam.Match"

-- These runs are too short to gain from the optimising compiler.
local QUICK = "-XX:TieredStopAtLevel=1"

local M = {}

local function java_files(folder, paths)
  for path in support.output({ "find", folder, "-name", "*.java" }):gmatch "[^\n]+" do
    paths[#paths + 1] = path
  end
  return paths
end

---Compiles all the Java in a folder, strictly, against the API of 2012.
function M.compile(folder)
  local argv =
    { "javac", "-J" .. QUICK, "-Xlint:all", "-Werror", "-encoding", "ascii", "-d", folder .. "/classes" }
  support.output(java_files(folder, java_files(STAND_IN .. "/2012", java_files(STAND_IN .. "/common", argv))))
end

-- What an action with a result returns: it goes round with the tick, differently for each action.
local RESULTS = { [2] = "success", [3] = "running", [4] = "failure" }
local RESULT_BODY = [[
int turn = (int) (myRobotAPI.getTimeStamp() / 20 + %d) %% 5;
if (turn == 0) return;
if (turn != 1) return turn == 2 ? SUCCESS : turn == 4 ? FAILURE : RUNNING;]]

-- Java that shows an action's arguments, and Java that sets its outputs from the tick.
local function parameters_code(action)
  local shown, outputs = "", ""
  for _, parameter in ipairs(action.parameters) do
    local name = parameter.name
    if (parameter.direction or "in") ~= "in" then
      name = "out." .. name
      local test = parameter.type == "boolean" and " == 1" or ""
      outputs = ("%s%s = myRobotAPI.getTimeStamp() / 20 %% 3%s;\n"):format(outputs, name, test)
    end
    shown = ("%s + %s.show(%s)"):format(shown, MATCH, name)
  end
  return shown, outputs
end

local function show_args(action, args)
  local shown = ""
  for _, parameter in ipairs(action.parameters) do
    local value = args[parameter.name]
    value = type(value) == "string" and symbol(value) or value
    shown = shown
      .. " "
      .. tostring(type(value) == "number" and string.unpack("j", string.pack("d", value + 0.0)) or value)
  end
  return shown
end

---Makes every action of the open repository log itself. What has no body is given one: sensors read
---noise, and actions take each mix of reading `first`, returning a result and having a halt.
function M.instrument(repo)
  local traits = {}
  for i, sensor in ipairs(repo.model.sensors) do
    local noise = sensor.type == "boolean" and "myRobotAPI.noise(%d) < 0.4"
      or "(int) (myRobotAPI.noise(%d) * 7) - 3"
    sensor.bodies.sbtournament = sensor.bodies.sbtournament or noise:format(100 + i)
  end
  for i, action in ipairs(repo.model.actions) do
    local own = action.bodies.sbtournament
    traits[i] = own and {}
      or { first = -i & 1 > 0, result = -i & 2 > 0, halt = -i & 4 > 0 and not action.condition }
    local shown, outputs = parameters_code(action)
    local log = ('%s.log("act %d"%s%s);\n'):format(
      MATCH,
      i,
      shown,
      traits[i].first and ' + " " + first' or ""
    )
    action.bodies.sbtournament = log .. outputs .. (own or traits[i].result and RESULT_BODY:format(i) or "")
    action.halts.sbtournament = traits[i].halt and ('%s.log("halt %d"%s);'):format(MATCH, i, shown) or nil
  end
  return traits
end

local function readable_sensors(repo)
  local sensors = {}
  for _, sensor in ipairs(repo.model.sensors) do
    sensors[#sensors + 1] = (sensor.type == "boolean" or sensor.type == "number") and sensor or nil
  end
  return sensors
end

-- It reads every sensor on every tick, so the core's inputs owe nothing to the generated code.
local function sensors_class(repo, package)
  local lines =
    { ("package %s;"):format(package), "import EDU.gatech.cc.is.util.Vec2;", "import teams.ucmTeam.*;" }
  lines[#lines + 1] = repo.model.preambles.sbtournament
  lines[#lines + 1] =
    "public class Sensors implements Match.Sensors { public void read(RobotAPI myRobotAPI) {"
  for _, sensor in ipairs(readable_sensors(repo)) do
    lines[#lines + 1] = ("Match.sense(%s\n);"):format(sensor.bodies.sbtournament)
  end
  return table.concat(lines, "\n") .. "\n}}\n"
end

local function core_agent(case, behaviour, now, log)
  local sensors, actions = {}, {}
  for _, sensor in ipairs(readable_sensors(case.repo)) do
    sensors[sensor.name] = function()
      return now.values[sensor.name]
    end
  end
  for i, action in ipairs(case.repo.model.actions) do
    local traits = case.traits[i]
    actions[action.name] = {
      run = function(_, args, first)
        log[#log + 1] = "act "
          .. i
          .. show_args(action, args)
          .. (traits.first and " " .. tostring(first) or "")
        for _, parameter in ipairs(action.parameters) do
          if (parameter.direction or "in") ~= "in" then
            args[parameter.name] = parameter.type ~= "boolean" and now.tick % 3 or now.tick % 3 == 1
          end
        end
        return traits.result and RESULTS[(now.tick + i) % 5] or nil
      end,
      halt = traits.halt and function(_, args)
        log[#log + 1] = "halt " .. i .. show_args(action, args)
      end or nil,
    }
  end
  return assert(case.repo:compile(behaviour)):agent { sensors = sensors, actions = actions }
end

---What the match would have printed, had the core played it.
local function replay(case, played)
  local log, now, agents, sensors = {}, { values = {} }, {}, readable_sensors(case.repo)
  for player = 0, 4 do
    agents[player + 1] = core_agent(case, case.behaviours[player + 1] or case.behaviours[1], now, log)
    agents[player + 1]:seed(player + 1)
  end
  for at, line in ipairs(played) do
    local player, tick = line:match "^tick (%d) (%d+)"
    if player then
      table.move(played, at, at + #sensors, #log + 1, log)
      for i, sensor in ipairs(sensors) do
        local text = played[at + i]:match "^sense (.*)"
        local bits = math.tointeger(tonumber(text))
        now.values[sensor.name] = bits and string.unpack("d", string.pack("j", bits)) or text == "true"
      end
      now.tick = tonumber(tick)
      if player == "0" then -- the manager steps just before this player
        boceto.deliver(agents)
      end
      agents[tonumber(player) + 1]:tick(20)
    end
  end
  return log
end

---Raises at the first difference between a played case and the core; else counts its actions.
function M.compare(case)
  local played, actions = case.played, 0
  local expected, tick = replay(case, played), nil
  for at = 1, math.max(#expected, #played) do
    if played[at] ~= expected[at] then
      local message = "%s, after '%s': Java gave '%s' and the core '%s'"
      error(message:format(case.package, tick, played[at], expected[at]), 0)
    end
    tick = played[at]:match "^tick.*" or tick
    actions = actions + (played[at]:find "^act " and 1 or 0)
  end
  return actions
end

---Generates each case `{ repo, traits, behaviours }`, compiles them together, and plays one build on
---both versions of the API. Each case keeps what it printed.
function M.play(cases, ticks)
  local folder, arguments = support.temp_folder(), {}
  for i, case in ipairs(cases) do
    case.package = "case" .. i
    local files =
      assert(case.repo:generate("sbtournament", case.behaviours, { package = case.package, class = "Team" }))
    files[case.package .. "/Sensors.java"] = sensors_class(case.repo, case.package)
    assert(case.repo:write_generated(files, folder, { once = true }))
    table.move({ case.package .. ".Team", case.package .. ".Sensors" }, 1, 2, #arguments + 1, arguments)
  end
  M.compile(folder)
  local classes, newer = folder .. "/classes", folder .. "/2013"
  support.output { "javac", "-J" .. QUICK, "-cp", classes, "-d", newer, STAND_IN .. "/2013/UCMPlayer.java" }
  local output = support.output { "java", QUICK, "-cp", classes, MATCH, ticks, table.unpack(arguments) }
  local again =
    support.output { "java", QUICK, "-cp", newer .. ":" .. classes, MATCH, ticks, table.unpack(arguments) }
  assert(output == again, "the two versions of the API differ")

  for _, case in ipairs(cases) do
    local _, start = output:find("team " .. case.package .. ".Team\n", 1, true)
    local played = {}
    for line in output:sub(start, (output:find("\nend\n", start, true))):gmatch "[^\n]+" do
      played[#played + 1] = line
    end
    case.played = played
  end
end

return M
