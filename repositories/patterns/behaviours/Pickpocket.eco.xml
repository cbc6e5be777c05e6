<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Pickpocket" descripcion="A thief who sneaks up behind a victim, acts innocent whenever they turn round, steals their purse and escapes to its hideout. Caught in the act, it runs off empty-handed and lies low.">
  <bo:constant name="reach" type="number" value="1" min="0" description="Metres within which it can steal"/>
  <bo:constant name="tailTime" type="number" value="20000" min="0" description="Milliseconds that it tails one victim"/>
  <bo:constant name="runSpeed" type="number" value="5" min="0" description="Metres a second in a getaway"/>
  <bo:constant name="getawayTime" type="number" value="4000" min="0" description="Milliseconds that it runs"/>
  <bo:constant name="lieLowTime" type="number" value="30000" min="0" description="Milliseconds between attempts"/>
  <bo:root>
    <bo:selector name="Thief" description="Steals when it can, and otherwise blends in" mode="reactive">
      <bo:sequence name="Pick A Mark" description="Goes for a victim who is not looking">
        <bo:condition when="seesEnemy and not enemyWatching"/>
        <bo:cooldown name="Lie Low" description="Lets the fuss die down after each attempt" duration="lieLowTime">
          <bo:sequence name="Job" description="Tails, steals and gets away">
            <bo:timeout name="Tail" description="Gives up on a victim who is too alert" duration="tailTime">
              <bo:priority name="Creep Up" description="Moves only while their back is turned">
                <bo:action name="Act Innocent" description="Whistles and looks elsewhere" action="Idle">
                  <bo:guard>
                    <bo:condition when="enemyWatching"/>
                  </bo:guard>
                </bo:action>
                <bo:action action="Sneak">
                  <bo:guard>
                    <bo:condition when="enemyDistance &gt; reach"/>
                  </bo:guard>
                </bo:action>
                <bo:result name="In Reach" description="Ends the approach" status="success"/>
              </bo:priority>
            </bo:timeout>
            <bo:selector name="Snatch" description="Gets the purse, or gets out">
              <bo:sequence name="Clean Lift" description="Walks off with the loot, and stashes it">
                <bo:action action="Steal"/>
                <bo:action action="Go Home"/>
                <bo:action action="Drop Off"/>
              </bo:sequence>
              <bo:parallel name="Caught" description="Runs for it" successes="1">
                <bo:action action="Flee">
                  <bo:arg name="speed" value="runSpeed"/>
                </bo:action>
                <bo:wait duration="getawayTime"/>
              </bo:parallel>
            </bo:selector>
          </bo:sequence>
        </bo:cooldown>
      </bo:sequence>
      <bo:action name="Blend In" description="Mingles with the crowd" action="Wander"/>
    </bo:selector>
  </bo:root>
</compCompuesto>
