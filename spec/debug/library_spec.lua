-- Enough scenarios for workers to run them, set against the debugger, which plays each by itself.
local boceto = require "boceto"
local dkjson = require "dkjson"
local random = require "boceto.behaviour.random"
local scenario_files = require "boceto.store.scenario_files"
local scenarios = require "boceto.store.scenarios"
local support = require "spec.support"

local KINDS, BEHAVIOURS, EACH = { "plain", "machine", "tree", "hybrid" }, 16, 5

local function inputs_of(seed)
  local inputs = {}
  for i, tick in ipairs(random.inputs(seed, 6)) do
    inputs[i] = { ["$dt"] = tick.elapsed, ["$outputs"] = tick.outputs, ["$results"] = {} }
    for name, value in pairs(tick.sensors) do
      inputs[i][name] = value
    end
    for name, result in pairs(tick.results) do
      inputs[i]["$results"][name] = result or nil
    end
  end
  return inputs
end

local function counts_of(coverage, counts)
  for _, group in ipairs { "states", "transitions", "nodes" } do
    for i, item in ipairs(coverage[group].items) do
      local key = ("%s %d %s"):format(group, i, item.label)
      counts[key] = (counts[key] or 0) + item.count
    end
  end
  return counts
end

describe("the scenarios of a library", function()
  local repo, counts, paths = nil, {}, {}

  setup(function()
    repo = assert(boceto.create(support.temp_folder(), random.model(1)))
    for seed = 1, BEHAVIOURS do
      local behaviour, library = random.behaviour(seed, { kind = KINDS[seed % 4 + 1], depth = 2 })
      library[#library + 1], counts[behaviour.name] = behaviour, {}
      for _, each in ipairs(library) do
        assert(repo:save(each, { warn = false }))
      end
      for round = 1, EACH do -- so that neighbouring files are of different behaviours
        local run = assert(repo:debugger(behaviour.name, { seed = round }))
        assert(run:play(inputs_of(seed * EACH + round)))
        counts_of(run:coverage(), counts[behaviour.name])
        local path = ("%s/tests/%d-%02d.jsonl"):format(repo.path, round, seed)
        paths[(round - 1) * BEHAVIOURS + seed] = support.write(path, scenarios.text(run:scenario()))
      end
    end
  end)

  teardown(function()
    repo:close()
  end)

  it("pass in the order of their files, and cover what the debugger went through", function()
    local report, covered = assert(repo:test()), {}
    assert.same({ #paths, 0 }, { report.passed, report.failed })
    for i, result in ipairs(report.scenarios) do
      assert.equal(paths[i], result.file)
    end
    for i, coverage in ipairs(report.coverage) do
      assert.is_true(i == 1 or report.coverage[i - 1].name < coverage.name)
      covered[coverage.name] = counts_of(coverage, {})
    end
    assert.same(counts, covered)
    assert.same(report, dkjson.decode(support.boceto({ "-C", repo.path, "test", "--json" }).stdout))
  end)

  it("mention the same names when read as when patched", function()
    for _, path in ipairs(paths) do
      local held, found = scenario_files.read(repo, path), { {}, {} }
      local function noter(names)
        return function(kind, name, line)
          names[("%d %s %s"):format(line, kind, name)] = true
        end
      end
      scenario_files.each_name(held.scenario, noter(found[1]))
      scenario_files.each_written(held, noter(found[2]))
      assert.same(found[2], found[1])
    end
  end)

  it("have their coverage condensed on request", function()
    local names = {}
    for i, coverage in ipairs(assert(repo:test()).coverage) do
      names[i] = coverage.name
    end
    local function name_of(coverage)
      return coverage.name
    end
    assert.same(names, assert(repo:test { condense = name_of }).coverage)
  end)

  it("run a view's drafts, and fail one by one", function()
    local broken = support.write(repo.path .. "/tests/0.jsonl", '{"$behaviour": "Tree2"}\n{"p": \n')
    local lost = support.write(repo.path .. "/tests/9.jsonl", '{"$behaviour": "Tree22"}\n')
    finally(function()
      os.remove(broken)
      os.remove(lost)
    end)
    local draft = boceto.machine { name = "Plain4", states = { { "Only", action = "Wolk" } } }
    local report = assert(repo:view({ behaviours = { draft } }, repo.test))
    assert.same({ #paths - EACH, EACH + 2 }, { report.passed, report.failed })
    assert.matches("0.jsonl:2: not JSON", report.scenarios[1].message, 1, true)
    assert.matches("1%-04.jsonl:1: .*'Wolk' %(did you mean 'Walk'", report.scenarios[5].message)
    assert.matches("no behaviour 'Tree22' (did you mean", report.scenarios[#paths + 2].message, 1, true)
    assert.equal(BEHAVIOURS - 1, #report.coverage)
  end)
end)
