local boceto = require "boceto"
local json = require "boceto.host.json"
local scxml = require "spec.import.scxml"
local support = require "spec.support"

---Imports the published charts into one repository.
---@return boceto.Repository repo, { name: string, path: string, script: table }[] charts
local function import_all()
  local folder, charts, paths = support.shared "data/scxml/", {}, {}
  for path in support.output({ "find", folder, "-name", "*.scxml" }):gmatch "[^\n]+" do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  local repo = scxml.repository()
  for i, path in ipairs(paths) do
    local report = assert(repo:import(path))
    local script = assert(json.decode(support.read((path:gsub("scxml$", "json")))))
    charts[i] =
      { name = report.added[1] or report.unchanged[1], path = path:sub(#folder + 1), script = script }
  end
  return repo, charts
end

---The ticks of a chart's script, each with the leaves that it must end in.
local function ticks_of(script)
  local ticks = { { dt = 0, leaves = script.initialConfiguration } }
  for i, step in ipairs(script.events) do
    ticks[i + 1] = { dt = step.after or 0, event = step.event.name, leaves = step.nextConfiguration }
  end
  return ticks
end

local function play(repo, name, chart)
  local agent = assert(assert(repo:compile(name)):agent {})
  agent:start()
  for i, tick in ipairs(ticks_of(chart.script)) do
    if tick.event then
      agent:send(tick.event)
    end
    agent:tick(tick.dt)
    table.sort(tick.leaves)
    assert.equal(table.concat(tick.leaves, " "), scxml.configuration(agent:leaves()), chart.path .. " " .. i)
  end
  assert.equal(0, agent:lost(), chart.path)
end

describe("the published SCXML tests", function()
  local imported
  local function library()
    imported = imported or { import_all() }
    return assert(boceto.open(imported[1].path)), imported[2]
  end

  it("pass in the runtime", function()
    local repo <close>, charts = library()
    assert.equal(86, #charts)
    for _, chart in ipairs(charts) do
      play(repo, chart.name, chart)
    end
  end)

  it("still pass once they are exported and imported again", function()
    local repo <close>, charts = library()
    local other <close>, folder, paths = scxml.repository(), support.temp_folder(), {}
    for i, chart in ipairs(charts) do
      local _, text = next((assert(repo:generate("scxml", chart.name))))
      text = text:gsub(' name="[^"]*"', (' name="C%d"'):format(i), 1)
      paths[i] = support.write(("%s/%d.scxml"):format(folder, i), text)
    end
    assert.same({}, assert(other:import(paths)).notes)
    for i, chart in ipairs(charts) do
      play(other, "C" .. i, chart)
    end
  end)
end)
