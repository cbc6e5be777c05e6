<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Hear Calls" descripcion="Reads the mailbox, and keeps in `call` the place of the most urgent call that is this role's to answer">
  <bo:variable name="role" type="symbol" default="attacker"/>
  <bo:variable name="call" type="number"/>
  <bo:variable name="place" type="number"/>
  <bo:root>
    <bo:sequence>
      <bo:map name="Forget" success="success" failure="success">
        <bo:set variable="call" value="0">
          <bo:guard>
            <bo:condition when="justSpawned"/>
          </bo:guard>
        </bo:set>
      </bo:map>
      <bo:map name="helpAttack" success="success" failure="success">
        <bo:sequence>
          <bo:receive message="helpAttack">
            <bo:arg name="place" value="place"/>
          </bo:receive>
          <bo:priority>
            <bo:action name="On the way" action="Is Near">
              <bo:arg name="place" value="place"/>
              <bo:arg name="than" value="enemyBase"/>
              <bo:guard>
                <bo:condition when="role == 'attacker'"/>
              </bo:guard>
            </bo:action>
            <bo:action name="Near the base" action="Is Near">
              <bo:arg name="place" value="place"/>
              <bo:arg name="than" value="ownBase"/>
              <bo:guard>
                <bo:condition when="role == 'patrol'"/>
              </bo:guard>
            </bo:action>
          </bo:priority>
          <bo:set variable="call" value="place"/>
        </bo:sequence>
      </bo:map>
      <bo:map name="helpPatrol" success="success" failure="success">
        <bo:sequence>
          <bo:receive message="helpPatrol">
            <bo:arg name="place" value="place"/>
          </bo:receive>
          <bo:condition when="role == 'patrol'"/>
          <bo:set variable="call" value="place"/>
        </bo:sequence>
      </bo:map>
      <bo:map name="helpBase" success="success" failure="success">
        <bo:sequence>
          <bo:receive message="helpBase">
            <bo:arg name="place" value="place"/>
          </bo:receive>
          <bo:condition when="role ~= 'attacker'"/>
          <bo:set variable="call" value="place"/>
        </bo:sequence>
      </bo:map>
    </bo:sequence>
  </bo:root>
</compCompuesto>
