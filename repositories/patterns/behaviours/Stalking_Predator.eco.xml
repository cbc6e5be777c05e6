<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Stalking Predator" descripcion="A wolf or big cat that hunts only when hungry. It stalks its prey unseen, freezes when the prey looks its way, then sprints and pounces, and eats its kill. A failed hunt leaves it too winded to try again at once.">
  <bo:constant name="hungry" type="number" value="50" min="0" max="100" description="Hunger at which it hunts"/>
  <bo:constant name="rushRange" type="number" value="10" min="0" description="Metres within which it breaks cover"/>
  <bo:constant name="pounceRange" type="number" value="3" min="0" description="Metres within which it leaps"/>
  <bo:constant name="sprintSpeed" type="number" value="11" min="0" description="Metres a second in the rush"/>
  <bo:constant name="sprintTime" type="number" value="4000" min="0" description="Milliseconds that it can sprint"/>
  <bo:constant name="restTime" type="number" value="10000" min="0" description="Milliseconds between hunts"/>
  <bo:root>
    <bo:selector name="Predator" description="Hunts if it can, and otherwise prowls or rests" mode="reactive">
      <bo:sequence name="Hungry" description="Starts a hunt when it is hungry and sees prey">
        <bo:condition when="hunger &gt;= hungry and seesEnemy"/>
        <bo:cooldown name="Get Its Breath" description="Rests after every hunt, good or bad" duration="restTime">
          <bo:sequence name="Hunt" description="Stalks, rushes, kills and feeds">
            <bo:priority name="Stalk" description="Creeps closer, and gives up if the prey is lost">
              <bo:guard>
                <bo:condition when="seesEnemy"/>
              </bo:guard>
              <bo:result name="Close Enough" description="Ends the stalk" status="success">
                <bo:guard>
                  <bo:condition when="enemyDistance &lt;= rushRange"/>
                </bo:guard>
              </bo:result>
              <bo:action name="Lie Low" description="Keeps still while the prey looks" action="Freeze">
                <bo:guard>
                  <bo:condition when="enemyWatching"/>
                </bo:guard>
              </bo:action>
              <bo:action action="Sneak"/>
            </bo:priority>
            <bo:timeout name="Rush" description="Gives up on prey that outruns it" duration="sprintTime">
              <bo:selector name="Run It Down" description="Sprints until it can leap" mode="reactive">
                <bo:condition when="enemyDistance &lt;= pounceRange"/>
                <bo:action action="Chase">
                  <bo:arg name="speed" value="sprintSpeed"/>
                </bo:action>
              </bo:selector>
            </bo:timeout>
            <bo:action action="Pounce"/>
            <bo:action name="Feed" description="Eats its kill" action="Eat"/>
          </bo:sequence>
        </bo:cooldown>
      </bo:sequence>
      <bo:action name="Prowl" description="Roams its territory, looking for prey" action="Wander">
        <bo:guard>
          <bo:condition when="hunger &gt;= hungry"/>
        </bo:guard>
      </bo:action>
      <bo:action name="Rest" description="Lazes while its belly is full" action="Sleep"/>
    </bo:selector>
  </bo:root>
</compCompuesto>
