<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Rookie" descripcion="Hard of hearing, slow to be sure and quick to give up" bo:of="Guard">
  <bo:constant name="doubt" type="number" value="2500"/>
  <bo:constant name="hearing" type="number" value="5"/>
  <bo:constant name="patience" type="number" value="1000"/>
</compCompuesto>
