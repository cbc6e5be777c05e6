<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Guard" descripcion="Defends while we are level or winning, and attacks as a forward while we are losing.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="3"/>
    <propiedad nombre="Defender" valor="4"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="4"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Defender" descripcion="Marks their forward." bo:use="Defender">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="2"/>
          <propiedad nombre="Defender" valor="5"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Forward" descripcion="Attacks to make up the score." bo:use="Forward">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="4"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="4"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="82" y="226"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="We are losing">
      <bo:when>getMyScore - getOpponentScore &lt;= -1</bo:when>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="We are level or winning">
      <bo:when>getMyScore - getOpponentScore &gt;= 0</bo:when>
    </arista>
  </aristas>
</compCompuesto>
