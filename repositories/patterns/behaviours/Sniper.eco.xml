<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Sniper" descripcion="A marksman who watches from afar, shows a laser sight as a warning, and takes one careful shot. Breaking the line of sight spoils its aim. It moves to a new perch after a few shots, and runs if the enemy gets close.">
  <bo:constant name="aimTime" type="number" value="2000" min="0" description="Milliseconds that the laser shows before the shot"/>
  <bo:constant name="boltTime" type="number" value="1500" min="0" description="Milliseconds after a shot before it aims again"/>
  <bo:constant name="shotsPerPerch" type="number" value="2" min="1" description="Shots after which its position is given away"/>
  <bo:constant name="tooClose" type="number" value="8" min="0" description="Metres within which it runs"/>
  <bo:constant name="farEnough" type="number" value="20" min="0" description="Metres at which it stops running"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second"/>
  <bo:variable name="shots" type="number" description="Shots fired from this perch"/>
  <bo:root>
    <bo:selector name="Marksman" description="Stays alive and hidden first, and shoots second" mode="reactive">
      <bo:sequence name="Break Contact" description="Runs until it has room again">
        <bo:condition when="seesEnemy and enemyDistance &lt; tooClose"/>
        <bo:selector name="Get Away" description="Keeps running well past where it started to" mode="reactive">
          <bo:condition when="enemyDistance &gt;= farEnough"/>
          <bo:action action="Flee">
            <bo:arg name="speed" value="runSpeed"/>
          </bo:action>
        </bo:selector>
      </bo:sequence>
      <bo:sequence name="Relocate" description="Moves on before it is found">
        <bo:guard>
          <bo:condition when="shots &gt;= shotsPerPerch"/>
        </bo:guard>
        <bo:action action="Reposition"/>
        <bo:set variable="shots" value="0"/>
      </bo:sequence>
      <bo:sequence name="Snipe" description="One careful shot">
        <bo:parallel name="Line Up" description="Holds the laser on the target, and starts again if they hide" successes="1">
          <bo:guard>
            <bo:condition when="seesEnemy"/>
          </bo:guard>
          <bo:loop name="Track" description="Follows the target">
            <bo:action action="Aim"/>
          </bo:loop>
          <bo:action name="Laser Sight" description="Warns the target" action="Telegraph"/>
          <bo:wait duration="aimTime"/>
        </bo:parallel>
        <bo:action action="Shoot"/>
        <bo:set variable="shots" value="shots + 1"/>
        <bo:parallel name="Work The Bolt" description="Chambers the next round" successes="1">
          <bo:action action="Idle"/>
          <bo:wait duration="boltTime"/>
        </bo:parallel>
      </bo:sequence>
      <bo:action name="Watch" description="Sweeps the field through its scope" action="Scan"/>
    </bo:selector>
  </bo:root>
</compCompuesto>
