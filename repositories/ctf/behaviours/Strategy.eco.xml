<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Strategy" descripcion="Attackers capture the enemy's flag and protect its carrier; the rest defend their own and recover it">
  <bo:variable name="role" type="symbol" default="attacker"/>
  <bo:variable name="call" type="number"/>
  <bo:root>
    <bo:priority>
      <bo:use use="Protect">
        <bo:guard>
          <bo:condition when="carrying or role == 'attacker' and enemyFlagHeld"/>
        </bo:guard>
      </bo:use>
      <bo:use use="Capture" share="true">
        <bo:guard>
          <bo:condition when="role == 'attacker'"/>
        </bo:guard>
      </bo:use>
      <bo:use use="Defend" share="true">
        <bo:guard>
          <bo:condition when="ownFlagHome"/>
        </bo:guard>
      </bo:use>
      <bo:use use="Recover"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
