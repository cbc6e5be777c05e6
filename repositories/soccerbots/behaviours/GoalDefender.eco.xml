<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="GoalDefender" descripcion="A defender that takes over in goal while an opponent obstructs our goalkeeper.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="1"/>
    <propiedad nombre="Defender" valor="5"/>
    <propiedad nombre="Goalkeeper" valor="1"/>
    <propiedad nombre="Mobility" valor="3"/>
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
      <vista x="88" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Goalkeeper" descripcion="Stands in for the goalkeeper." bo:use="Goalkeeper">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="4"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="80" y="210"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="An opponent obstructs our goalkeeper">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="goalkeeperBlocked" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="Our goalkeeper is free">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="goalkeeperBlocked" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
