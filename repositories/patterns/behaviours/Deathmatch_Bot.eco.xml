<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Deathmatch Bot" descripcion="A multiplayer shooter's bot that scores fighting against fetching health and ammunition, and roams when there is nothing to do. It takes a human moment to react, strafes as it shoots, and lobs a grenade now and then.">
  <bo:constant name="aggression" type="number" value="60" min="0" max="100" description="The score of fighting; lost health beyond this sends it for a health pack"/>
  <bo:constant name="ammoGreed" type="number" value="50" min="0" max="100" description="The score of fetching ammunition when it has none to spare"/>
  <bo:constant name="fullAmmo" type="number" value="60" min="1" description="Spare rounds at which it wants no more"/>
  <bo:constant name="roamScore" type="number" value="10" min="0" description="The score of exploring"/>
  <bo:constant name="commitment" type="number" value="10" min="0" description="How much better another goal must score to interrupt"/>
  <bo:constant name="reactionTime" type="number" value="300" min="0" description="Milliseconds between seeing an enemy and firing"/>
  <bo:constant name="shotInterval" type="number" value="200" min="0" description="Milliseconds between shots"/>
  <bo:constant name="grenadeRange" type="number" value="10" min="0" description="Metres beyond which a grenade is safe to throw"/>
  <bo:constant name="grenadeCooldown" type="number" value="12000" min="0" description="Milliseconds between grenades"/>
  <bo:constant name="runSpeed" type="number" value="5" min="0" description="Metres a second"/>
  <bo:root>
    <bo:utility name="Goals" description="Goes for whatever is worth most" margin="commitment">
      <bo:sequence name="Fight" description="Duels an enemy in sight" score="aggression">
        <bo:guard>
          <bo:condition when="seesEnemy and ammo + spareAmmo &gt; 0"/>
        </bo:guard>
        <bo:wait name="React" description="Is not inhumanly quick" duration="reactionTime"/>
        <bo:parallel name="Run And Gun" description="Moves and shoots at once">
          <bo:action action="Strafe"/>
          <bo:loop name="Keep Firing" description="Uses the best weapon to hand">
            <bo:selector name="Weapon" description="Reloads, throws or shoots">
              <bo:sequence name="Out Of Rounds" description="Reloads an empty magazine">
                <bo:condition when="ammo &lt;= 0"/>
                <bo:action action="Reload"/>
              </bo:sequence>
              <bo:sequence name="Grenade" description="Flushes out a distant enemy">
                <bo:condition when="enemyDistance &gt; grenadeRange"/>
                <bo:cooldown duration="grenadeCooldown">
                  <bo:action action="Throw Grenade"/>
                </bo:cooldown>
              </bo:sequence>
              <bo:sequence name="Gun" description="Fires one aimed shot">
                <bo:action action="Aim"/>
                <bo:action action="Shoot"/>
                <bo:wait duration="shotInterval"/>
              </bo:sequence>
            </bo:selector>
          </bo:loop>
        </bo:parallel>
      </bo:sequence>
      <bo:action name="Heal Up" description="Wants health the more, the less it has" action="Get Health Pack" score="100 - health">
        <bo:guard>
          <bo:condition when="healthPackNearby"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Stock Up" description="Wants ammunition the more, the less it has" action="Get Ammo" score="ammoGreed * (1 - spareAmmo / fullAmmo)">
        <bo:guard>
          <bo:condition when="ammoNearby"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Roam" description="Runs round the map, looking for a fight" action="Patrol" score="roamScore">
        <bo:arg name="speed" value="runSpeed"/>
      </bo:action>
    </bo:utility>
  </bo:root>
</compCompuesto>
