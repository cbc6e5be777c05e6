---Behaviours of any size, written straight as XML, since `repo:save` refuses those past a limit.
---Each shape gives files by name. The behaviour that holds the rest is always B1.
local boceto = require "boceto"
local support = require "spec.support"
local xbt = require "spec.import.xbt"

local M = {}

local SPACES = 'xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1"'

---Joins the texts made for 1 to `count`.
---@param count integer
---@param make fun(i: integer): string
---@return string
local function repeated(count, make)
  local texts = {}
  for i = 1, count do
    texts[i] = make(i)
  end
  return table.concat(texts, "\n")
end

local function behaviour(name, body)
  return ('<compCompuesto %s nombre="%s">\n%s\n</compCompuesto>\n'):format(SPACES, name, body)
end

local function node(id, body)
  return ('<nodo id="%d" inicial="%s">%s</nodo>'):format(id, id == 1, body)
end

local function state(id)
  local text = '<compAtomico nombre="S%d"><basicBehaviour name="%s"/></compAtomico>'
  return node(id, text:format(id, id % 2 == 0 and "Walk" or "Run"))
end

local function edge(from, to, when)
  return ('<arista origen="%d" destino="%d"><bo:when>%s</bo:when></arista>'):format(from, to, when)
end

local function level(nodes, edges)
  return ("<nodos>\n%s\n</nodos>\n<aristas>\n%s\n</aristas>"):format(nodes, edges or "")
end

local function ring(count)
  return repeated(count, function(i)
    return edge(i, i % count + 1, "near")
  end)
end

local function root(body)
  return "<bo:root>" .. body .. "</bo:root>"
end

local WALK = '<bo:action action="Walk"/>'

---A machine of one level: a ring, and from each state a jump.
function M.states(count)
  local jumps = repeated(count, function(i)
    return edge(i, (i * 37 + 5) % count + 1, "score == " .. i)
  end)
  return { B1 = behaviour("B1", level(repeated(count, state), ring(count) .. jumps)) }
end

---A priority list of guarded actions.
function M.nodes(count)
  local children = repeated(count // 2, function(i)
    local guard = ('<bo:guard><bo:condition when="score == %d"/></bo:guard>'):format(i)
    return ('<bo:action name="S%d" action="Walk">%s</bo:action>'):format(i, guard)
  end)
  return { B1 = behaviour("B1", root("<bo:priority>" .. children .. "</bo:priority>")) }
end

---Two states, and many transitions between them.
function M.transitions(count)
  local edges = repeated(count, function(i)
    return edge(1, 2, "score == " .. i)
  end)
  return { B1 = behaviour("B1", level(repeated(2, state), edges)) }
end

---A composite state of `count` leaves with as many ways out, each of which flattening copies to every leaf.
function M.exits(count)
  local inner = ('<compCompuesto nombre="S1">%s</compCompuesto>'):format(
    level(repeated(count, state), ring(count))
  )
  local others = repeated(count, function(i)
    return state(i + 1)
  end)
  local edges = repeated(count, function(i)
    return edge(1, i + 1, "score == " .. i)
  end)
  return { B1 = behaviour("B1", level(node(1, inner) .. others, edges)) }
end

function M.nested_states(depth)
  local open = '<nodos><nodo id="1" inicial="true"><compCompuesto nombre="S1">\n'
  local body = open:rep(depth - 1) .. level(state(1)) .. ("</compCompuesto></nodo></nodos>"):rep(depth - 1)
  return { B1 = behaviour("B1", body) }
end

function M.nested_nodes(depth)
  local body = ("<bo:sequence>\n"):rep(depth - 1) .. WALK .. ("</bo:sequence>"):rep(depth - 1)
  return { B1 = behaviour("B1", root(body)) }
end

---@param text string
function M.condition(text)
  return { B1 = behaviour("B1", level(repeated(2, state), edge(1, 2, text))) }
end

---Many states, and one transition from any of them.
function M.from_any(count, when)
  local transition = ('<arista bo:from="*" destino="1"><bo:when>%s</bo:when></arista>'):format(when)
  return { B1 = behaviour("B1", level(repeated(count, state), transition)) }
end

---Entities that would expand to a thousand million words.
---@param document string with "&e9;" in it
---@return string
function M.with_entities(document)
  local entities = repeated(9, function(i)
    return ('<!ENTITY e%d "%s">'):format(i, ("&e%d;"):format(i - 1):rep(10))
  end)
  return ('<!DOCTYPE any [<!ENTITY e0 "ha">\n%s]>\n%s'):format(entities, document)
end

function M.entities()
  return { B1 = M.with_entities(M.condition("&e9;").B1) }
end

local function chain(count, using, last)
  local files = {}
  for i = 1, count do
    files["B" .. i] = behaviour("B" .. i, i < count and using("B" .. i + 1) or last)
  end
  return files
end

---`count` machines, each of which uses the next so many times.
function M.machines(count, times)
  return chain(count, function(name)
    local nodes = repeated(times, function(i)
      return node(i, ('<compAtomico nombre="S%d" bo:use="%s"/>'):format(i, name))
    end)
    return level(nodes, ring(times))
  end, level(state(1)))
end

---`count` trees, each of which uses the next so many times.
function M.trees(count, times)
  return chain(count, function(name)
    local uses = repeated(times, function(i)
      return ('<bo:use name="S%d" use="%s" share="true"/>'):format(i, name)
    end)
    return root("<bo:sequence>" .. uses .. "</bo:sequence>")
  end, root(WALK))
end

---One BehaviorTree.CPP file of `count` trees, each of which uses the next so many times.
function M.subtrees(count, times)
  local trees = repeated(count, function(i)
    local body = i < count and ('<SubTree ID="B%d" _autoremap="true"/>'):format(i + 1):rep(times) or ""
    return ('<BehaviorTree ID="B%d"><Sequence><Walk/>%s</Sequence></BehaviorTree>'):format(i, body)
  end)
  return { ["trees.xml"] = '<root BTCPP_format="4">\n' .. trees .. "\n</root>\n" }
end

---The same as JBT files.
function M.lookups(count, times)
  local files = {}
  for i = 1, count do
    local children = { "Walk" }
    for k = 1, i < count and times or 0 do
      children[k] = xbt.lookup("B" .. i + 1)
    end
    files["B" .. i .. ".xbt"] = xbt.tree("B" .. i, xbt.node("Sequence", children))
  end
  return files
end

---Makes a repository of the files, with two sound behaviours beside them: Small, and User, which uses it.
---@param files table<string, string>
---@return string folder
function M.repository(files)
  local folder = support.temp_folder() .. "/game"
  local repo <close> = assert(boceto.create(folder, {
    sensors = { { "near", "boolean" }, { "score", "number" } },
    actions = { "Walk", "Run" },
  }))
  assert(repo:save(boceto.machine {
    name = "Small",
    states = { { "S1", action = "Walk" }, { "S2", action = "Run" } },
    transitions = { { "S1", "S2", when = "near" }, { "S2", "S1", when = "not near" } },
  }))
  assert(repo:save(boceto.machine { name = "User", states = { { "S1", use = "Small" } } }))
  for name, text in pairs(files) do
    local file <close> = assert(io.open(("%s/behaviours/%s.eco.xml"):format(folder, name), "wb"))
    assert(file:write(text))
  end
  return folder
end

return M
