local boceto = require "boceto"
local dkjson = require "dkjson"
local library = require "spec.queries.library"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

describe("a diff", function()
  local repo
  setup(function()
    repo = library()
  end)

  ---The lines under the heading, after an edit.
  local function after(name, edit)
    local new = repo:get(name)
    edit(new)
    return (tostring(boceto.diff(repo:get(name), new)):gsub("^[^\n]*\n", ""))
  end

  it("ignores ids, positions, the order of states and the spacing of conditions", function()
    assert.equal(
      "",
      after("Guard", function(guard)
        guard:state("Done").id, guard:state("Done").x = 40, 7
        guard.states[2], guard.states[3] = guard.states[3], guard.states[2]
        guard.transitions[2].when = "waiting( Order )>(goal)"
      end)
    )
  end)

  it("shows a renamed state once, and not in its transitions", function()
    assert.equal(
      "  ~ state Round: renamed from Patrol",
      after("Guard", function(guard)
        assert(guard:rename_state("Patrol", "Round"))
      end)
    )
  end)

  it("shows conditions, targets, steps and what came and went", function()
    assert.equal(
      table.concat({
        "  ~ state Patrol/South: exit: Rest => (none)",
        "  + state Sleep (actions: Rest)",
        "  ~ transition Patrol --> Done: to: Attack => Done",
        "  ~ transition * --> Patrol/South: when: waiting(Order) > goal => alarm",
        "  - transition Patrol/North --> Patrol/South when `hit points` > 1 and `hit points` < 9",
      }, "\n"),
      after("Guard", function(guard)
        guard:state("South").exit, guard:state("Patrol").transitions = {}, {}
        guard:add_state { "Sleep", action = "Rest" }
        guard.transitions[1].to, guard.transitions[2].when = "Done", "alarm"
      end)
    )
  end)

  it("shows the order of transitions only where one state tests both", function()
    local function swap(machine)
      machine.transitions[1], machine.transitions[2] = machine.transitions[2], machine.transitions[1]
      return machine
    end
    assert.equal("  ~ transition Patrol --> Attack: now after * --> Patrol/South", after("Guard", swap))
    local loop = boceto.machine { states = { "A", "B" }, transitions = { { "A", "B" }, { "B", "A" } } }
    assert.equal(0, #boceto.diff(loop, swap(loop:copy())))
  end)

  it("shows the nodes of trees", function()
    assert.equal(
      table.concat({
        "  - node sequence/send (kind: send; message: alarm)",
        "  ~ node sequence/Aim: args.at: spare => 3",
        "  ~ node sequence/Aim: now after sequence/wait",
      }, "\n"),
      after("Fight", function(fight)
        fight:remove_node "send"
        fight:move_node("Aim", { position = 2 }).args.at = 3
      end)
    )
  end)

  it("shows declarations, with only the lines of a body that changed", function()
    local function model(body, sensor, first, second)
      local parameters = { { first, "number" }, { second, "number" } }
      return {
        sensors = { { sensor, "number" } },
        actions = { { "Kick", bodies = { c = body }, parameters = parameters } },
      }
    end
    assert.equal(
      "game model\n  ~ action Kick: bodies.c\n      - b;\n      + x;\n"
        .. "  ~ parameter Kick/p: now after q\n  ~ sensor far: renamed from near",
      tostring(boceto.diff(model("a;\nb;\nc;", "near", "p", "q"), model("a;\nx;\nc;", "far", "q", "p")))
    )
  end)

  it("is empty for a copy of a random behaviour, and finds any one edit where it was made", function()
    local edits = 0
    for seed = 1, 15 do
      local old = random.behaviour(seed, { depth = 2 })
      assert.equal(0, #boceto.diff(old, old:copy()))
      for _, each in ipairs { "each_state", "each_node", "each_transition" } do
        local new, found = old:copy(), {}
        for part in new[each](new) do
          found[#found + 1] = part
        end
        if found[1] then
          found[seed * 7 % #found + 1].description, edits = "edited", edits + 1
          local differences = boceto.diff(old, new)
          assert.equal(1, #differences, seed .. "\n" .. tostring(differences))
          assert.equal("edited", differences[1].after)
        end
      end
    end
    assert.is_true(edits > 20)
  end)

  it("compares repositories, files and names on the command line", function()
    local folder = support.copy(repo.path)
    assert.same(
      { stdout = "", stderr = "", status = 0 },
      support.boceto { "diff", "--exit-code", repo.path, folder }
    )
    local nested = folder .. "/behaviours/Nested.eco.xml"
    support.write(nested, (support.read(nested):gsub('"Nested"', '"Deep"')))
    local result = support.boceto { "diff", "--exit-code", repo.path, folder }
    assert.same(
      { "behaviour Deep\n  ~ behaviour: renamed from Nested\n", 1 },
      { result.stdout, result.status }
    )
    result = support.boceto { "-C", repo.path, "diff", "Nested", nested, "--json" }
    assert.equal("Deep", dkjson.decode(result.stdout)[1].after)
    result = support.boceto { "diff", nested, folder }
    assert.matches("a behaviour cannot be compared with a repository", result.stderr)
    assert.equal(2, support.boceto({ "diff", nested }).status)
  end)

  it("finds the same in two repositories, whichever of them has an index", function()
    local function edited(folder)
      local path = folder .. "/behaviours/%s.eco.xml"
      support.write(path:format "Torn", "<<<<<<< ours\n")
      support.write(path:format "Twin", support.read(path:format "Fight"))
      return path
    end
    local old, new = support.copy(repo.path), support.copy(repo.path)
    local _, path = edited(old), edited(new)
    os.remove(path:format "Twin")
    os.rename(path:format "Guard", path:format "Moved")
    support.write(path:format "Nested", (support.read(path:format "Nested"):gsub('"Nested"', '"Nosted"')))
    local results = {}
    for i, indexed in ipairs { {}, { old }, { new }, { old, new } } do
      support.output { "rm", "-rf", old .. "/.boceto", new .. "/.boceto" }
      for _, folder in ipairs(indexed) do
        support.boceto { "-C", folder, "list" }
      end
      results[i] = support.boceto { "diff", old, new }
      assert.same(results[1], results[i])
      assert.is_true(i > 1 or not (support.exists(old .. "/.boceto") or support.exists(new .. "/.boceto")))
    end
    local headings = results[1].stdout:gsub("\n  [^\n]*", "")
    assert.equal("behaviour Fight\nbehaviour Nosted\n", headings)
    assert.matches("  ~ behaviour: renamed from Nested\n", results[1].stdout, 1, true)
    for _, place in ipairs { old .. "/behaviours/Torn", old .. "/behaviours/Twin", new .. "/behaviours/Torn" } do
      assert.matches(place .. ".eco.xml:", results[1].stderr, 1, true)
    end
  end)

  it("compares many behaviours in workers, in order, and sees what is staged", function()
    local folders = { support.copy(repo.path), support.copy(repo.path) }
    local expected, bytes = {}, support.read(repo.path .. "/behaviours/Fight.eco.xml")
    for i = 1, 70 do
      local name = ("Z%02d"):format(i)
      for side, folder in ipairs(folders) do
        local text = bytes:gsub('nombre="Fight"', ('nombre="%s"'):format(name), 1)
        support.write(("%s/behaviours/%s.eco.xml"):format(folder, name), text .. (" "):rep(side))
      end
    end
    local old <close> = assert(boceto.open(folders[1]))
    local new <close> = assert(boceto.open(folders[2]))
    assert.same({}, boceto.diff(old, new))
    local drafts = {}
    for i, name in ipairs { "Guard", "Z07", "Z08" } do
      drafts[i] = new:get(name)
      drafts[i].description = "Edited"
      table.move(boceto.diff(old:get(name), drafts[i]), 1, 1, i, expected)
    end
    local found = new:view({ behaviours = drafts }, function()
      return boceto.diff(old, new)
    end)
    assert.same(expected, found)
    assert.equal(3, #found)
  end)

  it("serves git, for files that are changed, added, removed, renamed or torn", function()
    local folder = support.copy(repo.path)
    local function git(...)
      local env = { GIT_CONFIG_GLOBAL = "/dev/null", GIT_CONFIG_NOSYSTEM = "1" }
      return support.output(
        { "git", "-c", "user.name=spec", "-c", "user.email=spec@example.invalid", ... },
        { cwd = folder, env = env }
      )
    end
    git("init", "-q")
    git("config", "diff.boceto.command", support.quote(support.program) .. " diff --")
    support.write(folder .. "/.gitattributes", "*.xml diff=boceto\n")
    git("add", "*.xml")
    assert.matches("behaviour Nested\n  + behaviour (kind: tree)\n", git("diff", "--cached"), 1, true)
    git("commit", "-qm", "Start")

    local copy <close> = assert(boceto.open(folder))
    assert(copy:declare { sensors = { { "near", "boolean" } } })
    git("mv", "behaviours/Guard.eco.xml", "./-a b.eco.xml")
    support.write(
      folder .. "/-a b.eco.xml",
      (support.read(folder .. "/-a b.eco.xml"):gsub('"Done"', '"Over"'))
    )
    git("rm", "-q", "behaviours/Nested.eco.xml")
    support.write(folder .. "/behaviours/Fight.eco.xml", "<<<<<<< ours\n")
    local text = git("diff", "-M", "HEAD")
    for _, expected in ipairs {
      "a/behaviours/Guard.eco.xml b/-a b.eco.xml\nbehaviour Guard\n  ~ state Over: renamed from Done\n",
      "\nb/behaviours/Fight.eco.xml:1: ",
      "  - state Inner/Only (initial",
      "game model\n  + sensor near (type: boolean)\n",
    } do
      assert.matches(expected, (text:gsub("actions: Walk; ", "")), 1, true)
    end
  end)
end)
