<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Capture Point" descripcion="A control point for king of the hill. Attackers capture the zone by standing in it, faster in numbers; a defender contests it and stops the clock, and progress drains while it is empty. Once taken it scores.">
  <bo:constant name="captureTime" type="number" value="10000" min="1" description="Milliseconds that one attacker needs"/>
  <bo:constant name="maxHelpers" type="number" value="3" min="1" description="Attackers beyond which more are no faster"/>
  <bo:constant name="drainTime" type="number" value="20000" min="1" description="Milliseconds in which all progress is lost"/>
  <bo:variable name="progress" type="number" description="How much is captured, from 0 to 1"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Unclaimed" descripcion="No attacker is there, so progress drains away">
        <bo:set variable="progress" value="max(0, progress - dt() / drainTime)"/>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Capturing" descripcion="The attackers are taking it">
        <bo:set variable="progress" value="progress + dt() * min(attackersInZone, maxHelpers) / captureTime"/>
      </compAtomico>
      <vista x="80" y="254"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Contested" descripcion="Both teams are there, so progress is frozen">
        <basicBehaviour name="Blink"/>
      </compAtomico>
      <vista x="562" y="88"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Captured" descripcion="Belongs to the attackers">
        <basicBehaviour name="Score Points"/>
        <bo:entry>
          <bo:action action="Announce">
            <bo:arg name="text" value="'point captured'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="96" y="416"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="Attackers step into the zone">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="attackersInZone" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="defendersInZone" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="1" destino="3" descripcion="Attackers step in among the defenders">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="attackersInZone" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="7" origen="2" destino="1" descripcion="The attackers leave">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="attackersInZone" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="8" origen="2" destino="3" descripcion="A defender steps in">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="defendersInZone" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="2" destino="4" descripcion="The capture is complete">
      <bo:when>progress &gt;= 1</bo:when>
    </arista>
    <arista id="10" origen="3" destino="1" descripcion="The attackers are driven off">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="attackersInZone" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="11" origen="3" destino="2" descripcion="The defenders are driven off">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="defendersInZone" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
