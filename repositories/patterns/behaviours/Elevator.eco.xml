<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Elevator" descripcion="A lift that comes when called: it shuts its doors, travels to the floor, opens and waits for passengers. The latest call during a trip is remembered for afterwards, and it never moves with its doors open.">
  <bo:constant name="boardTime" type="number" value="3000" min="0" description="Milliseconds that the doors stay open"/>
  <bo:variable name="current" type="number" description="The floor that it is at, or heading for"/>
  <bo:variable name="wanted" type="number" description="The floor of the latest call"/>
  <bo:variable name="pending" type="boolean" description="That call is still to be answered"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="In Service" descripcion="Takes calls whatever it is doing">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Parked" descripcion="Waits with its doors shut"/>
            <vista x="50" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Travelling" descripcion="Goes up or down">
              <basicBehaviour name="Move Lift">
                <bo:arg name="floor" value="current"/>
              </basicBehaviour>
              <bo:entry>
                <bo:set variable="current" value="wanted"/>
                <bo:set variable="pending" value="false"/>
              </bo:entry>
            </compAtomico>
            <vista x="470" y="40"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Doors Opening" descripcion="Lets passengers out">
              <basicBehaviour name="Open Door"/>
            </compAtomico>
            <vista x="460" y="240"/>
          </nodo>
          <nodo id="4" inicial="false">
            <compAtomico nombre="Boarding" descripcion="Waits for passengers"/>
            <vista x="470" y="400"/>
          </nodo>
          <nodo id="5" inicial="false">
            <compAtomico nombre="Doors Closing" descripcion="Shuts its doors before it moves">
              <basicBehaviour name="Close Door"/>
            </compAtomico>
            <vista x="40" y="240"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="6" origen="1" destino="2" descripcion="It is wanted on another floor">
            <bo:when>pending and wanted ~= current</bo:when>
          </arista>
          <arista id="7" origen="1" destino="3" descripcion="It is called to the floor that it is on">
            <bo:when>pending</bo:when>
            <bo:actions>
              <bo:set variable="pending" value="false"/>
            </bo:actions>
          </arista>
          <arista id="8" origen="2" destino="3" descripcion="It arrives">
            <bo:when>succeeded()</bo:when>
            <bo:actions>
              <bo:action action="Play Sound">
                <bo:arg name="sound" value="'ding'"/>
              </bo:action>
            </bo:actions>
          </arista>
          <arista id="9" origen="3" destino="4" descripcion="The doors are open">
            <bo:when>succeeded()</bo:when>
          </arista>
          <arista id="10" origen="4" destino="5" descripcion="Everyone has had time to board">
            <bo:when>elapsed() &gt;= boardTime and not doorwayBlocked</bo:when>
          </arista>
          <arista id="11" origen="5" destino="3" descripcion="Someone steps between the doors">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="doorwayBlocked" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="12" origen="5" destino="1" descripcion="The doors are shut">
            <bo:when>succeeded()</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="2" origen="1" bo:internal="true" descripcion="A call is noted">
      <bo:on name="called"/>
      <bo:actions>
        <bo:set variable="wanted" value="called.floor"/>
        <bo:set variable="pending" value="true"/>
      </bo:actions>
    </arista>
  </aristas>
</compCompuesto>
