<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Elite" descripcion="Fast, sure at a glance, and shoots from afar" bo:of="Guard">
  <bo:constant name="doubt" type="number" value="400"/>
  <bo:constant name="range" type="number" value="6"/>
  <bo:constant name="speed" type="number" value="2"/>
  <bo:constant name="sprint" type="number" value="4"/>
</compCompuesto>
