<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Platformer Movement" descripcion="A platformer hero who stands, runs, jumps and falls. It forgives a late jump off a ledge (coyote time) and an early one before landing (jump buffer), and a short press makes a short hop.">
  <bo:constant name="jumpSpeed" type="number" value="9" min="0" description="Metres a second at take-off"/>
  <bo:constant name="coyoteTime" type="number" value="100" min="0" description="Milliseconds after leaving a ledge in which a jump still works"/>
  <bo:constant name="bufferTime" type="number" value="120" min="0" description="Milliseconds before landing in which a press is remembered"/>
  <bo:constant name="fallGravity" type="number" value="2" min="0" description="How much stronger gravity is on the way down, or once the button is released"/>
  <bo:constant name="deadZone" type="number" value="0.2" min="0" max="1" description="How far the stick must be pushed to run"/>
  <bo:variable name="buffered" type="number" description="Milliseconds for which an early press still counts"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Grounded" descripcion="On solid ground">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Standing" descripcion="Stands still">
              <basicBehaviour name="Idle"/>
            </compAtomico>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Running" descripcion="Runs along the platform">
              <basicBehaviour name="Run"/>
            </compAtomico>
            <vista x="40" y="200"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="The stick is pushed">
            <bo:when>moveInput &gt; deadZone</bo:when>
          </arista>
          <arista id="4" origen="2" destino="1" descripcion="The stick is released">
            <bo:when>moveInput &lt;= deadZone</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Jumping" descripcion="Rises while the button is held">
        <basicBehaviour name="Steer In Air">
          <bo:arg name="gravity" value="1"/>
        </basicBehaviour>
        <bo:entry>
          <bo:action action="Jump">
            <bo:arg name="speed" value="jumpSpeed"/>
          </bo:action>
          <bo:set variable="buffered" value="0"/>
        </bo:entry>
      </compAtomico>
      <vista x="640" y="360"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Coyote Time" descripcion="Has just run off a ledge, and may still jump">
        <basicBehaviour name="Steer In Air">
          <bo:arg name="gravity" value="1"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="280" y="160"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Falling" descripcion="Drops quickly until it lands">
        <basicBehaviour name="Steer In Air">
          <bo:arg name="gravity" value="fallGravity"/>
        </basicBehaviour>
        <bo:set variable="buffered" value="max(0, buffered - dt())"/>
      </compAtomico>
      <vista x="600" y="40"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="The player jumps">
      <bo:on name="jumpPressed"/>
    </arista>
    <arista id="6" origen="1" destino="3" descripcion="It walks off an edge">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="onGround" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="7" origen="3" destino="2" descripcion="A late jump is forgiven">
      <bo:on name="jumpPressed"/>
    </arista>
    <arista id="8" origen="3" destino="4" descripcion="The moment of grace is over">
      <bo:when>elapsed() &gt;= coyoteTime or onGround</bo:when>
    </arista>
    <arista id="9" origen="2" destino="4" descripcion="It reaches the top, or the button is released early">
      <bo:when>elapsed() &gt; 0 and (verticalSpeed &lt;= 0 or not jumpHeld)</bo:when>
    </arista>
    <arista id="10" origen="4" bo:internal="true" descripcion="An early press is remembered">
      <bo:on name="jumpPressed"/>
      <bo:actions>
        <bo:set variable="buffered" value="bufferTime"/>
      </bo:actions>
    </arista>
    <arista id="11" origen="4" destino="2" descripcion="It lands with a jump waiting">
      <bo:when>onGround and buffered &gt; 0</bo:when>
    </arista>
    <arista id="12" origen="4" destino="1" descripcion="It lands">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="onGround" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
