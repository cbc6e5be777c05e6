local boceto = require "boceto"

local behaviours = require "boceto.behaviour"
local core = require "boceto.core"
local random_numbers = require "boceto.host.random_numbers"
local identity = require "boceto.behaviour.identity"
local ids = require "boceto.behaviour.ids"
local levels = require "boceto.behaviour.levels"
local support = require "spec.support"

local json = require "editor.json"

local function new_repository()
  return assert(
    boceto.create(support.temp_folder(), { sensors = { { "n", "number" } }, actions = { "Kick" } })
  )
end

local function machine(states, transitions, name)
  return boceto.machine { name = name or "M", states = states, transitions = transitions }
end

local function ids_of(behaviour)
  local found = {}
  for state, path in behaviour:each_state() do
    found[path] = state.id
  end
  for transition, from, to in behaviour:each_transition() do
    found[("%s>%s"):format(from.name, to.name)] = transition.id
  end
  return found
end

local function through_json(behaviour)
  return assert(json.to_behaviour(json.decode(json.encode(behaviour))))
end

describe("ids", function()
  local BASE = { A = 1, B = 2, C = 3, ["A>B"] = 4, ["B>C"] = 5 }
  local repo
  local function save(behaviour)
    assert(repo:save(behaviour, { replace = true, warn = false }))
    local stored = ids_of(assert(repo:get "M"))
    assert.same(stored, ids_of(behaviour))
    return stored
  end
  local function assert_base_with(found, ...)
    for _, new in ipairs { ... } do
      assert.is_true(found[new] >= 100000000, new)
      found[new] = nil
    end
    assert.same(BASE, found)
  end

  before_each(function()
    repo = new_repository()
    assert.same(BASE, save(machine({ "A", "B", "C" }, { { "A", "B" }, { "B", "C" } })))
  end)

  it("stay when a fresh table with more in it replaces the behaviour", function()
    local fresh = machine({ "New", "A", "B", "C" }, { { "New", "C" }, { "A", "B" }, { "B", "C" } })
    assert_base_with(save(fresh), "New", "New>C")
  end)

  it("stay when a table numbers the same states in another way", function()
    local states = { { "New", id = 1 }, { "A", id = 2 }, { "B", id = 3 }, { "C", id = 4 } }
    assert_base_with(save(machine(states, { { "#2", "#3" }, { "#3", "#4" } })), "New")
  end)

  it("stay when a sketch replaces the behaviour, and its new state has none of them", function()
    local sketch = assert(repo:sketch "?A --> ?B; ?B --> ?X")
    sketch.name = "M"
    for _, state in ipairs(sketch.states) do
      state.name = state.name:sub(2)
    end
    local found = save(sketch)
    assert.same({ 1, 2, true }, { found.A, found.B, found.X > 5 })
  end)

  it("stay when another repository's version is brought over it", function()
    local other = new_repository()
    assert(other:save(machine({ "C", "New", "B", "A" }, { { "B", "C" }, { "A", "B" } })))
    assert(repo:bring(other, "M", { replace = true }))
    assert_base_with(ids_of(repo:get "M"), "New")
  end)

  it("stay when another case, adapted, replaces it", function()
    assert(
      repo:save(machine({ "New", "C", "B", "A" }, { { "B", "C" }, { "A", "B" } }, "Case"), { warn = false })
    )
    local adapted = assert(repo:adapt("? --> ?", "Case", { name = "M" }))
    assert_base_with(save(adapted.behaviour), "New")
  end)

  it("stay through several saves of one table, with renamings between", function()
    local edited = repo:get "M"
    edited:add_state "D"
    local id = save(edited).D
    edited:rename_state("D", "E")
    edited:rename_state("A", "D")
    local found = save(edited)
    assert.same({ id, 1 }, { found.E, found.D })
  end)

  it("stay through extract and inline", function()
    local edited = repo:get "M"
    edited:add_state({ "X" }, { parent = "C" })
    edited:add_state({ "Y" }, { parent = "C" })
    edited:add_transition { "X", "Y" }
    local before = save(edited)
    assert(repo:extract("M", "C", "Part"))
    assert.same({ X = before["C/X"], Y = before["C/Y"], ["X>Y"] = before["X>Y"] }, ids_of(repo:get "Part"))
    assert(repo:inline("M", "C"))
    assert.same(before, ids_of(repo:get "M"))
  end)

  for way, pass in pairs {
    ["a script"] = function(...)
      return ...
    end,
    ["the editor"] = through_json,
  } do
    it("that were removed are not given again by " .. way, function()
      local edited = pass(repo:get "M")
      edited:remove_state "C"
      edited:remove_transition("A", "B")
      edited = pass(edited)
      edited:add_state "D"
      edited:rename_state("A", "Z")
      local found = save(pass(edited))
      assert.same({ 1, 2, true }, { found.Z, found.B, found.D > 5 })
    end)
  end

  it("are followed by transitions that call a new state by its number", function()
    local edited = repo:get "M"
    local state = edited:add_state { action = "Kick" }
    assert.equal(6, state.id)
    edited:add_transition { "A", "#6" }
    assert(repo:save(edited))
    assert.equal("#" .. state.id, repo:get("M").transitions[3].to)
    assert.not_equal(6, state.id)
  end)

  it("do not count when behaviours are compared", function()
    assert.equal(machine({ "A", {} }, { { "A", "#2" } }), machine({ "A", { id = 9 } }, { { "A", "#9" } }))
    assert.not_equal(machine({ {}, {} }, { { "#1", "#2" } }), machine({ {}, {} }, { { "#2", "#1" } }))
  end)
end)

