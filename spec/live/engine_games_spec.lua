local engines = require "spec.support.engines"
local live = require "spec.support.live"

describe("#plain a game of 100 agents", function()
  it("in Godot 3 is followed, paused, steered, tuned and reloaded, and either side restarts", function()
    local repo <close> = live.repository()
    live.play { repo = repo, start = engines.godot_yard(repo) }
  end)

  it("on the stand-in for Unity is followed, paused, steered and tuned, and Boceto restarts", function()
    local repo <close> = live.repository()
    live.play { repo = repo, start = engines.unity_yard(repo), renews = false }
  end)
end)
