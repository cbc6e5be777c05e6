local boceto = require "boceto"
local core = require "boceto.core"
local merge = require "boceto.refactor.merge"
local merging = require "spec.support.merging"
local sequences = require "boceto.refactor.merge.sequences"
local support = require "spec.support"
local text = require "boceto.behaviour.text"

local read = merging.read

---The file of an outline, as an edit of another file.
local function file_of(outline, over)
  local value, faults = text.read(outline, "outline")
  assert(value, faults[1] and faults[1].message)
  if over then
    text.inherit(value, read(over))
  end
  return value.sensors and assert(core.write_model(value, over)) or merging.save(value, over)
end

---An outline after replacements, which come in pairs.
local function edit(outline, replacements)
  for i = 1, #replacements, 2 do
    local first, last = outline:find(replacements[i], 1, true)
    assert(first, replacements[i])
    outline = outline:sub(1, first - 1) .. replacements[i + 1] .. outline:sub(last + 1)
  end
  return outline
end

local function merged_bytes(base, ours, theirs)
  return assert(merge.write(assert(boceto.merge(base and read(base), read(ours), read(theirs)))))
end

local function shown(bytes)
  return (text.print(read(bytes)))
end

local function merged(outline, ours, theirs)
  local base = file_of(outline)
  return merged_bytes(base, file_of(edit(outline, ours), base), file_of(edit(outline, theirs), base))
end

local function fields_of(bytes)
  local found = {}
  for i, conflict in ipairs(merge.conflicts(read(bytes))) do
    found[i] = conflict.path .. ":" .. conflict.field
  end
  return found
end

local function taken(bytes, side)
  local value = read(bytes)
  assert(merge.take(value, side))
  return shown(assert(merge.write(value)))
end

local function merges(outline, ours, theirs, both)
  assert.equal(shown(file_of(edit(outline, both))), shown(merged(outline, ours, theirs)))
end

---Taking a side has to give that side, since no other edit was made.
local function clashes(outline, ours, theirs, fields)
  local bytes = merged(outline, ours, theirs)
  assert.same(fields, fields_of(bytes))
  assert.equal(shown(file_of(edit(outline, ours))), taken(bytes, "ours"))
  assert.equal(shown(file_of(edit(outline, theirs))), taken(bytes, "theirs"))
  assert.equal(bytes, file_of(shown(bytes), bytes))
end

local GUARD = [[
machine Guard
  variable rage: number
  variable spare: boolean
  Patrol (initial): Walk (speed = 1)
    --> Chase when rage > 1
  Chase: Run
    --> Patrol when lost
    --> Rest when tired
  Rest: Sit
  Fight
    Aim (initial): Look
    Fire: Shoot
  Idle: Sit
]]

local TREE = [[
tree Hunt
  sequence
    Look
    selector
      Walk (speed = 1)
      Run
    timeout 100
      Shoot
    Sit
]]

local MODEL = [[
model Game
  sensor near: boolean
  action Walk
    parameter speed: number
    body lua:
      | a()
      | b()
      | c()
  action Run  -- Fast
]]

