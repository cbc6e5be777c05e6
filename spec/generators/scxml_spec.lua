local boceto = require "boceto"
local scxml = require "spec.import.scxml"
local support = require "spec.support"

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
    local repo <close>, other = repository(), repository()
    for seed = 1, SEEDS do
      local name = "M" .. seed
      assert(repo:save(random_machine(seed)))
      assert(other:import(assert(export(repo, name))))
      assert.same(play(repo, name, seed), play(other, name, seed, true), name)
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

  it("refuses a vector by name, but not one that is only an event's unread field", function()
    local repo <close> = scxml.repository {
      sensors = { { "here", "vec2" } },
      constants = { { "home", value = { 1, 2 } } },
      events = { { "hit", fields = { { "at", "vec2" }, "amount" } } },
      actions = { { "Go", parameters = { { "to", "vec2" } } } },
    }
    local function exported(transition)
      transition.from, transition.on = "A", "hit"
      local machine = boceto.machine { name = "M", states = { "A" }, transitions = { transition } }
      assert(repo:save(machine, { replace = true }))
      return export(repo, "M")
    end
    assert.matches("_event.data.amount", support.read(assert(exported { when = "hit.amount > 1" })), 1, true)
    for name, transition in pairs {
      here = { when = "here.y > 1" },
      home = { when = "home.y > 1" },
      ["hit.at"] = { when = "hit.at.y > 1" },
      to = { action = "Go" },
    } do
      assert.matches(
        ("cannot express the vector '%s'"):format(name),
        select(2, exported(transition)),
        1,
        true
      )
    end
  end)

  it("names what it cannot express, at its place", function()
    local repo <close> = repository()
    for feature, state in pairs {
      ["a tree in a state"] = { tree = "Say it" },
      ["the output 'n'"] = { entry = "Look" },
      ["a message to the team"] = { entry = { send = "Help" } },
      ["a message from the team"] = { entry = { receive = "Help" } },
      ["elapsed()"] = { exit = { "Say it", args = { n = "elapsed()" } } },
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
