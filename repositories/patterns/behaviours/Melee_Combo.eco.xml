<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Melee Combo" descripcion="A three-hit sword combo for the player. A press during a swing is buffered and chains into the next, a short window after it still continues the chain, and the finisher hits hardest. Being hit breaks the combo.">
  <bo:constant name="lightDamage" type="number" value="10" min="0" description="Damage of the first two blows"/>
  <bo:constant name="finisherDamage" type="number" value="30" min="0" description="Damage of the third"/>
  <bo:constant name="chainLength" type="number" value="3" min="1" description="Blows in a whole combo, the finisher included"/>
  <bo:constant name="comboWindow" type="number" value="400" min="0" description="Milliseconds after a swing in which a press continues the chain"/>
  <bo:constant name="recoverTime" type="number" value="600" min="0" description="Milliseconds after the finisher in which it cannot attack"/>
  <bo:constant name="flinchTime" type="number" value="300" min="0" description="Milliseconds that a hit interrupts it"/>
  <bo:variable name="blows" type="number" description="Blows struck in this combo"/>
  <bo:variable name="queued" type="boolean" description="The button was pressed during this swing"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Fighting" descripcion="Is free to attack">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Ready" descripcion="Holds its guard">
              <basicBehaviour name="Idle"/>
              <bo:entry>
                <bo:set variable="blows" value="0"/>
              </bo:entry>
            </compAtomico>
            <vista x="498" y="278"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Slash" descripcion="Strikes a light blow">
              <basicBehaviour name="Swing">
                <bo:arg name="damage" value="lightDamage"/>
              </basicBehaviour>
              <bo:entry>
                <bo:set variable="blows" value="blows + 1"/>
                <bo:set variable="queued" value="false"/>
              </bo:entry>
            </compAtomico>
            <vista x="90" y="80"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Window" descripcion="Pauses between blows, waiting for the next press"/>
            <vista x="112" y="278"/>
          </nodo>
          <nodo id="4" inicial="false">
            <compAtomico nombre="Finisher" descripcion="Strikes the heavy last blow">
              <basicBehaviour name="Swing">
                <bo:arg name="damage" value="finisherDamage"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="80" y="440"/>
          </nodo>
          <nodo id="5" inicial="false">
            <compAtomico nombre="Recovery" descripcion="Is off balance after the finisher"/>
            <vista x="516" y="448"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="6" origen="1" destino="2" descripcion="The player attacks">
            <bo:on name="attackPressed"/>
          </arista>
          <arista id="7" origen="2" bo:internal="true" descripcion="An early press is buffered">
            <bo:on name="attackPressed"/>
            <bo:actions>
              <bo:set variable="queued" value="true"/>
            </bo:actions>
          </arista>
          <arista id="8" origen="2" destino="3" descripcion="The swing is over">
            <bo:when>succeeded()</bo:when>
          </arista>
          <arista id="9" origen="3" bo:internal="true" descripcion="A press in time continues the chain">
            <bo:on name="attackPressed"/>
            <bo:actions>
              <bo:set variable="queued" value="true"/>
            </bo:actions>
          </arista>
          <arista id="10" origen="3" destino="4" descripcion="The chain reaches its last blow">
            <bo:when>queued and blows + 1 &gt;= chainLength</bo:when>
          </arista>
          <arista id="11" origen="3" destino="2" descripcion="The chain goes on">
            <bo:when>queued</bo:when>
          </arista>
          <arista id="12" origen="3" destino="1" descripcion="The player was too slow, and the combo is dropped">
            <bo:when>elapsed() &gt;= comboWindow</bo:when>
          </arista>
          <arista id="13" origen="4" destino="5" descripcion="The finisher is over">
            <bo:when>succeeded()</bo:when>
          </arista>
          <arista id="14" origen="5" destino="1" descripcion="It has its balance back">
            <bo:when>elapsed() &gt;= recoverTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="54" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Flinching" descripcion="Recoils from a hit">
        <basicBehaviour name="Stagger"/>
      </compAtomico>
      <vista x="334" y="638"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="A hit breaks the combo">
      <bo:on name="hit"/>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="It recovers">
      <bo:when>elapsed() &gt;= flinchTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
