-- Notes for each function whether it needs the game, whether it needs the agent's state, and whether it
-- changes either. What the roots no longer reach is pruned from the program's lists.

---@class kit.Effects
---@field needs_game? boolean
---@field needs_state? boolean
---@field writes? boolean

---@type table<string, kit.Effects>
local ASKED = {
  sensor = { needs_game = true },
  act = { needs_game = true },
  halt = { needs_game = true },
  log = { needs_game = true, needs_state = true },
}

---@param expr kit.Expr
---@return boolean whether it is a slot, or a part of one
local function is_state(expr)
  return expr.op == "slot" or (expr.op == "element" or expr.op == "field") and is_state(expr[1])
end

---@generic T
---@param list T[]
---@param is_kept table<T, any>
---@return T[]
local function only(list, is_kept)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = is_kept[item] and item or nil
  end
  return kept
end

---@param program kit.Program
return function(program)
  local used, halted, functions = {}, {}, {}
  local uses = { slot = true, named = true, constant = true }
  local caller_of = {} -- the latest, which learns nothing from calling it again
  local visit_function, visit_block

  ---@param fn kit.Function
  ---@param other kit.Effects|kit.Function|kit.Expr
  local function take(fn, other)
    fn.needs_game = fn.needs_game or other.needs_game or false
    fn.needs_state = fn.needs_state or other.needs_state or false
  end

  ---@param fn kit.Function
  ---@param expr kit.Expr or a statement, which has no `op`
  local function visit(fn, expr)
    local op = expr.op
    if not op then
      return visit_block(fn, {
        expr --[[@as kit.Statement]],
      })
    end
    uses[expr.pattern or op] = true
    if op == "slot" then
      fn.needs_state, used[expr] = true, true
    elseif op == "call" then
      local callee = expr.fn --[[@as kit.Function]]
      if caller_of[callee] ~= fn then
        visit_function(callee)
        take(fn, callee)
        fn.writes, caller_of[callee] = fn.writes or callee.writes, fn
      end
    elseif op == "primitive" then
      take(fn, expr)
      fn.writes = fn.writes or expr.writes and is_state(expr[1]) or false
    elseif op == "table" and not used[expr] then
      used[expr] = true
      for _, value in
        ipairs((expr --[[@as kit.Table]]).values)
      do
        visit(fn, value)
      end
    elseif ASKED[op] then
      local callee = expr.sensor or expr.action or expr
      local signature = program.signatures[callee]
      local effects = signature and signature.effects and signature.effects[op] or ASKED[op]
      take(fn, effects)
      used[callee], halted[callee] = true, halted[callee] or op == "halt"
      fn.writes = fn.writes or effects.writes or false
    end
    for i = 1, #expr do
      local operand = expr[i] --[[@as kit.Slot]]
      local inner = operand.op
      if inner == "slot" then
        -- An array or a record is passed to be changed.
        fn.needs_state, used[operand] = true, true
        fn.writes = fn.writes
          or (operand.size or operand.fields) and (expr.fn or expr.action) and true
          or false
      elseif inner ~= "named" and inner ~= "constant" then
        visit(fn, operand)
      end
    end
  end

  ---@param fn kit.Function
  ---@param block kit.Statement[]
  function visit_block(fn, block)
    for i = 1, #block do
      local statement = block[i]
      local target, arms = statement.target, statement.arms
      if target and target.op == "slot" then
        fn.needs_state, used[target] = true, true
        fn.writes = fn.writes or statement.kind == "assign"
      elseif target then
        visit(fn, target)
        fn.writes = fn.writes or statement.kind == "assign" and is_state(target)
      end
      if statement.value and statement.value.op ~= "named" then
        visit(fn, statement.value)
      end
      if arms then
        for j = 1, #arms do
          local arm = arms[j]
          if arm.when then
            visit(fn, arm.when)
          end
          visit_block(fn, arm.body)
        end
        if statement.otherwise then
          visit_block(fn, statement.otherwise)
        end
      end
    end
  end

  ---@param fn kit.Function
  function visit_function(fn)
    if not used[fn] then
      used[fn], fn.writes = true, fn.writes or false
      take(fn, fn)
      visit_block(fn, fn.body)
      if fn.returns then
        visit(fn, fn.returns)
      end
      functions[#functions + 1] = fn
    end
  end

  for _, fn in ipairs(program.roots) do
    visit_function(fn)
  end
  for _, slot in ipairs(program.slots) do
    local is_idle = program.supplied.saving
      and slot.scratch
      and not (used[slot] or slot.public or slot.lasting)
    used[slot] = not (slot.is_local or is_idle)
  end
  program.uses, program.functions, program.halts = uses, functions, only(program.halts, halted)
  for _, list in ipairs { "slots", "sensors", "actions", "tables" } do
    program[list] = only(program[list], used)
  end
end
