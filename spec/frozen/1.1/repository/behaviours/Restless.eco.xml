<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Restless" descripcion="">
  <bo:allow code="never-true" reason="switched off"/>
  <bo:variable name="naps" type="number">
    <bo:allow code="unused-variable" reason="the game reads it"/>
  </bo:variable>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Up" descripcion="">
        <bo:tree>
          <bo:priority>
            <bo:action action="Wander"/>
            <bo:action action="Eat">
              <bo:allow code="dead-branch" reason="on a diet"/>
            </bo:action>
          </bo:priority>
        </bo:tree>
      </compAtomico>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Down" descripcion=""/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Asleep" descripcion="">
        <bo:allow code="unreachable-state" reason="it never sleeps"/>
      </compAtomico>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="2" descripcion="">
      <bo:allow code="flip" reason="it fidgets"/>
    </arista>
    <arista id="5" origen="2" destino="3" descripcion="">
      <bo:when>false</bo:when>
    </arista>
    <arista id="6" origen="2" destino="1" descripcion=""/>
  </aristas>
</compCompuesto>
