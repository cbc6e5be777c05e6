<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Flag Runner" descripcion="Only runs for the flag and back, and never shoots">
  <bo:root>
    <bo:priority>
      <bo:action name="Carry" action="Go To">
        <bo:arg name="place" value="ownBase"/>
        <bo:guard>
          <bo:condition when="carrying"/>
        </bo:guard>
      </bo:action>
      <bo:action action="Go To Flag">
        <bo:guard>
          <bo:condition when="enemyFlagPlace &gt; 0"/>
        </bo:guard>
      </bo:action>
      <bo:action action="Roam"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
