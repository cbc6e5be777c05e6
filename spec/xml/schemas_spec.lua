local core = require "boceto.core"
local random = require "spec.xml.random"
local samples = require "spec.xml.samples"
local support = require "spec.support"

local schemas = { behaviour = "Comportamiento.xsd", game = "ModeloJuego.xsd" }

local function validate(kind, files)
  local folder = support.temp_folder()
  local argv = { "xmllint", "--noout", "--nonet", "--schema", "core/xml/schemas/" .. schemas[kind] }
  for i, bytes in ipairs(files) do
    argv[#argv + 1] = support.write(("%s/%d.xml"):format(folder, i), bytes)
  end
  local result = support.run(argv)
  return result.status == 0, (result.stderr:gsub("[^\n]* validates\n", ""))
end

describe("the schemas", function()
  for kind in pairs(schemas) do
    it("accept every " .. kind .. " that is written or patched", function()
      local files, write = { samples[kind] }, core["write_" .. kind]
      for seed = 1, 60 do
        random.seed(seed)
        table.insert(files, (assert(write(random[kind]()))))
        table.insert(files, (assert(write(random[kind](), files[#files]))))
      end
      assert(validate(kind, files))
    end)
  end

  it("accept Test3", function()
    assert(validate("game", { support.read(support.shared "data/eco/Test3/Test3.gm.xml") }))
    assert(
      validate("behaviour", { support.read(support.shared "data/eco/Test3/behaviours/simpletest.eco.xml") })
    )
  end)

  it("refuse mistakes in eCo's parts and in the extension", function()
    local tree = assert(core.write_behaviour { root = { kind = "result", status = "success" } })
    for _, case in ipairs {
      { "behaviour", samples.behaviour, "&lt;&gt;", "about" },
      { "behaviour", tree, "success", "victory" },
      { "behaviour", tree, "result", "outcome" },
      { "game", samples.game, "tipo", "clase" },
    } do
      local valid, message = validate(case[1], { samples.replace(table.unpack(case, 2)) })
      assert.is_false(valid)
      assert.matches(case[4], message)
    end
  end)
end)
