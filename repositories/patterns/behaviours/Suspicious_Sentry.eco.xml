<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Suspicious Sentry" descripcion="A stealth game's guard with a detection meter. A glimpse makes it suspicious, a noise draws it away to investigate, and only a long look makes it raise the alarm. It keeps its weapon out for a while after any scare.">
  <bo:constant name="noticeTime" type="number" value="1500" min="1" description="Milliseconds in plain sight that fill the meter"/>
  <bo:constant name="forgetTime" type="number" value="4000" min="1" description="Milliseconds out of sight that empty it"/>
  <bo:constant name="investigateTime" type="number" value="10000" min="0" description="Milliseconds after which it stops trying to reach a noise"/>
  <bo:constant name="searchTime" type="number" value="4000" min="0" description="Milliseconds that it looks around"/>
  <bo:constant name="edgyTime" type="number" value="8000" min="0" description="Milliseconds that its weapon stays out after it has calmed down"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second in a chase"/>
  <bo:variable name="suspicion" type="number" description="The detection meter, from 0 to 1"/>
  <bo:variable name="spot" type="vec3" description="The place to investigate"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="On Duty" descripcion="Its mind and its hands work side by side" bo:regions="true">
        <nodos>
          <nodo id="1" inicial="false">
            <compCompuesto nombre="Awareness" descripcion="How much it knows of the intruder">
              <nodos>
                <nodo id="1" inicial="true">
                  <compCompuesto nombre="Calm" descripcion="Has seen nobody">
                    <nodos>
                      <nodo id="1" inicial="true">
                        <compAtomico nombre="At Post" descripcion="Stands watch">
                          <basicBehaviour name="Idle"/>
                        </compAtomico>
                        <vista x="40" y="40"/>
                      </nodo>
                      <nodo id="2" inicial="false">
                        <compAtomico nombre="Investigate" descripcion="Walks over to check on a disturbance">
                          <basicBehaviour name="Move To">
                            <bo:arg name="to" value="spot"/>
                          </basicBehaviour>
                        </compAtomico>
                        <vista x="460" y="40"/>
                      </nodo>
                      <nodo id="3" inicial="false">
                        <compAtomico nombre="Search" descripcion="Looks about for the cause">
                          <basicBehaviour name="Look Around"/>
                        </compAtomico>
                        <vista x="460" y="240"/>
                      </nodo>
                      <nodo id="4" inicial="false">
                        <compAtomico nombre="Return" descripcion="Walks back to its post">
                          <basicBehaviour name="Go Home"/>
                        </compAtomico>
                        <vista x="40" y="240"/>
                      </nodo>
                    </nodos>
                    <aristas>
                      <arista id="5" origen="2" destino="3" descripcion="Gets there, or as near as it can">
                        <bo:when>succeeded() or failed() or elapsed() &gt;= investigateTime</bo:when>
                      </arista>
                      <arista id="6" origen="3" destino="4" descripcion="Decides that it was nothing">
                        <bo:when>elapsed() &gt;= searchTime</bo:when>
                        <bo:actions>
                          <bo:action action="Say">
                            <bo:arg name="line" value="'must have been the wind'"/>
                          </bo:action>
                        </bo:actions>
                      </arista>
                      <arista id="7" origen="4" destino="1" descripcion="Is back at its post">
                        <bo:when>succeeded()</bo:when>
                      </arista>
                    </aristas>
                  </compCompuesto>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Suspicious" descripcion="Stares at what it glimpsed, while the meter fills or drains">
                    <basicBehaviour name="Freeze"/>
                    <bo:entry>
                      <bo:action action="Say">
                        <bo:arg name="line" value="'who is there'"/>
                      </bo:action>
                    </bo:entry>
                  </compAtomico>
                  <vista x="460" y="40"/>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="Alerted" descripcion="Is sure, and hunts the intruder">
                    <basicBehaviour name="Chase">
                      <bo:arg name="speed" value="runSpeed"/>
                    </basicBehaviour>
                    <bo:entry>
                      <bo:action action="Raise Alarm"/>
                    </bo:entry>
                  </compAtomico>
                  <vista x="460" y="200"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="4" origen="1" bo:to="/#1/#1/#1/#2" descripcion="Hears a noise">
                  <bo:on name="noise"/>
                  <bo:actions>
                    <bo:set variable="spot" value="noise.at"/>
                  </bo:actions>
                </arista>
                <arista id="5" origen="1" destino="2" descripcion="Catches a glimpse of someone">
                  <disyuncion>
                    <conjuncion>
                      <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
                    </conjuncion>
                  </disyuncion>
                  <bo:actions>
                    <bo:set variable="spot" value="enemyPosition"/>
                    <bo:set variable="suspicion" value="dt() / noticeTime"/>
                  </bo:actions>
                </arista>
                <arista id="6" origen="2" destino="3" descripcion="The meter is full">
                  <bo:when>suspicion &gt;= 1</bo:when>
                </arista>
                <arista id="7" origen="2" bo:to="/#1/#1/#1/#2" descripcion="The meter has drained, so it goes to have a look">
                  <bo:when>suspicion &lt;= 0 and not seesEnemy</bo:when>
                </arista>
                <arista id="8" origen="2" bo:internal="true" descripcion="The meter fills while the intruder is in sight">
                  <disyuncion>
                    <conjuncion>
                      <llamadaSensor nombre="seesEnemy" comparador="=" valor="true"/>
                    </conjuncion>
                  </disyuncion>
                  <bo:actions>
                    <bo:set variable="suspicion" value="suspicion + dt() / noticeTime"/>
                  </bo:actions>
                </arista>
                <arista id="9" origen="2" bo:internal="true" descripcion="The meter drains while they hide">
                  <bo:actions>
                    <bo:set variable="suspicion" value="suspicion - dt() / forgetTime"/>
                  </bo:actions>
                </arista>
                <arista id="10" origen="3" bo:to="/#1/#1/#1/#2" descripcion="Loses the intruder, and goes to where they were">
                  <disyuncion>
                    <conjuncion>
                      <llamadaSensor nombre="seesEnemy" comparador="=" valor="false"/>
                    </conjuncion>
                  </disyuncion>
                  <bo:actions>
                    <bo:set variable="spot" value="enemyPosition"/>
                  </bo:actions>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Weapon" descripcion="Whether it is armed">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Holstered" descripcion="Its hands are empty"/>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Drawn" descripcion="Holds its weapon ready"/>
                  <vista x="40" y="280"/>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="On Edge" descripcion="Has calmed down, but is not yet sure"/>
                  <vista x="400" y="280"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="4" origen="1" destino="2" descripcion="Something has scared it">
                  <bo:when>not active('Calm')</bo:when>
                  <bo:actions>
                    <bo:action action="Draw Weapon"/>
                  </bo:actions>
                </arista>
                <arista id="5" origen="2" destino="3" descripcion="The scare is over">
                  <bo:when>active('Calm')</bo:when>
                </arista>
                <arista id="6" origen="3" destino="2" descripcion="It is scared again">
                  <bo:when>not active('Calm')</bo:when>
                </arista>
                <arista id="7" origen="3" destino="1" descripcion="It has been calm for a while">
                  <bo:when>elapsed() &gt;= edgyTime</bo:when>
                  <bo:actions>
                    <bo:action action="Holster Weapon"/>
                  </bo:actions>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="100" y="160"/>
          </nodo>
        </nodos>
        <aristas/>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
  </nodos>
  <aristas/>
</compCompuesto>
