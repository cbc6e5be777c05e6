<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Team Player" descripcion="The capture-the-flag bot: a role, calls for help, and the strategy and action trees together">
  <bo:variable name="role" type="symbol" default="attacker"/>
  <bo:variable name="call" type="number"/>
  <bo:variable name="free" type="boolean" default="true"/>
  <bo:root>
    <bo:parallel mode="reactive">
      <bo:use use="Take Role" share="true"/>
      <bo:use use="Report Flags"/>
      <bo:map name="Try" success="success" failure="success">
        <bo:use use="Call For Help" share="true"/>
      </bo:map>
      <bo:use use="Hear Calls" share="true"/>
      <bo:set variable="free" value="role == 'patrol' and not carrying and enemiesInSight == 0"/>
      <bo:map name="Try" success="success" failure="success">
        <bo:use use="Strategy" share="true"/>
      </bo:map>
      <bo:map name="Try" success="success" failure="success">
        <bo:use use="Actions" share="true"/>
      </bo:map>
    </bo:parallel>
  </bo:root>
</compCompuesto>