describe("#plain a merge keeps both sides' edits:", function()
  it("additions to one list, ours first, and equal ones once", function()
    local function adding(...)
      return { "  Idle: Sit\n", "  Idle: Sit\n" .. table.concat { ... } }
    end
    local a, b, c = "  Hide: Duck\n", "  Flee: Run\n", "  Call: Shout\n"
    merges(GUARD, adding(a, b), adding(b, c), adding(a, b, c))
    merges(
      TREE,
      { "Run\n", "Run\n      Hop\n" },
      { "Run\n", "Run\n      Fly\n" },
      { "Run\n", "Run\n      Hop\n      Fly\n" }
    )
  end)

  it("a renamed state and a new transition or question", function()
    local rename = { "--> Rest", "--> Sleep", "Rest:", "Sleep:" }
    local use = { "Idle: Sit\n", "Idle: Sit\n    --> Rest when active('Rest')\n" }
    local both = { "--> Rest", "--> Sleep", "Rest:", "Sleep:", use[1], (use[2]:gsub("Rest", "Sleep")) }
    merges(GUARD, rename, use, both)
    merges(GUARD, use, rename, both)
  end)

  it("a renamed variable and an edit of the condition that reads it", function()
    local rename, use =
      { "rage:", "fury:", "rage >", "fury >" }, { "rage > 1", "rage > 2", "lost", "rage < 0" }
    local both = { "rage:", "fury:", "rage > 1", "fury > 2", "lost", "fury < 0" }
    merges(GUARD, rename, use, both)
    merges(GUARD, use, rename, both)
  end)

  it("a moved state and a new transition from it", function()
    merges(
      GUARD,
      { "  Idle: Sit\n", "    Idle: Sit\n" },
      { "Idle: Sit\n", "Idle: Sit\n    --> Rest when tired\n" },
      { "  Idle: Sit\n", "    Idle: Sit\n      --> /Rest when tired\n" }
    )
  end)

  it("a node that is wrapped, moved or of a new kind, and an edit in it", function()
    local faster = { "speed = 1", "speed = 2" }
    local wrap = { "Walk (speed = 1)", "cooldown 5\n        Walk (speed = 1)" }
    merges(TREE, wrap, faster, { wrap[1], wrap[2], faster[1], faster[2] })
    local move = { "      Walk (speed = 1)\n", "", "Sit\n", "Sit\n    Walk (speed = 1)\n" }
    merges(TREE, faster, move, { move[1], "", move[3], "Sit\n    Walk (speed = 2)\n" })
    merges(TREE, { "selector", "parallel" }, faster, { "selector", "parallel", faster[1], faster[2] })
  end)

  it("rearrangements that keep apart, and arguments by their names", function()
    local first, last =
      { "    Look\n", "", "Run\n", "Run\n    Look\n" },
      { "    Sit\n", "", "    timeout", "    Sit\n    timeout" }
    merges(TREE, first, last, { first[1], "", first[3], first[4], last[1], "", last[3], last[4] })
    merges(TREE, { "= 1", "= 2" }, { "= 1", "= 1, x = 3" }, { "= 1", "= 2, x = 3" })
  end)

  it("lines of one body, and a declaration that is renamed and described", function()
    merges(MODEL, { "a()", "x()" }, { "b()", "y()" }, { "a()", "x()", "b()", "y()" })
    merges(MODEL, { "Run", "Dash" }, { "Fast", "Quick" }, { "Run", "Dash", "Fast", "Quick" })
  end)

  it("and no more, in a level that another tool has numbered anew", function()
    local ours = edit(GUARD, { "  Chase: Run", "  New: Hop\n  Chase: Run" })
    local base = file_of(GUARD)
    local bytes = merged_bytes(base, file_of(ours), file_of(edit(GUARD, { "Run", "Dash" }), base))
    assert.equal(shown(file_of(edit(ours, { "Run", "Dash" }))), shown(bytes))
  end)

  it("comments and foreign attributes that are added, changed and removed", function()
    local function marked(bytes, mark)
      return (
        bytes
          :gsub('(\n *)(<nodo id="1")', "%1" .. mark .. '%1%2 tint="red"', 1)
          :gsub('<nodo id="3"', "<!-- old -->%0", 1)
      )
    end
    local base = marked(file_of(GUARD), "<!-- first -->")
    local ours =
      file_of(edit(GUARD, { "Patrol (", "Round (", "> Patrol", "> Round" }) .. "  Hide: Duck\n", base)
    local theirs = file_of(GUARD .. "  Flee: Run\n", base)
    theirs = edit(theirs, { "first", "second", '"red"', '"blue"', "<!-- old -->", "" })
    theirs = theirs:gsub('<nodo id="%d%d%d+"', "<!-- new -->%0")
    for _, bytes in ipairs { merged_bytes(base, ours, theirs), merged_bytes(base, theirs, ours) } do
      assert.same({ "second", "new" }, sequences.split(bytes, "<!%-%- (%a+) %-%->"))
      assert.same({ "blue" }, sequences.split(bytes, 'tint="(%a+)"'))
      assert.equal("Round", read(bytes).states[1].name)
    end
  end)

  it("and a file's bytes, where the other side changed nothing", function()
    for _, path in
      ipairs(
        sequences.split(
          support.output { "find", "spec/frozen/1.1", "-name", "*.eco.xml", "-o", "-name", "*.gm.xml" },
          "[^\n]+"
        )
      )
    do
      local bytes = support.read(path)
      assert.equal(bytes, merged_bytes(bytes, bytes, bytes), path)
    end
  end)
end)

