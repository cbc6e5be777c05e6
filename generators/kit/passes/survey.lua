-- One walk over a program, for who calls whom and who touches which scratch slot.
local code = require "kit.code"

---@class kit.Summary
---@field callees table<kit.Function, true>
---@field slots table<kit.Slot, boolean> the scratch slots that it names, and whether it assigns each

---@class kit.Survey
---@field of table<kit.Function, kit.Summary>
---@field calls table<kit.Function, integer> how many there are of each
---@field mentions table<kit.Slot, integer> likewise
---@field fixed table<kit.Function, true> those that a template calls, which can gain no parameter or result
---@field nested table<kit.Function, true> those called inside a statement, which can gain no result
---@field pinned table<kit.Slot, true> those that are assigned inside a primitive
---@field quiet table<kit.Statement, boolean> those that touch no scratch slot, even through a call
---@field absorb fun(fn: kit.Function, callee: kit.Function) notes that one has taken the place of the other

---@param slot kit.Slot
---@return boolean
local function may_be_local(slot)
  return slot.scratch
      and not (slot.public or slot.lasting or slot.size or slot.fields)
      and slot.initial ~= nil
    or false
end

---@param program kit.Program
---@return kit.Survey
return function(program)
  local of, calls, mentions, fixed, nested, pinned = {}, {}, {}, {}, {}, {}
  local quiet, is_touching, touches = {}, {}, 0
  local callees, slots

  local function visit(node, is_statement)
    local fn = node.fn
    if fn then
      callees[fn], calls[fn] = true, (calls[fn] or 0) + 1
      nested[fn] = not is_statement or nested[fn]
      touches = is_touching[fn] and touches + 1 or touches
    elseif node.scratch and may_be_local(node) then
      slots[node], mentions[node] = slots[node] or false, (mentions[node] or 0) + 1
      touches = touches + 1
    elseif not node.op then
      if node.kind == "assign" then
        pinned[node.target] = true
      end
      return code.each(node, visit)
    end
    for i = 1, #node do
      visit(node[i])
    end
  end

  local function visit_block(block)
    for i = 1, #block do
      local statement = block[i]
      local target, arms, earlier = statement.target, statement.arms, touches
      if target then
        visit(target)
        if statement.kind == "assign" and mentions[target] then
          slots[target] = true
        end
      end
      if statement.value then
        visit(statement.value, statement.kind == "do")
      end
      for j = 1, arms and #arms or 0 do
        local arm = arms[j]
        if arm.when then
          visit(arm.when)
        end
        visit_block(arm.body)
      end
      if statement.otherwise then
        visit_block(statement.otherwise)
      end
      quiet[statement] = touches == earlier
    end
  end

  for _, fn in ipairs(program.functions) do
    callees, slots, touches = {}, {}, 0
    of[fn] = { callees = callees, slots = slots }
    visit_block(fn.body)
    if fn.fresh then
      visit_block { code.assign(fn.fresh, fn.fresh.initial) }
    end
    if fn.returns then
      visit(fn.returns)
    end
    is_touching[fn] = touches > 0
  end
  for _, fn in ipairs(program.roots) do
    fixed[fn] = true
  end

  local function absorb(fn, callee)
    local outer, inner = of[fn], of[callee]
    for called in pairs(inner.callees) do
      outer.callees[called] = true
    end
    for slot, is_assigned in pairs(inner.slots) do
      outer.slots[slot] = outer.slots[slot] or is_assigned
    end
    outer.callees[callee], of[callee] = nil, nil
  end

  return {
    of = of,
    calls = calls,
    mentions = mentions,
    fixed = fixed,
    nested = nested,
    pinned = pinned,
    quiet = quiet,
    absorb = absorb,
  }
end
