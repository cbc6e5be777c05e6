-- What the kit supplies. `generator test lua` runs the usual forms, so these are the forms that other patterns
-- give, printed as Lua so that they can be run.
local boceto = require "boceto"
local support = require "spec.support"
local vectors = require "boceto.behaviour.vectors"

package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
  support.root,
  support.root,
  package.path
)
local kit = require "kit"
local lua = require "lua"

local MODEL = {
  actions = { { "Walk", parameters = { { "steps", "number", direction = "out" } } } },
  team = { "alarm" },
  messages = { { "Order", fields = { "amount" } } },
}

local WALKER = boceto.machine {
  name = "Walker",
  constants = {
    { "speed", value = 2, min = 1, max = 3 },
    { "reach", value = 2, min = 0 },
    { "free", value = 1 },
  },
  variables = { { "walked", default = 5 }, "idle" },
  states = { { "Go", action = { "Walk", args = { steps = "walked" } } } },
  transitions = { { "Go", "Go", when = "speed + reach + free < 0" } },
}

local CALLER = boceto.machine {
  name = "Caller",
  states = {
    {
      "Call",
      actions = {
        { set = "alarm", value = "7" },
        { kind = "send", message = "Order", args = { amount = 4 } },
      },
    },
  },
}

local HEARER = boceto.machine {
  name = "Hearer",
  variables = { "heard", "seen" },
  states = {
    {
      "Hear",
      actions = {
        { set = "seen", value = "alarm" },
        { kind = "receive", message = "Order", args = { amount = "heard" } },
      },
    },
  },
}

-- Returns the class of the behaviour's agents, its unit, and `all`.
local function generate(behaviour, syntax, options)
  local repo <close> = assert(boceto.create(support.temp_folder(), MODEL))
  local job = {
    model = vectors.flatten(repo.model),
    behaviours = { behaviour },
    sorted = { behaviour },
    options = options or {},
  }
  job.generator, job.preamble, job.label =
    { language = kit.extend(lua, { syntax = syntax or {} }) }, "", tostring
  function job.plan()
    local plan <close> = assert(repo:plan(behaviour))
    return plan:describe()
  end
  function job.variants()
    return {}
  end
  function job.body() end
  local files, all = kit.files(job)
  return assert(load((select(2, next(files)))))(), all.units[1], all
end

local function roles(unit)
  local found = {}
  for _, entry in ipairs(unit.entries) do
    found[entry.role] = entry
  end
  return found
end

local function run(method, parameters, scope)
  return assert(load(("return function(%s)\n%s\nend"):format(parameters, method.body), "=", "t", scope))()
end

local function zeros(size)
  return {
    table.unpack(
      setmetatable({}, {
        __index = function()
          return 0
        end,
      }),
      1,
      size
    ),
  }
end

