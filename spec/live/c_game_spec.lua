local live = require "spec.support.live"
local support = require "spec.support"

describe("a C game of 100 agents", function()
  it("is followed, paused, steered, tuned and swapped over the link, and either side restarts", function()
    local repo <close> = live.repository()
    local folder = support.temp_folder()
    for _, name in ipairs(live.BEHAVIOURS) do
      support.write(("%s/%s.boc"):format(folder, name), assert(repo:compile(name)).bytes)
    end
    live.play { repo = repo, start = { support.c_program "spec/live/games/game.c", folder } }
  end)
end)
