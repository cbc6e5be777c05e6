local boceto = require "boceto"
local json = require "boceto.host.json"
local scxml = require "spec.import.scxml"
local support = require "spec.support"
local tables = require "boceto.host.tables"

-- Building them all in every language takes a while, so the slower ones get a sample unless more is asked for.
local STRIDE = os.getenv "BOCETO_SEEDS" and 1 or 12
local TARGETS = {
  lua = 1,
  c = STRIDE,
  csharp = STRIDE,
  gdscript = STRIDE,
  java = STRIDE,
  javascript = STRIDE,
  python = STRIDE,
}

---Writes a chart's published script as a scenario. A full set of leaves leaves no room for another.
---@return string path
local function add_scenario(repo, name, chart)
  local lines = {
    { ["$behaviour"] = name },
    { ["$dt"] = 0, ["$expect"] = { ["in"] = chart.script.initialConfiguration } },
  }
  for _, step in ipairs(chart.script.events) do
    local expected = { ["in"] = step.nextConfiguration }
    table.insert(
      lines,
      { ["$dt"] = step.after or 0, ["$events"] = { step.event.name }, ["$expect"] = expected }
    )
  end
  for i, line in ipairs(lines) do
    lines[i] = json.encode(line)
  end
  return support.write(("%s/tests/%s.jsonl"):format(repo.path, chart.label), table.concat(lines, "\n"))
end

---Imports the published charts into one repository, each with its scenario.
local function import_all()
  local folder, paths = support.shared "data/scxml/", {}
  for path in support.output({ "find", folder, "-name", "*.scxml" }):gmatch "[^\n]+" do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  local repo <close>, charts = scxml.repository(), {}
  for i, path in ipairs(paths) do
    local report = assert(repo:import(path))
    local chart =
      { name = report.added[1] or report.unchanged[1], label = path:sub(#folder + 1):gsub("%W", "_") }
    chart.script = assert(json.decode(support.read((path:gsub("scxml$", "json")))))
    charts[i], chart.scenario = chart, add_scenario(repo, chart.name, chart)
  end
  return { path = repo.path, charts = charts }
end

local function assert_passes(count, path, arguments)
  local result = support.boceto({ "-C", path, "test", table.unpack(arguments or {}) }, { timeout = 300 })
  assert.matches(("\n%d passed, 0 failed\n$"):format(count), result.stdout .. result.stderr)
end

describe("the published SCXML tests", function()
  local imported

  it("pass in the runtime", function()
    imported = imported or import_all()
    assert_passes(86, imported.path)
  end)

  for _, target in ipairs(tables.keys(TARGETS)) do
    it("pass in " .. target .. " #plain", function()
      imported = imported or import_all()
      local arguments = { "--target", target }
      for i = 1 + #target % TARGETS[target], #imported.charts, TARGETS[target] do
        arguments[#arguments + 1] = imported.charts[i].scenario
      end
      assert_passes(#arguments - 2, imported.path, arguments)
    end)
  end

  it("still pass once they are exported and imported again #plain", function()
    imported = imported or import_all()
    local repo <close> = assert(boceto.open(imported.path))
    local other <close>, folder, paths = scxml.repository(), support.temp_folder(), {}
    for i, chart in ipairs(imported.charts) do
      local _, text = next((assert(repo:generate("scxml", chart.name))))
      text = text:gsub(' name="[^"]*"', (' name="C%d"'):format(i), 1)
      paths[i] = support.write(("%s/%d.scxml"):format(folder, i), text)
      add_scenario(other, "C" .. i, chart)
    end
    for _, note in ipairs(assert(other:import(paths)).notes) do
      assert.matches("^this does not leave and enter", note.message)
    end
    assert_passes(86, other.path)
  end)
end)
