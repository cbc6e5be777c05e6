<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Automatic Door" descripcion="A sliding door that opens when the player comes near and closes a moment after they leave. It never shuts on someone in the doorway.">
  <bo:constant name="openRange" type="number" value="3" min="0" description="Metres within which it opens"/>
  <bo:constant name="holdTime" type="number" value="2000" min="0" description="Milliseconds that it stays open once the way is clear"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Closed" descripcion="Shut, and waiting for someone to approach"/>
      <vista x="80" y="88"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Opening" descripcion="Slides open">
        <basicBehaviour name="Open Door"/>
      </compAtomico>
      <vista x="418" y="80"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Open" descripcion="Stands open"/>
      <vista x="418" y="250"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Closing" descripcion="Slides shut">
        <basicBehaviour name="Close Door"/>
      </compAtomico>
      <vista x="80" y="242"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="The player approaches">
      <bo:when>playerDistance &lt;= openRange</bo:when>
    </arista>
    <arista id="6" origen="2" destino="3" descripcion="It is fully open">
      <bo:when>succeeded()</bo:when>
    </arista>
    <arista id="7" origen="3" destino="3" descripcion="Someone is still there, so the wait starts again">
      <bo:when>playerDistance &lt;= openRange or doorwayBlocked</bo:when>
    </arista>
    <arista id="8" origen="3" destino="4" descripcion="Nobody has been near for a while">
      <bo:when>elapsed() &gt;= holdTime</bo:when>
    </arista>
    <arista id="9" origen="4" destino="2" descripcion="Someone steps in, so it reverses">
      <bo:when>playerDistance &lt;= openRange or doorwayBlocked</bo:when>
    </arista>
    <arista id="10" origen="4" destino="1" descripcion="It is fully shut">
      <bo:when>succeeded()</bo:when>
    </arista>
  </aristas>
</compCompuesto>
