<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Turn-Taking Brawler" descripcion="One of a gang of melee enemies who surround the player and attack one at a time. They share an attack token: whoever holds it steps in and strikes, while the others circle and wait their turn.">
  <bo:constant name="claimTime" type="number" value="100" min="1" description="Milliseconds that it waits to learn whether its claim won"/>
  <bo:constant name="approachTime" type="number" value="3000" min="0" description="Milliseconds that it has to get in reach"/>
  <bo:constant name="attackRange" type="number" value="2" min="0" description="Metres within which it strikes"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second when it steps in"/>
  <bo:constant name="windUpTime" type="number" value="500" min="0" description="Milliseconds of warning before the blow"/>
  <bo:constant name="restTime" type="number" value="2000" min="0" description="Milliseconds before it asks for another turn"/>
  <bo:constant name="patience" type="number" value="8000" min="0" description="Milliseconds after which a token that was never given back is freed; longer than any turn"/>
  <bo:root>
    <bo:priority name="Brawler" description="Fights only while it sees the enemy">
      <bo:selector name="Gang Up" description="Attacks if it can get the token, and otherwise circles" mode="reactive">
        <bo:guard>
          <bo:condition when="seesEnemy"/>
        </bo:guard>
        <bo:sequence name="Ask For A Turn" description="Several may claim the token at once, and the team agrees on one">
          <bo:condition when="attacker == 0"/>
          <bo:cooldown name="Not Twice Running" description="Leaves the next turn to someone else" duration="restTime">
            <bo:sequence name="Claim" description="Writes its number, and checks that it stayed there">
              <bo:set variable="attacker" value="squadNumber"/>
              <bo:parallel name="Await The Verdict" description="Keeps circling while the team's blackboard is shared" successes="1">
                <bo:action action="Strafe"/>
                <bo:wait duration="claimTime"/>
              </bo:parallel>
              <bo:condition when="attacker == squadNumber"/>
              <bo:sequence name="Take The Turn" description="Steps in and strikes, and gives the token back however that ends">
                <bo:on_success>
                  <bo:set variable="attacker" value="0"/>
                </bo:on_success>
                <bo:on_failure>
                  <bo:set variable="attacker" value="0"/>
                </bo:on_failure>
                <bo:on_halt>
                  <bo:set variable="attacker" value="0"/>
                </bo:on_halt>
                <bo:timeout name="Step In" description="Gives up the turn if it cannot get close" duration="approachTime">
                  <bo:selector name="Get In Reach" description="Runs until it is close enough" mode="reactive">
                    <bo:condition when="enemyDistance &lt;= attackRange"/>
                    <bo:action action="Chase">
                      <bo:arg name="speed" value="runSpeed"/>
                    </bo:action>
                  </bo:selector>
                </bo:timeout>
                <bo:parallel name="Wind Up" description="Shows who is about to strike" successes="1">
                  <bo:action action="Telegraph"/>
                  <bo:wait duration="windUpTime"/>
                </bo:parallel>
                <bo:action action="Attack"/>
              </bo:sequence>
            </bo:sequence>
          </bo:cooldown>
        </bo:sequence>
        <bo:sequence name="Wait Its Turn" description="Circles, and frees the token if its holder has died with it">
          <bo:parallel name="Circle" description="Keeps its distance, and looks menacing" successes="1">
            <bo:action action="Strafe"/>
            <bo:wait duration="patience"/>
          </bo:parallel>
          <bo:set variable="attacker" value="0"/>
        </bo:sequence>
      </bo:selector>
      <bo:action name="Loiter" description="Hangs about" action="Idle"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
