<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Ambushing Mimic" descripcion="A monster that lies in wait disguised as a treasure chest, and springs a surprise attack when the player comes close or touches it. If the prey escapes, it creeps back and hides again when nobody is looking.">
  <bo:constant name="triggerRange" type="number" value="1.5" min="0" description="Metres within which it springs"/>
  <bo:constant name="revealTime" type="number" value="400" min="0" description="Milliseconds between the reveal and the first bite"/>
  <bo:constant name="biteRange" type="number" value="2" min="0" description="Metres within which it bites"/>
  <bo:constant name="hopSpeed" type="number" value="3" min="0" description="Metres a second in pursuit"/>
  <bo:constant name="huntTime" type="number" value="5000" min="0" description="Milliseconds that it pursues before it gives up"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Disguised" descripcion="Waits in ambush">
        <basicBehaviour name="Disguise"/>
      </compAtomico>
      <vista x="122" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Reveal" descripcion="Springs open, and gives the player an instant to react">
        <basicBehaviour name="Roar"/>
      </compAtomico>
      <vista x="544" y="80"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Bite" descripcion="Snaps at its prey">
        <basicBehaviour name="Attack"/>
      </compAtomico>
      <vista x="544" y="356"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Pursue" descripcion="Hops after its prey">
        <basicBehaviour name="Chase">
          <bo:arg name="speed" value="hopSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="80" y="356"/>
    </nodo>
    <nodo id="5" inicial="false">
      <compAtomico nombre="Slink Back" descripcion="Returns to its hiding place">
        <basicBehaviour name="Go Home"/>
      </compAtomico>
      <vista x="122" y="226"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="6" origen="1" destino="2" descripcion="The player tries to open it, or tests it with a blow">
      <bo:on name="interact"/>
      <bo:on name="hit"/>
    </arista>
    <arista id="7" origen="1" destino="2" descripcion="The player comes within reach">
      <bo:when>enemyDistance &lt;= triggerRange</bo:when>
    </arista>
    <arista id="8" origen="2" destino="3" descripcion="It lunges">
      <bo:when>elapsed() &gt;= revealTime</bo:when>
    </arista>
    <arista id="9" origen="3" destino="4" descripcion="The bite is over, and the prey has backed off">
      <bo:when>(succeeded() or failed()) and enemyDistance &gt; biteRange</bo:when>
    </arista>
    <arista id="10" origen="4" destino="3" descripcion="It catches up">
      <bo:when>enemyDistance &lt;= biteRange</bo:when>
    </arista>
    <arista id="11" origen="4" destino="5" descripcion="The prey gets away">
      <bo:when>elapsed() &gt;= huntTime</bo:when>
    </arista>
    <arista id="12" origen="5" destino="3" descripcion="The prey comes back for more">
      <bo:when>enemyDistance &lt;= biteRange</bo:when>
    </arista>
    <arista id="13" origen="5" destino="1" descripcion="It is home, and nobody is watching">
      <bo:when>succeeded() and not seesEnemy</bo:when>
    </arista>
  </aristas>
</compCompuesto>
