-- Run by `scripts/dev/elsewhere web`.
local tapes = require "spec.elsewhere.tapes"

describe("boceto.c, built with Emscripten", function()
  it("plays the conformance suite under Node", function()
    -- Debian's Emscripten would fetch a separate .wasm file, which Node cannot do.
    local options =
      { "emcc", "-O2", "-DBOCETO_LINK", "-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sSINGLE_FILE" }
    print(tapes.play({ "node", tapes.build(options, "player.js", { "spec/elsewhere/player.c" }) }, 200, true))
  end)
end)
