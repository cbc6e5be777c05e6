<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Capture" descripcion="Goes for the enemy's flag, unless a team mate has called for help">
  <bo:variable name="call" type="number"/>
  <bo:root>
    <bo:priority>
      <bo:action name="Take the flag" action="Go To Flag">
        <bo:guard>
          <bo:condition when="enemyFlagPlace &gt; 0 and enemyFlagPlace ~= enemyBase"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Help" action="Go To">
        <bo:arg name="place" value="call"/>
        <bo:guard>
          <bo:condition when="call &gt; 0"/>
        </bo:guard>
        <bo:on_success>
          <bo:set variable="call" value="0"/>
        </bo:on_success>
      </bo:action>
      <bo:action name="Raid" action="Go To Flag">
        <bo:guard>
          <bo:condition when="enemyFlagPlace &gt; 0"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Look for the flag" action="Go To">
        <bo:arg name="place" value="enemyFlagSeen"/>
      </bo:action>
    </bo:priority>
  </bo:root>
</compCompuesto>
