local boceto = require "boceto"
local support = require "spec.support"

local repo = assert(boceto.create(support.temp_folder() .. "/game", {
  sensors = {
    { "yes", "boolean" },
    { "no", "boolean" },
    { "notes", "boolean" },
    { "x", "number" },
    { "y", "number" },
    { "ball distance", "number" },
    { "and", "boolean" },
    { "a`b", "number" },
    { "ángulo", "number" },
    { "position", "VEC2" },
  },
}))

local READINGS = {
  yes = true,
  notes = true,
  x = 7,
  y = -2,
  ["ball distance"] = 0.5,
  ["and"] = true,
  ["a`b"] = 3,
  ["ángulo"] = 90,
}

local function machine(when)
  return boceto.machine { name = "M", states = { "A", "B" }, transitions = { { "A", "B", when = when } } }
end

local function holds(when, readings)
  return assert(repo:trace(machine(when), { readings or READINGS }))[1].active[1] == "B"
end

local function all_hold(conditions)
  for _, when in ipairs(conditions) do
    assert.is_true(holds(when), when)
    assert.is_false(holds("not (" .. when .. ")"), when)
  end
end

local function refused(when, code, text)
  local plan, message, actual = repo:plan(machine(when))
  assert.is_nil(plan, when)
  assert.matches(text, message, 1, true)
  assert.matches("conditions_spec.lua:%d+: .*%)$", message)
  assert.equal(code, actual, message)
end

describe("a condition", function()
  it("has Lua's precedence", function()
    all_hold {
      "yes or no and no",
      "not ((yes or no) and no)",
      "not yes or yes",
      "not (not no and no)",
      "not not yes",
      "1 + 2 * 3 == 7",
      "(1 + 2) * 3 == 9",
      "10 - 4 - 3 == 3",
      "16 / 4 / 2 == 2",
      "2 * 7 % 4 == 2",
      "-x ^ 2 == -49",
      "-2 ^ 2 == -4",
      "2 * y ^ 3 == -16",
      "x - -y == 5",
      "1 < 2 == yes",
      "yes and x - y >= 9",
    }
  end)

  it("computes in doubles", function()
    all_hold { "x / 2 == 3.5", "x % y == -1", "-x % 3 == 2", ".5 == 5e-1", "0.1 + 0.2 ~= 0.3", "x / 0 > 1e308" }
  end)

  it("finds no order between a number and what is not one", function()
    for _, comparator in ipairs { "<", "<=", ">", ">=", "==" } do
      assert.is_false(holds(("x / y %s 1"):format(comparator), {}))
      assert.is_true(holds(("not (x / y %s 1)"):format(comparator), {}))
    end
  end)

  it("takes every spelling of a comparator, with the constant on either side", function()
    local truths = { -- for 6, 7 and 8 against 7
      ["= =="] = { false, true, false },
      ["~= != <> ≠"] = { true, false, true },
      ["<"] = { true, false, false },
      ["<= ≤"] = { true, true, false },
      [">"] = { false, false, true },
      [">= ≥"] = { false, true, true },
    }
    for spellings, expected in pairs(truths) do
      for comparator in spellings:gmatch "[^ ]+" do
        for i, truth in ipairs(expected) do
          assert.equal(truth, holds("x" .. comparator .. "7", { x = 5 + i }), comparator)
          assert.equal(truth, holds(5 + i .. comparator .. "x"), comparator)
        end
      end
    end
  end)

  it("has abs, min and max", function()
    all_hold {
      "abs(y) == 2",
      "abs(x) == 7",
      "min(x, y) == -2",
      "max(x, y) == 7",
      "max(1, x,9, 2) == 9",
      "min(abs(y - x), 10) == 9",
    }
  end)

  it("reads any name, in backticks if need be", function()
    all_hold {
      "`ball distance` < 1",
      "`and` and `yes`",
      "`a``b` == 3",
      "ángulo == 90",
      "notes",
      "yes\n\tand true",
    }
  end)

  it("agrees with Lua on seeded random text", function()
    math.randomseed(2)
    local function pick(...)
      return (select(math.random(select("#", ...)), ...))
    end
    local function number(depth)
      if depth == 0 then
        return pick("x", "y", "1.0", "2.5", "- x", "y ^ 2")
      end
      local form = pick(
        "%s + %s",
        "%s - %s",
        "%s * %s",
        "%s / 4 + %s",
        "(%s - %s)",
        "abs(%s)",
        "min(%s, %s)",
        "max(%s, %s)"
      )
      return form:format(number(depth - 1), number(math.random(0, depth - 1)))
    end
    local function boolean(depth)
      if depth == 0 then
        return pick(
          "yes",
          "not no",
          "no",
          number(2) .. pick(" < ", " <= ", " > ", " >= ", " == ", " ~= ") .. number(1)
        )
      end
      return pick("%s and %s", "%s or %s", "(%s or %s)", "not (%s and %s)"):format(
        boolean(depth - 1),
        boolean(depth - 1)
      )
    end
    for _ = 1, 200 do
      local when = boolean(math.random(0, 3))
      local readings = {
        yes = pick(true, false),
        no = pick(true, false),
        x = math.random(-3, 3),
        y = math.random(-4, 4) / 2,
      }
      local scope = setmetatable({ abs = math.abs, min = math.min, max = math.max }, { __index = readings })
      assert.equal(assert(load("return " .. when, "=when", "t", scope))(), holds(when, readings), when)
    end
  end)
end)

