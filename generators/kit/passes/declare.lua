-- Gives the locals of a function their declarations, each in the innermost block that will do.
local arms = require "kit.passes.arms"
local code = require "kit.code"
local liveness = require "kit.passes.liveness"
local nodes = require "kit.passes.nodes"
local sweep = require "kit.passes.sweep"

local NOTHING, union = liveness.NOTHING, liveness.union

---@param node table a block, a statement or a list of arms
---@param variable kit.Slot
---@return boolean
local function assigns(node, variable)
  if node.kind then
    return node.kind == "assign" and node.target == variable
      or node.arms and assigns(node.arms, variable)
      or node.otherwise and assigns(node.otherwise, variable)
      or false
  end
  for i = 1, #node do
    if assigns(node[i].body or node[i], variable) then
      return true
    end
  end
  return false
end

---@param flow kit.Flow its `tracked` gives each local's rank
---@param set kit.Live
---@return kit.Slot[]
local function in_order(flow, set)
  local list = {}
  for variable in pairs(set) do
    list[#list + 1] = variable
  end
  if list[2] then
    table.sort(list, function(a, b)
      return flow.tracked[a] < flow.tracked[b]
    end)
  end
  return list
end

---`if c then x = a else x = b` as one assignment, where `x` is a local.
---@param statement kit.Statement
---@return kit.Statement?
local function as_either(statement)
  local arm, otherwise =
    statement.kind == "if" and not statement.arms[2] and statement.arms[1], statement.otherwise
  if not (arm and otherwise and #arm.body == 1 and #otherwise == 1) or arm.description then
    return nil
  end
  local yes, no = arm.body[1], otherwise[1]
  local target = yes.kind == "assign" and no.kind == "assign" and yes.target == no.target and yes.target
  if target and target.op == "variable" then
    return code.assign(
      target,
      code.primitive("either", target.sort or target.type, arm.when, yes.value, no.value)
    )
  end
end

---The declaration for the first statement that assigns a local. It takes over an `else` that only gives a constant.
---@param statement kit.Statement
---@param variable kit.Slot
---@param syntax table<string, any>
---@return kit.Statement declaration, kit.Statement? rest what is left of the statement
local function declared_for(statement, variable, syntax)
  if not statement.arms then
    return code.let(variable, statement.value)
  end
  local only = statement.otherwise and not statement.otherwise[2] and statement.otherwise[1]
  if only and only.kind == "assign" and only.target == variable and only.value.value ~= nil then
    return code.let(variable, only.value), arms.shape(nodes.with(statement, "otherwise", nil), syntax)[1]
  end
  return code.let(variable), statement
end

---A local that is live between two statements of a block belongs to that block. It is declared before
---the first that assigns it, since C# refuses a name that an earlier, inner block has had.
---@param flow kit.Sweep
---@param block kit.Statement[]
---@param live kit.Live after it
---@param declared kit.Live
---@return kit.Statement[]
local function declare_in(flow, block, live, declared)
  local after, own = {}, NOTHING
  for i = #block, 1, -1 do
    after[i], own = live, union(own, live)
    live = i > 1 and liveness.through(flow, block[i], live) or live
  end
  local waiting, pieces = in_order(flow, own), {}
  for i, statement in ipairs(block) do
    statement = flow.syntax.either and as_either(statement) or statement
    for _, variable in ipairs(waiting) do
      if not declared[variable] and assigns(statement, variable) then
        declared = liveness.with(declared, variable, true)
        local declaration, rest = declared_for(statement, variable, flow.syntax)
        pieces[#pieces + 1], statement = rest and declaration, rest or declaration
      end
    end
    if statement.arms and not flow.quiet[statement] then
      local out = liveness.is_loop(statement) and liveness.around_loop(flow, statement.arms[1], after[i])
        or after[i]
      statement = nodes.map_blocks(statement, function(inner)
        return declare_in(flow, inner, out, declared)
      end)
    end
    pieces[#pieces + 1] = statement
  end
  return nodes.or_former(pieces, block)
end

---A local that is live at the start becomes a parameter. No parameter is assigned: the function works on a copy.
---@param fn kit.Function gains the parameters
---@param body kit.Statement[]
---@param locals kit.Variables
---@param syntax table<string, any>
---@return kit.Statement[] body, kit.Slot[] inputs the locals that a caller must now pass
return function(fn, body, locals, syntax)
  local flow = { tracked = locals.rank, quiet = locals.quiet, reads = {}, kills = {}, syntax = syntax }
  local swept, live = sweep(flow, body)
  local inputs, copies, declared = in_order(flow, live), {}, {}
  for _, variable in ipairs(inputs) do
    local parameter = assigns(swept, variable) and locals.former(variable) or variable
    fn.parameters = nodes.with(fn.parameters or {}, #(fn.parameters or {}) + 1, parameter)
    declared[parameter] = true
    copies[#copies + 1] = parameter ~= variable and code.assign(variable, parameter) or nil
  end
  swept = copies[1] and sweep(flow, code.block(copies, swept)) or swept
  return declare_in(flow, swept, NOTHING, declared), inputs
end
