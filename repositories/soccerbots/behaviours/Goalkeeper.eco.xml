<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Goalkeeper" descripcion="A goalkeeper that comes out to clear a ball in our half, covers the goal when the ball is in the goal area, and goes back when the danger is over.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="0"/>
    <propiedad nombre="Defender" valor="4"/>
    <propiedad nombre="Goalkeeper" valor="1"/>
    <propiedad nombre="Mobility" valor="2"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="GoToGoal" descripcion="Goes back to our goal." bo:use="GoToGoal">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="3"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="1"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="KickBall" descripcion="Comes out to clear the ball." bo:use="KickBall">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="3"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="5"/>
        </listaPropiedades>
      </compAtomico>
      <vista x="86" y="242"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Cover Goal" descripcion="Stands between the ball and our goal.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="0"/>
          <propiedad nombre="Defender" valor="4"/>
          <propiedad nombre="Goalkeeper" valor="1"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
        <basicBehaviour name="Cover Goal"/>
      </compAtomico>
      <vista x="522" y="242"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="3" descripcion="The robot is in our goal area and the ball in our half">
      <bo:when>getAdvance &lt;= -1.145 and abs(getPositionY) &lt;= 0.5 and getBallAdvance &lt;= 0</bo:when>
    </arista>
    <arista id="5" origen="1" destino="2" descripcion="The ball is in our half">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="getBallAdvance" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="2" destino="3" descripcion="The ball is in our goal area">
      <bo:when>getBallAdvance &lt;= -1.145 and abs(getBallPositionY) &lt;= 0.5</bo:when>
    </arista>
    <arista id="7" origen="2" destino="1" descripcion="The robot is out of our goal area and the ball in their half">
      <bo:when>not (getAdvance &lt;= -1.145 and abs(getPositionY) &lt;= 0.5) and getBallAdvance &gt; 0</bo:when>
    </arista>
    <arista id="8" origen="3" destino="2" descripcion="The robot is in our goal area and the ball is not">
      <bo:when>getAdvance &lt;= -1.145 and abs(getPositionY) &lt;= 0.5 and (getBallAdvance &gt; -1.145 or abs(getBallPositionY) &gt; 0.5)</bo:when>
    </arista>
  </aristas>
</compCompuesto>
