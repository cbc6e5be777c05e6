local boceto = require "boceto"
local dkjson = require "dkjson"
local features = require "boceto.behaviour.random_features"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local TOOLS = os.getenv "BOCETO_TOOLS" or support.root .. "/.tools"
local AWKWARD = {
  "end",
  "graph",
  "2nd try",
  "Cubrir Portería",
  "守る",
  "a b",
  "a_b",
  'say "hi" */ ]] --> -- x',
  "<b>&amp;</b> #35; `x` **y**",
  "\\u000a \\N \\",
  "%%{init: {}}%% direction LR",
  "fa:fa-car $$x$$ style a:#f; |",
}

-- Each gives, for each file, the labels that the tool shows and how many arrows it has.
local READERS = {}

function READERS.dot(paths)
  local found = {}
  for i, path in ipairs(paths) do
    local result = support.run { "dot", "-Tjson", path }
    assert.same({ 0, "" }, { result.status, result.stderr }, path)
    local graph, labels = dkjson.decode(result.stdout), {}
    for _, parts in ipairs { graph.objects, graph.edges } do
      for _, part in ipairs(parts) do
        for _, stroke in ipairs(part._ldraw_ or {}) do
          labels[#labels + 1] = stroke.text
        end
      end
    end
    found[i] = { labels = labels, arrows = #(graph.edges or {}) }
  end
  return found
end

function READERS.mermaid(paths)
  return dkjson.decode(support.output { "node", "spec/generators/mermaid.mjs", TOOLS, table.unpack(paths) })
end

local function read(repo, target, names)
  local folder = support.temp_folder(assert(repo:generate(target, names)))
  local paths = support.list(folder)
  for i, path in ipairs(paths) do
    paths[i] = folder .. "/" .. path
  end
  return READERS[target](paths)
end

for _, target in ipairs { "dot", "mermaid" } do
  describe("the generator " .. target, function()
    it("draws random machines, trees and hybrids that the tool accepts, with no path unresolved", function()
      local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", random.model()))
      local names = {}
      for seed = 1, support.sanitized and 3 or 12 do
        local kind = ({ "machine", "tree", "hybrid" })[seed % 3 + 1]
        local behaviour, library = random.behaviour(seed, { kind = kind, depth = 2 })
        for _, used in ipairs(library) do
          assert(repo:save(used))
        end
        assert(repo:save(behaviour))
        names[seed] = behaviour.name
      end
      local found = read(repo, target, names)
      assert.equal(#names, #found)
      for _, drawing in ipairs(found) do
        assert.not_matches("/S%d", table.concat(drawing.labels, "\n"))
      end
    end)

    it("shows awkward names and descriptions as they were written", function()
      local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", {}))
      local states, transitions, nodes = {}, {}, {}
      for i, text in ipairs(AWKWARD) do
        states[i] = { name = text, states = i % 2 == 0 and { "Inner" } or nil }
        transitions[i] = { text, AWKWARD[i % #AWKWARD + 1] }
        nodes[i] = { result = "success", description = text .. "\n" }
      end
      local prose = table.concat(AWKWARD, "\n")
      assert(
        repo:save(
          boceto.machine { name = "M", description = prose, states = states, transitions = transitions }
        )
      )
      assert(repo:save(boceto.tree { name = 'T: "#x', root = { sequence = nodes } }))
      local found = read(repo, target, { "M", 'T: "#x' })
      assert.same({ 12 + 1 + 6, 12 }, { found[1].arrows, found[2].arrows })
      for _, drawing in ipairs(found) do
        for _, text in ipairs(AWKWARD) do
          assert.matches(text, table.concat(drawing.labels, "\n"), 1, true)
        end
      end
    end)
  end)
end

describe("the generator plantuml #plain", function()
  it("draws random machines, trees and hybrids, and awkward names, that the tool accepts", function()
    local repo <close> =
      assert(boceto.create(support.temp_folder() .. "/game", random.model(1, { features = features.ALL })))
    local states, nodes, names = {}, {}, { "M", "T" }
    for i, text in ipairs(AWKWARD) do
      states[i] = { name = text, description = text, states = i % 2 == 0 and { text } or nil }
      nodes[i] = { result = "success", name = text, description = text }
    end
    assert(repo:save(boceto.machine { name = "M", states = states }))
    assert(repo:save(boceto.tree { name = "T", root = { sequence = nodes } }))
    for seed, kind in ipairs { "machine", "machine", "tree", "hybrid" } do
      local behaviour, library = random.behaviour(seed, { kind = kind, depth = 2, features = features.ALL })
      for _, used in ipairs(library) do
        assert(repo:save(used))
      end
      assert(repo:save(behaviour))
      names[#names + 1] = behaviour.name
    end
    local sources = {}
    for _, text in pairs(assert(repo:generate("plantuml", names))) do
      sources[#sources + 1] = text
    end
    local verdicts = support.output(
      { "plantuml", "-syntax", "-charset", "UTF-8" },
      { stdin = table.concat(sources) }
    )
    assert.equal(("STATE\n"):rep(#names), (verdicts:gsub("%(%d+ entities%)\n", "")))
  end)
end)
