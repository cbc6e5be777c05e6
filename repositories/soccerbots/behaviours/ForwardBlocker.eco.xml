<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="ForwardBlocker" descripcion="An attacker that goes for the ball while their goal is empty, and obstructs their goalkeeper when they have one.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="5"/>
    <propiedad nombre="Defender" valor="0"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="4"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="ForwardBallhog" descripcion="Attacks the empty goal." bo:use="ForwardBallhog">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="5"/>
          <propiedad nombre="Defender" valor="0"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="5"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Block Goalkeeper" descripcion="Gets in the way of their goalkeeper.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="0"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
        <basicBehaviour name="Block Goalkeeper"/>
      </compAtomico>
      <vista x="106" y="210"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="An opponent guards their goal">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="opponentsHaveGoalkeeper" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="Their goal is empty">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="opponentsHaveGoalkeeper" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
