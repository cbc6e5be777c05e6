<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Deathmatch Tree" descripcion="The deathmatch bot as a tree: the six actions, and roaming when none is called for">
  <bo:root>
    <bo:selector mode="reactive">
      <bo:use use="Actions"/>
      <bo:action action="Roam"/>
    </bo:selector>
  </bo:root>
</compCompuesto>
