<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="Center" descripcion="A midfielder that holds the centre of the field, and attacks when it is the nearest of its team to the ball.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="3"/>
    <propiedad nombre="Defender" valor="2"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="3"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Go To Center" descripcion="Holds the centre of the field.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="2"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
        <basicBehaviour name="Go To Center"/>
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
    <arista id="3" origen="1" destino="2" descripcion="No team-mate is nearer the ball">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="closestToBall" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="A team-mate is nearer the ball">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="closestToBall" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