describe("a faulty condition", function()
  it("is refused for its types", function()
    refused("x == yes", "type", "the number 'x' is compared with the boolean 'yes'")
    refused("yes < 1", "type", "the boolean 'yes' is compared with a number")
    refused("yes < no", "type", "'<' needs a number")
    refused("x", "type", "a condition needs a boolean, but gets the number 'x'")
    refused("yes + 1 > 0", "type", "'+' needs a number")
    refused("abs(yes) > 0", "type", "'abs' needs a number")
    refused("x and yes", "type", "'and' needs a boolean")
    refused("not x < 1", "type", "write not (a < b)")
    refused("0 < x < 9", "type", "write a < b and b < c")
    refused("position == 1", "type", "the sensor 'position' is of type VEC2")
  end)

  it("is refused for its syntax, with a way out", function()
    refused("yes && no", "syntax", "write 'and', 'or' and 'not'")
    refused("!yes", "syntax", "write 'and', 'or' and 'not'")
    refused("yes AND no", "syntax", "write 'and', 'or' and 'not'")
    refused("NOT yes", "syntax", "write 'and', 'or' and 'not'")
    refused("x < 0,5", "syntax", "decimal point")
    refused("x < 1.2.3", "syntax", "malformed number")
    refused("x <", "syntax", "expected a value at the end")
    refused("(yes", "syntax", "close the bracket")
    refused("yes)", "syntax", "no bracket is open")
    refused("x => 1", "syntax", "write >= or <=")
    refused("ball distance < 1", "syntax", "backticks")
    refused("`ball distance < 1", "syntax", "a quote is left open")
    refused("min(x) < 1", "syntax", "two values or more")
    refused("abs(x, y) < 1", "syntax", "abs takes one value")
    refused("x ^ y < 1", "syntax", "whole number from 2 to 8")
    refused("yes()", "unknown", "no brackets if it has no parameters")
  end)

  it("is quoted in whole characters, however long it is", function()
    for _, shift in ipairs { "", "a" } do
      local word = shift .. ("ñ"):rep(600)
      for _, when in ipairs { word, word .. " <", "'" .. word .. "'", "x == '" .. word .. "'" } do
        local _, message = repo:plan(machine(when))
        assert.matches("ññ", message)
        assert.is_truthy(utf8.len(message))
      end
    end
  end)

  it("is refused past a limit", function()
    assert.is_true(holds(("("):rep(90) .. "yes" .. (")"):rep(90)))
    refused(("("):rep(200) .. "yes" .. (")"):rep(200), "limit", "nested more than 100 deep")
    refused(("not "):rep(200) .. "yes", "limit", "nested more than 100 deep")
    refused(("x+"):rep(2000) .. "x > 0", "limit", "terms")
    refused(("("):rep(20) .. "x" .. ("^8)"):rep(20) .. " > 0", "limit", "terms")
    refused("yes" .. (" "):rep(1 << 20), "limit", "longer than")
  end)
end)
