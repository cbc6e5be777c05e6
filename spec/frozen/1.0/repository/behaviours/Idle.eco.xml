<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="Idle" descripcion="">
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Rest" descripcion="">
        <basicBehaviour name="Rest"/>
      </compAtomico>
    </nodo>
  </nodos>
  <aristas/>
</compCompuesto>
