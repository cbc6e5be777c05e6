local boceto = require "boceto"
local core = require "boceto.core"
local maintenance = require "spec.support.maintenance"
local performances = require "boceto.run.performance"
local support = require "spec.support"
local tables = require "boceto.host.tables"
local system = require "boceto.host.system"
local workers = require "boceto.host.workers"

local COUNT, MANY = 70, workers.MANY

describe("maintenance of many behaviours", function()
  local original, folder, repo, before

  local function copy()
    local path = support.temp_folder() .. "/game"
    support.output { "cp", "-r", original, path }
    return path
  end

  ---The files of behaviours that are parsed into tables while a function runs, and the behaviours traced.
  local function touched(body)
    local read, perform, parsed, traced = core.read_behaviour, performances.new, {}, {}
    core.read_behaviour = function(bytes, path)
      parsed[(path or ""):match "([^/]*)%.eco%.xml$" or false] = true
      return read(bytes, path)
    end
    performances.new = function(declared, scenario, ...)
      traced[scenario.behaviour] = true
      return perform(declared, scenario, ...)
    end
    local ok, fault = pcall(body)
    core.read_behaviour, performances.new = read, perform
    assert(ok, fault)
    return tables.keys(parsed), tables.keys(traced)
  end

  ---How many files a new process would have to index.
  local function left_to_index()
    local fresh <close>, most = assert(boceto.open(folder)), 0
    fresh.on_progress = function(_, _, total)
      most = total
    end
    fresh:names()
    return most
  end

  setup(function()
    original = support.temp_folder() .. "/game"
    local made <close> = assert(boceto.create(original, {
      sensors = { { "near", "boolean" }, { "rare", "boolean" } },
      actions = { "Wait", { "Run", parameters = { "speed" } } },
      properties = { { "Risk", default = 1 } },
    }))
    assert(made:transaction(function()
      for i = 1, COUNT do -- each third uses the next, so that a user comes before what it uses
        local run = { action = "Run", args = { speed = i } }
        local behaviour = boceto.machine {
          name = "B" .. i,
          properties = { Risk = i % 3 },
          states = {
            { "Rest", action = "Wait" },
            { actions = { run } },
            i % 3 == 0 and { use = "B" .. i + 1 } or nil,
          },
          transitions = { { "Rest", "#2", when = i == 2 and "near or rare" or "near" } },
        }
        assert(made:save(behaviour, { warn = false }))
        local near = i == 1 and "n\\u0065ar" or "near"
        local text = '{"$behaviour": "B%d"}\n{"%s": true, "$expect": {"active": ["Run"]}}\n'
        support.write(("%s/tests/t%d.jsonl"):format(original, i), text:format(i, near))
      end
    end))
  end)

  before_each(function()
    folder = copy()
    repo, before = assert(boceto.open(folder)), maintenance.snapshot(folder)
  end)

  after_each(function()
    workers.MANY = MANY
    repo:close()
  end)

  for name, case in pairs {
    ["renaming a sensor"] = { 2 * COUNT + 1, "rename", "sensor", "near", "close by" },
    ["renaming an action"] = { 2 * COUNT + 1, "rename", "action", "Run", "Dash" },
    ["renaming a parameter"] = { COUNT + 1, "rename", "parameter", "speed", "pace", { owner = "Run" } },
    ["copying a property"] = { COUNT + 1, "copy", "property", "Risk", "Danger" },
    ["setting all"] = { COUNT - COUNT // 3, "set", false, { properties = { Risk = 0 } } },
  } do
    it("gives in workers what one process gives, and is undone: " .. name, function()
      local function apply(to)
        return assert(to[case[2]](to, case[3] or nil, table.unpack(case, 4)))
      end
      assert.equal(case[1], #apply(repo).changes)
      workers.MANY = math.maxinteger
      local other <close> = assert(boceto.open(copy()))
      apply(other)
      assert.same(maintenance.snapshot(other.path), maintenance.snapshot(folder))
      assert.equal(0, support.boceto({ "-C", folder, "test" }).status)
      assert(repo:undo())
      assert.same({}, maintenance.changed(folder, before))
    end)
  end

  it("changes nothing if one of them is refused, or would not link", function()
    local hiding = assert(repo:get "B65")
    hiding.variables = { { name = "close", type = "boolean" } }
    assert(repo:save(hiding, { warn = false }))
    support.write(
      folder .. "/behaviours/B68.eco.xml",
      (before["behaviours/B68.eco.xml"]:gsub("Wait", "Wiat"))
    )
    before = maintenance.snapshot(folder)
    assert.matches("B65.eco.xml:%d+: the variable 'close'", select(2, repo:rename("sensor", "near", "close")))
    assert.matches("B68.eco.xml:%d+: .*'Wiat'", select(2, repo:rename("sensor", "near", "nigh")))
    assert.same({}, maintenance.changed(folder, before))
  end)

  it("does the work itself where no worker can be started", function()
    local worker = core.worker
    finally(function()
      core.worker = worker
    end)
    core.worker = function()
      return nil, "Resource temporarily unavailable"
    end
    assert.equal(COUNT, #assert(repo:set(nil, { description = "new" })).changes)
    assert.equal(COUNT, assert(repo:test()).passed)
  end)

  it("changes nothing if a worker dies", function()
    local worker = core.worker
    finally(function()
      core.worker = worker
    end)
    core.worker = function()
      return worker(function(output)
        output:write "1000\ncut short"
      end)
    end
    local cores = stub(system, "cores", 2)
    local _, message, code = repo:set(nil, { description = "new" })
    cores:revert()
    assert.same({ "io", "a worker process was ended" }, { code, message:match "a worker process was ended" })
    assert.same({}, maintenance.changed(folder, before))
    assert.is_nil(repo:list()[1].description)
  end)

  it("keeps what an editor saves meanwhile, even in a file that was replaced already", function()
    local first, last, rename = "behaviours/B1.eco.xml", "behaviours/B9.eco.xml", os.rename
    local is_edited = false
    local renaming = stub(os, "rename", function(from, to)
      local ok, cause = rename(from, to)
      if to:find "/B2%.eco%.xml$" and not is_edited then
        support.write(folder .. "/" .. first, before[first] .. "<!-- mine -->")
        support.write(folder .. "/" .. last, before[last] .. "<!-- mine -->")
        is_edited = true
      end
      return ok, cause
    end)
    finally(function()
      renaming:revert()
    end)
    assert.equal("conflict", select(3, repo:set(nil, { description = "new" })))
    for _, file in ipairs { first, last } do
      before[file] = before[file] .. "<!-- mine -->"
    end
    assert.same({}, maintenance.changed(folder, before))
  end)

  it("needs few descriptors", function()
    local command = 'ulimit -n 24 && exec "$0" -C "$1" rename sensor near nigh'
    support.output { "sh", "-c", command, support.program, folder }
    assert(repo:declaration("sensor", "nigh"))
  end)

  it("calls a script's function here, in order", function()
    local seen = {}
    assert(repo:set(nil, function(behaviour)
      seen[#seen + 1] = behaviour.name
    end))
    assert.same(repo:names(), seen)
  end)

  it("reads only the users of a name, and plays only the scenarios that run them", function()
    assert(repo:uses())
    local parsed, traced = touched(function()
      assert(repo:rename("sensor", "rare", "seldom"))
    end)
    assert.same({ { "B2" }, {} }, { parsed, traced })
    parsed, traced = touched(function()
      assert(repo:rename("behaviour", "B4", "Four"))
    end)
    assert.same({ { "B3", "B4", "Four" }, { "B3", "B4", "Four" } }, { parsed, traced })
  end)

  it("leaves the index ready for the next run, whether it is written or not", function()
    assert(repo:set(nil, { description = "dry" }, { dry_run = true }))
    assert.is_nil(repo:list()[1].description)
    assert(repo:rename("sensor", "near", "nigh", { dry_run = true }))
    repo:close()
    assert.equal(0, left_to_index())
    repo = assert(boceto.open(folder))
    assert(repo:set(nil, { description = "new" }))
    repo:close()
    assert.equal(0, left_to_index())
    repo = assert(boceto.open(folder))
    assert.equal("new", repo:list()[1].description)
  end)

  it("shows a dry run in the order of its files", function()
    local result =
      support.boceto { "-C", folder, "set", "--all", "--description", "new", "--dry-run", "--json" }
    local rows = require("boceto.host.json").decode(result.stdout)
    assert.equal(COUNT, #rows)
    for i, name in ipairs(repo:names()) do
      assert.same({ name, "new" }, { rows[i].differences[1].behaviour, rows[i].differences[1].after })
    end
    assert.same({}, maintenance.changed(folder, before))
  end)
end)
