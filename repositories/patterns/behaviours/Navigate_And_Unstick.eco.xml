<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Navigate And Unstick" descripcion="Walks to a goal and copes with failure. It plans a path and follows it; when it is stuck or blocked it sidesteps or waits, in turn, and replans. After a few tries it gives up and says so, rather than walk into a wall for ever.">
  <bo:constant name="attempts" type="number" value="4" min="1" description="How often it tries before it gives up"/>
  <bo:constant name="legTime" type="number" value="20000" min="0" description="Milliseconds that one attempt may take"/>
  <bo:constant name="yieldTime" type="number" value="1000" min="0" description="Milliseconds that it waits for the way to clear"/>
  <bo:root>
    <bo:selector name="Go To Goal" description="Arrives, or fails openly">
      <bo:loop name="Keep Trying" description="Runs a recovery between one attempt and the next" times="attempts" stop="success">
        <bo:sequence name="Attempt" description="Plans afresh, and walks">
          <bo:action action="Find Path">
            <bo:arg name="to" value="goal"/>
          </bo:action>
          <bo:timeout name="Walk" description="Fails if it is stuck, or takes too long" duration="legTime">
            <bo:action action="Follow Path">
              <bo:guard>
                <bo:condition when="not stuck"/>
              </bo:guard>
            </bo:action>
          </bo:timeout>
        </bo:sequence>
        <bo:selector name="Recover" description="Tries another remedy each time" mode="rotate">
          <bo:action action="Sidestep"/>
          <bo:parallel name="Give Way" description="Waits for whoever is in the way to move" successes="1">
            <bo:action action="Idle"/>
            <bo:wait duration="yieldTime"/>
          </bo:parallel>
        </bo:selector>
      </bo:loop>
      <bo:map name="Give Up" description="Reports that the goal cannot be reached" success="failure" failure="failure">
        <bo:action action="Say">
          <bo:arg name="line" value="'cannot get there'"/>
        </bo:action>
      </bo:map>
    </bo:selector>
  </bo:root>
</compCompuesto>
