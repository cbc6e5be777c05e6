<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Imported" descripcion="">
  <bo:root>
    <bo:foreign type="Teleport">
      <bo:arg name="place" value="home"/>
      <bo:action action="Rest"/>
    </bo:foreign>
  </bo:root>
</compCompuesto>
