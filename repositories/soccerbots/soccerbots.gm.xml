<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:bo="urn:boceto:1" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="soccerbots" bo:description="Five-a-side robot soccer in SBTournament. The field is 2.74 m by 1.525 m; x runs east and y north from its centre.">
  <bo:allow code="unused-actuator" reason="the simulator's whole API is declared, for behaviours yet to be drawn"/>
  <bo:allow code="unused-sensor" reason="the simulator's whole API is declared, for behaviours yet to be drawn"/>
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="alignedToBallandGoal" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.alignedToBallandGoal()">
        <ij:descripcion>The robot faces the ball, and a straight shot would enter their goal. The simulator misses nearly every ball south of the robot.</ij:descripcion>
        <bo:body target="world">robot.alignedToBallandGoal()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="behindEverybody" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.behindEverybody()">
        <ij:descripcion>No team-mate is nearer our goal.</ij:descripcion>
        <bo:body target="world">robot.behindEverybody()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="blocked" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.blocked()">
        <ij:descripcion>The centre of another robot, of either team, is within 0.15 m.</ij:descripcion>
        <bo:body target="world">robot.blocked()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="canKick" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.canKick()">
        <ij:descripcion>The ball is just in front of the robot, where a kick reaches it.</ij:descripcion>
        <bo:body target="world">robot.canKick()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="closestToBall" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.closestToBall()">
        <ij:descripcion>No team-mate is nearer the ball. Opponents do not count.</ij:descripcion>
        <bo:body target="world">robot.closestToBall()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getFieldSide" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getFieldSide()">
        <ij:descripcion>-1 if our goal is at the west end, 1 if at the east end.</ij:descripcion>
        <bo:body target="world">robot.getFieldSide()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getID" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getID()">
        <ij:descripcion>The simulator's number for this robot, which no other object has.</ij:descripcion>
        <bo:body target="world">robot.getID()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getJustScored" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getJustScored()">
        <ij:descripcion>On the tick after a goal, 1 if we scored and -1 if they did. Otherwise 0.</ij:descripcion>
        <bo:body target="world">robot.getJustScored()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getMatchRemainingTime" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getMatchRemainingTime()">
        <ij:descripcion>Milliseconds left to play.</ij:descripcion>
        <bo:body target="world">robot.getMatchRemainingTime()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getMatchTotalTime" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getMatchTotalTime()">
        <ij:descripcion>The length of the match, in milliseconds.</ij:descripcion>
        <bo:body target="world">robot.getMatchTotalTime()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getMyScore" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getMyScore()">
        <ij:descripcion>Goals that we have scored.</ij:descripcion>
        <bo:body target="world">robot.getMyScore()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOpponentScore" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getOpponentScore()">
        <ij:descripcion>Goals that they have scored.</ij:descripcion>
        <bo:body target="world">robot.getOpponentScore()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getPlayerNumber" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getPlayerNumber()">
        <ij:descripcion>This robot's place in the team, from 0 to 4.</ij:descripcion>
        <bo:body target="world">robot.getPlayerNumber()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getPlayerRadius" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getPlayerRadius()">
        <ij:descripcion>The size of every robot, from centre to rim: 0.06 m.</ij:descripcion>
        <bo:body target="world">robot.getPlayerRadius()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getSteerHeading" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getSteerHeading()">
        <ij:descripcion>Where the robot faces, in radians anticlockwise from east, from 0 to 2 pi.</ij:descripcion>
        <bo:body target="world">robot.getSteerHeading()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getTimeStamp" tipo="NUMERIC" categoria="NATURAL" comando="myRobotAPI.getTimeStamp()">
        <ij:descripcion>Milliseconds played so far.</ij:descripcion>
        <bo:body target="world">robot.getTimeStamp()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="goalkeeperBlocked" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.closestTo(myRobotAPI.getOpponents(), myRobotAPI.closestTo(myRobotAPI.getTeammates(), myRobotAPI.getOurGoal())).distance(myRobotAPI.closestTo(myRobotAPI.getTeammates(), myRobotAPI.getOurGoal())) &lt; 0.15">
        <ij:descripcion>An opponent is within about 0.15 m of the team-mate nearest our goal.</ij:descripcion>
        <bo:body target="world">local x, y = robot.closestTo(robot.getTeammates(), robot.getOurGoal())
