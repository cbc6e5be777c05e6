local boceto = require "boceto"
local lowered = require "spec.generators.lowered"
local random = require "boceto.random"
local support = require "spec.support"

local kit = lowered.kit
local TICKS, SEEDS = 40, tonumber(os.getenv "BOCETO_SEEDS") or 60
local STATUSES = { "running", "success", "failure", "skipped" }

local function show(value)
  value = type(value) == "string" and lowered.symbol(value) or value
  return type(value) == "number" and ("%.17g"):format(value + 0.0) or tostring(value)
end

-- On odd seeds each action lacks something, so the program keeps less.
local function traits_for(seed, model)
  local dice, traits = random.dice(seed), {}
  for _, action in ipairs(model.actions) do
    local chance = seed % 2 == 0 and 100 or 60
    traits[action.name] =
      { first = dice:chance(chance), result = dice:chance(chance), halt = dice:chance(chance), silent = true }
  end
  return traits
end

-- Logs a call, and plays the game's part in it.
local function call(side, verb, action, args, first)
  local traits, words = side.traits[action.name], { verb, action.name }
  for _, parameter in ipairs(action.parameters) do
    words[#words + 1] = show(args[parameter.name])
  end
  words[#words + 1] = verb == "act" and traits.first and tostring(first) or nil
  table.insert(side.log, table.concat(words, " "))
  for name, value in pairs(verb == "act" and side.now.outputs[action.name] or {}) do
    args[name] = value
  end
  return traits.result and side.now.results[action.name] or nil
end

local function core_agent(side, repo, behaviour)
  local sensors, actions = {}, {}
  for _, sensor in ipairs(repo.model.sensors) do
    sensors[sensor.name] = function()
      return side.now.sensors[sensor.name]
    end
  end
  for _, action in ipairs(repo.model.actions) do
    actions[action.name] = {
      run = function(_, args, first)
        return call(side, "act", action, args, first)
      end,
      halt = side.traits[action.name].halt and function(_, args)
        call(side, "halt", action, args)
      end or nil,
    }
  end
  local agent = assert(assert(repo:compile(behaviour)):agent { sensors = sensors, actions = actions })
  return setmetatable({ core = agent }, {
    __index = function(_, method)
      return function(...)
        return agent[method](agent, ...)
      end
    end,
  })
end

local function lowered_agent(side, program)
  local actions = {}
  for _, action in ipairs(program.actions) do
    actions[action.name] = action
  end
  local function host(verb, list)
    return function(name, ...)
      local args = {}
      for i, parameter in ipairs(program.signatures[actions[name]][list]) do
        args[parameter.name] = select(i, ...)
      end
      local out = args.out or {}
      setmetatable(args, { __index = out, __newindex = out })
      local status = call(side, verb, actions[name], args, args.first)
      return (kit.code.status[status] or kit.code.none).value
    end
  end
  local agent = lowered.load(program) {
    sense = function(name)
      return side.now.sensors[name]
    end,
    act = host("act", "parameters"),
    halt = host("halt", "halt_parameters"),
  }
  local tick = agent.tick
  function agent.tick(elapsed)
    agent.scramble()
    return STATUSES[tick(elapsed)]
  end
  function agent.send(event)
    return agent["send " .. event] and agent["send " .. event]()
  end
  return agent
end

local function play(side, seed, variables, deliver)
  local inputs, log = random.inputs(seed, TICKS + #side.agents), side.log
  for tick = 1, TICKS do
    for i, agent in ipairs(side.agents) do
      side.now = inputs[tick + i]
      log[#log + 1] = ("tick %d of agent %d"):format(tick, i)
      if tick == 2 * i then
        agent.seed(seed * (i - 1))
      elseif tick % 17 == 0 then
        agent.stop()
        log[#log + 1] = "stopped in " .. table.concat(agent.active(), "/")
        agent.start()
      end
      for _, event in ipairs(side.now.events) do
        agent.send(event)
      end
      local status = agent.tick(side.now.elapsed)
      log[#log + 1] = status .. " in " .. table.concat(agent.active(), "/")
      for _, name in ipairs(variables[i]) do
        log[#log + 1] = name .. " = " .. show(agent.get(name))
      end
    end
    deliver()
  end
end

-- Plays a team of two behaviours, the first of them twice, and counts the calls of actions.
local function compare(seed, kind, given)
  local repo <close> = assert(boceto.create(support.temp_folder(), random.model(seed)))
  local traits = traits_for(seed, repo.model)
  local core, ours = { traits = traits, log = {}, agents = {} }, { traits = traits, log = {}, agents = {} }
  local behaviours, programs, members, variables = {}, {}, {}, {}
  for i = 1, 2 do
    local behaviour, library = random.behaviour(2 * seed + i, { kind = kind, depth = 1 + (seed + i) % 4 })
    for _, used in ipairs(library) do
      assert(repo:save(used))
    end
    behaviours[i] = given or behaviour
    programs[i] = kit.lower(assert(repo:plan(behaviours[i], "running")):describe(), {
      model = repo.model,
      traits = function(action)
        return traits[action.name]
      end,
    })
  end
  for i, which in ipairs { 1, 2, 1 } do
    core.agents[i], ours.agents[i] =
      core_agent(core, repo, behaviours[which]), lowered_agent(ours, programs[which])
    members[i], variables[i] = core.agents[i].core, {}
    for _, slot in ipairs(programs[which].slots) do
      variables[i][#variables[i] + 1] = slot.public and slot.name or nil
    end
  end
  play(core, seed, variables, function()
    boceto.deliver(members)
  end)
  play(ours, seed, variables, function()
    lowered.deliver(ours.agents, programs[1].board)
  end)

  local calls, tick = 0, nil
  for at, line in ipairs(core.log) do
    if line ~= ours.log[at] then
      error(
        ("seed %d, %s: the core gave '%s' and the program '%s'"):format(seed, tick, line, ours.log[at]),
        0
      )
    end
    calls, tick = calls + (line:find "^act " and 1 or 0), line:match "^tick.*" or tick
  end
  return calls
end

describe("a lowered program acts as the core does,", function()
  for kind, seeds in pairs { plain = SEEDS // 4, machine = SEEDS // 2, tree = SEEDS, hybrid = SEEDS } do
    it(("in seeded teams of the kind '%s'"):format(kind), function()
      local calls = 0
      for seed = 1, seeds do
        calls = calls + compare(seed, kind)
      end
      assert.is_true(calls > seeds * TICKS)
    end)
  end

  it("when a sequence with memory resumes at a child that is then skipped", function()
    local walk = { kind = "action", action = "Walk" }
    local resting = { kind = "cooldown", duration = 30, otherwise = "skipped", children = { walk } }
    local root =
      { kind = "sequence", mode = "memory", children = { { kind = "action", action = "Run" }, resting } }
    for seed = 2, 10, 2 do
      assert.is_true(compare(seed, "plain", boceto.tree { name = "Resting", root = root }) > TICKS)
    end
  end)
end)
