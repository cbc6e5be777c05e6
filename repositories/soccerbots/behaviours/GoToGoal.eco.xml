<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="GoToGoal" descripcion="Runs back to our goal while it lies to the east, and otherwise waits.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="0"/>
    <propiedad nombre="Defender" valor="3"/>
    <propiedad nombre="Goalkeeper" valor="1"/>
    <propiedad nombre="Mobility" valor="1"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Walk Towards Goal" descripcion="Runs back to our goal.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="3"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="2"/>
        </listaPropiedades>
        <basicBehaviour name="Walk Towards Goal"/>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Wait" descripcion="Stands where it is.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="1"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="0"/>
        </listaPropiedades>
        <basicBehaviour name="Wait"/>
      </compAtomico>
      <vista x="104" y="210"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="Our goal is level or to the west">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getOurGoalX" comparador="&lt;=" valor="0.01"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="Our goal is to the east">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getOurGoalX" comparador="&gt;" valor="0.01"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
