<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Patrolling Guard" descripcion="A guard who patrols a route, chases an enemy on sight and attacks up close. When the enemy gets away it searches where it last saw them, then gives up and returns to its patrol.">
  <bo:constant name="walkSpeed" type="number" value="1.5" min="0" description="Metres a second on patrol"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second in a chase"/>
  <bo:constant name="attackRange" type="number" value="2" min="0" description="Metres within which it starts to attack"/>
  <bo:constant name="breakRange" type="number" value="3" min="0" description="Metres beyond which it chases again; more than attackRange, so that it does not dither at the edge"/>
  <bo:constant name="searchTime" type="number" value="6000" min="0" description="Milliseconds that it searches before it gives up"/>
  <bo:variable name="lastSeen" type="vec3" description="Where it last saw the enemy"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Patrol" descripcion="Walks its rounds">
        <basicBehaviour name="Patrol">
          <bo:arg name="speed" value="walkSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Chase" descripcion="Runs after the intruder">
        <basicBehaviour name="Chase">
          <bo:arg name="speed" value="runSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="460" y="240"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Attack" descripcion="Fights the enemy at close range">
        <basicBehaviour name="Attack"/>
      </compAtomico>
      <vista x="460" y="440"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Search" descripcion="Looks for the enemy at their last known position">
        <basicBehaviour name="Move To">
          <bo:arg name="to" value="lastSeen"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="460" y="40"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="Spots an intruder">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="2" destino="4" descripcion="Loses sight of the enemy, and remembers where">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
      <bo:actions>
        <bo:set variable="lastSeen" value="enemyPosition"/>
      </bo:actions>
    </arista>
    <arista id="7" origen="2" destino="3" descripcion="Catches up with the enemy">
      <bo:when>enemyDistance &lt;= attackRange</bo:when>
    </arista>
    <arista id="8" origen="3" destino="2" descripcion="The enemy gets out of reach">
      <bo:when>enemyDistance &gt; breakRange or not seesEnemy</bo:when>
    </arista>
    <arista id="9" origen="4" destino="2" descripcion="Finds the enemy again">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="10" origen="4" destino="1" descripcion="Gives up the search">
      <bo:when>elapsed() &gt;= searchTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
