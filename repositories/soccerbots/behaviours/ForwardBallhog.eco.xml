<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="ForwardBallhog" descripcion="A selfish attacker that chases the ball all over the field: it lines up a shot from afar, and charges at the ball when close.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="5"/>
    <propiedad nombre="Defender" valor="0"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="5"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Lead Ball To Goal" descripcion="Heads for the side of the ball from which to shoot.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="5"/>
          <propiedad nombre="Defender" valor="0"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="4"/>
        </listaPropiedades>
        <basicBehaviour name="Lead Ball To Goal"/>
      </compAtomico>
      <vista x="84" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Walk Towards Ball" descripcion="Charges straight at the ball.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="5"/>
        </listaPropiedades>
        <basicBehaviour name="Walk Towards Ball"/>
      </compAtomico>
      <vista x="80" y="210"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="The ball is close">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getBallDistance" comparador="&lt;" valor="0.4"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="The ball is far">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getBallDistance" comparador="&gt;=" valor="0.4"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
