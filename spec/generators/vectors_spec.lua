-- What generated code does with a vector as a whole.
local boceto = require "boceto"
local support = require "spec.support"

local function generate(body, value)
  local model = { sensors = { { "here", "vec2", bodies = { lua = body } } }, team = { { "rally", "vec2" } } }
  local repo <close> = assert(boceto.create(support.temp_folder(), model))
  local files, message = repo:generate("lua", {
    boceto.tree { name = "M", root = { set = "rally", value = value or "here" } },
  })
  return files and assert(load((select(2, next(files)))))(), message
end

describe("a vector in generated code", function()
  it("takes its lanes from the value of a sensor's body", function()
    local agent = assert(generate "game.near or game.far -- either will do").new { far = { x = 3, y = 4 } }
    agent:tick(1)
    assert.same({ 3, 4 }, { agent.state.rally_x, agent.state.rally_y })
  end)

  it("takes a lane from a body even if the first is never read", function()
    local agent = assert(generate("game", "vec2(0, here.y)")).new { x = 3, y = 4 }
    agent:tick(1)
    assert.equal(4, agent.state.rally_y)
  end)

  it("refuses a body that is not an expression", function()
    assert.matches("the body of the vector 'here' has a 'return'", select(2, generate "return game.at"))
  end)

  it("is agreed whole by a team, and never mixed from two members", function()
    local class = assert(generate "game")
    local first, second = class.new { x = 1, y = 0 }, class.new { x = 0, y = 2 }
    first:tick(1)
    second:tick(1)
    class.deliver { first, second }
    assert.same({ 0, 2 }, { first.state.rally_x, first.state.rally_y })
  end)
end)
