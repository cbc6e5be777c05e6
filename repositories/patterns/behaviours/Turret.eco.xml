<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Turret" descripcion="An automatic gun turret that scans for targets, locks on with a warning beep and fires. Long bursts overheat it, which gives the player a window to move.">
  <bo:constant name="range" type="number" value="20" min="0" description="Metres within which it picks a target"/>
  <bo:constant name="lockTime" type="number" value="600" min="0" description="Milliseconds of warning before the first shot"/>
  <bo:constant name="tolerance" type="number" value="5" min="0" description="Degrees of aim that are good enough to open fire"/>
  <bo:constant name="shotInterval" type="number" value="200" min="1" description="Milliseconds between shots"/>
  <bo:constant name="shotsToOverheat" type="number" value="10" min="1" description="Shots after which it must cool down"/>
  <bo:constant name="coolTime" type="number" value="3000" min="0" description="Milliseconds that it takes to cool down"/>
  <bo:constant name="memoryTime" type="number" value="1500" min="0" description="Milliseconds that it stays locked on to a target that has hidden"/>
  <bo:variable name="heat" type="number" description="Shots fired since it last cooled"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Active" descripcion="Powered and in one piece">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Scanning" descripcion="Sweeps the area for a target">
              <basicBehaviour name="Scan"/>
              <bo:entry>
                <bo:set variable="heat" value="0"/>
              </bo:entry>
            </compAtomico>
            <vista x="80" y="88"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Locking On" descripcion="Tracks the target, and beeps as a warning">
              <basicBehaviour name="Aim"/>
              <bo:entry>
                <bo:action action="Play Sound">
                  <bo:arg name="sound" value="'lock on'"/>
                </bo:action>
              </bo:entry>
            </compAtomico>
            <vista x="496" y="80"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Firing" descripcion="Fires a shot each time it is entered">
              <basicBehaviour name="Aim"/>
              <bo:entry>
                <bo:action action="Shoot"/>
                <bo:set variable="heat" value="heat + 1"/>
              </bo:entry>
            </compAtomico>
            <vista x="518" y="290"/>
          </nodo>
          <nodo id="4" inicial="false">
            <compAtomico nombre="Overheated" descripcion="Cools down, and cannot shoot">
              <basicBehaviour name="Vent Heat"/>
            </compAtomico>
            <vista x="94" y="306"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="5" origen="1" destino="2" descripcion="A target comes into range">
            <bo:when>seesEnemy and enemyDistance &lt;= range</bo:when>
          </arista>
          <arista id="6" origen="2" destino="3" descripcion="It is on target, and has given its warning">
            <bo:when>seesEnemy and enemyDistance &lt;= range and aimError &lt;= tolerance and elapsed() &gt;= lockTime</bo:when>
          </arista>
          <arista id="7" origen="2" destino="1" descripcion="The target stays hidden, or out of range">
            <bo:when>(not seesEnemy or enemyDistance &gt; range) and elapsed() &gt;= memoryTime</bo:when>
          </arista>
          <arista id="8" origen="3" destino="4" descripcion="The barrel is too hot">
            <bo:when>heat &gt;= shotsToOverheat</bo:when>
          </arista>
          <arista id="9" origen="3" destino="2" descripcion="The target ducks out of sight, or gets out of range">
            <bo:when>not seesEnemy or enemyDistance &gt; range</bo:when>
          </arista>
          <arista id="10" origen="3" destino="3" descripcion="The next shot is due">
            <bo:when>elapsed() &gt;= shotInterval</bo:when>
          </arista>
          <arista id="11" origen="4" destino="1" descripcion="It has cooled down">
            <bo:when>elapsed() &gt;= coolTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Destroyed" descripcion="A wreck" bo:final="failure">
        <bo:entry>
          <bo:action action="Die"/>
        </bo:entry>
      </compAtomico>
      <vista x="424" y="566"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="It is shot to pieces">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
