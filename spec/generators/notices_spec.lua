-- The supply that tells a game of each state that is entered or left.
local boceto = require "boceto"
local support = require "spec.support"

local GENERATOR = [[
local kit = require "kit"
return kit.language(kit.extend(require "lua", { supplies = { kit.notices }, syntax = { notice = "game:%s(%s)" } }))
]]

describe("notices #plain", function()
  it("name each state by its path, and an error in one does not cut the tick short", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), { events = { "go" } }))
    support.write(repo.path .. "/generators/telling.lua", GENERATOR)
    assert(repo:save(boceto.machine {
      name = "Guard",
      states = { { "Calm", states = { "Stand" } }, "Run" },
      transitions = { { "Calm", "Run", when = "go" } },
    }))
    local heard, game = {}, {}
    function game.entered(_, label)
      heard[#heard + 1] = "+" .. label
    end
    function game.exited(_, label)
      heard[#heard + 1] = "-" .. label
      error(label, 0)
    end
    local agent = assert(load(select(2, next(assert(repo:generate("telling", "Guard"))))))().new(game)
    agent:tick(1)
    agent:send_go()
    assert.same({ false, "Calm/Stand" }, { pcall(agent.tick, agent, 1) })
    assert.same({ "+Calm", "+Calm/Stand", "-Calm/Stand", "-Calm", "+Run" }, heard)
  end)
end)