local other_x, other_y = robot.closestTo(robot.getOpponents(), x, y)
return length(other_x - x, other_y - y) &lt; 0.15</bo:body>
      </ij:sensor>
      <ij:sensor nombre="opponentBlocking" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.opponentBlocking()">
        <ij:descripcion>The centre of an opponent is within 0.15 m.</ij:descripcion>
        <bo:body target="world">robot.opponentBlocking()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="opponentsHaveGoalkeeper" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.closestTo(myRobotAPI.getOpponents(), myRobotAPI.getOpponentsGoal()).distance(myRobotAPI.getOpponentsGoal()) &lt; 0.4">
        <ij:descripcion>An opponent is within 0.4 m of the centre of their goal.</ij:descripcion>
        <bo:body target="world">local goal_x, goal_y = robot.getOpponentsGoal()
local x, y = robot.closestTo(robot.getOpponents(), goal_x, goal_y)
return length(x - goal_x, y - goal_y) &lt; 0.4</bo:body>
      </ij:sensor>
      <ij:sensor nombre="teammateBlocking" tipo="BOOLEAN" categoria="NATURAL" comando="myRobotAPI.teammateBlocking()">
        <ij:descripcion>The centre of a team-mate is within 0.15 m.</ij:descripcion>
        <bo:body target="world">robot.teammateBlocking()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBall" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getBall()">
        <ij:descripcion>From the robot to the ball.</ij:descripcion>
        <bo:body target="world">robot.getBall()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getClosestMate" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getClosestMate()">
        <ij:descripcion>From the robot to the rim of the nearest team-mate.</ij:descripcion>
        <bo:body target="world">robot.getClosestMate()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getClosestOpponent" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getClosestOpponent()">
        <ij:descripcion>From the robot to the rim of the nearest opponent.</ij:descripcion>
        <bo:body target="world">robot.getClosestOpponent()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getGoalkeeper" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getGoalkeeper()">
        <ij:descripcion>From our goal to the team-mate nearest it, who is never this robot.</ij:descripcion>
        <bo:body target="world">robot.getGoalkeeper()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getObstacles" tipo="VECTORS" categoria="SINTETICO" comando="myRobotAPI.getObstacles()">
        <ij:descripcion>From the robot to the nearest point of each corner and of each other robot.</ij:descripcion>
        <bo:body target="world">robot.getObstacles()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOpponents" tipo="VECTORS" categoria="SINTETICO" comando="myRobotAPI.getOpponents()">
        <ij:descripcion>From the robot to the rim of each of the five opponents.</ij:descripcion>
        <bo:body target="world">robot.getOpponents()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOpponentsGoal" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getOpponentsGoal()">
        <ij:descripcion>From the robot to the centre of the goal that we attack.</ij:descripcion>
        <bo:body target="world">robot.getOpponentsGoal()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOurGoal" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getOurGoal()">
        <ij:descripcion>From the robot to the centre of the goal that we defend.</ij:descripcion>
        <bo:body target="world">robot.getOurGoal()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getPosition" tipo="VECTOR" categoria="SINTETICO" comando="myRobotAPI.getPosition()">
        <ij:descripcion>From the centre of the field to the robot.</ij:descripcion>
        <bo:body target="world">robot.getPosition()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getSortedMates" tipo="VECTORS" categoria="SINTETICO" comando="myRobotAPI.getSortedTeammates()">
        <ij:descripcion>The vectors of getTeammates, in a map ordered by distance.</ij:descripcion>
        <bo:body target="world">robot.getSortedTeammates()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getSortedOpponents" tipo="VECTORS" categoria="SINTETICO" comando="myRobotAPI.getSortedOpponents()">
        <ij:descripcion>The vectors of getOpponents, in a map ordered by distance.</ij:descripcion>
        <bo:body target="world">robot.getSortedOpponents()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getTeammates" tipo="VECTORS" categoria="SINTETICO" comando="myRobotAPI.getTeammates()">
        <ij:descripcion>From the robot to the rim of each of the four team-mates.</ij:descripcion>
        <bo:body target="world">robot.getTeammates()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="isBlocking" tipo="FUNCTION" categoria="SINTETICO" comando="myRobotAPI.isBlocking(player)">
        <ij:descripcion>Given the vector to another player, whether its centre is within 0.15 m. Given two vectors, it compares those players and overwrites the first.</ij:descripcion>
        <bo:body target="world">robot.isBlocking</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getAdvance" tipo="NUMERIC" categoria="SINTETICO" comando="-myRobotAPI.getFieldSide() * myRobotAPI.getPosition().x">
        <ij:descripcion>How far up the field the robot is, from -1.37 at our goal to 1.37 at theirs.</ij:descripcion>
        <bo:body target="world">-robot.getFieldSide() * robot.getPosition()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getPositionX" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getPosition().x">
        <ij:descripcion>Metres east from the centre of the field to the robot.</ij:descripcion>
        <bo:body target="world">(robot.getPosition())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getPositionY" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getPosition().y">
        <ij:descripcion>Metres north from the centre of the field to the robot.</ij:descripcion>
        <bo:body target="world">local _, y = robot.getPosition()
