<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Deathmatch Machine" descripcion="The deathmatch bot as a machine: a state for each of the six actions, and one to roam">
  <bo:variable name="quarry" type="number"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Roam" descripcion="">
        <basicBehaviour name="Roam"/>
        <bo:entry>
          <bo:set variable="quarry" value="0"/>
        </bo:entry>
      </compAtomico>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Attack" descripcion="">
        <basicBehaviour name="Attack"/>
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
        <bo:entry>
          <bo:set variable="quarry" value="0"/>
        </bo:entry>
      </compAtomico>
    </nodo>
    <nodo id="7" inicial="false">
      <compAtomico nombre="Get Items" descripcion="">
        <basicBehaviour name="Get Items"/>
        <bo:entry>
          <bo:set variable="quarry" value="0"/>
        </bo:entry>
      </compAtomico>
    </nodo>
  </nodos>
  <aristas>
    <arista id="8" destino="2" descripcion="" bo:from="*">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="2" descripcion="" bo:internal="true">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesInSight" comparador="&gt;" valor="0"/>
          <llamadaSensor nombre="hasAmmo" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
      <bo:actions>
        <bo:set variable="quarry" value="enemyPlace"/>
      </bo:actions>
    </arista>
    <arista id="10" destino="3" descripcion="" bo:from="*">
      <bo:when>(enemiesInSight == 0 or not hasAmmo) and shooting</bo:when>
    </arista>
    <arista id="11" destino="4" descripcion="" bo:from="*">
      <bo:when>(enemiesInSight == 0 or not hasAmmo) and not shooting and beingShot</bo:when>
    </arista>
    <arista id="12" destino="5" descripcion="" bo:from="*">
      <bo:when>(enemiesInSight == 0 or not hasAmmo) and not shooting and not beingShot and quarry &gt; 0 and quarry ~= here and hasAmmo and health &gt;= 50 and not justSpawned</bo:when>
    </arista>
    <arista id="13" destino="6" descripcion="" bo:from="*">
      <bo:when>(enemiesInSight == 0 or not hasAmmo) and not shooting and not beingShot and not (quarry &gt; 0 and quarry ~= here and hasAmmo and health &gt;= 50 and not justSpawned) and health &lt; 50 and healthAvailable</bo:when>
    </arista>
    <arista id="14" destino="7" descripcion="" bo:from="*">
      <bo:when>(enemiesInSight == 0 or not hasAmmo) and not shooting and not beingShot and not (quarry &gt; 0 and quarry ~= here and hasAmmo and health &gt;= 50 and not justSpawned) and not (health &lt; 50 and healthAvailable) and itemInSight</bo:when>
    </arista>
    <arista id="15" destino="1" descripcion="" bo:from="*">
      <bo:when>(enemiesInSight == 0 or not hasAmmo) and not shooting and not beingShot and not (quarry &gt; 0 and quarry ~= here and hasAmmo and health &gt;= 50 and not justSpawned) and not (health &lt; 50 and healthAvailable) and not itemInSight</bo:when>
    </arista>
  </aristas>
</compCompuesto>
