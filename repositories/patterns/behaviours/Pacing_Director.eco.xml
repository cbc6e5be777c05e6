<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Pacing Director" descripcion="An AI director that paces the action by the player's stress. It builds up pressure by spawning enemies, holds the peak briefly, lets the fight die down, and then gives a quiet spell before it starts again.">
  <bo:constant name="peakStress" type="number" value="100" min="1" description="Stress at which the build-up ends; a point of damage is a point of stress"/>
  <bo:constant name="calmStress" type="number" value="20" min="0" description="Stress below which the rest begins"/>
  <bo:constant name="stressDecay" type="number" value="10" min="0" description="Points of stress lost in a second out of combat"/>
  <bo:constant name="spawnInterval" type="number" value="3000" min="0" description="Milliseconds between spawns in the build-up"/>
  <bo:constant name="peakTime" type="number" value="4000" min="0" description="Milliseconds that the peak is held"/>
  <bo:constant name="restTime" type="number" value="30000" min="0" description="Milliseconds of quiet"/>
  <bo:variable name="stress" type="number" description="How hard pressed the player feels"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Directing" descripcion="Measures the player's stress, and paces the game by it" bo:regions="true">
        <nodos>
          <nodo id="1" inicial="false">
            <compCompuesto nombre="Tension" descripcion="Keeps the measure of stress; the game sends it the player's hits">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Easing" descripcion="Stress fades out of combat">
                    <bo:set variable="stress" value="max(0, stress - stressDecay * dt() / 1000)"/>
                  </compAtomico>
                  <vista x="50" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Under Pressure" descripcion="Stress holds during a fight"/>
                  <vista x="40" y="200"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="3" origen="1" destino="2" descripcion="A fight begins">
                  <disyuncion>
                    <conjuncion>
                      <llamadaSensor nombre="inCombat" comparador="=" valor="true"/>
                    </conjuncion>
                  </disyuncion>
                </arista>
                <arista id="4" origen="2" destino="1" descripcion="The fight is over">
                  <disyuncion>
                    <conjuncion>
                      <llamadaSensor nombre="inCombat" comparador="=" valor="false"/>
                    </conjuncion>
                  </disyuncion>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="40" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Pacing" descripcion="The cycle of build-up, peak and rest">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Build Up" descripcion="Keeps the enemies coming"/>
                  <vista x="40" y="40"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Peak" descripcion="Holds the climax">
                    <bo:entry>
                      <bo:action action="Play Music">
                        <bo:arg name="track" value="'climax'"/>
                      </bo:action>
                    </bo:entry>
                  </compAtomico>
                  <vista x="40" y="200"/>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="Fade" descripcion="Spawns nothing, and lets the fight end by itself"/>
                  <vista x="460" y="200"/>
                </nodo>
                <nodo id="4" inicial="false">
                  <compAtomico nombre="Relax" descripcion="Leaves the player in peace">
                    <bo:entry>
                      <bo:action action="Play Music">
                        <bo:arg name="track" value="'calm'"/>
                      </bo:action>
                    </bo:entry>
                  </compAtomico>
                  <vista x="460" y="40"/>
                </nodo>
              </nodos>
              <aristas>
                <arista id="5" origen="1" destino="2" descripcion="The player is at their limit">
                  <bo:when>stress &gt;= peakStress</bo:when>
                </arista>
                <arista id="6" origen="1" destino="1" descripcion="Another enemy is due">
                  <bo:when>elapsed() &gt;= spawnInterval</bo:when>
                  <bo:actions>
                    <bo:action action="Spawn Enemy"/>
                  </bo:actions>
                </arista>
                <arista id="7" origen="2" destino="3" descripcion="The climax has lasted long enough">
                  <bo:when>elapsed() &gt;= peakTime</bo:when>
                </arista>
                <arista id="8" origen="3" destino="4" descripcion="The player has calmed down">
                  <bo:when>stress &lt;= calmStress</bo:when>
                </arista>
                <arista id="9" origen="4" destino="1" descripcion="The break is over">
                  <bo:when>elapsed() &gt;= restTime</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
            <vista x="40" y="160"/>
          </nodo>
        </nodos>
        <aristas/>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="2" origen="1" bo:internal="true" descripcion="Damage to the player adds stress">
      <bo:on name="hit"/>
      <bo:actions>
        <bo:set variable="stress" value="min(peakStress, stress + hit.amount)"/>
      </bo:actions>
    </arista>
  </aristas>
</compCompuesto>
