-- What is moved keeps the comments and the foreign markup that it had.
local boceto = require "boceto"
local core = require "boceto.core"
local random = require "spec.xml.random"
local support = require "spec.support"

local json = require "editor.json"

local MODEL = [[
<modeloJuego xmlns="http://www.local.com/eCo/xml/ModeloJuego.xsd" xmlns:bo="urn:boceto:1" xmlns:my="urn:mine">
  <interfazJuego xmlns="http://www.local.com/eCo/xml/InterfazJuego.xsd">
    <sensores>
      <!-- @near-above -->
      <sensor nombre="near" tipo="BOOLEAN" my:unit="@near-attribute"/> <!-- @near-beside -->
      <!-- @far-above -->
      <sensor nombre="far" tipo="BOOLEAN"/>
    </sensores>
  </interfazJuego>
  <basicBehaviours xmlns="http://www.local.com/eCo/xml/BasicBehaviours.xsd">
    <basicBehaviourDefinition name="Kick">
kick();
      <!-- @kick-parameter -->
      <bo:parameter name="power" type="number" default="1"/>
      <bo:body target="c">kick(); <!-- @kick-body --></bo:body>
    </basicBehaviourDefinition>
    <basicBehaviourDefinition name="Run"/>
  </basicBehaviours>
</modeloJuego>
]]

