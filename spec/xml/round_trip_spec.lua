local core = require "boceto.core"
local random = require "spec.xml.random"

for _, kind in ipairs { "behaviour", "model" } do
  local read, write = core["read_" .. kind], core["write_" .. kind]

  describe("a random " .. kind, function()
    it("reads back with every field as it was", function()
      for seed = 1, 200 do
        random.seed(seed)
        local model = random[kind]()
        local bytes = assert(write(model))
        local again = assert(read(bytes))
        assert.same(random.pruned(model), random.pruned(again), "seed " .. seed)
        assert.equal(bytes, write(again), "seed " .. seed)
      end
    end)

    it("means the same when edits are patched in as when it is written afresh", function()
      for seed = 1, 150 do
        random.seed(seed)
        local bytes, comments = assert(write(random[kind]())):gsub("\n</", "\n  <!-- kept -->%0")
        for round = 1, 3 do
          local model, where = assert(read(bytes)), ("seed %d, round %d"):format(seed, round)
          random.edit(model, assert(read(assert(write(random[kind]())))))
          local patched, message = write(model, bytes)
          assert.is_nil(message, where)
          assert.equal(assert(write(model)), write(assert(read(patched))), where)
          assert.equal(comments, select(2, patched:gsub("<!%-%- kept %-%->", "")), where)
          bytes = patched
        end
      end
    end)
  end)
end

describe("the extension", function()
  it("is declared only while a behaviour needs it", function()
    local machine =
      { states = { { name = "A", initial = true } }, transitions = { { from = "A", to = "A" } } }
    machine.transitions[1].when = "a and n < 2 or not b"
    local plain = assert(core.write_behaviour(machine))
    assert.not_matches("urn:boceto", plain)
    machine.transitions[1].when = "n + 1 < 2"
    local extended = assert(core.write_behaviour(machine, plain))
    assert.matches('xmlns:bo="urn:boceto:1"', extended)
    machine.transitions[1].when = "a and n < 2 or not b"
    assert.equal(plain, core.write_behaviour(machine, extended))
  end)
end)

describe("a file's text", function()
  local FILE = [=[<!DOCTYPE compCompuesto [<!ATTLIST nodo inicial CDATA "true">]>
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" xmlns:bo="urn:boceto:1" xmlns:x="urn:x"
    nombre="A &amp; &#38;#38; &lt;&#10;z">
  <nodos><nodo id="1" xml:id="twice"/><nodo id="2" xml:id="twice"/></nodos>
  <aristas><arista origen="1" destino="2"><bo:when>
    <![CDATA[a < ]]>b<!-- not this --> and <x:note>nor <bo:when>this</bo:when></x:note>c</bo:when></arista></aristas>
</compCompuesto>
]=]

  it("reads the same before and after a patch, with no defaults from its DTD", function()
    local behaviour = assert(core.read_behaviour(FILE))
    assert.same({ "A & &#38; <\nz", "a < b and c" }, { behaviour.name, behaviour.transitions[1].when })
    assert.is_nil(behaviour.states[2].initial)
    behaviour.description = "New"
    assert.same(behaviour, core.read_behaviour(assert(core.write_behaviour(behaviour, FILE))))
  end)
end)
