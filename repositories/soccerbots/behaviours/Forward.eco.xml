<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Forward" descripcion="An attacker that goes to score when the ball is nearer than our goal, and otherwise falls back to cover the goal.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="4"/>
    <propiedad nombre="Defender" valor="2"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="4"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Cover Goal" descripcion="Stays between the ball and our goal.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="4"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
        <basicBehaviour name="Cover Goal"/>
      </compAtomico>
      <vista x="80" y="120"/>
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
      <vista x="400" y="120"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="The ball is nearer than our goal">
      <bo:when>getBallDistance &lt; getOurGoalDistance</bo:when>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="Our goal is at least as near as the ball">
      <bo:when>getBallDistance &gt;= getOurGoalDistance</bo:when>
    </arista>
  </aristas>
</compCompuesto>