describe("#plain a conflict, which either side can win:", function()
  it("one field, or one argument", function()
    clashes(
      GUARD,
      { "> 1", "> 2", "= 1", "= 2" },
      { "> 1", "> 3", " (speed = 1)", "" },
      { "Patrol:args.speed", "Patrol --> Chase:when" }
    )
    clashes(GUARD, { "> Rest", "> Idle" }, { "> Rest", "> Fight/Fire" }, { "Chase --> Idle:to" })
    clashes(MODEL, { "b()", "x()" }, { "b()", "y()" }, { "actions/Walk:bodies.lua" })
  end)

  it("two new names", function()
    clashes(
      GUARD,
      { "rage:", "a:", "rage >", "a >" },
      { "rage:", "b:", "rage >", "b >" },
      { "variables/a:name" }
    )
    clashes(GUARD, { "> Rest", "> A", "Rest:", "A:" }, { "> Rest", "> B", "Rest:", "B:" }, { "A:name" })
  end)

  it("a removal against an edit or a new use", function()
    local remove = { "    --> Rest when tired\n", "", "  Rest: Sit\n", "" }
    clashes(GUARD, remove, { "Rest: Sit", "Rest: Lie" }, { "Rest:removed" })
    clashes(GUARD, { "Idle: Sit\n", "Idle: Sit\n    --> Rest\n" }, remove, { "Rest:removed" })
    local bytes = merged(GUARD, { "  variable spare: boolean\n", "" }, { "lost", "spare" })
    assert.same({ "variables/spare:removed" }, fields_of(bytes))
  end)

  it("two different additions of one name", function()
    local function adding(lines)
      return { "  Idle: Sit\n", "  Idle: Sit\n" .. lines }
    end
    clashes(
      GUARD,
      adding "  Flee: Walk (speed = 1)\n    --> Rest when tired\n",
      adding "  Flee: Walk (speed = 5)\n    --> Rest when lost\n",
      { "Flee:actions", "Flee --> Rest:removed", "Flee --> Rest:removed" }
    )
    clashes(GUARD, adding "  Flee: Run\n", adding "  Flee: Run\n    exit: Sit\n", { "Flee:exit" })
    clashes(GUARD, adding "  End (empty)\n", adding "  End (final success, empty)\n", { "End:final" })
    local function hide(parameter)
      return { "Fast\n", "Fast\n  action Hide\n    parameter " .. parameter .. "\n" }
    end
    clashes(MODEL, hide "at: vec2", hide "time: number", { "actions/Hide:parameters" })
    local ours, theirs = file_of(GUARD .. "  Hide: Duck\n"), file_of(GUARD .. "  Flee: Run\n")
    assert.equal(shown(theirs), taken(merged_bytes(nil, ours, theirs), "theirs"))
    assert.equal(ours, merged_bytes(nil, ours, ours))
  end)

  it("a state that another was typed over, against an edit", function()
    local over = { "Rest when tired", "Sleep when dark", "Rest: Sit", "Sleep: Lie" }
    assert.same(
      { "Rest:removed" },
      fields_of(merged(GUARD, over, { "Rest: Sit", "Rest: Sit\n    exit: Look" }))
    )
    merges(
      GUARD,
      { "> Rest", "> Nap", "Rest: Sit", "Nap: Lie" },
      { "tired", "worn" },
      { "> Rest", "> Nap", "Rest: Sit", "Nap: Lie", "tired", "worn" }
    )
  end)

  it("a declaration that went while a bare one came, against an edit", function()
    local bare = MODEL .. "  action Sleep\n"
    local bytes = merged(bare, { "Sleep", "Explode" }, { "Sleep", "Sleep  -- Lies down" })
    assert.same({ "actions/Sleep:removed" }, fields_of(bytes))
  end)

  it("two names for a group of the same states", function()
    local function group(name)
      return { "  Rest: Sit", "  " .. name .. "\n    Rest (initial): Sit" }
    end
    clashes(GUARD, group "Out", group "Hurt", { "Out:name" })
  end)

  it("two initial states", function()
    local function initial(name)
      return { "Patrol (initial)", "Patrol", name .. ":", name .. " (initial):" }
    end
    clashes(GUARD, initial "Rest", initial "Idle", { "Idle:initial" })
  end)

  it("two kinds, types, orders or places", function()
    clashes(
      TREE,
      { "Look", "wait 5" },
      { "Look", "Peek" },
      { "sequence/wait:action", "sequence/wait:duration", "sequence/wait:kind" }
    )
    clashes(
      GUARD,
      { "rage: number", "rage: number = 2" },
      { "rage: number", "rage: symbol" },
      { "variables/rage:default", "variables/rage:type" }
    )
    clashes(
      TREE,
      { "    Look\n", "", "Sit\n", "Sit\n    Look\n" },
      { "    Sit\n", "", "Look\n", "Look\n    Sit\n" },
      { "sequence:order.children" }
    )
    local two = GUARD .. "  Other\n    One (initial): Hop\n"
    clashes(
      two,
      { "  Idle: Sit\n", "    Idle: Sit\n" },
      { "  Idle: Sit\n", "", "Hop\n", "Hop\n    Idle: Sit\n" },
      { "Fight/Idle:place" }
    )
  end)

  it("two bodies, or two wrappers", function()
    clashes(
      GUARD .. "  Last (empty)\n",
      { "Last (empty)", "Last: use Hunt" },
      { "Last (empty)", "Last\n    In (initial): Hop" },
      { "Last:states", "Last:use" }
    )
    clashes(
      TREE,
      { "Look", "cooldown 5\n      Look" },
      { "Look", "limit 2\n      Look" },
      { "sequence:children" }
    )
    clashes(TREE, { "timeout 100\n      Shoot", "Shoot" }, { "100", "200" }, { "sequence:children" })
  end)

  it("a removal or a new kind that would leave a node with the wrong number of children", function()
    clashes(TREE, { "    Look\n", "" }, { "Look", "limit 2\n      Look" }, { "sequence:children" })
    clashes(
      TREE,
      { "timeout 100", "parallel", "Shoot", "Shoot\n      Hop" },
      { "timeout 100", "limit 2" },
      { "sequence/parallel:children", "sequence/parallel:kind", "sequence/parallel:times" }
    )
  end)

  it("a cycle of moves", function()
    local two = "machine M\n  S (initial): Hop\n  A\n    A1 (initial): Hop\n  B\n    B1 (initial): Hop\n"
    local b_in_a = { "  B\n    B1", "    B\n      B1" }
    local a_in_b = {
      "  A\n    A1 (initial): Hop\n",
      "",
      "B1 (initial): Hop\n",
      "B1 (initial): Hop\n    A\n      A1 (initial): Hop\n",
    }
    clashes(two, b_in_a, a_in_b, { ":states" })
  end)

  it("leaves the other edits in whichever is taken", function()
    local bytes = merged(
      TREE,
      { "Look", "cooldown 5\n      Look", "= 1", "= 2" },
      { "Look", "limit 2\n      Look", "Sit\n", "Sit\n    Hop\n" }
    )
    for side, wrapper in pairs { ours = "cooldown 5", theirs = "limit 2" } do
      local both = edit(TREE, { "Look", wrapper .. "\n      Look", "= 1", "= 2", "Sit\n", "Sit\n    Hop\n" })
      assert.equal(shown(file_of(both)), taken(bytes, side))
    end
  end)

  it("one name for two parts, and edits that do not link together", function()
    assert.same(
      { "New_2:name" },
      fields_of(merged(GUARD, { "Idle:", "New:" }, { "  Fight\n", "  New: Hop\n  Fight\n" }))
    )
    local bytes = merged(GUARD, { "rage:", "lust:", "rage >", "lust >" }, { "lost", "lust" })
    assert.same({ "variables/rage:name" }, fields_of(bytes))
    bytes = merged(GUARD, { "spare:", "x:" }, { "rage:", "x:", "rage >", "x >" })
    assert.matches("x: number\n  variable x_2: boolean.*when x > 1", taken(bytes, "theirs"))
    local random = edit(TREE, { "selector", "selector (mode = random)" })
    bytes = merged(random, { " (mode = random)", "" }, { "Run", "Run () (weight = 2)" })
    assert.same({ "sequence/selector/Run:fault" }, fields_of(bytes))
  end)

  it("stays through a later merge, beside a new one over the same field", function()
    local base = merged(GUARD, { "> 1", "> 2" }, { "> 1", "> 3" })
    local ours, theirs = read(base), read(base)
    ours.transitions[1].when, theirs.transitions[1].when = "rage > 4", "rage > 5"
    local value = assert(boceto.merge(read(base), ours, theirs))
    assert.same({ when = '"rage > 3"', ["when#2"] = '"rage > 5"' }, value.transitions[1].conflicts)
  end)

  it("is left as it was if theirs is malformed", function()
    for field, theirs in pairs { when = "{", states = '"x"', nothing = "1", place = '"Nowhere"', name = "[1]" } do
      local value = read(file_of(GUARD))
      value.states[2].conflicts = { [field] = theirs }
      local before = merge.write(value)
      assert.is_nil((merge.settle(value, merge.conflicts(value)[1], "theirs")), field)
      assert.equal(before, merge.write(value))
      assert.is_true(merge.settle(value, merge.conflicts(value)[1], "ours"))
    end
  end)
end)

