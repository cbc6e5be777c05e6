<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:bo="urn:boceto:1" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" nombre="ctf">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="playerNumber" tipo="NUMERIC">
        <ij:descripcion>The bot's number in its team, from 1</ij:descripcion>
        <bo:body target="pogamut">bot.number()</bo:body>
        <bo:body target="world">bot.number</bo:body>
      </ij:sensor>
      <ij:sensor nombre="teamSize" tipo="NUMERIC">
        <ij:descripcion>How many bots its team has</ij:descripcion>
        <bo:body target="pogamut">bot.teamSize()</bo:body>
        <bo:body target="world">bot.team.size</bo:body>
      </ij:sensor>
      <ij:sensor nombre="justSpawned" tipo="BOOLEAN">
        <ij:descripcion>This is the first tick of a life</ij:descripcion>
        <bo:body target="pogamut">bot.justSpawned()</bo:body>
        <bo:body target="world">bot.fresh</bo:body>
      </ij:sensor>
      <ij:sensor nombre="health" tipo="NUMERIC">
        <ij:descripcion>100 at the start of a life</ij:descripcion>
        <bo:body target="pogamut">bot.getInfo().getHealth()</bo:body>
        <bo:body target="world">bot.health</bo:body>
      </ij:sensor>
      <ij:sensor nombre="hasAmmo" tipo="BOOLEAN">
        <ij:descripcion>Some weapon has ammunition</ij:descripcion>
        <bo:body target="pogamut">bot.getWeaponry().hasLoadedWeapon()</bo:body>
        <bo:body target="world">bot:has_ammo()</bo:body>
      </ij:sensor>
      <ij:sensor nombre="shooting" tipo="BOOLEAN">
        <ij:descripcion>The trigger is held</ij:descripcion>
        <bo:body target="pogamut">bot.getInfo().isShooting()</bo:body>
        <bo:body target="world">bot.shooting</bo:body>
      </ij:sensor>
      <ij:sensor nombre="beingShot" tipo="BOOLEAN">
        <ij:descripcion>It was damaged since the last tick</ij:descripcion>
        <bo:body target="pogamut">bot.getSenses().isBeingDamaged()</bo:body>
        <bo:body target="world">bot.hurt</bo:body>
      </ij:sensor>
      <ij:sensor nombre="enemiesInSight" tipo="NUMERIC">
        <ij:descripcion>How many enemies it sees</ij:descripcion>
        <bo:body target="pogamut">bot.getPlayers().getVisibleEnemies().size()</bo:body>
        <bo:body target="world">#bot.enemies</bo:body>
      </ij:sensor>
      <ij:sensor nombre="itemInSight" tipo="BOOLEAN">
        <ij:descripcion>It sees an item that it can use</ij:descripcion>
        <bo:body target="pogamut">bot.getItems().getNearestVisibleItem() != null</bo:body>
        <bo:body target="world">bot:visible_item() ~= nil</bo:body>
      </ij:sensor>
      <ij:sensor nombre="healthAvailable" tipo="BOOLEAN">
        <ij:descripcion>A health pack lies somewhere on the map</ij:descripcion>
        <bo:body target="pogamut">bot.getItems().getNearestSpawnedItem(ItemType.Category.HEALTH) != null</bo:body>
        <bo:body target="world">bot:nearest_item("health") ~= nil</bo:body>
      </ij:sensor>
      <ij:sensor nombre="carrying" tipo="BOOLEAN">
        <ij:descripcion>It carries the enemy's flag</ij:descripcion>
        <bo:body target="pogamut">bot.getCTF().isBotCarryingEnemyFlag()</bo:body>
        <bo:body target="world">bot.team.enemy.flag.holder == bot</bo:body>
      </ij:sensor>
      <ij:sensor nombre="enemyFlagHeld" tipo="BOOLEAN">
        <ij:descripcion>Someone of its team carries the enemy's flag</ij:descripcion>
        <bo:body target="pogamut">bot.getCTF().isEnemyFlagHeld()</bo:body>
        <bo:body target="world">bot.team.enemy.flag.holder ~= nil</bo:body>
      </ij:sensor>
      <ij:sensor nombre="ownFlagHome" tipo="BOOLEAN">
        <ij:descripcion>Its team's flag is at its base</ij:descripcion>
        <bo:body target="pogamut">bot.getCTF().isOurFlagHome()</bo:body>
        <bo:body target="world">bot.team.flag.home</bo:body>
      </ij:sensor>
      <ij:sensor nombre="here" tipo="NUMERIC">
        <ij:descripcion>The place nearest to the bot. A place is a navigation point's number, from 1; 0 is none</ij:descripcion>
        <bo:body target="pogamut">bot.places().of(bot.getInfo().getLocation())</bo:body>
        <bo:body target="world">bot:place_of(bot)</bo:body>
      </ij:sensor>
      <ij:sensor nombre="enemyPlace" tipo="NUMERIC">
        <ij:descripcion>The place of the nearest enemy in sight, or 0</ij:descripcion>
        <bo:body target="pogamut">bot.places().of(bot.getPlayers().getNearestVisibleEnemy())</bo:body>
        <bo:body target="world">bot:place_of(bot.enemies[1])</bo:body>
      </ij:sensor>
      <ij:sensor nombre="ownFlagPlace" tipo="NUMERIC">
        <ij:descripcion>The place of its team's flag if that is at home or in sight, or 0</ij:descripcion>
        <bo:body target="pogamut">bot.places().of(bot.getCTF().isOurFlagHome() ? bot.getCTF().getOurBase()
    : bot.getCTF().getOurFlag() != null &amp;&amp; bot.getCTF().getOurFlag().isVisible() ? bot.getCTF().getOurFlag().getLocation() : null)</bo:body>
        <bo:body target="world">bot:place_of(bot:known(bot.team.flag))</bo:body>
      </ij:sensor>
      <ij:sensor nombre="enemyFlagPlace" tipo="NUMERIC">
        <ij:descripcion>The place of the enemy's flag if that is at home, in sight or on this bot, or 0</ij:descripcion>
        <bo:body target="pogamut">if (bot.getCTF().isBotCarryingEnemyFlag()) return bot.places().of(bot.getInfo().getLocation());
