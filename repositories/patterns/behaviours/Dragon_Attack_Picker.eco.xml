<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Dragon Attack Picker" descripcion="A boss that picks its next attack at random, by weight and by range: a bite or a ground slam up close, fire breath from afar. Every attack has a telegraph and an opening afterwards, and the big ones have cooldowns so that they do not repeat.">
  <bo:constant name="meleeRange" type="number" value="5" min="0" description="Metres within which it can bite and slam"/>
  <bo:constant name="biteWeight" type="number" value="3" min="0" description="How often it picks the bite"/>
  <bo:constant name="slamWeight" type="number" value="1" min="0" description="How often it picks the slam"/>
  <bo:constant name="breathWeight" type="number" value="2" min="0" description="How often it picks the breath"/>
  <bo:constant name="quickTell" type="number" value="400" min="0" description="Milliseconds of warning before a bite"/>
  <bo:constant name="longTell" type="number" value="1200" min="0" description="Milliseconds of warning before a big attack"/>
  <bo:constant name="specialCooldown" type="number" value="8000" min="0" description="Milliseconds before the same big attack can come again"/>
  <bo:constant name="openingTime" type="number" value="1500" min="0" description="Milliseconds after an attack in which the player can punish it"/>
  <bo:constant name="walkSpeed" type="number" value="3" min="0" description="Metres a second"/>
  <bo:constant name="stepTime" type="number" value="1000" min="0" description="Milliseconds that it walks before it chooses again"/>
  <bo:root>
    <bo:selector name="Dragon" description="Attacks if any attack fits, and otherwise comes closer">
      <bo:sequence name="Attack And Recover" description="One attack, and then an opening">
        <bo:selector name="Pick An Attack" description="Draws among those that are in range and off cooldown" mode="random">
          <bo:sequence name="Bite" description="Is quick and common" weight="biteWeight">
            <bo:condition when="enemyDistance &lt;= meleeRange"/>
            <bo:parallel name="Rear Back" description="Warns of the bite" successes="1">
              <bo:action action="Telegraph"/>
              <bo:wait duration="quickTell"/>
            </bo:parallel>
            <bo:action action="Attack"/>
          </bo:sequence>
          <bo:sequence name="Slam" description="Is slow and rare, and hits all round" weight="slamWeight">
            <bo:condition when="enemyDistance &lt;= meleeRange"/>
            <bo:cooldown duration="specialCooldown">
              <bo:sequence name="Rise And Slam" description="Warns, and comes down">
                <bo:parallel name="Rise Up" description="Warns of the slam" successes="1">
                  <bo:action action="Telegraph"/>
                  <bo:wait duration="longTell"/>
                </bo:parallel>
                <bo:action action="Ground Slam"/>
              </bo:sequence>
            </bo:cooldown>
          </bo:sequence>
          <bo:sequence name="Fire Breath" description="Punishes a player who keeps away" weight="breathWeight">
            <bo:condition when="enemyDistance &gt; meleeRange"/>
            <bo:cooldown duration="specialCooldown">
              <bo:sequence name="Inhale And Breathe" description="Warns, and burns">
                <bo:parallel name="Inhale" description="Warns of the fire" successes="1">
                  <bo:action action="Telegraph"/>
                  <bo:wait duration="longTell"/>
                </bo:parallel>
                <bo:action action="Breathe Fire"/>
              </bo:sequence>
            </bo:cooldown>
          </bo:sequence>
        </bo:selector>
        <bo:parallel name="Opening" description="Catches its breath, and can be hit safely" successes="1">
          <bo:action action="Idle"/>
          <bo:wait duration="openingTime"/>
        </bo:parallel>
      </bo:sequence>
      <bo:parallel name="Stomp Closer" description="Walks towards the player" successes="1">
        <bo:action action="Chase">
          <bo:arg name="speed" value="walkSpeed"/>
        </bo:action>
        <bo:wait duration="stepTime"/>
      </bo:parallel>
    </bo:selector>
  </bo:root>
</compCompuesto>
