-- A small repository with accents in every name, and in its path.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

M.MODEL = [[
<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:ij="http://www.local.com/eCo/xml/InterfazJuego.xsd" xmlns:prop="http://www.local.com/eCo/xml/Propiedades.xsd" xmlns:bb="http://www.local.com/eCo/xml/BasicBehaviours.xsd" xmlns:bo="urn:boceto:1" nombre="Fútbol">
  <ij:interfazJuego>
    <ij:sensores>
      <ij:sensor nombre="balón" tipo="BOOLEAN"><ij:descripcion>Está cerca</ij:descripcion></ij:sensor>
      <ij:sensor nombre="ángulo" tipo="NUMERIC"/>
    </ij:sensores>
  </ij:interfazJuego>
  <prop:propiedades><prop:propiedad nombre="Ímpetu" min="0.5" max="5" valDefecto="1.5"/></prop:propiedades>
  <bb:basicBehaviours>
    <bb:basicBehaviourDefinition name="Acción">go();</bb:basicBehaviourDefinition>
    <bb:basicBehaviourDefinition name="Despeñar" bo:condition="false">kick();</bb:basicBehaviourDefinition>
  </bb:basicBehaviours>
</modeloJuego>
]]

M.BEHAVIOUR = [[
<?xml version="1.0" encoding="UTF-8"?>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" nombre="Guardián">
  <listaPropiedades><propiedad nombre="Ímpetu" valor="2.5"/></listaPropiedades>
  <nodos>
    <nodo id="1" inicial="true">
      <compAtomico nombre="Atrás"><basicBehaviour name="Acción"/></compAtomico><vista x="80.5" y="80"/>
    </nodo>
    <nodo id="2"><compAtomico nombre="Área"><basicBehaviour name="Despeñar"/></compAtomico></nodo>
  </nodos>
  <aristas>
    <arista id="3" origen="1" destino="2">
      <disyuncion><conjuncion>
        <llamadaSensor nombre="balón" comparador="=" valor="true"/>
        <llamadaSensor nombre="ángulo" comparador="&gt;" valor="0.25"/>
      </conjuncion></disyuncion>
    </arista>
    <arista id="4" origen="2" destino="1"><bo:when>not balón</bo:when></arista>
  </aristas>
</compCompuesto>
]]

---Makes the repository, with any other files, and gives its folder.
function M.folder(files)
  local folder = support.temp_folder() .. "/mi fútbol"
  support.write(folder .. "/game.gm.xml", M.MODEL)
  support.write(folder .. "/behaviours/Guardián.eco.xml", M.BEHAVIOUR)
  for path, bytes in pairs(files or {}) do
    support.write(folder .. "/" .. path, bytes)
  end
  return folder
end

function M.open(files)
  return assert(boceto.open(M.folder(files)))
end

local DECOMPOSED = { ["ñ"] = "n\u{303}", ["Á"] = "A\u{301}", ["Í"] = "I\u{301}" }
for letter, accented in ("aá eé ií oó uú"):gmatch "(%a)(%S+)" do
  DECOMPOSED[accented] = letter .. "\u{301}"
end

---Spanish text in Unicode form NFD, as macOS gives file names.
function M.nfd(text)
  return (text:gsub(utf8.charpattern, DECOMPOSED))
end

---The bytes of every file under a folder, but for the cache, by path.
function M.contents(folder)
  local found = {}
  for path in support.output({ "find", folder, "-type", "f", "-not", "-path", "*/.boceto/*" }):gmatch "[^\n]+" do
    found[path] = support.read(path)
  end
  return found
end

return M
