<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="CenterForward" descripcion="Plays in midfield, and moves up to attack as a forward when we are losing by two goals or more.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="4"/>
    <propiedad nombre="Defender" valor="2"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="4"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Center" descripcion="Plays in midfield." bo:use="Center">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="86" y="80"/>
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
      <vista x="80" y="226"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="We are losing by two goals or more">
      <bo:when>getMyScore - getOpponentScore &lt;= -2</bo:when>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="We are at most one goal behind">
      <bo:when>getMyScore - getOpponentScore &gt; -2</bo:when>
    </arista>
  </aristas>
</compCompuesto>
