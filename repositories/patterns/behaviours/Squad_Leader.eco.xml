<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Squad Leader" descripcion="A sergeant who commands a squad by messages. On contact it orders an advance; if the fight drags on it lays down covering fire and sends the others to flank; after heavy losses it calls a retreat and regroups.">
  <bo:constant name="walkSpeed" type="number" value="1.5" min="0" description="Metres a second on the march"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second in retreat"/>
  <bo:constant name="stalemateTime" type="number" value="6000" min="0" description="Milliseconds of frontal fighting before it tries the flank"/>
  <bo:constant name="flankTime" type="number" value="8000" min="0" description="Milliseconds that it gives the flankers"/>
  <bo:constant name="minSquad" type="number" value="2" min="0" description="Living squad-mates below which it retreats"/>
  <bo:constant name="safeRange" type="number" value="30" min="0" description="Metres from the enemy at which a retreat ends"/>
  <bo:constant name="clearTime" type="number" value="4000" min="0" description="Milliseconds out of contact before the squad falls in"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Marching" descripcion="Leads the squad along its route">
        <basicBehaviour name="Patrol">
          <bo:arg name="speed" value="walkSpeed"/>
        </basicBehaviour>
        <bo:entry>
          <bo:send message="Order">
            <bo:arg name="task" value="'follow'"/>
          </bo:send>
        </bo:entry>
      </compAtomico>
      <vista x="80" y="88"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Engaging" descripcion="Directs the firefight">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Assault" descripcion="Leads a frontal attack">
              <basicBehaviour name="Advance"/>
              <bo:entry>
                <bo:send message="Order">
                  <bo:arg name="task" value="'advance'"/>
                </bo:send>
              </bo:entry>
            </compAtomico>
            <vista x="122" y="80"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Covering Fire" descripcion="Pins the enemy down while the others go round">
              <basicBehaviour name="Suppress"/>
              <bo:entry>
                <bo:send message="Order">
                  <bo:arg name="task" value="'flank'"/>
                </bo:send>
              </bo:entry>
            </compAtomico>
            <vista x="80" y="258"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="The frontal attack has stalled">
            <bo:when>elapsed() &gt;= stalemateTime</bo:when>
          </arista>
          <arista id="4" origen="2" destino="1" descripcion="The flankers have had their time">
            <bo:when>elapsed() &gt;= flankTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="498" y="258"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Holding" descripcion="Waits to see whether the enemy is really gone">
        <basicBehaviour name="Look Around"/>
      </compAtomico>
      <vista x="152" y="389"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Retreating" descripcion="Pulls the survivors out">
        <basicBehaviour name="Flee">
          <bo:arg name="speed" value="runSpeed"/>
        </basicBehaviour>
        <bo:entry>
          <bo:send message="Order">
            <bo:arg name="task" value="'retreat'"/>
          </bo:send>
        </bo:entry>
      </compAtomico>
      <vista x="594" y="80"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="Makes contact">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
      <bo:actions>
        <bo:action action="Say">
          <bo:arg name="line" value="'contact'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="6" origen="2" destino="4" descripcion="The squad has taken heavy losses">
      <bo:when>alliesAlive &lt; minSquad</bo:when>
    </arista>
    <arista id="7" origen="2" destino="3" descripcion="Contact is lost">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="8" origen="3" destino="2" descripcion="The enemy shows again">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="3" destino="1" descripcion="The area is clear">
      <bo:when>elapsed() &gt;= clearTime</bo:when>
    </arista>
    <arista id="10" origen="4" destino="1" descripcion="The squad is safe, and regroups">
      <bo:when>enemyDistance &gt; safeRange and not seesEnemy</bo:when>
    </arista>
  </aristas>
</compCompuesto>
