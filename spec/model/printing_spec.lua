-- Whatever prints an expression, a name or a symbol prints text that parses as the same.
local boceto = require "boceto"
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local random_numbers = require "boceto.host.random_numbers"
local mentions = require "boceto.behaviour.mentions"
local quoting = require "boceto.behaviour.quoting"
local support = require "spec.support"

local conditions = require "editor.routes.conditions"

local PIECES = {
  "a",
  "it's",
  '"',
  "`",
  "'",
  " ",
  "and",
  "not",
  "True",
  "1",
  ".",
  "(",
  ",",
  "≤",
  "ñ",
  "\u{A0}",
  "%",
  "\\",
  "abs",
}
local NUMBERS = { 0, 1, -1, 0.1, -2.5, 1e-7, 1e21, 2 ^ 53 }
local OPERATORS = { "and", "or", "==", "~=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "min", "max" }

local function word(roll)
  local text = ""
  for _ = 1, roll:integer(1, 3) do
    text = text .. roll:pick(PIECES)
  end
  return text
end

-- With every bracket, and quoted without the help of what is being tested.
local function expression(roll, depth)
  local choice = roll:integer(1, depth == 0 and 4 or 9)
  if choice == 1 then
    return roll:pick({ "`%s`", "waiting(`%s`)" }):format((word(roll):gsub("`", "``")))
  elseif choice == 2 then
    return '"' .. word(roll):gsub('"', '""') .. '"'
  elseif choice == 3 then
    return ("(%.17g)"):format(roll:pick(NUMBERS))
  elseif choice == 4 then
    return roll:pick { "true", "false", "elapsed()" }
  elseif choice == 5 then
    return roll:pick({ "(not %s)", "(-%s)", "abs(%s)", "(%s ^ 2)" }):format(expression(roll, depth - 1))
  end
  local operator, left, right = roll:pick(OPERATORS), expression(roll, depth - 1), expression(roll, depth - 1)
  return operator:find "^m" and ("%s(%s, %s)"):format(operator, left, right)
    or ("(%s %s %s)"):format(left, operator, right)
end

local function each_expression(check)
  for seed = 1, 300 do
    local text = expression(random_numbers.new(seed), 3)
    check(text, assert(core.parse(text)))
  end
end

describe("a random expression", function()
  it("parses again as the debugger and the editor's rows print it", function()
    local repo <close> = assert(boceto.create(support.temp_folder()))
    each_expression(function(text, expr)
      assert.same(expr, (core.parse(expressions.text(expr))), text)
      local rows = conditions.read(repo, { text = ("%s < %s"):format(text, text) }).rows
      assert.same({ expr, expr }, { core.parse(rows[1].left), (core.parse(rows[1].right)) }, text)
    end)
  end)

  it("is the same in a file and in Lua source", function()
    each_expression(function(text, expr)
      local tree = boceto.tree { root = { sequence = { { condition = text }, { set = "x", value = text } } } }
      for _, back in ipairs { core.read_behaviour(core.write_behaviour(tree)), load(tree:source())() } do
        assert.same(expr, core.parse(back.root.children[1].when), text)
        assert.same(expr, core.parse(tostring(back.root.children[2].value)), text)
      end
    end)
  end)

  it("has no punctuation left of what it quotes, once it is masked", function()
    each_expression(function(_, expr)
      local masked = quoting.mask(expressions.text(expr))
      assert.not_matches("[`'\"\\]", masked)
      assert.equal(select(2, masked:gsub("%(", "")), select(2, masked:gsub("%)", "")))
    end)
  end)
end)

describe("a random name", function()
  it("is that name once it is quoted, renamed to, or stored as eCo's test", function()
    for seed = 1, 300 do
      local name = word(random_numbers.new(seed))
      local renamed = mentions.expression("not`a b`or`a b`", function()
        return name
      end)
      local machine = boceto.machine { states = { "A" }, transitions = { { "A", "A", when = renamed } } }
      local expr = assert(core.parse(core.read_behaviour(core.write_behaviour(machine)).transitions[1].when))
      assert.same({ name, name }, { expr[1][1].name, expr[2].name })
      assert.same(
        { name, name },
        { quoting.unquote(core.quote(name)), quoting.unquote(expressions.spell(name)) }
      )
    end
  end)
end)

describe("a quote", function()
  it("in a symbol is printed by the debugger as `set` reads it", function()
    local repo <close> = assert(boceto.create(support.temp_folder()))
    assert(repo:save(boceto.machine { name = "M", variables = { { "a`b", "symbol" } }, states = { "A" } }))
    local typed = "set `a``b` = 'it''s, 1,2'\nstep\nblackboard\n"
    local output = support.output({ support.program, "debug", "M" }, { cwd = repo.path, stdin = typed })
    assert.matches("\na`b +'it''s, 1,2'", output)
  end)

  it("in a name is written twice in a sketch", function()
    local repo <close> = assert(boceto.create(support.temp_folder(), { actions = { "a`b" } }))
    assert.equal("a`b", assert(repo:sketch "`a``b` --> ?").states[1].actions[1].action)
    assert.equal("a`b", assert(repo:sketch "sequence(`a``b`, ?)").root.children[1].action)
  end)
end)
