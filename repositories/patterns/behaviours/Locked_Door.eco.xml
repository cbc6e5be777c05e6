<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Locked Door" descripcion="A door or gate that rattles until the player brings the key. Once unlocked it stays so, opens and shuts on use, and can also be broken down by force.">
  <bo:constant name="strength" type="number" value="100" min="1" description="Damage that it takes to break it down"/>
  <bo:variable name="damage" type="number" description="Damage that it has taken"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Intact" descripcion="Still hangs on its hinges">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Locked" descripcion="Will not open without the key"/>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Open" descripcion="Swings open, and stays so">
              <basicBehaviour name="Open Door"/>
            </compAtomico>
            <vista x="40" y="240"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Shut" descripcion="Swings shut, but is no longer locked">
              <basicBehaviour name="Close Door"/>
            </compAtomico>
            <vista x="400" y="240"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="The player unlocks it with the key">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="playerHasKey" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
            <bo:on name="interact"/>
            <bo:actions>
              <bo:action action="Play Sound">
                <bo:arg name="sound" value="'unlock'"/>
              </bo:action>
            </bo:actions>
          </arista>
          <arista id="5" origen="1" bo:internal="true" descripcion="The player tries the handle without the key">
            <bo:on name="interact"/>
            <bo:actions>
              <bo:action action="Play Sound">
                <bo:arg name="sound" value="'rattle'"/>
              </bo:action>
            </bo:actions>
          </arista>
          <arista id="6" origen="2" destino="3" descripcion="The player shuts it">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="doorwayBlocked" comparador="=" valor="false"/>
              </conjuncion>
            </disyuncion>
            <bo:on name="interact"/>
          </arista>
          <arista id="7" origen="3" destino="2" descripcion="The player opens it">
            <bo:on name="interact"/>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Broken" descripcion="Lies in splinters, and lets everyone through" bo:final="success">
        <bo:entry>
          <bo:action action="Vanish"/>
        </bo:entry>
      </compAtomico>
      <vista x="40" y="200"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" bo:internal="true" descripcion="It takes a blow">
      <bo:on name="hit"/>
      <bo:actions>
        <bo:set variable="damage" value="damage + hit.amount"/>
      </bo:actions>
    </arista>
    <arista id="4" origen="1" destino="2" descripcion="It gives way">
      <bo:when>damage &gt;= strength</bo:when>
    </arista>
  </aristas>
</compCompuesto>
