require "boceto"
local core = require "boceto.core"
local schema = require "boceto.behaviour.schema"
local support = require "spec.support"
local tables = require "boceto.host.tables"

describe("the schema", function()
  it("is what the generated files say (run scripts/dev/schema)", function()
    local texts = dofile "scripts/dev/schema.lua"
    assert.is_true(#tables.keys(texts) >= 3)
    for path, text in pairs(texts) do
      assert.equal(text, support.read(path), path)
    end
  end)

  it("has a row for each kind of model.h, at its number", function()
    local declared = {}
    for kind in support.read("core/include/boceto/model.h"):match("enum bo_kind (%b{})"):gmatch "\n +BO_(%u+)" do
      declared[#declared + 1] = kind:lower()
    end
    assert.same(
      declared,
      tables.map(core.schema().kinds, function(row)
        return row.name
      end)
    )
  end)

  it("shows each kind of node, and gives it at most one expression of its own but a delay", function()
    for _, kind in ipairs(schema.node_kinds) do
      local own = 0
      for _, field in ipairs(schema.fields[kind]) do
        own = own
          + (field.kinds and field.expression and field.name ~= "delay" and field.type ~= "values" and 1 or 0)
      end
      assert.is_true(own <= 1 and own >= (schema.kinds[kind].needs_value and 1 or 0), kind)
      assert.is_string(schema.kinds[kind].icon, kind)
    end
  end)

  it("lets no node be a state", function()
    for _, kind in ipairs { "state", "" } do
      local _, message = core.copy("behaviour", { root = { kind = kind } })
      assert.matches("'kind' cannot be .*choose from action, [%a, ]*%a%)$", message)
      assert.not_matches(", ,", message)
    end
  end)
end)
