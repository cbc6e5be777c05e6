<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Charging Brute" descripcion="A heavy enemy that paws the ground as a warning, then charges in a straight line like a bull. If the player dodges and it hits a wall, it is stunned and open to attack.">
  <bo:constant name="walkSpeed" type="number" value="2" min="0" description="Metres a second while it closes in"/>
  <bo:constant name="chargeSpeed" type="number" value="10" min="0" description="Metres a second in a charge"/>
  <bo:constant name="chargeRange" type="number" value="12" min="0" description="Metres within which it starts a charge"/>
  <bo:constant name="windUpTime" type="number" value="900" min="0" description="Milliseconds of warning"/>
  <bo:constant name="chargeTime" type="number" value="1500" min="0" description="Milliseconds that a charge lasts at most"/>
  <bo:constant name="recoverTime" type="number" value="1000" min="0" description="Milliseconds of rest after a charge"/>
  <bo:constant name="stunTime" type="number" value="3000" min="0" description="Milliseconds that it is stunned by a wall"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Idle" descripcion="Waits for an enemy">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Approach" descripcion="Lumbers towards the enemy">
        <basicBehaviour name="Chase">
          <bo:arg name="speed" value="walkSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="40" y="200"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Wind Up" descripcion="Paws the ground, so that the player can get ready to dodge">
        <basicBehaviour name="Telegraph"/>
        <basicBehaviour name="Aim"/>
      </compAtomico>
      <vista x="40" y="440"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Charge" descripcion="Rushes straight ahead, and cannot turn">
        <basicBehaviour name="Charge">
          <bo:arg name="speed" value="chargeSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="460" y="440"/>
    </nodo>
    <nodo id="5" inicial="false">
      <compAtomico nombre="Recover" descripcion="Skids to a stop and catches its breath">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="460" y="200"/>
    </nodo>
    <nodo id="6" inicial="false">
      <compAtomico nombre="Stunned" descripcion="Is dazed after a crash">
        <basicBehaviour name="Stagger"/>
      </compAtomico>
      <vista x="280" y="320"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="7" origen="1" destino="2" descripcion="Notices the enemy">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="8" origen="2" destino="1" descripcion="Loses the enemy">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="seesEnemy" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="2" destino="3" descripcion="Is close enough to charge">
      <bo:when>enemyDistance &lt;= chargeRange</bo:when>
    </arista>
    <arista id="10" origen="3" destino="4" descripcion="The warning is over">
      <bo:when>elapsed() &gt;= windUpTime</bo:when>
    </arista>
    <arista id="11" origen="4" destino="6" descripcion="Crashes into a wall">
      <bo:when>failed()</bo:when>
    </arista>
    <arista id="12" origen="4" destino="5" descripcion="Runs out of steam">
      <bo:when>elapsed() &gt;= chargeTime</bo:when>
    </arista>
    <arista id="13" origen="5" destino="2" descripcion="Has its breath back">
      <bo:when>elapsed() &gt;= recoverTime</bo:when>
    </arista>
    <arista id="14" origen="6" destino="2" descripcion="Shakes off the daze">
      <bo:when>elapsed() &gt;= stunTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
