<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Grazing Prey" descripcion="A timid animal, such as a deer or a rabbit, that grazes and wanders. It freezes when it notices a predator or hears a noise, bolts if the threat comes closer, and stays wary before it eats again.">
  <bo:constant name="alertRange" type="number" value="20" min="0" description="Metres within which a threat makes it freeze"/>
  <bo:constant name="panicRange" type="number" value="10" min="0" description="Metres within which it bolts"/>
  <bo:constant name="safeRange" type="number" value="30" min="0" description="Metres at which it stops running"/>
  <bo:constant name="runSpeed" type="number" value="9" min="0" description="Metres a second in flight"/>
  <bo:constant name="minFlight" type="number" value="2000" min="0" description="Milliseconds that it runs at least"/>
  <bo:constant name="grazeTime" type="number" value="6000" min="0" description="Milliseconds that it eats in one place"/>
  <bo:constant name="waryTime" type="number" value="3000" min="0" description="Milliseconds of quiet before it relaxes"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Relaxed" descripcion="Feels safe">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Grazing" descripcion="Eats grass">
              <basicBehaviour name="Graze"/>
            </compAtomico>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Roaming" descripcion="Ambles to fresh grass">
              <basicBehaviour name="Wander"/>
            </compAtomico>
            <vista x="40" y="200"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="The patch is eaten bare">
            <bo:when>elapsed() &gt;= grazeTime</bo:when>
          </arista>
          <arista id="4" origen="2" destino="1" descripcion="Finds a new patch">
            <bo:when>succeeded() or failed()</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Wary" descripcion="Stands still with its head up, listening">
        <basicBehaviour name="Freeze"/>
      </compAtomico>
      <vista x="520" y="40"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Bolting" descripcion="Runs for its life">
        <basicBehaviour name="Flee">
          <bo:arg name="speed" value="runSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="520" y="360"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="3" descripcion="It is hurt out of nowhere">
      <bo:on name="hit"/>
    </arista>
    <arista id="5" origen="1" destino="2" descripcion="A twig snaps">
      <bo:on name="noise"/>
    </arista>
    <arista id="6" origen="1" destino="2" descripcion="Notices a predator">
      <bo:when>seesEnemy and enemyDistance &lt; alertRange</bo:when>
    </arista>
    <arista id="7" origen="2" destino="3" descripcion="The threat comes too close, or hurts it">
      <bo:when>hit or seesEnemy and enemyDistance &lt; panicRange</bo:when>
    </arista>
    <arista id="8" origen="2" destino="1" descripcion="All is quiet again">
      <bo:when>elapsed() &gt;= waryTime and (not seesEnemy or enemyDistance &gt;= alertRange)</bo:when>
    </arista>
    <arista id="9" origen="3" destino="2" descripcion="Has got far enough away">
      <bo:when>elapsed() &gt;= minFlight and enemyDistance &gt; safeRange</bo:when>
    </arista>
  </aristas>
</compCompuesto>
