<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Security Camera" descripcion="A surveillance camera that pans from side to side, tracks an intruder with a warning beep, and sounds the alarm if they stay in view. Hacking switches it off for a while.">
  <bo:constant name="detectTime" type="number" value="2000" min="0" description="Milliseconds in view before the alarm"/>
  <bo:constant name="alarmTime" type="number" value="10000" min="0" description="Milliseconds that the alarm lasts after the intruder was last seen"/>
  <bo:constant name="offlineTime" type="number" value="15000" min="0" description="Milliseconds that a hack keeps it off"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Online" descripcion="Has power">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Panning" descripcion="Sweeps the room">
              <basicBehaviour name="Scan"/>
            </compAtomico>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Tracking" descripcion="Follows the intruder, who can still slip away">
              <basicBehaviour name="Aim"/>
              <bo:entry>
                <bo:action action="Play Sound">
                  <bo:arg name="sound" value="'beep'"/>
                </bo:action>
              </bo:entry>
            </compAtomico>
            <vista x="400" y="40"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Alarm" descripcion="Flashes red while the siren sounds">
              <basicBehaviour name="Blink"/>
            </compAtomico>
            <vista x="400" y="240"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="Someone walks into view">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="5" origen="2" destino="1" descripcion="They slip out of view in time">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="seesEnemy" comparador="=" valor="false"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="6" origen="2" destino="3" descripcion="They are detected">
            <bo:when>elapsed() &gt;= detectTime</bo:when>
            <bo:actions>
              <bo:action action="Raise Alarm"/>
            </bo:actions>
          </arista>
          <arista id="7" origen="3" destino="3" descripcion="They are still in view, so the alarm goes on">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="8" origen="3" destino="1" descripcion="The alarm times out">
            <bo:when>elapsed() &gt;= alarmTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Offline" descripcion="Is disabled, and sees nothing"/>
      <vista x="40" y="200"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="The player hacks it">
      <bo:on name="hacked"/>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="It reboots">
      <bo:when>elapsed() &gt;= offlineTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
