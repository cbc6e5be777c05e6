local boceto = require "boceto"
local core = require "boceto.core"
local dkjson = require "dkjson"
local families = require "spec.support.families"
local library = require "spec.support.library"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local function titles(hits)
  return tables.map(hits, function(hit)
    return hit.path and hit.name .. ": " .. hit.path or hit.name
  end)
end

describe("an indexed search", function()
  local SIZE, K = 80, 7
  local drawn, repo, behaviours, flats = families.library(SIZE, 4), nil, {}, {}

  setup(function()
    repo = drawn:repository()
    assert(repo:declare { properties = { { name = "Bold", min = 0, max = 4 } } })
    for i = 1, SIZE do
      behaviours[i] = assert(repo:get(drawn:name(i)))
      behaviours[i].properties = { Bold = i * 7 % 5 }
      behaviours[i].description = ({ "guards the gate", "guards", "runs to the gate", "waits" })[i % 4 + 1]
      support.write(core.files[behaviours[i]], assert(core.write_behaviour(behaviours[i])))
      flats[i] = assert(behaviours[i]:flatten())
    end
  end)

  ---Design §5, a behaviour at a time and with no index.
  local function scan(query)
    local weights, rows = query.weights or {}, {}
    local words = {}
    for _, hit in ipairs(query.text and assert(repo:search { text = query.text, k = SIZE }) or {}) do
      words[hit.name] = hit.similarity
    end
    for i, behaviour in ipairs(behaviours) do
      local distance = query.sketch
        and boceto.distance(query.sketch, flats[i], { method = query.method, costs = query.costs })
      local sum, total = 0, 0
      for part, score in pairs {
        structure = distance and 1 / (1 + distance),
        properties = query.properties and 1 - math.abs(query.properties.Bold - behaviour.properties.Bold) / 4,
        text = query.text and (words[behaviour.name] or 0),
      } do
        sum, total = sum + (weights[part] or 1) * score, total + (weights[part] or 1)
      end
      local row = {
        name = behaviour.name,
        properties = behaviour.properties,
        similarity = sum / total,
        states = #flats[i].nodes,
        transitions = #flats[i].edges,
      }
      rows[#rows + 1] = (not query.filter or query.filter(row)) and row or nil
    end
    table.sort(rows, function(a, b)
      if math.abs(a.similarity - b.similarity) > 1e-11 then
        return a.similarity > b.similarity
      end
      local surplus = a.states + a.transitions - b.states - b.transitions
      if query.sketch and surplus ~= 0 then
        return surplus < 0
      end
      local key = a.states ~= b.states and "states"
        or a.transitions ~= b.transitions and "transitions"
        or "name"
      return a[key] < b[key]
    end)
    return { table.unpack(rows, 1, K) }
  end

  local function agrees(query)
    query.k = K
    local hits, expected = assert(repo:search(query)), scan(query)
    assert.same(titles(expected), titles(hits))
    for i, hit in ipairs(hits) do
      assert.near(expected[i].similarity, hit.similarity, 1e-12)
    end
  end

  local function timid(case)
    return case.properties.Bold < 3 and case.states > 3
  end

  for _, method in ipairs { "contains", "edit", "identity", "identity-full" } do
    it(("equals a plain scan by %s, alone and mixed"):format(method), function()
      for i, drawing in ipairs(drawn:queries(4, 9)) do
        local sketch = drawing.sketch
        agrees { sketch = sketch, method = method }
        agrees { sketch = sketch, method = method, text = "guarding gates", properties = { Bold = i } }
        agrees {
          sketch = sketch,
          method = method,
          text = "gate",
          weights = { structure = i, text = 0.5 },
          filter = timid,
          costs = { delete_edge = 2 },
        }
      end
    end)
  end

  it("equals a plain scan with no sketch", function()
    agrees { text = "guard" }
    agrees { properties = { Bold = 2 }, filter = timid }
    agrees { properties = { Bold = 4 }, text = "run", weights = { properties = 3 } }
    assert.is_nil(repo:search({ text = "guard" })[1].distance)
  end)

  it("gives no hit by text alone that has none of the words", function()
    assert.equal(SIZE // 2, #repo:search { text = "gates", k = SIZE })
  end)

  it("refuses weights that make no mean", function()
    assert.matches("text cannot weigh %-1", (select(2, repo:search { text = "a", weights = { text = -1 } })))
    assert.matches("weighs 0", (select(2, repo:search { text = "a", weights = { text = 0 } })))
    assert.matches("is empty", (select(2, repo:search { text = " ", properties = {} })))
  end)

  it("is the same from the command", function()
    local words = {
      "-C",
      repo.path,
      "search",
      "--like",
      drawn:name(3),
      "--text",
      "gate",
      "--prop",
      "Bold=1",
      "--weight",
      "text=2",
    }
    local hits =
      repo:search { sketch = behaviours[3], text = "gate", properties = { Bold = 1 }, weights = { text = 2 } }
    assert.matches("^name +similarity +found +properties +text +distance", support.boceto(words).stdout)
    words[#words + 1] = "--json"
    assert.same(titles(hits), titles(dkjson.decode(support.boceto(words).stdout)))
    for _, weight in ipairs { "text", "text=much", "txet=2" } do
      assert.equal(2, support.boceto({ "-C", repo.path, "search", "?", "--weight", weight }).status)
    end
  end)
end)

describe("the parts of behaviours", function()
  local repo
  setup(function()
    local keeper = library.keeper()
    repo = library.create {
      keeper,
      boceto.machine {
        name = "Team",
        states = {
          {
            "Defend",
            description = "Holds the line",
            states = keeper.states,
            transitions = {
              { "Cover", "Clear", when = "canKick" },
              { "Clear", "Cover", when = "not canKick" },
              { "Clear", "/Attack", when = "score > 3" },
            },
          },
          { "Attack", tree = { sequence = { "Kick", "Kick" } } },
          { "Borrow", use = "Keeper" },
        },
        transitions = { { "Defend", "Attack", when = "score > 0" } },
      },
      boceto.tree {
        name = "Plan",
        root = {
          selector = { { sequence = { "Kick", "Cover Goal" } }, { sequence = { "Cover Goal", "Kick" } } },
        },
      },
    }
  end)

  it("are cases only on request, each under a path that finds it", function()
    assert.equal(3, #repo:search { sketch = "?" })
    local hits = repo:search { sketch = "?", parts = true }
    for _, hit in ipairs(hits) do
      local behaviour = repo:get(hit.name)
      assert.is_truthy(not hit.path or behaviour:state(hit.path) or behaviour:node(hit.path))
    end
    local found = titles(hits)
    table.sort(found)
    assert.same(
      { "Keeper", "Plan", "Plan: selector/#1", "Plan: selector/#2", "Team", "Team: Attack", "Team: Defend" },
      found
    )
  end)

  it("flatten as they would on their own", function()
    local hits = repo:search { sketch = repo:get "Keeper", method = "edit", parts = true, k = 2 }
    assert.same({ "Keeper", "Team: Defend" }, titles(hits))
    assert.equal(0, hits[2].distance)
    local hit = repo:search({ sketch = "sequence(Cover Goal, Kick)", method = "edit", parts = true })[1]
    assert.same({ "selector/#2", 0, "tree" }, { hit.path, hit.distance, hit.kind })
    assert.equal(3, hit.states)
  end)

  it("have their own words and properties", function()
    assert.same({ "Team: Defend", "Team" }, titles(repo:search { text = "line", parts = true }))
    local hits = repo:search {
      properties = { states = 2 },
      parts = true,
      filter = function(case)
        return case.name == "Team" and case.kind == "machine"
      end,
    }
    assert.same({ "Team: Defend", "Team" }, titles(hits))
  end)
end)
