<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Civilian" descripcion="Works, eats, rests or flees, by whichever need is greatest">
  <bo:constant name="speed" type="number" value="1.2" min="0" max="10" description="Metres a second"/>
  <bo:constant name="duty" type="number" value="0.4" min="0" max="1" description="The need that it takes to leave off work"/>
  <bo:variable name="hunger" type="number" description="From 0 to 1, as are the others"/>
  <bo:variable name="fatigue" type="number"/>
  <bo:variable name="fear" type="number"/>
  <bo:root>
    <bo:sequence mode="reactive">
      <bo:set variable="hunger" value="min(1, hunger + dt() / 40000)"/>
      <bo:set variable="fatigue" value="min(1, fatigue + dt() / 70000)"/>
      <bo:set variable="fear" value="max(0, fear - dt() / 5000)"/>
      <bo:utility name="Choose" margin="0.1">
        <bo:sequence name="Take Fright" score="3">
          <bo:guard>
            <bo:condition when="fear &lt; 0.5 and (sees(target) or hit)"/>
          </bo:guard>
          <bo:set variable="fear" value="1"/>
          <bo:send message="Alert">
            <bo:arg name="at" value="position(target)"/>
          </bo:send>
        </bo:sequence>
        <bo:action name="Flee" action="Walk" score="2 * fear">
          <bo:arg name="speed" value="2 * speed"/>
          <bo:arg name="to" value="here + (here - position(target))"/>
        </bo:action>
        <bo:sequence name="Eat" score="hunger">
          <bo:action action="Walk">
            <bo:arg name="speed" value="speed"/>
            <bo:arg name="to" value="kitchen"/>
          </bo:action>
          <bo:wait duration="2000"/>
          <bo:set variable="hunger" value="0"/>
        </bo:sequence>
        <bo:sequence name="Rest" score="fatigue">
          <bo:wait duration="4000"/>
          <bo:set variable="fatigue" value="0"/>
        </bo:sequence>
        <bo:sequence name="Work" score="duty">
          <bo:action action="Walk">
            <bo:arg name="speed" value="speed"/>
            <bo:arg name="to" value="beat(0)"/>
          </bo:action>
          <bo:action action="Look Around"/>
        </bo:sequence>
      </bo:utility>
    </bo:sequence>
  </bo:root>
</compCompuesto>
