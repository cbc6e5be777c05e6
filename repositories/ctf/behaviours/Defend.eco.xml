<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Defend" descripcion="Answers a call for help, or else guards the flag or patrols before the base">
  <bo:variable name="role" type="symbol" default="attacker"/>
  <bo:variable name="call" type="number"/>
  <bo:root>
    <bo:priority>
      <bo:action name="Help" action="Go To">
        <bo:arg name="place" value="call"/>
        <bo:guard>
          <bo:condition when="call &gt; 0"/>
        </bo:guard>
        <bo:on_success>
          <bo:set variable="call" value="0"/>
        </bo:on_success>
      </bo:action>
      <bo:sequence name="Guard">
        <bo:guard>
          <bo:condition when="role == 'guard'"/>
        </bo:guard>
        <bo:action action="Go To">
          <bo:arg name="place" value="guardPost"/>
        </bo:action>
        <bo:action action="Watch"/>
      </bo:sequence>
      <bo:sequence name="Patrol">
        <bo:action name="Out" action="Go To">
          <bo:arg name="place" value="patrolStart"/>
        </bo:action>
        <bo:action name="Back" action="Go To">
          <bo:arg name="place" value="patrolEnd"/>
        </bo:action>
      </bo:sequence>
    </bo:priority>
  </bo:root>
</compCompuesto>
