-- Refactors random behaviours, and sets each run against the first.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local levels = require "boceto.behaviour.levels"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 40
local KINDS = { "machine", "hybrid", "machine", "plain" }

local MIXES = {
  {},
  { "events", "regions" },
  { "events", "markers" },
  { "events", "precedence" },
  { "events", "regions", "markers", "precedence", "settle" },
}

local repo
before_each(function()
  repo = assert(boceto.create(support.temp_folder() .. "/game", random.model(1, { features = { "events" } })))
end)
after_each(function()
  repo:close()
end)

---Every call and halt of an action, and each tick's status, variables and innermost part.
local function play(behaviour, inputs)
  local log, sensors, actions, input = {}, tables.copy(inputs[1].sensors), {}, inputs[1]
  for _, action in ipairs(repo.model.actions) do
    local name = action.name
    actions[name] = {
      run = function(_, args, first)
        log[#log + 1] = ("%s %s %s"):format(name, args and (args.angle or args.loud), first)
        tables.copy(input.outputs[name] or {}, args)
        return input.results[name] or nil
      end,
      halt = function()
        log[#log + 1] = "halt " .. name
      end,
    }
  end
  local agent = assert(assert(repo:compile(behaviour)):agent { sensors = sensors, actions = actions })
  for _, each in ipairs(inputs) do
    input = each
    tables.copy(input.sensors, sensors)
    for _, event in ipairs { input.sensors.x == 1 and "hit" or "noise", table.unpack(input.events) } do
      pcall(agent.send, agent, event) -- an event that it never reads is unknown to it
    end
    local status = agent:tick(input.elapsed)
    local leaves = tables.map(agent:leaves(), function(leaf)
      return leaf[#leaf]
    end)
    log[#log + 1] = ("%s in %s with %s"):format(
      status,
      table.concat(leaves, ", "),
      select(2, pcall(agent.get, agent, "n"))
    )
  end
  return table.concat(log, "\n")
end

---A random behaviour, with less of what forbids a move and more of what makes one hard.
local function drawn(seed, dice, features)
  local kind = KINDS[seed % #KINDS + 1]
  local behaviour, library =
    random.behaviour(seed, { kind = kind, depth = dice:integer(2, 3), features = features })
  for _, used in ipairs(library) do
    assert(repo:save(used, { warn = false }))
  end
  for _, site in ipairs(levels.sites(behaviour)) do
    local level = site.part
    if level.states[1] and kind ~= "plain" then
      level.history = dice:chance(50) and level.history or nil
      if site.kind == "state" and dice:chance(85) then
        level.entry, level.exit = {}, {}
      end
      for _, transition in ipairs(level.transitions) do
        local from = levels.endpoint(site, transition, "from")
        if
          not (
            from and from.marker
            or level.regions
            or transition.inside
            or tables.position(features, "settle")
          )
        then
          transition.from = dice:chance(12) and "*" or transition.from
          transition.when = dice:chance(10) and dice:pick { "succeeded()", "p and not failed() or q and r" }
            or transition.when
        end
      end
    end
  end
  return behaviour
end

---@return string? kind, function? edit
local function draw_edit(behaviour, dice, name)
  local sites, composites = {}, {}
  for _, site in ipairs(levels.sites(behaviour)) do
    sites[#sites + 1] = site.kind == "state" and site or nil
    composites[#composites + 1] = site.kind == "state" and site.part.states[1] and site.part or nil
  end
  local site, choice = sites[1] and dice:pick(sites), composites[1] and dice:integer(1, 6) or 1
  if not site then
    return nil
  elseif choice == 1 then
    local states = { site.part }
    for _, state in ipairs(site.parent.part.states) do
      states[#states + 1] = dice:chance(50) and state or nil
    end
    return "group", function(options)
      return behaviour:group_states(states, name, options)
    end
  elseif choice == 2 then
    local composite = dice:pick(composites)
    return "ungroup", function(options)
      return behaviour:ungroup_state(composite, options)
    end
  end
  local parent = choice > 3 and dice:pick(composites) or nil
  return rawequal(parent or levels.top(site).part, site.parent.part) and "stay" or parent and "into" or "out",
    function(options)
      return behaviour:move_state(site.part, tables.copy(options, { parent = parent }))
    end
end

describe("on random behaviours, grouping, ungrouping and moving", function()
  for _, features in ipairs(MIXES) do
    local seeds = features[1] and SEEDS // 2 or SEEDS
    it(
      "keep every tick as it was, or refuse and change nothing, with: " .. table.concat(features, " "),
      function()
        local done, differing = { group = 0, ungroup = 0, into = 0, out = 0, stay = 0 }, 0
        for seed = 1, seeds do
          local dice, inputs = Dice.new(-seed), random.inputs(seed, 80)
          local behaviour = drawn(seed, dice, features)
          local expected = play(behaviour, inputs)
          assert(repo:save(behaviour, { warn = false }))
          for step = 1, 12 do
            local kind, edit = draw_edit(behaviour, dice, "G" .. step)
            if not (kind and edit) then
              break
            end
            local before = behaviour:source()
            local made, message = edit {}
            local where = ("seed %d, step %d, %s: %s"):format(seed, step, kind, message)
            if made then
              assert(select(2, pcall(play, behaviour, inputs)) == expected, where)
              done[kind] = done[kind] + 1
            else
              assert.equal(before, behaviour:source(), where)
              assert.matches("%(.*%)$", message)
            end
            if not made and message:find "or use force" and dice:chance(25) then
              assert.matches("this changes how it runs", select(2, assert(edit { force = true })))
              local now = play(behaviour, inputs)
              expected, differing = now, differing + (now == expected and 0 or 1)
            end
          end
        end
        assert.is_true(
          math.min(done.group, done.ungroup, done.into, done.out) >= seeds // (features[1] and 20 or 5)
        )
        assert.is_true(differing >= seeds // 10) -- so the runs can tell
      end
    )
  end
end)

describe("on random trees, a decorator that changes nothing", function()
  it("can be put around every node with every tick as it was, and taken off with no trace", function()
    for seed = 1, SEEDS // 4 do
      local behaviour, library = random.behaviour(seed, { kind = "tree" })
      for _, used in ipairs(library) do
        assert(repo:save(used, { warn = false }))
      end
      local inputs, original, wrappers = random.inputs(seed, 40), behaviour:copy(), {}
      for node in behaviour:each_node() do
        wrappers[#wrappers + 1] = assert(behaviour:wrap_node(node, "map"))
      end
      local function calls(log)
        return (log:gsub(" in [^\n]* with ", " "))
      end
      assert(calls(play(original, inputs)) == calls(play(behaviour, inputs)), "seed " .. seed)
      for _, wrapper in ipairs(wrappers) do
        assert(behaviour:unwrap_node(wrapper))
      end
      assert.equal(original:source(), behaviour:source())
    end
  end)
end)
