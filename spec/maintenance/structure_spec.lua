local boceto = require "boceto"
local maintenance = require "spec.support.maintenance"
local support = require "spec.support"

local function create(...)
  local repo = assert(boceto.create(support.temp_folder() .. "/game", {
    sensors = { { "p", "boolean" }, { "q", "boolean" } },
    actions = {
      "Walk",
      "Run",
      {
        "Aim",
        parameters = { { "angle", default = 45 }, { "foe", direction = "out" }, { "hit", direction = "out" } },
        bodies = { c = "out->foe = find(angle);" },
      },
    },
  }))
  for _, behaviour in ipairs { ... } do
    assert(repo:save(behaviour, { warn = false }))
  end
  return repo
end

local function machine(states, transitions, history)
  return boceto.machine { name = "M", states = states, transitions = transitions, history = history }
end

local function tree(root)
  return boceto.tree { name = "T", root = root }
end

---The outline without its heading, on one line.
local function shape(behaviour)
  return (
    tostring(behaviour):gsub("^[^\n]*\n  ", ""):gsub("\n  ", "; "):gsub(" %(empty%)", ""):gsub(", empty", "")
  )
end

local function refused(behaviour, pattern, method, ...)
  local before = behaviour:source()
  local made, message = behaviour[method](behaviour, ...)
  assert.is_nil(made)
  assert.matches(pattern, message)
  assert.equal(before, behaviour:source())
end

local function notes_of(report)
  local lines = {}
  for i, note in ipairs(report.notes) do
    lines[i] = note.message
  end
  return table.concat(lines, "\n")
end

describe("grouping and ungrouping", function()
  it("write a '*' out only where the order of testing needs it, and put it together again", function()
    local m = machine({ "A", "B", "C", "D" }, { { "A", "B", when = "p" }, { "*", "D", when = "q" } })
    local original = m:copy()
    assert.equal("'* --> D' is written out for 'C'", select(2, m:group_states({ "A", "B" }, "G")))
    assert.equal(
      "G (initial);   A (initial);     --> B when p;   B;   * --> /D when q; C;   --> D when q; D",
      shape(m)
    )
    assert(m:ungroup_state "G")
    assert.equal(shape(original), shape(m))
  end)

  it("keep a '*' that leads into the group on both levels", function()
    local m = machine({ "A", "B", "C" }, { { "*", "B", when = "q" } })
    assert.is_nil(select(2, m:group_states({ "B", "C" }, "G")))
    assert.equal("* --> G/B when q; A (initial); G;   * --> B when q;   B (initial);   C", shape(m))
    assert(m:ungroup_state "G")
    assert.equal("* --> B when q; A (initial); B; C", shape(m))
  end)

  it("give a final state the transitions that waited for it", function()
    local m = machine(
      { { "G", description = "Fights", states = { "A", { "Done", final = "success" } } }, "B" },
      { { "G", "B", when = "succeeded() or p" }, { "G", "G", when = "failed()" } }
    )
    local _, notes = assert(m:ungroup_state "G")
    assert.equal("A (initial);   --> B when p or false; Done;   --> B; B", shape(m))
    assert.equal(
      "'G' goes, and with it its description\n'Done' is no longer final: it ended 'G'\n"
        .. "'G --> B' is written out for 'A', 'Done'\n'G --> G' is removed, since it could never fire",
      notes
    )
  end)

  it("give a group the shallow history of its level, and need it there to ungroup", function()
    local m = machine({ "A", "B", "C" }, {}, "shallow")
    assert.equal("shallow", assert(m:group_states({ "A", "B" }, "G")).history)
    assert(m:copy():ungroup_state "G")
    m:state("G").history = nil
    refused(m, "the history of the machine", "ungroup_state", "G")
  end)

  it("keep positions, and put states that would cover others below them", function()
    local m = machine { { "A", x = 0, y = 0 }, { "B", x = 201, y = 10 }, { "C", x = 500, y = 0 } }
    local original, group = m:copy(), assert(m:group_states({ "A", "B" }, "G"))
    assert.same({ 100, 5 }, { group.x, group.y })
    local moved = m:copy()
    assert(m:ungroup_state "G")
    assert.equal(original, m)
    moved:state("G").x = 400
    assert(moved:ungroup_state "G")
    assert.same({ 501, 130 }, { moved:state("B").x, moved:state("B").y })
  end)

  it("refuse what they cannot keep, with the cause and a way out", function()
    local function with(fields, transition)
      fields[1], fields.states = "G", { "A", "B" }
      return machine({ "C", fields }, { transition or { "C", "G" } })
    end
    refused(with { entry = "Walk" }, "steps of 'G' no longer run %(move them", "ungroup_state", "G")
    refused(with { history = "deep" }, "the history of 'G'.*or use force", "ungroup_state", "G")
    refused(
      with({}, { "G", "C", when = "elapsed() > 5" }),
      "elapsed%(%) in 'G %-%-> C'",
      "ungroup_state",
      "G"
    )
    refused(with({}, { "G", "Nowhere" }), "names 'Nowhere'", "ungroup_state", "G")
    refused(with {}, "holds no states", "ungroup_state", "C")
    refused(with {}, "not of one level", "group_states", { "A", "C" }, "H")
    refused(with {}, "has a state 'C' already", "group_states", { "G" }, "C")
    refused(with {}, "needs a state", "group_states", {}, "H")
    refused(
      machine { "A", { "B", final = "failure" } },
      "entering 'B' no longer ends",
      "group_states",
      { "A", "B" },
      "G"
    )
  end)

  it("reach a machine inside a tree, by a path through that tree", function()
    local t = tree { sequence = { { states = { "A", "B" } }, { states = { "A", "B" } } } }
    assert(t:group_states({ "sequence/#2/A" }, "G"))
    assert.same({ "A", "G" }, { t.root.children[1].states[1].name, t.root.children[2].states[1].name })
    refused(t, "in another machine", "move_state", "sequence/#1/B", { parent = "G" })
  end)
end)

