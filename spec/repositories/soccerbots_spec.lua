local boceto = require "boceto"
local support = require "spec.support"

local FOLDER = "repositories/soccerbots"

-- The rows of a table of recovered machines that belong to one of the library's, less the first column.
local function recovered(file, name)
  local rows = {}
  for line in io.lines(support.shared("data/eco-machines/" .. file)) do
    local cells = {}
    for cell in (line .. "\t"):gmatch "([^\t]*)\t" do
      cells[#cells + 1] = cell
    end
    if table.remove(cells, 1) == "roleBasedTeam/" .. name then
      rows[#rows + 1] = cells
    end
  end
  return rows
end

-- Describes a level of states whatever their order: `*` marks the initial one, `>` a transition.
local function describe_level(labels, initial, edges)
  local parts = {}
  for id, label in pairs(labels) do
    parts[#parts + 1] = (id == initial and "*" or "") .. label
  end
  for _, edge in ipairs(edges) do
    if labels[edge.from] then
      parts[#parts + 1] = labels[edge.from] .. " > " .. labels[edge.to]
    end
  end
  table.sort(parts)
  return "(" .. table.concat(parts, ", ") .. ")"
end

local function recovered_structure(name, parent)
  local labels, edges, initial = {}, {}, nil
  for _, row in ipairs(recovered("recovered_nodes.tsv", name)) do
    local id, owner, first, kind, action = table.unpack(row)
    if owner == parent then
      labels[id] = kind == "composite" and recovered_structure(name, id) or action
      initial = first == "1" and id or initial
    end
  end
  for i, row in ipairs(recovered("recovered_edges.tsv", name)) do
    edges[i] = { from = row[1], to = row[3] }
  end
  return describe_level(labels, initial, edges)
end

local function structure(repo, name)
  local machine, labels, initial = assert(repo:get(name)), {}, nil
  for _, state in ipairs(machine.states) do
    labels[state.name] = state.use and structure(repo, state.use) or state.actions[1].action
    initial = state.initial and state.name or initial
  end
  return describe_level(labels, initial, machine.transitions)
end

describe("the soccer library", function()
  local repo = assert(boceto.open(support.copy(FOLDER)))
  teardown(function()
    repo:close()
  end)

  it("holds the fifteen originals and Relay, all described and rated", function()
    assert.equal(16, #repo:names())
    for _, name in ipairs(repo:names()) do
      local machine = assert(repo:get(name))
      for _, part in ipairs { machine, table.unpack(machine.states) } do
        assert.matches("%a+", part.description)
        for _, property in ipairs { "Mobility", "Attacker", "Defender", "Goalkeeper" } do
          assert.is_number(part.properties[property])
        end
      end
    end
  end)

  for _, name in ipairs(repo:names()) do
    if name ~= "Relay" then
      it("gives " .. name .. " the states and transitions of the original", function()
        assert.equal(recovered_structure(name, ""), structure(repo, name))
      end)
    end
  end

  describe("ranks as in Table 5.5 of the eCo thesis", function()
    local function search(text)
      local names, distances = {}, {}
      for i, hit in ipairs(assert(repo:search { sketch = assert(repo:sketch(text)), k = 16 })) do
        names[i], distances[hit.name] = hit.name, hit.distance
      end
      return names, distances
    end

    it("two empty states joined both ways on the goal difference", function()
      local names, distances =
        search "?a --> ?b : getMyScore, getOpponentScore; ?b --> ?a : getMyScore, getOpponentScore"
      assert.same({ "Block", "Blocker", "CenterForward", "Guard" }, { table.unpack(names, 1, 4) })
      assert.equal(0, distances.Guard)
      assert.is_true(distances[names[5]] > 0)
      assert.is_true(distances.ForwardBlocker > 0)
    end)

    it("three states, one of which walks towards the goal", function()
      local names, distances = search "Walk Towards Goal --> ?b; ?b --> Walk Towards Goal; ?b --> ?c"
      assert.equal("Goalkeeper", names[1])
      assert.equal(0, distances.Goalkeeper)
    end)
  end)
end)
