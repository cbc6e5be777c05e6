<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Guard" descripcion="Patrols, grows suspicious, investigates noises, chases thieves, calls the others and returns">
  <bo:constant name="speed" type="number" value="1.5" min="0" max="10" description="Metres a second, walking"/>
  <bo:constant name="sprint" type="number" value="3" min="0" max="10" description="Metres a second, chasing"/>
  <bo:constant name="hearing" type="number" value="10" min="0" description="How far off it hears a noise"/>
  <bo:constant name="doubt" type="number" value="1200" min="1" description="Milliseconds that it must see a thief to be sure"/>
  <bo:constant name="patience" type="number" value="3000" min="0" description="Milliseconds that it searches"/>
  <bo:constant name="range" type="number" value="4" min="0" description="How far off it shoots"/>
  <bo:constant name="damage" type="number" value="15" min="0" description="Of each shot"/>
  <bo:variable name="spot" type="vec2" description="The place to investigate"/>
  <bo:variable name="leg" type="number" description="The place of its beat that it is heading for"/>
  <bo:variable name="suspicion" type="number" description="From 0 to 1, at which it is sure"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Alive" descripcion="" bo:regions="true">
        <nodos>
          <nodo id="1" inicial="false">
            <compCompuesto nombre="Legs" descripcion="">
              <nodos>
                <nodo id="1" inicial="true">
                  <compCompuesto nombre="Unaware" descripcion="">
                    <nodos>
                      <nodo id="1" inicial="true">
                        <compAtomico nombre="Patrol" descripcion="">
                          <basicBehaviour name="Walk">
                            <bo:arg name="speed" value="speed"/>
                            <bo:arg name="to" value="beat(leg)"/>
                          </basicBehaviour>
                        </compAtomico>
                      </nodo>
                      <nodo id="2" inicial="false">
                        <compAtomico nombre="Investigate" descripcion="">
                          <basicBehaviour name="Walk">
                            <bo:arg name="speed" value="speed"/>
                            <bo:arg name="to" value="spot"/>
                          </basicBehaviour>
                        </compAtomico>
                      </nodo>
                      <nodo id="3" inicial="false">
                        <compAtomico nombre="Search" descripcion="">
                          <basicBehaviour name="Look Around"/>
                        </compAtomico>
                      </nodo>
                      <nodo id="4" inicial="false">
                        <compAtomico nombre="Return" descripcion="">
                          <basicBehaviour name="Walk">
                            <bo:arg name="speed" value="speed"/>
                            <bo:arg name="to" value="beat(0)"/>
                          </basicBehaviour>
                          <bo:entry>
                            <bo:set variable="suspicion" value="0"/>
                            <bo:set variable="leg" value="0"/>
                          </bo:entry>
                        </compAtomico>
                      </nodo>
                    </nodos>
                    <aristas>
                      <arista id="5" origen="1" destino="1" descripcion="">
                        <bo:when>succeeded()</bo:when>
                        <bo:actions>
                          <bo:set variable="leg" value="leg + 1"/>
                        </bo:actions>
                      </arista>
                      <arista id="6" origen="2" destino="3" descripcion="">
                        <bo:when>succeeded()</bo:when>
                      </arista>
                      <arista id="7" origen="3" destino="4" descripcion="">
                        <bo:when>elapsed() &gt;= patience</bo:when>
                      </arista>
                      <arista id="8" origen="4" destino="1" descripcion="">
                        <bo:when>succeeded()</bo:when>
                      </arista>
                    </aristas>
                  </compCompuesto>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Suspicious" descripcion="">
                    <bo:set variable="spot" value="position(target)"/>
                    <basicBehaviour name="Face">
                      <bo:arg name="to" value="spot"/>
                    </basicBehaviour>
                    <bo:set variable="suspicion" value="min(1, suspicion + dt() / doubt)"/>
                  </compAtomico>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="Chase" descripcion="">
                    <bo:set variable="spot" value="position(target)"/>
                    <basicBehaviour name="Walk">
                      <bo:arg name="speed" value="sprint"/>
                      <bo:arg name="to" value="spot"/>
                    </basicBehaviour>
                    <bo:entry>
                      <bo:set variable="spot" value="position(target)"/>
                      <bo:send message="Alert">
                        <bo:arg name="at" value="position(target)"/>
                      </bo:send>
                    </bo:entry>
                  </compAtomico>
                </nodo>
              </nodos>
              <aristas>
                <arista id="4" bo:from="*" destino="3" descripcion="">
                  <bo:on name="hit"/>
                </arista>
                <arista id="5" origen="1" bo:to="/#1/#1/#1/#2" descripcion="">
                  <bo:when>distance(here, noise.at) &lt; hearing</bo:when>
                  <bo:on name="noise"/>
                  <bo:actions>
                    <bo:set variable="spot" value="noise.at"/>
                  </bo:actions>
                </arista>
                <arista id="6" origen="1" bo:to="/#1/#1/#1/#2" descripcion="">
                  <bo:on name="Alert"/>
                  <bo:actions>
                    <bo:set variable="spot" value="Alert.at"/>
                  </bo:actions>
                </arista>
                <arista id="7" origen="1" destino="2" descripcion="">
                  <bo:when>sees(target)</bo:when>
                </arista>
                <arista id="8" origen="2" destino="3" descripcion="">
                  <bo:when>suspicion &gt;= 1</bo:when>
                </arista>
                <arista id="9" origen="2" bo:to="/#1/#1/#1/#2" descripcion="">
                  <bo:when>not sees(target)</bo:when>
                </arista>
                <arista id="10" origen="3" bo:to="/#1/#1/#1/#2" descripcion="">
                  <bo:when>not sees(target)</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Weapon" descripcion="">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Holstered" descripcion=""/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Drawn" descripcion=""/>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="Firing" descripcion="">
                    <basicBehaviour name="Attack">
                      <bo:arg name="damage" value="damage"/>
                      <bo:arg name="who" value="target"/>
                    </basicBehaviour>
                  </compAtomico>
                </nodo>
              </nodos>
              <aristas>
                <arista id="4" origen="1" destino="2" descripcion="">
                  <bo:when>active('/Alive/Legs/Chase')</bo:when>
                </arista>
                <arista id="5" origen="2" destino="3" descripcion="">
                  <bo:when>sees(target) and distance(here, position(target)) &lt;= range</bo:when>
                </arista>
                <arista id="6" origen="2" destino="1" descripcion="">
                  <bo:when>active('/Alive/Legs/Unaware/Return')</bo:when>
                </arista>
                <arista id="7" origen="3" destino="2" descripcion="">
                  <bo:when>not sees(target) or distance(here, position(target)) &gt; range</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
          </nodo>
        </nodos>
        <aristas/>
      </compCompuesto>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Down" descripcion=""/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&gt;" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
  </aristas>
</compCompuesto>