return y</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBallAdvance" tipo="NUMERIC" categoria="SINTETICO" comando="-myRobotAPI.getFieldSide() * (myRobotAPI.getPosition().x + myRobotAPI.getBall().x)">
        <ij:descripcion>How far up the field the ball is, from -1.37 at our goal to 1.37 at theirs.</ij:descripcion>
        <bo:body target="world">-robot.getFieldSide() * (robot.getPosition() + robot.getBall())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBallPositionX" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getPosition().x + myRobotAPI.getBall().x">
        <ij:descripcion>Metres east from the centre of the field to the ball.</ij:descripcion>
        <bo:body target="world">robot.getPosition() + robot.getBall()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBallPositionY" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getPosition().y + myRobotAPI.getBall().y">
        <ij:descripcion>Metres north from the centre of the field to the ball.</ij:descripcion>
        <bo:body target="world">local _, y = robot.getPosition()
local _, ball_y = robot.getBall()
return y + ball_y</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBallX" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getBall().x">
        <ij:descripcion>Metres east from the robot to the ball.</ij:descripcion>
        <bo:body target="world">(robot.getBall())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBallY" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getBall().y">
        <ij:descripcion>Metres north from the robot to the ball.</ij:descripcion>
        <bo:body target="world">local _, y = robot.getBall()
return y</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getBallDistance" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getBall().r">
        <ij:descripcion>Metres from the robot to the ball.</ij:descripcion>
        <bo:body target="world">length(robot.getBall())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOurGoalX" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getOurGoal().x">
        <ij:descripcion>Metres east from the robot to the centre of our goal.</ij:descripcion>
        <bo:body target="world">(robot.getOurGoal())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOurGoalY" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getOurGoal().y">
        <ij:descripcion>Metres north from the robot to the centre of our goal.</ij:descripcion>
        <bo:body target="world">local _, y = robot.getOurGoal()
return y</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOurGoalDistance" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getOurGoal().r">
        <ij:descripcion>Metres from the robot to the centre of our goal.</ij:descripcion>
        <bo:body target="world">length(robot.getOurGoal())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOpponentsGoalX" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getOpponentsGoal().x">
        <ij:descripcion>Metres east from the robot to the centre of their goal.</ij:descripcion>
        <bo:body target="world">(robot.getOpponentsGoal())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOpponentsGoalY" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getOpponentsGoal().y">
        <ij:descripcion>Metres north from the robot to the centre of their goal.</ij:descripcion>
        <bo:body target="world">local _, y = robot.getOpponentsGoal()
