-- Lists what a program's entry points reach, so that nothing unused is printed.
local code = require "kit.code"
local split = require "kit.lower.split"

---The slots that the entries reach before `finish` keep the order that Boceto 1.0 gave them, since
---their names and offsets in its saved states follow from it. The others come last.
---@param program table a kit.Program without its lists
---@param public kit.Slot[] listed even if unused
---@param finish fun(): kit.Function[] may add to the entries, and returns what else to list
---@return kit.Program
return function(program, public, finish)
  program.functions, program.slots, program.constants, program.uses = {}, {}, {}, {}
  program.sensors, program.actions, program.halts, program.tables = {}, {}, {}, {}
  local uses, listed, seen, halted, small = program.uses, {}, {}, {}, {}

  local function add(list, item)
    if not listed[item] then
      listed[item], list[#list + 1] = true, item
    end
  end

  local visit_function, visit_block

  local mentioned = {}
  local function visit_slots(node)
    local op = node.op
    if op == "slot" then
      return add(program.slots, node)
    end
    local block = node.mentioned or node.fn and node.fn.body
    if block and not mentioned[block] then
      mentioned[block] = true
      visit_slots(block)
    end
    if op then
      for i = 1, #node do
        visit_slots(node[i])
      end
    elseif not node.arms then
      code.each(node, visit_slots)
    elseif not mentioned[node] then
      mentioned[node] = true
      code.each(node, visit_slots)
    end
  end

  local function visit_expression(expr)
    local op = expr.op
    if not op then
      return visit_block { expr } -- a primitive's operand
    end
    uses[expr.pattern or op] = true
    if op == "slot" then
      if not seen[expr] then
        seen[expr] = true
        add(program.slots, expr)
        visit_expression(expr.initial or code.none)
      end
    elseif op == "named" then
      if not expr.parent and expr ~= code.nowhere then
        add(program.constants, expr)
      end
    elseif op == "table" and not listed[expr] then
      add(program.tables, expr)
      for _, value in ipairs(expr.values) do
        visit_expression(value)
      end
    elseif op == "sensor" then
      if not listed[expr.sensor] then
        add(program.sensors, expr.sensor)
      end
    elseif op == "call" then
      if not listed[expr.fn] then
        visit_function(expr.fn)
      end
    elseif expr.action then
      add(program.actions, expr.action)
      if op == "halt" and not halted[expr.action] then
        halted[expr.action], program.halts[#program.halts + 1] = true, expr.action
      end
    end
    for i = 1, #expr do
      local operand = expr[i]
      local adds_nothing = seen[operand] or operand.parent or operand.op == "constant" and uses.constant
      if not adds_nothing then
        visit_expression(operand)
      end
    end
  end

  function visit_block(block)
    for i = 1, #block do
      local statement = block[i]
      local arms = statement.arms
      if statement.target and not seen[statement.target] then
        visit_expression(statement.target)
      end
      if statement.value then
        visit_expression(statement.value)
      elseif statement.mentioned then
        visit_slots(statement.mentioned)
      end
      if arms then
        for j = 1, #arms do
          local arm = arms[j]
          if arm.when then
            visit_expression(arm.when)
          elseif arm.constants or arm.constant and not arm.constant.parent then
            visit_expression(code.matches(statement.target, arm))
          end
          visit_block(arm.body)
        end
        if statement.otherwise then
          visit_block(statement.otherwise)
        end
      end
    end
  end

  local function visit_body(fn)
    visit_block(fn.body)
    if fn.returns then
      visit_expression(fn.returns)
    end
  end

  function visit_function(fn)
    if not listed[fn] then
      listed[fn] = true
      if not small[fn] then
        split(fn, small)
      end
      visit_body(fn)
      program.functions[#program.functions + 1] = fn
    end
  end

  local status = code.status
  for _, list in ipairs {
    { code.none, status.running, status.success, status.failure, status.skipped },
    public,
  } do
    for _, expr in ipairs(list) do
      visit_expression(expr)
    end
  end
  for _, entry in ipairs(program.entries) do
    entry.public = true
    visit_function(entry)
  end
  local count, first, added = #program.slots, {}, {}
  local functions = finish()
  for _, fn in ipairs(functions) do
    visit_expression(code.call(fn).value)
  end
  for _, entry in ipairs(program.entries) do
    entry.public = true
    if listed[entry] then
      visit_body(entry)
      local list, position = program.functions, #program.functions
      while list[position] ~= entry do
        position = position - 1
      end
      table.insert(list, (table.remove(list, position))) -- it may call more now
    else
      visit_function(entry)
    end
  end
  program.roots =
    table.move(functions, 1, #functions, #program.entries + 1, { table.unpack(program.entries) })
  for i, slot in ipairs(program.slots) do
    slot.added = slot.added or i > count
    table.insert(slot.added and added or first, slot)
  end
  program.former = table.move(first, 1, #first, 1, {})
  program.slots = table.move(added, 1, #added, #first + 1, first)
  return program
end
