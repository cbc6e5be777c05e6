<?xml version="1.0" encoding="UTF-8"?>
<!-- The game model: what the game can sense and do. `boceto add` and the editor declare things here. -->
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="">
  <ij:interfazJuego>
    <ij:sensores/>
    <ij:actuadores/>
  </ij:interfazJuego>
  <prop:propiedades/>
  <bb:basicBehaviours/>
</modeloJuego>
