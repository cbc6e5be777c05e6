-- Lists what a program's entry points reach, so that nothing unused is printed.
local code = require "kit.code"
local split = require "kit.lower.split"

---@param program table a kit.Program without its lists
---@return kit.Program
return function(program)
  program.functions, program.slots, program.uses = {}, {}, {}
  program.sensors, program.actions, program.halts = {}, {}, {}
  local listed, small, visited = {}, {}, {}

  local function add(list, item)
    listed[list] = listed[list] or {}
    if not listed[list][item] then
      listed[list][item] = true
      list[#list + 1] = item
    end
  end

  local visit_function

  local function visit(node)
    if node.slot then
      add(program.slots, node.slot)
    elseif node.sensor then
      add(program.sensors, node.sensor)
    elseif node.action then
      add(node.op == "halt" and program.halts or program.actions, node.action)
    elseif node.fn then
      visit_function(node.fn)
    end
    if node.op then
      program.uses[node.op] = true
    end
    code.each(node, visit)
  end

  function visit_function(fn)
    if not visited[fn] then
      visited[fn] = true
      if not small[fn] then
        split(fn, small)
      end
      visit(fn.body)
      add(program.functions, fn)
    end
  end

  for _, slot in ipairs(program.stack) do
    add(program.slots, slot)
  end
  visit_function(program.tick)
  visit_function(program.stop)
  return program
end
