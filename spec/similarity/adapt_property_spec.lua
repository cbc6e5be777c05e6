local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

local ROUNDS = tonumber(os.getenv "BOCETO_ROUNDS") or 25
local ACTIONS = { "Walk", "Run", "Look Around", "Hide", "Aim" }
local LABELS = { "", "", "p", "q, r", "x", "x, p", "y > 1", "not p", "alarm", "x < 0 or q", "x, y" }

---@param dice boceto.Dice
local function machine_sketch(dice, library)
  local names, lines = {}, {}
  for i = 1, dice:integer(2, 4) do
    names[i] = dice:chance(20) and "?s" .. i
      or library[1] and library[1].kind == "machine" and dice:chance(10) and library[1].name
      or dice:pick(ACTIONS) .. dice:pick { "", "#2" }
  end
  lines[1] = dice:chance(30) and "[*] --> " .. names[1] or names[1]
  for _ = 1, dice:integer(1, 4) do
    lines[#lines + 1] = ("%s --> %s : %s"):format(dice:pick(names), dice:pick(names), dice:pick(LABELS))
  end
  return table.concat(lines, "; ")
end

local function tree_sketch(dice, depth)
  local guard = dice:chance(25) and ("[%s] "):format((dice:pick(LABELS):gsub("^$", "?"))) or ""
  if depth == 0 or depth == 1 and dice:chance(60) then
    local leaf = dice:chance(75) and dice:pick(ACTIONS) or dice:pick { "?", "p", "wait()", "x" }
    return guard
      .. (dice:chance(15) and ("%s(%s)"):format(dice:pick { "invert", "loop", "cooldown" }, leaf) or leaf)
  end
  local children = {}
  for i = 1, dice:integer(1, depth + 1 == 3 and 3 or 2) do
    children[i] = tree_sketch(dice, depth - 1)
  end
  local kind =
    dice:pick { "sequence", "selector", "priority", "parallel", "?", "reactive sequence", "random selector" }
  return ("%s%s(%s)"):format(guard, kind, table.concat(children, ", "))
end

local function total(explanation)
  local sum = 0
  for _, edits in ipairs { explanation.states, explanation.transitions } do
    for _, edit in ipairs(edits) do
      sum = sum + edit.cost
    end
  end
  return sum
end

for _, kind in ipairs { "plain", "machine", "tree", "hybrid" } do
  describe("on random cases of the kind " .. kind, function()
    local repo, rounds = nil, {}

    setup(function()
      repo = assert(boceto.create(support.temp_folder() .. "/game", random.model(1)))
      for seed = 1, ROUNDS do
        local dice, case, library = Dice.new(seed), random.behaviour(seed, { kind = kind, depth = 2 })
        for _, used in ipairs(library) do
          assert(repo:save(used))
        end
        assert(repo:save(case))
        local text = case.root and tree_sketch(dice, 2) or machine_sketch(dice, library)
        rounds[seed] = { case = case, text = text, sketch = assert(repo:sketch(text)), dice = dice }
      end
    end)

    local function check(sketch, case, note)
      local adapted, message = repo:adapt(sketch, case.name, { work = 1e7 })
      assert(adapted, ("%s: %s"):format(note, message))
      local result = adapted.behaviour
      note = ("%s\n%s\n%s"):format(note, case, result)
      local distance = boceto.distance(sketch, result, { method = "contains", repository = repo })
      assert.equal(0, distance, note)
      assert(repo:compile(result))
      return adapted
    end

    it("the costs add up to the distance", function()
      for _, round in ipairs(rounds) do
        local method = round.dice:pick { "contains", "contains", "edit", "identity", "identity-full" }
        local costs =
          { change_node = round.dice:pick { 1, 1, 0.5, 3 }, delete_edge = round.dice:pick { 1, 2 } }
        local options = { method = method, costs = costs, work = 1e6 }
        local distance = boceto.distance(round.sketch, round.case, options)
        options.sketch = round.sketch
        local explanation = assert(repo:explain(options, round.case.name))
        assert.near(distance, explanation.distance, 1e-9)
        assert.near(distance, total(explanation), 1e-9)
      end
    end)

    it("a part explains itself at its hit's distance, and can be inserted", function()
      local query = { sketch = "Walk --> Run : p", parts = true, k = 25, method = "edit" }
      query.filter = function(case)
        return case.path
      end
      local hits = assert(repo:search(query))
      assert.is_not_nil(hits[1])
      for _, hit in ipairs(hits) do
        assert.near(
          hit.distance,
          assert(repo:explain(query, hit)).distance,
          1e-9,
          hit.name .. " " .. hit.path
        )
        assert(repo:insert("?here --> Walk : p", hit, { at = "?here" }))
      end
    end)

    it("the adapted behaviour contains the sketch, and can run", function()
      for _, round in ipairs(rounds) do
        check(round.sketch, round.case, round.text)
      end
    end)

    it("a whole behaviour serves as the sketch", function()
      for seed, round in ipairs(rounds) do
        local other = random.behaviour(seed + 1000, { kind = kind, depth = 1 })
        if
          other.kind == round.case.kind
          and not tostring(other):find "use "
          and #other:flatten().nodes <= 6
        then
          check(other, round.case, tostring(other))
        end
      end
    end)

    it("adapting a case to itself changes nothing", function()
      for _, round in ipairs(rounds) do
        local adapted = assert(repo:adapt(round.case, round.case.name, { name = round.case.name }))
        assert.same({}, adapted.changes)
        assert.is_true(adapted.behaviour == round.case)
      end
    end)
  end)
end

describe("on random statecharts #plain", function()
  local features = require("boceto.behaviour.random_features").ALL
  local TRIGGERS =
    { "", ": p", "on hit", "on alarm when x > 1", ": hit, x", "on Ping", ": sees, here", "on *" }
  local repo, cases = nil, {}

  setup(function()
    repo = assert(boceto.create(support.temp_folder() .. "/game", random.model(1, { features = features })))
    for seed = 1, ROUNDS // 2 do
      local kind = seed % 3 == 0 and "hybrid" or "machine"
      local case, library = random.behaviour(seed, { kind = kind, depth = 2, features = features })
      for _, behaviour in ipairs(library) do
        assert(repo:save(behaviour))
      end
      assert(repo:save(case))
      cases[seed] = case
    end
  end)

  ---@param dice boceto.Dice
  local function region(dice, number)
    local names =
      { "?s" .. number, dice:pick(ACTIONS) .. "#1" .. number, dice:pick(ACTIONS) .. "#2" .. number }
    local function arrow()
      return ("%s --> %s %s"):format(dice:pick(names), dice:pick(names), dice:pick(TRIGGERS))
    end
    return arrow() .. "; " .. arrow()
  end

  local function count_markers(behaviour)
    return select(2, tostring(behaviour):gsub(" marker%f[%W]", ""))
  end

  it("the adapted behaviour contains the sketch, can run, and keeps what the case had", function()
    for seed, case in ipairs(cases) do
      local dice = Dice.new(seed)
      local both = region(dice, 1) .. "; --; " .. region(dice, 2)
      for _, text in
        ipairs(case.root and { both } or { both, region(dice, 1), "B {" .. both .. "}; B --> Hide on hit" })
      do
        local note = ("%s\n%s"):format(text, case)
        local result = assert(repo:adapt(text, case.name, { work = 1e6 })).behaviour
        assert.equal(0, boceto.distance(assert(repo:sketch(text)), result, { method = "contains" }), note)
        assert(repo:compile(result))
        assert.same(
          { case.settle, case.precedence, case.constants },
          { result.settle, result.precedence, result.constants }
        )
        assert.is_true(count_markers(result) >= count_markers(case), note)
      end
    end
  end)

  it("one serves as the sketch of another, and changes nothing in itself", function()
    for seed, case in ipairs(cases) do
      assert.same({}, assert(repo:adapt(case, case.name, { work = 1e6 })).changes, tostring(case))
      local other = random.behaviour(seed + 1000, { kind = "machine", depth = 1, features = features })
      if not (case.root or tostring(other):find "use ") then
        local result = assert(repo:adapt(other, case.name, { work = 1e6 })).behaviour
        assert(repo:compile(result))
        assert.is_true(count_markers(result) >= count_markers(other), tostring(other))
      end
    end
  end)

  it("a part explains itself at its hit's distance, and can be inserted", function()
    local query = { sketch = "Walk --> Run : p", parts = true, k = 1000, method = "edit" }
    for _, hit in ipairs(assert(repo:search(query))) do
      if hit.path then
        assert.near(
          hit.distance,
          assert(repo:explain(query, hit)).distance,
          1e-9,
          hit.name .. " " .. hit.path
        )
        assert(repo:insert("?here --> Walk on hit", hit, { at = "?here" }))
      end
    end
  end)
end)
