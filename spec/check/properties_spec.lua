local library = require "spec.support.library"
local tables = require "boceto.host.tables"

describe("check", function()
  it("warns of stored values that are out of range or undeclared", function()
    local keeper = library.keeper()
    keeper.properties, keeper.states[2].properties = { Risk = 4, Calm = 1 }, { Rsk = 1 }
    local repo <close> = library.create { keeper }
    assert(repo:declare { properties = { { "Risk", min = 0, max = 3 }, { "Calm", min = 0, max = 3 } } })
    local found = tables.map(assert(repo:check "Keeper"), function(finding)
      return ("%s %s %s"):format(finding.code, finding.path, finding.message:match "'(%a+)'")
    end)
    assert.same({ "bad-property nil Risk", "bad-property Clear Rsk" }, found)
  end)
end)
