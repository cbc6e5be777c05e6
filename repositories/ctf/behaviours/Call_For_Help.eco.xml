<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Call For Help" descripcion="Facing two enemies or more, tells the team where, at most once a second">
  <bo:variable name="role" type="symbol" default="attacker"/>
  <bo:root>
    <bo:cooldown duration="1000">
      <bo:guard>
        <bo:condition when="enemiesInSight &gt;= 2"/>
      </bo:guard>
      <bo:priority>
        <bo:send name="helpAttack" message="helpAttack">
          <bo:arg name="place" value="here"/>
          <bo:guard>
            <bo:condition when="role == 'attacker'"/>
          </bo:guard>
        </bo:send>
        <bo:send name="helpPatrol" message="helpPatrol">
          <bo:arg name="place" value="here"/>
          <bo:guard>
            <bo:condition when="role == 'patrol'"/>
          </bo:guard>
        </bo:send>
        <bo:send name="helpBase" message="helpBase">
          <bo:arg name="place" value="here"/>
          <bo:guard>
            <bo:condition when="role == 'guard'"/>
          </bo:guard>
        </bo:send>
      </bo:priority>
    </bo:cooldown>
  </bo:root>
</compCompuesto>
