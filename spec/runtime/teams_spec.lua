local boceto = require "boceto"
local stage = require "spec.runtime.stage"

local function send(amount, to)
  return { kind = "send", message = "Order", args = { amount = amount }, to = to }
end

-- `count` agents that run the steps once a tick, with `me` set to their index. `said` lists what each says.
local function members(count, steps)
  local program = stage.compile {
    variables = { "me", "got", "sender" },
    root = { kind = "sequence", children = steps },
  }
  local crowd = assert(program:crowd(count, {
    actions = {
      say = function(agent, args)
        table.insert(agent.said, args.what)
      end,
    },
  }))
  for _, agent in ipairs(crowd) do
    agent.said = {}
    agent:set("me", agent.index)
  end
  return crowd
end

-- Says sender * 100 + amount for one letter a tick.
local function listeners(count)
  return members(count, {
    { kind = "receive", message = "Order", args = { amount = "got" }, from = "sender" },
    stage.say "sender * 100 + got",
  })
end

local function drain(agent)
  repeat
  until agent:tick() ~= "success"
  return agent.said
end

describe("mail", function()
  it("arrives only on delivery, by member and then in the order sent", function()
    local first, second = members(1, { send(1), send(2) })[1], members(1, { send(3) })[1]
    local listener = listeners(1)[1]
    second:tick()
    first:tick()
    assert.same({}, drain(listener))
    boceto.deliver { first, listener, second }
    assert.same({ 101, 102, 303 }, drain(listener))
  end)

  it("goes to one member by number, and nowhere if there is none", function()
    local sender, crowd = members(1, { send(1, 3), send(2, 9), send(3, 2.5) })[1], listeners(2)
    sender:tick()
    boceto.deliver { sender, crowd[1], crowd[2] }
    assert.same({ {}, { 101 } }, { drain(crowd[1]), drain(crowd[2]) })
  end)

  it("goes to all but its sender and those that are stopped", function()
    local crowd = members(3, { stage.say "waiting(Order)", send(1) })
    crowd:tick()
    crowd[3]:stop()
    boceto.deliver(crowd)
    crowd[3]:start()
    crowd:tick()
    assert.same({ { 0, 2 }, { 0, 2 }, { 0, 0 } }, { crowd[1].said, crowd[2].said, crowd[3].said })
  end)

  it("crosses a swap by the names of its fields", function()
    local function compile(fields)
      local folder = require("spec.support").temp_folder() .. "/game"
      local repo = assert(boceto.create(folder, { messages = { { "Spot", fields = fields } } }))
      local receive = { receive = "Spot", args = { x = "east", y = "north" } }
      local post = { send = "Spot", args = { x = 1, y = 2 }, to = 1 }
      local root = { selector = { receive, post } }
      return assert(repo:compile(boceto.tree { variables = { "east", "north" }, root = root }))
    end
    local agent = assert(compile({ "x", "y" }):agent())
    agent:tick()
    boceto.deliver { agent }
    assert(agent.crowd:swap(compile { "z", "y", "x" }))
    agent:tick()
    assert.same({ 1, 2 }, { agent:get "east", agent:get "north" })
  end)

  it("drops the oldest letter of a full mailbox", function()
    local senders, listener = members(5, { send "me" }), listeners(1)[1]
    senders:tick()
    boceto.deliver { listener, table.unpack(senders) }
    assert.same({ 403, 504, 605 }, drain(listener))
  end)

  it("fails a send once a mailbox's worth is waiting to go", function()
    local sender, listener = members(1, { send(1), send(2), send(3), send(4) })[1], listeners(1)[1]
    assert.equal("failure", sender:tick())
    boceto.deliver { sender, listener }
    assert.same({ 101, 102, 103 }, drain(listener))
  end)

  it("is not crowded out by messages that the member never looks for", function()
    local noise = { kind = "send", message = "Noise" }
    local sender, noisy, listener = members(1, { send(1) })[1], members(4, { noise }), listeners(1)[1]
    sender:tick()
    noisy:tick()
    boceto.deliver { sender, listener, table.unpack(noisy) }
    assert.same({ 101 }, drain(listener))
  end)
end)

describe("the team blackboard", function()
  it("shows a write to its writer at once, and the last member's to all after delivery", function()
    local crowd = members(3, { { kind = "set", variable = "target", value = "me" } })
    local function targets()
      return { crowd[1]:get "target", crowd[2]:get "target", crowd[3]:get "target" }
    end
    crowd[2]:tick()
    crowd[1]:tick()
    assert.same({ 1, 2, 0 }, targets())
    boceto.deliver(crowd)
    assert.same({ 2, 2, 2 }, targets())
  end)

  it("brings a newcomer, or an agent that was reset, up to date", function()
    local crowd = members(3, { stage.say "target" })
    crowd[2]:set("target", 9)
    boceto.deliver { crowd[1], crowd[2] }
    crowd[1]:reset()
    boceto.deliver(crowd)
    crowd:tick()
    assert.same({ { 9 }, { 9 }, { 9 } }, { crowd[1].said, crowd[2].said, crowd[3].said })
  end)
end)
