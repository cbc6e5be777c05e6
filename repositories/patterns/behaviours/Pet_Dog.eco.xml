<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Pet Dog" descripcion="A pet that plays fetch, growls at enemies, begs when hungry and otherwise keeps to its owner's heel. It gives up on a ball that it cannot reach.">
  <bo:constant name="growlRange" type="number" value="12" min="0" description="Metres within which it warns of an enemy"/>
  <bo:constant name="barkInterval" type="number" value="2000" min="0" description="Milliseconds between barks"/>
  <bo:constant name="fetchTime" type="number" value="10000" min="0" description="Milliseconds that it looks for the ball"/>
  <bo:constant name="sulkTime" type="number" value="5000" min="0" description="Milliseconds before it goes after a ball again"/>
  <bo:constant name="heelRange" type="number" value="2" min="0" description="Metres from its owner that count as at their side"/>
  <bo:constant name="strayRange" type="number" value="5" min="0" description="Metres at which it gets up to follow"/>
  <bo:constant name="hungry" type="number" value="70" min="0" max="100" description="Hunger at which it begs"/>
  <bo:constant name="runSpeed" type="number" value="6" min="0" description="Metres a second"/>
  <bo:root>
    <bo:selector name="Dog" description="Danger comes before play, and play before food" mode="reactive">
      <bo:sequence name="Warn" description="Barks at a threat">
        <bo:guard>
          <bo:condition when="seesEnemy and enemyDistance &lt; growlRange"/>
        </bo:guard>
        <bo:action action="Play Sound">
          <bo:arg name="sound" value="'bark'"/>
        </bo:action>
        <bo:parallel name="Growl" description="Stands its ground, hackles up" successes="1">
          <bo:action action="Freeze"/>
          <bo:wait duration="barkInterval"/>
        </bo:parallel>
      </bo:sequence>
      <bo:sequence name="Play Fetch" description="Goes after a thrown ball">
        <bo:condition when="ballThrown"/>
        <bo:cooldown duration="sulkTime">
          <bo:sequence name="Retrieve" description="Brings the ball back to its owner">
            <bo:timeout name="Find The Ball" description="Gives up on one that is lost" duration="fetchTime">
              <bo:action action="Fetch Ball"/>
            </bo:timeout>
            <bo:selector name="Bring It Back" description="Runs until it is at their side" mode="reactive">
              <bo:condition when="playerDistance &lt;= heelRange"/>
              <bo:action action="Follow Player">
                <bo:arg name="speed" value="runSpeed"/>
              </bo:action>
            </bo:selector>
            <bo:action action="Drop Ball"/>
          </bo:sequence>
        </bo:cooldown>
      </bo:sequence>
      <bo:sequence name="Heel" description="Catches up when its owner walks off">
        <bo:condition when="playerDistance &gt; strayRange"/>
        <bo:selector name="Catch Up" description="Runs all the way to their side" mode="reactive">
          <bo:condition when="playerDistance &lt;= heelRange"/>
          <bo:action action="Follow Player">
            <bo:arg name="speed" value="runSpeed"/>
          </bo:action>
        </bo:selector>
      </bo:sequence>
      <bo:action name="Beg" description="Gazes at its owner, hoping for food" action="Face Player">
        <bo:guard>
          <bo:condition when="hunger &gt;= hungry"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Sit" description="Waits, wagging its tail" action="Sit"/>
    </bo:selector>
  </bo:root>
</compCompuesto>
