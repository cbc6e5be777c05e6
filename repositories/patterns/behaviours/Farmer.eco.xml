<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Farmer" descripcion="A farmhand who tends crops by day: it harvests what is ripe, waters what is dry unless it rains, and sows empty plots. It finishes each chore before it picks the next, takes a full basket to the barn, and sleeps at night.">
  <bo:constant name="dawn" type="number" value="6" min="0" max="24" description="When it starts work"/>
  <bo:constant name="dusk" type="number" value="20" min="0" max="24" description="When it stops"/>
  <bo:constant name="basketSize" type="number" value="8" min="1" description="How much it can carry"/>
  <bo:constant name="restTime" type="number" value="3000" min="0" description="Milliseconds that it rests when there is nothing to do"/>
  <bo:root>
    <bo:priority name="Farmhand" description="Night interrupts any chore">
      <bo:sequence name="Turn In" description="Goes home to bed">
        <bo:guard>
          <bo:condition when="hour &lt; dawn or hour &gt;= dusk"/>
        </bo:guard>
        <bo:action action="Go Home"/>
        <bo:action action="Sleep"/>
      </bo:sequence>
      <bo:priority name="Chores" description="Picks the most useful chore, and sees it through" mode="static">
        <bo:sequence name="Store The Harvest" description="Empties its basket in the barn">
          <bo:guard>
            <bo:condition when="load &gt;= basketSize or (load &gt; 0 and not cropsRipe)"/>
          </bo:guard>
          <bo:action action="Go Home"/>
          <bo:action action="Drop Off"/>
        </bo:sequence>
        <bo:action name="Reap" description="Brings in what is ripe before it spoils" action="Harvest Crops">
          <bo:guard>
            <bo:condition when="cropsRipe"/>
          </bo:guard>
        </bo:action>
        <bo:action name="Water" description="Leaves the watering to the rain when it can" action="Water Crops">
          <bo:guard>
            <bo:condition when="cropsDry and not raining"/>
          </bo:guard>
        </bo:action>
        <bo:action name="Sow" description="Plants the bare plots" action="Sow Seeds">
          <bo:guard>
            <bo:condition when="plotEmpty"/>
          </bo:guard>
        </bo:action>
        <bo:parallel name="Lean On The Fence" description="Rests, and then looks round again" successes="1">
          <bo:action action="Idle"/>
          <bo:wait duration="restTime"/>
        </bo:parallel>
      </bo:priority>
    </bo:priority>
  </bo:root>
</compCompuesto>
