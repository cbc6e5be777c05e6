<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Kiting Archer" descripcion="A ranged skirmisher who keeps its distance: it closes in until it is in bow range, shoots and sidesteps, and backs away from an enemy who comes near. Cornered, it fights with a dagger.">
  <bo:constant name="tooClose" type="number" value="5" min="0" description="Metres within which it backs away"/>
  <bo:constant name="comfortable" type="number" value="8" min="0" description="Metres at which it stops backing away"/>
  <bo:constant name="daggerRange" type="number" value="2" min="0" description="Metres within which it can stab"/>
  <bo:constant name="bowRange" type="number" value="15" min="0" description="Metres within which it shoots"/>
  <bo:constant name="drawTime" type="number" value="800" min="0" description="Milliseconds that it stands still to draw"/>
  <bo:constant name="strafeTime" type="number" value="1200" min="0" description="Milliseconds that it moves between shots"/>
  <bo:constant name="runSpeed" type="number" value="3.5" min="0" description="Metres a second; slower than the player, so that it can be caught"/>
  <bo:root>
    <bo:priority name="Skirmisher" description="Fights only what it sees">
      <bo:selector name="Hit And Run" description="Keeps the enemy at the range that suits it" mode="reactive">
        <bo:guard>
          <bo:condition when="seesEnemy"/>
        </bo:guard>
        <bo:sequence name="Kite" description="Opens the gap">
          <bo:condition when="enemyDistance &lt; tooClose"/>
          <bo:selector name="Make Room" description="Backs off until it is comfortable" mode="reactive">
            <bo:condition when="enemyDistance &gt;= comfortable"/>
            <bo:action action="Back Away"/>
            <bo:action name="Cornered" description="Stabs when it has nowhere to go" action="Attack">
              <bo:guard>
                <bo:condition when="enemyDistance &lt;= daggerRange"/>
              </bo:guard>
            </bo:action>
          </bo:selector>
        </bo:sequence>
        <bo:sequence name="Volley" description="A shot, once begun, is finished even if the enemy steps out of range">
          <bo:condition when="enemyDistance &lt;= bowRange"/>
          <bo:parallel name="Draw" description="Stands still, which is the player's chance" successes="1">
            <bo:action action="Draw Bow"/>
            <bo:wait duration="drawTime"/>
          </bo:parallel>
          <bo:action action="Release Arrow">
            <bo:arg name="power" value="1"/>
          </bo:action>
          <bo:parallel name="Sidestep" description="Moves, so as to be hard to hit" successes="1">
            <bo:action action="Strafe"/>
            <bo:wait duration="strafeTime"/>
          </bo:parallel>
        </bo:sequence>
        <bo:action name="Close In" description="Gets into bow range" action="Chase">
          <bo:arg name="speed" value="runSpeed"/>
        </bo:action>
      </bo:selector>
      <bo:action name="Wait" description="Waits for a target" action="Idle"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
