-- Run by `scripts/dev/elsewhere windows`.
local live = require "spec.support.live"
local support = require "spec.support"
local tapes = require "spec.elsewhere.tapes"

-- MinGW's own `isnan` and `signbit` give that warning.
local MINGW = { "x86_64-w64-mingw32-gcc", "-O2", "-Wno-float-conversion" }

describe("boceto.c, built with MinGW", function()
  it("plays the conformance suite under Wine", function()
    print(tapes.play({ "wine", tapes.build(MINGW, "player.exe", { "spec/elsewhere/player.c" }) }, 200, true))
  end)

  it("is followed, steered and swapped over Winsock", function()
    local game = tapes.build(MINGW, "game.exe", { "-DBOCETO_SOCKET", "spec/live/games/game.c", "-lws2_32" })
    local repo <close> = live.repository()
    for _, name in ipairs(live.BEHAVIOURS) do
      support.write(("%s/%s.boc"):format(repo.path, name), assert(repo:compile(name)).bytes)
    end
    live.play { repo = repo, start = { "wine", game, "." } }
  end)
end)
