require "boceto"
local json = require "boceto.host.json"

describe("JSON", function()
  it("has a replacement character for each byte that is not UTF-8", function()
    assert.equal([["\ufffdañ\ufffd\ufffdb\ufffd"]], json.encode "\255añ\254\195b\128")
  end)
end)
