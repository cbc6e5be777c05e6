-- Names places, slots and routines after the designer's parts. Each has the shortest title that tells it from
-- the others of its kind. Where none does, the identifiers get numbers.
local identifiers = require "kit.identifiers"

local M = {}

---A place, a slot, a constant or a routine. Its name is its `verb`, its part's title and its `noun`.
---@class kit.Titled
---@field part? boceto.Part
---@field verb? string
---@field noun? string

local ORDINALS = { "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth" }

---A noun with its position, as "second field".
---@param position integer
---@param noun string
---@return string
function M.nth(position, noun)
  return ORDINALS[position] and ORDINALS[position] .. " " .. noun or noun .. " " .. position
end

---@param expr? boceto.Expr
---@return string?
local function first_name(expr)
  return expr and (expr.op ~= "constant" and expr.name or first_name(expr[1]) or first_name(expr[2]))
end

---A part's own title. A composite that has no name has none, and a condition with none is called by its text.
---@param part boceto.Part
---@return string?
local function own(part)
  local name = part.name
  if part.kind == "condition" then
    local read = first_name(part.value)
    local is_text = name:find "[<>=(]" or read and (" " .. name .. " "):find(" " .. read .. " ", 1, true)
    return is_text and "if " .. (read or part.value.op) or name
  elseif part.kind == "machine" and part.parent and part.parent.name == name then
    return nil
  end
  return not (name == part.kind and part.children[1]) and name or nil
end

---The nearest part with a title of its own, from this one outwards.
---@param part? boceto.Part
---@return boceto.Part?
local function owner_of(part)
  while part and not own(part) do
    part = part.parent
  end
  return part
end

---@param behaviour string the whole one's name
---@param part? boceto.Part
---@return string
function M.of(behaviour, part)
  local owner = owner_of(part)
  return owner and own(owner) or behaviour
end

---@param thing kit.Titled
---@param title string
---@return string
function M.phrase(thing, title)
  return (thing.verb and thing.verb .. " " .. title or title) .. (thing.noun and " " .. thing.noun or "")
end

---@param behaviour string the whole one's name
---@param part boceto.Part
---@return string
local function with_kind(behaviour, part)
  return own(part) or M.of(behaviour, part) .. " " .. part.kind
end

---@param levels integer how many titled parts further out to look
---@return fun(behaviour: string, part: boceto.Part): string?
local function within(levels)
  return function(behaviour, part)
    local outer = owner_of(part)
    for _ = 1, levels do
      outer = outer and owner_of(outer.parent)
    end
    return outer and own(outer) .. " " .. with_kind(behaviour, part)
  end
end

---@param behaviour string the whole one's name
---@param part boceto.Part
---@return string?
local function with_child(behaviour, part)
  local child = part.children[1] and own(part.children[1])
  return child and with_kind(behaviour, part) .. " " .. child
end

local LONGER = { with_kind, within(1), within(2), with_child }

---@param things table[]
---@param name fun(thing: table): string
---@return table[][] groups of those that would have one identifier
local function clashes(things, name)
  local firsts, groups, list = {}, {}, {}
  for _, thing in ipairs(things) do
    local key = identifiers.snake(name(thing))
    if not firsts[key] then
      firsts[key] = thing
    elseif groups[key] then
      table.insert(groups[key], thing)
    else
      groups[key] = { firsts[key], thing }
      list[#list + 1] = groups[key]
    end
  end
  return list
end

---Lengthens the names that clash, wherever that tells some of them apart.
---@param behaviour string the whole one's name
---@param things table[] any that are not titled keep their names
---@param field "name"|"title" where each has its name
local function settle(behaviour, things, field)
  local function current(thing)
    return thing[field]
  end
  for _, longer in ipairs(LONGER) do
    local groups = clashes(things, current)
    for _, group in ipairs(groups) do
      local names, helps = {}, false
      for i, thing in ipairs(group) do
        local title = thing.part and longer(behaviour, thing.part)
        names[i] = title and M.phrase(thing, title) or thing[field]
        names[i] = #names[i] > #thing[field] and names[i] or thing[field]
        helps = helps or names[i] ~= names[1]
      end
      for i, thing in ipairs(helps and group or {}) do
        thing[field] = names[i]
      end
    end
    if not groups[1] then
      return
    end
  end
end

---Only what is left in a program can clash, so this comes after the passes.
---@param program kit.Program
function M.settle(program)
  settle(program.name, program.places, "title")
  settle(program.name, program.functions, "name")
  settle(program.name, program.slots, "name")
  settle(program.name, program.constants, "name")
end

return M
