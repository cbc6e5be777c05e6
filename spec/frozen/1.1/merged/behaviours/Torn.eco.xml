<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Torn" descripcion="">
  <bo:source format="other" text="torn.txt"/>
  <bo:root>
    <bo:wait duration="100">
      <bo:conflict field="duration" theirs="200"/>
      <bo:source format="other" text="pause(100)"/>
    </bo:wait>
  </bo:root>
</compCompuesto>
