<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:2" nombre="Guard" descripcion="" bo:precedence="inner" bo:settle="true">
  <bo:constant name="speed" type="number" value="1.5" min="0" max="9" description="Metres a second"/>
  <bo:variable name="spot" type="vec2" default="3 4"/>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Alive" descripcion="" bo:regions="true">
        <nodos>
          <nodo id="1" inicial="false">
            <compCompuesto nombre="Legs" descripcion="">
              <nodos>
                <nodo id="1" inicial="false">
                  <compAtomico nombre="Back" descripcion="" bo:marker="deep"/>
                </nodo>
                <nodo id="2" inicial="true">
                  <compAtomico nombre="Stand" descripcion=""/>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="Look" descripcion="">
                    <basicBehaviour name="Say">
                      <bo:arg name="what" value="speed * length(spot)"/>
                    </basicBehaviour>
                  </compAtomico>
                </nodo>
              </nodos>
              <aristas>
                <arista id="4" origen="1" destino="2" descripcion=""/>
                <arista id="5" origen="2" destino="3" descripcion="">
                  <bo:when>distance(vec2(here.x, here.y), noise.at) &lt; hearing</bo:when>
                  <bo:on name="noise"/>
                  <bo:actions>
                    <bo:set variable="spot" value="noise.at"/>
                  </bo:actions>
                </arista>
              </aristas>
            </compCompuesto>
          </nodo>
          <nodo id="2" inicial="false">
            <compCompuesto nombre="Arms" descripcion="">
              <nodos>
                <nodo id="1" inicial="true">
                  <compAtomico nombre="Start" descripcion="" bo:marker="initial"/>
                </nodo>
                <nodo id="2" inicial="false">
                  <compAtomico nombre="Rest" descripcion=""/>
                </nodo>
                <nodo id="3" inicial="false">
                  <compAtomico nombre="Ready" descripcion="">
                    <bo:entry>
                      <bo:send message="alarm" delay="250"/>
                      <bo:action action="Say">
                        <bo:arg name="what" value="1"/>
                        <bo:guard>
                          <bo:condition when="sees(7)"/>
                        </bo:guard>
                      </bo:action>
                    </bo:entry>
                    <bo:exit>
                      <bo:cancel message="alarm"/>
                    </bo:exit>
                  </compAtomico>
                </nodo>
              </nodos>
              <aristas>
                <arista id="4" origen="1" destino="2" descripcion="">
                  <bo:actions>
                    <bo:action action="Say">
                      <bo:arg name="what" value="2"/>
                    </bo:action>
                  </bo:actions>
                </arista>
                <arista id="5" origen="2" destino="3" descripcion="">
                  <bo:when>active('Look')</bo:when>
                </arista>
              </aristas>
            </compCompuesto>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="2" bo:to="/#1/#2/#2" bo:inside="true" descripcion="">
            <bo:on name="calm"/>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
    <nodo id="2" inicial="false">
      <compAtomico nombre="Stunned" descripcion="">
        <bo:tree>
          <bo:machine regions="true" precedence="inner" settle="true">
            <nodos>
              <nodo id="1" inicial="false">
                <compAtomico nombre="Left" descripcion="">
                  <basicBehaviour name="Say">
                    <bo:arg name="what" value="3"/>
                  </basicBehaviour>
                </compAtomico>
              </nodo>
              <nodo id="2" inicial="false">
                <compAtomico nombre="Right" descripcion="">
                  <basicBehaviour name="Say">
                    <bo:arg name="what" value="4"/>
                  </basicBehaviour>
                </compAtomico>
              </nodo>
            </nodos>
            <aristas/>
          </bo:machine>
        </bo:tree>
      </compAtomico>
    </nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2" descripcion="">
      <bo:on name="alarm"/>
    </arista>
    <arista id="4" origen="2" bo:to="/#1/#1/#1" descripcion="">
      <bo:also name="/#1/#2/#3"/>
      <bo:on name="calm"/>
    </arista>
  </aristas>
</compCompuesto>
