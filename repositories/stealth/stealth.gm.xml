<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:bo="urn:boceto:2" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="" bo:mailbox="1" bo:queue="4">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="here" tipo="vec2">
        <ij:descripcion>Where it stands, in metres</ij:descripcion>
        <bo:body target="world">me</bo:body>
      </ij:sensor>
      <ij:sensor nombre="health" tipo="NUMERIC">
        <ij:descripcion>From 100 down to 0</ij:descripcion>
        <bo:body target="world">me.health</bo:body>
      </ij:sensor>
      <ij:sensor nombre="target" tipo="handle">
        <ij:descripcion>The nearest opponent who is standing</ij:descripcion>
        <bo:body target="world">me:target()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="sees" tipo="BOOLEAN">
        <ij:descripcion>That person is in sight</ij:descripcion>
        <bo:parameter name="who" type="handle"/>
        <bo:body target="world">me:sees(who)</bo:body>
      </ij:sensor>
      <ij:sensor nombre="position" tipo="vec2">
        <ij:descripcion>Where that person stands</ij:descripcion>
        <bo:parameter name="who" type="handle"/>
        <bo:body target="world">me:position(who)</bo:body>
      </ij:sensor>
      <ij:sensor nombre="beat" tipo="vec2">
        <ij:descripcion>A place of its beat, which repeats; place 0 is its post</ij:descripcion>
        <bo:parameter name="leg" type="number"/>
        <bo:body target="world">me:beat(leg)</bo:body>
      </ij:sensor>
      <ij:sensor nombre="kitchen" tipo="vec2">
        <ij:descripcion>Where there is food</ij:descripcion>
        <bo:body target="world">kitchen</bo:body>
      </ij:sensor>
      <ij:sensor nombre="chest" tipo="vec2">
        <ij:descripcion>The chest that a thief is after</ij:descripcion>
        <bo:body target="world">me.chest</bo:body>
      </ij:sensor>
      <ij:sensor nombre="carrying" tipo="BOOLEAN">
        <ij:descripcion>It holds loot</ij:descripcion>
        <bo:body target="world">me.carrying</bo:body>
      </ij:sensor>
      <ij:sensor nombre="noise" tipo="BOOLEAN" bo:event="true">
        <ij:descripcion>A thief has run, or forced a chest</ij:descripcion>
        <bo:field name="at" type="vec2"/>
      </ij:sensor>
      <ij:sensor nombre="hit" tipo="BOOLEAN" bo:event="true">
        <ij:descripcion>It has been hurt</ij:descripcion>
        <bo:field name="amount" type="number"/>
      </ij:sensor>
      <ij:sensor nombre="charge" tipo="BOOLEAN" bo:event="true">
        <ij:descripcion>The boss's own signal that his wind-up is over</ij:descripcion>
      </ij:sensor>
    </ij:sensores>
    <ij:actuadores/>
  </ij:interfazJuego>
  <prop:propiedades/>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Walk" bo:description="Succeeds on arriving; speed is in metres a second">
      <bo:parameter name="to" type="vec2"/>
      <bo:parameter name="speed" type="number"/>
      <bo:body target="world">return me:walk(to_x, to_y, speed)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Face" bo:description="Turns toward a place">
      <bo:parameter name="to" type="vec2"/>
      <bo:body target="world">me:face(to_x, to_y)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Look Around" bo:description="Turns on the spot">
      <bo:body target="world">me:look_around()</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Attack" bo:description="Hits someone in sight, once a second">
      <bo:parameter name="who" type="handle"/>
      <bo:parameter name="damage" type="number"/>
      <bo:body target="world">me:attack(who, damage)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Open" bo:description="Forces a chest, which makes a noise; fails if it is out of reach">
      <bo:body target="world">return me:open(first)</bo:body>
    </bb:basicBehaviourDefinition>
  </bb:basicBehaviours>
  <bo:message name="Alert" description="A thief has been seen">
    <bo:field name="at" type="vec2"/>
  </bo:message>
</modeloJuego>
