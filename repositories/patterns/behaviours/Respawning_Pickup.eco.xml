<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Respawning Pickup" descripcion="A health pack that the player collects by touching it, but only if they need it. It disappears, blinks shortly before it is due, and then respawns.">
  <bo:constant name="pickupRange" type="number" value="1" min="0" description="Metres within which the player collects it"/>
  <bo:constant name="fullHealth" type="number" value="100" min="0" max="100" description="The player's health at which it is left alone"/>
  <bo:constant name="respawnTime" type="number" value="20000" min="0" description="Milliseconds that it is gone"/>
  <bo:constant name="warningTime" type="number" value="3000" min="0" description="Milliseconds that it then blinks before it can be taken"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Available" descripcion="Bobs and spins, waiting to be picked up">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Taken" descripcion="Is gone">
        <bo:entry>
          <bo:action action="Vanish"/>
        </bo:entry>
      </compAtomico>
      <vista x="460" y="200"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Returning" descripcion="Shows that it is about to come back">
        <basicBehaviour name="Blink"/>
      </compAtomico>
      <vista x="460" y="40"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="2" descripcion="A wounded player collects it">
      <bo:when>playerDistance &lt;= pickupRange and playerHealth &lt; fullHealth</bo:when>
      <bo:actions>
        <bo:action action="Heal Player"/>
      </bo:actions>
    </arista>
    <arista id="5" origen="2" destino="3" descripcion="It is nearly due">
      <bo:when>elapsed() &gt;= respawnTime</bo:when>
    </arista>
    <arista id="6" origen="3" destino="1" descripcion="It respawns">
      <bo:when>elapsed() &gt;= warningTime</bo:when>
      <bo:actions>
        <bo:action action="Appear"/>
      </bo:actions>
    </arista>
  </aristas>
</compCompuesto>
