<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Resource Gatherer" descripcion="A worker that walks to a resource, harvests until its load is full, carries it back to base and starts again. It runs from enemies and then resumes the job where it left off.">
  <bo:constant name="capacity" type="number" value="10" min="1" description="How much it can carry"/>
  <bo:constant name="dangerRange" type="number" value="8" min="0" description="Metres within which an enemy scares it off"/>
  <bo:constant name="safeRange" type="number" value="15" min="0" description="Metres at which it feels safe again"/>
  <bo:constant name="runSpeed" type="number" value="4" min="0" description="Metres a second when it flees"/>
  <bo:constant name="retryTime" type="number" value="2000" min="0" description="Milliseconds that it idles before it looks for work"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Working" descripcion="Goes round the gathering loop, and remembers its place in it" bo:history="shallow">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Idle" descripcion="Has nothing to gather">
              <basicBehaviour name="Idle"/>
            </compAtomico>
            <vista x="50" y="40"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Go To Resource" descripcion="Walks to the mine, tree or bush">
              <basicBehaviour name="Go To Resource"/>
            </compAtomico>
            <vista x="40" y="240"/>
          </nodo>
          <nodo id="3" inicial="false">
            <compAtomico nombre="Harvest" descripcion="Mines, chops or picks">
              <basicBehaviour name="Gather"/>
            </compAtomico>
            <vista x="50" y="400"/>
          </nodo>
          <nodo id="4" inicial="false">
            <compAtomico nombre="Carry Back" descripcion="Hauls the load to base">
              <basicBehaviour name="Go Home"/>
            </compAtomico>
            <vista x="470" y="400"/>
          </nodo>
          <nodo id="5" inicial="false">
            <compAtomico nombre="Deposit" descripcion="Unloads at the stockpile">
              <basicBehaviour name="Drop Off"/>
            </compAtomico>
            <vista x="470" y="240"/>
          </nodo>
        </nodos>
        <aristas>
          <arista id="6" origen="1" destino="2" descripcion="There is something to gather">
            <bo:when>resourceNearby and elapsed() &gt;= retryTime</bo:when>
          </arista>
          <arista id="7" origen="2" destino="3" descripcion="Arrives at the resource">
            <bo:when>succeeded()</bo:when>
          </arista>
          <arista id="8" origen="2" destino="1" descripcion="The resource is gone or out of reach">
            <bo:when>failed() or not resourceNearby</bo:when>
          </arista>
          <arista id="9" origen="3" destino="4" descripcion="Its load is full, or the resource is used up">
            <bo:when>load &gt;= capacity or not resourceNearby</bo:when>
          </arista>
          <arista id="10" origen="4" destino="5" descripcion="Arrives at base">
            <bo:when>succeeded()</bo:when>
          </arista>
          <arista id="11" origen="5" destino="2" descripcion="Goes back for more">
            <bo:when>succeeded()</bo:when>
          </arista>
        </aristas>
      </compCompuesto>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Fleeing" descripcion="Runs from danger, keeping its load">
        <basicBehaviour name="Flee">
          <bo:arg name="speed" value="runSpeed"/>
        </basicBehaviour>
      </compAtomico>
      <vista x="40" y="240"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="An enemy comes close">
      <bo:when>seesEnemy and enemyDistance &lt; dangerRange</bo:when>
    </arista>
    <arista id="4" origen="2" destino="1" descripcion="It is safe again">
      <bo:when>enemyDistance &gt; safeRange</bo:when>
    </arista>
  </aristas>
</compCompuesto>