return y</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getOpponentsGoalDistance" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getOpponentsGoal().r">
        <ij:descripcion>Metres from the robot to the centre of their goal.</ij:descripcion>
        <bo:body target="world">length(robot.getOpponentsGoal())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getClosestMateDistance" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getClosestMate().r">
        <ij:descripcion>Metres from the robot to the rim of the nearest team-mate.</ij:descripcion>
        <bo:body target="world">length(robot.getClosestMate())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getClosestOpponentDistance" tipo="NUMERIC" categoria="SINTETICO" comando="myRobotAPI.getClosestOpponent().r">
        <ij:descripcion>Metres from the robot to the rim of the nearest opponent.</ij:descripcion>
        <bo:body target="world">length(robot.getClosestOpponent())</bo:body>
      </ij:sensor>
      <ij:sensor nombre="getChaseCost" tipo="NUMERIC" comando="myRobotAPI.getBall().r + Math.max(0, myRobotAPI.getFieldSide() * myRobotAPI.getBall().x) + (myRobotAPI.getClosestOpponent().r &lt; 0.075 ? 0.3 : 0)">
        <ij:descripcion>Metres to the ball, plus a penalty for being ahead of it or against another robot.</ij:descripcion>
        <bo:body target="world">local x, y = robot.getBall()
