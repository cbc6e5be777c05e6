-- Both forms of an agent's numbers, and situations, against random behaviours in mid-run.
local boceto = require "boceto"
local core = require "boceto.core"
local drawn = require "spec.live.drawn"
local failure = require "boceto.host.failure"
local forms = require "boceto.live.forms"
local json = require "boceto.host.json"
local players = require "boceto.debug.player"
local random = require "boceto.behaviour.random"
local situations = require "boceto.run.situation"
local tables = require "boceto.host.tables"

local SEEDS, TICKS = tonumber(os.getenv "BOCETO_SEEDS") or 9, 20
local FEATURES = { "functions", "constants", "events", "regions", "precedence", "settle", "markers" }

local function drawn_with_inputs(seed, more)
  local repo, name, features = drawn(seed, tables.append(tables.copy(FEATURES), more))
  local inputs = {}
  for i, tick in ipairs(random.inputs(seed, TICKS)) do
    inputs[i] =
      tables.copy(tick.sensors, { ["$dt"] = tick.elapsed, ["$events"] = tick.events, ["$results"] = {} })
    for _, action in ipairs(repo.model.actions) do
      inputs[i]["$results"][action.name] = tick.results[action.name] or "running"
    end
    tick.events[#tick.events + 1] = features[1] and i % 4 == 0 and { hit = { amount = i, sure = true } }
      or nil
  end
  return repo, name, inputs
end

-- A team of two, of which the second is a tick ahead in the inputs.
local function play_team(tracers, inputs, i)
  for member, tracer in ipairs(tracers) do
    tracer:step(inputs[(i + member - 2) % TICKS + 1])
  end
  boceto.deliver { tracers[1].agent, tracers[2].agent }
end

-- What a tracer does from where it is, which it then goes back to.
local function future(tracer, inputs, from)
  local saved, ticks = tracer:save(), {}
  for i = from + 1, math.min(from + 2, TICKS) do
    tracer:step(inputs[i])
    local last = tracer:save().last
    ticks[#ticks + 1] = { last.actions, last.halted or {}, last.leaves, last.status or false }
  end
  ticks.variables = situations.of(tracer).variables
  tracer:restore(saved)
  return ticks
end

-- Generated code keeps neither of these where it cannot matter.
local function essence(tracer)
  local situation = situations.of(tracer)
  for _, part in pairs(situation.parts or {}) do
    part.passed = nil
  end
  situation.clock = nil
  return situation
end

local function holds(test, numbers)
  local stack, at = {}, 1
  while test[at] do
    local op, top = test[at], #stack
    if op <= 2 then
      stack[top + 1], at = op == 1 and test[at + 1] or numbers[test[at + 1] + 1], at + 1
    else
      local a, b = stack[top - 1], stack[top]
      local truth = ({ [17] = a <= b, [19] = a ~= 0 and b ~= 0, [20] = a ~= 0 or b ~= 0 })[op]
      stack[top - 1], stack[top] = truth and 1 or 0, nil
    end
    at = at + 1
  end
  return stack[1] ~= 0
end

local function check_addresses(form, player, numbers, where)
  local agent = player.tracer.agent
  local running = core.inspect.peek(agent, "running")
  for _, part in ipairs(player.chart.places) do
    local is_active = tables.position(running, part.number) ~= nil
    assert.equal(is_active, holds(form.active(part), numbers), where .. " " .. player.chart.labels[part])
  end
  for index, variable in ipairs(player.chart.plan.variables) do
    if variable.type == "number" and not variable.role then
      local value, own =
        numbers[form.address("variable", index) + 1], core.inspect.peek(agent, "variable", index)
      assert.is_true(value == own or value ~= value and own ~= own, where)
    end
  end
  for index, constant in ipairs(player.chart.plan.constants) do
    if constant.type == "number" then
      assert.equal(agent.crowd:get(constant.name), numbers[form.address("constant", index) + 1])
    end
  end
end

describe("a situation #plain", function()
  it("goes through JSON into another agent, which then acts alike", function()
    local keys = {}
    for seed = 1, SEEDS do
      local repo <close>, name, inputs = drawn_with_inputs(seed, { "vectors", "sensors" })
      local team, other = { repo:tracer(name), (repo:tracer(name)) }, repo:tracer(name)
      for i = 1, TICKS do
        play_team(team, inputs, i)
        local situation = situations.of(team[1])
        local text = json.encode(tables.copy(situation, tables.copy(situations.EMPTY)))
        situations.put(other, json.decode(text))
        assert.same(situation, situations.of(other))
        assert.same(
          future(team[1], inputs, i),
          future(other, inputs, i),
          ("seed %d, tick %d"):format(seed, i)
        )
        tables.copy(situation, keys)
      end
    end
    for key in ("clock random variables fields parts events timers inbox"):gmatch "%S+" do
      assert(keys[key], key)
    end
  end)
end)

describe("the runtime's numbers", function()
  it("give a player the agent and the constants, and are refused if they do not fit", function()
    local repo <close>, name, inputs = drawn_with_inputs(5, {})
    local game, player = repo:tracer(name), players.new(repo, name)
    local form = forms.of(repo, player, 1)
    assert(game.agent.crowd:set("bold", not game.agent.crowd:get "bold"))
    for i = 1, TICKS do
      game:step(inputs[i])
      local numbers = core.inspect.numbers(game.agent)
      form.put(numbers)
      assert.same(numbers, core.inspect.numbers(player.tracer.agent))
      check_addresses(form, player, numbers, "tick " .. i)
    end
    assert.same({ bold = game.agent.crowd:get "bold" }, player.tracer:save().constants)

    local before, size = core.inspect.numbers(game.agent), core.inspect.layout(repo:compile(name)).size
    for _, wrong in ipairs { 0.5, -1, 0 / 0, 65535, 1e9 } do
      local numbers = tables.copy(before)
      numbers[size] = wrong
      assert.equal("damaged", select(3, failure.catch(form.put, numbers)))
    end
    assert.equal("damaged", select(3, failure.catch(form.put, { 1, 2 })))
    assert.same(before, core.inspect.numbers(player.tracer.agent))
  end)
end)

-- An agent of generated Lua that takes a tracer's inputs.
local function scripted(Class)
  local answers, game = {}, {}
  local agent = Class.new(setmetatable(game, {
    __index = function(_, name)
      return function()
        return answers[name:gsub("_", "")]
      end
    end,
  }))
  local function step(_, input)
    for _, given in ipairs { input, input["$results"] } do
      for name, value in pairs(given) do
        answers[name:lower():gsub("%W", "")] = value
      end
    end
    for _, event in ipairs(input["$events"]) do
      local send = agent["send_" .. (event.hit and "hit" or event)]
      if send then
        send(agent, event.hit and event.hit.amount, event.hit and true)
      end
    end
    agent:tick(input["$dt"])
  end
  return { agent = agent, step = step }
end

describe("generated code's numbers #plain", function()
  it("give a player an agent that acts as the runtime's does", function()
    for seed = 1, SEEDS do
      local repo <close>, name, inputs = drawn_with_inputs(seed, {})
      local _, text = next(assert(repo:generate("lua", { name })))
      local Class, player = assert(load(text))(), players.new(repo, name)
      local form, team = forms.of(repo, player, 2), { repo:tracer(name), (repo:tracer(name)) }
      local twins = { scripted(Class), scripted(Class) }
      local constants = core.inspect.numbers(player.tracer.agent)
      constants = { table.unpack(constants, #constants - #player.chart.plan.constants + 1) }
      for i = 1, TICKS do
        play_team(team, inputs, i)
        twins[1]:step(inputs[i])
        twins[2]:step(inputs[i % TICKS + 1])
        Class.deliver { twins[1].agent, twins[2].agent }
        local numbers, where =
          tables.append(twins[1].agent:save(), constants), ("seed %d, tick %d"):format(seed, i)
        form.put(numbers)
        assert.same(essence(team[1]), essence(player.tracer), where)
        assert.same(future(team[1], inputs, i), future(player.tracer, inputs, i), where)
        check_addresses(form, player, numbers, where)
      end
    end
  end)

  it("are refused, or harmless, when damaged", function()
    local repo <close>, name, inputs = drawn_with_inputs(5, {})
    local _, text = next(assert(repo:generate("lua", { name })))
    local twin, player = scripted(assert(load(text))()), players.new(repo, name)
    local form, refused = forms.of(repo, player, 2), 0
    twin:step(inputs[1])
    local sound = twin.agent:save()
    for _, constant in ipairs(player.chart.plan.constants) do
      sound[#sound + 1] = tonumber(constant.value.value) or 0
    end
    math.randomseed(1)
    for _ = 1, 300 do
      local numbers, wrongs = tables.copy(sound), { -1, 0.5, 0 / 0, math.huge, 2 ^ 62, math.random(0, 40) }
      for _ = 1, 3 do
        numbers[math.random(math.random(2) == 1 and 1 or 2 * sound[4], #sound)] = wrongs[math.random(#wrongs)]
      end
      local _, message = failure.catch(form.put, numbers) -- which raises anything but a refusal
      refused = refused + (message and 1 or 0)
    end
    assert.is_true(refused > 0 and refused < 300)
  end)
end)
