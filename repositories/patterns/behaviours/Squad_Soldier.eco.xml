<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Squad Soldier" descripcion="A squad member who obeys its leader's orders: keep formation, advance, flank or fall back. It shoots back at a close enemy whatever it was told, unless the order is to retreat.">
  <bo:constant name="selfDefenceRange" type="number" value="6" min="0" description="Metres within which it fights without orders"/>
  <bo:constant name="shotInterval" type="number" value="300" min="0" description="Milliseconds between shots"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second in retreat"/>
  <bo:variable name="task" type="symbol" description="The last order that it was given"/>
  <bo:root>
    <bo:parallel name="Soldier" description="Listens and acts at the same time" mode="reactive">
      <bo:map name="Listen" description="Keeps the old order if there is no new one" success="success" failure="success">
        <bo:receive message="Order">
          <bo:arg name="task" value="task"/>
        </bo:receive>
      </bo:map>
      <bo:priority name="Obey" description="Carries out the order">
        <bo:action name="Fall Back" description="Breaks off and runs" action="Flee">
          <bo:arg name="speed" value="runSpeed"/>
          <bo:guard>
            <bo:condition when="task == 'retreat'"/>
          </bo:guard>
        </bo:action>
        <bo:sequence name="Defend Itself" description="Fires at an enemy who is on top of it">
          <bo:guard>
            <bo:condition when="seesEnemy and enemyDistance &lt;= selfDefenceRange"/>
          </bo:guard>
          <bo:action action="Aim"/>
          <bo:action action="Shoot"/>
          <bo:wait duration="shotInterval"/>
        </bo:sequence>
        <bo:sequence name="Flank" description="Goes round the side, and then joins the attack">
          <bo:guard>
            <bo:condition when="task == 'flank'"/>
          </bo:guard>
          <bo:action action="Flank"/>
          <bo:set variable="task" value="'advance'"/>
        </bo:sequence>
        <bo:action name="Advance" description="Pushes forward" action="Advance">
          <bo:guard>
            <bo:condition when="task == 'advance'"/>
          </bo:guard>
        </bo:action>
        <bo:action name="Keep Formation" description="Marches with the squad" action="Follow Leader"/>
      </bo:priority>
    </bo:parallel>
  </bo:root>
</compCompuesto>
