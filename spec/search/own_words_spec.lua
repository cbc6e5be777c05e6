-- Sketches whose names the game does not declare.
local boceto = require "boceto"
local drawings = require "boceto.search.sketch.drawings"
local guards = require "spec.support.guard"

describe("own words #plain", function()
  local repo

  setup(function()
    repo = guards.open()
  end)

  teardown(function()
    repo:close()
  end)

  ---The words of a sketch's nodes and then of its edges, with "-" for a part that has none.
  local function words_of(sketch)
    local flat, found = assert(sketch:flatten()), {}
    for _, parts in ipairs { flat.nodes, flat.edges } do
      for _, part in ipairs(parts) do
        found[#found + 1] = part.words or "-"
      end
    end
    return table.concat(found, "|")
  end

  it("are kept from the text of a sketch", function()
    for text, wanted in pairs {
      ["Stroll --> Aim : spots a thief"] = "Stroll|-|spots a thief",
      ["Stroll --> Stroll#2 : ammo < 3"] = "Stroll|Stroll|ammo < 3",
      ["?x --> Run away when badly hurt"] = "-|Run away|badly hurt",
      ["Aim --> Hide on hit, thunder : here.x < 5, it is dark"] = "-|Hide|on thunder, it is dark",
      ["Wait on the line --> Aim; Aim --> Wait on the line"] = "Wait on the line|-|-|-",
      ["Aim --> Walk : sees target"] = "-|-|sees target",
      ["selector([badly hurt] Run away, [is it dark])"] = "-|Run away|-|-|-|-|badly hurt|is it dark",
    } do
      assert.equal(wanted, words_of(assert(repo:sketch(text))), text)
    end
    local mixed = assert(repo:sketch "Aim --> Hide on hit, thunder : here.x < 5, it is dark").transitions[1]
    assert.same({ { "hit" }, "here.x < 5" }, { mixed.on, mixed.when })
  end)

  it("are a drawing's named empty states, described arrows and unfinished conditions", function()
    local drawing = boceto.machine {
      states = { "Stroll", "State 2", { "Ready", action = "Aim" } },
      transitions = {
        { "Stroll", "State 2", description = "hears something" },
        { "State 2", "Ready", when = "sees a thief" },
        { "Ready", "Stroll", when = "here.x < 5", description = "hurt" },
      },
    }
    assert.equal("Stroll|-|-|hears something|sees a thief|-", words_of(drawings.of(repo, drawing)))
  end)

  it("are not the names inside a behaviour that a sketch uses", function()
    assert.equal("Stroll", (words_of(assert(repo:sketch "Guard --> Stroll")):gsub("[-|]", "")))
  end)
end)
