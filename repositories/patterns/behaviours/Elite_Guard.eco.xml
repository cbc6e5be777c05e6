<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Elite Guard" descripcion="A patrolling guard who runs faster and searches for much longer." bo:of="Patrolling Guard">
  <bo:constant name="runSpeed" type="number" value="5.5"/>
  <bo:constant name="searchTime" type="number" value="15000"/>
</compCompuesto>
