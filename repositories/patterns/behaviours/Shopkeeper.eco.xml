<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Shopkeeper" descripcion="A merchant who greets a customer, opens the shop to trade, sells what the player can afford, and closes for the night once the last customer is served.">
  <bo:constant name="greetRange" type="number" value="4" min="0" description="Metres within which it greets the player"/>
  <bo:constant name="leaveRange" type="number" value="6" min="0" description="Metres beyond which the player has left; more than greetRange, so that it greets only once"/>
  <bo:constant name="openingHour" type="number" value="8" min="0" max="24" description="When the shop opens"/>
  <bo:constant name="closingHour" type="number" value="20" min="0" max="24" description="When the shop closes"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Waiting" descripcion="Minds the counter">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="40" y="200"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Greeting" descripcion="Welcomes the customer">
        <basicBehaviour name="Face Player"/>
        <bo:entry>
          <bo:action action="Say">
            <bo:arg name="line" value="'welcome'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="40" y="40"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="Trading" descripcion="Shows the goods for sale">
        <basicBehaviour name="Show Wares"/>
      </compAtomico>
      <vista x="460" y="40"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Closed" descripcion="The shop is shut for the night">
        <basicBehaviour name="Sleep"/>
      </compAtomico>
      <vista x="40" y="400"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="4" descripcion="It is closing time">
      <bo:when>hour &lt; openingHour or hour &gt;= closingHour</bo:when>
    </arista>
    <arista id="6" origen="1" destino="2" descripcion="A customer walks in">
      <bo:when>playerDistance &lt;= greetRange</bo:when>
    </arista>
    <arista id="7" origen="2" destino="3" descripcion="The customer asks to trade">
      <bo:on name="interact"/>
    </arista>
    <arista id="8" origen="2" destino="1" descripcion="The customer leaves">
      <bo:when>playerDistance &gt; leaveRange</bo:when>
      <bo:actions>
        <bo:action action="Say">
          <bo:arg name="line" value="'goodbye'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="9" origen="3" bo:internal="true" descripcion="The customer buys something">
      <bo:when>purchase.gold &gt;= purchase.price</bo:when>
      <bo:on name="purchase"/>
      <bo:actions>
        <bo:action action="Sell"/>
        <bo:action action="Say">
          <bo:arg name="line" value="'thanks'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="10" origen="3" bo:internal="true" descripcion="The customer cannot afford it">
      <bo:on name="purchase"/>
      <bo:actions>
        <bo:action action="Say">
          <bo:arg name="line" value="'too dear'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="11" origen="3" destino="1" descripcion="The customer walks away in mid-trade">
      <bo:when>playerDistance &gt; leaveRange</bo:when>
    </arista>
    <arista id="12" origen="3" destino="2" descripcion="The customer closes the menu">
      <bo:on name="farewell"/>
    </arista>
    <arista id="13" origen="4" destino="1" descripcion="It is morning">
      <bo:when>hour &gt;= openingHour and hour &lt; closingHour</bo:when>
    </arista>
  </aristas>
</compCompuesto>
