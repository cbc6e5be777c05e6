<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Needs" descripcion="">
  <bo:root>
    <bo:utility margin="2">
      <bo:action action="Eat" score="hunger"/>
      <bo:action action="Sleep" score="5">
        <bo:guard>
          <bo:condition when="safe"/>
        </bo:guard>
      </bo:action>
      <bo:action action="Wander"/>
    </bo:utility>
  </bo:root>
</compCompuesto>
