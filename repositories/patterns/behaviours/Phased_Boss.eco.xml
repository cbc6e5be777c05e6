<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Phased Boss" descripcion="A boss fight in three phases that get harder as its health drops: melee, then ranged with minions, then an enraged frenzy. It roars, immune, between phases, and heavy damage staggers it without losing its place in the fight.">
  <bo:constant name="arenaRange" type="number" value="20" min="0" description="Metres within which the fight begins"/>
  <bo:constant name="secondPhase" type="number" value="66" min="0" max="100" description="Health at which the second phase begins"/>
  <bo:constant name="lastPhase" type="number" value="33" min="0" max="100" description="Health at which it is enraged"/>
  <bo:constant name="roarTime" type="number" value="2000" min="0" description="Milliseconds that it roars between phases"/>
  <bo:constant name="summonInterval" type="number" value="5000" min="0" description="Milliseconds between minions"/>
  <bo:constant name="poise" type="number" value="30" min="1" description="Damage that staggers it"/>
  <bo:constant name="staggerTime" type="number" value="2500" min="0" description="Milliseconds that a stagger lasts"/>
  <bo:variable name="battered" type="number" description="Damage taken since the last stagger"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Dormant" descripcion="Waits for a challenger">
        <basicBehaviour name="Sleep"/>
      </compAtomico>
      <vista x="328" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compCompuesto nombre="Fighting" descripcion="The fight, which resumes in the same phase after a stagger" bo:history="shallow">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Melee Phase" descripcion="Phase one: fights hand to hand">
              <basicBehaviour name="Attack"/>
            </compAtomico>
            <vista x="150" y="80"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="First Roar" descripcion="Shows that the fight is changing, and cannot be hurt">
              <basicBehaviour name="Roar"/>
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
            <vista x="80" y="210"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Ranged Phase" descripcion="Phase two: throws bolts, and summons a minion now and then">
              <basicBehaviour name="Cast Bolt"/>
              <bo:entry>
                <bo:action action="Spawn Enemy"/>
              </bo:entry>
            </compAtomico>
            <vista x="452" y="372"/>
          </nodo>
          <nodo id="4" inicial="false">
            <compAtomico nombre="Second Roar" descripcion="Flies into a rage, and cannot be hurt">
              <basicBehaviour name="Roar"/>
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
            <vista x="392" y="210"/>
          </nodo>
          <nodo id="5" inicial="false">
            <compAtomico nombre="Enraged Phase" descripcion="Phase three: smashes the ground without pause">
              <basicBehaviour name="Ground Slam"/>
            </compAtomico>
            <vista x="454" y="80"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="6" origen="1" destino="2" descripcion="It has lost a third of its health">
            <bo:when>health &lt;= secondPhase</bo:when>
          </arista>
          <arista id="7" origen="2" destino="3" descripcion="The roar is over">
            <bo:when>elapsed() &gt;= roarTime</bo:when>
          </arista>
          <arista id="8" origen="3" destino="4" descripcion="It has lost two thirds of its health">
            <bo:when>health &lt;= lastPhase</bo:when>
          </arista>
          <arista id="9" origen="3" destino="3" descripcion="Another minion is due">
            <bo:when>elapsed() &gt;= summonInterval</bo:when>
          </arista>
          <arista id="10" origen="4" destino="5" descripcion="The roar is over">
            <bo:when>elapsed() &gt;= roarTime</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="54" y="226"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Staggered" descripcion="Is down on one knee, and open to attack">
        <basicBehaviour name="Stagger"/>
        <bo:entry>
          <bo:set variable="battered" value="0"/>
        </bo:entry>
      </compAtomico>
      <vista x="298" y="854"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Defeated" descripcion="Is dead" bo:final="success">
        <bo:entry>
          <bo:action action="Die"/>
          <bo:action action="Announce">
            <bo:arg name="text" value="'victory'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="848" y="459"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="The player enters the arena">
      <bo:when>enemyDistance &lt;= arenaRange</bo:when>
      <bo:actions>
        <bo:action action="Play Music">
          <bo:arg name="track" value="'boss'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="6" origen="2" bo:internal="true" descripcion="Damage wears down its poise">
      <bo:on name="hit"/>
      <bo:actions>
        <bo:set variable="battered" value="battered + hit.amount"/>
      </bo:actions>
    </arista>
    <arista id="7" origen="2" destino="4" descripcion="It is killed">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="8" origen="2" destino="3" descripcion="Its poise breaks">
      <bo:when>battered &gt;= poise</bo:when>
    </arista>
    <arista id="9" origen="3" destino="4" descripcion="It is killed while down">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="health" comparador="&lt;=" valor="0"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="10" origen="3" destino="2" descripcion="It gets back up">
      <bo:when>elapsed() &gt;= staggerTime</bo:when>
    </arista>
  </aristas>
</compCompuesto>
