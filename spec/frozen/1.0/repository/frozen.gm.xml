<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:bo="urn:boceto:1" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="Frozen" bo:description="Uses every feature of the format" bo:target="world" bo:mailbox="3">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="near" tipo="BOOLEAN" categoria="Sight" comando="math.abs(gap()) &lt; 2">
        <ij:descripcion>The coin is close.</ij:descripcion>
        <bo:body target="c">true</bo:body>
      </ij:sensor>
      <ij:sensor nombre="gap" tipo="NUMERIC" comando="math.abs(gap())"/>
      <ij:sensor nombre="alarm" tipo="BOOLEAN" bo:event="true"/>
      <ij:sensor nombre="position" tipo="VECTOR"/>
    </ij:sensores>
    <ij:actuadores>
      <ij:actuador nombre="move" parametros="1" categoria="Legs" comando="move(%1)">
        <ij:descripcion>Sets the speed.</ij:descripcion>
        <bo:body target="c">move(%1);</bo:body>
      </ij:actuador>
    </ij:actuadores>
  </ij:interfazJuego>
  <prop:propiedades>
    <prop:propiedad nombre="Bravery" min="0" max="5" valDefecto="2" bo:description="How much it risks"/>
    <prop:propiedad nombre="Señal" valDefecto="none"/>
  </prop:propiedades>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Walk" bo:description="Heads for the coin.">
move(gap() &gt; 0 and speed * PACE or -speed * PACE)
      <bo:parameter name="speed" type="number" default="1" direction="in" description="Metres a second"/>
      <bo:body target="c">move(speed);</bo:body>
      <bo:halt target="world">move(0)</bo:halt>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Rest">
move(0)
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Look">
      <bo:parameter name="distance" type="number" direction="out"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Count">
      <bo:parameter name="n" type="number" direction="inout"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Say">
      <bo:parameter name="mood" type="symbol" default="calm"/>
      <bo:parameter name="foe" type="handle"/>
      <bo:parameter name="loud" type="boolean"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Ready" bo:condition="true"/>
  </bb:basicBehaviours>
  <bo:message name="Order" description="Asks for help">
    <bo:field name="amount" type="number" default="1" description="How much"/>
  </bo:message>
  <bo:team name="alert" type="number" default="0" description="Raised by any member"/>
  <bo:preamble target="world">local PACE = 2</bo:preamble>
</modeloJuego>
