<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Companion" descripcion="A sidekick who follows the player, runs to catch up and teleports when left far behind. It helps in a fight, but never strays far from the player to do so.">
  <bo:constant name="stopRange" type="number" value="2" min="0" description="Metres from the player at which it stops"/>
  <bo:constant name="followRange" type="number" value="4" min="0" description="Metres at which it sets off again; more than stopRange, so that it does not shuffle"/>
  <bo:constant name="leashRange" type="number" value="15" min="0" description="Metres from the player beyond which it leaves a fight and runs"/>
  <bo:constant name="teleportRange" type="number" value="40" min="0" description="Metres beyond which it teleports"/>
  <bo:constant name="attackRange" type="number" value="2" min="0" description="Metres within which it attacks"/>
  <bo:constant name="walkSpeed" type="number" value="2" min="0" description="Metres a second at the player's side"/>
  <bo:constant name="runSpeed" type="number" value="5" min="0" description="Metres a second when it hurries"/>
  <bo:variable name="following" type="boolean" description="It is on its way to the player"/>
  <bo:variable name="recalled" type="boolean" description="It strayed too far, and ignores enemies until it is back"/>
  <bo:root>
    <bo:priority name="Sidekick" description="Staying with the player comes before fighting">
      <bo:action name="Teleport" description="Reappears beside the player when stuck or left behind" action="Teleport To Player">
        <bo:guard>
          <bo:condition when="playerDistance &gt; teleportRange"/>
        </bo:guard>
      </bo:action>
      <bo:sequence name="Catch Up" description="Runs all the way back to the player">
        <bo:guard>
          <bo:condition when="playerDistance &gt; leashRange or (recalled and playerDistance &gt; followRange)"/>
        </bo:guard>
        <bo:on_halt>
          <bo:set variable="recalled" value="false"/>
        </bo:on_halt>
        <bo:set variable="recalled" value="true"/>
        <bo:action action="Follow Player">
          <bo:arg name="speed" value="runSpeed"/>
        </bo:action>
      </bo:sequence>
      <bo:priority name="Assist" description="Defends the player">
        <bo:guard>
          <bo:condition when="seesEnemy"/>
        </bo:guard>
        <bo:action action="Attack">
          <bo:guard>
            <bo:condition when="enemyDistance &lt;= attackRange"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Chase">
          <bo:arg name="speed" value="runSpeed"/>
        </bo:action>
      </bo:priority>
      <bo:sequence name="Follow" description="Walks after the player until it is at their side">
        <bo:guard>
          <bo:condition when="playerDistance &gt; followRange or (following and playerDistance &gt; stopRange)"/>
        </bo:guard>
        <bo:on_halt>
          <bo:set variable="following" value="false"/>
        </bo:on_halt>
        <bo:set variable="following" value="true"/>
        <bo:action action="Follow Player">
          <bo:arg name="speed" value="walkSpeed"/>
        </bo:action>
      </bo:sequence>
      <bo:action name="Wait" description="Stands by the player" action="Idle"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