describe("moving a state", function()
  local function fight()
    return machine({ { "G", states = { "A", "B" } }, "C", { "D", action = "Walk" } }, {
      { "G", "C", when = "p" },
      { "C", "G", when = "q" },
    })
  end

  it("out takes the composite's transitions along, and back in gives them up", function()
    local m = fight()
    assert(m:move_state "A")
    assert.equal(
      "G;   B (initial);   --> C when p; C;   --> A when q; D: Walk; A (initial);   --> C when p",
      shape(m)
    )
    local _, notes = assert(m:move_state("A", { parent = "G" }))
    assert.equal("'A --> C' is merged with 'G --> C', which does the same", notes)
    assert.equal("G (initial);   B;   A (initial);   --> C when p; C;   --> G/A when q; D: Walk", shape(m))
  end)

  it("under a transition that it did not have needs force, and then says so", function()
    local m = fight()
    refused(m, "'G %-%-> C' now applies to 'D' too %(write", "move_state", "D", { parent = "G" })
    local _, notes = assert(m:move_state("D", { parent = "G", force = true }))
    assert.equal("this changes how it runs: 'G --> C' now applies to 'D' too", notes)
  end)

  it("under a transition that it has too is refused if that would be tested earlier", function()
    local m = fight()
    m:add_transition { "D", "D", when = "q" }
    m:add_transition { "D", "C", when = "p" }
    refused(m, "'D' now tests 'G %-%-> C' before 'D %-%-> D'", "move_state", "D", { parent = "G" })
  end)

  it("into itself, or into a state that runs something, is refused even by force", function()
    refused(fight(), "inside itself", "move_state", "G", { parent = "A", force = true })
    refused(fight(), "runs something", "move_state", "C", { parent = "D", force = true })
    refused(fight(), "which was empty", "move_state", "D", { parent = "C" })
  end)
end)

