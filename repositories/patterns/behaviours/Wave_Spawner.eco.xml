<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Wave Spawner" descripcion="A horde mode or tower defence spawner. It announces a wave, spawns its enemies one by one, waits until they are all dead, and gives a break before the next, bigger wave. Surviving the last wave wins.">
  <bo:constant name="waves" type="number" value="5" min="1" description="Waves to survive"/>
  <bo:constant name="firstSize" type="number" value="4" min="1" description="Enemies in the first wave"/>
  <bo:constant name="growth" type="number" value="2" min="0" description="Enemies that each further wave adds"/>
  <bo:constant name="maxAlive" type="number" value="12" min="1" description="Enemies that may be alive at once"/>
  <bo:constant name="spawnInterval" type="number" value="1000" min="0" description="Milliseconds between spawns"/>
  <bo:constant name="breakTime" type="number" value="8000" min="0" description="Milliseconds of rest before a wave"/>
  <bo:variable name="wave" type="number" description="The number of this wave"/>
  <bo:variable name="remaining" type="number" description="Enemies of this wave that are still to spawn"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Break" descripcion="Gives the players time to prepare"/>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Spawning" descripcion="Sends in one enemy each time it is entered">
        <bo:entry>
          <bo:action action="Spawn Enemy"/>
          <bo:set variable="remaining" value="remaining - 1"/>
        </bo:entry>
      </compAtomico>
      <vista x="460" y="40"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Clearing" descripcion="Waits for the last enemy to die"/>
      <vista x="40" y="200"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Victory" descripcion="Every wave is beaten" bo:final="success">
        <bo:entry>
          <bo:action action="Announce">
            <bo:arg name="text" value="'victory'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="460" y="200"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="The next wave begins">
      <bo:when>elapsed() &gt;= breakTime</bo:when>
      <bo:actions>
        <bo:set variable="remaining" value="firstSize + growth * wave"/>
        <bo:set variable="wave" value="wave + 1"/>
        <bo:action action="Announce">
          <bo:arg name="text" value="'next wave'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="6" origen="2" destino="3" descripcion="The whole wave is out">
      <bo:when>remaining &lt;= 0 and elapsed() &gt;= spawnInterval</bo:when>
    </arista>
    <arista id="7" origen="2" destino="2" descripcion="There is room for another enemy">
      <bo:when>elapsed() &gt;= spawnInterval and enemiesAlive &lt; maxAlive</bo:when>
    </arista>
    <arista id="8" origen="3" destino="4" descripcion="The last wave is cleared">
      <bo:when>enemiesAlive &lt;= 0 and wave &gt;= waves</bo:when>
    </arista>
    <arista id="9" origen="3" destino="1" descripcion="The wave is cleared">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="enemiesAlive" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
