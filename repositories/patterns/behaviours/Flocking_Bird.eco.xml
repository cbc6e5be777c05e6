<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Flocking Bird" descripcion="One of a flock of birds, a school of fish or a swarm, in the manner of boids. It weighs keeping apart, keeping together and flying the same way; it swerves round obstacles, and scatters from a predator.">
  <bo:constant name="personalSpace" type="number" value="2" min="0.1" description="Metres within which a neighbour is too close"/>
  <bo:constant name="flockRadius" type="number" value="10" min="0.1" description="Metres from the middle at which the urge to rejoin equals the urge to align"/>
  <bo:constant name="alignUrge" type="number" value="1" min="0" description="The score of flying with the others"/>
  <bo:constant name="separationUrge" type="number" value="4" min="0" description="The score of keeping apart when it touches a neighbour"/>
  <bo:constant name="steadiness" type="number" value="0.2" min="0" description="How much stronger another urge must be to take over"/>
  <bo:constant name="scareRange" type="number" value="8" min="0" description="Metres within which a predator scatters it"/>
  <bo:constant name="scatterTime" type="number" value="2000" min="0" description="Milliseconds that it scatters"/>
  <bo:constant name="fleeSpeed" type="number" value="12" min="0" description="Metres a second when it scatters"/>
  <bo:root>
    <bo:selector name="Boid" description="Survival comes before the flock" mode="reactive">
      <bo:action name="Swerve" description="Never flies into a wall, even in a panic" action="Avoid Obstacle">
        <bo:guard>
          <bo:condition when="obstacleAhead"/>
        </bo:guard>
      </bo:action>
      <bo:sequence name="Scatter" description="Bursts away from a predator">
        <bo:condition when="seesEnemy and enemyDistance &lt; scareRange"/>
        <bo:parallel name="Dart Away" description="Keeps going for a moment after it is clear" successes="1">
          <bo:action action="Flee">
            <bo:arg name="speed" value="fleeSpeed"/>
          </bo:action>
          <bo:wait duration="scatterTime"/>
        </bo:parallel>
      </bo:sequence>
      <bo:utility name="Flock" description="Follows the strongest of three urges" margin="steadiness">
        <bo:action name="Separation" description="Avoids crowding its neighbours" action="Separate" score="separationUrge * (1 - neighbourDistance / personalSpace)"/>
        <bo:action name="Cohesion" description="Heads back when it drifts from the others" action="Rejoin Flock" score="alignUrge * flockDistance / flockRadius"/>
        <bo:action name="Alignment" description="Flies the way that the others do" action="Align" score="alignUrge"/>
      </bo:utility>
    </bo:selector>
  </bo:root>
</compCompuesto>
