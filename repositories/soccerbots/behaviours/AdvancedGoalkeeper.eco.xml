<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="AdvancedGoalkeeper" descripcion="A roaming goalkeeper: it plays in midfield, keeps goal while the ball is at the west end, then attacks until the ball reaches the east end.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="3"/>
    <propiedad nombre="Defender" valor="3"/>
    <propiedad nombre="Goalkeeper" valor="1"/>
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
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Goalkeeper" descripcion="Keeps goal." bo:use="Goalkeeper">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="4"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="400" y="80"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Forward" descripcion="Follows the ball up the field." bo:use="Forward">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="4"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="4"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="240" y="280"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="2" descripcion="The ball is at the west end">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getBallPositionX" comparador="&lt;" valor="-0.9"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="5" origen="2" destino="3" descripcion="The ball has left the west end">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getBallPositionX" comparador="&gt;" valor="-0.9"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="3" destino="1" descripcion="The ball is at the east end">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getBallPositionX" comparador="&gt;" valor="0.9"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
