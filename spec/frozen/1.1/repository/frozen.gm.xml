<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:bo="urn:boceto:1" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="Frozen">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="hunger" tipo="NUMERIC"/>
      <ij:sensor nombre="safe" tipo="BOOLEAN"/>
      <ij:sensor nombre="spare" tipo="BOOLEAN">
        <bo:allow code="unused-sensor" reason="for later"/>
      </ij:sensor>
    </ij:sensores>
    <ij:actuadores/>
  </ij:interfazJuego>
  <prop:propiedades/>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Eat"/>
    <bb:basicBehaviourDefinition name="Sleep"/>
    <bb:basicBehaviourDefinition name="Wander"/>
  </bb:basicBehaviours>
</modeloJuego>
