-- The core's table of operators, against those who give each a meaning.
local boceto = require "boceto"
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local sandbox = require "boceto.host.sandbox"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local VALUES = { number = { -2.5, 0, 0.1, 3 }, boolean = { false, true } }

---Every list of `count` values.
local function choices(values, count)
  local found = count == 0 and { {} } or {}
  for _, rest in ipairs(count > 0 and choices(values, count - 1) or {}) do
    for _, value in ipairs(values) do
      found[#found + 1] = { value, table.unpack(rest) }
    end
  end
  return found
end

describe("the table of operators", function()
  for _, op in ipairs(tables.keys(core.operators)) do
    local operator = core.operators[op]
    if expressions.APPLY[op] then
      it(("prints '%s' as it is read, and evaluates it as the runtime does"):format(op), function()
        local repo <close> = assert(boceto.create(support.temp_folder()))
        local takes, expr, variables = operator.takes or "number", { op = op }, { { "out", operator.gives } }
        for i = 1, operator.arity do
          expr[i], variables[i + 1] = { op = "name", name = "v" .. i }, { "v" .. i, takes }
        end
        local text = expressions.text(expr)
        assert.equal(op, assert(core.parse(text)).op)

        local tree = boceto.tree { variables = variables, root = { set = "out", value = text } }
        local program = assert(repo:compile(tree))
        for _, values in ipairs(choices(VALUES[takes], operator.arity)) do
          local given = {}
          for i, value in ipairs(values) do
            given["v" .. i] = value
          end
          local ours = expressions.value(expr, function(leaf)
            return given[leaf.name]
          end)
          local agent = assert(program:agent {})
          for name, value in pairs(given) do
            agent:set(name, value)
          end
          agent:tick(1)
          local theirs = agent:get "out"
          assert.is_true(ours == theirs or ours ~= ours and theirs ~= theirs, text)
        end
      end)
    end
  end

  it("gives the functions that messages list", function()
    assert.matches(
      "the functions are waiting, elapsed, .*, distance and dot%)",
      (select(2, core.parse "pi()"))
    )
    assert.matches("%(abs takes one value%)", (select(2, core.parse "abs(x, y)")))
    assert.matches("%(max takes two values or more%)", (select(2, core.parse "max(x)")))
  end)

  it("reaches a script in the sandbox, with the module of expressions and no other of its layer", function()
    local box <close> = sandbox.new()
    local source = [[
      local expressions = require "boceto.behaviour.expressions"
      local value = expressions.value(..., function() return 3 end)
      return expressions.text(...), value, (pcall(require, "boceto.behaviour.quoting"))]]
    local expr = core.parse "-(`a b`+0.1)≥max(1,2)"
    assert.same(
      { true, "-(`a b` + 0.1) >= max(1, 2)", false, false },
      { box:call(assert(box:load(source, "script.lua")), expr) }
    )
  end)
end)
