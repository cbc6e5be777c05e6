<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Panicking Civilian" descripcion="A bystander or pedestrian who goes about their business until there is gunfire or an armed enemy. Then they scream once and run, cower if trapped, and call the guards when they have got away. Fear wears off slowly.">
  <bo:constant name="scareRange" type="number" value="10" min="0" description="Metres within which an enemy frightens them"/>
  <bo:constant name="cowerRange" type="number" value="2" min="0" description="Metres within which they are too scared to run"/>
  <bo:constant name="fearTime" type="number" value="8000" min="0" description="Milliseconds that a fright lasts"/>
  <bo:constant name="runSpeed" type="number" value="4.5" min="0" description="Metres a second in a panic"/>
  <bo:variable name="fear" type="number" description="Milliseconds of fright that are left"/>
  <bo:root>
    <bo:parallel name="Bystander" description="Feels and acts at the same time" mode="reactive">
      <bo:priority name="Feel" description="Keeps track of their fear">
        <bo:set name="Fright" description="Each scare starts the fright again" variable="fear" value="fearTime">
          <bo:guard>
            <bo:condition when="noise or hit or (seesEnemy and enemyDistance &lt; scareRange)"/>
          </bo:guard>
        </bo:set>
        <bo:set name="Calm Down" description="Fear fades with time" variable="fear" value="max(0, fear - dt())"/>
      </bo:priority>
      <bo:selector name="Act" description="Panics or strolls" mode="reactive">
        <bo:sequence name="Panic" description="Screams, gets away, and tells someone">
          <bo:condition when="fear &gt; 0"/>
          <bo:action action="Say">
            <bo:arg name="line" value="'scream'"/>
          </bo:action>
          <bo:priority name="Get Away" description="Lasts as long as the fear does">
            <bo:action name="Report" description="Calls the guards once they feel safe" action="Raise Alarm">
              <bo:guard>
                <bo:condition when="fear &lt;= 0"/>
              </bo:guard>
            </bo:action>
            <bo:action name="Trapped" description="Cowers when there is no way out" action="Cower">
              <bo:guard>
                <bo:condition when="stuck or enemyDistance &lt; cowerRange"/>
              </bo:guard>
            </bo:action>
            <bo:action action="Flee">
              <bo:arg name="speed" value="runSpeed"/>
            </bo:action>
          </bo:priority>
        </bo:sequence>
        <bo:action name="Stroll" description="Goes about their business" action="Wander"/>
      </bo:selector>
    </bo:parallel>
  </bo:root>
</compCompuesto>