return bot.places().of(bot.getCTF().isEnemyFlagHome() ? bot.getCTF().getEnemyBase()
    : bot.getCTF().getEnemyFlag() != null &amp;&amp; bot.getCTF().getEnemyFlag().isVisible() ? bot.getCTF().getEnemyFlag().getLocation() : null);</bo:body>
        <bo:body target="world">bot:place_of(bot:known(bot.team.enemy.flag))</bo:body>
      </ij:sensor>
      <ij:sensor nombre="ownBase" tipo="NUMERIC">
        <ij:descripcion>The place of its team's base</ij:descripcion>
        <bo:body target="pogamut">bot.places().of(bot.getCTF().getOurBase())</bo:body>
        <bo:body target="world">bot.team.places.base</bo:body>
      </ij:sensor>
      <ij:sensor nombre="enemyBase" tipo="NUMERIC">
        <ij:descripcion>The place of the enemy's base</ij:descripcion>
        <bo:body target="pogamut">bot.places().of(bot.getCTF().getEnemyBase())</bo:body>
        <bo:body target="world">bot.team.enemy.places.base</bo:body>
      </ij:sensor>
      <ij:sensor nombre="guardPost" tipo="NUMERIC">
        <ij:descripcion>The place next to its base on the shortest route to the enemy's</ij:descripcion>
        <bo:body target="pogamut">java.util.List&lt;NavPoint&gt; route = bot.getFwMap().getPath(bot.getCTF().getOurBase(), bot.getCTF().getEnemyBase());
