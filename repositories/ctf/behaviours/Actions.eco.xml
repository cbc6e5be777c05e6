<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Actions" descripcion="Six guarded actions, the most urgent first. Fails when none is called for. Unless `free`, the bot does not leave its way">
  <bo:variable name="free" type="boolean" default="true"/>
  <bo:variable name="quarry" type="number"/>
  <bo:root>
    <bo:sequence mode="reactive">
      <bo:priority name="Remember the enemy">
        <bo:set variable="quarry" value="enemyPlace">
          <bo:guard>
            <bo:condition when="enemiesInSight &gt; 0"/>
          </bo:guard>
        </bo:set>
        <bo:set variable="quarry" value="0">
          <bo:guard>
            <bo:condition when="justSpawned or not free or health &lt; 50"/>
          </bo:guard>
        </bo:set>
        <bo:result name="Nothing" status="success"/>
      </bo:priority>
      <bo:priority name="Act">
        <bo:action action="Attack">
          <bo:arg name="approach" value="free"/>
          <bo:guard>
            <bo:condition when="enemiesInSight &gt; 0 and hasAmmo"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Stop Shooting">
          <bo:guard>
            <bo:condition when="shooting"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Rotate">
          <bo:guard>
            <bo:condition when="beingShot"/>
          </bo:guard>
        </bo:action>
        <bo:action name="Pursue" action="Go To">
          <bo:arg name="place" value="quarry"/>
          <bo:guard>
            <bo:condition when="quarry &gt; 0 and hasAmmo"/>
          </bo:guard>
          <bo:on_success>
            <bo:set variable="quarry" value="0"/>
          </bo:on_success>
        </bo:action>
        <bo:action action="Get Health">
          <bo:guard>
            <bo:condition when="free and health &lt; 50 and healthAvailable"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Get Items">
          <bo:guard>
            <bo:condition when="free and itemInSight"/>
          </bo:guard>
        </bo:action>
      </bo:priority>
    </bo:sequence>
  </bo:root>
</compCompuesto>
