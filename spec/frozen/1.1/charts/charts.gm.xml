<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:bo="urn:boceto:2" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="" bo:queue="4">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="here" tipo="vec3"/>
      <ij:sensor nombre="sees" tipo="BOOLEAN">
        <bo:parameter name="who" type="handle"/>
      </ij:sensor>
      <ij:sensor nombre="alarm" tipo="BOOLEAN" bo:event="true"/>
      <ij:sensor nombre="calm" tipo="BOOLEAN" bo:event="true"/>
      <ij:sensor nombre="noise" tipo="BOOLEAN" bo:event="true">
        <bo:field name="at" type="vec2"/>
      </ij:sensor>
    </ij:sensores>
    <ij:actuadores/>
  </ij:interfazJuego>
  <prop:propiedades/>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Say">
      <bo:parameter name="what" type="number"/>
    </bb:basicBehaviourDefinition>
  </bb:basicBehaviours>
  <bo:constant name="hearing" type="number" value="10"/>
</modeloJuego>
