<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Party Healer" descripcion="A support companion, medic or cleric, who keeps the player alive. It saves its mana for healing when they are hurt, cures poison, backs away from enemies, and attacks only with mana to spare.">
  <bo:constant name="healBelow" type="number" value="60" min="0" max="100" description="The player's health below which it heals"/>
  <bo:constant name="healCost" type="number" value="20" min="0" max="100" description="Mana that a heal or a cure needs"/>
  <bo:constant name="spareMana" type="number" value="70" min="0" max="100" description="Mana above which it may attack"/>
  <bo:constant name="castRange" type="number" value="8" min="0" description="Metres within which its spells reach the player"/>
  <bo:constant name="castTime" type="number" value="1000" min="0" description="Milliseconds that a heal takes"/>
  <bo:constant name="healCooldown" type="number" value="3000" min="0" description="Milliseconds between heals"/>
  <bo:constant name="dangerRange" type="number" value="4" min="0" description="Metres within which it backs away from an enemy"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second"/>
  <bo:root>
    <bo:selector name="Triage" description="Does the most urgent thing that it can" mode="reactive">
      <bo:sequence name="Heal" description="Heals a wounded player, but not without pause">
        <bo:condition when="playerHealth &lt; healBelow and mana &gt;= healCost"/>
        <bo:cooldown duration="healCooldown">
          <bo:sequence name="Go And Heal" description="Gets in range, and casts">
            <bo:selector name="Get In Range" description="Runs until the player is near enough" mode="reactive">
              <bo:condition when="playerDistance &lt;= castRange"/>
              <bo:action action="Follow Player">
                <bo:arg name="speed" value="runSpeed"/>
              </bo:action>
            </bo:selector>
            <bo:parallel name="Cast" description="Stands still while the spell builds" successes="1">
              <bo:action action="Channel"/>
              <bo:wait duration="castTime"/>
            </bo:parallel>
            <bo:action action="Heal Player"/>
          </bo:sequence>
        </bo:cooldown>
      </bo:sequence>
      <bo:action name="Cure" description="Lifts poison or a curse" action="Cure Player">
        <bo:guard>
          <bo:condition when="playerCursed and mana &gt;= healCost and playerDistance &lt;= castRange"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Keep Safe" description="Stays out of the melee" action="Back Away">
        <bo:guard>
          <bo:condition when="seesEnemy and enemyDistance &lt; dangerRange"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Smite" description="Attacks with mana that it can spare" action="Cast Bolt">
        <bo:guard>
          <bo:condition when="seesEnemy and mana &gt; spareMana"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Stay Close" description="Keeps near the player" action="Follow Player">
        <bo:arg name="speed" value="runSpeed"/>
      </bo:action>
    </bo:selector>
  </bo:root>
</compCompuesto>
