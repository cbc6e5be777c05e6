-- The parts of a module that load a saved state, before its routines and after them: see kit/layout.lua.
local kit = require "kit"

local M = {}

M.reading = kit.template [[

-- These are saved with the state. They give each place and each value a key that is made of its names.
local LAYOUT = {
  @for layout.lines: ${item},
}
local FIELDS = { ${join(layout.slots, "$name = $address")} }

local function recall(saved, key, index, otherwise)
  for i = 2, saved[1] - 1, 2 do
    if saved[i] == key then
      otherwise = saved[saved[i + 1] + index]
      if otherwise ~= 0 then break end
    end
  end
  return otherwise
end

local function moved(saved, old)
  while old ~= 0 do
    for place = 1, ${#places} do
      if LAYOUT[2 * place + 1] == saved[2 * old] then return place end
    end
    old = saved[2 * old + 1]
  end
  return 0
end
]]

M.loading = kit.template [[

local ADDED = { ${join(layout.added, "$name = true")} } -- a state of Boceto 1.0 lacks these
local NUMBERS = { [true] = 1.0, [false] = 0.0 }

local function refuse(what)
  error(("the saved state does not fit at '%s' (start a new agent, or load it into the code that saved it)"):format(what), 0)
end

local function numbers_of(saved)
  local numbers = {}
  for i, number in ipairs(saved._layout) do numbers[i - 1] = number end
  for name, address in pairs(saved._fields or refuse "_fields") do
    local values = type(saved[name]) == "table" and saved[name] or { saved[name] }
    for i = 1, math.max(#values, 1) do
      numbers[address + i - 1] = type(values[i]) == "number" and values[i] * 1.0 or NUMBERS[values[i] ] or refuse(name)
    end
  end
  return numbers
end

local function take(agent, saved)
  local state, game, named = agent.state, agent.game, saved._layout
  if named and named[1] ~= LAYOUT[1] then
    return ${call(layout.restore, "numbers_of(saved)")}
  end
  for name in pairs(saved) do
    if state[name] == nil and not named then refuse(name) end
  end
  for name in pairs(FIELDS) do
    local value, usual = saved[name], state[name]
    if named or not ADDED[name] then
      if type(value) ~= type(usual) or type(value) == "table" and #value ~= #usual then refuse(name) end
      state[name] = value
    end
  end
  ${call(layout.check)}
  if state.${layout.verdict} ~= 2 then refuse "a place" end
  for name, value in pairs(state) do saved[name] = value end
  agent.state = saved
end
]]

return M
