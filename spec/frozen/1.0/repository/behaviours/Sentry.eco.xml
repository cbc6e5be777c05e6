<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Sentry" descripcion="Uses all that the extension adds to machines" bo:history="shallow">
  <listaPropiedades>
    <propiedad nombre="Bravery" valor="3"/>
    <propiedad nombre="Señal" valor="humo"/>
  </listaPropiedades>
  <bo:variable name="rounds" type="number" default="0" description="Counted by Chores too"/>
  <bo:variable name="heard" type="number" default="0"/>
  <bo:variable name="boss" type="number" default="0"/>
  <bo:variable name="mood" type="symbol" default="calm"/>
  <bo:variable name="foe" type="handle"/>
  <bo:variable name="on duty" type="boolean" default="true"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Patrol" descripcion="" bo:history="deep">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Round" descripcion="" bo:use="Classic"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Pause" descripcion="">
              <bo:tree>
                <bo:sequence>
                  <bo:action action="Rest"/>
                  <bo:wait duration="200"/>
                </bo:sequence>
              </bo:tree>
            </compAtomico>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="">
            <bo:when>elapsed() &gt;= 1200</bo:when>
          </arista>
          <arista id="4" origen="2" bo:to="/Work" descripcion="">
            <bo:when>succeeded()</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Work" descripcion="" bo:use="Chores" bo:share="true">
        <bo:arg name="seen" value="heard"/>
      </compAtomico>
    </nodo>
    <nodo id="3" inicial="false">
      <compCompuesto nombre="Fight" descripcion="">
        <bo:entry>
          <bo:set variable="mood" value="'angry'"/>
        </bo:entry>
        <bo:exit>
          <bo:set variable="mood" value="'calm'"/>
        </bo:exit>
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Aim" descripcion="">
              <basicBehaviour name="Rest"/>
            </compAtomico>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Shout" descripcion="">
              <basicBehaviour bo:name="Cry" bo:description="A named step" name="Say">
                <bo:arg name="foe" value="foe"/>
                <bo:arg name="loud" value="`on duty`"/>
                <bo:arg name="mood" value="mood"/>
              </basicBehaviour>
              <bo:send message="Order">
                <bo:arg name="amount" value="max(abs(-3), min(gap, 2) ^ 2) % 5"/>
              </bo:send>
              <bo:set variable="rounds" value="rounds * 2 / 2"/>
            </compAtomico>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Won" descripcion="" bo:final="success"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="2" destino="3" descripcion="">
            <bo:when>succeeded() and mood == 'angry'</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" bo:from="*" bo:to="Fight/Shout" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="alarm" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="5" origen="3" destino="1" descripcion="Back to where it was">
      <bo:when>succeeded() or failed()</bo:when>
    </arista>
    <arista id="6" origen="1" bo:internal="true" descripcion="">
      <bo:when>waiting(Order) &gt; 0</bo:when>
      <bo:actions>
        <bo:receive message="Order" from="boss">
          <bo:arg name="amount" value="heard"/>
        </bo:receive>
      </bo:actions>
    </arista>
    <arista id="7" origen="2" destino="1" descripcion="">
      <bo:when>succeeded() or failed()</bo:when>
      <bo:actions>
        <bo:set variable="alert" value="alert + 1"/>
      </bo:actions>
    </arista>
  </aristas>
</compCompuesto>
