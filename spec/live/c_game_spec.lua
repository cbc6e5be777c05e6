local live = require "spec.support.live"

describe("a C game of 100 agents", function()
  it("is followed, paused, steered, tuned and swapped over the link, and either side restarts", function()
    local repo <close> = live.repository()
    live.play { repo = repo, start = live.c_game(repo) }
  end)
end)
