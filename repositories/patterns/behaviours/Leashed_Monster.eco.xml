<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Leashed Monster" descripcion="An online role-playing game's mob with an aggro radius and a leash. It fights whoever comes close or hurts it, but when pulled too far from its spawn it evades, runs home immune and resets to full health. It respawns after death.">
  <bo:constant name="aggroRange" type="number" value="8" min="0" description="Metres within which it attacks unprovoked"/>
  <bo:constant name="attackRange" type="number" value="2" min="0" description="Metres within which it strikes"/>
  <bo:constant name="leashRange" type="number" value="30" min="0" description="Metres from home at which it gives up"/>
  <bo:constant name="chaseTime" type="number" value="10000" min="0" description="Milliseconds without getting a blow in after which it gives up"/>
  <bo:constant name="runSpeed" type="number" value="5" min="0" description="Metres a second in a chase"/>
  <bo:constant name="respawnTime" type="number" value="60000" min="0" description="Milliseconds that it stays dead"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Roaming" descripcion="Strolls round its spawn point">
        <basicBehaviour name="Wander"/>
      </compAtomico>
      <vista x="313" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Aggro" descripcion="Is in a fight">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Closing In" descripcion="Runs at its target">
              <basicBehaviour name="Chase">
                <bo:arg name="speed" value="runSpeed"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="80" y="80"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Striking" descripcion="Strikes its target">
              <basicBehaviour name="Attack"/>
            </compAtomico>
            <vista x="480" y="80"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Unreachable" descripcion="Cannot get at its target" bo:final="failure"/>
            <vista x="120" y="210"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="The target is in reach">
            <bo:when>enemyDistance &lt;= attackRange</bo:when>
          </arista>
          <arista id="5" origen="1" destino="3" descripcion="It is being kited, or shot from a safe spot">
            <bo:when>elapsed() &gt;= chaseTime</bo:when>
          </arista>
          <arista id="6" origen="2" destino="1" descripcion="The blow is over, and the target has moved off">
            <bo:when>succeeded() and enemyDistance &gt; attackRange</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="80" y="256"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Evading" descripcion="Runs home, and cannot be hurt or pulled">
        <basicBehaviour name="Go Home"/>
        <bo:entry>
          <bo:action action="Set Invulnerable">
            <bo:arg name="on" value="true"/>
          </bo:action>
        </bo:entry>
        <bo:exit>
          <bo:action action="Set Invulnerable">
            <bo:arg name="on" value="false"/>
          </bo:action>
          <bo:action action="Restore Health"/>
        </bo:exit>
      </compAtomico>
      <vista x="241" y="600"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Dead" descripcion="Waits to respawn">
        <bo:entry>
          <bo:action action="Die"/>
        </bo:entry>
      </compAtomico>
      <vista x="818" y="348"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="It is pulled from afar">
      <bo:on name="hit"/>
    </arista>
    <arista id="6" origen="1" destino="2" descripcion="Someone steps inside its aggro radius">
      <bo:when>seesEnemy and enemyDistance &lt;= aggroRange</bo:when>
    </arista>
    <arista id="7" origen="2" destino="4" descripcion="It is killed">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="8" origen="2" destino="3" descripcion="It is too far from home, or cannot reach its target">
      <bo:when>homeDistance &gt; leashRange or failed()</bo:when>
    </arista>
    <arista id="9" origen="3" destino="1" descripcion="It is home, and resets">
      <bo:when>succeeded() or failed()</bo:when>
    </arista>
    <arista id="10" origen="4" destino="1" descripcion="It respawns">
      <bo:when>elapsed() &gt;= respawnTime</bo:when>
      <bo:actions>
        <bo:action action="Respawn"/>
      </bo:actions>
    </arista>
  </aristas>
</compCompuesto>
