-- Editing has to find targets in behaviours that do not link, so it asks the core with their states alone.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local core = require "boceto.core"

local NAMES = { "A", "B", "C", "A/B", "/A", "#1", "#2", "*" }

---Fills a level, and lists every state. Each has a description of its own.
local function fill(dice, level, depth, all)
  level.states = {}
  for i = 1, dice:integer(1, 3) do
    local state = { name = dice:pick(NAMES), description = tostring(#all + 1) }
    level.states[i], all[#all + 1] = state, { state = state, level = level }
    if depth > 1 and dice:chance(60) then
      fill(dice, state, depth - 1, all)
    end
  end
  return all
end

local function linked_target(plan)
  for _, part in ipairs(plan:describe().parts) do
    if part.edges[1] then
      return part.edges[1].to.description
    end
  end
end

describe("the target of a transition", function()
  it("is the same state to the editing methods and to the linker", function()
    local linked = 0
    for seed = 1, 1000 do
      local dice, definition = Dice.new(seed), { name = "M" }
      local level = dice:pick(fill(dice, definition, 3, {})).level
      local key =
        dice:pick({ "%s", "%s", "/%s", "%s/%s", "/%s/%s" }):format(dice:pick(NAMES), dice:pick(NAMES))
      level.transitions = { { "#1", key } }
      local machine = boceto.machine(definition)
      local _, _, target = machine:each_transition()()
      local plan <close>, message, code = core.plan(machine)
      if plan then
        linked = linked + 1
        assert.equal(linked_target(plan), target and target.description, "seed " .. seed)
      elseif code == "unknown" then
        assert.is_nil(target, "seed " .. seed)
      else
        assert.matches("several states are called", message)
        assert.is_nil(target, "seed " .. seed)
      end
    end
    assert.is_true(linked > 200)
  end)
end)