describe("two branches that git merges", function()
  local GAME = assert(core.model { sensors = { { name = "n", type = "number" } } })

  -- Each state has a mark in its description, and each transition those of the states that it is to join.
  local function join(from, to, n)
    return { from.name, to.name, when = "n > " .. n, description = from.description .. ">" .. to.description }
  end

  local function ring(names)
    local states, transitions = {}, {}
    for i, name in ipairs(names) do
      states[i] = { name = name, description = name }
    end
    for i, state in ipairs(states) do
      transitions[i] = join(state, states[i % #states + 1], i)
    end
    return states, transitions
  end

  local function base()
    local states, transitions = ring { "A", "B", "C", "D", "E" }
    states[3].states, states[3].transitions = ring { "X", "Y", "Z" }
    return assert(identity.write(machine(states, transitions)))
  end

  local function edit(behaviour, die, mark, renames)
    local sites = levels.sites(behaviour)
    local site, other = sites[die(#sites - 1) + 1], sites[die(#sites - 1) + 1].part
    local state, level, choice = site.part, site.parent.part, die(renames and 8 or 5)
    if choice == 1 then
      behaviour:add_state({ mark, description = mark }, { parent = site.parent.parent and level })
      table.insert(level.states, die(#level.states - 1) + 1, table.remove(level.states))
    elseif choice == 2 and not state.initial then
      behaviour:remove_state(state)
    elseif choice == 3 and level.transitions[1] then
      behaviour:remove_transition(level.transitions[die(#level.transitions)])
    elseif choice == 6 then
      behaviour:rename_state(state, mark)
    elseif choice > 6 then
      local sibling = level.states[die(#level.states)]
      local name, taken = state.name, sibling.name
      behaviour:rename_state(sibling, mark)
      behaviour:rename_state(state, taken)
      behaviour:rename_state(sibling, name)
    else
      behaviour:add_transition(join(state, other, die(1000)), { position = die(#level.transitions + 1) })
    end
  end

  ---Visits each state and transition, with the mark of its level.
  local function each_part(behaviour, visit)
    for _, site in ipairs(levels.sites(behaviour)) do
      for _, list in ipairs { site.part.states, site.part.transitions } do
        for _, part in ipairs(list) do
          visit(part, site.part.description or "")
        end
      end
    end
  end

  local function afresh(behaviour)
    each_part(behaviour, function(part)
      part.id = nil
    end)
    return boceto.machine(json.decode(json.encode(behaviour)))
  end

  -- A few saves, each made in one of three ways.
  local function branch(bytes, seed, side)
    local roll = random_numbers.new(seed)
    local function die(sides)
      return roll:integer(1, sides)
    end
    for save = 1, die(2) do
      local way, behaviour = die(3), behaviours.wrap(core.read_behaviour(bytes))
      for step = 1, die(2) do
        behaviour = way == 2 and through_json(behaviour) or behaviour
        edit(behaviour, die, side .. save .. step, way ~= 3)
      end
      behaviour = way == 2 and through_json(behaviour) or way == 3 and afresh(behaviour) or behaviour
      bytes = assert(identity.write(behaviour, bytes, way ~= 3))
    end
    return bytes
  end

  it("are the same whether or not a save has to trace its parts", function()
    local original = base()
    for name, change in pairs {
      nothing = function() end,
      condition = function(behaviour)
        behaviour.transitions[1].when = "true"
      end,
      dropped = function(behaviour)
        behaviour.transitions[1].id = nil
      end,
      swapped = function(behaviour)
        local first, second = table.unpack(behaviour.transitions)
        first.id, second.id = second.id, first.id
      end,
      moved = function(behaviour)
        table.insert(behaviour.states[3].states, (assert(behaviour:remove_state "E")))
      end,
      twin = function(behaviour)
        table.insert(behaviour.transitions, behaviour:copy().transitions[1])
      end,
    } do
      local plain = behaviours.wrap(core.read_behaviour(original))
      change(plain)
      local traced = ids.detach(plain:copy())
      assert.equal(
        assert(identity.write(traced, original, true)),
        identity.write(plain, original, true),
        name
      )
    end
  end)

  it("keep a target in another level when its name passes to another state", function()
    local folder, original = support.temp_folder(), base()
    local ours, theirs =
      behaviours.wrap(core.read_behaviour(original)), behaviours.wrap(core.read_behaviour(original))
    ours:rename_state("A", "Run")
    ours:rename_state("B", "A")
    theirs:add_transition { "C/X", "/A" }
    for name, bytes in pairs { base = original, ours = identity.write(ours), theirs = identity.write(theirs) } do
      support.write(folder .. "/" .. name, bytes)
    end
    local merged =
      support.run({ "git", "merge-file", "-p", "ours", "base", "theirs" }, { cwd = folder }).stdout
    assert.equal("/Run", core.read_behaviour(merged).states[3].transitions[4].to)
    assert.equal(merged, core.write_behaviour(core.read_behaviour(merged), merged))

    local by_hand = merged:gsub('bo:to="/#1"', 'bo:to="Run"')
    local edited = behaviours.wrap(core.read_behaviour(by_hand))
    edited:rename_state("E", "F")
    assert.matches('bo:to="Run"', identity.write(edited))
    edited:rename_state("Run", "Hide")
    assert.matches('bo:to="/#1"', identity.write(edited))

    for path, level in pairs { ["/Gone"] = "M", ["/C/Gone"] = "C", Gone = "C" } do
      local broken = core.read_behaviour((merged:gsub("/#1", path)))
      assert.matches(
        ("but '%s' has no such"):format(level),
        (select(2, core.plan(broken, GAME, error, "storing")))
      )
    end
  end)

  it("leave each transition between the states that its author meant, or a file that is refused", function()
    local folder, original, sound, refused = support.temp_folder(), base(), 0, 0
    support.write(folder .. "/base", original)
    for seed = 1, tonumber(os.getenv "BOCETO_SEEDS") or 40 do
      local ours, theirs = branch(original, 2 * seed, "our"), branch(original, 2 * seed + 1, "their")
      assert.equal(ours, branch(original, 2 * seed, "our"))
      local owners = {}
      for _, bytes in ipairs { original, ours, theirs } do
        each_part(core.read_behaviour(bytes), function(part, level)
          local key = level .. part.id
          assert.equal(owners[key] or part.description, part.description, "seed " .. seed)
          owners[key] = part.description
        end)
      end
      support.write(folder .. "/ours", ours)
      support.write(folder .. "/theirs", theirs)
      local result = support.run({ "git", "merge-file", "-p", "ours", "base", "theirs" }, { cwd = folder })
      if result.status == 0 then
        local merged = assert(core.read_behaviour(result.stdout, "M.eco.xml"))
        local plan, message = core.plan(merged, GAME, error, "storing")
        if plan then
          sound = sound + 1
          for transition, from, to in behaviours.wrap(merged):each_transition() do
            assert.equal(transition.description, from.description .. ">" .. to.description, "seed " .. seed)
          end
        else
          refused = refused + 1
          assert.matches("^M.eco.xml:%d+: a transition .* has no such state", message)
        end
      end
    end
    assert.is_true(sound >= 10 and refused >= 1, ("%d sound, %d refused"):format(sound, refused))
  end)
end)
