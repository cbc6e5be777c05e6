<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Necromancer" descripcion="A summoner or mage who hides behind minions. It raises more when they fall, with a long cast that damage interrupts; it teleports away from an enemy who gets close, and throws magic bolts in between.">
  <bo:constant name="maxMinions" type="number" value="3" min="0" description="Minions that it keeps"/>
  <bo:constant name="summonCost" type="number" value="30" min="0" max="100" description="Mana that a summons needs"/>
  <bo:constant name="summonTime" type="number" value="2000" min="0" description="Milliseconds that a summons takes"/>
  <bo:constant name="summonCooldown" type="number" value="5000" min="0" description="Milliseconds between summons, finished or interrupted"/>
  <bo:constant name="dangerRange" type="number" value="4" min="0" description="Metres within which it teleports"/>
  <bo:constant name="blinkCooldown" type="number" value="8000" min="0" description="Milliseconds between teleports, in which it can be caught"/>
  <bo:constant name="boltInterval" type="number" value="1500" min="0" description="Milliseconds between bolts"/>
  <bo:root>
    <bo:priority name="Caster" description="Fights only what it sees">
      <bo:selector name="Spells" description="Casts the most useful spell that is ready" mode="reactive">
        <bo:guard>
          <bo:condition when="seesEnemy"/>
        </bo:guard>
        <bo:sequence name="Escape" description="Teleports out of reach">
          <bo:condition when="enemyDistance &lt; dangerRange"/>
          <bo:cooldown duration="blinkCooldown">
            <bo:action action="Blink Away"/>
          </bo:cooldown>
        </bo:sequence>
        <bo:sequence name="Raise The Dead" description="Replaces a fallen minion">
          <bo:condition when="alliesAlive &lt; maxMinions and mana &gt;= summonCost"/>
          <bo:cooldown duration="summonCooldown">
            <bo:sequence name="Ritual" description="Is lost if it is hit while it chants">
              <bo:parallel name="Chant" description="Stands still and glows" successes="1">
                <bo:guard>
                  <bo:condition when="not hit"/>
                </bo:guard>
                <bo:action action="Channel"/>
                <bo:wait duration="summonTime"/>
              </bo:parallel>
              <bo:action action="Summon Minion"/>
            </bo:sequence>
          </bo:cooldown>
        </bo:sequence>
        <bo:sequence name="Harass" description="Throws a bolt, and moves">
          <bo:action action="Cast Bolt"/>
          <bo:parallel name="Drift" description="Keeps moving between bolts" successes="1">
            <bo:action action="Strafe"/>
            <bo:wait duration="boltInterval"/>
          </bo:parallel>
        </bo:sequence>
      </bo:selector>
      <bo:action name="Brood" description="Waits in its lair" action="Idle"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
