<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Errand" descripcion="">
  <bo:variable name="pace" type="number" default="1"/>
  <bo:variable name="rounds" type="number" default="0"/>
  <bo:root>
    <bo:sequence>
      <bo:action action="Walk">
        <bo:arg name="speed" value="pace"/>
      </bo:action>
      <bo:action action="Count">
        <bo:arg name="n" value="rounds"/>
      </bo:action>
    </bo:sequence>
  </bo:root>
</compCompuesto>
