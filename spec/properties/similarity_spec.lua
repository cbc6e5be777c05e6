local fixture = require "spec.support.properties"
local properties = require "boceto.search.properties"

describe("similarity by properties", function()
  local repo
  setup(function()
    repo = fixture.create()
  end)

  -- The property, the function, the query's value, the case's, and the result from the formula.
  for _, row in ipairs {
    { "Attacker", nil, 4, 1, 2 / 5 },
    { "Speed", "linear", "3.0", "7.5", 0.55 },
    { "Speed", "linear", 2, 12, 0 },
    { "Speed", "equal", 3, "3.0", 1 },
    { "Speed", "equal", 3, 4, 0 },
    { "Goals", nil, 8, 6, 3 / 4 },
    { "Goals", nil, 0, 0, 1 },
    { "Goals", nil, -1, 3, 0 },
    { "Side", nil, "left", "right", 0 },
    { "Side", nil, "7", 7, 1 },
    { "Side", nil, false, false, 1 },
    { "Side", nil, "a\u{301}", "\u{E1}", 1 },
    { "Role", nil, "keeper", "defender", 0.6 },
    { "Role", nil, "defender", "keeper", 0.6 },
    { "Role", nil, "keeper", "striker", 0.1 },
    { "Role", nil, "striker", "keeper", 0.3 },
    { "Role", nil, "striker", "defender", 0 },
    { "Role", nil, "striker", "striker", 1 },
    { "Role", "equal", "keeper", "defender", 0 },
    { "Risk", nil, "low", "reckless", 1 / 4 },
    { "Zones", nil, "a,b,c", "b, c, d, e", 2 / 5 },
    { "Zones", "domain", "a,b,c", "b, c, d, e", 2 / 8 },
    { "Zones", "smaller", { "a", "b", "c" }, "b, c, d, e", 2 / 3 },
    { "Zones", "larger", "{c, b, a, a}", "b, c, d, e", 2 / 4 },
    { "Zones", "equal", "b,a", "a, b", 1 },
    { "Zones", nil, { "h, i" }, 'a, "h, i"', 1 / 2 },
    { "Zones", nil, {}, "", 1 },
    { "Zones", "smaller", "", "a", 0 },
    { "Reach", nil, "-1..4", "2..9", 2 / 10 },
    { "Reach", "smaller", { -1, 4 }, "2..9", 2 / 5 },
    { "Reach", "larger", { min = -1, max = 4 }, "[2, 9]", 2 / 7 },
    { "Reach", "centre", "-1 .. 4", "2..9", 1 - 4 / 20 },
    { "Reach", nil, "0.5..1.5", "2..9", 0 },
    { "Reach", nil, "0,5..1,5", "[0.5..2.5]", 1 / 2 },
    { "Reach", nil, 3, "3..3", 1 },
    { "Reach", nil, 3, 4, 0 },
    { "Reach", "smaller", 3, "2..9", 1 },
    { "Skill", nil, "short", "long", 2 / 3 },
    { "Skill", nil, "shoot", "long", 1 / 3 },
    { "Skill", nil, "attack", "shoot", 1 / 2 },
    { "Skill", nil, "mark", "shoot", 0 },
    { "Skill", nil, "idle", "idle", 1 },
    { "Angle", nil, 350, 35, 3 / 4 },
  } do
    local name, measure, wanted, stored, expected = table.unpack(row, 1, 5)
    it(
      ("compares %s by %s: %s and %s"):format(name, measure or "default", properties.format(wanted), stored),
      function()
        local options = { similarity = { [name] = measure } }
        assert.near(
          expected,
          assert(fixture.score(repo, { [name] = stored }, { [name] = wanted }, options)),
          1e-12
        )
      end
    )
  end

  -- The local similarities are 0.8, 0.5 and 0.25; the results are SciPy's gmean and pmean.
  local stored, wanted =
    { Attacker = 3, Speed = 7, Risk = "low" }, { Attacker = 4, Speed = 2, Risk = "reckless" }
  for _, row in ipairs {
    { "mean", nil, 0.516666666667, 0.425000000000 },
    { "geometric", nil, 0.464158883361, 0.382362245666 },
    { "quadratic", nil, 0.563471383479, 0.470372193056 },
    { "minkowski", 3, 0.601424086425, 0.512755177307 },
    { "max", nil, 0.8, 1 / 3 },
    { "min", nil, 0.25, 0.25 },
  } do
    it("aggregates by " .. row[1], function()
      local options = { aggregate = row[1], order = row[2] }
      assert.near(row[3], fixture.score(repo, stored, wanted, options), 1e-9)
      options.weights = { Speed = 2, Risk = 3 }
      assert.near(row[4], fixture.score(repo, stored, wanted, options), 1e-9)
      assert.near(1, fixture.score(repo, wanted, wanted, options), 1e-12)
    end)
  end

  it("forgives a light property under min, and drops one of weight 0", function()
    local options = { aggregate = "min", weights = { Attacker = 5, Speed = 1, Risk = 2 } }
    assert.near(0.7, fixture.score(repo, stored, wanted, options), 1e-12)
    options = { aggregate = "geometric", weights = { Goals = 0 } }
    assert.near(0.8, fixture.score(repo, stored, { Attacker = 4, Goals = 1 }, options), 1e-12)
  end)

  it("takes the default for a missing value, and else scores 0", function()
    assert.near(0.6, fixture.score(repo, {}, { Attacker = 4 }), 1e-12)
    assert.equal(0.5, fixture.score(repo, {}, { Risk = "low", Speed = 2 }))
  end)

  it("takes a query's own table or function", function()
    local options = { similarity = { Side = { left = { right = 0.25 } }, Goals = math.min } }
    assert.equal(0.375, fixture.score(repo, { Goals = 0.5 }, { Side = "right", Goals = 3 }, options))
  end)

  it("uses a set's own similarity when the query is all its own, or names it", function()
    local own = fixture.create()
    fixture.script(
      own,
      "pair",
      [[return { properties = { { "x", min = 0, max = 4 }, { "y", min = 0, max = 4 } },
      similarity = function(wanted, values, each, weights) return each.x * weights.x * values.y / wanted.y end }]]
    )
    assert.equal(0.1875, fixture.score(own, { x = 1, y = 2 }, { x = 2, ["pair.y"] = 4 }))
    assert.equal(0.625, fixture.score(own, { x = 1, y = 2 }, { x = 2, y = 4 }, { aggregate = "mean" }))
    local mixed = { x = 2, y = 4, Attacker = 2 }
    assert.near(0.75, fixture.score(own, { x = 1, y = 2 }, mixed), 1e-12)
    assert.near(0.125, fixture.score(own, { x = 1, y = 2 }, mixed, { aggregate = "pair" }), 1e-12)
  end)

  it("explains a score by shares that add up to it", function()
    local own =
      fixture.create { { name = "Case", properties = stored, states = { { "A", action = "Kick" } } } }
    for _, aggregate in ipairs { "geometric", "min", "mean" } do
      local options = { aggregate = aggregate }
      local shares = assert(
        properties.explain(own, { name = "Case" }, { properties = wanted, property_options = options })
      )
      assert.near(
        fixture.score(own, stored, wanted, options),
        shares[1].share + shares[2].share + shares[3].share,
        1e-12
      )
      assert.same(
        { "Risk", "reckless", "low", 0.25 },
        { shares[2].name, shares[2].wanted, shares[2].value, shares[2].similarity }
      )
    end
  end)

  it("reads a decimal comma in a query", function()
    assert.near(0.7, fixture.score(repo, { Attacker = 4 }, { "Attacker=2,5" }), 1e-12)
  end)

  for _, row in ipairs {
    { "no property 'Atacker' (did you mean 'Attacker'?)", { Atacker = 1 } },
    { "(did you mean 'style.Speed'?)", { ["style.Sped"] = 1 } },
    { "the property 'Attacker': 9 is out of range (use 0 to 5)", { "Attacker=9" } },
    { "'2x' is not a number", { "Attacker=2x" } },
    { "'1,250' is ambiguous", { "Goals=1,250" } },
    { "not finite", { Goals = 0 / 0 } },
    { "no value of the type 'number'", { Goals = { 1 } } },
    { "there is no value 'keper' (did you mean 'keeper'?)", { Role = "keper" } },
    { "there is no value 'zzz'", { Zones = "a,zzz" } },
    { "a quote is left open", { Zones = '"a' } },
    { "runs backwards (write 1..3)", { Reach = "3..1" } },
    { "'1-3' is not an interval", { Reach = "1-3" } },
    { "11 is out of range", { Reach = "1..11" } },
    { "write KEY=VALUE", { "Attacker" } },
    { "given twice", { "Attacker=1", "Attacker = 2" } },
    { "no property with a weight above 0", {} },
    { "weight cannot be -1", { Goals = 1 }, { weights = { Goals = -1 } } },
    { "(did you mean 'Goals'?)", { Goals = 1 }, { weights = { Gols = 1 } } },
    { "needs a range", { Goals = 1 }, { similarity = { Goals = "linear" } } },
    { "has no similarity 'jaccard'", { Goals = 1 }, { similarity = { Goals = "jaccard" } } },
    { "gave 2 (return a number from 0 to 1)", { Attacker = 1 }, { similarity = { Attacker = math.max } } },
    { "(did you mean 'geometric'?)", { Goals = 1 }, { aggregate = "geometic" } },
    { "order cannot be 0", { Goals = 1 }, { aggregate = "minkowski", order = 0 } },
    { "(did you mean 'weights'?)", { Goals = 1 }, { weight = {} } },
  } do
    it("refuses a query: " .. row[1], function()
      local score, message = fixture.score(repo, {}, row[2], row[3])
      assert.is_nil(score)
      assert.matches(row[1], message, 1, true)
    end)
  end
end)
