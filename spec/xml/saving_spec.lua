local core = require "boceto.core"
local samples = require "spec.xml.samples"
local support = require "spec.support"

local replace = samples.replace

local function edited(bytes, edit, kind)
  local model = assert(core["read_" .. (kind or "behaviour")](bytes))
  edit(model)
  return assert(core["write_" .. (kind or "behaviour")](model, bytes))
end

local function nothing() end

local function negate(behaviour)
  behaviour.transitions[1].when = "not canKick"
end

local negated = replace(samples.behaviour, 'valor="true"', 'valor="false"')

describe("Test3", function()
  it("changes no byte when saved unchanged", function()
    local behaviour = support.read(support.shared "data/eco/Test3/behaviours/simpletest.eco.xml")
    local game = support.read(support.shared "data/eco/Test3/Test3.gm.xml")
    assert.equal(behaviour, edited(behaviour, nothing))
    assert.equal(game, edited(game, nothing, "model"))
  end)

  it("changes in one place for one condition", function()
    local bytes = support.read(support.shared "data/eco/Test3/behaviours/simpletest.eco.xml")
    assert.equal(replace(bytes, 'valor="true"', 'valor="false"'), edited(bytes, negate))
  end)
end)

describe("an edit", function()
  it("leaves comments, foreign elements, indentation and spellings alone", function()
    assert.equal(negated, edited(samples.behaviour, negate))
  end)

  it("writes the id of a transition that had none only if the edit would shift it", function()
    local bytes = [[
<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="M">
  <nodos><nodo id="1"/><nodo id="2"/></nodos>
  <aristas><arista origen="1" destino="2"/></aristas>
</compCompuesto>
]]
    assert.not_matches(
      "<arista [^>]*id=",
      edited(bytes, function(behaviour)
        behaviour.transitions[1].when = "canKick"
      end)
    )
    local shifted = edited(bytes, function(behaviour)
      behaviour.transitions[1].id = "3"
      behaviour.states[3] = { id = "9" }
    end)
    assert.equal(3, core.read_behaviour(shifted).transitions[1].id)
  end)

  it("adds a line in the file's indentation", function()
    local bytes = edited(samples.behaviour, function(behaviour)
      table.insert(behaviour.states[2].actions, { kind = "action", action = "Run" })
    end)
    assert.equal(
      replace(samples.behaviour, "Hard. -->", 'Hard. -->\n\t\t\t\t<basicBehaviour name="Run"/>'),
      bytes
    )
  end)

  it("moves a state with its comment", function()
    local bytes = edited(samples.behaviour, function(behaviour)
      behaviour.states = { behaviour.states[2], behaviour.states[1] }
    end)
    local first, second = samples.behaviour:match "(\t\t<!%-%- Most.-</nodo>\n)(.-</nodo>\n)"
    local without, signposts = bytes:gsub("\t\t<!%-%- bo:moved %x+ %-%->\n", "")
    assert.equal(replace(samples.behaviour, first .. second, second .. first), without)
    assert.equal(1, signposts)
  end)

  it("keeps the spelling of all that it does not change, also within a value", function()
    local spelt = samples.behaviour
      :gsub('nombre="Keeper"', "\n  nombre = 'Keeper'\tdescripcion='a > b, &#233;, \"c\"; d > e' ")
      :gsub('name="Cover"/>', 'name="Cover" ></basicBehaviour >')
      :gsub("Stay ", "Stay > &#x41;\r\n")
      :gsub("goal. %-%->\n", "%0\n\n") .. "\n"
    assert.equal(replace(spelt, 'valor="true"', 'valor="false"'), edited(spelt, negate))
    local described = edited(spelt, function(behaviour)
      behaviour.description = behaviour.description:gsub(";", " it's <")
    end)
    assert.equal(replace(spelt, '"c";', '"c" it&apos;s &lt;'), described)
  end)

  it("changes a body where it stands, in CDATA too", function()
    local bytes = edited(samples.model, function(game)
      game.actions[1].bodies.sbtournament = "stay();"
      game.actions[2].bodies.sbtournament = "kick(a < b);"
    end, "model")
    assert.matches('"Cover">\nstay();\n    </', bytes, 1, true)
    assert.equal("kick(a < b);", bytes:match "CDATA%[%s*(.-)%]%]>")
  end)

  it("reaches a transition whose <disyuncion> Boceto would spell in the extension", function()
    local original = replace(samples.behaviour, "<conjuncion>", "<conjuncion/><conjuncion>")
    for field, value in pairs { description = "Always", when = "score + 1 > 2" } do
      local bytes = edited(original, function(behaviour)
        behaviour.transitions[1][field] = value
      end)
      local transition = assert(core.read_behaviour(bytes)).transitions[1]
      assert.equal(value, transition[field])
      assert.equal(field == "when" and value or "true or canKick", transition.when)
    end
  end)

  it("is refused if XML cannot hold its text", function()
    assert.matches("U%+0001", select(2, core.write_behaviour { name = "a\1" }))
    assert.matches("UTF%-8", select(2, core.write_behaviour { name = "a\255" }))
  end)

  it("is refused in whole characters, however long its texts and names are", function()
    for _, shift in ipairs { "", "a" } do
      local word = shift .. ("ñ"):rep(600)
      assert(utf8.len((select(2, core.write_behaviour { name = word .. "\1" }))))
      assert(utf8.len((select(2, core.read_behaviour("<" .. word .. "></a>", word)))))
    end
  end)

  it("is refused if the file so far cannot be read", function()
    assert.matches("malformed XML", select(2, core.write_behaviour({ name = "A" }, "<a>")))
  end)
end)

