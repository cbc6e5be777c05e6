<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Recover" descripcion="Chases the team's flag: to where it was last seen, then to the enemy's base">
  <bo:root>
    <bo:priority>
      <bo:action name="Chase" action="Go To Flag">
        <bo:arg name="friendly" value="true"/>
        <bo:guard>
          <bo:condition when="ownFlagPlace &gt; 0"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Search" action="Go To">
        <bo:arg name="place" value="ownFlagSeen"/>
        <bo:guard>
          <bo:condition when="ownFlagSeen ~= ownBase and ownFlagSeen &gt; 0"/>
        </bo:guard>
        <bo:on_success>
          <bo:set variable="ownFlagSeen" value="0"/>
        </bo:on_success>
      </bo:action>
      <bo:sequence name="Cut off">
        <bo:action name="Their base" action="Go To">
          <bo:arg name="place" value="enemyBase"/>
        </bo:action>
        <bo:action name="Our base" action="Go To">
          <bo:arg name="place" value="ownBase"/>
        </bo:action>
      </bo:sequence>
    </bo:priority>
  </bo:root>
</compCompuesto>