return length(x, y) + math.max(0, robot.getFieldSide() * x) + (length(robot.getClosestOpponent()) &lt; 0.075 and 0.3 or 0)</bo:body>
      </ij:sensor>
    </ij:sensores>
    <ij:actuadores>
      <ij:actuador nombre="avoidCollisions" parametros="0" categoria="NATURAL" comando="myRobotAPI.avoidCollisions()">
        <ij:descripcion>Drives straight away from a robot that is all but touching. With none, stops.</ij:descripcion>
        <bo:body target="world">robot.avoidCollisions()</bo:body>
      </ij:actuador>
      <ij:actuador nombre="blockClosest" parametros="0" categoria="NATURAL" comando="myRobotAPI.blockClosest()">
        <ij:descripcion>Drives into the way of the nearest opponent.</ij:descripcion>
        <bo:body target="world">robot.blockClosest()</bo:body>
      </ij:actuador>
      <ij:actuador nombre="blockForward" parametros="0" categoria="NATURAL" comando="myRobotAPI.blockGoalKeeper()">
        <ij:descripcion>Drives at the opponent nearest our end. The API has this under the name blockGoalKeeper.</ij:descripcion>
        <bo:body target="world">robot.blockGoalKeeper()</bo:body>
      </ij:actuador>
      <ij:actuador nombre="blockGoalKeeper" parametros="0" categoria="NATURAL" comando="myRobotAPI.blockForward()">
        <ij:descripcion>Drives at the opponent nearest their end. The API has this under the name blockForward.</ij:descripcion>
        <bo:body target="world">robot.blockForward()</bo:body>
      </ij:actuador>
      <ij:actuador nombre="kick" parametros="0" categoria="NATURAL" comando="myRobotAPI.kick()">
        <ij:descripcion>Shoots the ball the way that the robot faces. Does nothing unless canKick holds.</ij:descripcion>
        <bo:body target="world">robot.kick()</bo:body>
      </ij:actuador>
      <ij:actuador nombre="normalizeZero" parametros="1" categoria="NATURAL" comando="RobotAPI.normalizeZero(angle)">
        <ij:descripcion>Gives the same angle between -pi and pi. The robot does not move.</ij:descripcion>
        <bo:body target="world">robot.normalizeZero(angle)</bo:body>
      </ij:actuador>
      <ij:actuador nombre="setBehindBall" parametros="1" categoria="NATURAL" comando="myRobotAPI.setBehindBall(destination)">
        <ij:descripcion>Drives at full speed to the side of the ball from which to push it to the destination.</ij:descripcion>
        <bo:body target="world">robot.setBehindBall(x, y)</bo:body>
      </ij:actuador>
      <ij:actuador nombre="setDisplayString" parametros="1" categoria="NATURAL" comando="myRobotAPI.setDisplayString(text)">
        <ij:descripcion>Labels the robot on the screen.</ij:descripcion>
        <bo:body target="world">robot.setDisplayString(text)</bo:body>
      </ij:actuador>
      <ij:actuador nombre="setSpeed" parametros="1" categoria="NATURAL" comando="myRobotAPI.setSpeed(speed)">
        <ij:descripcion>Sets the speed, from 0 (still) to 1 (0.6 m/s), until it is set again.</ij:descripcion>
        <bo:body target="world">robot.setSpeed(speed)</bo:body>
      </ij:actuador>
      <ij:actuador nombre="setSteerHeading" parametros="1" categoria="NATURAL" comando="myRobotAPI.setSteerHeading(angle)">
        <ij:descripcion>Turns the robot to a heading, in radians anticlockwise from east.</ij:descripcion>
        <bo:body target="world">robot.setSteerHeading(angle)</bo:body>
      </ij:actuador>
      <ij:actuador nombre="surroundPoint" parametros="2" categoria="NATURAL" comando="myRobotAPI.surroundPoint(point, side)">
        <ij:descripcion>Gives the vector to steer along to get round to one side of a point. The robot does not move.</ij:descripcion>
        <bo:body target="world">robot.surroundPoint(x, y, side_x, side_y)</bo:body>
      </ij:actuador>
    </ij:actuadores>
  </ij:interfazJuego>
  <prop:propiedades>
    <prop:propiedad nombre="Mobility" min="0" max="5" valDefecto="2" bo:description="How much of the field the player covers: 0 stays in one place."/>
    <prop:propiedad nombre="Attacker" min="0" max="5" valDefecto="2" bo:description="How much the player does to score."/>
    <prop:propiedad nombre="Defender" min="0" max="5" valDefecto="2" bo:description="How much the player does to keep the opponents from scoring."/>
    <prop:propiedad nombre="Goalkeeper" min="0" max="1" valDefecto="0" bo:description="1 if the player guards our goal."/>
  </prop:propiedades>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Block Forward" bo:description="Marks the opponent nearest our goal, standing between it and the goal.">
Vec2 goal = myRobotAPI.getOurGoal();
Vec2 forward = myRobotAPI.closestTo(myRobotAPI.getOpponents(), goal);
Vec2 goalSide = new Vec2(goal.x - forward.x, goal.y - forward.y);
myRobotAPI.setSteerHeading(myRobotAPI.surroundPoint(forward, goalSide).t);
myRobotAPI.setSpeed(1.0);
myRobotAPI.setDisplayString("Block Forward");
      <bo:body target="world">local goal_x, goal_y = robot.getOurGoal()
local x, y = robot.closestTo(robot.getOpponents(), goal_x, goal_y)
robot.setSteerHeading(angle(robot.surroundPoint(x, y, goal_x - x, goal_y - y)))
robot.setSpeed(1)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Block Goalkeeper" bo:description="Obstructs the opponent nearest their goal, standing between it and the goal.">
Vec2 goal = myRobotAPI.getOpponentsGoal();
Vec2 keeper = myRobotAPI.closestTo(myRobotAPI.getOpponents(), goal);
Vec2 goalSide = new Vec2(goal.x - keeper.x, goal.y - keeper.y);
myRobotAPI.setSteerHeading(myRobotAPI.surroundPoint(keeper, goalSide).t);
myRobotAPI.setSpeed(1.0);
myRobotAPI.setDisplayString("Block Goalkeeper");
      <bo:body target="world">local goal_x, goal_y = robot.getOpponentsGoal()
