<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Quest Giver" descripcion="An NPC who offers a fetch quest, reminds the player while it is under way, hands over the reward exactly once when they bring the items, and only gives thanks after that.">
  <bo:constant name="itemsNeeded" type="number" value="5" min="1" description="How many things the player must bring"/>
  <bo:constant name="talkRange" type="number" value="5" min="0" description="Metres beyond which the player has walked off"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Available" descripcion="Has a quest to give">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="124" y="80"/>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Offering" descripcion="Explains the task, and waits for an answer">
        <basicBehaviour name="Face Player"/>
        <bo:entry>
          <bo:action action="Say">
            <bo:arg name="line" value="'offer'"/>
          </bo:action>
        </bo:entry>
      </compAtomico>
      <vista x="80" y="226"/>
    </nodo>
    <nodo id="3" inicial="false">
      <compAtomico nombre="In Progress" descripcion="Waits for the player to finish the task">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="84" y="388"/>
    </nodo>
    <nodo id="4" inicial="false">
      <compAtomico nombre="Completed" descripcion="Has paid, and is grateful">
        <basicBehaviour name="Idle"/>
      </compAtomico>
      <vista x="490" y="388"/>
    </nodo>
  </nodos>
  <aristas>
    <arista id="5" origen="1" destino="2" descripcion="The player talks to it">
      <bo:on name="interact"/>
    </arista>
    <arista id="6" origen="2" destino="3" descripcion="The player accepts the quest">
      <bo:on name="interact"/>
      <bo:actions>
        <bo:action action="Announce">
          <bo:arg name="text" value="'quest started'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="7" origen="2" destino="1" descripcion="The player declines, or walks off">
      <bo:when>farewell or playerDistance &gt; talkRange</bo:when>
    </arista>
    <arista id="8" origen="3" destino="4" descripcion="The player turns in the items">
      <bo:when>questItems &gt;= itemsNeeded</bo:when>
      <bo:on name="interact"/>
      <bo:actions>
        <bo:action action="Give Reward"/>
      </bo:actions>
    </arista>
    <arista id="9" origen="3" bo:internal="true" descripcion="The player comes back too early">
      <bo:on name="interact"/>
      <bo:actions>
        <bo:action action="Say">
          <bo:arg name="line" value="'reminder'"/>
        </bo:action>
      </bo:actions>
    </arista>
    <arista id="10" origen="4" bo:internal="true" descripcion="The player drops by again">
      <bo:on name="interact"/>
      <bo:actions>
        <bo:action action="Say">
          <bo:arg name="line" value="'thanks'"/>
        </bo:action>
      </bo:actions>
    </arista>
  </aristas>
</compCompuesto>
