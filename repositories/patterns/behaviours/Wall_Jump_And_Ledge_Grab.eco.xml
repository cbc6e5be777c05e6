<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Wall Jump And Ledge Grab" descripcion="A platformer's climbing moves. In the air the hero slides down walls and kicks off them, and grabs a ledge to hang, climb up or drop. Steering is locked briefly after a wall jump, and a dropped ledge is not grabbed again at once.">
  <bo:constant name="kickTime" type="number" value="150" min="0" description="Milliseconds after a wall jump in which the stick is ignored"/>
  <bo:constant name="regrabTime" type="number" value="300" min="0" description="Milliseconds after letting go in which nothing is grabbed"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="On Ground" descripcion="Has their feet on a floor">
        <basicBehaviour name="Run"/>
      </compAtomico>
      <vista x="128" y="486"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Airborne" descripcion="Is in the air, ready to catch a wall or a ledge">
        <basicBehaviour name="Steer In Air">
          <bo:arg name="gravity" value="1"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="80" y="226"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Wall Slide" descripcion="Slips slowly down a wall">
        <basicBehaviour name="Slide Down Wall"/>
      </compAtomico>
      <vista x="118" y="80"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Wall Jump" descripcion="Flies away from the wall">
        <bo:entry>
          <bo:action action="Kick Off Wall"/>
        </bo:entry>
      </compAtomico>
      <vista x="552" y="80"/>
    </nodo>
    <nodo id="5" inicial="false">
      <compAtomico nombre="Hanging" descripcion="Hangs from a ledge">
        <basicBehaviour name="Hang"/>
      </compAtomico>
      <vista x="570" y="356"/>
    </nodo>
    <nodo id="6" inicial="false">
      <compAtomico nombre="Climbing" descripcion="Mantles over the edge">
        <basicBehaviour name="Climb Up"/>
      </compAtomico>
      <vista x="570" y="486"/>
    </nodo>
    <nodo id="7" inicial="false">
      <compAtomico nombre="Letting Go" descripcion="Drops past the ledge">
        <basicBehaviour name="Steer In Air">
          <bo:arg name="gravity" value="1"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="522" y="226"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="8" origen="1" destino="2" descripcion="They leave the ground">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="onGround" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="2" destino="1" descripcion="They land">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="onGround" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="10" origen="2" destino="5" descripcion="They catch a ledge on the way down">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="atLedge" comparador="=" valor="true"/>
          <llamadaSensor nombre="verticalSpeed" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="11" origen="2" destino="3" descripcion="They fall against a wall">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="touchingWall" comparador="=" valor="true"/>
          <llamadaSensor nombre="verticalSpeed" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="12" origen="3" destino="4" descripcion="They kick off the wall">
      <bo:on name="jumpPressed"/>
    </arista>
    <arista id="13" origen="3" destino="2" descripcion="The wall ends">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="onGround" comparador="=" valor="true"/>
        </conjuncion>
        <conjuncion>
          <llamadaSensor nombre="touchingWall" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="14" origen="4" destino="2" descripcion="They can steer again">
      <bo:when>elapsed() &gt;= kickTime</bo:when>
    </arista>
    <arista id="15" origen="5" destino="6" descripcion="They pull themselves up">
      <bo:on name="jumpPressed"/>
    </arista>
    <arista id="16" origen="5" destino="7" descripcion="They let go">
      <bo:on name="dropPressed"/>
    </arista>
    <arista id="17" origen="6" destino="1" descripcion="They are on top">
      <bo:when>succeeded()</bo:when>
    </arista>
    <arista id="18" origen="7" destino="2" descripcion="They are clear of the ledge">
      <bo:when>elapsed() &gt;= regrabTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
