local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local maintenance = require "spec.support.maintenance"
local part_paths = require "boceto.behaviour.paths"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 10
local KINDS = { "hybrid", "tree", "machine", "hybrid", "plain" }

local FEATURES = { "constants", "events", "regions", "precedence", "settle", "markers" }

local function drawn(seed, name, features)
  local repo =
    assert(boceto.create(support.temp_folder() .. "/game", random.model(seed, { features = features })))
  local behaviour, library =
    random.behaviour(seed, { kind = KINDS[seed % #KINDS + 1], name = name or "Main", features = features })
  assert(repo:transaction(function()
    for _, each in ipairs(library) do
      assert(repo:save(each, { warn = false }))
    end
    assert(repo:save(behaviour, { warn = false }))
    assert(repo:save(boceto.machine { name = "Bystander", states = { "Idle" } }, { warn = false }))
  end))
  return repo
end

---Every call of an action with its arguments, every halt, and each tick's status and variables.
---`names` gives what things are called now; the log keeps their first names.
local function play(repo, seed, names, with_states)
  local function now(name)
    return names[name] or name
  end
  local log, sensors, actions, input = {}, {}, {}, nil
  for _, action in ipairs(random.model().actions) do
    local name = action.name
    actions[now(name)] = {
      run = function(_, args, first)
        local given = tables.map(action.parameters or {}, function(parameter)
          return tostring(args[parameter.name])
        end)
        log[#log + 1] = ("%s(%s) %s"):format(name, table.concat(given, ", "), first)
        tables.copy(input.outputs[name] or {}, args)
        return input.results[name] or nil
      end,
      halt = function()
        log[#log + 1] = "halt " .. name
      end,
    }
  end
  local inputs = random.inputs(seed, 40)
  local function sense()
    for name, value in pairs(input.sensors) do
      sensors[now(name)] = value
    end
  end
  input = inputs[1]
  sense()
  local program = assert(repo:compile(now "Main"))
  local agent = assert(program:agent { sensors = sensors, actions = actions })
  for _, each in ipairs(inputs) do
    input = each
    sense()
    for _, event in ipairs(input.events) do
      pcall(agent.send, agent, now(event)) -- an event that it never reads is unknown to it
    end
    log[#log + 1] = agent:tick(input.elapsed)
    for _, name in ipairs { "n", "_own", "score", "alert" } do
      local known, value = pcall(agent.get, agent, now(name))
      known = known and value and value ~= 0 -- a team variable that it never mentions is unknown, and so unset
      log[#log + 1] = known and ("%s = %s"):format(name, value) or nil
    end
    log[#log + 1] = with_states and #agent:active() or nil
  end
  return log
end

local function paths(repo, wanted)
  local found = {}
  for _, site in ipairs(part_paths.sites(assert(repo:get "Main"))) do
    found[#found + 1] = (site.kind == "state" or site.kind == "node") and wanted(site.part) and site.path
      or nil
  end
  return found
end

---"Main" uses "Inner" twice, in one of the ways that variables can be passed.
local function host(seed)
  local dice = Dice.new(-seed)
  local function reference(name)
    local args =
      dice:pick { {}, { n = "n" }, { n = "n + x", flag = "p" }, { n = "score", _own = "n", foe = 2 } }
    args = KINDS[seed % #KINDS + 1] ~= "plain" and args or {} -- which has no variables
    return { name = name, use = "Inner", args = tables.copy(args), share = dice:chance(40) or nil }
  end
  local definition = { name = "Main", variables = { { "n", default = 2 }, { "_own" } } }
  if dice:chance(50) then
    definition.states = { reference "One", reference "Two" }
    definition.transitions = { { "One", "Two", when = "p and q" }, { "Two", "One", when = "r or failed()" } }
    return boceto.machine(definition)
  end
  local first = tables.copy({ guard = "p or q", on_halt = "Hide" }, reference "One")
  definition.root =
    { [dice:pick { "priority", "sequence", "selector" }] = { first, { scope = true, reference "Two" } } }
  return boceto.tree(definition)
end

---Runs `body` in a transaction that is then taken back.
local function trying(repo, body)
  return assert(repo:transaction(body, { dry_run = true }))
end

local function files_of(report)
  return tables.map(report.changes, function(change)
    return change.file
  end)
end

describe("on random behaviours,", function()
  it("renaming everything leaves the trace the same, and touches only the files of users", function()
    local spellings = { "%s2", "the %s", "%s`s ñ", "%s<&>'" }
    for seed = 1, SEEDS do
      local repo <close> = drawn(seed)
      local names, dice, things = {}, Dice.new(seed), {}
      local expected, before = play(repo, seed, {}, true), maintenance.snapshot(repo.path)
      for kind, list in pairs {
        sensor = "sensors",
        action = "actions",
        message = "messages",
        ["team-variable"] = "team",
      } do
        for _, declaration in ipairs(repo.model[list]) do
          things[declaration.name] = kind
        end
      end
      for _, name in ipairs(repo:names()) do
        things[name] = name ~= "Bystander" and "behaviour" or nil
      end
      assert(repo:transaction(function()
        for _, name in ipairs(tables.keys(things)) do
          local users = { [name] = things[name] == "behaviour" or nil }
          names[name] = dice:pick(spellings):format(name)
          for _, use in ipairs(assert(repo:uses(things[name], name))) do
            users[use.behaviour] = true
          end
          users[names[name]], users[name] = users[name], nil
          local report = assert(repo:rename(things[name], name, names[name]))
          assert.same(tables.keys(users), report.behaviours)
        end
      end))
      assert.same(expected, play(repo, seed, names, true), "seed " .. seed)
      assert.is_nil(tables.position(maintenance.changed(repo.path, before), "behaviours/Bystander.eco.xml"))
    end
  end)

  it("extracting a part, and inlining it again, leave the trace the same", function()
    local done = 0
    for seed = 1, SEEDS * 3 // 2 do
      local repo <close> = drawn(seed, nil, seed > SEEDS and FEATURES or nil)
      local expected, dice = play(repo, seed, {}), Dice.new(seed)
      local candidates = paths(repo, function(part)
        return not part.use and (part.kind or part.tree or part.states[1])
      end)
      for _ = 1, math.min(4, #candidates) do
        local path = table.remove(candidates, dice:integer(1, #candidates))
        local where = ("seed %d, %s"):format(seed, path)
        trying(repo, function()
          local report, message = repo:extract("Main", path, "Taken")
          if not report then
            assert(message:find "crosses the border" or message:find "asks about a state", where .. message)
            return
          end
          assert.same({ "behaviours/Main.eco.xml", "behaviours/Taken.eco.xml" }, files_of(report))
          assert.same(expected, play(repo, seed, {}), where)
          local reference = paths(repo, function(part)
            return part.use == "Taken"
          end)
          assert.same({ "behaviours/Main.eco.xml" }, files_of(assert(repo:inline("Main", reference[1]))))
          assert.same(expected, play(repo, seed, {}), where)
          done = done + 1
        end)
      end
    end
    assert.is_true(done >= 2 * SEEDS)
  end)

  it("inlining every reference leaves the trace the same", function()
    local done = 0
    for seed = 1, SEEDS * 3 // 2 do
      local repo <close> = drawn(seed, "Inner", seed > SEEDS and FEATURES or nil)
      assert(repo:save(host(seed), { warn = false }))
      local expected = play(repo, seed, {})
      trying(repo, function()
        for _ = 1, 8 do
          local path = paths(repo, function(part)
            return part.use
          end)[1]
          if not path then
            break
          end
          local report, message = repo:inline("Main", path)
          if not report then
            assert.matches("shares these variables further", message)
            break
          end
          assert.same(expected, play(repo, seed, {}), ("seed %d, %s"):format(seed, path))
          done = done + 1
        end
      end)
    end
    assert.is_true(done >= 3 * SEEDS // 2)
  end)
end)
