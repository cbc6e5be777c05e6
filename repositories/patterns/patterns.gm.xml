<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:bo="urn:boceto:2" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="health" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>Its health, from 100 when unhurt down to 0 when dead</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="homeDistance" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>Metres to its home: its post, den or spawn point</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="stamina" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>Its breath for sprinting and dodging, from 100 down to 0</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="hunger" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>How hungry it is, from 0 to 100</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="tiredness" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>How tired it is, from 0 to 100</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="loneliness" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>How much it wants company, from 0 to 100</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="mana" tipo="NUMERIC" categoria="Body">
        <ij:descripcion>Its energy for spells, from 100 down to 0</ij:descripcion>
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
      <ij:sensor nombre="enemiesAlive" tipo="NUMERIC" categoria="Enemy">
        <ij:descripcion>How many of the enemies that were spawned are still alive</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="inCombat" tipo="BOOLEAN" categoria="Enemy">
        <ij:descripcion>The player is in a fight</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="enemyAttacking" tipo="BOOLEAN" categoria="Enemy">
        <ij:descripcion>The enemy has begun a blow or a shot</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="enemyWatching" tipo="BOOLEAN" categoria="Enemy">
        <ij:descripcion>The enemy is looking its way</ij:descripcion>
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
      <ij:sensor nombre="playerHasKey" tipo="BOOLEAN" categoria="Player">
        <ij:descripcion>The player carries the key that fits</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="questItems" tipo="NUMERIC" categoria="Player">
        <ij:descripcion>How many of the things that the quest asks for the player has</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="playerOnTop" tipo="BOOLEAN" categoria="Player">
        <ij:descripcion>The player stands on it</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="playerHealth" tipo="NUMERIC" categoria="Player">
        <ij:descripcion>The player's health, from 100 down to 0</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="playerCursed" tipo="BOOLEAN" categoria="Player">
        <ij:descripcion>The player is poisoned or cursed</ij:descripcion>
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
      <ij:sensor nombre="sprintHeld" tipo="BOOLEAN" categoria="Controls">
        <ij:descripcion>The sprint button is held down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="useHeld" tipo="BOOLEAN" categoria="Controls">
        <ij:descripcion>A team-mate next to it holds the use button down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="onGround" tipo="BOOLEAN" categoria="Movement">
        <ij:descripcion>Its feet are on the ground</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="verticalSpeed" tipo="NUMERIC" categoria="Movement">
        <ij:descripcion>Metres a second upward; below 0 when falling</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="touchingWall" tipo="BOOLEAN" categoria="Movement">
        <ij:descripcion>It is pressed against a wall</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="atLedge" tipo="BOOLEAN" categoria="Movement">
        <ij:descripcion>Its hands are level with an edge that it can grab</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="stuck" tipo="BOOLEAN" categoria="Movement">
        <ij:descripcion>It is trying to move, and has got nowhere for a moment</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="goal" tipo="vec3" categoria="Movement">
        <ij:descripcion>The place that the game has sent it to</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="obstacleAhead" tipo="BOOLEAN" categoria="Movement">
        <ij:descripcion>A wall or a tree is in its way</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="hour" tipo="NUMERIC" categoria="World">
        <ij:descripcion>The time of day, from 0 up to 24</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="doorwayBlocked" tipo="BOOLEAN" categoria="World">
        <ij:descripcion>Someone or something stands in the doorway</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="raining" tipo="BOOLEAN" categoria="World">
        <ij:descripcion>It rains</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="attackersInZone" tipo="NUMERIC" categoria="World">
        <ij:descripcion>How many of the attacking team are in the zone</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="defendersInZone" tipo="NUMERIC" categoria="World">
        <ij:descripcion>How many of the defending team are in the zone</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="ballThrown" tipo="BOOLEAN" categoria="World">
        <ij:descripcion>A thrown ball is waiting to be fetched</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="healthPackNearby" tipo="BOOLEAN" categoria="World">
        <ij:descripcion>It knows where to find a health pack</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="ammoNearby" tipo="BOOLEAN" categoria="World">
        <ij:descripcion>It knows where to find ammunition</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="load" tipo="NUMERIC" categoria="Work">
        <ij:descripcion>How many resources it carries</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="resourceNearby" tipo="BOOLEAN" categoria="Work">
        <ij:descripcion>It knows of a resource to gather, such as ore, wood or berries</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="siteWaiting" tipo="BOOLEAN" categoria="Work">
        <ij:descripcion>A building site needs work</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="cropsRipe" tipo="BOOLEAN" categoria="Work">
        <ij:descripcion>A plot is ready to harvest</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="cropsDry" tipo="BOOLEAN" categoria="Work">
        <ij:descripcion>A plot needs water</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="plotEmpty" tipo="BOOLEAN" categoria="Work">
        <ij:descripcion>A plot has nothing growing in it</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="alliesAlive" tipo="NUMERIC" categoria="Squad">
        <ij:descripcion>How many others of its squad are alive</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="squadNumber" tipo="NUMERIC" categoria="Squad">
        <ij:descripcion>Its own number in the team, from 1</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="neighbourDistance" tipo="NUMERIC" categoria="Squad">
        <ij:descripcion>Metres to the nearest of its own kind</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="flockDistance" tipo="NUMERIC" categoria="Squad">
        <ij:descripcion>Metres to the middle of its flock</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="raceStarted" tipo="BOOLEAN" categoria="Racing">
        <ij:descripcion>The starting lights have gone out</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="cornerAhead" tipo="NUMERIC" categoria="Racing">
        <ij:descripcion>Degrees that the track turns within braking distance</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="carAhead" tipo="BOOLEAN" categoria="Racing">
        <ij:descripcion>A slower car is just in front</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="groundSpeed" tipo="NUMERIC" categoria="Racing">
        <ij:descripcion>Metres a second along the track</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="leadOverPlayer" tipo="NUMERIC" categoria="Racing">
        <ij:descripcion>Metres of track that it is ahead of the player; below 0 when behind</ij:descripcion>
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
      <ij:sensor nombre="attackPressed" tipo="BOOLEAN" bo:event="true" categoria="Controls">
        <ij:descripcion>The attack button went down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="dodgePressed" tipo="BOOLEAN" bo:event="true" categoria="Controls">
        <ij:descripcion>The dodge button went down</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="dropPressed" tipo="BOOLEAN" bo:event="true" categoria="Controls">
        <ij:descripcion>The player pressed down, to let go</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="purchase" tipo="BOOLEAN" bo:event="true" categoria="Trade">
        <ij:descripcion>The player chose something to buy</ij:descripcion>
        <bo:field name="price" type="number" description="What it costs"/>
        <bo:field name="gold" type="number" description="What the player has"/>
      </ij:sensor>
      <ij:sensor nombre="farewell" tipo="BOOLEAN" bo:event="true" categoria="Trade">
        <ij:descripcion>The player closed the conversation</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="noise" tipo="BOOLEAN" bo:event="true" categoria="Enemy">
        <ij:descripcion>It heard a sound, such as a footstep or a shot</ij:descripcion>
        <bo:field name="at" type="vec3" description="Where it came from"/>
      </ij:sensor>
      <ij:sensor nombre="hit" tipo="BOOLEAN" bo:event="true" categoria="Enemy">
        <ij:descripcion>It took damage</ij:descripcion>
        <bo:field name="amount" type="number" description="The health lost"/>
      </ij:sensor>
      <ij:sensor nombre="collided" tipo="BOOLEAN" bo:event="true" categoria="Enemy">
        <ij:descripcion>It touched something solid</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="called" tipo="BOOLEAN" bo:event="true" categoria="World">
        <ij:descripcion>Someone pressed a call button of the lift</ij:descripcion>
        <bo:field name="floor" type="number" description="The floor to go to"/>
      </ij:sensor>
      <ij:sensor nombre="powerUp" tipo="BOOLEAN" bo:event="true" categoria="World">
        <ij:descripcion>The player picked up a power pellet</ij:descripcion>
      </ij:sensor>
      <ij:sensor nombre="hacked" tipo="BOOLEAN" bo:event="true" categoria="World">
        <ij:descripcion>The player hacked it, or cut its power</ij:descripcion>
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
    <bb:basicBehaviourDefinition name="Teleport To Player" bo:description="Appear near the player, out of the camera's view; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Take Cover" bo:description="Run to the nearest cover; succeeds there, and fails if there is none"/>
    <bb:basicBehaviourDefinition name="Run" bo:description="Move along the ground as the stick says"/>
    <bb:basicBehaviourDefinition name="Jump" bo:description="Leave the ground; succeeds at once">
      <bo:parameter name="speed" type="number" description="Metres a second upward"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Steer In Air" bo:description="Drift sideways as the stick says">
      <bo:parameter name="gravity" type="number" description="What to multiply gravity by"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Wander" bo:description="Stroll to a random place near home; succeeds on arrival"/>
    <bb:basicBehaviourDefinition name="Sprint" bo:description="Run fast as the stick says, which drains stamina"/>
    <bb:basicBehaviourDefinition name="Roll" bo:description="Tumble in the direction of the stick, and pay for it; succeeds when the roll is over">
      <bo:parameter name="cost" type="number" description="The stamina that it takes"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Slide Down Wall" bo:description="Slip slowly down the wall"/>
    <bb:basicBehaviourDefinition name="Kick Off Wall" bo:description="Leap up and away from the wall; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Hang" bo:description="Hold on to the ledge"/>
    <bb:basicBehaviourDefinition name="Climb Up" bo:description="Pull itself over the edge; succeeds on top"/>
    <bb:basicBehaviourDefinition name="Crawl" bo:description="Drag itself slowly along the ground"/>
    <bb:basicBehaviourDefinition name="Fly Straight" bo:description="Fly on without turning">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Home In" bo:description="Fly on, turning towards the enemy">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
      <bo:parameter name="turnRate" type="number" description="Degrees a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Go To Work" bo:description="Walk to its workplace; succeeds on arrival"/>
    <bb:basicBehaviourDefinition name="Go To Tavern" bo:description="Walk to the tavern; succeeds on arrival"/>
    <bb:basicBehaviourDefinition name="Back Away" bo:description="Step backwards, facing the enemy; fails with its back to a wall"/>
    <bb:basicBehaviourDefinition name="Strafe" bo:description="Circle round the enemy, facing them"/>
    <bb:basicBehaviourDefinition name="Sneak" bo:description="Creep quietly towards the enemy, keeping low"/>
    <bb:basicBehaviourDefinition name="Reposition" bo:description="Move to another spot with a view of the enemy; succeeds there"/>
    <bb:basicBehaviourDefinition name="Find Path" bo:description="Plan a route; succeeds when it has one, and fails if there is none">
      <bo:parameter name="to" type="vec3" description="The place"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Follow Path" bo:description="Walk the planned route; succeeds at its end, and fails if it is blocked"/>
    <bb:basicBehaviourDefinition name="Sidestep" bo:description="Step back and to one side; succeeds when that is done"/>
    <bb:basicBehaviourDefinition name="Avoid Obstacle" bo:description="Steer round what is in the way"/>
    <bb:basicBehaviourDefinition name="Separate" bo:description="Steer away from the nearest neighbour"/>
    <bb:basicBehaviourDefinition name="Rejoin Flock" bo:description="Steer towards the middle of the flock"/>
    <bb:basicBehaviourDefinition name="Align" bo:description="Match the heading and speed of its neighbours"/>
    <bb:basicBehaviourDefinition name="Follow Leader" bo:description="Keep its place in the squad's formation"/>
    <bb:basicBehaviourDefinition name="Advance" bo:description="Move towards the enemy from cover to cover"/>
    <bb:basicBehaviourDefinition name="Flank" bo:description="Go round to the enemy's side; succeeds there"/>
    <bb:basicBehaviourDefinition name="Drive" bo:description="Follow the racing line">
      <bo:parameter name="throttle" type="number" description="From 0 to 1"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Brake" bo:description="Slow down, keeping to the racing line"/>
    <bb:basicBehaviourDefinition name="Overtake" bo:description="Pull out and pass; succeeds once it is ahead"/>
    <bb:basicBehaviourDefinition name="Reverse" bo:description="Back up, steering towards the track"/>
    <bb:basicBehaviourDefinition name="Attack" bo:description="Strike the enemy at close range; succeeds when the blow is over"/>
    <bb:basicBehaviourDefinition name="Aim" bo:description="Turn the weapon towards the enemy; succeeds when it is on target"/>
    <bb:basicBehaviourDefinition name="Shoot" bo:description="Fire one shot; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Reload" bo:description="Fill the magazine; succeeds when it is full"/>
    <bb:basicBehaviourDefinition name="Duck" bo:description="Crouch behind cover; succeeds when it is down"/>
    <bb:basicBehaviourDefinition name="Telegraph" bo:description="Show that an attack is coming, with a pose, a glow or a sound"/>
    <bb:basicBehaviourDefinition name="Charge" bo:description="Rush straight ahead, hurting whatever is in the way; fails on hitting a wall">
      <bo:parameter name="speed" type="number" description="Metres a second"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Stagger" bo:description="Reel, stunned and open to attack"/>
    <bb:basicBehaviourDefinition name="Scan" bo:description="Sweep from side to side"/>
    <bb:basicBehaviourDefinition name="Vent Heat" bo:description="Let off steam, with the barrel lowered"/>
    <bb:basicBehaviourDefinition name="Die" bo:description="Start the death animation and drop any loot; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Swing" bo:description="Make one blow of a combo; succeeds when it is over">
      <bo:parameter name="damage" type="number" description="The health that it takes"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Draw Bow" bo:description="Hold the string back"/>
    <bb:basicBehaviourDefinition name="Release Arrow" bo:description="Let the arrow fly; succeeds at once">
      <bo:parameter name="power" type="number" description="From 0 to 1"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Explode" bo:description="Blow up, hurting all that is near; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Ground Slam" bo:description="Smash the ground, hurting all that is near; succeeds when it is over"/>
    <bb:basicBehaviourDefinition name="Roar" bo:description="Bellow in rage"/>
    <bb:basicBehaviourDefinition name="Set Invulnerable" bo:description="Turn damage off or on again; succeeds at once">
      <bo:parameter name="on" type="boolean" description="Whether it is immune"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Draw Weapon" bo:description="Take the weapon out; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Holster Weapon" bo:description="Put the weapon away; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Raise Alarm" bo:description="Sound the alarm, and alert the guards; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Disguise" bo:description="Pass for a harmless piece of scenery, such as a chest"/>
    <bb:basicBehaviourDefinition name="Restore Health" bo:description="Go back to full health; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Respawn" bo:description="Come back at the spawn point, as new; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Show Shield" bo:description="Update the shield's bar and glow">
      <bo:parameter name="strength" type="number" description="The points that are left"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Take Damage" bo:description="Lose health; succeeds at once">
      <bo:parameter name="amount" type="number" description="The health lost"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Suppress" bo:description="Keep firing at the enemy's position, to pin them down"/>
    <bb:basicBehaviourDefinition name="Pounce" bo:description="Leap at the prey; succeeds on a kill, and fails on a miss"/>
    <bb:basicBehaviourDefinition name="Block" bo:description="Hold the shield or blade up against a blow"/>
    <bb:basicBehaviourDefinition name="Throw Grenade" bo:description="Lob a grenade at the enemy; succeeds when it is thrown"/>
    <bb:basicBehaviourDefinition name="Breathe Fire" bo:description="Sweep a cone of flame; succeeds when it is over"/>
    <bb:basicBehaviourDefinition name="Summon Minion" bo:description="Raise one minion; succeeds when the spell is cast"/>
    <bb:basicBehaviourDefinition name="Cast Bolt" bo:description="Hurl a magic missile; succeeds when the spell is cast"/>
    <bb:basicBehaviourDefinition name="Blink Away" bo:description="Teleport a short way from the enemy; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Channel" bo:description="Stand and gather a spell, in plain view"/>
    <bb:basicBehaviourDefinition name="Get Health Pack" bo:description="Run to the nearest health pack; succeeds on picking it up"/>
    <bb:basicBehaviourDefinition name="Get Ammo" bo:description="Run to the nearest ammunition; succeeds on picking it up"/>
    <bb:basicBehaviourDefinition name="Cower" bo:description="Crouch with its hands over its head"/>
    <bb:basicBehaviourDefinition name="Say" bo:description="Speak a short line, or bark; succeeds at once">
      <bo:parameter name="line" type="symbol" description="Which line"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Face Player" bo:description="Turn to look at the player"/>
    <bb:basicBehaviourDefinition name="Show Wares" bo:description="Keep the shop's menu open"/>
    <bb:basicBehaviourDefinition name="Sell" bo:description="Hand over the chosen item and take the money; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Give Reward" bo:description="Hand the player their prize; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Socialise" bo:description="Drink and chat with whoever is near"/>
    <bb:basicBehaviourDefinition name="Heal Player" bo:description="Give the player back some health; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Cure Player" bo:description="Lift poison and curses from the player; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Taunt" bo:description="Jeer at the enemy; succeeds when it is done"/>
    <bb:basicBehaviourDefinition name="Steal" bo:description="Pick the enemy's pocket; succeeds with the purse, and fails if it is noticed"/>
    <bb:basicBehaviourDefinition name="Sleep" bo:description="Lie down and sleep"/>
    <bb:basicBehaviourDefinition name="Graze" bo:description="Nibble at the grass, head down"/>
    <bb:basicBehaviourDefinition name="Look Around" bo:description="Turn on the spot, looking for anything unusual"/>
    <bb:basicBehaviourDefinition name="Freeze" bo:description="Stand quite still, head up, watching"/>
    <bb:basicBehaviourDefinition name="Eat" bo:description="Eat a meal, which lowers hunger; succeeds when it is finished"/>
    <bb:basicBehaviourDefinition name="Sit" bo:description="Sit down and wait"/>
    <bb:basicBehaviourDefinition name="Fidget" bo:description="Stretch, scratch or yawn; succeeds when it is done"/>
    <bb:basicBehaviourDefinition name="Fetch Ball" bo:description="Run to the ball; succeeds with it in its mouth, and fails if it is out of reach"/>
    <bb:basicBehaviourDefinition name="Drop Ball" bo:description="Put the ball down; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Go To Resource" bo:description="Walk to the nearest resource; succeeds on arrival, and fails if there is no way"/>
    <bb:basicBehaviourDefinition name="Gather" bo:description="Mine, chop or pick the resource; succeeds each time that adds to the load"/>
    <bb:basicBehaviourDefinition name="Drop Off" bo:description="Put the load in the stockpile; succeeds when it is empty"/>
    <bb:basicBehaviourDefinition name="Work" bo:description="Do its job at the workplace"/>
    <bb:basicBehaviourDefinition name="Fetch Materials" bo:description="Walk to the stockpile and load up; succeeds when loaded, and fails if it is empty"/>
    <bb:basicBehaviourDefinition name="Go To Site" bo:description="Walk to the building site; succeeds on arrival, and fails if there is no way"/>
    <bb:basicBehaviourDefinition name="Build" bo:description="Hammer its load into the building; succeeds when the load is used up"/>
    <bb:basicBehaviourDefinition name="Harvest Crops" bo:description="Walk to a ripe plot and reap it; succeeds when it is done"/>
    <bb:basicBehaviourDefinition name="Water Crops" bo:description="Walk to a dry plot and water it; succeeds when it is done"/>
    <bb:basicBehaviourDefinition name="Sow Seeds" bo:description="Walk to an empty plot and plant it; succeeds when it is done"/>
    <bb:basicBehaviourDefinition name="Open Door" bo:description="Swing or slide the door open; succeeds when it is fully open"/>
    <bb:basicBehaviourDefinition name="Close Door" bo:description="Swing or slide the door shut; succeeds when it is fully shut"/>
    <bb:basicBehaviourDefinition name="Play Sound" bo:description="Start a sound effect; succeeds at once">
      <bo:parameter name="sound" type="symbol" description="Which sound"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Move Lift" bo:description="Travel to a floor; succeeds on arrival">
      <bo:parameter name="floor" type="number" description="Which floor"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Shake" bo:description="Tremble and shed dust"/>
    <bb:basicBehaviourDefinition name="Vanish" bo:description="Become invisible, with nothing left to touch; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Appear" bo:description="Become visible and solid; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Blink" bo:description="Flash on and off, as a warning"/>
    <bb:basicBehaviourDefinition name="Spawn Enemy" bo:description="Bring one enemy into the level, out of sight; succeeds at once"/>
    <bb:basicBehaviourDefinition name="Announce" bo:description="Show a banner to all the players; succeeds at once">
      <bo:parameter name="text" type="symbol" description="Which banner"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Play Music" bo:description="Fade over to a piece of music; succeeds at once">
      <bo:parameter name="track" type="symbol" description="Which piece"/>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Score Points" bo:description="Earn points for the team that holds it"/>
  </bb:basicBehaviours>
  <bo:message name="Order" description="The leader tells the squad what to do">
    <bo:field name="task" type="symbol" description="'advance', 'flank', 'retreat' or 'follow'"/>
  </bo:message>
  <bo:team name="attacker" type="number" description="The number of the member whose turn it is to attack, or 0 if it is nobody's"/>
</modeloJuego>
