<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:bo="urn:boceto:2" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="health" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>Its health, from 100 when unhurt down to 0 when dead</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="seesEnemy" tipo="BOOLEAN" categoria="Enemy">
        <ij:descripcion>An enemy is in sight; to a monster, that is the player</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="enemyDistance" tipo="NUMERIC" categoria="Enemy">
        <ij:descripcion>Metres to the nearest enemy</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="enemyPosition" tipo="vec3" categoria="Enemy">
        <ij:descripcion>Where the nearest enemy is</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="aimError" tipo="NUMERIC" categoria="Enemy">
        <ij:descripcion>Degrees between where it aims and the enemy</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="ammo" tipo="NUMERIC" categoria="Weapon">
        <ij:descripcion>Rounds in the magazine</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="spareAmmo" tipo="NUMERIC" categoria="Weapon">
        <ij:descripcion>Rounds that it carries for reloading</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="inCover" tipo="BOOLEAN" categoria="Weapon">
        <ij:descripcion>It is behind cover that shields it from the enemy</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="playerDistance" tipo="NUMERIC" categoria="Player">
        <ij:descripcion>Metres to the player</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="fireHeld" tipo="BOOLEAN" categoria="Controls">
        <ij:descripcion>The fire button is held down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="jumpHeld" tipo="BOOLEAN" categoria="Controls">
        <ij:descripcion>The jump button is held down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="moveInput" tipo="NUMERIC" categoria="Controls">
        <ij:descripcion>How far the stick is pushed, from 0 to 1</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="onGround" tipo="BOOLEAN" categoria="Movement">
        <ij:descripcion>Its feet are on the ground</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="verticalSpeed" tipo="NUMERIC" categoria="Movement">
        <ij:descripcion>Metres a second upward; below 0 when falling</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="hour" tipo="NUMERIC" categoria="World">
        <ij:descripcion>The time of day, from 0 up to 24</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="doorwayBlocked" tipo="BOOLEAN" categoria="World">
        <ij:descripcion>Someone or something stands in the doorway</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="load" tipo="NUMERIC" categoria="Work">
        <ij:descripcion>How many resources it carries</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="resourceNearby" tipo="BOOLEAN" categoria="Work">
        <ij:descripcion>It knows of a resource to gather, such as ore, wood or berries</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="jumpPressed" tipo="BOOLEAN" bo:event="true" categoria="Controls">
        <ij:descripcion>The jump button went down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="reloadPressed" tipo="BOOLEAN" bo:event="true" categoria="Controls">
        <ij:descripcion>The reload button went down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="interact" tipo="BOOLEAN" bo:event="true" categoria="Controls">
        <ij:descripcion>The player pressed the use button on it, or spoke to it</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="purchase" tipo="BOOLEAN" bo:event="true" categoria="Trade">
        <ij:descripcion>The player chose something to buy</ij:descripcion>
        <bo:field name="price" type="number" description="What it costs"/>
        <bo:field name="gold" type="number" description="What the player has"/>
      </ij:sensor>
      <ij:sensor nombre="farewell" tipo="BOOLEAN" bo:event="true" categoria="Trade">
        <ij:descripcion>The player closed the conversation</ij:descripcion>
      </ij:sensor>
    </ij:sensores>
    <ij:actuadores/>
  </ij:interfazJuego>
  <prop:propiedades/>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Idle" bo:description="Stand still and play the idle animation"/>
    <bb:basicBehaviourDefinition name="Patrol" bo:description="Walk the route from waypoint to waypoint">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Chase" bo:description="Run after the enemy">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Flee" bo:description="Run away from the enemy">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Move To" bo:description="Walk to a place; succeeds on arrival, and fails if there is no way">
      <bo:parameter name="to" type="vec3" description="The place"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Go Home" bo:description="Walk back to its post, den or base; succeeds on arrival"/>
    <bb:basicBehaviourDefinition name="Follow Player" bo:description="Move towards a place beside the player">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Teleport To Player" bo:description="Appear near the player, out of the camera's view"/>
    <bb:basicBehaviourDefinition name="Take Cover" bo:description="Run to the nearest cover; succeeds there, and fails if there is none"/>
    <bb:basicBehaviourDefinition name="Run" bo:description="Move along the ground as the stick says"/>
    <bb:basicBehaviourDefinition name="Jump" bo:description="Leave the ground">
      <bo:parameter name="speed" type="number" description="Metres a second upward"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Steer In Air" bo:description="Drift sideways as the stick says">
      <bo:parameter name="gravity" type="number" description="What to multiply gravity by"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Attack" bo:description="Strike the enemy at close range; succeeds when the blow is over"/>
    <bb:basicBehaviourDefinition name="Aim" bo:description="Turn the weapon towards the enemy"/>
    <bb:basicBehaviourDefinition name="Shoot" bo:description="Fire one shot"/>
    <bb:basicBehaviourDefinition name="Reload" bo:description="Fill the magazine; succeeds when it is full"/>
    <bb:basicBehaviourDefinition name="Duck" bo:description="Crouch behind cover"/>
    <bb:basicBehaviourDefinition name="Telegraph" bo:description="Show that an attack is coming, with a pose, a glow or a sound"/>
    <bb:basicBehaviourDefinition name="Charge" bo:description="Rush straight ahead, hurting whatever is in the way; fails on hitting a wall">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Stagger" bo:description="Reel, stunned and open to attack"/>
    <bb:basicBehaviourDefinition name="Scan" bo:description="Sweep from side to side"/>
    <bb:basicBehaviourDefinition name="Vent Heat" bo:description="Let off steam, with the barrel lowered"/>
    <bb:basicBehaviourDefinition name="Die" bo:description="Play the death animation and drop any loot"/>
    <bb:basicBehaviourDefinition name="Say" bo:description="Speak a short line, or bark">
      <bo:parameter name="line" type="symbol" description="Which line"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Face Player" bo:description="Turn to look at the player"/>
    <bb:basicBehaviourDefinition name="Show Wares" bo:description="Keep the shop's menu open"/>
    <bb:basicBehaviourDefinition name="Sell" bo:description="Hand over the chosen item and take the money"/>
    <bb:basicBehaviourDefinition name="Sleep" bo:description="Lie down and sleep"/>
    <bb:basicBehaviourDefinition name="Go To Resource" bo:description="Walk to the nearest resource; succeeds on arrival, and fails if there is no way"/>
    <bb:basicBehaviourDefinition name="Gather" bo:description="Mine, chop or pick the resource, which adds to the load"/>
    <bb:basicBehaviourDefinition name="Drop Off" bo:description="Put the load in the stockpile; succeeds when it is empty"/>
    <bb:basicBehaviourDefinition name="Open Door" bo:description="Swing or slide the door open; succeeds when it is fully open"/>
    <bb:basicBehaviourDefinition name="Close Door" bo:description="Swing or slide the door shut; succeeds when it is fully shut"/>
    <bb:basicBehaviourDefinition name="Play Sound" bo:description="Play a sound effect once">
      <bo:parameter name="sound" type="symbol" description="Which sound"/>
    </bb:basicBehaviourDefinition>
  </bb:basicBehaviours>
</modeloJuego>