describe("a node", function()
  it("keeps the fields that its new kind has, and the others are named", function()
    local t =
      tree { utility = { { "Walk", score = 2 }, { "Run", cooldown = 5, otherwise = "skipped" } }, margin = 1 }
    refused(
      t,
      "as selector, 'utility' loses margin = 1, score = 2 of 'Walk' %(",
      "convert_node",
      "utility",
      "selector"
    )
    refused(t, "loses otherwise = skipped %(", "convert_node", "cooldown", "timeout")
    refused(
      t,
      "loses duration = 5, otherwise = skipped, the child 'Run'",
      "convert_node",
      "cooldown",
      { "Walk" }
    )
    refused(t, "has no 'times'", "convert_node", "cooldown", "limit")
    refused(
      t,
      "no mode 'memory' %(use static%)",
      "convert_node",
      "utility",
      { kind = "priority", mode = "memory" }
    )
    refused(t, "did you mean 'selector'", "convert_node", "utility", "selecter")
    assert(t:convert_node("cooldown", { kind = "timeout", otherwise = false }))
    assert(t:convert_node("utility", "selector", { force = true }))
    assert.equal(tree { selector = { "Walk", { "Run", timeout = 5 } } }, t)
    assert(t:convert_node("selector", { mode = "reactive" }))
    assert(t:convert_node("selector", "sequence"))
    assert(t:convert_node("timeout", { retry = 3 }, { force = true }))
    assert(t:convert_node("loop", "loop"))
    assert.equal(tree { sequence = { "Walk", { "Run", loop = 3 } }, mode = "reactive" }, t)
  end)

  it("leaves to its wrapper what its parent chooses it by", function()
    local t = tree { utility = { { "Walk", score = 2, guard = "p", on_halt = "Run" } } }
    assert(t:wrap_node("Walk", { retry = 2 }))
    assert.equal(tree { utility = { { { "Walk", on_halt = "Run" }, retry = 2, score = 2, guard = "p" } } }, t)
    refused(t, "is a leaf", "wrap_node", "Walk", { wait = 1 })
  end)

  it("takes over all that its wrapper had", function()
    local inner = { "Walk", guard = "p or q", description = "Inner", on_halt = "Walk" }
    local t = tree {
      sequence = { { inner, invert = true, guard = "q", name = "N", description = "Outer", on_halt = "Run" } },
    }
    local _, notes = assert(t:unwrap_node "Walk")
    assert.equal("'N' goes, and with it its description\n'Walk' takes over the on_halt steps of 'N'", notes)
    inner.guard, inner.name, inner.on_halt = "q and (p or q)", "N", { "Walk", "Run" }
    assert.equal(tree { sequence = { inner } }, t)
    refused(tree { loop = true, "Walk", "Run" }, "with it its child 'Run'", "unwrap_node", "loop")
    refused(tree { sequence = { "Walk", "Run" } }, "neither wraps", "unwrap_node", "Run")
  end)
end)

