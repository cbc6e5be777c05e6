local boceto = require "boceto"
local core = require "boceto.core"
local graphs = require "spec.support.graphs"
local support = require "spec.support"

local METHODS = { "edit", "contains", "identity", "identity-full" }
local COSTS = { "insert_node", "delete_node", "change_node", "insert_edge", "delete_edge", "change_edge" }

local function node_change(x, y, method)
  local a, b = table.concat(x.actions, "\n"), table.concat(y.actions, "\n")
  return (a == b or a == "" and method == "contains") and 0 or 1
end

local function edge_change(x, y, method)
  local sides, all, shared = {}, 0, 0
  for bit, edge in ipairs { x, y } do
    for _, sensor in ipairs(edge.sensors) do
      sides[sensor] = (sides[sensor] or 0) | bit
    end
  end
  for _, bits in pairs(sides) do
    all, shared = all + 1, shared + bits // 3
  end
  return (all == 0 or #x.sensors == 0 and method == "contains") and 0 or 1 - shared / all
end

---The least cost of every way to pair or delete the items of `a`. `price` is nil for a pair not allowed.
local function cheapest(a, b, deletion, insertion, price, finish)
  local mapping, used = {}, {}
  local function try(i, left)
    if i > #a then
      return left * insertion + finish(mapping)
    end
    mapping[i] = nil
    local least = deletion + try(i + 1, left)
    for j = 1, #b do
      local cost = not used[j] and price(a[i], b[j])
      if cost then
        mapping[i], used[j] = j, true
        least = math.min(least, cost + try(i + 1, left - 1))
        used[j] = nil
      end
    end
    return least
  end
  return try(1, #b)
end

local function brute_force(a, b, method, costs)
  local function edges(mapping)
    return cheapest(a.edges, b.edges, costs.delete_edge, costs.insert_edge, function(x, y)
      return mapping[x.from] == y.from
        and mapping[x.to] == y.to
        and costs.change_edge * edge_change(x, y, method)
    end, function()
      return 0
    end)
  end
  return cheapest(a.nodes, b.nodes, costs.delete_node, costs.insert_node, function(x, y)
    return costs.change_node * node_change(x, y, method)
  end, edges)
end

---Checks that the edits use everything once and keep edges with their ends, and prices them anew.
local function price(match, a, b, method, costs)
  local total, mapping = 0, {}
  for _, kind in ipairs { "node", "edge" } do
    local ours, theirs, seen = a[kind .. "s"], b[kind .. "s"], {}
    for i, edit in ipairs(match[kind .. "s"]) do
      assert(edit.a == (ours[i] and i) and not seen[edit.b])
      local x, y = ours[edit.a], theirs[edit.b]
      local cost = costs[(x and "delete_" or "insert_") .. kind]
      if x and y then
        cost = costs["change_" .. kind] * (kind == "node" and node_change or edge_change)(x, y, method)
        assert(kind == "node" or mapping[x.from] == y.from and mapping[x.to] == y.to)
        mapping[edit.a] = kind == "node" and edit.b or mapping[edit.a]
      end
      assert.near(cost, edit.cost, 1e-9)
      total, seen[edit.b or 0] = total + cost, true
    end
    assert.equal(#theirs, #seen)
  end
  return total
end

local function small()
  return graphs.random(math.random(0, 4), math.random(0, 7))
end

describe("distance", function()
  before_each(function()
    math.randomseed(2)
  end)

  it("is exact on the 600 directed references", function()
    local list = graphs.pairs(support.shared "data/ged/directed.jsonl")
    assert.equal(300, #list)
    for _, pair in ipairs(list) do
      assert.near(pair.ged60 / 60, boceto.distance(pair.a, pair.b), 1e-9, pair.source)
      assert.near(
        pair.sketch60 / 60,
        boceto.distance(pair.a, pair.b, { method = "contains" }),
        1e-9,
        pair.source
      )
    end
  end)

  it("is exact on the 200 undirected references", function()
    local list = graphs.pairs(support.shared "data/ged/pairs.jsonl")
    assert.equal(200, #list)
    for _, pair in ipairs(list) do
      assert.same(
        { pair.ged },
        { boceto.distance(pair.a, pair.b, { costs = graphs.UNDIRECTED }) },
        pair.source
      )
    end
  end)

  it("is the least under any costs, and is what its edits add up to", function()
    for round = 1, 400 do
      local a, b, costs, method = small(), small(), {}, METHODS[round % 4 + 1]
      for _, name in ipairs(COSTS) do
        costs[name] = ({ 0, 0.5, 1, 5, round % 3 == 0 and math.random() or 2 })[math.random(5)]
      end
      local match = boceto.compare(a, b, { method = method, costs = costs })
      local least = brute_force(a, b, method, costs)
      assert.near(match.distance, price(match, a, b, method, costs), 1e-9)
      assert.is_true(match.distance >= least - 1e-9)
      assert.is_true(method:find "^identity" ~= nil or match.distance <= least + 1e-9)
    end
  end)

  it("is the least when most transitions have their like in the other direction", function()
    local function two_way()
      local graph = graphs.random(4, 4)
      for i = 1, math.random(3, 4) do
        local edge = graph.edges[i]
        local sensors = math.random(5) > 1 and edge.sensors or { "s1" }
        table.insert(graph.edges, { from = edge.to, to = edge.from, sensors = sensors })
      end
      return graph
    end
    local costs = {}
    for _, name in ipairs(COSTS) do
      costs[name] = 1
    end
    for _ = 1, 40 do
      local a, b = two_way(), two_way()
      assert.near(brute_force(a, b, "edit", costs), boceto.distance(a, b), 1e-9)
    end
  end)

  it("is 0 from a graph to itself by every method, though labels repeat", function()
    for nodes = 0, 60 do
      local graph = graphs.random(nodes, 3 * nodes)
      for _, method in ipairs(METHODS) do
        assert.same({ 0 }, { boceto.distance(graph, graph, { method = method }) })
      end
    end
  end)

  it("is symmetric under edit, never more under contains, and blind to the order of nodes", function()
    for _ = 1, 60 do
      local a, b = graphs.random(math.random(9), 14), graphs.random(math.random(9), 14)
      local distance = boceto.distance(a, b)
      assert.near(distance, boceto.distance(graphs.shuffled(b), graphs.shuffled(a)), 1e-9)
      assert.is_true(boceto.distance(a, b, { method = "contains" }) <= distance + 1e-9)
    end
  end)

  it("never pairs a self-loop with another edge", function()
    local nodes = { { actions = { "x" } }, { actions = { "y" } } }
    local loop, arrow = { { from = 1, to = 1 } }, { { from = 1, to = 2 } }
    assert.equal(2, boceto.distance({ nodes = nodes, edges = loop }, { nodes = nodes, edges = arrow }))
  end)

  it("looks at labels alone under identity, and at edges too under identity-full", function()
    local function star(first, second)
      local edges = {}
      for i = 1, 3 do
        edges[i] = { from = 1, to = 2, sensors = { "s" .. i } }
      end
      return { nodes = { { actions = { first } }, { actions = { second } } }, edges = edges }
    end
    assert.equal(6, boceto.distance(star("x", "y"), star("y", "x"), { method = "identity" }))
    assert.equal(2, boceto.distance(star("x", "y"), star("y", "x"), { method = "identity-full" }))
  end)

  it("gives bounds around the truth when the work runs out, the same each time", function()
    local a, b = graphs.random(11, 30), graphs.random(12, 30)
    local exact, rough = boceto.compare(a, b), boceto.compare(a, b, { work = 30000 })
    assert.same({ false, true }, { exact.approximate, rough.approximate })
    assert.is_true(
      0 < rough.bound and rough.bound <= exact.distance and exact.distance <= rough.distance + 1e-9
    )
    assert.same({ rough.distance, rough.bound }, { boceto.distance(a, b, { work = 30000 }) })
  end)

  it("is exact up to a cutoff, and has a true bound past it", function()
    local matcher <close> = core.matcher("edit", {})
    for _ = 1, 100 do
      local a, b = matcher:graph(graphs.random(6, 10)), matcher:graph(graphs.random(7, 10))
      local exact = matcher:match(a, b).distance
      assert.near(exact, matcher:match(a, b, exact).distance, 1e-9)
      local bound = matcher:match(a, b, exact - 0.01).bound
      assert.is_true(exact - 0.01 < bound and bound <= exact + 1e-9)
    end
  end)

  it("finds a distance that lies on the cutoff, though great costs round it #plain", function()
    for _ = 1, 100 do
      local matcher <close> =
        core.matcher("edit", { insert_node = 1e6, delete_edge = 1e6, insert_edge = math.random() })
      local a, b = matcher:graph(graphs.random(5, 14)), matcher:graph(graphs.random(6, 14))
      local exact = matcher:match(a, b).distance
      assert.near(exact, matcher:match(a, b, exact).distance, 1e-6)
    end
  end)

  it("stops when the interpreter is interrupted", function()
    local matcher <close> = core.matcher("edit", {}, math.huge)
    local a, b = matcher:graph(graphs.random(60, 200)), matcher:graph(graphs.random(60, 200))
    local _, fault = pcall(function()
      debug.sethook(function()
        if debug.getinfo(3, "f").func == matcher.match then
          error("interrupted!", 0)
        end
      end, "c")
      matcher:match(a, b)
    end)
    debug.sethook()
    assert.equal("interrupted!", fault)
  end)

  it("finds each real machine exactly in a shuffled copy that lacks one transition", function()
    local machines = graphs.real_machines(support.shared "data/eco-machines")
    assert.equal(43, #machines)
    for _, machine in ipairs(machines) do
      local flat = assert(machine:flatten())
      local copy = graphs.shuffled(flat)
      local lost = table.remove(copy.edges) and 1 or 0
      assert.same({ lost }, { boceto.distance(copy, flat) }, machine.name)
      assert.same({ 0 }, { boceto.distance(copy, flat, { method = "contains" }) }, machine.name)
      for _, method in ipairs(METHODS) do
        assert.equal(0, boceto.distance(machine, machine, { method = method }))
      end
    end
  end)

  it("refuses wrong options, malformed graphs and graphs past a limit", function()
    local graph = graphs.random(2, 2)
    local function refusal(other, options)
      return (select(2, boceto.distance(graph, other, options)))
    end
    assert.equal("no method 'edti' (did you mean 'edit'?)", refusal(graph, { method = "edti" }))
    assert.matches("delete_node cannot cost %-1", refusal(graph, { costs = { delete_node = -1 } }))
    assert.matches("at most 1000 and 10000", refusal(graphs.random(1001, 0)))
    assert.matches("more than 256 transitions join", refusal(graphs.random(1, 257)))
    assert.error_matches(function()
      refusal { nodes = { {} }, edges = { { from = 1, to = 2 } } }
    end, "`to` of an edge")
    assert.error_matches(function()
      refusal(graph, { costs = { delete = 1 } })
    end, "no option 'delete'")
  end)

  it("raises on a closed matcher, and on another matcher's graph", function()
    local matcher = core.matcher("edit", {})
    local graph = matcher:graph(small())
    assert.error_matches(function()
      core.matcher("edit", {}):match(graph, graph)
    end, "another matcher")
    do
      local _ <close> = matcher
    end
    assert.error_matches(function()
      matcher:match(graph, graph)
    end, "closed")
  end)
end)
