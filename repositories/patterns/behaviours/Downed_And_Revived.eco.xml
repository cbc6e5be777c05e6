<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Downed And Revived" descripcion="A co-op player's life and death. At no health they are downed and crawl while they bleed out; a team-mate who holds the button revives them. Otherwise they die, and respawn with a moment of invulnerability.">
  <bo:constant name="bleedTime" type="number" value="20000" min="0" description="Milliseconds that they last while downed"/>
  <bo:constant name="reviveTime" type="number" value="3000" min="0" description="Milliseconds that a team-mate must hold the button"/>
  <bo:constant name="respawnTime" type="number" value="5000" min="0" description="Milliseconds that they stay dead"/>
  <bo:constant name="graceTime" type="number" value="2000" min="0" description="Milliseconds that they cannot be hurt after coming back"/>
  <bo:variable name="bled" type="number" description="Milliseconds that they have bled"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Alive" descripcion="Is on their feet">
        <basicBehaviour name="Run"/>
      </compAtomico>
      <vista x="114" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Downed" descripcion="Crawls and bleeds, hoping for help">
        <basicBehaviour name="Crawl"/>
        <bo:set variable="bled" value="bled + dt()"/>
      </compAtomico>
      <vista x="80" y="436"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Being Revived" descripcion="Is being helped up, and does not bleed meanwhile"/>
      <vista x="558" y="452"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Dead" descripcion="Waits to respawn">
        <bo:entry>
          <bo:action action="Die"/>
        </bo:entry>
      </compAtomico>
      <vista x="114" y="266"/>
    </nodo>
    <nodo id="5" inicial="false">
      <compAtomico nombre="Protected" descripcion="Is back, and safe for a moment">
        <basicBehaviour name="Run"/>
        <basicBehaviour name="Blink"/>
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
      <vista x="494" y="242"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="6" origen="1" destino="2" descripcion="They are knocked down">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
      <bo:actions>
        <bo:set variable="bled" value="0"/>
        <bo:action action="Say">
          <bo:arg name="line" value="'help'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="7" origen="2" destino="4" descripcion="They bleed out, or nobody is left to help">
      <bo:when>bled &gt;= bleedTime or alliesAlive &lt;= 0</bo:when>
    </arista>
    <arista id="8" origen="2" destino="3" descripcion="A team-mate starts to help">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="useHeld" comparador="=" valor="true"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="9" origen="3" destino="2" descripcion="The team-mate lets go">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="useHeld" comparador="=" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="10" origen="3" destino="5" descripcion="They are back on their feet">
      <bo:when>elapsed() &gt;= reviveTime</bo:when>
      <bo:actions>
        <bo:action action="Restore Health"/>
      </bo:actions>
    </arista>
    <arista id="11" origen="4" destino="5" descripcion="They respawn">
      <bo:when>elapsed() &gt;= respawnTime</bo:when>
      <bo:actions>
        <bo:action action="Respawn"/>
      </bo:actions>
    </arista>
    <arista id="12" origen="5" destino="1" descripcion="The protection wears off">
      <bo:when>elapsed() &gt;= graceTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
