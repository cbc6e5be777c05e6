-- What the conformance suite leaves out: the log, and actions whose bodies lack a trait.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local symbol = require "spec.support.symbol"

local TICKS, SEEDS = 40, tonumber(os.getenv "BOCETO_SEEDS") or support.sanitized and 8 or 30
local CHARTS = { "events", "regions", "precedence", "settle", "markers", "functions" }

local function snake(name)
  return (name:gsub("(%l)(%u)", "%1 %2"):lower():gsub(" ", "_"))
end

-- Gives each action a body that lacks some of `first`, a result and a halt, so the program keeps less.
local function add_bodies(seed, model)
  local dice, traits = Dice.new(seed), {}
  for _, action in ipairs(model.actions) do
    local has = { first = dice:chance(60), result = dice:chance(60), halt = dice:chance(60) }
    local call = ("game:act(%q, %s)"):format(action.name, has.first and "first" or "nil")
    action.bodies = { lua = has.result and "return " .. call or call }
    action.halts = { lua = has.halt and ("game:halt(%q)"):format(action.name) or nil }
    traits[action.name] = has
  end
  return traits
end

local Side = {}
Side.__index = Side

function Side:log(line)
  self.lines[#self.lines + 1] = line
end

function Side:act(name, first)
  self:log(("act %s %s"):format(name, first))
  return self.now.results[name]
end

function Side:halt(name)
  self:log("halt " .. name)
end

local function side_of(model)
  local side = setmetatable({ lines = {}, sensors = {} }, Side)
  for _, sensor in ipairs(model.sensors) do
    side.sensors[sensor.name] = function()
      return side.now.sensors[sensor.name]
    end
  end
  return side
end

local function core_side(repo, behaviour, traits, logged)
  local side, actions = side_of(repo.model), {}
  for name, has in pairs(traits) do
    actions[name] = {
      run = function(_, _, first)
        local result = side:act(name, ({ [true] = first })[has.first])
        return has.result and result or nil
      end,
      halt = has.halt and function()
        side:halt(name)
      end or nil,
    }
  end
  local crowd =
    assert(assert(repo:compile(behaviour)):crowd(1, { sensors = side.sensors, actions = actions }))
  if logged then
    crowd:observe(function(_, line)
      side:log((line:gsub("\n$", "")))
    end)
  end
  side.agent = crowd[1]
  function side.send(event)
    side.agent:send(event)
  end
  return side
end

local function generated_side(repo, behaviour, logged)
  local side, _, text =
    side_of(repo.model), next(assert(repo:generate("lua", { behaviour }, { log = logged })))
  local module = assert(load(text))()
  for name, read in pairs(side.sensors) do
    side[snake(name)] = function()
      local value = read()
      return type(value) == "string" and symbol(value) or value
    end
  end
  side.agent = module.new(side)
  function side.send(event)
    local send = side.agent["send_" .. snake(event)]
    return send and send(side.agent)
  end
  return side, text
end

local function play(side, seed)
  local agent = side.agent
  for tick, now in ipairs(random.inputs(seed, TICKS)) do
    side.now = now
    if tick % 17 == 0 then
      agent:stop()
      agent:start()
    end
    for _, event in ipairs(now.events) do
      side.send(event)
    end
    side:log(("tick %d gave %s"):format(tick, agent:tick(now.elapsed + 0.1)))
    side:log(table.concat(agent:active(), "/"))
  end
  return side.lines
end

-- Returns the lines on which both sides agreed.
local function compare(seed, kind, logged, given, features)
  local model = random.model(seed, { features = features })
  local traits = add_bodies(seed, model)
  local repo <close> = assert(boceto.create(support.temp_folder(), model))
  local behaviour, library =
    random.behaviour(seed, { kind = kind, depth = 1 + seed % 4, features = features })
  for _, used in ipairs(library) do
    assert(repo:save(used))
  end
  local expected = play(core_side(repo, given or behaviour, traits, logged), seed)
  local lines = play(generated_side(repo, given or behaviour, logged), seed)
  for at = 1, math.max(#expected, #lines) do
    assert.equal(expected[at], lines[at], ("%s %d, after %s"):format(kind, seed, lines[at - 1]))
  end
  return lines
end

describe("the log of generated code", function()
  it("has the runtime's lines, in their place among the actions, for every reason", function()
    local seen = {}
    for _, kind in ipairs { "machine", "tree", "hybrid" } do
      for seed = 1, SEEDS do
        for why in
          table
            .concat(compare(seed, kind, true, nil, seed % 4 < 2 and seed > SEEDS // 2 and CHARTS or nil))
            :gmatch '"why":"(%a+)"'
        do
          seen[why] = true
        end
      end
    end
    local reasons = support.sanitized and "start transition finish stop"
      or "start transition initial history finish guard preemption timeout stop"
    for why in reasons:gmatch "%a+" do
      assert.is_true(seen[why], why)
    end
  end)

  it("keeps names as text", function()
    local states = { { 'say "ñ\\"\t]]', action = "Walk" }, { "%s" } }
    local machine = boceto.machine { name = "M", states = states, transitions = { { states[1][1], "%s" } } }
    assert.matches([=[["say \u0022ñ\u005c\u0022\u0009]]"]]=], compare(1, "plain", true, machine)[1], 1, true)
  end)

  it("leaves nothing in the code when it is off", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), random.model(1)))
    local machine = boceto.machine { name = "M", states = { { "A", action = "Walk" } } }
    for _, word in ipairs { "log", "why", "clock", "observe" } do
      assert.matches(word, select(2, generated_side(repo, machine, true)))
      assert.not_matches(word, select(2, generated_side(repo, machine, false)))
    end
  end)
end)

describe("generated code acts as the core does", function()
  it("when bodies do not read `first`, return nothing or have no halt", function()
    for seed = 1, SEEDS do
      assert.is_true(#compare(seed, "hybrid", false) >= 2 * TICKS)
    end
  end)

  it("when an action's outputs are still named after its last call is tidied away", function()
    assert.is_true(#compare(5, "tree", true, nil, CHARTS) >= 2 * TICKS)
  end)

  it("when a sequence with memory resumes at a child that is then skipped", function()
    local walk = { kind = "action", action = "Walk" }
    local resting = { kind = "cooldown", duration = 30, otherwise = "skipped", children = { walk } }
    local root =
      { kind = "sequence", mode = "memory", children = { { kind = "action", action = "Run" }, resting } }
    for seed = 1, 10 do
      assert.is_true(
        #compare(seed, "plain", false, boceto.tree { name = "Resting", root = root }) > 2 * TICKS
      )
    end
  end)
end)
