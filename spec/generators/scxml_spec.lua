local boceto = require "boceto"
local scxml = require "spec.import.scxml"
local support = require "spec.support"
local traces = require "boceto.run.trace"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 30
local EVENTS = { "knock", "hit", "hit.hard" }

local function repository()
  return scxml.repository {
    sensors = { { "is near", "boolean" }, { "range", "number" } },
    events = { { "knock", fields = { "amount" } }, "hit", "hit.hard" },
    actions = { { "Say it", parameters = { "n" } }, { "Look", parameters = { { "n", direction = "out" } } } },
    messages = { "Help" },
  }
end

---A machine that does not settle, with regions, history and transitions between any levels.
local function random_machine(seed)
  math.randomseed(seed)
  local names, levels, said = {}, {}, 0
  local function pick(list)
    return list[math.random(#list)] or nil
  end
  local function say()
    said = said + 1
    return pick {
      false,
      { { "Say it", args = { n = said .. " + x % 3" } } },
      { { set = "x", value = "x - 1" } },
    }
  end
  local function fill(level, depth, regions)
    level.states, level.transitions, level.regions = {}, {}, regions
    level.history = not regions and pick { false, false, "shallow", "deep" } or nil
    levels[#levels + 1] = level
    for i = 1, math.random(2, 3) do
      names[#names + 1] = "State " .. #names
      level.states[i] = { name = names[#names], entry = say(), exit = say() }
      if depth < 3 and (regions or math.random(3) == 1) then
        fill(level.states[i], depth + 1, not regions and pick { true, false } or nil)
      else
        level.states[i].actions = say()
      end
    end
    return level
  end
  local machine = fill({ name = "M" .. seed, variables = { "x" }, precedence = pick { "inner", false } }, 1)
  for _, level in ipairs(levels) do
    for i = 1, 3 do
      level.transitions[i] = {
        from = pick(level.states).name,
        to = math.random(5) > 1 and pick(names) or nil,
        on = pick(machine.precedence and { false, "knock", "hit", "*" } or { false, "knock", "hit.hard" }),
        when = pick { false, "`is near`", "range > 1 or not `is near`", ("active('%s')"):format(pick(names)) },
        actions = say(),
      }
    end
  end
  return boceto.machine(machine)
end

---What a machine says and where it is over 30 ticks. An export is driven as the manual tells.
local function play(repo, name, seed, is_export)
  local log, world = {}, {}
  local agent = assert(assert(repo:compile(name)):agent {
    sensors = {
      ["is near"] = function()
        return world.near
      end,
      range = function()
        return world.range
      end,
    },
    actions = {
      ["Say it"] = function(_, args)
        log[#log + 1] = args.n
      end,
    },
  })
  math.randomseed(seed)
  for _ = 1, 30 do
    world = { near = math.random(2) == 1, range = math.random(3) }
    local events = { EVENTS[math.random(5)] }
    if is_export then
      table.insert(events, 1, "tick.run")
      table.insert(events, "tick.step")
    end
    for _, event in ipairs(events) do
      agent:send(event)
    end
    agent:tick(1)
    log[#log + 1] = scxml.configuration(agent:leaves()):gsub("State ", "State")
  end
  return log
end

---Writes a machine's export to a file.
---@return string? path, string? message
local function export(repo, name)
  local files, message = repo:generate("scxml", name)
  return files and support.write(support.temp_folder() .. "/" .. next(files), files[next(files)]), message
end

describe("the generator scxml", function()
  it("exports random machines that behave the same when imported", function()
    local repo <close>, other, stranger = repository(), repository(), repository()
    for seed = 1, SEEDS do
      local name = "M" .. seed
      assert(repo:save(random_machine(seed)))
      local path, expected = assert(export(repo, name)), play(repo, name, seed)
      assert(other:import(path))
      assert.same(expected, play(other, name, seed), name)
      support.write(path, (support.read(path):gsub(' bo:precedence="%a+"', ""))) -- leaves what the standard says
      assert(stranger:import(path))
      assert.same(expected, play(stranger, name, seed, true), name)
    end
  end)

  it("lets an outer transition win on just the events that it shares with an inner one", function()
    local repo <close> = repository()
    local inner = { { "B", "B", on = { "knock", "hit" } } }
    assert(repo:save(boceto.machine {
      name = "M",
      states = { { "A", states = { "B" }, transitions = inner } },
      transitions = { { "A", "A", on = "knock", when = "range > 1" } },
    }))
    local written = [[cond="!((_event.name === 'knock') &amp;&amp; range &gt; 1)" event="knock hit"]]
    assert.matches(written, support.read(assert(export(repo, "M"))), 1, true)
  end)

  it("exports delays, cancels, fields, constants and the end of a level", function()
    local repo <close>, other = repository(), repository()
    local ring = { send = "knock", args = { amount = "pause / 2" }, delay = "pause * 2" }
    local waiting = {
      "Waiting",
      entry = { ring, { send = "hit.hard", delay = 0.5 }, { cancel = "hit.hard" } },
      states = { "Idle", { "Woken", final = "success" } },
      transitions = { { "Idle", "Woken", on = "knock", when = "knock.amount == 25" } },
    }
    assert(repo:save(boceto.machine {
      name = "M",
      settle = true,
      constants = { pause = 50 },
      states = { waiting, "Hurt", "Done" },
      transitions = { { "Waiting", "Hurt", on = "hit.hard" }, { "Waiting", "Done", when = "succeeded()" } },
    }))
    assert.same({}, assert(other:import(assert(export(repo, "M")))).notes)
    for _, home in ipairs { repo, other } do
      local agent, seen = assert(assert(home:compile "M"):agent()), {}
      for i, elapsed in ipairs { 0, 99, 1 } do
        agent:tick(elapsed)
        seen[i] = scxml.configuration(agent:leaves())
      end
      assert.same({ "Idle", "Idle", "Done" }, seen)
    end
  end)

  it("brings a constant back as one, with its range, unless the document has come to assign it", function()
    local repo <close> = repository()
    assert(repo:save(boceto.machine {
      name = "M",
      constants = { { "pause", value = 50, min = -0.5, max = 90 }, { "shy", value = false } },
      variables = { "x" },
      states = { { "A", entry = { set = "x", value = "pause", guard = "shy" } } },
    }))
    local path = assert(export(repo, "M"))
    local function imported()
      local other <close> = repository()
      assert(other:import(path))
      return tostring(assert(other:get "M"))
    end
    assert.matches(
      "constant shy: boolean = false\n  constant pause: number = 50 (max = 90, min = -0.5)",
      imported(),
      1,
      true
    )
    support.write(path, (support.read(path):gsub('location="x"', 'location="pause"')))
    assert.matches("variable pause: number = 50", imported(), 1, true)
  end)

  it("keeps awkward names apart, and text as text", function()
    local repo <close> = repository()
    local prose = 'a "b" <c> & --> ]]>\nd -'
    assert(repo:save(boceto.machine {
      name = "M",
      description = prose,
      variables = { { "class", default = "'\\</data>\n" }, "A" },
      states = { { "A", description = prose }, "<&>", "守る", "In" },
      transitions = { { "A", "In", on = "knock", when = "class ~= '''' and knock.amount > A" } },
    }))
    local path = assert(export(repo, "M"))
    support.output { "xmllint", "--noout", path }
    assert.matches(
      [[cond="class_2 !== '\'' &amp;&amp; _event.data.amount &gt; A_2"]],
      support.read(path),
      1,
      true
    )
    local other <close> = repository()
    assert.same({}, assert(other:import(path)).notes)
    assert.equal("'\\</data>\n", assert(other:get "M").variables[1].default)
  end)

  it("names what it cannot express, at its place", function()
    local repo <close> = repository()
    for feature, state in pairs {
      ["a tree in a state"] = { tree = "Say it" },
      ["the output 'n'"] = { entry = "Look" },
      ["a receive"] = { entry = { receive = "Help" } },
      ["'knock.amount' outside a transition"] = { entry = { "Say it", args = { n = "knock.amount" } } },
    } do
      state.name = "A"
      assert(repo:save(boceto.machine { name = "M", states = { state } }, { replace = true }))
      local _, message = export(repo, "M")
      assert.matches("M%.eco%.xml:%d+: SCXML cannot express " .. feature:gsub("%p", "%%%0"), message)
    end
  end)

  it(
    "exports a wait for an event but not for its longer names, and a final state that is never left",
    function()
      local repo <close>, other = repository(), repository()
      assert(repo:save(boceto.machine {
        name = "M",
        variables = { "x" },
        states = { "A", { "B", final = "success", exit = { set = "x", value = 1 } } },
        transitions = { { "A", "B", when = "hit" } },
      }))
      assert.same({}, assert(other:import(assert(export(repo, "M")))).notes)
      local agent = assert(assert(other:compile "M"):agent())
      for _, step in ipairs { { "hit.hard", "A" }, { "hit", "B" } } do
        agent:send(step[1])
        agent:tick(0)
        assert.same({ step[2], 0 }, { agent:active()[1], agent:get "x" })
      end
    end
  )
end)

describe("an export that is imported elsewhere", function()
  it("keeps handles, and the defaults of fields and parameters", function()
    local fields = {
      { name = "amount", type = "number", default = -0.5 },
      { name = "by", type = "handle" },
      { name = "kind", type = "symbol", default = "it's <hot>" },
      { name = "sure", type = "boolean", default = true },
    }
    local parameters = { { name = "at", type = "handle" }, { name = "power", type = "number", default = 2 } }
    local source <close> = scxml.repository {
      sensors = { { "foe", "handle" } },
      events = { { "hit", fields = fields } },
      actions = { { "Aim it", parameters = parameters } },
    }
    assert(source:save(boceto.machine {
      name = "M",
      variables = { { "last", "handle" } },
      states = { { "A", entry = { set = "last", value = "foe" } }, { "B", entry = "Aim it" } },
      transitions = { { "A", "B", on = "hit", when = "hit.amount < 0 and hit.by == last" } },
    }))
    local folder = support.temp_folder(assert(source:generate("scxml", { "M" })))
    local fresh <close> = scxml.repository {}
    assert.same({}, assert(fresh:import(folder .. "/M.scxml")).notes)
    assert.same(fields, fresh:declaration("sensor", "hit").fields)
    assert.same(source:declaration("action", "Aim it"), fresh:declaration("action", "Aim it"))
    assert.same(
      { "handle", "handle" },
      { fresh:declaration("sensor", "foe").type, fresh:get("M").variables[1].type }
    )
    assert.same({ "B" }, assert(fresh:trace("M", { { hit = true } }))[1].active)
  end)
end)

describe("an export that is imported into an empty repository", function()
  ---The leaves, the calls and some variables, over inputs.
  local function story(repo, name, inputs, variables)
    local tracer, told = assert(repo:tracer(name)), {}
    traces.calls(tracer)
    for i, input in ipairs(inputs) do
      local leaves = assert(tracer:step(input)).leaves
      told[i] = { scxml.configuration(leaves):gsub(" ", ""):lower(), traces.calls(tracer) }
      for _, variable in ipairs(variables) do
        table.insert(told[i], tracer.agent:get(variable))
      end
    end
    return told
  end

  local function imported(source, names)
    local folder, fresh = support.temp_folder(assert(source:generate("scxml", names))), scxml.repository {}
    for _, name in ipairs(names) do
      assert.same({}, assert(fresh:import(("%s/%s.scxml"):format(folder, name))).notes)
    end
    return fresh
  end

  it("plays as each machine of the stealth game does", function()
    local machines = { Guard = { "spot", "suspicion" }, Elite = { "leg" }, Boss = { "pain" }, Thief = {} }
    local folder = support.temp_folder() .. "/stealth"
    support.copy("repositories/stealth", folder)
    local source <close> = assert(boceto.open(folder))
    local fresh <close> = imported(source, { "Guard", "Elite", "Boss", "Thief" })
    math.randomseed(1)
    local function pick(...)
      return (select(math.random(select("#", ...)), ...))
    end
    local function place()
      return { math.random(0, 12), math.random(0, 12) }
    end
    local inputs = {}
    for i = 1, 600 do
      local event = pick(
        { noise = { at = place() } },
        { hit = { amount = 12 } },
        { Alert = { at = place() } }
      )
      inputs[i] = i % 4 > 0 and {}
        or {
          here = place(),
          chest = place(),
          position = { ["1"] = place(), ["*"] = place() },
          beat = { ["0"] = place(), ["*"] = place() },
          sees = { ["1"] = pick(true, false), ["*"] = false },
          target = pick(1, 1, 2),
          health = pick(100, 100, 100, 50, 50, 20, 0),
          carrying = pick(true, false),
          ["$dt"] = pick(100, 500, 900),
          ["$results"] = { Walk = pick("running", "success"), Open = pick("running", "failure") },
          ["$events"] = { pick(event, nil, nil) },
        }
    end
    for name, variables in pairs(machines) do
      assert.same(story(source, name, inputs, variables), story(fresh, name, inputs, variables), name)
    end
  end)

  it("keeps vectors wherever they are, and whom mail is for and from", function()
    local source <close> = scxml.repository {
      sensors = { { "cost", "number", parameters = { { "to", "vec3" }, "load" } } },
      events = { { "hit", fields = { { "at", "vec2", default = { 7, -8 } } } } },
      messages = { { "Come", fields = { { "to", "vec2" } } } },
    }
    local function set(variable, value)
      return { set = variable, value = value }
    end
    assert(source:save(boceto.machine {
      name = "M",
      constants = { { "home", value = { 1, -2, 3 } } },
      variables = { { "spot", "vec2", default = { 4, 5 } }, "n" },
      states = { { "A", actions = { set("spot", "vec2(spot.y, spot.x)"), set("n", "n + cost(home, 2)") } } },
      transitions = {
        {
          from = "A",
          on = "hit",
          actions = { set("n", "hit.at.y"), { send = "Come", args = { to = "spot" }, to = 2 } },
        },
        { from = "A", on = "Come", action = set("n", "Come.from") },
      },
    }))
    local fresh <close> = imported(source, { "M" })
    local inputs =
      { { cost = { ["1,-2,3,2"] = 10 } }, { hit = true }, { ["$events"] = { { Come = { from = 3 } } } } }
    assert.same(story(source, "M", inputs, { "spot", "n" }), story(fresh, "M", inputs, { "spot", "n" }))
    assert.same(source:get("M").transitions[1].actions[2].to, fresh:get("M").transitions[1].actions[2].to)
    assert.same(source:declaration("message", "Come"), fresh:declaration("message", "Come"))
  end)
end)
