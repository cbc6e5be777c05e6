<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Parrying Duellist" descripcion="A sword fighter who reads the player's attacks: it blocks most blows and answers a block with a quick counter-attack. Blocking needs stamina, so pressure breaks its guard. Between exchanges it circles, taunts and strikes.">
  <bo:constant name="blockChance" type="number" value="0.7" min="0" max="1" description="The share of blows that it blocks"/>
  <bo:constant name="guardStamina" type="number" value="15" min="0" max="100" description="Stamina that it needs to block"/>
  <bo:constant name="guardBreakTime" type="number" value="1500" min="0" description="Milliseconds that it reels when its guard is broken"/>
  <bo:constant name="swordRange" type="number" value="2.5" min="0" description="Metres within which blows land"/>
  <bo:constant name="windUpTime" type="number" value="500" min="0" description="Milliseconds of warning before its own blow"/>
  <bo:constant name="circleTime" type="number" value="1500" min="0" description="Milliseconds that it circles between blows"/>
  <bo:constant name="tauntRange" type="number" value="8" min="0" description="Metres beyond which it jeers"/>
  <bo:constant name="tauntCooldown" type="number" value="10000" min="0" description="Milliseconds between taunts"/>
  <bo:constant name="walkSpeed" type="number" value="2.5" min="0" description="Metres a second"/>
  <bo:root>
    <bo:selector name="Duellist" description="Defence interrupts everything else" mode="reactive">
      <bo:sequence name="Defend" description="Decides once for each blow that comes">
        <bo:condition when="enemyAttacking and enemyDistance &lt;= swordRange"/>
        <bo:selector name="Response" description="Blocks if it can, and if it is quick enough">
          <bo:sequence name="Guard Broken" description="Is too tired to block">
            <bo:condition when="stamina &lt; guardStamina"/>
            <bo:parallel name="Reel" description="Is wide open" successes="1">
              <bo:action action="Stagger"/>
              <bo:wait duration="guardBreakTime"/>
            </bo:parallel>
          </bo:sequence>
          <bo:sequence name="Parry" description="Blocks, and hits back">
            <bo:condition when="random() &lt; blockChance"/>
            <bo:priority name="Hold The Block" description="Keeps its guard up until the blow is over">
              <bo:action action="Block">
                <bo:guard>
                  <bo:condition when="enemyAttacking"/>
                </bo:guard>
              </bo:action>
              <bo:action name="Riposte" description="Counters with no wind-up" action="Attack"/>
            </bo:priority>
          </bo:sequence>
          <bo:map name="Too Slow" description="Takes the blow, and does not roll again for it" success="success" failure="success">
            <bo:action action="Idle">
              <bo:guard>
                <bo:condition when="enemyAttacking"/>
              </bo:guard>
            </bo:action>
          </bo:map>
        </bo:selector>
      </bo:sequence>
      <bo:sequence name="Exchange" description="Warns, strikes and circles">
        <bo:condition when="enemyDistance &lt;= swordRange"/>
        <bo:parallel name="Wind Up" description="Raises its blade" successes="1">
          <bo:action action="Telegraph"/>
          <bo:wait duration="windUpTime"/>
        </bo:parallel>
        <bo:action action="Attack"/>
        <bo:parallel name="Circle" description="Looks for an opening" successes="1">
          <bo:action action="Strafe"/>
          <bo:wait duration="circleTime"/>
        </bo:parallel>
      </bo:sequence>
      <bo:sequence name="Jeer" description="Mocks an enemy who keeps away">
        <bo:condition when="enemyDistance &gt; tauntRange"/>
        <bo:cooldown duration="tauntCooldown">
          <bo:action action="Taunt"/>
        </bo:cooldown>
      </bo:sequence>
      <bo:action name="Close In" description="Walks into sword range" action="Chase">
        <bo:arg name="speed" value="walkSpeed"/>
      </bo:action>
    </bo:selector>
  </bo:root>
</compCompuesto>
