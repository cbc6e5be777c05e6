-- Seeded statecharts, on the runtime and on XState.
--
-- For an event, XState passes over a state's transitions if any region inside it has one, where SCXML lets them
-- compete. So a transition with no target has an event of its own, and a state between two levels of regions
-- has none. With no event, XState does not take the leaves in the order written, so only first regions have such
-- transitions. A history marker is aimed at only from outside its level, where its record cannot narrow the domain.
local Dice = require "boceto.host.random_numbers"
local boceto = require "boceto"
local dkjson = require "dkjson"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local TOOLS = os.getenv "BOCETO_TOOLS" or support.root .. "/.tools"
local SEEDS, TICKS = tonumber(os.getenv "BOCETO_SEEDS") or 60, 20
local EVENTS = { "a", "b", "c" }

local function holds(outer, state)
  return state.path:sub(1, #outer.path + 1) == outer.path .. "/"
end

-- A chart in the form that xstate.mjs reads, and its states by name.
local function draw_chart(dice)
  local all, named, parents, notes = {}, {}, {}, 0
  local function steps()
    notes = notes + 1
    return { { note = notes }, dice:chance(10) and { raise = dice:pick(EVENTS) } or nil }
  end
  local function add(parent, state)
    state.name = "S" .. #all + 1
    state.path, state.edges = parent and parent.path .. "/" .. state.name or "", {}
    all[#all + 1], named[state.name], parents[state] = state, state, parent
    return state
  end
  local function any(test)
    local found = {}
    for i = 2, #all do
      found[#found + 1] = test(all[i]) and all[i] or nil
    end
    return found[1] and dice:pick(found)
  end
  local function grow(parent, depth)
    local state = add(parent, parent and { entry = steps(), exit = steps() } or {})
    if depth > 0 and (not parent or dice:chance(parent.regions and 85 or 50)) then
      state.regions, state.states = dice:chance(40) or nil, {}
      for i = 1, dice:integer(2, 3) do
        state.states[i] = grow(state, depth - 1)
      end
      state.initial = not state.regions and dice:pick(state.states).name or nil
      if parent and dice:chance(40) then
        local default = any(function(other)
          return holds(state, other) and not other.marker
        end)
        local marker = add(state, { marker = dice:pick { "shallow", "deep" } })
        marker.edges[1], state.states[#state.states + 1] = { to = { default.name } }, marker
      end
    end
    return state
  end
  local function draw_edge(source, on)
    local edge = { steps = steps(), on = on }
    edge.flag = (not edge.on or dice:chance(30)) and dice:pick { "p", "q" } or nil
    edge.active = dice:chance(15) and any(function(other)
      return not other.marker
    end).name or nil
    edge.inside = source.states and not source.regions and dice:chance(25) or nil
    local around = edge.inside and source or dice:chance(70) and parents[source] or all[1]
    local function fits(other)
      local level = parents[other]
      return holds(around, other) and not (other.marker and (level == source or holds(level, source)))
    end
    local target = any(fits)
    local second = not target.marker
      and dice:chance(40)
      and any(function(other)
        local level = parents[other]
        while not holds(level, target) do
          level = parents[level]
        end
        local apart = other ~= target and not holds(other, target) and not holds(target, other)
        return apart and level.regions and fits(other) and not other.marker
      end)
    edge.to = { target.name, second and second.name or nil }
    return edge
  end
  local chart, in_region, late = grow(nil, dice:integer(2, 4)), {}, {}
  for i = 2, #all do
    local state = all[i]
    local parent = parents[state]
    in_region[state] = parent.regions or in_region[parent]
    late[state] = late[parent] or parent.regions and parent.states[1] ~= state
    local between = in_region[state]
      and any(function(other)
        return other.regions and (other == state or holds(state, other))
      end)
    for _ = 1, state.marker and 0 or dice:integer(0, parent.regions and 1 or 3) do
      local on = not between and dice:chance(80) and dice:pick(EVENTS) or nil
      state.edges[#state.edges + 1] = (on or not late[state]) and draw_edge(state, on) or nil
    end
    if not (state.states or state.marker) and dice:chance(30) then
      table.insert(state.edges, { on = "look", steps = steps() })
    end
  end
  return chart, named
end

local function steps_of(steps)
  return tables.map(steps or {}, function(step)
    return step.raise and { send = step.raise } or { "Note", args = { what = step.note } }
  end)
end

-- Each transition is paid for from an allowance, so that no chart spins.
local function level_of(holder, named)
  local level = { regions = holder.regions, states = {}, transitions = {} }
  for i, state in ipairs(holder.states or {}) do
    level.states[i] = tables.copy(level_of(state, named), {
      name = state.name,
      marker = state.marker,
      initial = holder.initial == state.name or nil,
      entry = steps_of(state.entry),
      exit = steps_of(state.exit),
    })
    for _, edge in ipairs(state.edges) do
      local transition =
        { from = state.name, on = edge.on, inside = edge.inside, actions = steps_of(edge.steps) }
      transition.to = edge.to
        and tables.map(edge.to, function(name)
          return named[name].path
        end)
      if not state.marker then
        local active = edge.active and ("active('%s')"):format(named[edge.active].path)
        transition.when = ("spent < allowance and %s and %s"):format(edge.flag or "true", active or "true")
        table.insert(transition.actions, { set = "spent", value = "spent + 1" })
      end
      table.insert(level.transitions, transition)
    end
  end
  return level
end

-- An event that a chart never mentions takes no step, so none is sent.
local function draw_ticks(dice, heard)
  local ticks = {}
  for i = 1, TICKS do
    local events = heard[1] and { dice:pick(heard), dice:chance(50) and dice:pick(heard) or nil } or {}
    ticks[i] = { allowance = 8 * i, p = dice:chance(20), q = dice:chance(20), events = events }
  end
  return ticks
end

local function play(program, ticks)
  local sensors, notes = {}, {}
  local function note(_, args)
    notes[#notes + 1] = ("%d"):format(args.what)
    return "success"
  end
  tables.copy(ticks[1], sensors)
  local agent = assert(program:agent { sensors = sensors, actions = { Note = note } })
  local lines = tables.map(ticks, function(tick)
    tables.copy(tick, sensors)
    for _, event in ipairs(tick.events) do
      agent:send(event)
    end
    agent:tick(10)
    local leaves = tables.map(agent:leaves(), function(path)
      return path[#path]
    end)
    local line = table.concat(notes, " ") .. "; " .. table.concat(leaves, " ")
    notes = {}
    return line
  end)
  assert.equal(0, agent:lost())
  agent.crowd:close()
  return lines
end

describe("random statecharts #plain", function()
  it("enter, leave and act as on XState, tick for tick", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), {
      name = "Charts",
      sensors = { { "p", "boolean" }, { "q", "boolean" }, { "allowance", "number" } },
      events = { "look", table.unpack(EVENTS) },
      actions = { { "Note", parameters = { "what" } } },
      queue = 256,
    }))
    local cases, machines, programs = {}, {}, {}
    for seed = 1, SEEDS do
      local dice = Dice.new(seed)
      local chart, named = draw_chart(dice)
      local options = { name = "Chart" .. seed, precedence = "inner", settle = true, variables = { "spent" } }
      machines[seed] = boceto.machine(tables.copy(level_of(chart, named), options))
      programs[seed] = assert(repo:compile(machines[seed]))
      cases[seed] = { chart = chart, ticks = draw_ticks(dice, programs[seed].events) }
    end
    local output = support.output(
      { "node", "spec/runtime/xstate.mjs", TOOLS },
      { stdin = dkjson.encode(cases) }
    )
    local expected = dkjson.decode(output)
    for seed, machine in ipairs(machines) do
      for tick, line in ipairs(play(programs[seed], cases[seed].ticks)) do
        if line ~= expected[seed][tick] then
          local text = "%s\ntick %d: %s\nXState: %s\nruntime: %s"
          error(
            text:format(machine, tick, dkjson.encode(cases[seed].ticks[tick]), expected[seed][tick], line),
            0
          )
        end
      end
    end
  end)
end)