describe("#plain two random lines of edits", function()
  local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 24
  local base, lines = merging.base(), {}
  setup(function()
    for seed = 1, SEEDS do
      local ours, theirs = merging.edited(base, seed, "ours"), merging.edited(base, seed, "theirs")
      lines[seed] = { ours = ours, theirs = theirs, facts = merging.expected(base, ours, theirs) }
    end
  end)

  it("merge to both sides' edits and nothing else, or to conflicts that can be settled", function()
    local clean = 0
    for seed, line in ipairs(lines) do
      local bytes = merged_bytes(base, line.ours, line.theirs)
      if fields_of(bytes)[1] then
        assert.not_matches("conflict", taken(bytes, "ours") .. taken(bytes, "theirs"))
      else
        clean = clean + 1
        assert.same(line.facts, merging.facts(read(bytes)), "seed " .. seed)
        assert(core.plan(read(bytes), merging.game, nil, "storing"))
      end
    end
    assert.is_true(clean >= 0.75 * SEEDS and clean < SEEDS, clean .. " were clean")
  end)

  it("do the same in plain git, where a file that is refused at its line counts as a conflict", function()
    local folder, clean = support.temp_folder { base = base }, 0
    for seed, line in ipairs(lines) do
      support.write(folder .. "/ours", line.ours)
      support.write(folder .. "/theirs", line.theirs)
      local result = support.run({ "git", "merge-file", "-p", "ours", "base", "theirs" }, { cwd = folder })
      if result.status == 0 then
        local value, message = merge.read(result.stdout, "M.eco.xml")
        message = message or select(2, core.plan(value, merging.game, nil, "storing"))
        if message then
          assert.matches("^M.eco.xml:%d+: ", message)
        else
          clean = clean + 1
          assert.same(line.facts, merging.facts(value), "seed " .. seed)
        end
      end
    end
    assert.is_true(clean >= 0.4 * SEEDS, clean .. " were clean")
  end)

  it("conflict in plain git where one moves a part, and the other moves or removes it", function()
    local function after(method, ...)
      local behaviour = read(base)
      assert(behaviour[method](behaviour, ...))
      return merging.save(behaviour, base)
    end
    local ours = after("move_state", "C3", { parent = "F", force = true })
    for _, theirs in ipairs { after("remove_state", "C3"), after("move_state", "C3", { force = true }) } do
      local folder = support.temp_folder { base = base, ours = ours, theirs = theirs }
      assert.equal(1, support.run({ "git", "merge-file", "ours", "base", "theirs" }, { cwd = folder }).status)
    end
  end)
end)
