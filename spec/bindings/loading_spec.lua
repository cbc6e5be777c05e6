local support = require "spec.support"

describe("the module", function()
  it("is tested on Lua 5.4", function()
    assert.equal("Lua 5.4", _VERSION)
  end)

  it("loads in the stock interpreter from any folder, given only LUA_CPATH", function()
    local result = support.lua({ "-e", 'io.write(type(require("boceto").open))' }, { cwd = "/" })
    assert.same({ stdout = "function", stderr = "", status = 0 }, result)
  end)
end)
