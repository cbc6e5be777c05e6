-- Lowers a plan to a program: see kit/code.lua for what one is made of.
local code = require "kit.code"
local gather = require "kit.lower.gather"
local machine = require "kit.lower.machine"
local refuse = require "kit.refuse"

---What a target's code for an action can do. The program keeps no state for what it cannot.
---@class kit.Traits
---@field first boolean it is told whether this is its first tick
---@field result boolean it returns a status
---@field halt boolean it has a halt

---@class kit.LowerOptions
---@field traits? fun(action: boceto.Action): kit.Traits by default, all three for every action

---Its lists hold only what is used.
---@class kit.Program
---@field name string
---@field description? string
---@field tick kit.Function
---@field stop kit.Function halts what is running; the next tick starts afresh
---@field functions kit.Function[] those two among them, each after all that it calls
---@field slots kit.Slot[]
---@field states kit.Constant[] their values count from 1
---@field none kit.Constant 0, for no state
---@field stack kit.Slot[] the active states, outermost first, then `none`
---@field sensors boceto.Sensor[]
---@field actions boceto.Action[]
---@field halts boceto.Action[]
---@field uses table<string, true> the ops of its expressions

---What the parts of the lowering share.
---@class kit.Lowering
---@field plan boceto.Plan
---@field traits table<boceto.Action, kit.Traits>
---@field states kit.Constant[]
---@field none kit.Constant
local Lowering = {}
Lowering.__index = Lowering

---@param feature string
---@param place boceto.Part|boceto.Edge
function Lowering:refuse(feature, place)
  local message = "'%s' uses %s, which generated code cannot express (run it with the runtime instead)"
  refuse(message:format(self.plan.name, feature), place)
end

---@param part boceto.Part
---@return kit.Constant
function Lowering:add_state(part)
  local constant = { name = part.name, value = #self.states + 1, description = part.description }
  self.states[constant.value] = constant
  return constant
end

---@param expr boceto.Expr
---@param place boceto.Part|boceto.Edge
---@return kit.Expr
function Lowering:expression(expr, place)
  if expr.op == "sensor" then
    return { op = "sensor", sensor = self.plan.sensors[expr.index] }
  elseif expr.op ~= "constant" and not expr[1] then
    self:refuse(("'%s' in a condition"):format(expr.name or expr.op), place)
  end
  local lowered = { op = expr.op, type = expr.type, value = expr.value }
  for i, operand in ipairs(expr) do
    lowered[i] = self:expression(operand, place)
  end
  return lowered
end

---@param action boceto.Action
---@return kit.Traits
local function all_traits(action)
  return { first = true, result = true, halt = not action.condition }
end

---@param plan boceto.Plan
---@param options? kit.LowerOptions
---@return kit.Program
return function(plan, options)
  local traits, known = options and options.traits or all_traits, {}
  for _, action in ipairs(plan.actions) do
    known[action] = traits(action)
  end
  local lowering = setmetatable({
    plan = plan,
    traits = known,
    states = {},
    none = { name = "none", value = 0 },
  }, Lowering)
  if plan.root.kind ~= "machine" then
    lowering:refuse("a tree", plan.root)
  end
  local root = machine(lowering, plan.root)
  return gather {
    name = plan.name,
    description = plan.description,
    tick = { name = "tick", body = code.join { root.start, root.tick } },
    stop = { name = "stop", body = root.stop },
    states = lowering.states,
    none = lowering.none,
    stack = root.stack,
  }
end
