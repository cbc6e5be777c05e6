<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Automatic Rifle" descripcion="A gun that fires while the trigger is held, at a fixed rate. It reloads on request or when the magazine is empty, and clicks once when it is out of ammunition.">
  <bo:constant name="shotInterval" type="number" value="100" min="1" description="Milliseconds between shots"/>
  <bo:constant name="magazineSize" type="number" value="30" min="1" description="Rounds in a full magazine"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Ready" descripcion="Waits for the trigger"/>
      <vista x="40" y="200"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Firing" descripcion="Fires one round, and waits for the action to cycle">
        <bo:entry>
          <bo:action action="Shoot"/>
        </bo:entry>
      </compAtomico>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Reloading" descripcion="Changes the magazine, and cannot fire">
        <basicBehaviour name="Reload"/>
      </compAtomico>
      <vista x="40" y="400"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Empty" descripcion="Clicks once, with nothing left to fire">
        <bo:entry>
          <bo:action action="Play Sound">
            <bo:arg name="sound" value="'dry fire'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="460" y="200"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="3" descripcion="The player tops up the magazine">
      <bo:when>ammo &lt; magazineSize and spareAmmo &gt; 0</bo:when>
      <bo:on name="reloadPressed"/>
    </arista>
    <arista id="6" origen="1" destino="2" descripcion="The trigger is pulled">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="fireHeld" comparador="=" valor="true"/>
          <llamadaSensor nombre="ammo" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="7" origen="1" destino="3" descripcion="The magazine has run dry">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="ammo" comparador="&lt;=" valor="0"/>
          <llamadaSensor nombre="spareAmmo" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="8" origen="1" destino="4" descripcion="The trigger is pulled with no ammunition left">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="fireHeld" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="2" destino="2" descripcion="The trigger is still held">
      <bo:when>elapsed() &gt;= shotInterval and fireHeld and ammo &gt; 0</bo:when>
    </arista>
    <arista id="10" origen="2" destino="1" descripcion="The burst is over">
      <bo:when>elapsed() &gt;= shotInterval</bo:when>
    </arista>
    <arista id="11" origen="3" destino="1" descripcion="The new magazine is in">
      <bo:when>succeeded()</bo:when>
    </arista>
    <arista id="12" origen="4" destino="1" descripcion="The trigger is released">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="fireHeld" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
