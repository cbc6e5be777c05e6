local core = require "boceto.core"
local random = require "spec.xml.random"
local samples = require "spec.xml.samples"
local support = require "spec.support"

local schemas = { behaviour = "Comportamiento.xsd", model = "ModeloJuego.xsd" }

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

  describe("accept the files #plain", function()
    local boceto = require "boceto"

    local function assert_valid(folder)
      for kind, pattern in pairs { behaviour = "*.eco.xml", model = "*.gm.xml" } do
        local files = {}
        for path in support.output({ "find", folder, "-name", pattern }):gmatch "[^\n]+" do
          table.insert(files, support.read(path))
        end
        assert(files[1], "no " .. kind)
        assert(validate(kind, files))
      end
    end

    it("of the bundled repositories, and of init", function()
      assert_valid "repositories"
      local folder = support.temp_folder()
      support.output { support.program, "init", folder .. "/game" }
      assert_valid(folder)
    end)

    it("of random behaviours that use every feature", function()
      local draw = require "boceto.behaviour.random"
      local repo <close> = assert(boceto.create(support.temp_folder(), draw.model(1)))
      assert(repo:transaction(function()
        for seed = 1, 60 do
          local behaviour, library = draw.behaviour(seed)
          for _, each in ipairs(table.move({ behaviour }, 1, 1, #library + 1, library)) do
            assert(repo:save(each, { warn = false }))
          end
        end
      end))
      assert_valid(repo.path)
    end)

    it("of each importer", function()
      local folder = support.temp_folder()
      for i, reader in ipairs(require "spec.files.readers") do
        if reader.name:find "^an import from" then
          local repo <close> = require("spec.files.game").open()
          assert(repo:import(support.write(repo.path .. "/source", reader.sample)))
          support.copy(repo.path, folder .. "/" .. i)
        end
      end
      assert_valid(folder)
    end)

    it("that maintenance and adapting leave", function()
      local repo <close> = assert(boceto.open(support.copy "repositories/soccerbots"))
      assert(repo:transaction(function()
        assert(repo:bring(support.root .. "/repositories/ctf", { "Team Player" }))
        assert(repo:rename("sensor", "canKick", "can kick"))
        assert(repo:copy("action", "Kick", "Shoot"))
        assert(repo:add("behaviour", "Blank"))
        assert(repo:set({ "Guard" }, { description = "<&>", properties = { Attacker = 1.5 } }))
        local inner = { "Outer", states = { { "Inner", action = "Kick" } } }
        assert(repo:save(boceto.machine { name = "Nest", states = { inner } }))
        assert(repo:extract("Nest", "Outer", "Part"))
        assert(repo:copy("behaviour", "Nest", "Flat"))
        assert(repo:inline("Flat", "Outer"))
        local adapted = assert(repo:adapt(assert(repo:sketch "Go To Center --> ? : closestToBall"))).behaviour
        adapted.name = "Adapted"
        assert(repo:save(adapted))
      end))
      assert_valid(repo.path)
    end)
  end)

  it("accept Test3", function()
    assert(validate("model", { support.read(support.shared "data/eco/Test3/Test3.gm.xml") }))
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
      { "model", samples.model, "tipo", "clase" },
    } do
      local valid, message = validate(case[1], { samples.replace(table.unpack(case, 2)) })
      assert.is_false(valid)
      assert.matches(case[4], message)
    end
  end)
end)
