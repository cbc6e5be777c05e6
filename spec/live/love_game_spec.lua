local build = require "spec.live.love"
local live = require "spec.support.live"
local support = require "spec.support"

describe("a LÖVE game of 100 agents #plain", function()
  it("is followed, paused, steered, tuned and reloaded over the link, and either side restarts", function()
    local repo <close> = live.repository()
    live.play { repo = repo, start = build(repo) }
  end)

  it("finds Boceto from a .love file in the repository", function()
    local repo <close> = live.repository()
    local folder, packed = build(repo)[2], repo.path .. "/game.love"
    support.output { "sh", "-c", 'cd "$0" && cmake -E tar cf "$1" --format=zip -- *', folder, packed }
    local link <close> = assert(repo:listen())
    local _ <close> = live.start({ "love", "game.love" }, repo.path)
    assert(link:wait(function()
      return link:agents()[1]
    end))
  end)
end)
