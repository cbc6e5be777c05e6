<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Deathmatch Machine" descripcion="The deathmatch bot as a machine">
  <bo:variable name="quarry" type="number"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Roam" descripcion="">
        <basicBehaviour name="Roam"/>
      </compAtomico>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Attack" descripcion="">
        <basicBehaviour name="Attack"/>
        <bo:set variable="quarry" value="enemyPlace"/>
        <bo:entry>
          <bo:set variable="quarry" value="enemyPlace"/>
        </bo:entry>
      </compAtomico>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Stop Shooting" descripcion="">
        <basicBehaviour name="Stop Shooting"/>
      </compAtomico>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Rotate" descripcion="">
        <basicBehaviour name="Rotate"/>
      </compAtomico>
    </nodo>
    <nodo id="5" inicial="false">
      <compAtomico nombre="Pursue" descripcion="">
        <basicBehaviour name="Go To">
          <bo:arg name="place" value="quarry"/>
        </basicBehaviour>
      </compAtomico>
    </nodo>
    <nodo id="6" inicial="false">
      <compAtomico nombre="Get Health" descripcion="">
        <basicBehaviour name="Get Health"/>
      </compAtomico>
    </nodo>
    <nodo id="7" inicial="false">
      <compAtomico nombre="Get Items" descripcion="">
        <basicBehaviour name="Get Items"/>
      </compAtomico>
    </nodo>
  </nodos>
  <aristas>
    <arista id="8" origen="1" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="3" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="10" origen="4" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="11" origen="5" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="12" origen="6" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="13" origen="7" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="14" origen="2" destino="3" descripcion="">
      <bo:when>not (enemiesInSight &gt; 0 and hasAmmo)</bo:when>
    </arista>
    <arista id="15" origen="3" destino="1" descripcion=""/>
  </aristas>
</compCompuesto>
