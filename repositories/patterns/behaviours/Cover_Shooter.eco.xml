<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Cover Shooter" descripcion="A soldier who runs to cover, pops out to fire a burst and ducks again. It reloads behind cover, fights in the open if there is none, and retreats when badly wounded.">
  <bo:constant name="retreatHealth" type="number" value="20" min="0" max="100" description="Health below which it retreats"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second when it retreats"/>
  <bo:constant name="walkSpeed" type="number" value="1.5" min="0" description="Metres a second on patrol"/>
  <bo:constant name="burst" type="number" value="3" min="1" description="Shots in a burst"/>
  <bo:constant name="shotInterval" type="number" value="200" min="0" description="Milliseconds between shots"/>
  <bo:constant name="hideTime" type="number" value="1500" min="0" description="Milliseconds that it ducks between bursts"/>
  <bo:root>
    <bo:priority name="Soldier" description="Does the most urgent thing">
      <bo:action name="Retreat" description="Falls back when it is badly hurt" action="Flee">
        <bo:arg name="speed" value="runSpeed"/>
        <bo:guard>
          <bo:condition when="seesEnemy and health &lt; retreatHealth"/>
        </bo:guard>
      </bo:action>
      <bo:sequence name="Firefight" description="One round of hiding and shooting">
        <bo:guard>
          <bo:condition when="seesEnemy"/>
        </bo:guard>
        <bo:map name="Cover If Any" description="With no cover near, it fights where it stands" success="success" failure="success">
          <bo:selector name="Be In Cover" description="Stays put if it is already shielded">
            <bo:condition when="inCover"/>
            <bo:action name="Get To Cover" description="Runs behind something solid" action="Take Cover"/>
          </bo:selector>
        </bo:map>
        <bo:parallel name="Keep Down" description="Ducks for a while, and uses the time to reload">
          <bo:action action="Duck"/>
          <bo:wait duration="hideTime"/>
          <bo:selector name="Reload If Low" description="Reloads unless a whole burst is left">
            <bo:condition when="ammo &gt;= burst"/>
            <bo:action action="Reload"/>
          </bo:selector>
        </bo:parallel>
        <bo:action name="Pop Out" description="Leans out and takes aim" action="Aim"/>
        <bo:loop name="Burst" description="Fires a few shots" times="burst">
          <bo:sequence name="One Shot" description="Fires, and waits for the gun to cycle">
            <bo:action action="Shoot"/>
            <bo:wait duration="shotInterval"/>
          </bo:sequence>
        </bo:loop>
      </bo:sequence>
      <bo:action name="Patrol" description="Walks its rounds while no enemy is in sight" action="Patrol">
        <bo:arg name="speed" value="walkSpeed"/>
      </bo:action>
    </bo:priority>
  </bo:root>
</compCompuesto>
