-- Prints a lowered program as Lua and loads it, so that it can be played beside the core.
local support = require "spec.support"

package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
  support.root,
  support.root,
  package.path
)
local kit = require "kit"

local M = { kit = kit }

local SYNTAX = {
  ["if"] = "if %s then",
  ["elseif"] = "elseif %s then",
  ["else"] = "else",
  ["while"] = "while %s do",
  ["end"] = "end",
  switch = false,
  ["not"] = "not %s",
  ["and"] = "%s and %s",
  ["or"] = "%s or %s",
  ["~="] = "%s ~= %s",
}

local HELPERS = [[
local s, f, game = ...
local abs = math.abs
local function mod(a, b) return a - a / b // 1 * b end
local function min(a, b) return b < a and b or a end
local function max(a, b) return b > a and b or a end]]

local function text_of(program, name)
  local function hosted(verb)
    return function(thing, arguments)
      return ("game.%s(%q%s)"):format(verb, thing.name, arguments == "" and "" or ", " .. arguments)
    end
  end
  local out = kit.printer.new {
    syntax = SYNTAX,
    slot = function(slot)
      return "s." .. name(slot)
    end,
    parameter = name,
    field = function(field)
      return field.name
    end,
    named = function(constant)
      return ("%q"):format(constant.value)
    end,
    call = function(fn)
      return ("f.%s()"):format(name(fn))
    end,
    sensor = hosted "sense",
    act = hosted "act",
    halt = hosted "halt",
  }
  out:text(HELPERS)
  for _, slot in ipairs(program.slots) do
    local initial = slot.initial and out:expression(slot.initial)
    out:line("s.%s = %s", name(slot), initial or ("game.zeros(%d)"):format(slot.size or 0))
  end
  for _, fn in ipairs(program.functions) do
    out:line("function f.%s(%s)", name(fn), out:arguments(fn.parameters or {}))
    out:body(fn)
    out:line "end"
  end
  return out:result()
end

---An array that, as in Java, raises outside its bounds. With no size it serves as a record.
function M.zeros(size)
  local function outside(array, index, value)
    assert(type(index) == "string", "outside the array")
    rawset(array, index, value)
  end
  local array = {}
  for index = 0, size - 1 do
    array[index] = 0.0
  end
  return setmetatable(array, { __index = outside, __newindex = outside })
end

---Returns a function that makes an agent from a game `{ sense, act, halt }`. An agent has the
---program's entries by name, and `get`, `active` and `scramble`.
function M.load(program)
  local name = kit.identifiers.scope ""(kit.identifiers.snake, "the ")
  local chunk = assert(load(text_of(program, name), "=" .. program.name))
  return function(game)
    local slots, functions, agent = {}, {}, {}
    chunk(slots, functions, setmetatable({ zeros = M.zeros }, { __index = game }))
    for _, entry in ipairs(program.entries) do
      agent[entry.name] = functions[name(entry)]
    end
    function agent.get(variable)
      for _, slot in ipairs(program.slots) do
        if slot.public and slot.name == variable then
          return slots[name(slot)]
        end
      end
    end
    function agent.active()
      local names, place = {}, program.places[agent.innermost()]
      while place and place.parent do
        table.insert(names, 1, place.name)
        place = place.parent
      end
      return names
    end
    -- Forgets what a saved game would not hold.
    function agent.scramble()
      for _, slot in ipairs(program.slots) do
        if slot.scratch and slot.initial then
          slots[name(slot)] = nil
        end
      end
    end
    return agent
  end
end

---The number that stands for a symbol.
function M.symbol(text)
  local hash = 0xcbf29ce484222325
  for i = 1, #text + 1 do
    hash = (hash ~ (text:byte(i) or 0)) * 0x100000001b3
  end
  return hash >> 11
end

function M.deliver(members, size)
  local board = M.zeros(size)
  for _, step in ipairs { "offer", "adopt" } do
    for _, member in ipairs(members) do
      member[step](board)
    end
  end
  for from, sender in ipairs(members) do
    while sender.post(board, from) do
      for to, member in ipairs(members) do
        member.accept(board, to)
      end
    end
  end
end

return M
