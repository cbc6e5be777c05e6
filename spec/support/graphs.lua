---Flat graphs for specs and benchmarks: seeded ones, and those of the reference data.
local dkjson = require "dkjson"

local M = {}

---Labels repeat and may be empty, and there are loops and parallel edges. It uses math.random.
function M.random(nodes, edges)
  local graph = { nodes = {}, edges = {} }
  for i = 1, nodes do
    graph.nodes[i] = { actions = { ({ "a", "b", "c" })[math.random(4)] } }
  end
  for i = 1, nodes > 0 and edges or 0 do
    local sensors = {}
    for j = 1, math.random(0, 4) do
      sensors[j] = "s" .. math.random(7)
    end
    graph.edges[i] = { from = math.random(nodes), to = math.random(nodes), sensors = sensors }
  end
  return graph
end

---The same graph with its nodes in another order.
function M.shuffled(graph)
  local order, twin = {}, { nodes = {}, edges = {} }
  for i = 1, #graph.nodes do
    table.insert(order, math.random(i), i)
  end
  for i, node in ipairs(graph.nodes) do
    twin.nodes[order[i]] = node
  end
  for i, edge in ipairs(graph.edges) do
    twin.edges[i] = { from = order[edge.from], to = order[edge.to], sensors = edge.sensors }
  end
  return twin
end

---An undirected edge, whose label is a string, becomes one each way.
local function from_json(data)
  local graph = { nodes = {}, edges = {} }
  for i, label in ipairs(data.nodes) do
    graph.nodes[i] = { actions = { label } }
  end
  for _, edge in ipairs(data.edges) do
    local from, to, label = edge[1] + 1, edge[2] + 1, edge[3]
    if type(label) == "string" then
      label = { label }
      table.insert(graph.edges, { from = to, to = from, sensors = label })
    end
    table.insert(graph.edges, { from = from, to = to, sensors = label })
  end
  return graph
end

---The costs under which such graphs are at their undirected distance.
M.UNDIRECTED = { insert_edge = 0.5, delete_edge = 0.5, change_edge = 0.5 }

---The lines of a file of data/ged, with `a` and `b` as flat graphs.
function M.pairs(path)
  local list = {}
  for line in io.lines(path) do
    local pair = dkjson.decode(line)
    pair.a, pair.b = from_json(pair.a), from_json(pair.b)
    list[#list + 1] = pair
  end
  return list
end

local function pieces(text, pattern)
  local list = {}
  for piece in text:gmatch(pattern) do
    list[#list + 1] = piece
  end
  return list
end

local function rows(path)
  local list = {}
  for line in io.lines(path) do
    list[#list + 1] = pieces(line, "[^\t]*")
  end
  table.remove(list, 1)
  return ipairs(list)
end

---The machines of data/eco-machines.
function M.real_machines(folder)
  local levels, parents, names = {}, {}, {}
  local function level(machine, id)
    local key = machine .. " " .. id
    levels[key] = levels[key] or { states = {}, transitions = {} }
    return levels[key]
  end
  for _, row in rows(folder .. "/recovered_nodes.tsv") do
    local machine, id, parent = table.unpack(row)
    names[#names + 1] = names[#names] ~= machine and machine or nil
    local state = level(machine, id)
    state.id, state.initial, state.actions = id, row[4] == "1", pieces(row[6], "[^+]+")
    parents[state] = level(machine, parent)
    table.insert(parents[state].states, state)
  end
  for _, row in rows(folder .. "/recovered_edges.tsv") do
    local when = row[5] ~= "" and ("`%s`"):format(row[5]:gsub(",", "` and `")) or nil
    table.insert(parents[level(row[1], row[2])].transitions, { "#" .. row[2], "#" .. row[4], when = when })
  end
  local machines = {}
  for i, name in ipairs(names) do
    level(name, "").name = name
    machines[i] = require("boceto").machine(level(name, ""))
  end
  return machines
end

return M
