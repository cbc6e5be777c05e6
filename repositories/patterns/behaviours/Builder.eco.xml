<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Builder" descripcion="A construction worker for a strategy or colony game. It fetches materials from the stockpile, hauls them to the building site and builds. If materials run out or the site is cut off, it complains once and tries again later.">
  <bo:constant name="tripTime" type="number" value="30000" min="0" description="Milliseconds after which a walk to the site has failed"/>
  <bo:constant name="retryTime" type="number" value="5000" min="0" description="Milliseconds that it waits after a setback"/>
  <bo:constant name="complainTime" type="number" value="20000" min="0" description="Milliseconds between complaints"/>
  <bo:root>
    <bo:priority name="Builder" description="Works while there is a site, and drops the job if that is cancelled">
      <bo:selector name="Job" description="Builds, or copes with not being able to">
        <bo:guard>
          <bo:condition when="siteWaiting"/>
        </bo:guard>
        <bo:sequence name="Construct" description="One trip with one load">
          <bo:selector name="Have Materials" description="Uses what it already carries">
            <bo:condition when="load &gt; 0"/>
            <bo:action action="Fetch Materials"/>
          </bo:selector>
          <bo:timeout name="Haul" description="Carries the load to the site" duration="tripTime">
            <bo:action action="Go To Site"/>
          </bo:timeout>
          <bo:action action="Build"/>
        </bo:sequence>
        <bo:sequence name="Setback" description="Tells the player, and waits">
          <bo:map name="Complain" description="Does not nag" success="success" failure="success">
            <bo:cooldown duration="complainTime">
              <bo:action action="Say">
                <bo:arg name="line" value="'cannot build'"/>
              </bo:action>
            </bo:cooldown>
          </bo:map>
          <bo:parallel name="Wait And Retry" description="Gives things time to change" successes="1">
            <bo:action action="Idle"/>
            <bo:wait duration="retryTime"/>
          </bo:parallel>
        </bo:sequence>
      </bo:selector>
      <bo:sequence name="Return Leftovers" description="Takes unused materials back">
        <bo:guard>
          <bo:condition when="load &gt; 0"/>
        </bo:guard>
        <bo:action action="Go Home"/>
        <bo:action action="Drop Off"/>
      </bo:sequence>
      <bo:action name="Off Duty" description="Waits for a job" action="Idle"/>
    </bo:priority>
  </bo:root>
</compCompuesto>
