-- The part of a module that turns a saved `state` into the numbers that `load` takes: see kit/unit/layout.lua.
local kit = require "kit"

return kit.template [[

-- Where the saved numbers have each field of the state. This is saved with it.
local FIELDS = {
  @for layout.fields: ${name} = ${address},
}
@if layout.former

-- The same for a state of Boceto 1.0, with the size of each array. A field that is false is passed over.
local FORMER = {
  @for layout.former: ${name} = ${address and ("{ %d, %d }"):format(address, size or 1) or "false"},
}
@end

local function fit(holds, what)
  local advice = "start a new agent, or load it into the code that saved it"
  if not holds then error(("the saved state does not fit at '%s' (%s)"):format(tostring(what), advice), 0) end
end

local function put(numbers, address, value, name)
  local values = type(value) == "table" and value or { value }
  for i = 1, math.max(#values, 1) do
    fit(type(values[i]) == "number" or type(values[i]) == "boolean", name)
    numbers[address + i] = (values[i] == true and 1.0 or values[i] or 0.0) * 1.0
  end
  return #values
end

-- Loads a saved state. The agent then works on that very table, unless it came from another version of the behaviour.
local function take(agent, saved)
  if saved._layout then
    local numbers = {}
    local count = put(numbers, 0, saved._layout, "_layout")
    fit(type(saved._fields) == "table", "_fields")
    for name, address in pairs(saved._fields) do count = count + put(numbers, address, saved[name], name) end
    fit(count == numbers[2] and agent:load(numbers), "a place or a size")
    if saved._layout[1] ~= ${layout.table}[1] then return end
  else
    @if layout.former
    local numbers = agent:save()
    for name in pairs(saved) do fit(FORMER[name] ~= nil, name) end
    for name, field in pairs(FORMER) do
      fit(not field or put(numbers, field[1], saved[name], name) == field[2], name)
    end
    fit(agent:load_former(numbers), "a place")
    for name in pairs(FORMER) do saved[name] = nil end
    @else
    fit(false, "_layout")
    @end
  end
  for name, value in pairs(agent.state) do saved[name] = value end
  agent.state = saved
end
]]
