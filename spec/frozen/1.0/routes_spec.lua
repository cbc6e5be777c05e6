-- A program written against the editor's routes of 1.0. Never edit this folder: mend Boceto instead.
local editor = require "spec.support.editor"
local support = require "spec.support"

local function names(rows)
  local found = {}
  for i, row in ipairs(rows) do found[i] = row.name end
  return table.concat(found, " ")
end

describe("a client of the routes of 1.0 #plain", function()
  local folder = support.copy(support.root .. "/spec/frozen/1.0/repository")
  local server, classic

  local function call(route, params)
    return (assert(server:call(route, params)))
  end

  setup(function()
    server = editor.start(editor.install { ["page/index.html"] = "" }, folder)
    classic = call("behaviours.get", { name = "Classic" }).behaviour
  end)

  teardown(function()
    local _ <close> = server
  end)

  it("searches and checks", function()
    assert.equal("Classic", call("suggest.search", { text = "needs no extension" }).hits[1].name)
    assert.equal("Classic", call("suggest.explain", { behaviour = classic, hit = "Classic" }).found.behaviour.name)
    assert.equal("Seek", call("suggest.adapt", { behaviour = classic, hit = "Classic" }).behaviour.states[1].name)
    assert.equal("Idle", call("suggest.insert", { behaviour = classic, hit = "Idle" }).behaviour.states[3].use)
    assert.same({}, call("suggest.duplicates", { name = "Classic" }))
    assert.is_string(call("findings.of", { behaviour = classic })[1].code)
    assert.same({ { join = "and", left = "gap", comparator = "<", right = "2" } }, call("conditions.read", { text = "gap<2" }).rows)
    assert.equal("near", call("conditions.names")[1].text)
    assert.equal("cycle", select(3, server:call("references.check_use", { user = "Classic", use = "Sentry" })))
  end)

  it("steps, and plays a match", function()
    local run = call("stepping.start", { behaviour = classic })
    assert.same({ "Rest", "Walk" }, call("stepping.step", { id = run.id, input = { gap = 4 } }).actions)
    assert.equal(0, call("stepping.seek", { id = run.id, position = 0 }).position)
    assert.same({ "Seekers" }, call("match.choices").teams)
    local match = call("match.start", { behaviour = classic, west = "", east = "Idle" })
    assert.is_table(call("match.advance", { id = match.id, ticks = 1 }).frame)
  end)

  it("follows a log", function()
    support.output({ support.program, "trace", "Classic", "--inputs", "-", "--log", "game.log" }, { cwd = folder, stdin = '{"gap": 4}\n' })
    local log = call("log.start", { behaviour = classic, path = "game.log" })
    assert.equal(1, call("log.seek", { id = log.id, position = 1 }).position)
  end)

  it("writes a generator, and generates", function()
    local text = 'return { generate = function(job) return { ["a.txt"] = job.behaviours[1].name } end }'
    call("generators.create", { name = "mine" })
    call("generators.save", { name = "mine", text = text, base = call("generators.source", { name = "mine" }).text })
    assert.matches("mine", names(call "generators.list"))
    assert.matches("mine", table.concat(call "model.targets", " "))
    assert.same({ { path = "a.txt", text = "Classic" } }, call("generate.preview", { target = "mine", behaviour = classic }))
    assert.equal(1, call("generate.write", { target = "mine", behaviour = classic }).files)
  end)

  it("edits and saves, but not over another's change", function()
    local opened = call("behaviours.get", { name = "Idle" })
    local edits = { { operation = "rename_state", address = { "states", 0 }, name = "Doze" } }
    opened.behaviour = call("behaviours.edit", { behaviour = opened.behaviour, edits = edits }).behaviour
    assert.equal("Doze", call("behaviours.save", opened).behaviour.states[1].name)
    assert.equal("conflict", select(3, server:call("behaviours.save", opened)))
    call("drafts.put", { id = "a1", text = '{"mine": 1}' })
    assert.same({ '{"mine": 1}' }, call "drafts.list")
  end)

  it("maintains the game model", function()
    local opened = call "model.get"
    local errand = call("behaviours.get", { name = "Errand" }).behaviour
    local request = { behaviour = errand, model = opened.model, name = "pace", to = "haste" }
    assert.matches("haste", names(call("references.rename_variable", request).behaviour.variables))
    table.insert(opened.model.sensors, { name = "spare", type = "boolean" })
    opened = call("model.save", opened)
    opened = call("model.rename", { kind = "sensor", name = "spare", to = "extra", version = opened.version })
    opened = call("model.delete", { kind = "sensor", name = "extra", version = opened.version })
    assert.equal("near gap alarm position", names(opened.model.sensors))
  end)

  it("maintains the library", function()
    call("library.copy", { name = "Idle", to = "Twin" })
    call("library.rename", { name = "Twin", to = "Other" })
    local files = { { name = "other.xml", text = support.read(folder .. "/behaviours/Other.eco.xml") } }
    call("library.delete", { name = "Other" })
    call("library.import", { files = files })
    call("library.create", { name = "second" })
    assert.equal("", names(call("library.list").behaviours))
    call("library.open", { name = "repository" })
    assert.equal("Chores Classic Errand Idle Imported Other Sentry", names(call("library.list").behaviours))
  end)
end)