local x, y = robot.closestTo(robot.getOpponents(), goal_x, goal_y)
robot.setSteerHeading(angle(robot.surroundPoint(x, y, goal_x - x, goal_y - y)))
robot.setSpeed(1)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Cover Goal" bo:description="Runs to the point halfway between the ball and our goal, to stop a shot.">
Vec2 goal = myRobotAPI.getOurGoal();
Vec2 ball = myRobotAPI.getBall();
myRobotAPI.setSteerHeading(Math.atan2(goal.y + ball.y, goal.x + ball.x));
myRobotAPI.setSpeed(1.0);
myRobotAPI.setDisplayString("Cover Goal");
      <bo:body target="world">local goal_x, goal_y = robot.getOurGoal()
local x, y = robot.getBall()
robot.setSteerHeading(angle(goal_x + x, goal_y + y))
robot.setSpeed(1)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Go To Center" bo:description="Runs to the centre of the field.">
Vec2 position = myRobotAPI.getPosition();
myRobotAPI.setSteerHeading(Math.atan2(-position.y, -position.x));
myRobotAPI.setSpeed(1.0);
myRobotAPI.setDisplayString("Go To Center");
      <bo:body target="world">local x, y = robot.getPosition()
robot.setSteerHeading(angle(-x, -y))
robot.setSpeed(1)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Kick" bo:description="Kicks the ball if it is in reach, keeping the same speed and heading.">
if (myRobotAPI.canKick()) {
    myRobotAPI.kick();
}
myRobotAPI.setDisplayString("Kick");
      <bo:body target="world">robot.kick()</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Lead Ball To Goal" bo:description="Gets behind the ball, dribbles it towards their goal and shoots to score.">
myRobotAPI.setBehindBall(myRobotAPI.getOpponentsGoal());
if (myRobotAPI.canKick()) {
    myRobotAPI.kick();
}
myRobotAPI.setDisplayString("Lead Ball To Goal");
      <bo:body target="world">robot.setBehindBall(robot.getOpponentsGoal())
robot.kick()</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Unblock" bo:description="Moves away from a robot that is in the way, then stops.">
myRobotAPI.avoidCollisions();
myRobotAPI.setDisplayString("Unblock");
      <bo:body target="world">robot.avoidCollisions()</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Wait" bo:description="Stands still.">
myRobotAPI.setSpeed(0.0);
myRobotAPI.setDisplayString("Wait");
      <bo:body target="world">robot.setSpeed(0)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Walk Towards Ball" bo:description="Runs straight at the ball.">
myRobotAPI.setSteerHeading(myRobotAPI.getBall().t);
myRobotAPI.setSpeed(1.0);
myRobotAPI.setDisplayString("Walk Towards Ball");
      <bo:body target="world">robot.setSteerHeading(angle(robot.getBall()))
robot.setSpeed(1)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Walk Towards Goal" bo:description="Runs straight back to our goal.">
myRobotAPI.setSteerHeading(myRobotAPI.getOurGoal().t);
myRobotAPI.setSpeed(1.0);
myRobotAPI.setDisplayString("Walk Towards Goal");
      <bo:body target="world">robot.setSteerHeading(angle(robot.getOurGoal()))
