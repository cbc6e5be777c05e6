-- Messages about many files tell each cause once, with a count, and nothing is lost to those who ask.
local boceto = require "boceto"
local summary = require "boceto.host.summary"
local support = require "spec.support"

local MANY = 30

local function count_lines(text)
  return select(2, text:gsub("[^\n]+", ""))
end

describe("many messages", function()
  local repo

  local function run(...)
    return support.boceto { "-C", repo.path, ... }
  end

  ---Writes copies of a behaviour that differ in their names and in what they use.
  local function multiply(prefix, count, used)
    local template = support.read(repo.path .. "/behaviours/Template.eco.xml")
    for i = 1, count do
      local text = template:gsub("Template", prefix .. i):gsub("Base", used(i))
      support.write(("%s/behaviours/%s%d.eco.xml"):format(repo.path, prefix, i), text)
    end
  end

  local function base()
    return "Base"
  end

  before_each(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", { sensors = { { "seen", "boolean" } } }))
    assert(
      repo:save(
        boceto.machine { name = "Base", states = { "A" }, transitions = { { "A", "A", when = "seen" } } }
      )
    )
    assert(
      repo:save(boceto.machine { name = "Template", states = { { "A", use = "Base" } } }, { warn = false })
    )
  end)

  it("about a chain of references name the behaviour that first passes the limit #plain", function()
    multiply("C", 199 + MANY, function(i)
      return i == 1 and "Base" or "C" .. i - 1
    end)
    multiply("Above", MANY, function()
      return "C220"
    end)
    local wanted =
      "^[^\n]*'C200' has more than 200 levels[^\n]*\n  … and 59 more like it %(BOCETO_VERBOSE=1 shows them all%)\n"
    assert.matches(wanted .. "$", run("search", "?").stderr)
    assert.matches(wanted .. "$", run("list").stderr)
    local checked = run "check"
    assert.matches(wanted, checked.stdout:match "[^\n]*%[limit%].*")
    assert.matches("60 errors", checked.stderr)

    local heard = 0
    assert(repo:search {
      sketch = "?",
      on_problem = function()
        heard = heard + 1
      end,
    })
    local verbose = support.run { "env", "BOCETO_VERBOSE=1", support.program, "-C", repo.path, "list" }
    assert.same(
      { 60, 60, 60 },
      { heard, count_lines(verbose.stderr), count_lines(run("list", "--json").stderr) }
    )
  end)

  it("about a cycle, or about the users of one broken behaviour, tell it once", function()
    multiply("Ring", MANY, function(i)
      return "Ring" .. i % MANY + 1
    end)
    multiply("User", MANY, base)
    support.output { "sed", "-i", "s/seen/other/", repo.path .. "/game.gm.xml" }
    support.output { "mkdir", repo.path .. "/tests" }
    for i = 1, MANY do
      support.write(
        ("%s/tests/%d.jsonl"):format(repo.path, i),
        ('{"$behaviour": "User%d"}\n{"$expect": {"status": "running"}}\n'):format(i)
      )
    end
    local wanted =
      "^[^\n]*no sensor 'seen'[^\n]*\n  … and 31 more[^\n]*\n[^\n]*a cycle[^\n]*\n  … and 29 more[^\n]*\n$"
    assert.matches(wanted, run("list").stderr)
    assert.equal(3, count_lines(run("check").stdout))
    assert.matches("^FAIL [^\n]*no sensor 'seen'[^\n]*\n  … and 29 more.*30 failed", run("test").stdout)
  end)

  it("are summed up in refusals", function()
    multiply("User", MANY, base)
    local _, message, code = repo:delete("behaviour", "Base")
    assert.same({ 22, "used" }, { count_lines(message), code })
    assert.matches("\n… and 11 more [^\n]*\nwhat is in use", message)
    assert.equal(32, count_lines(run("delete", "behaviour", "Base", "--json").stderr))
    message = select(2, repo:declare { sensors = { { "seen", "number" } } })
    assert.matches(
      "^[^\n]*'Base' would break[^\n]*\n  … and 31 more like it[^\n]*\nnothing is changed",
      message
    )
  end)

  it("about unreadable files keep the one that seems to hold a missing name", function()
    for i = 1, MANY do
      support.write(("%s/behaviours/Torn%d.eco.xml"):format(repo.path, i), "<a")
    end
    assert.matches(
      "^[^\n]*\n  … and 28 more[^\n]*\n[^\n]*Torn7.eco.xml[^\n]*\n[^\n]*no behaviour 'Torn7'",
      select(2, repo:get "Torn7")
    )
    assert.equal(3, count_lines(select(2, repo:rename("sensor", "seen", "new"))))
  end)

  it("from a script's saves end with a count", function()
    local script =
      support.write(support.temp_folder() .. "/warn.lua", "for i = 1, 99 do repo.on_warning('W' .. i) end")
    assert.matches("^W1\n.*\nW30\n… and 69 more [^\n]*\n$", run("run", script).stderr)
  end)

  it("leave a rare cause in sight, and a few messages as they are", function()
    local list = {}
    for i = 1, 50 do
      list[i] =
        { message = ("%d.xml:%d: 'B%d' lacks '%s'"):format(i, i, i, i == 40 and "y" or "x"), name = "B" .. i }
    end
    assert.same(
      { list[1].message, "  … and 48 more like it (BOCETO_VERBOSE=1 shows them all)", list[40].message },
      summary.lines(list)
    )
    assert.equal(10, #summary.lines(table.move(list, 1, 10, 1, {})))
  end)
end)
