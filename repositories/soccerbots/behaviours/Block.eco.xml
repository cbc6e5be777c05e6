<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Block" descripcion="Obstructs their goalkeeper so that others can score, and goes for the ball itself when we are losing by two goals or more.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="4"/>
    <propiedad nombre="Defender" valor="0"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="2"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Block Goalkeeper" descripcion="Gets in the way of their goalkeeper.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="0"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
        <basicBehaviour name="Block Goalkeeper"/>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Lead Ball To Goal" descripcion="Takes the ball towards their goal and shoots.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="5"/>
          <propiedad nombre="Defender" valor="0"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="4"/>
        </listaPropiedades>
        <basicBehaviour name="Lead Ball To Goal"/>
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
