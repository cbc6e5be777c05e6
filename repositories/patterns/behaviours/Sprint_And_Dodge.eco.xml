<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Sprint And Dodge" descripcion="An action game's stamina rules. The player sprints while they have breath and dodge rolls with a few invincibility frames. Running out leaves them exhausted until stamina has partly recovered.">
  <bo:constant name="rollCost" type="number" value="25" min="0" max="100" description="Stamina that a roll takes"/>
  <bo:constant name="invincibleTime" type="number" value="300" min="0" description="Milliseconds at the start of a roll in which nothing hurts"/>
  <bo:constant name="recoveredStamina" type="number" value="40" min="0" max="100" description="Stamina at which exhaustion ends"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="On Foot" descripcion="Is free to move and to dodge">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Jogging" descripcion="Moves at the usual pace, while stamina recovers">
              <basicBehaviour name="Run"/>
            </compAtomico>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Sprinting" descripcion="Runs fast, and burns stamina">
              <basicBehaviour name="Sprint"/>
            </compAtomico>
            <vista x="40" y="200"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="The sprint button is held">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="sprintHeld" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
          </arista>
          <arista id="4" origen="2" destino="1" descripcion="The sprint button is released">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="sprintHeld" comparador="=" valor="false"/>
              </conjuncion>
            </disyuncion>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Rolling" descripcion="Dodges, and cannot be steered or cancelled" bo:regions="true">
        <nodos>
          <nodo id="1" inicial="false">
            <compCompuesto nombre="Body" descripcion="The roll itself">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Tumbling" descripcion="Rolls along the ground">
                    <basicBehaviour name="Roll">
                      <bo:arg name="cost" value="rollCost"/>
                    </basicBehaviour>
                  </compAtomico>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Up" descripcion="Is on their feet again" bo:final="success"/>
                  <vista x="460" y="40"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="The roll is over">
                  <bo:when>succeeded() or failed()</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Frames" descripcion="When they can be hurt">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Invincible" descripcion="Passes through attacks">
                    <bo:entry>
                      <bo:action action="Set Invulnerable">
                        <bo:arg name="on" value="true"/>
                      </bo:action>
                    </bo:entry>
                    <bo:exit>
                      <bo:action action="Set Invulnerable">
                        <bo:arg name="on" value="false"/>
                      </bo:action>
                    </bo:exit>
                  </compAtomico>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Exposed" descripcion="Can be hit for the rest of the roll" bo:final="success"/>
                  <vista x="40" y="200"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="The invincibility frames are over">
                  <bo:when>elapsed() &gt;= invincibleTime</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="40" y="160"/>
          </nodo>
        </nodos>
        <aristas/>
      </compCompuesto>
      <vista x="40" y="240"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Exhausted" descripcion="Pants for breath, and can neither sprint nor dodge">
        <basicBehaviour name="Stagger"/>
      </compAtomico>
      <vista x="460" y="40"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="4" origen="1" destino="2" descripcion="The player dodges">
      <bo:when>stamina &gt;= rollCost</bo:when>
      <bo:on name="dodgePressed"/>
    </arista>
    <arista id="5" origen="1" destino="3" descripcion="Stamina runs out">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="stamina" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="6" origen="2" destino="1" descripcion="They come out of the roll">
      <bo:when>succeeded()</bo:when>
    </arista>
    <arista id="7" origen="3" destino="1" descripcion="They have their breath back">
      <bo:when>stamina &gt;= recoveredStamina</bo:when>
    </arista>
  </aristas>
</compCompuesto>
