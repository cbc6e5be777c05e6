<?xml version="1.0" encoding="UTF-8"?>
<!-- A state machine. `boceto show Striker` prints its outline, and can print it as Lua to edit. -->
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="Striker" descripcion="Chases the ball and kicks it">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="5.0"/>
  </listaPropiedades>
  <!-- The states. One is initial. -->
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Chase" descripcion="">
        <basicBehaviour name="Chase Ball"/>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Shoot" descripcion="">
        <basicBehaviour name="Kick"/>
      </compAtomico>
      <vista x="320" y="80"/>
    </nodo>
  </nodos>
  <!-- The transitions. Of those that leave a state, the first whose condition is true fires. -->
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="canKick" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="canKick" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
