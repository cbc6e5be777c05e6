<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Report Flags" descripcion="Writes on the team's blackboard where each flag was last seen">
  <bo:root>
    <bo:parallel>
      <bo:map name="Theirs" success="success" failure="success">
        <bo:set variable="enemyFlagSeen" value="enemyFlagPlace">
          <bo:guard>
            <bo:condition when="enemyFlagPlace &gt; 0"/>
          </bo:guard>
        </bo:set>
      </bo:map>
      <bo:map name="Ours" success="success" failure="success">
        <bo:set variable="ownFlagSeen" value="ownFlagPlace">
          <bo:guard>
            <bo:condition when="ownFlagPlace &gt; 0"/>
          </bo:guard>
        </bo:set>
      </bo:map>
    </bo:parallel>
  </bo:root>
</compCompuesto>
