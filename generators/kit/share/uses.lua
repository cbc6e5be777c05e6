-- Finds where programs use other behaviours, and which slots belong to each of those uses.
local M = {}

local MOST_PLACES = 3000 -- each type rewrites its users, which would take too long for a larger one

---A state or a node that uses a behaviour. What that brings in has the places from `first` to `last`.
---@class kit.Usage
---@field program kit.Program
---@field place kit.Constant
---@field part boceto.Part
---@field first integer
---@field last integer
---@field places table<boceto.Part, kit.Constant> all the program's
---@field current? kit.Slot that of the machine around it, if the used machine's states are among its own
---@field keys table<kit.Slot, string> its own slots, by what is the same in every use of the behaviour
---@field slots table<string, kit.Slot> the reverse
---@field likeness table<kit.Function, kit.Likeness|false>
---@field routines kit.Function[] those that are named after a part of it

---@param usage kit.Usage
---@param place? kit.Constant
---@return integer? value the place's, as the used behaviour would number it, if it is one of those
function M.within(usage, place)
  local value = place and math.tointeger(place.value)
  return value and value >= usage.first and value <= usage.last and value - usage.first + 1 or nil
end

---Whether the game cannot change a slot from inside a sensor or an action.
---@param slot kit.Slot
---@return boolean
function M.is_steady(slot)
  return slot.noun ~= nil or slot.name == "clock" and not slot.variable
end

---@param program kit.Program
---@param places table<boceto.Part, kit.Constant>
---@param place kit.Constant
---@return kit.Usage?
local function usage_at(program, places, place)
  local part = assert(place.part)
  local root = part.initial and not part.guard and place
    or places[part.tree or not part.initial and part.children[1]]
  return root
    and {
      program = program,
      place = place,
      part = part,
      first = root.value,
      last = place.last,
      places = places,
      current = place.slot,
    }
end

---The uses of each behaviour that has several. One that is inside another comes before it.
---@param programs kit.Program[]
---@return kit.Usage[][]
function M.groups(programs)
  local groups, by_name = {}, {}
  for _, program in ipairs(programs) do
    local places = {}
    for _, place in ipairs(program.places) do
      places[place.part] = place
    end
    for _, place in ipairs(#program.places <= MOST_PLACES and program.places or {}) do
      local usage = place.part.use and usage_at(program, places, place)
      if usage then
        local size = usage.last - usage.first
        local name = ("%08d %s %s"):format(size, usage.current ~= nil, place.part.use)
        by_name[name] = by_name[name] or { name = name }
        table.insert(by_name[name], usage)
        groups[#groups + 1] = #by_name[name] == 2 and by_name[name] or nil
      end
    end
  end
  table.sort(groups, function(a, b)
    return a.name < b.name
  end)
  return groups
end

---@param usage kit.Usage
local function survey(usage)
  usage.keys, usage.slots, usage.likeness, usage.routines = {}, {}, {}, {}
  for _, slot in ipairs(usage.program.slots) do
    local owner = slot.part or slot.owner
    local at = M.within(usage, usage.places[owner]) or slot.owner == usage.part and 1
    if at and not (slot.scratch or slot.public or slot.sort == "event") then
      local initial = slot.initial and slot.initial.value
      initial = slot.sort == "place" and M.within(usage, slot.initial --[[@as kit.Constant]]) or initial
      local what = slot.used and slot.used.id or slot.noun or slot.name
      local key = ("%d %s %s %s %q"):format(at, what, slot.sort or slot.type, slot.size, initial)
      while usage.slots[key] do
        key = key .. "'"
      end
      usage.keys[slot], usage.slots[key] = key, slot
    end
  end
  if usage.current then
    usage.keys[usage.current], usage.slots.current = "current", usage.current
  end
  for _, fn in ipairs(usage.program.functions) do
    usage.routines[#usage.routines + 1] = M.within(usage, usage.places[fn.part]) and fn or nil
  end
end

---Notes the slots and the routines of a behaviour's uses. A variable that one of them shares with its user
---is counted as the user's in all, so that their routines are still alike.
---@param group kit.Usage[]
function M.survey(group)
  local counts = {}
  for _, usage in ipairs(group) do
    survey(usage)
    for key in pairs(usage.slots) do
      counts[key] = (counts[key] or 0) + 1
    end
  end
  for _, usage in ipairs(group) do
    for key, slot in pairs(usage.slots) do
      if slot.variable and counts[key] < #group then
        usage.keys[slot], usage.slots[key] = nil, nil
      end
    end
  end
end

return M
