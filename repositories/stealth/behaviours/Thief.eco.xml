<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Thief" descripcion="Sneaks to a chest, forces it and runs home, and hits back when hurt" bo:regions="true">
  <bo:constant name="sneak" type="number" value="2" min="0" max="10" description="Metres a second, which makes no noise"/>
  <bo:constant name="sprint" type="number" value="3.5" min="0" max="10" description="Metres a second, with the loot"/>
  <bo:constant name="damage" type="number" value="15" min="0" description="Of each blow"/>
  <nodos>
    <nodo id="1" inicial="false">
      <compCompuesto nombre="Job" descripcion="">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Approach" descripcion="">
              <basicBehaviour name="Walk">
                <bo:arg name="speed" value="sneak"/>
                <bo:arg name="to" value="chest"/>
              </basicBehaviour>
            </compAtomico>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Force" descripcion="">
              <basicBehaviour name="Open"/>
            </compAtomico>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Escape" descripcion="">
              <basicBehaviour name="Walk">
                <bo:arg name="speed" value="sprint"/>
                <bo:arg name="to" value="beat(0)"/>
              </basicBehaviour>
            </compAtomico>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="">
            <bo:when>succeeded()</bo:when>
          </arista>
          <arista id="5" origen="2" destino="3" descripcion="">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="carrying" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="6" origen="2" destino="1" descripcion="">
            <bo:when>failed()</bo:when>
          </arista>
          <arista id="7" origen="3" destino="1" descripcion="">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="carrying" comparador="=" valor="false"/>
              </conjuncion>
            </disyuncion>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Hands" descripcion="">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Idle" descripcion=""/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Fighting" descripcion="">
              <basicBehaviour name="Attack">
                <bo:arg name="damage" value="damage"/>
                <bo:arg name="who" value="target"/>
              </basicBehaviour>
            </compAtomico>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="">
            <bo:on name="hit"/>
          </arista>
          <arista id="4" origen="2" destino="1" descripcion="">
            <bo:when>not sees(target)</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
  </nodos>
  <aristas/>
</compCompuesto>