robot.setSpeed(1)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Run To" bo:description="Runs to a place, going round what is in the way, and stops there. `advance` is as in getAdvance, and `y` is north of the centre.">
Vec2 position = myRobotAPI.getPosition();
Vec2 way = new Vec2(-myRobotAPI.getFieldSide() * advance - position.x, y - position.y);
if (way.r &lt; 0.02) {
    myRobotAPI.setSpeed(0.0);
    return;
}
Vec2[] obstacles = myRobotAPI.getObstacles();
double heading = way.t;
for (int turn = 1; turn &lt;= 14; turn++) { // tries headings ever further to either side
    double ux = Math.cos(heading), uy = Math.sin(heading);
    boolean free = Math.abs(position.y + 0.03 * uy) &lt; 0.72;
    for (Vec2 other : obstacles) {
        free &amp;= other.r &gt;= 0.1 || other.x * ux + other.y * uy &lt;= 0;
    }
    if (free) {
        break;
    }
    heading += (turn % 2 == 0 ? -0.45 : 0.45) * turn;
}
myRobotAPI.setSteerHeading(heading);
myRobotAPI.setSpeed(2 * Math.cos(heading - myRobotAPI.getSteerHeading()));
myRobotAPI.setDisplayString("Run To");
      <bo:parameter name="advance" type="number" default="0"/>
      <bo:parameter name="y" type="number" default="0"/>
      <bo:body target="world">local my_x, my_y = robot.getPosition()
local way_x, way_y = -robot.getFieldSide() * advance - my_x, y - my_y
if length(way_x, way_y) &lt; 0.02 then
  robot.setSpeed(0)
  return
end
local obstacles, heading = robot.getObstacles(), angle(way_x, way_y)
for turn = 1, 14 do -- tries headings ever further to either side
  local ux, uy = math.cos(heading), math.sin(heading)
  local free = math.abs(my_y + 0.03 * uy) &lt; 0.72
  for i = 1, #obstacles do
    local other = obstacles[i]
    if other.r &lt; 0.1 and other.x * ux + other.y * uy &gt; 0 then
      free = false
      break
    end
  end
  if free then
    break
  end
  heading = heading + (turn % 2 == 0 and -0.45 or 0.45) * turn
end
robot.setSteerHeading(heading)
robot.setSpeed(2 * math.cos(heading - robot.getSteerHeading()))</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Shoot Forward" bo:description="Circles behind the ball, and kicks it forward if it is on target, near our goal or by a side wall.">
Vec2 goal = myRobotAPI.getOpponentsGoal(), ball = myRobotAPI.getBall();
double facing = myRobotAPI.getSteerHeading();
boolean onTarget = Math.abs(goal.x * Math.tan(facing + 0.05) - goal.y) &lt; 0.27; // kicks stray to the left
if (Math.cos(facing) * goal.x &gt; 0 &amp;&amp; (onTarget || Math.abs(goal.x) &gt; 1.7 || Math.abs(goal.y) &gt; 0.6)) {
    myRobotAPI.kick();
}
double off = RobotAPI.normalizeZero(ball.t - Math.atan2(goal.y - ball.y, goal.x - ball.x));
double widest = Math.asin(Math.min(1, 0.085 / ball.r));
double heading = ball.t + Math.max(-widest, Math.min(widest, 1.2 * off));
myRobotAPI.setSteerHeading(heading);
myRobotAPI.setSpeed(3 * Math.cos(heading - facing) - 1.5);
myRobotAPI.setDisplayString("Shoot Forward");
      <bo:body target="world">local goal_x, goal_y = robot.getOpponentsGoal()
local x, y = robot.getBall()
local facing = robot.getSteerHeading()
local on_target = math.abs(goal_x * math.tan(facing + 0.05) - goal_y) &lt; 0.27 -- kicks stray to the left
if math.cos(facing) * goal_x &gt; 0 and (on_target or math.abs(goal_x) &gt; 1.7 or math.abs(goal_y) &gt; 0.6) then
  robot.kick()
end
local off = robot.normalizeZero(angle(x, y) - angle(goal_x - x, goal_y - y))
local widest = math.asin(math.min(1, 0.085 / length(x, y)))
local heading = angle(x, y) + math.max(-widest, math.min(widest, 1.2 * off))
robot.setSteerHeading(heading)
robot.setSpeed(3 * math.cos(heading - facing) - 1.5)</bo:body>
    </bb:basicBehaviourDefinition>
  </bb:basicBehaviours>
  <bo:message name="Claim">
    <bo:field name="cost" type="number"/>
  </bo:message>
</modeloJuego>
