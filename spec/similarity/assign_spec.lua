local boceto = require "boceto"

---The least total over every way to place rows from `row` on, when `spare` of them go without.
local function brute_force(costs, row, used, spare)
  if not costs[row] then
    return 0
  end
  local least = spare > 0 and brute_force(costs, row + 1, used, spare - 1) or math.huge
  for col, cost in ipairs(costs[row]) do
    if not used[col] then
      used[col] = true
      least = math.min(least, cost + brute_force(costs, row + 1, used, spare))
      used[col] = nil
    end
  end
  return least
end

local function matrix(rows, cols, cell)
  local costs = {}
  for row = 1, rows do
    costs[row] = {}
    for col = 1, cols do
      costs[row][col] = cell(row, col)
    end
  end
  return costs
end

describe("assignment", function()
  it("gives each row's column and the total", function()
    assert.same({ { 2, 1 }, 3 }, { boceto.assign { { 4, 1 }, { 2, 3 } } })
    assert.same({ { false, 1, false }, -1.5 }, { boceto.assign { { 4 }, { -1.5 }, { 2 } } })
    assert.same({ {}, 0 }, { boceto.assign {} })
    assert.same({ { false }, 0 }, { boceto.assign { {} } })
  end)

  it("agrees with brute force, with ties, negative and forbidden costs, in either shape", function()
    math.randomseed(1)
    for round = 1, 1500 do
      local rows, cols = math.random(6), math.random(6)
      local costs = matrix(rows, cols, function()
        local tied = math.random(-2, 2)
        return ({ tied, math.random() * 20 - 10, math.random(2) == 1 and math.huge or tied })[round % 3 + 1]
      end)
      local least = brute_force(costs, 1, {}, math.max(0, rows - cols))
      local columns, total = boceto.assign(costs)
      assert.equal(least == math.huge, columns == nil)
      if columns then
        local sum, used, count = 0, {}, 0
        for row, col in ipairs(columns) do
          if col then
            assert.is_nil(used[col])
            sum, used[col], count = sum + costs[row][col], true, count + 1
          end
        end
        assert.equal(math.min(rows, cols), count)
        assert.near(least, total, 1e-9)
        assert.near(least, sum, 1e-9)
      end
    end
  end)

  it("reverses the rows of a large multiplication table", function()
    local columns = boceto.assign(matrix(120, 120, function(row, col)
      return row * col
    end))
    for row = 1, 120 do
      assert.equal(121 - row, columns[row])
    end
  end)

  it("refuses what is not a matrix of costs", function()
    assert.error_matches(function()
      boceto.assign { { 1, 2 }, { 3 } }
    end, "row 2 is not a list of 2 numbers")
    assert.error_matches(function()
      boceto.assign { { 1, "2" } }
    end, "row 1, column 2 is not a number")
    for _, cost in ipairs { 0 / 0, -math.huge, 1e308 } do
      assert.matches("row 1, column 2 costs", (select(2, boceto.assign { { 1, cost } })))
    end
  end)
end)
