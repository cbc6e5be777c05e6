<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Ambient Wanderer" descripcion="A background character or critter that makes a place feel alive. It strolls about, pauses for a random time, and fidgets or sits down now and then, without straying far from home. It glances at a player who passes.">
  <bo:constant name="roamRange" type="number" value="12" min="0" description="Metres from home beyond which it turns back"/>
  <bo:constant name="glanceRange" type="number" value="3" min="0" description="Metres within which it looks at the player"/>
  <bo:constant name="glanceTime" type="number" value="1500" min="0" description="Milliseconds that it looks"/>
  <bo:constant name="glanceCooldown" type="number" value="15000" min="0" description="Milliseconds before it looks again"/>
  <bo:constant name="minPause" type="number" value="1000" min="0" description="Milliseconds that it pauses at least"/>
  <bo:constant name="extraPause" type="number" value="3000" min="0" description="Milliseconds that chance may add, so that a crowd does not move in step"/>
  <bo:constant name="sitTime" type="number" value="8000" min="0" description="Milliseconds that it sits"/>
  <bo:constant name="strollWeight" type="number" value="4" min="0" description="How much likelier a stroll is than either other pastime"/>
  <bo:variable name="pause" type="number" description="Milliseconds of this pause"/>
  <bo:root>
    <bo:selector name="Ambient Life" description="Notices the player, and otherwise passes the time" mode="reactive">
      <bo:sequence name="Glance" description="Looks at a passer-by, but does not stare">
        <bo:condition when="playerDistance &lt;= glanceRange"/>
        <bo:cooldown duration="glanceCooldown">
          <bo:parallel name="Look" description="Turns its head" successes="1">
            <bo:action action="Face Player"/>
            <bo:wait duration="glanceTime"/>
          </bo:parallel>
        </bo:cooldown>
      </bo:sequence>
      <bo:sequence name="Pass The Time" description="Does something, and pauses">
        <bo:selector name="Choose" description="Goes back first if it has strayed">
          <bo:sequence name="Turn Back" description="Heads for home">
            <bo:condition when="homeDistance &gt; roamRange"/>
            <bo:action action="Go Home"/>
          </bo:sequence>
          <bo:selector name="Pastime" description="Picks one by chance" mode="random">
            <bo:action name="Stroll" description="Walks somewhere near" action="Wander" weight="strollWeight"/>
            <bo:action action="Fidget"/>
            <bo:parallel name="Sit Down" description="Takes the weight off its feet" successes="1">
              <bo:action action="Sit"/>
              <bo:wait duration="sitTime"/>
            </bo:parallel>
          </bo:selector>
        </bo:selector>
        <bo:set variable="pause" value="minPause + random() * extraPause"/>
        <bo:parallel name="Pause" description="Stands about" successes="1">
          <bo:action action="Idle"/>
          <bo:wait duration="pause"/>
        </bo:parallel>
      </bo:sequence>
    </bo:selector>
  </bo:root>
</compCompuesto>
