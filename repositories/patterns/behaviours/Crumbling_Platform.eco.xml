<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Crumbling Platform" descripcion="A platform or trap floor that shakes when the player steps on it, collapses a moment later, and grows back once the player is out of the way.">
  <bo:constant name="shakeTime" type="number" value="700" min="0" description="Milliseconds between the first step and the fall"/>
  <bo:constant name="goneTime" type="number" value="4000" min="0" description="Milliseconds before it comes back"/>
  <bo:constant name="clearance" type="number" value="1.5" min="0" description="Metres that the player must be away, so that it never reappears inside them"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Solid" descripcion="Bears weight"/>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Shaking" descripcion="Warns that it is about to give way">
        <basicBehaviour name="Shake"/>
      </compAtomico>
      <vista x="280" y="160"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Collapsed" descripcion="Has fallen away">
        <bo:entry>
          <bo:action action="Vanish"/>
        </bo:entry>
        <bo:exit>
          <bo:action action="Appear"/>
        </bo:exit>
      </compAtomico>
      <vista x="40" y="280"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="2" descripcion="The player steps on it">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="playerOnTop" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="5" origen="2" destino="3" descripcion="It gives way, even if the player has jumped off">
      <bo:when>elapsed() &gt;= shakeTime</bo:when>
    </arista>
    <arista id="6" origen="3" destino="1" descripcion="It grows back">
      <bo:when>elapsed() &gt;= goneTime and playerDistance &gt; clearance</bo:when>
    </arista>
  </aristas>
</compCompuesto>
