<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Daily Schedule" descripcion="A townsperson's day and night routine: sleep at home, walk to work in the morning, spend the evening at the tavern. They stop to talk when spoken to, then go on from where they were; rain cancels the night out.">
  <bo:constant name="wakeHour" type="number" value="7" min="0" max="24" description="When they get up"/>
  <bo:constant name="quitHour" type="number" value="18" min="0" max="24" description="When they stop work"/>
  <bo:constant name="bedHour" type="number" value="22" min="0" max="24" description="When they go home to bed"/>
  <bo:constant name="chatTime" type="number" value="4000" min="0" description="Milliseconds that they stop to talk"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Routine" descripcion="Follows the clock, and remembers its place" bo:history="deep">
        <nodos>
          <nodo id="1" inicial="true">
            <compCompuesto nombre="Night" descripcion="Is off duty at home">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Walk Home" descripcion="Heads for bed">
                    <basicBehaviour name="Go Home"/>
                  </compAtomico>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Asleep" descripcion="Sleeps until morning">
                    <basicBehaviour name="Sleep"/>
                  </compAtomico>
                  <vista x="40" y="200"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="Gets home">
                  <bo:when>succeeded()</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Day" descripcion="Earns a living">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Commute" descripcion="Walks to work">
                    <basicBehaviour name="Go To Work"/>
                  </compAtomico>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="At Work" descripcion="Does the day's job">
                    <basicBehaviour name="Work"/>
                  </compAtomico>
                  <vista x="100" y="200"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="Gets to work">
                  <bo:when>succeeded()</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="460" y="40"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compCompuesto nombre="Evening" descripcion="Goes out">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Walk To Tavern" descripcion="Heads for the tavern">
                    <basicBehaviour name="Go To Tavern"/>
                  </compAtomico>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Drinking" descripcion="Drinks with friends">
                    <basicBehaviour name="Socialise"/>
                  </compAtomico>
                  <vista x="50" y="240"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="Gets to the tavern">
                  <bo:when>succeeded()</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="460" y="240"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="It is morning">
            <bo:when>hour &gt;= wakeHour and hour &lt; quitHour</bo:when>
          </arista>
          <arista id="5" origen="2" destino="3" descripcion="The working day is over">
            <bo:when>hour &gt;= quitHour or hour &lt; wakeHour</bo:when>
          </arista>
          <arista id="6" origen="3" destino="1" descripcion="It is bedtime, or too wet to go out">
            <bo:when>hour &gt;= bedHour or hour &lt; quitHour or raining and not active('Drinking')</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Talking" descripcion="Stops to chat with the player">
        <basicBehaviour name="Face Player"/>
        <bo:entry>
          <bo:action action="Say">
            <bo:arg name="line" value="'hello'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="40" y="240"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="The player speaks to them">
      <bo:when>not active('Asleep')</bo:when>
      <bo:on name="interact"/>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="They go on with their day">
      <bo:when>elapsed() &gt;= chatTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
