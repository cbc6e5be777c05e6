<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Homing Missile" descripcion="A guided rocket that flies straight out of the launcher, then seeks its target at a limited rate of turn. It coasts when it loses the lock, and explodes on impact, near the target or when its fuel runs out.">
  <bo:constant name="speed" type="number" value="25" min="0" description="Metres a second"/>
  <bo:constant name="turnRate" type="number" value="90" min="0" description="Degrees a second; low enough that it can be dodged"/>
  <bo:constant name="armTime" type="number" value="300" min="0" description="Milliseconds before it steers, so that it clears the launcher"/>
  <bo:constant name="seekerAngle" type="number" value="60" min="0" max="180" description="Degrees off its nose within which it keeps the lock"/>
  <bo:constant name="fuseRange" type="number" value="1.5" min="0" description="Metres from the target at which it detonates"/>
  <bo:constant name="fuelTime" type="number" value="6000" min="0" description="Milliseconds before it destroys itself"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="In Flight" descripcion="Has fuel">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Launch" descripcion="Leaves the launcher, not yet armed">
              <basicBehaviour name="Fly Straight">
                <bo:arg name="speed" value="speed"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="80" y="80"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Coasting" descripcion="Has no lock">
              <basicBehaviour name="Fly Straight">
                <bo:arg name="speed" value="speed"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="510" y="80"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Seeking" descripcion="Steers towards the target">
              <basicBehaviour name="Home In">
                <bo:arg name="speed" value="speed"/>
                <bo:arg name="turnRate" value="turnRate"/>
              </basicBehaviour>
            </compAtomico>
            <vista x="528" y="226"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="4" origen="1" destino="2" descripcion="It is armed">
            <bo:when>elapsed() &gt;= armTime</bo:when>
          </arista>
          <arista id="5" origen="2" destino="3" descripcion="It locks on">
            <bo:when>seesEnemy and aimError &lt;= seekerAngle</bo:when>
          </arista>
          <arista id="6" origen="3" destino="2" descripcion="The target shakes it off">
            <bo:when>not seesEnemy or aimError &gt; seekerAngle</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="80" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Exploded" descripcion="Is gone" bo:final="success">
        <bo:entry>
          <bo:action action="Explode"/>
        </bo:entry>
      </compAtomico>
      <vista x="418" y="488"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="It hits something">
      <bo:on name="collided"/>
    </arista>
    <arista id="4" origen="1" destino="2" descripcion="It is close enough to the target, or out of fuel">
      <bo:when>elapsed() &gt;= fuelTime or active('Seeking') and enemyDistance &lt;= fuseRange</bo:when>
    </arista>
  </aristas>
</compCompuesto>