local function recoded(format, encoding, bom)
  return function(text)
    return bom
      .. replace(text, "UTF-8", encoding):gsub(utf8.charpattern, function(character)
        return format:pack(utf8.codepoint(character))
      end)
  end
end

local function crlf(text)
  return (text:gsub("\n", "\r\n"))
end

local function with(old, new)
  return function(text)
    return replace(text, old, new)
  end
end

local manners = {
  ["a byte order mark"] = with("<?xml", "\u{FEFF}<?xml"),
  ["CRLF"] = crlf,
  ["UTF-16LE"] = recoded("<I2", "UTF-16", "\xFF\xFE"),
  ["UTF-16BE"] = recoded(">I2", "UTF-16", "\xFE\xFF"),
  ["UTF-16 and CRLF"] = function(text)
    return recoded("<I2", "UTF-16", "\xFF\xFE")(crlf(text))
  end,
  ["UTF-16 that still says UTF-8"] = recoded("<I2", "UTF-8", "\xFF\xFE"),
  ["Latin-1"] = recoded("B", "ISO-8859-1", ""),
  ["Windows-1252"] = recoded("B", "windows-1252", ""),
  ["Latin-1 behind the mark of UTF-8"] = recoded("B", "ISO-8859-1", "\u{FEFF}"),
  ["no declaration"] = with('<?xml version="1.0" encoding="UTF-8"?>\n', ""),
  ["a prefix"] = function(text)
    return replace(text:gsub("(</?)(%a+[ >])", "%1e:%2"), "xmlns=", "xmlns:e=")
  end,
  ["TRUE"] = with('inicial="true"', 'inicial="TRUE"'),
  ["a decomposed accent"] = with("í", "i\u{301}"),
  ["a decimal comma"] = function(text)
    return (text:gsub("(%d)%.5", "%1,5"))
  end,
}

for name, manner in pairs(manners) do
  describe("a file with " .. name, function()
    it("reads as the clean one", function()
      assert.same(
        assert(core.read_behaviour(samples.behaviour)),
        assert(core.read_behaviour(manner(samples.behaviour)))
      )
    end)

    it("keeps it through an edit", function()
      assert.equal(manner(negated), edited(manner(samples.behaviour), negate))
    end)
  end)
end

describe("blanks before the declaration", function()
  for name, opening in pairs { ["a blank line"] = "\n  ", ["a mark and blank lines"] = "\u{FEFF}\n\n" } do
    it("make no difference, as " .. name, function()
      local clean, read =
        core.read_behaviour(samples.behaviour), core.read_behaviour(opening .. samples.behaviour)
      assert.same(assert(clean), read)
      assert.equal(core.lines[clean] + select(2, opening:gsub("\n", "")), core.lines[read])
      assert.equal(opening .. samples.behaviour, edited(opening .. samples.behaviour, nothing))
    end)
  end

  it("go with an edit, which keeps the line ends", function()
    assert.equal(crlf(negated), edited(crlf("\n" .. samples.behaviour), negate))
  end)
end)

describe("a declaration", function()
  it("stays in ASCII when its encoding would spell it otherwise", function()
    local bytes = '<?xml version="1.0" encoding="UTF-7"?>\n'
      .. '<compCompuesto xmlns="http://www.local.com/eCo/xml/Comportamiento.xsd" nombre="M"/>'
    local renamed = edited(bytes, function(behaviour)
      behaviour.name = "N"
    end)
    assert.equal("N", core.read_behaviour(renamed).name)
  end)
end)

describe("a default", function()
  local function default(type, text)
    local variable = ('<b:variable xmlns:b="urn:boceto:1" name="v" type="%s" default="%s"/>'):format(
      type,
      text
    )
    return assert(
      core.read_behaviour(replace(samples.behaviour, "</compCompuesto>", variable .. "</compCompuesto>"))
    ).variables[1].default
  end

  it("is a number or a boolean however it is typed", function()
    assert.same(
      { 0, 0.5, true },
      { default("number", " 0 "), default("number", "0,5"), default("boolean", " True") }
    )
  end)

  it("keeps a symbol's blanks and commas", function()
    assert.equal(" 0,5", default("symbol", " 0,5"))
  end)
end)

describe("text", function()
  it("is a boolean in any case", function()
    local bytes = replace(samples.behaviour, 'valor="true"', 'valor="True"')
    assert.equal("canKick", assert(core.read_behaviour(bytes)).transitions[1].when)
  end)

  it("is the same body in CDATA, escaped, or with CRLF", function()
    local actions = assert(core.read_model(crlf(samples.model))).actions
    assert.same({ sbtournament = "if (a < b) cover();" }, actions[1].bodies)
    assert.same({ sbtournament = "kick(a && b);" }, actions[2].bodies)
  end)

  it("is whole in a long file, in every encoding", function()
    local long = ("ía\n"):rep(20000) .. "z"
    for _, name in ipairs { "CRLF", "UTF-16BE", "UTF-16 and CRLF", "Latin-1" } do
      local bytes = manners[name](replace(samples.model, "cover();", long))
      assert.equal("if (a < b) " .. long, assert(core.read_model(bytes)).actions[1].bodies.sbtournament, name)
    end
  end)

  it("survives an encoding that lacks its characters", function()
    local bytes = edited(manners["Latin-1"](samples.behaviour), function(behaviour)
      behaviour.description = "é 守る"
    end)
    assert.equal("é 守る", assert(core.read_behaviour(bytes)).description)
  end)
end)
