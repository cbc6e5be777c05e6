<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Chores" descripcion="Has every kind of node that runs, in every mode">
  <listaPropiedades>
    <propiedad nombre="Bravery" valor="4"/>
  </listaPropiedades>
  <bo:variable name="rounds" type="number" default="0"/>
  <bo:variable name="seen" type="number" default="0"/>
  <bo:variable name="boss" type="number" default="0"/>
  <bo:root>
    <bo:sequence name="Day" description="Each chore in turn">
      <bo:map success="success" failure="success">
        <bo:sequence mode="reactive">
          <bo:condition when="gap &gt;= 0"/>
          <bo:action action="Ready"/>
          <bo:action action="Look">
            <bo:arg name="distance" value="seen"/>
          </bo:action>
        </bo:sequence>
      </bo:map>
      <bo:selector yield="true">
        <bo:result status="skipped"/>
        <bo:result status="failure"/>
        <bo:set variable="rounds" value="rounds + 1"/>
      </bo:selector>
      <bo:map success="success" failure="success">
        <bo:selector mode="random">
          <bo:action action="Rest" weight="1"/>
          <bo:action action="Say" weight="2 + rounds"/>
          <bo:action action="Look" weight="3">
            <bo:arg name="distance" value="seen"/>
          </bo:action>
        </bo:selector>
      </bo:map>
      <bo:sequence mode="pipeline">
        <bo:action action="Rest"/>
        <bo:action action="Walk"/>
      </bo:sequence>
      <bo:sequence mode="memory" yield="true">
        <bo:action action="Rest"/>
        <bo:action action="Count">
          <bo:arg name="n" value="rounds"/>
        </bo:action>
      </bo:sequence>
      <bo:map success="success" failure="success">
        <bo:selector mode="rotate">
          <bo:action action="Say"/>
          <bo:action action="Rest"/>
        </bo:selector>
      </bo:map>
      <bo:priority>
        <bo:action action="Rest">
          <bo:guard>
            <bo:condition when="near"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Walk">
          <bo:guard>
            <bo:action action="Ready"/>
          </bo:guard>
          <bo:on_halt>
            <bo:action action="Rest"/>
          </bo:on_halt>
        </bo:action>
        <bo:action action="Count">
          <bo:arg name="n" value="rounds"/>
        </bo:action>
      </bo:priority>
      <bo:priority mode="static">
        <bo:action action="Walk">
          <bo:guard>
            <bo:condition when="not near"/>
          </bo:guard>
        </bo:action>
        <bo:action action="Rest"/>
      </bo:priority>
      <bo:parallel successes="2" failures="2">
        <bo:wait duration="200"/>
        <bo:action action="Walk"/>
        <bo:result status="running"/>
      </bo:parallel>
      <bo:map success="success" failure="success">
        <bo:parallel mode="patient">
          <bo:action action="Say"/>
          <bo:action action="Walk"/>
        </bo:parallel>
      </bo:map>
      <bo:map success="failure" failure="success">
        <bo:timeout duration="200">
          <bo:on_failure>
            <bo:action action="Rest"/>
          </bo:on_failure>
          <bo:wait duration="1000"/>
        </bo:timeout>
      </bo:map>
      <bo:map success="success" failure="success">
        <bo:loop times="2" stop="failure">
          <bo:on_success>
            <bo:set variable="alert" value="alert + 1"/>
          </bo:on_success>
          <bo:action action="Count">
            <bo:arg name="n" value="rounds"/>
          </bo:action>
        </bo:loop>
      </bo:map>
      <bo:cooldown duration="60000" otherwise="success">
        <bo:action action="Rest"/>
      </bo:cooldown>
      <bo:limit times="1" otherwise="skipped">
        <bo:action action="Rest"/>
      </bo:limit>
      <bo:scope>
        <bo:output name="seen"/>
        <bo:sequence>
          <bo:set variable="rounds" value="100"/>
          <bo:set variable="seen" value="seen + rounds"/>
        </bo:sequence>
      </bo:scope>
      <bo:use use="Errand" share="true">
        <bo:arg name="pace" value="2"/>
      </bo:use>
      <bo:send message="Order" to="0">
        <bo:arg name="amount" value="rounds"/>
      </bo:send>
      <bo:map success="success" failure="success">
        <bo:receive message="Order" from="boss">
          <bo:arg name="amount" value="seen"/>
        </bo:receive>
      </bo:map>
      <bo:machine history="shallow">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Tidy" descripcion="">
              <basicBehaviour name="Rest"/>
            </compAtomico>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Done" descripcion="" bo:final="success"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion=""/>
        </aristas>
      </bo:machine>
    </bo:sequence>
  </bo:root>
</compCompuesto>
