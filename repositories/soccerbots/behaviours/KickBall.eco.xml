<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="KickBall" descripcion="Chases the ball and kicks it away, without aiming.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="3"/>
    <propiedad nombre="Defender" valor="2"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="5"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Walk Towards Ball" descripcion="Chases the ball.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="5"/>
        </listaPropiedades>
        <basicBehaviour name="Walk Towards Ball"/>
      </compAtomico>
      <vista x="80" y="120"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Kick" descripcion="Kicks the ball straight ahead.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="1"/>
        </listaPropiedades>
        <basicBehaviour name="Kick"/>
      </compAtomico>
      <vista x="400" y="120"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="The ball is in reach">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="canKick" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="The ball is out of reach">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="canKick" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
