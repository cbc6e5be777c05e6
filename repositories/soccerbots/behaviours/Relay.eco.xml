<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Relay" descripcion="Plays any place in a team that shares out the ball by messages: the player with the cheapest claim goes for it, and the rest keep formation behind it.">
  <listaPropiedades>
    <propiedad nombre="Attacker" valor="5"/>
    <propiedad nombre="Defender" valor="3"/>
    <propiedad nombre="Goalkeeper" valor="0"/>
    <propiedad nombre="Mobility" valor="5"/>
  </listaPropiedades>
  <bo:variable name="claimed" type="number" default="0"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Support" descripcion="Keeps its place behind the ball, while the last claim that it heard grows stale.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="1"/>
          <propiedad nombre="Defender" valor="4"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
        <bo:set variable="claimed" value="claimed + 0.05"/>
        <bo:receive message="Claim">
          <bo:arg name="cost" value="claimed"/>
        </bo:receive>
        <basicBehaviour name="Run To">
          <bo:arg name="advance" value="max(-1.25 + 0.08 * getPlayerNumber, min(getBallAdvance - 0.5 + 0.12 * getPlayerNumber, 0.6 * getPlayerNumber - 1.25))"/>
          <bo:arg name="y" value="0.25 * getBallPositionY + 0.2 * (getPlayerNumber % 2 - 0.5) * min(getPlayerNumber, 2)"/>
        </basicBehaviour>
      </compAtomico>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Approach" descripcion="Claims the ball and runs to just behind it.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="4"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="5"/>
        </listaPropiedades>
        <bo:send message="Claim">
          <bo:arg name="cost" value="getChaseCost"/>
        </bo:send>
        <bo:set variable="claimed" value="9"/>
        <bo:receive message="Claim">
          <bo:arg name="cost" value="claimed"/>
        </bo:receive>
        <basicBehaviour name="Run To">
          <bo:arg name="advance" value="getBallAdvance - 0.08"/>
          <bo:arg name="y" value="getBallPositionY"/>
        </basicBehaviour>
      </compAtomico>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Shoot" descripcion="Claims the ball, dribbles and shoots.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="5"/>
          <propiedad nombre="Defender" valor="1"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="4"/>
        </listaPropiedades>
        <bo:send message="Claim">
          <bo:arg name="cost" value="getChaseCost"/>
        </bo:send>
        <bo:set variable="claimed" value="9"/>
        <bo:receive message="Claim">
          <bo:arg name="cost" value="claimed"/>
        </bo:receive>
        <basicBehaviour name="Shoot Forward"/>
      </compAtomico>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Back Off" descripcion="Leaves a ball that it cannot move, to a team-mate or to the restart.">
        <listaPropiedades>
          <propiedad nombre="Attacker" valor="1"/>
          <propiedad nombre="Defender" valor="2"/>
          <propiedad nombre="Goalkeeper" valor="0"/>
          <propiedad nombre="Mobility" valor="3"/>
        </listaPropiedades>
        <bo:receive message="Claim">
          <bo:arg name="cost" value="claimed"/>
        </bo:receive>
        <basicBehaviour name="Run To">
          <bo:arg name="advance" value="getBallAdvance * 0.7 - 0.2"/>
          <bo:arg name="y" value="0.4 * getBallPositionY"/>
        </basicBehaviour>
      </compAtomico>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="It is better placed than the claimant">
      <bo:when>getPlayerNumber &gt; 0 and getChaseCost + 0.05 &lt; claimed or getBallDistance &lt; 0.2</bo:when>
    </arista>
    <arista id="6" origen="2" destino="1" descripcion="A team-mate has a cheaper claim">
      <bo:when>claimed &lt; getChaseCost</bo:when>
    </arista>
    <arista id="7" origen="2" destino="3" descripcion="The ball is near">
      <bo:when>claimed &gt;= getChaseCost and getBallDistance &lt; 0.2</bo:when>
    </arista>
    <arista id="8" origen="3" destino="1" descripcion="A team-mate has a cheaper claim">
      <bo:when>claimed &lt; getChaseCost</bo:when>
    </arista>
    <arista id="9" origen="3" destino="2" descripcion="The ball has got away">
      <bo:when>claimed &gt;= getChaseCost and getBallDistance &gt; 0.25</bo:when>
    </arista>
    <arista id="10" origen="3" destino="4" descripcion="It is getting nowhere">
      <bo:when>claimed &gt;= getChaseCost and getBallDistance &lt;= 0.25 and elapsed() &gt; 3000</bo:when>
    </arista>
    <arista id="11" origen="4" destino="1" descripcion="It has made room">
      <bo:when>elapsed() &gt; 500</bo:when>
    </arista>
  </aristas>
</compCompuesto>