describe("a repository's refactoring", function()
  it("keeps comments with their parts, has scenarios of users follow, and is undone", function()
    local user = boceto.machine { name = "User", states = { { "U", use = "M" } } }
    local repo <close> = create(machine({ "A", "B" }, { { "A", "B", when = "p" } }), user)
    local file, scenario = repo.path .. "/behaviours/M.eco.xml", repo.path .. "/tests/u.jsonl"
    support.write(file, (support.read(file):gsub("<arista ", "<!-- why -->%0")))
    support.write(scenario, '{"$behaviour": "User"}\n{"p": true, "$expect": {"active": ["U", "B"]}}\n')
    local before = maintenance.snapshot(repo.path)
    assert.equal(2, #assert(repo:group("M", { "A", "B" }, "G", { dry_run = true })).changes)
    assert.same({}, maintenance.changed(repo.path, before))
    assert(repo:group("M", { "A", "B" }, "G"))
    assert.matches('%["U", "G", "B"%]', support.read(scenario))
    assert.matches('nombre="G".*<!%-%- why %-%->%s*<arista .*</compCompuesto>%s*</nodo>', support.read(file))
    assert.equal(0, #assert(repo:move("M", "A", { parent = "G" })).changes)
    assert(repo:undo())
    assert.same({}, maintenance.changed(repo.path, before))
  end)

  it("gives what was forced the line at which it would be refused", function()
    local repo <close> =
      create(boceto.tree { name = "T", root = { kind = "loop", times = 2, children = { "Walk" } } })
    local line = select(2, repo:convert("T", "loop", "sequence")):match "xml:(%d+): "
    local report = assert(repo:convert("T", "loop", "sequence", { force = true }))
    assert.equal(assert(tonumber(line)), report.notes[1].line)
  end)

  it("minds the history that a user gives to the behaviour", function()
    local user = boceto.machine { name = "User", states = { { "U", use = "M", history = "shallow" } } }
    local repo <close> = create(machine { "A", "B" }, user)
    assert.matches(
      "changes how 'User' runs: the history of 'U'",
      select(2, repo:group("M", { "A", "B" }, "G"))
    )
    assert.matches(
      "changes how 'User' runs",
      notes_of(assert(repo:group("M", { "A", "B" }, "G", { force = true })))
    )
  end)

  it("does not rewrite a scenario to agree with a behaviour that does something else", function()
    local repo <close> = create(tree { sequence = { "Walk", "Run" } })
    local scenario = repo.path .. "/tests/t.jsonl"
    local tick = '{"$results": {"Run": "running"}, "$expect": {"active": ["sequence", "Run"]}}'
    support.write(scenario, '{"$behaviour": "T"}\n' .. tick)
    assert(repo:rename("node", "sequence", "Go", { owner = "T" }))
    assert.equal("", notes_of(assert(repo:wrap("T", "Run", { timeout = 500 }))))
    assert.matches('%["Go", "timeout", "Run"%]', support.read(scenario))
    assert.matches("now does something else", notes_of(assert(repo:wrap("T", "Walk", "loop"))))
    assert.matches('%["Go", "timeout", "Run"%]', support.read(scenario))
  end)

  it("takes a node's fields from the words of a command", function()
    local repo <close> = create(tree { sequence = { "Walk", "Run" } })
    local function command(...)
      return support.boceto { "-C", repo.path, ... }
    end
    assert.equal(0, command("wrap", "T", "Run", "always", "failure").status)
    assert.equal(0, command("convert", "T", "Walk", "action", "Aim", "--set", "args.angle=3").status)
    assert.equal(
      0,
      command("convert", "T", "sequence", "parallel", "--set", "successes=1", "--set", "guard=p").status
    )
    assert.equal(
      tree {
        parallel = { { "Aim", args = { angle = 3 } }, { "Run", always = "failure" } },
        successes = 1,
        guard = "p",
      },
      repo:get "T"
    )
    for _, setting in ipairs { "successes=few", "mode=fast", "sucesses=1", "children=Walk" } do
      assert.equal(2, command("convert", "T", "parallel", "parallel", "--set", setting).status)
    end
  end)
end)

describe("an action's parameters", function()
  local function callers()
    local m = boceto.machine {
      name = "M",
      variables = { "n" },
      states = { { "A", entry = "Aim", action = { "Aim", args = { angle = 1, foe = "n" } } } },
    }
    return create(m, tree "Walk")
  end

  local function names(repo)
    local found = {}
    for i, parameter in ipairs(repo:declaration("action", "Aim").parameters) do
      found[i] = parameter.name
    end
    return table.concat(found, " ")
  end

  it("are added with a default, or with a value for every call", function()
    local repo <close> = callers()
    assert.same({}, assert(repo:add("parameter", "far", { default = true }, { owner = "Aim" })).behaviours)
    local report =
      assert(repo:add("parameter", "speed", nil, { owner = "Aim", position = 1, value = "n + 1" }))
    assert.same({ "M" }, report.behaviours)
    assert.equal("speed angle foe hit far", names(repo))
    assert.same({ speed = "n + 1" }, repo:get("M"):state("A").entry[1].args)
    assert.equal("exists", select(3, repo:add("parameter", "far", nil, { owner = "Aim" })))
    assert.matches(
      "no position 9",
      select(2, repo:add("parameter", "x", nil, { owner = "Aim", position = 9 }))
    )
    assert.equal("type", select(3, repo:add("parameter", "x", nil, { owner = "Aim", value = "p" })))
    assert.equal("speed angle foe hit far", names(repo))
  end)

  it("are reordered in the game model alone, with a note for code", function()
    local repo <close> = callers()
    local report = assert(repo:reorder("Aim", { "hit", "foe" }))
    assert.same({ 1, "hit foe angle" }, { #report.changes, names(repo) })
    assert.matches("now takes %(hit, foe, angle%)", notes_of(report))
    assert.equal(0, #assert(repo:reorder("Aim", { "hit" })).changes)
    assert.matches("did you mean 'angle'", select(2, repo:reorder("Aim", { "angel" })))
  end)

  it("are deleted with their arguments and outputs, and by force where they write to a variable", function()
    local repo <close> = callers()
    local scenario, lines =
      repo.path .. "/tests/m.jsonl", {
        ['{"$outputs": {"Aim": {"foe": 1, "hit": 2}}}'] = '{"$outputs": {"Aim": {"hit": 2}}}',
        ['{"$outputs": {"Aim": {"hit": 2 ,"foe": 1}}}'] = '{"$outputs": {"Aim": {"hit": 2}}}',
        ['{"$outputs": {"Aim": {"foe": 1}},  "p": true}'] = '{"p": true}',
        ['{"$results": {"Aim": "running"}, "$outputs": {"Aim": {"foe": 1}}}'] = '{"$results": {"Aim": "running"}}',
        ['{"$outputs": {"Walk": {}, "Aim": {"foe": 1}}, "p": true}'] = '{"$outputs": {"Walk": {}}, "p": true}',
      }
    local before, after = '{"$behaviour": "M"}', '{"$behaviour": "M"}'
    for old, new in pairs(lines) do
      before, after = before .. "\r\n" .. old, after .. "\r\n" .. new
    end
    support.write(scenario, before)
    assert.matches(
      "c body of 'Aim' mentions 'angle'",
      notes_of(assert(repo:delete("parameter", "angle", { owner = "Aim" })))
    )
    assert.matches(
      "no longer writes 'n' in 'M'",
      select(2, repo:delete("parameter", "foe", { owner = "Aim" }))
    )
    assert(repo:delete("parameter", "foe", { owner = "Aim", force = true }))
    assert.same({ "hit", {} }, { names(repo), repo:get("M"):state("A").actions[1].args })
    assert.equal(after, support.read(scenario))
  end)
end)

describe("the nodes of a query", function()
  it("are each wrapped once, though that changes the paths of the others", function()
    local repo <close> = create(
      tree { sequence = { "Walk", { "Aim", args = { angle = "1 + 1" } }, "Walk" } },
      machine { { "S", tree = "Walk" }, { "Plain", action = "Run" } }
    )
    local before = maintenance.snapshot(repo.path)
    assert.same(
      { "M", "T" },
      assert(repo:wrap_all(repo:find "Walk()", "invert", { dry_run = true })).behaviours
    )
    assert.same({}, maintenance.changed(repo.path, before))
    assert(repo:wrap_all(repo:find "Walk()", { timeout = 5 }))
    assert(repo:wrap_all(repo:find "1", { timeout = 9 }))
    local aim = { { "Aim", args = { angle = "1 + 1" } }, timeout = 9 }
    assert.equal(tree { sequence = { { "Walk", timeout = 5 }, aim, { "Walk", timeout = 5 } } }, repo:get "T")
    assert.same({ 3, 1 }, repo:nodes("duration"):group("duration"):values "count")
    assert(repo:undo())
    assert(repo:undo())
    assert.same({}, maintenance.changed(repo.path, before))
  end)

  it("have scenarios follow, also where the wrapper is called as a node above it is", function()
    local repo <close> = create(tree { { sequence = { "Walk", "Run" } }, loop = 3 })
    local ticks = '{"$results": {"Walk": "running"}, "$expect": {"active": ["loop", "sequence", "Walk"]}}'
    support.write(repo.path .. "/tests/t.jsonl", '{"$behaviour": "T"}\n' .. ticks .. "\n")
    assert.equal("", notes_of(assert(repo:wrap_all(repo:find "Walk()", { retry = 2 }))))
    assert.equal(1, repo:test().passed)
    assert.equal("", notes_of(assert(repo:unwrap("T", "Walk"))))
    assert.equal(1, repo:test().passed)
  end)

  it("are unwrapped and converted inside one another", function()
    local repo <close> =
      create(tree { { sequence = { { sequence = { { sequence = { "Walk", "Run" } } } } } }, loop = 3 })
    assert(repo:convert_all(repo:nodes { kind = "sequence" }, "selector"))
    assert(repo:unwrap_all(repo:nodes "kind == 'selector' and children == 1"))
    assert.equal(tree { { selector = { "Walk", "Run" } }, loop = 3 }, repo:get "T")
    assert.equal(1, #repo:nodes "times > 2")
  end)

  it("lose one wrapper where both it and its child are named", function()
    local repo <close> = create(tree { { "Walk", timeout = 5 }, loop = 3 })
    assert(repo:unwrap_all(repo:nodes "depth > 1"))
    assert.equal(tree { "Walk", loop = 3 }, repo:get "T")
  end)

  it("are all left alone if one is stale, is no node, or is refused", function()
    local repo <close> =
      create(tree { { "Walk", timeout = 5 }, name = "Top", loop = 3 }, machine { { "S", action = "Walk" } })
    local stale = repo:nodes()
    assert(repo:convert("T", "Top", { loop = 4 }))
    local before = maintenance.snapshot(repo.path)
    assert.equal("conflict", select(3, repo:wrap_all(stale, "invert")))
    assert.equal("unknown", select(3, repo:wrap_all({ { behaviour = "T", path = "Walk" } }, "invert")))
    assert.matches("'S' is a state, and no node", select(2, repo:wrap_all(repo:find "Walk()", "invert")))
    assert.matches("is a leaf", select(2, repo:convert_all(repo:nodes(), "invert", { force = true })))
    assert.error_matches(function()
      repo:unwrap_all(repo:behaviours())
    end, "row 1 lacks a behaviour or a path")
    assert.same({}, maintenance.changed(repo.path, before))
  end)
end)
