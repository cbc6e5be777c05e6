<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Elite" descripcion="" bo:of="Guard" bo:precedence="outer">
  <bo:constant name="hearing" type="number" value="20"/>
  <bo:constant name="speed" type="number" value="3"/>
</compCompuesto>
