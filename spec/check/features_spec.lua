-- What `check` says of seeded behaviours that use the whole language, set against what the runtime does with them.
local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 12
local VALUES = { "functions", "vectors", "sensors", "constants", "events" }
local MIXES = {
  VALUES,
  { "events", "regions", "markers" },
  { "events", "regions", "precedence" },
  { "regions", "precedence", "settle", "markers", table.unpack(VALUES) },
}

---A value of a type, from few enough that equal ones come up.
local function draw(type)
  local function number()
    return math.random(-4, 4) / 2
  end
  if type == "boolean" then
    return math.random(2) == 1
  end
  return type == "vec2" and { number(), number() }
    or type == "vec3" and { number(), number(), number() }
    or type == "handle" and math.random(0, 2)
    or number()
end

---Plays random ticks, and gives the paths of all that was observed.
local function entered_by_runs(repo, behaviour, seed)
  local sensors, actions, events, readings, entered = {}, {}, {}, {}, {}
  for _, sensor in ipairs(repo.model.sensors) do
    events[#events + 1] = sensor.event and sensor or nil
    sensors[sensor.name] = not sensor.event
        and function()
          readings[sensor.name] = readings[sensor.name] or { draw(sensor.type) }
          return readings[sensor.name][1]
        end
      or nil
  end
  for _, action in ipairs(repo.model.actions) do
    actions[action.name] = function()
      return ({ "success", "failure", "running", "running" })[math.random(action.condition and 2 or 4)]
    end
  end
  math.randomseed(seed)
  local agent = assert(assert(repo:compile(behaviour)):agent { sensors = sensors, actions = actions })
  agent.crowd:observe(function(observation)
    entered[table.concat(observation.path, "/")] = true
  end)
  for _ = 1, 150 do
    for _ = 1, math.random(-1, 2) do
      local event, fields = events[math.random(#events)], {}
      for _, field in ipairs(event.fields or {}) do
        fields[field.name] = draw(field.type)
      end
      agent:send(event.name, fields)
    end
    readings = {}
    agent:tick(math.random(0, 50))
  end
  return entered
end

---The steps that run only if what a finding calls dead does.
local function witnesses(behaviour, finding)
  local code, level = finding.code, finding.path and behaviour:state(finding.path) or behaviour
  if code == "dead-branch" then
    local node = assert(behaviour:node(finding.path))
    return { node.on_success, node.on_failure }
  elseif finding.path and level == behaviour or finding.message:find "used here" then
    return {}
  elseif code == "unreachable-state" then
    return { level.entry }
  end
  local is_dead = code == "hidden-transition" or code == "never-true" and finding.message:find '^"'
  return { is_dead and finding.transition and level.transitions[finding.transition].actions or nil }
end

it("check calls nothing dead that random runs reach, whatever features a behaviour has", function()
  local marked = 0
  for _, features in ipairs(MIXES) do
    local model = random.model(1, { features = features })
    local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", model))
    assert(repo:declare { actions = { "Mark" } })
    for seed = 1, SEEDS do
      local kind = seed % 4 == 0 and "tree" or seed % 4 == 1 and "hybrid" or "machine"
      local behaviour, library = random.behaviour(seed, { kind = kind, features = features })
      for _, used in ipairs(library) do
        assert(repo:save(used, { warn = false }))
      end
      local count = 0
      for node in behaviour:each_node() do
        node.name, count = "node" .. count, count + 1
      end
      for _, finding in ipairs(assert(repo:check(behaviour, { with = { "overlap" } }))) do
        assert.equal("warning", finding.severity, finding.message)
        for _, steps in ipairs(witnesses(behaviour, finding)) do
          table.insert(steps, 1, { kind = "action", action = "Mark" })
          marked = marked + 1
        end
      end
      for path in pairs(entered_by_runs(repo, behaviour, seed)) do
        assert(
          not path:find "Mark$",
          ("%s, with %s, reaches %s"):format(behaviour.name, table.concat(features, " "), path)
        )
      end
    end
  end
  assert.is_true(marked > SEEDS)
end)