if (route == null || route.isEmpty()) return 0;
return bot.places().of(route.get(Math.min(1, route.size() - 1)));</bo:body>
        <bo:body target="world">bot.team.places.post</bo:body>
      </ij:sensor>
      <ij:sensor nombre="midfield" tipo="NUMERIC">
        <ij:descripcion>The place half way along that route</ij:descripcion>
        <bo:body target="pogamut">java.util.List&lt;NavPoint&gt; route = bot.getFwMap().getPath(bot.getCTF().getOurBase(), bot.getCTF().getEnemyBase());
if (route == null || route.isEmpty()) return 0;
return bot.places().of(route.get(route.size() / 2));</bo:body>
        <bo:body target="world">bot.team.places.midfield</bo:body>
      </ij:sensor>
      <ij:sensor nombre="patrolStart" tipo="NUMERIC">
        <ij:descripcion>The place a quarter of the way along that route</ij:descripcion>
        <bo:body target="pogamut">java.util.List&lt;NavPoint&gt; route = bot.getFwMap().getPath(bot.getCTF().getOurBase(), bot.getCTF().getEnemyBase());
if (route == null || route.isEmpty()) return 0;
return bot.places().of(route.get(route.size() / 4));</bo:body>
        <bo:body target="world">bot.team.places.patrol_start</bo:body>
      </ij:sensor>
      <ij:sensor nombre="patrolEnd" tipo="NUMERIC">
        <ij:descripcion>Of the places no farther from its base than patrolStart, the farthest from patrolStart</ij:descripcion>
        <bo:body target="pogamut">java.util.List&lt;NavPoint&gt; route = bot.getFwMap().getPath(bot.getCTF().getOurBase(), bot.getCTF().getEnemyBase());
if (route == null || route.isEmpty()) return 0;
NavPoint base = bot.getCTF().getOurBase(), start = route.get(route.size() / 4), end = start;
for (NavPoint point : bot.places().all()) {
    boolean within = bot.getFwMap().getDistance(base, point) &lt;= bot.getFwMap().getDistance(base, start);
    if (within &amp;&amp; bot.getFwMap().getDistance(start, point) &gt; bot.getFwMap().getDistance(start, end)) end = point;
}
return bot.places().of(end);</bo:body>
        <bo:body target="world">bot.team.places.patrol_end</bo:body>
      </ij:sensor>
    </ij:sensores>
    <ij:actuadores/>
  </ij:interfazJuego>
  <prop:propiedades/>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Go To" bo:description="Runs to a place. Succeeds there, and fails for place 0. Of the moves asked for in one tick, the last counts">
      <bo:parameter name="place" type="number"/>
      <bo:body target="pogamut">ILocated target = bot.places().point(place);
if (target == null || target.getLocation() == null) return FAILURE;
return bot.goTo(target) ? SUCCESS : RUNNING;</bo:body>
      <bo:body target="world">return bot:go_to_place(place)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Go To Flag" bo:description="Runs onto its own flag or the enemy's. Fails unless that is at home or in sight">
      <bo:parameter name="friendly" type="boolean" default="false"/>
      <bo:body target="pogamut">ILocated ours = bot.getCTF().isOurFlagHome() ? bot.getCTF().getOurBase()
    : bot.getCTF().getOurFlag() != null &amp;&amp; bot.getCTF().getOurFlag().isVisible() ? bot.getCTF().getOurFlag().getLocation() : null;
ILocated theirs = bot.getCTF().isEnemyFlagHome() ? bot.getCTF().getEnemyBase()
    : bot.getCTF().getEnemyFlag() != null &amp;&amp; bot.getCTF().getEnemyFlag().isVisible() ? bot.getCTF().getEnemyFlag().getLocation() : null;
ILocated target = friendly ? ours : theirs;
if (target == null || target.getLocation() == null) return FAILURE;
return bot.goTo(target) ? SUCCESS : RUNNING;</bo:body>
      <bo:body target="world">return bot:go_to(bot:known(friendly and bot.team.flag or bot.team.enemy.flag))</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Is Near" bo:condition="true" bo:description="Whether a place is nearer to the bot than to another place">
      <bo:parameter name="place" type="number"/>
      <bo:parameter name="than" type="number"/>
      <bo:body target="pogamut">NavPoint at = bot.places().point(place), other = bot.places().point(than);
