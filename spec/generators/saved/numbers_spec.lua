-- The kit's own `save` and `load`, run as Lua. `generator test` tries them on random behaviours and edits.
local boceto = require "boceto"
local keeper = require "spec.generators.saved.keeper"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local MODEL = {
  actions = { "Walk", "Aim", "Wave", "Note", "Sigh" },
  events = { "turn", "away", "back", { "hit", fields = { "amount" } } },
}

local function module_of(model, behaviour)
  local repo <close> = assert(boceto.create(support.temp_folder(), model))
  local _, text = next(assert(repo:generate("lua", { behaviour })))
  return assert(load(text))()
end

-- Its two regions each come to run an action, and the second has a marker that is deep or shallow.
local function soldier(regions, marker)
  local ready = {
    name = "Ready",
    exit = "Sigh",
    states = { "Low", { "High", action = "Aim", exit = "Note" } },
    transitions = { { "Low", "High", on = "turn" } },
  }
  local arms = {
    name = "Arms",
    states = { { "Rest", action = "Wave" }, ready, { name = "Last", marker = marker } },
    transitions = { { "Rest", "Ready" }, { "Last", "Rest" } },
  }
  return boceto.machine {
    name = "Soldier",
    variables = { { "damage" } },
    states = { { "Alive", regions = regions, states = { { "Legs", action = "Walk" }, arms } }, "Gone" },
    transitions = {
      { "Alive", "Gone", on = "away" },
      { "Gone", "Alive/Arms/Last", on = "back" },
      { from = "Alive", on = "hit", action = { set = "damage", value = "damage + hit.amount" } },
    },
  }
end

local function game_noting(calls)
  return setmetatable({}, {
    __index = function(_, name)
      return function()
        calls[#calls + 1] = name
        return name == "note" or name == "sigh" or "running"
      end
    end,
  })
end

local function aiming(Soldier)
  local agent = Soldier.new(game_noting {})
  agent:tick(1)
  agent:send_turn()
  agent:tick(1)
  agent:tick(1)
  assert.same({ "Alive", "Arms", "Ready", "High" }, agent:leaves()[2])
  return agent
end

describe("#plain a state whose regions have become an ordinary level", function()
  for marker, recalled in pairs { deep = "High", shallow = "Low" } do
    it("halts and leaves those that are dropped, and has a " .. marker .. " marker record them", function()
      local old, calls = aiming(module_of(MODEL, soldier(true, marker))), {}
      local agent = module_of(MODEL, soldier(nil, marker)).new(game_noting(calls))
      assert.is_true(agent:load(old:save()))
      assert.same({ "halt_aim", "note", "sigh" }, calls)
      assert.same({ { "Alive", "Legs" } }, agent:leaves())
      agent:send_away()
      agent:send_back()
      agent:tick(1)
      assert.same({ { "Alive", "Arms", "Ready", recalled } }, agent:leaves())
    end)
  end

  it("leaves nothing if the regions stay", function()
    local old, calls = aiming(module_of(MODEL, soldier(true, "deep"))), {}
    local agent = module_of(MODEL, soldier(true, "shallow")).new(game_noting(calls))
    assert.is_true(agent:load(old:save()))
    assert.same({}, calls)
    assert.same(old:leaves(), agent:leaves())
  end)
end)

describe("#plain saved numbers", function()
  local Soldier, Edited, numbers, fixed
  setup(function()
    Soldier, Edited = module_of(MODEL, soldier(true, "deep")), module_of(MODEL, soldier(nil, "deep"))
    local agent = aiming(Soldier)
    agent:send_hit(3)
    numbers, fixed = agent:save(), #agent.state._layout
  end)

  it("replace all that the agent had", function()
    local agent = Soldier.new(game_noting {})
    local fresh = agent:save()
    assert.is_true(agent:load(numbers))
    assert.same(numbers, agent:save())
    assert.is_true(agent:load(fresh))
    agent:tick(1)
    assert.equal(0, agent.state.damage)
    assert.same({ "Alive", "Arms", "Ready", "Low" }, agent:leaves()[2])
  end)

  it("are refused, and change nothing, if they are too few or too many", function()
    local agent = Soldier.new(game_noting {})
    local before = agent:save()
    for count = 0, #numbers + 1 do
      local cut = table.move(numbers, 1, math.min(count, #numbers), 1, {})
      cut[#cut + 1] = count > #numbers and 0.0 or nil
      assert.is_true(count == #numbers or not agent:load(cut), count)
    end
    assert.same(before, agent:save())
  end)

  it("are refused if a key has changed, and do no harm whatever has", function()
    for _, Agent in ipairs { Soldier, Edited } do
      for i = 1, #numbers do
        for _, damage in ipairs { 0 / 0, math.huge, -1, 2.5, 7, 1e18 } do
          local agent, damaged = Agent.new(game_noting {}), tables.copy(numbers)
          local before = agent:save()
          damaged[i] = damage
          if agent:load(damaged) then
            assert.is_true(i > fixed or damage == numbers[i], i)
            agent:tick(1)
            agent:leaves()
          else
            assert.equal(table.concat(before, " "), table.concat(agent:save(), " "))
          end
        end
      end
    end
  end)

  it("are refused if they have a place that the behaviour cannot be in", function()
    local agent, damaged = Soldier.new(game_noting {}), tables.copy(numbers)
    damaged[agent.state._fields.current + 1] = numbers[agent.state._fields.arms_state + 1]
    assert.is_false(agent:load(damaged))
  end)
end)

describe("#plain a Lua state of Boceto 1.0", function()
  it("becomes the agent's own, under today's names", function()
    local Keeper, saved = module_of(keeper.model, keeper.behaviour()), assert(load(keeper.fixture "lua"))()
    local agent = Keeper.new({}, saved)
    assert.equal(saved, agent.state)
    assert.same(tables.keys(Keeper.new({}).state), tables.keys(saved))
    assert.equal(3, saved.outbox_used)
  end)
end)

describe("#plain a shallow marker of regions", function()
  it("logs the reasons that the runtime does, also after a load", function()
    local behaviour = boceto.machine {
      name = "Pair",
      states = {
        {
          "Both",
          regions = true,
          states = { "Left", "Right", { name = "Last", marker = "shallow" } },
          transitions = { { "Last", "Right" } },
        },
        "Gone",
      },
      transitions = { { "Both", "Gone", on = "away" }, { "Gone", "Both/Last", on = "back" } },
    }
    local repo <close> = assert(boceto.create(support.temp_folder(), MODEL))
    local _, text = next(assert(repo:generate("lua", { behaviour }, { log = true })))
    local reasons = {}
    local agent = assert(load(text))().new {
      log = function(_, line)
        reasons[#reasons + 1] = line:match '"what":"enter","why":"(%a+)","path":%["Both",'
      end,
    }
    agent:send_away()
    agent:tick(1)
    assert.is_true(agent:load(agent:save()))
    agent:send_back()
    agent:tick(1)
    assert.same({ "initial", "initial", "history", "initial" }, reasons)
  end)
end)
