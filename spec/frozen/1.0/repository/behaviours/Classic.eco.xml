<?xml version="1.0" encoding="UTF-8"?>
<!-- Plain eCo: a composite state, an empty one, several basic behaviours in one, and every comparator. -->
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:other="urn:example:other" nombre="Classic" descripcion="Needs no extension" other:colour="red">
  <other:note>Another tool's element.</other:note>
  <listaPropiedades>
    <propiedad nombre="Bravery" valor="1"/>
  </listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compCompuesto nombre="Seek">
        <nodos>
          <nodo id="1" inicial="true">
            <compAtomico nombre="Far" descripcion="Stops, and sets off again">
              <listaPropiedades>
                <propiedad nombre="Bravery" valor="0"/>
              </listaPropiedades>
              <basicBehaviour name="Rest"/>
              <basicBehaviour name="Walk"/>
            </compAtomico>
            <vista x="80" y="120.5"/>
          </nodo>
          <nodo id="2" inicial="false">
            <compAtomico nombre="Close">
              <basicBehaviour name="Walk"/>
            </compAtomico>
          </nodo>
        </nodos>
        <aristas>
          <arista id="3" origen="1" destino="2" descripcion="Nearly there">
            <disyuncion>
              <conjuncion>
                <llamadaSensor nombre="near" comparador="=" valor="true"/>
                <llamadaSensor nombre="gap" comparador="!=" valor="1"/>
              </conjuncion>
              <conjuncion>
                <llamadaSensor nombre="gap" comparador="&gt;" valor="3"/>
                <llamadaSensor nombre="gap" comparador="&lt;" valor="5"/>
              </conjuncion>
            </disyuncion>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
    <nodo id="2" inicial="false"/>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2">
      <disyuncion>
        <conjuncion>
          <llamadaSensor nombre="gap" comparador="&gt;=" valor="6"/>
          <llamadaSensor nombre="gap" comparador="&lt;=" valor="7"/>
          <llamadaSensor nombre="gap" comparador="&lt;&gt;" valor="7"/>
          <llamadaSensor nombre="near" comparador="==" valor="false"/>
        </conjuncion>
      </disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1"/>
  </aristas>
</compCompuesto>