local MACHINE = [[
<?xml version="1.0" encoding="UTF-8"?>
<!-- @top-header -->
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" xmlns:my="urn:mine" xmlns:q="urn:values" nombre="M" my:by="@top-attribute">
  <!-- @top-variable -->
  <bo:variable name="shots" type="number"/>
  <nodos>
    <!-- @idle-above -->
    <nodo id="1" inicial="true" my:colour="@idle-attribute">
      <!-- @idle-content -->
      <compAtomico nombre="Idle" my:note="@idle-inner">
        <basicBehaviour name="Run"/> <!-- @idle-step -->
      </compAtomico>
      <vista x="1" y="2"/>
    </nodo>
    <!-- @fight-above -->
    <nodo id="2">
      <compCompuesto nombre="Fight" my:level="@both-attribute">
        <!-- @inner-list -->
        <nodos>
          <?layout @inner-instruction?>
          <!-- @inner-above -->
          <nodo id="1" inicial="true" my:kind="q:@inner-attribute" plain="@inner-plain">
            <my:note my:by="coach">@inner-element <my:b>!</my:b><![CDATA[<]] .. "]]>" .. [[<bare xmlns=""/></my:note>
            <compAtomico nombre="Aim">
              <basicBehaviour name="Kick"/> <!-- @inner-step -->
              <bo:exit><!-- @inner-unused --></bo:exit>
            </compAtomico>
            <vista x="30" y="40" my:zoom="@inner-view"/>
          </nodo>
          <!-- @inner-last -->
        </nodos>
        <aristas>
          <arista id="2" origen="1" destino="1" my:bend="@inner-transition">
            <disyuncion>
              <conjuncion>
                <!-- @inner-test -->
                <llamadaSensor nombre="near" comparador="=" valor="true"/>
              </conjuncion>
            </disyuncion>
          </arista>
        </aristas>
      </compCompuesto>
    </nodo>
  </nodos>
</compCompuesto>
]]

local TREE = [[
<!-- @tree-header -->
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" xmlns:my="urn:other" nombre="T">
  <!-- @tree-variable -->
  <bo:variable name="count" type="number"/>
  <!-- @tree-root -->
  <bo:root>
    <bo:selector name="Top">
      <bo:sequence name="Attack">
        <!-- @kick-above -->
        <bo:action action="Kick" my:colour="@kick-attribute"/> <!-- @kick-beside -->
        <bo:condition when="near"/>
      </bo:sequence>
      <!-- @run-above -->
      <bo:action action="Run"/>
    </bo:selector>
  </bo:root>
</compCompuesto>
]]

---The marks in a text that start so, in order.
local function marks(text, start)
  local found = {}
  for mark in text:gmatch("@(" .. (start or "") .. "[%a-]*)") do
    found[#found + 1] = mark
  end
  return found
end

describe("markup", function()
  local folder, repo
  local function file(name, home)
    return support.read((home or folder) .. "/behaviours/" .. name .. ".eco.xml")
  end
  local function model_of(other)
    return support.read(other.path .. "/" .. other.stored.file)
  end
  local function empty()
    return assert(boceto.create(support.temp_folder()))
  end

  before_each(function()
    folder = support.temp_folder {
      ["game.gm.xml"] = MODEL,
      ["behaviours/M.eco.xml"] = MACHINE,
      ["behaviours/T.eco.xml"] = TREE,
    }
    repo = assert(boceto.open(folder))
  end)

  it("goes with a state that is extracted, and comes back when it is inlined", function()
    assert(repo:extract("M", "Fight", "Part"))
    local part = file "Part"
    assert.same(marks(MACHINE, "inner"), marks(part, "inner"))
    assert.same({ "both-attribute" }, marks(part, "both"))
    assert.matches('xmlns:q="urn:values"', part)
    assert.matches(MACHINE:match "<my:note my:by.*</my:note>", part, 1, true)
    assert.matches('<vista x="30" y="40" my:zoom', part, 1, true)
    assert.matches("\n    <!%-%- @inner%-above %-%->\n    <nodo ", part)
    assert.same({}, marks(file "M", "inner"))
    assert(repo:inline("M", "Fight"))
    assert.same(marks(MACHINE), marks(file "M"))
  end)

  it("goes with a subtree that is extracted, and comes back", function()
    assert(repo:extract("T", "Attack", "Part"))
    assert.same({ "kick-above", "kick-attribute", "kick-beside" }, marks(file "Part"))
    assert.same({}, marks(file "T", "kick"))
    assert(repo:inline("T", "Attack"))
    assert.same(marks(TREE), marks(file "T"))
  end)

  it("is inlined whole, under a prefix that is free", function()
    local host = repo:get "M"
    host:add_state { "Think", use = "T" }
    assert(repo:save(host))
    assert(repo:inline("M", "Think"))
    for _, mark in ipairs(marks(TREE .. MACHINE)) do
      assert.same({ mark }, marks(file "M", mark:gsub("%-", "%%-") .. "%f[^%a-]"))
    end
    assert.matches('xmlns:my2="urn:other".* my2:colour="@kick', file "M")
  end)

  it("is inlined from a machine into a tree", function()
    local host = repo:get "T"
    host:add_node { use = "M" }
    assert(repo:save(host))
    assert(repo:inline("T", "M"))
    for _, mark in ipairs(marks(MACHINE)) do
      assert.matches(mark, file "T", 1, true)
    end
  end)

  it("is copied with a behaviour and with a declaration", function()
    assert(repo:copy("behaviour", "M", "N"))
    assert.equal(MACHINE:gsub('nombre="M"', 'nombre="N"'), file "N")
    assert(repo:copy("sensor", "near", "close"))
    assert(repo:copy("action", "Kick", "Punt"))
    assert.matches(
      '<!-- @near-above -->\n      <sensor nombre="close" tipo="BOOLEAN" my:unit="@near-attribute"/> <!-- @near-beside -->',
      model_of(repo),
      1,
      true
    )
    assert.same(
      { "kick-parameter", "kick-body", "kick-parameter", "kick-body" },
      marks(model_of(repo), "kick")
    )
    local again = assert(core.read_model(model_of(repo)))
    assert.same(again.actions[1].bodies, again.actions[3].bodies)
  end)

  local DECLARED = { "near-above", "near-attribute", "near-beside", "kick-parameter", "kick-body" }

  it("is brought with behaviours and with their declarations", function()
    local other = empty()
    assert(other:bring(repo, "M"))
    assert.equal(MACHINE, file("M", other.path))
    assert.same(DECLARED, marks(model_of(other)))
    assert(other:bring(repo, "T", { prefix = "Old" }))
    assert.same(marks(TREE), marks(file("OldT", other.path)))
  end)

  it("is brought over a behaviour, which keeps its own comments", function()
    local other = empty()
    assert(other:bring(repo, "M"))
    local theirs = MACHINE:gsub("@", "#"):gsub('y="2"', 'y="3"')
    support.write(other.path .. "/behaviours/M.eco.xml", theirs)
    other = assert(boceto.open(other.path))
    assert(other:bring(repo, "M", { replace = true }))
    local result = file("M", other.path)
    assert.same(marks(MACHINE), marks(result))
    assert.matches("#inner-above", result, 1, true)
    assert.not_matches("#inner-element", result, 1, true)
    assert.not_matches("#inner-attribute", result, 1, true)
  end)

  it("is imported", function()
    local other = empty()
    assert(other:import { folder .. "/game.gm.xml", folder .. "/behaviours/M.eco.xml" })
    assert.same(marks(MACHINE), marks(file("M", other.path)))
    assert.same(marks(MODEL), marks(model_of(other)))
  end)

  it("stays through every kind of renaming", function()
    assert(repo:rename("sensor", "near", "zone"))
    assert(repo:rename("action", "Kick", "Punt"))
    assert(repo:rename("parameter", "power", "force", { owner = "Punt" }))
    assert(repo:rename("variable", "shots", "tries", { owner = "M" }))
    assert(repo:rename("behaviour", "M", "N"))
    local renamed = repo:get "N"
    renamed:rename_state("Aim", "Point")
    assert(repo:save(renamed))
    assert.same(
      { marks(MACHINE), marks(TREE), marks(MODEL) },
      { marks(file "N"), marks(file "T"), marks(model_of(repo)) }
    )
  end)

  local ways = {
    ["a script"] = function(behaviour)
      return behaviour
    end,
    ["the editor"] = function(behaviour)
      return assert(json.to_behaviour(json.decode(json.encode(behaviour))))
    end,
  }
  for way, pass in pairs(ways) do
    local function save(behaviour)
      assert(repo:save(pass(behaviour), { replace = true, warn = false }))
    end

    it("follows a state that " .. way .. " moves to another level", function()
      local edited = pass(repo:get "M")
      edited:add_state(edited:remove_state "Idle", { parent = "Fight" })
      save(edited)
      local expected = { "idle-above", "idle-attribute", "idle-content", "idle-inner", "idle-step" }
      assert.same(expected, marks(file "M", "idle"))
      assert.same(expected, marks(file("M"):match 'nombre="Fight".*', "idle"))
    end)

    it("follows a node that " .. way .. " moves or wraps, through several saves", function()
      local edited = pass(repo:get "T")
      edited:move_node("Kick", { parent = "Top" })
      save(edited)
      edited:replace_node("Run", { edited:node "Run", cooldown = 5 })
      save(edited)
      save(edited)
      assert.same(
        { "run-above", "kick-above", "kick-attribute", "kick-beside" },
        marks(file("T"):match "</bo:sequence>.*")
      )
      assert.equal(#marks(TREE), #marks(file "T"))
      assert.matches("<bo:cooldown.*@run%-above.*</bo:cooldown>", file "T")
    end)

    it("stays on a state to which " .. way .. " gives inner states", function()
      local edited = pass(repo:get "M")
      edited:state("Idle").actions = {}
      edited:add_state("Nap", { parent = "Idle" })
      save(edited)
      assert.same({ "idle-above", "idle-attribute", "idle-content", "idle-inner" }, marks(file "M", "idle"))
    end)

    it("does not pass from a state that " .. way .. " removes to one that it adds", function()
      local edited = pass(repo:get "M")
      edited:remove_state "Idle"
      edited:add_state "Rest"
      table.insert(edited.states, 1, table.remove(edited.states))
      save(edited)
      assert.same({ "idle-above" }, marks(file "M", "idle"))
    end)
  end

  it("stays when the behaviour is edited as Lua text", function()
    local text = repo:get("M"):source():gsub("Aim", "Point")
    assert(repo:save(assert(load(text))(), { replace = true }))
    assert.same(marks(MACHINE), marks(file "M"))
  end)
end)

for _, kind in ipairs { "behaviour", "model" } do
  local read, write = core["read_" .. kind], core["write_" .. kind]

  ---A random file, with a mark in and around each of its elements.
  local function marked(letter)
    local count = 0
    local function mark()
      count = count + 1
      return "@"
        .. letter
        .. tostring(count):gsub("%d", function(digit)
          return string.char(97 + digit)
        end)
    end
    local bytes = assert(write(random[kind]())):gsub("(\n *)(<[%w:_]+)", function(margin, tag)
      return ('%s<!--%s-->%s%s xmlns:my="urn:mine" my:a%d="%s"'):format(
        margin,
        mark(),
        margin,
        tag,
        count,
        mark()
      )
    end)
    return (
      bytes:gsub("</[%w:_]+>", function(tag)
        return ('<?pi %s?><e xmlns="urn:e">%s</e>%s'):format(mark(), mark(), tag)
      end)
    )
  end

  local function sorted(text, letter)
    local found = marks(text, letter)
    table.sort(found)
    return found
  end

  describe("all the markup of a random " .. kind, function()
    it("is written once, in a new file and over another", function()
      for seed = 1, tonumber(os.getenv "BOCETO_SEEDS") or 40 do
        random.seed(seed)
        local ours, theirs = marked "x", marked "y"
        local model = assert(read(ours))
        for _, bytes in ipairs { assert(write(model)), (assert(write(model, theirs))) } do
          assert.same(sorted(ours, "x"), sorted(bytes, "x"), "seed " .. seed)
        end
      end
    end)
  end)
end
