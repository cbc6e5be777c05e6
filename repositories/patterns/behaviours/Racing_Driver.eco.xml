<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Racing Driver" descripcion="A racing game's opponent. It waits for the start, follows the racing line, brakes for corners and overtakes on the straights. It reverses out after a crash, and eases off when far ahead of the player (rubber banding).">
  <bo:constant name="sharpCorner" type="number" value="35" min="0" description="Degrees of turn for which it brakes"/>
  <bo:constant name="cornerSpeed" type="number" value="18" min="0" description="Metres a second at which it can take such a corner"/>
  <bo:constant name="cornerThrottle" type="number" value="0.5" min="0" max="1" description="Throttle through a corner"/>
  <bo:constant name="passTime" type="number" value="4000" min="0" description="Milliseconds that it tries to pass"/>
  <bo:constant name="passCooldown" type="number" value="3000" min="0" description="Milliseconds that it tucks in before it tries again"/>
  <bo:constant name="reverseTime" type="number" value="1500" min="0" description="Milliseconds that it backs up when stuck"/>
  <bo:constant name="bigLead" type="number" value="80" min="0" description="Metres ahead of the player at which it eases off"/>
  <bo:constant name="easyThrottle" type="number" value="0.8" min="0" max="1" description="Throttle while it lets the player catch up"/>
  <bo:root>
    <bo:priority name="Driver" description="Races once the lights go out">
      <bo:action name="On The Grid" description="Holds still for the start" action="Brake">
        <bo:guard>
          <bo:condition when="not raceStarted"/>
        </bo:guard>
      </bo:action>
      <bo:selector name="Race" description="Deals with the most pressing thing on the track" mode="reactive">
        <bo:sequence name="Recover" description="Backs out of a crash">
          <bo:condition when="stuck"/>
          <bo:parallel name="Back Up" description="Keeps reversing even once it is free" successes="1">
            <bo:action action="Reverse"/>
            <bo:wait duration="reverseTime"/>
          </bo:parallel>
        </bo:sequence>
        <bo:priority name="Corner" description="Slows down, and then drives through">
          <bo:guard>
            <bo:condition when="cornerAhead &gt;= sharpCorner"/>
          </bo:guard>
          <bo:action action="Brake">
            <bo:guard>
              <bo:condition when="groundSpeed &gt; cornerSpeed"/>
            </bo:guard>
          </bo:action>
          <bo:action action="Drive">
            <bo:arg name="throttle" value="cornerThrottle"/>
          </bo:action>
        </bo:priority>
        <bo:sequence name="Pass" description="Goes round a slower car">
          <bo:condition when="carAhead"/>
          <bo:cooldown duration="passCooldown">
            <bo:timeout duration="passTime">
              <bo:action action="Overtake"/>
            </bo:timeout>
          </bo:cooldown>
        </bo:sequence>
        <bo:action name="Rubber Band" description="Keeps the race close" action="Drive">
          <bo:arg name="throttle" value="easyThrottle"/>
          <bo:guard>
            <bo:condition when="leadOverPlayer &gt; bigLead"/>
          </bo:guard>
        </bo:action>
        <bo:action name="Flat Out" description="Drives as fast as it can" action="Drive">
          <bo:arg name="throttle" value="1"/>
        </bo:action>
      </bo:selector>
    </bo:priority>
  </bo:root>
</compCompuesto>
