<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Needs-Driven Villager" descripcion="A life simulation character who weighs hunger, tiredness and loneliness against work, and does what scores highest. It sticks with a choice until another is clearly better, so it does not dither.">
  <bo:constant name="diligence" type="number" value="40" min="0" max="100" description="The score of work; a need must beat it"/>
  <bo:constant name="nightHour" type="number" value="22" min="0" max="24" description="When it begins to prefer sleep"/>
  <bo:constant name="morningHour" type="number" value="6" min="0" max="24" description="When it stops preferring sleep"/>
  <bo:constant name="nightScore" type="number" value="70" min="0" max="100" description="The score of going to bed at night, however fresh it is"/>
  <bo:constant name="sociability" type="number" value="0.8" min="0" description="How much loneliness counts"/>
  <bo:constant name="commitment" type="number" value="15" min="0" description="How much better another choice must score to interrupt"/>
  <bo:root>
    <bo:utility name="Needs" description="Picks what matters most just now" margin="commitment">
      <bo:sequence name="Have A Meal" description="Goes home to eat when hungry" score="hunger">
        <bo:action action="Go Home"/>
        <bo:action action="Eat"/>
      </bo:sequence>
      <bo:sequence name="Go To Bed" description="Sleeps through the night" score="nightScore">
        <bo:guard>
          <bo:condition when="hour &gt;= nightHour or hour &lt; morningHour"/>
        </bo:guard>
        <bo:action action="Go Home"/>
        <bo:action action="Sleep"/>
      </bo:sequence>
      <bo:action name="Nap" description="Dozes off on the spot when worn out" action="Sleep" score="tiredness"/>
      <bo:sequence name="See Friends" description="Looks for company when lonely" score="loneliness * sociability">
        <bo:action action="Go To Tavern"/>
        <bo:action action="Socialise"/>
      </bo:sequence>
      <bo:sequence name="Earn A Living" description="Works when it wants for nothing" score="diligence">
        <bo:action action="Go To Work"/>
        <bo:action action="Work"/>
      </bo:sequence>
    </bo:utility>
  </bo:root>
</compCompuesto>
