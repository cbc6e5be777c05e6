<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Armed Runner" descripcion="Flag Runner, shooting on its way at whoever it sees">
  <bo:root>
    <bo:parallel mode="reactive">
      <bo:use use="Flag Runner"/>
      <bo:priority name="Fire">
        <bo:action action="Attack">
          <bo:arg name="approach" value="false"/>
          <bo:guard>
            <bo:condition when="enemiesInSight &gt; 0 and hasAmmo"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Stop Shooting"/>
      </bo:priority>
    </bo:parallel>
  </bo:root>
</compCompuesto>