describe("the kit's supplies #plain", function()
  it("are left to the template where a pattern is missing, which the unit names", function()
    local _, unit = generate(CALLER, { prepend = false, ask_member = false })
    local entries = roles(unit)
    assert.same({ "prepend", "ask_member" }, { unit.lacking.paths, unit.lacking.deliver })
    assert.is_true(entries.innermost ~= nil and entries.offer ~= nil)
    assert.is_nil(entries.active or entries.exchange)
  end)

  it("give a constructor each slot's first value, and leave out the zeros if asked", function()
    local Agent, unit = generate(WALKER, { new_record = "{}" })
    local state, usual = {}, Agent.new({}).state
    run(unit.create, "state", { zeros = zeros })(state)
    for _, slot in ipairs(unit.slots) do
      assert.same(usual[slot.name], state[slot.name])
    end
    state, unit = {}, select(2, generate(WALKER, { zeroed = true }))
    run(unit.create, "state", {})(state)
    assert.same({ 5 }, { state.walked, state.idle })
  end)

  it("leave arrays out of a constructor only if those too are there from the start", function()
    for zeroed, is_made in pairs { [true] = true, all = false } do
      local _, unit = generate(CALLER, { zeroed = zeroed })
      assert.equal(is_made, unit.create.body:find "zeros%(" ~= nil)
    end
  end)

  it("set a constant only within its range", function()
    local agent = generate(WALKER).new {}
    local given =
      { agent:set_speed(3), agent:set_speed(3.5), agent:set_speed(0 / 0), agent:set_reach(math.huge) }
    assert.same({ true, false, false, false }, given)
    assert.same({ 3, 2 }, { agent.state.speed, agent.state.reach })
    assert.is_nil(agent.set_free)
  end)

  it("refuse a call by giving nothing, in a language that cannot raise", function()
    local Agent, game, inner = generate(WALKER, { raise = false }), {}, nil
    local agent, caller = Agent.new(game), generate(CALLER, { raise = false }).new {}
    function game.walk()
      agent:stop()
      Agent.deliver { caller, agent }
      inner = { agent:tick(1) or "refused", caller.state.outbox_used > 0 }
    end
    caller:tick(1)
    assert.same({ "refused", "running" }, { agent:tick(-1) or "refused", agent:tick(1) })
    assert.same({ "refused", true }, inner)
    assert.equal("running", agent:tick(1))
    Agent.deliver { caller, agent }
    assert.equal(0, caller.state.outbox_used)
  end)

  for name, syntax in pairs {
    ensure = { ensure = "pcall(function() %s end)\ndo" },
    defer = { defer = "local _ <close> = setmetatable({}, { __close = function() %s end })" },
  } do
    it("free an agent after an error that no attempt catches, by " .. name, function()
      syntax.attempt = false
      local game = { walk = error }
      local agent = generate(WALKER, syntax).new(game)
      pcall(agent.tick, agent, 1)
      function game.walk()
        game.refusal = select(2, pcall(agent.tick, agent, 1))
      end
      assert.equal("running", agent:tick(1))
      assert.matches("the agent is busy", game.refusal)
    end)
  end

  it("never mark an agent that an error could leave marked", function()
    local game = { walk = error }
    local agent = generate(WALKER, { attempt = false }).new(game)
    assert.is_false(pcall(agent.tick, agent, 1))
    function game.walk() end
    assert.equal("running", agent:tick(1))
  end)

  it("use the template's own mark of being busy", function()
    local syntax = { idle = "state.gate ~= 1", occupy = "state.gate = 1", release = "state.gate = 2" }
    local game, during = {}, nil
    local agent = generate(WALKER, syntax).new(game)
    function game.walk()
      during = { agent.state.gate, (pcall(agent.stop, agent)) }
    end
    agent:tick(1)
    assert.same({ { 1, false }, 2 }, { during, agent.state.gate, agent.state.busy })
  end)

  it("drop the outputs of an action that raises, and leave the state plain", function()
    local game = {}
    local agent = generate(WALKER).new(game)
    function game.walk(_, _, out)
      out.steps = 9
      error(nil)
    end
    assert.same({ false }, { pcall(agent.tick, agent, 1) })
    assert.same({ 5, false }, { agent.state.walked, agent.state.first_error })
  end)

  it("deliver from a shared file, past a member that takes no part", function()
    local syntax, options = { own_deliver = false, named = "%s" }, { catch = false }
    local _, unit, all = generate(WALKER, syntax, options)
    assert.is_false(unit.deliver)
    assert.is_nil(roles(unit).exchange)
    local scope = { zeros = zeros }
    for _, constant in ipairs(all.deliver.offsets) do
      scope[constant.name] = tonumber(constant.value)
    end
    local caller, hearer = generate(CALLER).new {}, generate(HEARER).new {}
    caller:tick(1)
    run(all.deliver, "members", scope) { caller, false, generate(WALKER, nil, options).new {}, hearer }
    hearer:tick(1)
    assert.same({ 4, 7 }, { hearer.state.heard, hearer.state.seen })
  end)
end)
