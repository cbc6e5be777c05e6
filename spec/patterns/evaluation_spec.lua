-- Matches and replacements are held to what expressions compute, however those are spelt.
local boceto = require "boceto"
local core = require "boceto.core"
local Dice = require "boceto.host.random_numbers"
local expressions = require "boceto.behaviour.expressions"
local support = require "spec.support"

local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 2
local COUNT = 40

-- "N" is a number, "B" a boolean, and " " any space or none.
local FORMS = {
  N = { "N + N", "N - N", "N * N", "N * 2", "- N", "abs( N )", "min(N , N)", "max(N, N, N)", "N ^ 2" },
  B = {
    "B_and_B",
    "B_and_B_and_B",
    "B_or_B",
    "not_B",
    "N < N",
    "N > N",
    "N <= N",
    "N ≥ N",
    "N == N",
    "B != B",
  },
}
local LEAVES =
  { N = { "x", "`x`", "y", "`a $b`", "1", "1.0", "2", "-3" }, B = { "p", "`p`", "q", "r", "true" } }
local RANKS = {
  { "_or_" },
  { "_and_" },
  { "<", ">", "≥", "==", "!=" },
  { " %+ ", "N %- " },
  { "%*" },
  { "^%-", "^not", "%^" },
}

local function rank_of(form)
  for rank, signs in ipairs(RANKS) do
    for _, sign in ipairs(signs) do
      if form:find(sign) then
        return rank
      end
    end
  end
  return #RANKS + 1
end

---Text of a type, with few more brackets than it needs.
local function draw(dice, sort, depth, around)
  local is_leaf = depth == 0 or dice:chance(15)
  local form = dice:pick(is_leaf and LEAVES[sort] or FORMS[sort])
  local rank = rank_of(form)
  local text = is_leaf and form
    or form:gsub("[NB _]", function(mark)
      if mark == " " or mark == "_" then
        return dice:pick { mark == "_" and " " or "", " ", "  " }
      end
      local inner = rank > #RANKS and 0 or (rank == 3 or form:find "%^") and rank + 1 or rank
      return draw(dice, mark, depth - 1, inner)
    end)
  return (rank < (around or 0) or dice:chance(10)) and "(" .. text .. ")" or text
end

local function compute(text, values)
  return expressions.value(assert(core.parse(text)), function(leaf)
    return values[leaf.name]
  end)
end

local function draw_values(dice)
  local values = {}
  for _, name in ipairs { "x", "y", "a $b" } do
    values[name] = dice:integer(-3, 3)
  end
  for _, name in ipairs { "p", "q", "r" } do
    values[name] = dice:chance(60)
  end
  return values
end

local function fill(pattern, holes)
  return (pattern:gsub("%$(%a)", function(name)
    return "(" .. holes[name] .. ")"
  end))
end

-- Each replacement computes what its pattern does. The holes a and b are numbers, and u and v booleans.
local IDENTITIES = {
  { "$a < $b", "not ($b <= $a)" },
  { "$a >= $b", "$a > $b or $a == $b" },
  { "$a + $b", "$b - -$a" },
  { "$a - $b", "-$b+$a" },
  { "$a * 2", "$a + $a" },
  { "$a ^ 2", "$a*$a" },
  { "abs($a)", "max($a,-$a)" },
  { "min($a, $b)", "-max(-$a, -$b)" },
  { "$u and $v", "not(not$u or not$v)" },
  { "$u or $v", "not $u and $v or $u" },
  { "$u and $u", "$u" },
  { "$u and not $u", "false" },
  { "p and q", "not (not q or not p)" },
  { "p or $u", "$u or p and not $u" },
  { "not not $u", "$u" },
  { "not ($u and $v)", "not $u or not $v" },
  { "1", "3 - 2" },
}

describe("patterns", function()
  local repo

  setup(function()
    local sensors = { { "x", "number" }, { "y", "number" }, { "a $b", "number" } }
    for _, name in ipairs { "p", "q", "r" } do
      sensors[#sensors + 1] = { name, "boolean" }
    end
    repo = assert(boceto.create(support.temp_folder() .. "/game", { sensors = sensors }))
  end)

  ---Calls `body` while a tree has these conditions.
  local function with(texts, body)
    local nodes = {}
    for i, text in ipairs(texts) do
      nodes[i] = { name = tostring(i), condition = text }
    end
    repo:view({ behaviours = { boceto.tree { name = "T", root = { sequence = nodes } } } }, body)
  end

  local function after(pattern, replacement)
    assert(repo:replace(pattern, replacement))
    local texts = {}
    for i, node in ipairs(assert(repo:get "T").root.children) do
      texts[i] = node.when
    end
    return texts
  end

  for seed = 1, SEEDS do
    local dice, texts = Dice.new(seed), {}
    for i = 1, COUNT do
      texts[i] = draw(dice, "B", 3)
    end

    local function assert_alike(one, other, shift)
      for _ = 1, 6 do
        local values = draw_values(dice)
        local computed = compute(other, values)
        if compute(one, shift and shift(values) or values) ~= computed then
          error(("%s  is not  %s"):format(one, other))
        end
      end
    end

    it(
      "match only what computes the same, and keep its value through an identity, from seed " .. seed,
      function()
        for _, identity in ipairs(IDENTITIES) do
          local pattern, replacement = table.unpack(identity)
          local holes = {}
          for _, name in ipairs { "a", "b", "u", "v" } do
            holes[name] = draw(dice, name < "u" and "N" or "B", 1)
          end
          local planted = fill(pattern, holes)
          local context = draw(dice, "B", 1, 3) .. " or (" .. planted .. ")"
          texts[COUNT + 1] = type(compute(planted, draw_values(dice))) == "number" and context .. " < y"
            or context
          with(texts, function()
            local found = assert(repo:find(pattern))
            assert.equal("sequence/" .. COUNT + 1, found[#found].path, pattern)
            for _, row in ipairs(found) do
              assert_alike(row.text, fill(pattern, row))
            end
            for i, text in ipairs(after(pattern, replacement)) do
              assert_alike(texts[i], text)
              local is_matched = found:count { path = "sequence/" .. i } > 0
              assert.equal(is_matched, text ~= texts[i], texts[i])
            end
          end)
        end
      end
    )

    it("put a value in the place of every use of a name, from seed " .. seed, function()
      for name, sort in pairs { x = "N", p = "B" } do
        local value = draw(Dice.new(seed), sort, 2)
        with(texts, function()
          for i, text in ipairs(after(name, value)) do
            assert_alike(texts[i], text, function(values)
              return setmetatable({ [name] = compute(value, values) }, { __index = values })
            end)
          end
        end)
      end
    end)
  end
end)
