<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Blocker" descripcion="Obstructs their goalkeeper until we are winning, then defends the lead by marking their forward.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="3"/>
    <propiedad nombre="Defender" valor="3"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="3"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Block" descripcion="Helps the attack by obstructing their goalkeeper." bo:use="Block">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="4"/>
          <propiedad nombre="Defender" valor="0"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="80" y="120"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Defender" descripcion="Defends the lead." bo:use="Defender">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="2"/>
          <propiedad nombre="Defender" valor="5"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="400" y="120"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="We are winning">
      <bo:when>getMyScore - getOpponentScore &gt;= 1</bo:when>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="We are level or losing">
      <bo:when>getMyScore - getOpponentScore &lt; 1</bo:when>
    </arista>
  </aristas>
</compCompuesto>
