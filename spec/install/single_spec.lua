local support = require "spec.support"
local tapes = require "spec.elsewhere.tapes"

describe("boceto.c and boceto.h #plain", function()
  local single = support.build .. "/single/boceto."

  it("are the whole runtime, and hold no link unless asked", function()
    local player = tapes.build({ "cc" }, "player", { "spec/elsewhere/player.c" })
    assert.matches("^12 cases", tapes.play({ player }, 11))
    assert.not_matches("bo_live_", support.output { "nm", player })
  end)

  it("hold the link and its socket when asked", function()
    local game = tapes.build({ "clang", "-DBOCETO_SOCKET" }, "game", { "spec/live/games/game.c" })
    assert.matches("T bo_socket_poll", support.output { "nm", game })
  end)

  it("can be included from C++", function()
    assert.equal("", support.output { "c++", "-Wall", "-Werror", "-fsyntax-only", "-xc++", single .. "h" })
  end)

  it("refuse arithmetic that would change a trace", function()
    assert.matches("needs exact arithmetic", support.run({ "cc", "-E", "-ffast-math", single .. "c" }).stderr)
  end)
end)