if (at == null || other == null) return FAILURE;
return bot.getInfo().getDistance(at) &lt; at.getLocation().getDistance(other.getLocation()) ? SUCCESS : FAILURE;</bo:body>
      <bo:body target="world">return bot:is_near(place, than)</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Watch" bo:description="Stands and looks around, for ever">
      <bo:body target="pogamut">bot.getMove().turnHorizontal(90);
return RUNNING;</bo:body>
      <bo:body target="world">bot:turn(90)
return "running"</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Roam" bo:description="Runs from one random place to another, for ever">
      <bo:body target="pogamut">bot.roam();
return RUNNING;</bo:body>
      <bo:body target="world">bot:roam()
return "running"</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Attack" bo:description="Shoots at one enemy for as long as it is in sight, and with `approach` runs at it while it is far. Fails with none in sight">
      <bo:parameter name="approach" type="boolean" default="true"/>
      <bo:body target="pogamut">Player enemy = bot.getPlayers().getNearestVisibleEnemy();
if (enemy == null) return FAILURE;
bot.getShoot().shoot(enemy);
if (approach &amp;&amp; bot.getInfo().getDistance(enemy) &gt; 600) bot.goTo(enemy);
return RUNNING;</bo:body>
      <bo:body target="world">local enemy = bot:choose_enemy()
if not enemy then return "failure" end
bot:shoot(enemy)
if approach and bot:distance(enemy) &gt; 600 then bot:go_to(enemy) end
return "running"</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Stop Shooting" bo:description="Lets go of the trigger">
      <bo:body target="pogamut">bot.getShoot().stopShooting();
return SUCCESS;</bo:body>
      <bo:body target="world">bot:stop_shooting()
return "success"</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Rotate" bo:description="Turns right round">
      <bo:body target="pogamut">bot.getMove().turnHorizontal(180);
return SUCCESS;</bo:body>
      <bo:body target="world">bot:turn(180)
return "success"</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Get Health" bo:description="Runs to the nearest health pack. Fails if there is none">
      <bo:body target="pogamut">ILocated target = bot.getItems().getNearestSpawnedItem(ItemType.Category.HEALTH);
if (target == null || target.getLocation() == null) return FAILURE;
return bot.goTo(target) ? SUCCESS : RUNNING;</bo:body>
      <bo:body target="world">return bot:go_to(bot:nearest_item("health"))</bo:body>
    </bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Get Items" bo:description="Runs to the nearest useful item in sight. Fails if there is none">
      <bo:body target="pogamut">ILocated target = bot.getItems().getNearestVisibleItem();
if (target == null || target.getLocation() == null) return FAILURE;
return bot.goTo(target) ? SUCCESS : RUNNING;</bo:body>
      <bo:body target="world">return bot:go_to(bot:visible_item())</bo:body>
    </bb:basicBehaviourDefinition>
  </bb:basicBehaviours>
  <bo:message name="helpAttack">
    <bo:field name="place" type="number"/>
  </bo:message>
  <bo:message name="helpPatrol">
    <bo:field name="place" type="number"/>
  </bo:message>
  <bo:message name="helpBase">
    <bo:field name="place" type="number"/>
  </bo:message>
  <bo:team name="enemyFlagSeen" type="number"/>
  <bo:team name="ownFlagSeen" type="number"/>
  <bo:preamble target="pogamut">import cz.cuni.amis.pogamut.base3d.worldview.object.ILocated;
import cz.cuni.amis.pogamut.ut2004.communication.messages.ItemType;
import cz.cuni.amis.pogamut.ut2004.communication.messages.gbinfomessages.NavPoint;
import cz.cuni.amis.pogamut.ut2004.communication.messages.gbinfomessages.Player;</bo:preamble>
</modeloJuego>
