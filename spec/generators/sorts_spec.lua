-- A language with enums compiles a program only if its sorts agree, so that is checked here for all of them.
local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"
local vectors = require "boceto.behaviour.vectors"

package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
  support.root,
  support.root,
  package.path
)
local code, lower = require "kit.code", require "kit.lower"
local saving = require "kit.supply.saving"

local FEATURES = require("kit.features").lowered
local SEEDS = tonumber(os.getenv "BOCETO_SEEDS") or 40
local ORDERS = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }
local ARITHMETIC = { ["+"] = true, ["-"] = true, ["*"] = true, ["/"] = true, ["%"] = true }

local function sort_of(expr)
  local _, sort = code.type_of(expr)
  return sort ~= "offset" and sort or nil
end

-- Returns what is wrong with a program, and notes which sorts it has.
local function faults_of(program, met)
  local faults, visited, fn = {}, {}, nil
  local function agree(a, b)
    met[sort_of(a) or "plain"] = true
    if sort_of(a) ~= sort_of(b) then
      faults[#faults + 1] = ("%s: %s meets %s"):format(fn.name, a.name or a.op, b.name or b.op)
    end
  end
  local function visit(node)
    if visited[node] then
      return
    end
    visited[node] = true
    if node.kind == "assign" then
      agree(node.target, node.value)
    elseif node.kind == "switch" then
      for _, arm in ipairs(node.arms) do
        visit(code.matches(node.target, arm))
      end
    elseif node.op == "==" or node.op == "~=" or node.op == "among" then
      for i = 2, #node do
        agree(node[1], node[i])
      end
    elseif ORDERS[node.op] or ARITHMETIC[node.op] then
      agree(node[1], code.value(0))
      agree(node[2], code.value(0))
    elseif node.op == "act" or node.op == "sensor" then
      for i, parameter in ipairs(program.signatures[node.action or node.sensor].parameters) do
        agree(parameter, node[i])
      end
    end
    code.each(node, visit)
  end
  for _, each in ipairs(program.functions) do
    fn = each
    visit(fn.body)
  end
  return faults
end

describe("a lowered program #plain", function()
  it("never mixes sorts, and orders or adds to none", function()
    local met = {}
    for seed = 1, SEEDS do
      local features = seed % 2 == 0 and FEATURES or nil
      local repo <close> =
        assert(boceto.create(support.temp_folder(), random.model(seed, { features = features })))
      local behaviour, library = random.behaviour(seed, { depth = 1 + seed % 4, features = features })
      for _, used in ipairs(library) do
        assert(repo:save(used))
      end
      local plan <close> = assert(repo:plan(behaviour))
      local options = { model = vectors.flatten(repo.model), log = seed % 3 == 0 }
      options.supply, options.syntax = { saving }, { loads_former = true }
      local program = lower(plan:describe(), options)
      assert.same({}, faults_of(program, met), "seed " .. seed)
    end
    assert.same({ status = true, place = true, event = true, symbol = true, plain = true }, met)
  end)
end)

describe("the slots of a queued plan, in Boceto 1.0's order #plain", function()
  it("are each listed once, even if two scratch slots have one name", function()
    local function verdict()
      return require("kit.lower.context").scratch("hide verdict", "status")
    end
    local first, second = verdict(), verdict()
    local program = { slots = { first, second } }
    require("kit.lower.former").reorder(program, { verdict(), verdict() })
    assert.equal(2, #program.slots)
    assert.equal(first, program.slots[1])
    assert.equal(second, program.slots[2])
  end)
end)
