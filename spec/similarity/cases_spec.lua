local boceto = require "boceto"
local core = require "boceto.core"
local families = require "spec.support.families"
local graphs = require "spec.support.graphs"

local METHODS = { "contains", "edit", "identity", "identity-full" }
local COSTS = { "insert_node", "delete_node", "change_node", "insert_edge", "delete_edge", "change_edge" }

local function pick(list)
  return list[math.random(#list)]
end

---Few labels and repeated names, so that ties abound.
local function random_cases(count, most_nodes)
  local cases = core.cases()
  for _ = 1, count do
    cases:add("c" .. math.random(count), graphs.random(math.random(0, most_nodes), math.random(0, 8)))
  end
  return cases
end

local function family_cases(library)
  local cases = core.cases()
  for i = 1, library.size do
    cases:add(library:name(i), library:flat(i))
  end
  return cases
end

local function listing(hits)
  local lines = {}
  for i, hit in ipairs(hits) do
    lines[i] = ("%d %.6f %.4f %s"):format(hit.id, hit.score, hit.distance, hit.approximate)
  end
  return table.concat(lines, "\n")
end

---Returns how many pairs the bounds left.
local function agrees(cases, sketch, query)
  local hits, doubts, compared = assert(cases:search(sketch, query))
  query.scan = true
  assert.equal(listing(assert(cases:search(sketch, query))), listing(hits))
  assert.same({}, doubts)
  return compared
end

describe("searching cases", function()
  before_each(function()
    math.randomseed(4)
  end)

  it("ranks as sorting every distance does", function()
    local cases <close> = random_cases(60, 4)
    for _, method in ipairs(METHODS) do
      local sketch, all = graphs.random(3, 3), {}
      for id = 1, 60 do
        local flat = cases:get(id)
        local distance = boceto.distance(sketch, flat, { method = method })
        local key = ("%09.5f %02d %d %s %02d"):format(
          distance,
          #flat.nodes + #flat.edges,
          #flat.nodes,
          cases:name(id),
          id
        )
        all[id] = { id = id, key = key, distance = distance, score = 1 / (1 + distance) }
      end
      table.sort(all, function(a, b)
        return a.key < b.key
      end)
      assert.equal(listing(all), listing(cases:search(sketch, { method = method, k = math.huge })))
      assert.equal(listing { table.unpack(all, 1, 10) }, listing(cases:search(sketch, { method = method })))
    end
  end)

  for _, method in ipairs(METHODS) do
    it("equals the scan on families, and compares few, by " .. method, function()
      local library, compared = families.library(600), 0
      local cases <close> = family_cases(library)
      for _, query in ipairs(library:queries(8)) do
        compared = compared + agrees(cases, query.sketch, { method = method })
      end
      assert.is_true(compared < 8 * 600 / 3)
    end)

    it("equals the scan under any costs, bonuses and masks, by " .. method, function()
      local cases <close> = random_cases(80, 5)
      local function alike(a, b)
        return (#table.concat(a) * 3 + #table.concat(b) + (b[1] or "?"):byte(-1)) % 8 / 7
      end
      for round = 1, 120 do
        local query = { method = method, k = pick { 1, 3, 10 }, costs = {} }
        for _, name in ipairs(round % 3 > 0 and COSTS or {}) do
          query.costs[name] = pick { 0, 0.5, 1, 1, 2, 7, math.random(), round % 10 == 0 and 1e4 or 1 }
        end
        query.costs.node_similarity = pick { false, false, alike } or nil
        query.costs.edge_similarity = pick { false, false, alike } or nil
        if round % 4 == 0 then
          query.weight, query.bonus, query.mask = pick { 0, 0.3, 1, 5 }, {}, {}
          for id = 1, 80 do
            query.bonus[id], query.mask[id] = pick { 0, 0.25, -0.5, math.random() }, math.random(4) > 1
          end
        end
        agrees(cases, graphs.random(math.random(0, 6), math.random(0, 7)), query)
      end
    end)
  end

  it("does not compare a case that fits only if two states of the sketch share one", function()
    local function fork(third, source)
      local nodes = { { actions = { "A" } }, { actions = { "B" } }, { actions = { third } } }
      return { nodes = nodes, edges = { { from = 1, to = 2 }, { from = source, to = 2 } }, initial = 1 }
    end
    local cases <close> = core.cases()
    for i = 1, 30 do
      assert(cases:add(("%02d"):format(i), i == 1 and fork("A", 1) or fork("C", 1)))
    end
    assert.equal(1, agrees(cases, fork("A", 3), { k = 1 }))
  end)

  it("equals the scan for sketches with more edges than the bounds take", function()
    local cases <close> = random_cases(40, 4)
    for _, size in ipairs { { 5, 17 }, { 6, 40 }, { 4, 140 }, { 140, 2 } } do
      for _, method in ipairs { "contains", "edit" } do
        agrees(cases, graphs.random(size[1], size[2]), { method = method, k = 3 })
      end
    end
  end)

  it("equals the scan with more labels and sensors than the sieve has columns, and several blocks", function()
    local function varied()
      local graph = graphs.random(math.random(2, 4), math.random(4))
      for _, node in ipairs(graph.nodes) do
        node.actions = { "a" .. math.random(math.random(400)) }
      end
      for _, edge in ipairs(graph.edges) do
        edge.sensors = { "s" .. math.random(6), "t" .. math.random(150), "t" .. math.random(150) }
      end
      return graph
    end
    local cases <close> = core.cases()
    for i = 1, 5000 do
      cases:set(i <= 4500 and i or math.random(4500), "c" .. i, varied())
    end
    for round = 1, 30 do
      local sketch = cases:get(round * 150)
      table.remove(sketch.edges[1].sensors, round % 2 + 1)
      agrees(cases, sketch, { method = METHODS[round % 2 + 1] })
    end
  end)

  it("equals the scan on trees", function()
    local function tree(depth)
      if depth == 0 then
        return { action = pick { "a", "b", "c" } }
      end
      return {
        kind = pick { "sequence", "selector" },
        children = { tree(depth - 1), tree(math.random(0, depth - 1)) },
      }
    end
    local function flat(depth)
      return assert(boceto.tree({ name = "T", root = tree(depth) }):flatten())
    end
    local cases <close> = random_cases(10, 4)
    for i = 1, 40 do
      cases:add("t" .. i, flat(math.random(3)))
    end
    for _, method in ipairs(METHODS) do
      agrees(cases, flat(1), { method = method, k = 5 })
      agrees(cases, flat(2), { method = method, k = 5 })
    end
  end)

  it("finds a piece of a case with hundreds of nodes", function()
    local cases <close> = random_cases(20, 4)
    local large = graphs.random(300, 300)
    large.nodes[299], large.nodes[300] = { actions = { "x" } }, { actions = { "y" } }
    large.edges[7] = { from = 300, to = 299, sensors = { "z" } }
    local id = cases:add("large", large)
    assert.same(large.edges[7], cases:get(id).edges[7])
    local piece = { nodes = { large.nodes[299], large.nodes[300] } }
    piece.edges = { { from = 2, to = 1, sensors = { "z" } } }
    local hit = cases:search(piece, { k = 1 })[1]
    assert.same({ id, 0 }, { hit.id, hit.distance })
  end)

  it("ranks by the bonus alone without a sketch", function()
    local cases <close> = random_cases(5, 3)
    local hits =
      cases:search(nil, { bonus = { 0.1, 0.9, 0.5, 0.7 }, mask = { true, false, true, true }, k = 2 })
    assert.same({ 2, 4, 0.7, 3 }, { #hits, hits[1].id, hits[1].score, hits[2].id })
    assert.is_nil(hits[1].distance)
  end)

  it("marks pairs that run out of work, and lists those that it may have left out wrongly", function()
    local cases <close> = core.cases()
    for i = 1, 30 do
      cases:add("c" .. i, graphs.random(8, 20))
    end
    local sketch, listed, marked = graphs.random(8, 20), {}, 0
    local hits, doubts = cases:search(sketch, { work = 0, k = 3 })
    for _, hit in ipairs(table.move(hits, 1, 3, #doubts + 1, doubts)) do
      local truth = boceto.distance(sketch, cases:get(hit.id), { method = "contains" })
      assert.is_true((hit.bound or hit.distance) <= truth + 1e-9 and truth <= hit.distance + 1e-9)
      listed[hit.id], marked = true, marked + (hit.approximate and 1 or 0)
    end
    assert.is_true(marked > 3)
    for _, hit in ipairs(cases:search(sketch, { k = 3 })) do
      assert.is_true(listed[hit.id])
    end
  end)

  it("spends little on cases that are unlike a large sketch, and marks them approximate", function()
    local cases <close> = family_cases(families.library(2000))
    local millions = 0 -- of steps, roughly
    local hits = cases:search(families.library(1000, 5):large(1)[1], {
      progress = function()
        millions = millions + 1
      end,
    })
    assert.is_true(millions < 60, millions)
    assert.is_true(hits[1].approximate and hits[1].bound < hits[1].distance)
  end)

  ---The other cases only make the library large.
  local function is_proved_though_hard(sketch, case, others)
    local cases <close> = core.cases()
    cases:add("c", case)
    for _ = 1, others do
      cases:add("empty", { nodes = {}, edges = {} })
    end
    assert.is_true(cases:search(sketch, { work = 7e6 })[1].approximate, "the pair is too easy")
    assert.is_falsy(cases:search(sketch)[1].approximate)
  end

  it("gives all its work to a case that resembles a large sketch #plain", function()
    math.randomseed(8)
    local sketch = graphs.random(20, 50)
    local case = graphs.shuffled(sketch)
    for i, edge in ipairs(sketch.edges) do
      edge.sensors, case.edges[i].to = {}, i <= 18 and math.random(20) or case.edges[i].to
    end
    is_proved_though_hard(sketch, case, 2000)
  end)

  it("gives all its work to any case, for a sketch of up to 15 states #plain", function()
    is_proved_though_hard(graphs.random(15, 45), graphs.random(17, 55), 2000)
  end)

  it("proves an unlike case of a small library #plain", function()
    is_proved_though_hard(graphs.random(16, 45), graphs.random(17, 55), 100)
  end)

  it("reports progress, which may stop it or raise but not touch the cases", function()
    local cases <close> = random_cases(2000, 3)
    local function search(progress)
      return cases:search(graphs.random(3, 3), { scan = true, progress = progress })
    end
    local seen
    local _, _, code = search(function(done, total)
      seen = done > 0 and done < total and total
      return false
    end)
    assert.same({ "stopped", 2000 }, { code, seen })
    assert.error_matches(function()
      search(function()
        cases:remove(1)
      end)
    end, "being searched")
    assert.equal(10, #search(function() end))
  end)

  it("refuses a query that is out of range", function()
    local cases <close> = random_cases(3, 3)
    for _, query in ipairs {
      { k = 0 },
      { weight = -1 },
      { bonus = { 0 / 0 } },
      { costs = { change_node = -1 } },
    } do
      assert.equal("invalid", select(3, cases:search(graphs.random(2, 2), query)))
    end
    assert.equal("limit", select(3, cases:search(graphs.random(1001, 0))))
    assert.equal("limit", select(3, cases:add("large", graphs.random(1001, 0))))
  end)
end)

describe("cases", function()
  it("follow additions, replacements and removals, and survive saving", function()
    math.randomseed(4)
    local cases <close> = core.cases()
    local library, held = families.library(400), {}
    for i = 1, 400 do
      local id = math.random(30)
      if i % 3 == 0 then
        cases:remove(id)
        held[id] = nil
      elseif i % 7 == 0 then
        id = 1
        while held[id] do
          id = id + 1
        end
        assert.equal(id, cases:add(library:name(i), library:flat(i)))
        held[id] = i
      else
        held[cases:set(id, library:name(i), library:flat(i))] = i
      end
    end
    local loaded <close> = assert(core.cases(cases:save()))
    for id = 1, 60 do
      local flat = held[id] and library:flat(held[id])
      for _, copy in ipairs { cases, loaded } do
        assert.equal(held[id] and library:name(held[id]), copy:name(id))
        assert.same(flat and { nodes = flat.nodes, edges = flat.edges }, copy:get(id))
      end
    end
    local sketch = library:queries(1)[1].sketch
    agrees(cases, sketch, {})
    assert.equal(listing(cases:search(sketch)), listing(loaded:search(sketch)))
  end)

  it("refuse damaged bytes, and stay sound if the damage has a true checksum", function()
    math.randomseed(4)
    local bytes, sketch, refused = random_cases(5, 4):save(), graphs.random(3, 3), 0
    local function sealed(body)
      local hash = 0xcbf29ce484222325
      for i = 1, #body do
        hash = (hash ~ body:byte(i)) * 0x100000001b3
      end
      return body .. ("<i8"):pack(hash)
    end
    assert.equal(bytes, sealed(bytes:sub(1, -9)))
    for at = 1, #bytes do
      assert.equal("damaged", select(3, core.cases(bytes:sub(1, at - 1))))
      for _, flip in ipairs { 1, 4, 0x7f, 0x80 } do
        local damaged = bytes:sub(1, at - 1) .. string.char(bytes:byte(at) ~ flip) .. bytes:sub(at + 1)
        assert.equal("damaged", select(3, core.cases(damaged)))
        local cases <close> = core.cases(sealed(damaged:sub(1, -9)))
        assert(not cases or cases:search(sketch))
        refused = refused + (cases and 0 or 1)
      end
    end
    assert.is_true(refused > #bytes)
  end)

  it("raise once closed", function()
    local cases = core.cases()
    assert.same({}, (cases:search(graphs.random(2, 2))))
    cases:close()
    cases:close()
    assert.error_matches(function()
      cases:size()
    end, "closed")
  end)
end)
