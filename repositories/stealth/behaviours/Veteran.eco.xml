<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Veteran" descripcion="Slow on his feet, but misses nothing" bo:of="Guard">
  <bo:constant name="hearing" type="number" value="16"/>
  <bo:constant name="patience" type="number" value="6000"/>
  <bo:constant name="speed" type="number" value="1"/>
  <bo:constant name="sprint" type="number" value="2"/>
</compCompuesto>
