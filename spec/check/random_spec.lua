-- What `check` says of seeded behaviours, set against what the runtime does with them.
local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 15

---Names every node apart, so that the paths of the observer are those of the findings.
local function label(behaviour)
  local nodes = {}
  for node in behaviour:each_node() do
    nodes[#nodes + 1] = node
  end
  for i, node in ipairs(nodes) do
    node.name = "node" .. i
  end
end

---The transitions outside trees, by "PATH:POSITION".
local function transitions_of(level, prefix, found)
  for i, transition in ipairs(level.transitions) do
    found[("%s:%d"):format(prefix, i)] = transition
  end
  for _, state in ipairs(level.states) do
    transitions_of(state, (prefix == "" and "" or prefix .. "/") .. (state.name or "#" .. state.id), found)
  end
  return found
end

---Plays random inputs, and gives the paths of all that was entered.
local function entered_by_runs(repo, behaviour, seed)
  local tracer, entered = assert(repo:tracer(behaviour)), {}
  tracer.agent.crowd:observe(function(observation)
    if observation.what == "enter" then
      entered[table.concat(observation.path, "/")] = true
    end
  end)
  for _, tick in ipairs(random.inputs(seed, 120)) do
    local input = { ["$dt"] = tick.elapsed, ["$results"] = tick.results, ["$outputs"] = tick.outputs }
    for name, value in pairs(tick.sensors) do
      input[name] = value
    end
    for _, name in ipairs(tick.events) do
      input[name] = true
    end
    assert(tracer:step(input))
  end
  return entered
end

---The transitions that fire in each tick of a trace, as "PATH --> TARGET".
local function fired_by(repo, behaviour, inputs)
  local tracer, fired, tick = assert(repo:tracer(behaviour)), {}, 0
  tracer.agent.crowd:observe(function(observation)
    if observation.what == "transition" then
      fired[tick] = table.concat(observation.path, "/") .. " --> " .. tostring(observation.target)
    end
  end)
  local ticks = {}
  for i, input in ipairs(inputs) do
    tick = i
    ticks[i] = assert(tracer:step(input))
  end
  return fired, ticks
end

local function holds(repo, when, values)
  local probe =
    boceto.machine { name = "Probe", states = { "A", "B" }, transitions = { { "A", "B", when = when } } }
  local ticks = repo:trace(probe, { values })
  return not ticks or ticks[1].active[1] == "B" -- it may also name a variable, which does not matter here
end

describe("check, on seeded behaviours", function()
  local cases = {}
  setup(function()
    local repo = assert(boceto.create(support.temp_folder() .. "/game", random.model(1)))
    assert(repo:declare { actions = { "Mark" } })
    for seed = 1, SEEDS do
      for _, kind in ipairs { "plain", "machine", "tree", "hybrid" } do
        local behaviour, library = random.behaviour(seed, { kind = kind })
        for _, used in ipairs(library) do
          assert(repo:save(used, { warn = false }))
        end
        label(behaviour)
        local findings = assert(repo:check(behaviour, { with = { "overlap" } }))
        cases[#cases + 1] = { repo = repo, seed = seed, behaviour = behaviour, findings = findings }
      end
    end
  end)

  it("calls nothing dead or unreachable that random runs reach", function()
    local counts = setmetatable({}, {
      __index = function()
        return 0
      end,
    })
    for _, case in ipairs(cases) do
      local copy, dead = case.behaviour:copy(), {}
      local transitions = transitions_of(copy, "", {})
      for _, finding in ipairs(case.findings) do
        local code, target = finding.code, nil
        assert.equal("warning", finding.severity, finding.message)
        if code == "dead-branch" then
          local node = assert(copy:node(finding.path))
          target = { node.on_success, node.on_failure }
        elseif code == "unreachable-state" and copy:state(finding.path) then
          target = { copy:state(finding.path).entry }
        elseif finding.transition and (code == "never-true" or code == "hidden-transition") then
          local transition = transitions[("%s:%d"):format(finding.path or "", finding.transition)]
          target = transition and not finding.message:find "used here" and { transition.actions } or nil
        end
        for _, steps in ipairs(target or {}) do
          table.insert(steps, 1, { kind = "action", action = "Mark" })
        end
        dead[#dead + 1] = target and finding.path and not finding.transition and finding or nil
        counts[code] = counts[code] + (target and 1 or 0)
      end
      for path in pairs(entered_by_runs(case.repo, copy, case.seed)) do
        assert(not path:find "Mark$", ("%s reaches %s"):format(copy.name, path))
        for _, finding in ipairs(dead) do
          assert(path ~= finding.path, ("%s: %s"):format(copy.name, finding.message))
        end
      end
    end
    for _, code in ipairs { "dead-branch", "unreachable-state", "never-true", "hidden-transition" } do
      assert.is_true(counts[code] > 0, code)
    end
  end)

  it("gives examples that replay", function()
    local counts = { flip = 0, overlap = 0, ["hidden-transition"] = 0 }
    for _, case in ipairs(cases) do
      local transitions = transitions_of(case.behaviour, "", {})
      for _, finding in ipairs(case.findings) do
        if finding.inputs and counts[finding.code] then
          local about = case.behaviour.name .. ": " .. finding.message
          local fired, ticks = fired_by(case.repo, case.behaviour, finding.inputs)
          local last = assert(fired[#ticks], about)
          if finding.code == "flip" then
            local pair = { finding.message:match "^'(.-)' and '(.-)' flip" }
            for back = 0, 3 do
              local active = table.concat(ticks[#ticks - back].active, "/") .. "/"
              assert.equal(1, active:find(pair[back % 2 + 1] .. "/", 1, true), about)
              assert.is_nil(active:match("^" .. pair[2 - back % 2] .. "/"), about)
            end
          elseif not finding.message:find "used here" then
            local transition = transitions[("%s:%d"):format(finding.path or "", finding.transition)]
            assert(holds(case.repo, transition.when, finding.values), about)
            local winner = finding.message:match "together with '%S+ %-%-> ([^ ']+)"
            assert(not winner or last:sub(-#winner) == winner, about)
          end
          counts[finding.code] = counts[finding.code] + 1
        end
      end
    end
    for code, count in pairs(counts) do
      assert.is_true(count > 0, code)
    end
  end)
end)
