<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Maze Ghost" descripcion="An arcade maze enemy that takes turns scattering to its corner and hunting the player. A power pellet makes it frightened and edible; it blinks before that wears off, and if eaten it runs home to be reborn.">
  <bo:constant name="scatterTime" type="number" value="7000" min="0" description="Milliseconds that it keeps to its corner"/>
  <bo:constant name="huntTime" type="number" value="20000" min="0" description="Milliseconds that it hunts"/>
  <bo:constant name="frightTime" type="number" value="6000" min="0" description="Milliseconds that a power pellet lasts"/>
  <bo:constant name="blinkTime" type="number" value="2000" min="0" description="Milliseconds at the end of that in which it blinks"/>
  <bo:constant name="speed" type="number" value="4" min="0" description="Metres a second"/>
  <bo:constant name="frightSpeed" type="number" value="2" min="0" description="Metres a second while frightened"/>
  <bo:constant name="touchRange" type="number" value="0.5" min="0" description="Metres within which the player eats it"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Dangerous" descripcion="Kills on touch, and resumes the same mode after a fright" bo:history="shallow">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Scatter" descripcion="Circles its own corner, to give the player a breather">
              <basicBehaviour name="Patrol">
                <bo:arg name="speed" value="speed"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Hunt" descripcion="Goes after the player">
              <basicBehaviour name="Chase">
                <bo:arg name="speed" value="speed"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="40" y="200"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="The breather is over">
            <bo:when>elapsed() &gt;= scatterTime</bo:when>
          </arista>
          <arista id="4" origen="2" destino="1" descripcion="It eases off">
            <bo:when>elapsed() &gt;= huntTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Frightened" descripcion="Has turned blue, and can be eaten">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Blue" descripcion="Runs away slowly">
              <basicBehaviour name="Flee">
                <bo:arg name="speed" value="frightSpeed"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Flashing" descripcion="Warns that the fright is nearly over">
              <basicBehaviour name="Flee">
                <bo:arg name="speed" value="frightSpeed"/>
              </basicBehaviour>
              <basicBehaviour name="Blink"/>
            </compAtomico>
            <vista x="40" y="240"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="The pellet is wearing off">
            <bo:when>elapsed() &gt;= frightTime - blinkTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="460" y="40"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Eaten" descripcion="Is only a pair of eyes, hurrying back to the pen">
        <basicBehaviour name="Go Home"/>
      </compAtomico>
      <vista x="40" y="240"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="2" descripcion="The player eats a power pellet">
      <bo:on name="powerUp"/>
    </arista>
    <arista id="5" origen="2" destino="2" descripcion="Another pellet starts the fright again">
      <bo:on name="powerUp"/>
    </arista>
    <arista id="6" origen="2" destino="3" descripcion="The player catches it">
      <bo:when>enemyDistance &lt;= touchRange</bo:when>
    </arista>
    <arista id="7" origen="2" destino="1" descripcion="The fright wears off">
      <bo:when>elapsed() &gt;= frightTime</bo:when>
    </arista>
    <arista id="8" origen="3" destino="1" descripcion="It is reborn in the pen">
      <bo:when>succeeded()</bo:when>
    </arista>
  </aristas>
</compCompuesto>
