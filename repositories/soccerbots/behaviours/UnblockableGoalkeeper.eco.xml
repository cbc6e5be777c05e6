<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="UnblockableGoalkeeper" descripcion="A goalkeeper that backs away from any robot that obstructs it.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="0"/>
    <propiedad nombre="Defender" valor="4"/>
    <propiedad nombre="Goalkeeper" valor="1"/>
    <propiedad nombre="Mobility" valor="2"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Goalkeeper" descripcion="Keeps goal." bo:use="Goalkeeper">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="4"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="80" y="120"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Unblock" descripcion="Backs away from the other robot.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="1"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
        <basicBehaviour name="Unblock"/>
      </compAtomico>
      <vista x="400" y="120"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="Another robot is in the way">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="blocked" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="The way is clear">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="blocked" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
