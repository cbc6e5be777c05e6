<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Sketched" descripcion="">
  <bo:note id="k1" text="Ask about&#10;the pause"/>
  <bo:layout of="any" at="0,90"/>
  <bo:layout of="note.k1" at="40,-60"/>
  <bo:variable name="n" type="number"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Rest" descripcion="">
        <basicBehaviour bo:disabled="true" name="Eat"/>
        <bo:entry>
          <bo:set disabled="true" variable="n" value="1"/>
          <bo:action disabled="true" action="Eat"/>
        </bo:entry>
      </compAtomico>
      <vista x="0" y="0"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Busy" descripcion="">
        <bo:tree>
          <bo:sequence>
            <bo:wait disabled="true" duration="100"/>
            <bo:wait duration="200"/>
          </bo:sequence>
        </bo:tree>
      </compAtomico>
      <vista x="200" y="0"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="">
      <bo:layout of="bends" at="-30,40 30,40"/>
      <bo:layout of="label" at="0,-20"/>
    </arista>
  </aristas>
</compCompuesto>
