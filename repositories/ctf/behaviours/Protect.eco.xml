<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Protect" descripcion="Carries the enemy's flag home, or escorts the one who does">
  <bo:root>
    <bo:priority>
      <bo:action name="Carry" action="Go To">
        <bo:arg name="place" value="ownBase"/>
        <bo:guard>
          <bo:condition when="carrying"/>
        </bo:guard>
      </bo:action>
      <bo:sequence name="Escort">
        <bo:action name="Regroup" action="Go To">
          <bo:arg name="place" value="midfield"/>
        </bo:action>
        <bo:loop name="Stay close">
          <bo:action name="Follow" action="Go To">
            <bo:arg name="place" value="enemyFlagSeen"/>
          </bo:action>
        </bo:loop>
      </bo:sequence>
    </bo:priority>
  </bo:root>
</compCompuesto>
