local boceto = require "boceto"
local core = require "boceto.core"
local families = require "spec.support.families"
local graphs = require "spec.support.graphs"
local tables = require "boceto.host.tables"

local function pair(first, second, sensors)
  return {
    nodes = { { actions = { first } }, { actions = { second } } },
    edges = { { from = 1, to = 2, sensors = sensors } },
  }
end

local WALK, RUN = pair("Walk", "Kick", { "near", "free" }), pair("Run", "Kick", { "close" })

---Uneven, not symmetric, and with no triangle inequality.
local function arbitrary(a, b)
  local sum = 0
  for i, byte in ipairs { (table.concat(a) .. "/" .. table.concat(b)):byte(1, -1) } do
    sum = sum + i * byte
  end
  return sum % 5 / 4
end

describe("a function for how alike two labels are", function()
  it("gets the names of both, and scales the cost of a change", function()
    local asked = {}
    local function answer(value)
      return function(a, b)
        local key = table.concat(a, " ") .. "/" .. table.concat(b, " ")
        asked[key] = (asked[key] or 0) + 1
        return value
      end
    end
    local costs = { node_similarity = answer(0.75), edge_similarity = answer(0.5), change_edge = 3 }
    local match = assert(boceto.compare(WALK, RUN, { costs = costs }))
    assert.same({ 1.75, 0.25, 1.5 }, { match.distance, match.nodes[1].cost, match.edges[1].cost })
    assert.same({ ["Walk/Run"] = 1, ["Walk/Kick"] = 1, ["Kick/Run"] = 1, ["free near/close"] = 1 }, asked)
  end)

  it("leaves blanks free under contains", function()
    local costs = { node_similarity = error, edge_similarity = error }
    assert.equal(0, boceto.distance(pair(nil, nil, {}), RUN, { method = "contains", costs = costs }))
  end)

  it("gives the built-in distance when it restates the built-in rule", function()
    local function jaccard(a, b)
      local shared = 0
      for _, name in ipairs(a) do
        shared = shared + (tables.position(b, name) and 1 or 0)
      end
      return shared / (#a + #b - shared)
    end
    math.randomseed(4)
    for _ = 1, 100 do
      local a, b = graphs.random(math.random(5), 6), graphs.random(math.random(5), 6)
      assert.near(
        boceto.distance(a, b),
        boceto.distance(a, b, { costs = { edge_similarity = jaccard } }),
        1e-9
      )
    end
  end)

  it("keeps a search exact", function()
    local library = families.library(120, 5)
    local repo <close> = library:repository()
    local costs = { node_similarity = arbitrary, edge_similarity = arbitrary }
    for _, method in ipairs { "contains", "edit" } do
      for _, query in ipairs(library:queries(4)) do
        local all = {}
        for i = 1, library.size do
          all[i] = boceto.distance(query.sketch, library:flat(i), { method = method, costs = costs })
        end
        table.sort(all)
        local hits = assert(repo:search { sketch = query.sketch, method = method, costs = costs })
        for i = 1, 10 do
          assert.near(all[i], hits[i].distance, 1e-9)
        end
      end
    end
  end)

  it("has its error raised as it is, and the repository can be searched again", function()
    local repo <close> = families.library(20):repository()
    local fault = {}
    local query = { sketch = WALK, costs = {} }
    function query.costs.node_similarity()
      error(fault)
    end
    assert.equal(fault, select(2, pcall(repo.search, repo, query)))
    assert.equal(fault, select(2, pcall(boceto.distance, WALK, RUN, { costs = query.costs })))
    assert.equal(10, #repo:search { sketch = WALK })
  end)

  it("must be a function, and return a number from 0 to 1", function()
    for _, value in ipairs { 1.5, -1, 0 / 0, "0.5", false } do
      local costs = {}
      function costs.edge_similarity()
        return value
      end
      assert.error_matches(function()
        boceto.distance(WALK, RUN, { costs = costs })
      end, "edge_similarity returned .* %(return a number from 0 to 1%)")
    end
    assert.error_matches(function()
      boceto.distance(WALK, RUN, { costs = { node_similarity = 1 } })
    end, "node_similarity")
  end)

  it("may compare other behaviours, but not yield", function()
    local costs = {}
    function costs.node_similarity()
      return 1 / boceto.distance(WALK, RUN)
    end
    assert.equal(1.5, boceto.distance(WALK, RUN, { costs = costs }))
    assert.error_matches(function()
      coroutine.wrap(boceto.distance)(WALK, RUN, { costs = { node_similarity = coroutine.yield } })
    end, "yield")
  end)

  it("cannot use or close the matcher that asks it", function()
    local meddle
    local matcher <close> = core.matcher("edit", {
      node_similarity = function()
        return meddle() or 0
      end,
    })
    local a, b = matcher:graph(WALK), matcher:graph(RUN)
    for _, method in ipairs { matcher.match, matcher.graph, getmetatable(matcher).__close } do
      function meddle()
        method(matcher, a, b)
      end
      assert.error_matches(function()
        matcher:match(a, b)
      end, "in the middle of a match")
    end
    meddle = collectgarbage
    assert.equal(2, matcher:match(a, b).distance)
  end)
end)
