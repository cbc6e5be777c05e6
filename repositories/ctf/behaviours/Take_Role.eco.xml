<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Take Role" descripcion="Half the team attacks, rounded down; of the others two guard the flag and the rest patrol">
  <bo:variable name="role" type="symbol" default="attacker"/>
  <bo:root>
    <bo:priority>
      <bo:set name="Attacker" variable="role" value="'attacker'">
        <bo:guard>
          <bo:condition when="playerNumber * 2 &lt;= teamSize"/>
        </bo:guard>
      </bo:set>
      <bo:set name="Guard" variable="role" value="'guard'">
        <bo:guard>
          <bo:condition when="(playerNumber - 2) * 2 &lt;= teamSize"/>
        </bo:guard>
      </bo:set>
      <bo:set name="Patrol" variable="role" value="'patrol'"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
