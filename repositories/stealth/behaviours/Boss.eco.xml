<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Boss" descripcion="Holds his post, and fights in three phases as he is hurt">
  <bo:constant name="speed" type="number" value="1.5" min="0" max="10" description="Metres a second"/>
  <bo:constant name="damage" type="number" value="20" min="0" description="Of each blow"/>
  <bo:constant name="poise" type="number" value="30" min="0" description="The damage that staggers him"/>
  <bo:constant name="windup" type="number" value="800" min="0" description="Milliseconds before a charge"/>
  <bo:variable name="pain" type="number" description="The damage since he was last staggered"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Watch" descripcion="">
        <basicBehaviour name="Walk">
          <bo:arg name="speed" value="speed"/>
          <bo:arg name="to" value="beat(0)"/>
        </basicBehaviour>
      </compAtomico>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Fight" descripcion="" bo:history="shallow">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Duel" descripcion="">
              <basicBehaviour name="Walk">
                <bo:arg name="speed" value="speed"/>
                <bo:arg name="to" value="position(target)"/>
              </basicBehaviour>
              <basicBehaviour name="Attack">
                <bo:arg name="damage" value="damage"/>
                <bo:arg name="who" value="target"/>
              </basicBehaviour>
            </compAtomico>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Rage" descripcion="">
              <bo:entry>
                <bo:send message="Alert">
                  <bo:arg name="at" value="position(target)"/>
                </bo:send>
              </bo:entry>
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Wind Up" descripcion="">
                    <basicBehaviour name="Face">
                      <bo:arg name="to" value="position(target)"/>
                    </basicBehaviour>
                    <bo:entry>
                      <bo:send message="charge" delay="windup"/>
                    </bo:entry>
                    <bo:exit>
                      <bo:cancel message="charge"/>
                    </bo:exit>
                  </compAtomico>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Charge" descripcion="">
                    <basicBehaviour name="Walk">
                      <bo:arg name="speed" value="3 * speed"/>
                      <bo:arg name="to" value="position(target)"/>
                    </basicBehaviour>
                    <basicBehaviour name="Attack">
                      <bo:arg name="damage" value="2 * damage"/>
                      <bo:arg name="who" value="target"/>
                    </basicBehaviour>
                  </compAtomico>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="">
                  <bo:on name="charge"/>
                </arista>
                <arista id="4" origen="2" destino="1" descripcion="">
                  <bo:when>elapsed() &gt;= 1000</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Last Stand" descripcion="">
              <basicBehaviour name="Walk">
                <bo:arg name="speed" value="2 * speed"/>
                <bo:arg name="to" value="beat(0)"/>
              </basicBehaviour>
              <basicBehaviour name="Attack">
                <bo:arg name="damage" value="damage"/>
                <bo:arg name="who" value="target"/>
              </basicBehaviour>
              <bo:entry>
                <bo:send message="Alert">
                  <bo:arg name="at" value="position(target)"/>
                </bo:send>
              </bo:entry>
            </compAtomico>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="health" comparador="&lt;=" valor="60"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="5" origen="2" destino="3" descripcion="">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="health" comparador="&lt;=" valor="25"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="6" origen="3" destino="1" descripcion="">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="health" comparador="&gt;" valor="60"/>
              </conjuncion>
            </disyuncion>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Staggered" descripcion="">
        <bo:entry>
          <bo:set variable="pain" value="0"/>
        </bo:entry>
      </compAtomico>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Down" descripcion=""/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" bo:from="*" destino="4" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="1" destino="2" descripcion="">
      <bo:when>sees(target)</bo:when>
    </arista>
    <arista id="7" origen="1" destino="2" descripcion="">
      <bo:when>distance(here, Alert.at) &lt; 15</bo:when>
      <bo:on name="Alert"/>
    </arista>
    <arista id="8" origen="1" destino="2" descripcion="">
      <bo:on name="hit"/>
      <bo:actions>
        <bo:set variable="pain" value="pain + hit.amount"/>
      </bo:actions>
    </arista>
    <arista id="9" origen="2" bo:internal="true" descripcion="">
      <bo:on name="hit"/>
      <bo:actions>
        <bo:set variable="pain" value="pain + hit.amount"/>
      </bo:actions>
    </arista>
    <arista id="10" origen="2" destino="3" descripcion="">
      <bo:when>pain &gt;= poise</bo:when>
    </arista>
    <arista id="11" origen="2" destino="1" descripcion="">
      <bo:when>elapsed() &gt;= 3000 and not sees(target)</bo:when>
    </arista>
    <arista id="12" origen="3" destino="2" descripcion="">
      <bo:when>elapsed() &gt;= 1500</bo:when>
    </arista>
    <arista id="13" origen="4" destino="1" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
