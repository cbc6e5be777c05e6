local build = require "spec.live.love"
local live = require "spec.support.live"

describe("a LÖVE game of 100 agents #plain", function()
  it("is followed, paused, steered, tuned and reloaded over the link, and either side restarts", function()
    local repo <close> = live.repository()
    live.play { repo = repo, start = build(repo) }
  end)
end)
