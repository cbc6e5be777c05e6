-- What diagrams show of events, regions and variants.
local boceto = require "boceto"
local support = require "spec.support"

describe("a diagram", function()
  it("shows events, delays, regions, further targets and a variant's constants", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), { events = { "go", "halt" } }))
    local regions = { { "Legs", states = { "Stand", "Run" } }, { "Arms", states = { "Rest", "Aim" } } }
    assert(repo:save(boceto.machine {
      name = "Guard",
      settle = true,
      constants = { { "pause", value = 5 } },
      states = {
        { "Off", entry = { { kind = "send", message = "go", delay = "pause" } } },
        { "On", regions = true, states = regions },
      },
      transitions = {
        { from = "Off", to = { "On/Legs/Run", "On/Arms/Aim" }, on = "go" },
        { "On", "Off", on = { "go", "halt" }, when = "pause > 1" },
      },
    }))
    assert(repo:save(boceto.variant { name = "Slow", of = "Guard", constants = { pause = 9 } }))
    local files = assert(repo:generate("dot", { "Guard", "Slow" }))
    for text, count in pairs {
      [" on go "] = 2,
      [" (also) "] = 1,
      [" on go, halt when pause &gt; 1 "] = 1,
      [" region "] = 2,
      [" settles "] = 1,
      ["send go after pause ms"] = 1,
      ["always"] = 0,
    } do
      assert.equal(count, select(2, files["Guard.dot"]:gsub(text:gsub("%p", "%%%0"), "")), text)
    end
    assert.matches("variant of Guard.*pause = 9", files["Slow.dot"])
  end)
end)
