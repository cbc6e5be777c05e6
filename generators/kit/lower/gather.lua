-- Lists what a program's entry points reach, so that nothing unused is printed.
local code = require "kit.code"
local split = require "kit.lower.split"

---The slots that the entries reach before `finish` keep the order that Boceto 1.0 gave them, since
---their names and offsets in its saved states follow from it. The others come last.
---@param program table a kit.Program without its lists
---@param public kit.Slot[] listed even if unused
---@param finish fun(): table may add to the entries, and returns what else to list
---@return kit.Program
return function(program, public, finish)
  program.functions, program.slots, program.constants, program.uses = {}, {}, {}, {}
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
    if node.op == "slot" or node.kind then -- these are shared
      if visited[node] then
        return
      end
      visited[node] = true
    end
    if node.op == "slot" then
      add(program.slots, node)
      visit(node.initial or {})
    elseif node.op == "named" and not node.parent then
      add(program.constants, node)
    elseif node.sensor then
      add(program.sensors, node.sensor)
    elseif node.action then
      add(program.actions, node.action)
      if node.op == "halt" then
        add(program.halts, node.action)
      end
    elseif node.fn then
      visit_function(node.fn)
    end
    if node.op then
      program.uses[node.op] = true
    end
    if node[1] or not node.op then
      code.each(node, visit)
    end
  end

  function visit_function(fn)
    if not visited[fn] then
      visited[fn] = true
      if not small[fn] then
        split(fn, small)
      end
      visit { fn.body, fn.returns }
      add(program.functions, fn)
    end
  end

  local status = code.status
  visit { code.none, status.running, status.success, status.failure, status.skipped, public }
  for _, entry in ipairs(program.entries) do
    entry.public = true
    visit_function(entry)
  end
  local count, first, added = #program.slots, {}, {}
  visit(finish())
  for _, entry in ipairs(program.entries) do
    visit { entry.body, entry.returns }
  end
  for i, slot in ipairs(program.slots) do
    slot.added = slot.added or i > count
    table.insert(slot.added and added or first, slot)
  end
  program.slots = table.move(added, 1, #added, #first + 1, first)
  return program
end
