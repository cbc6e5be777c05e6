---Small files as people write them.
local M = {}

M.behaviour = [[
<?xml version="1.0" encoding="UTF-8"?>
<!-- Keeps goal. -->
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:my="urn:mine" nombre="Keeper">
	<my:note my:by="coach">Stay <my:b>back</my:b></my:note>
	<nodos>
		<!-- Most of the time. -->
		<nodo id="1" inicial="true" my:colour="red">
			<compAtomico nombre="Portería">
				<basicBehaviour name="Cover"/>
			</compAtomico>
			<vista x="10.5" y="20.0"/>
		</nodo>
		<nodo id="2">
			<compAtomico nombre="Clear">
				<basicBehaviour name="Kick"/> <!-- Hard. -->
			</compAtomico>
		</nodo>
	</nodos>
	<aristas>
		<arista id="3" origen="1" destino="2">
			<disyuncion>
				<conjuncion>
					<llamadaSensor nombre="canKick" comparador="=" valor="true"/>
				</conjuncion>
			</disyuncion>
		</arista>
		<arista id="4" origen="2" destino="1">
			<disyuncion>
				<conjuncion>
					<llamadaSensor nombre="score" comparador="&lt;&gt;" valor="2.5"/>
				</conjuncion>
			</disyuncion>
		</arista>
	</aristas>
</compCompuesto>
]]

M.model = [[
<?xml version="1.0" encoding="UTF-8"?>
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" nombre="Fútbol">
  <interfazJuego xmlns="http://www.local.com/eCo/xml/InterfazJuego.xsd">
    <sensores>
      <sensor nombre="canKick" tipo="BOOLEAN" comando="api.canKick()"/>
      <sensor nombre="score" tipo="NUMERIC" comando="api.score()"/>
    </sensores>
  </interfazJuego>
  <basicBehaviours xmlns="http://www.local.com/eCo/xml/BasicBehaviours.xsd">
    <basicBehaviourDefinition name="Cover">
if (a &lt; b) cover();
    </basicBehaviourDefinition>
    <basicBehaviourDefinition name="Kick"><![CDATA[kick(a && b);]] .. "]]>" .. [[</basicBehaviourDefinition>
  </basicBehaviours>
</modeloJuego>
]]

---Replaces the first `old`, which must be there, taking both as plain text.
function M.replace(text, old, new)
  local first, last = text:find(old, 1, true)
  assert(first, old)
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

return M
