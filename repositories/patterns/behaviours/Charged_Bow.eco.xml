<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Charged Bow" descripcion="A bow or charge shot: hold the button to draw, release to fire, and a longer draw hits harder. A mere tap fires nothing, and holding at full draw for too long tires the arm and wastes the shot.">
  <bo:constant name="minDraw" type="number" value="200" min="0" description="Milliseconds of draw below which no arrow is fired"/>
  <bo:constant name="fullDraw" type="number" value="1000" min="1" description="Milliseconds to full power"/>
  <bo:constant name="holdTime" type="number" value="3000" min="0" description="Milliseconds that full draw can be held"/>
  <bo:constant name="tiredPower" type="number" value="0.3" min="0" max="1" description="The power of an arrow that slips from a tired hand"/>
  <bo:constant name="nockTime" type="number" value="500" min="0" description="Milliseconds before the next draw"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Ready" descripcion="Has an arrow on the string"/>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Drawing" descripcion="Pulls the string back, and charges up">
        <basicBehaviour name="Draw Bow"/>
      </compAtomico>
      <vista x="520" y="40"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Full Draw" descripcion="Is fully charged">
        <basicBehaviour name="Draw Bow"/>
        <bo:entry>
          <bo:action action="Play Sound">
            <bo:arg name="sound" value="'full charge'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="520" y="280"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Nocking" descripcion="Fetches the next arrow"/>
      <vista x="40" y="280"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="The button goes down">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="fireHeld" comparador="=" valor="true"/>
          <llamadaSensor nombre="ammo" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="2" destino="1" descripcion="A tap cancels the shot">
      <bo:when>not fireHeld and elapsed() &lt; minDraw</bo:when>
    </arista>
    <arista id="7" origen="2" destino="4" descripcion="An early release fires a weaker arrow">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="fireHeld" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
      <bo:actions>
        <bo:action action="Release Arrow">
          <bo:arg name="power" value="min(1, elapsed() / fullDraw)"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="8" origen="2" destino="3" descripcion="The charge is complete">
      <bo:when>elapsed() &gt;= fullDraw</bo:when>
    </arista>
    <arista id="9" origen="3" destino="4" descripcion="The release fires at full power">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="fireHeld" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
      <bo:actions>
        <bo:action action="Release Arrow">
          <bo:arg name="power" value="1"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="10" origen="3" destino="4" descripcion="The arm tires, and the arrow slips">
      <bo:when>elapsed() &gt;= holdTime</bo:when>
      <bo:actions>
        <bo:action action="Release Arrow">
          <bo:arg name="power" value="tiredPower"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="11" origen="4" destino="1" descripcion="The next arrow is ready">
      <bo:when>elapsed() &gt;= nockTime and not fireHeld</bo:when>
    </arista>
  </aristas>
</compCompuesto>
