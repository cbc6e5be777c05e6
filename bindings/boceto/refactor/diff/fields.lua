-- Compares the fields of two versions of one part, and lists of declarations.
local core = require "boceto.core"
local models = require "boceto.behaviour.game_model"
local outline = require "boceto.behaviour.outline"
local pairing = require "boceto.refactor.diff.pairing"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

local STEP_FIELDS = parts.fields("behaviour", "step")

---@alias boceto.DiffListener fun(difference: table) is told each difference

-- What is compared as a part in its own right, or not at all.
local APART = { root = true, tree = true, guard = true, children = true, states = true, transitions = true }
tables.copy(pairing.INCIDENTAL, APART)

-- The lists of things that have names, and what one of each is called.
local DECLARATIONS = {
  sensors = "sensor",
  actuators = "actuator",
  actions = "action",
  properties = "property",
  messages = "message",
  team = "team variable",
  variables = "variable",
  constants = "constant",
  parameters = "parameter",
  fields = "field",
}
-- Those whose order is that of a call's arguments.
local ORDERED = { parameters = true, fields = true }

---@param step boceto.Node
---@return string
local function spell_step(step)
  local text = outline.step(step) .. (step.description and " -- " .. step.description or "")
  for _, code in ipairs(tables.keys(step.allow or {})) do
    text = ("%s (allow %s: %s)"):format(text, code, step.allow[code])
  end
  return text
end

---The fields that a part has, with its maps spread out as "args.speed" and its lists as text.
---@param part table
---@return table<string, any> values, table<string, string> essences, table<string, table[]> declarations
local function spread(part)
  local values, essences, declarations = {}, {}, {}
  for _, field in ipairs(tables.keys(part)) do
    local value, is_expression = part[field], parts.is_expression(part, field)
    local first = type(value) == "table" and value[1]
    local is_steps = first and tables.position(STEP_FIELDS, field) and first.kind
    if first and DECLARATIONS[field] and not is_steps then
      declarations[field] = value
    elseif pairing.MAPS[field] then
      for key, item in pairs(value) do
        values[field .. "." .. key], essences[field .. "." .. key] =
          item, pairing.essence(item, is_expression)
      end
    elseif not APART[field] and (first or value and type(value) ~= "table") then
      values[field] = first and table.concat(is_steps and tables.map(value, spell_step) or value, ", ")
        or value
      essences[field] = pairing.essence(value, is_expression)
    elseif field == "default" or field == "value" then -- where false is not the same as nothing
      values[field], essences[field] = value, pairing.essence(value, is_expression)
    end
  end
  return values, essences, declarations
end

---Whether one part has each of another's own fields, written just the same.
---@param part table
---@param other table
---@return boolean
local function covers(part, other)
  for field, value in pairs(other) do
    if part[field] ~= value and not APART[field] and not tables.equal(value, part[field]) then
      return false
    end
  end
  return true
end

---@param a table
---@param b table
---@return string[]
local function keys_of_both(a, b)
  return tables.keys(tables.copy(a, tables.copy(b)))
end

---@param note boceto.DiffListener
---@param field string
---@param prefix string
---@param old table[]
---@param new table[]
local function compare_declarations(note, field, prefix, old, new)
  local partners, gone = pairing.pair(old, new, { pairing.name, pairing.content })
  local function place(declaration)
    local part = models.shown(DECLARATIONS[field], declaration)
    return { part = part, path = prefix .. declaration.name, line = core.lines[declaration] }
  end
  for _, declaration in ipairs(gone) do
    M.compare(note, place(declaration), declaration, nil)
  end
  local latest = 0
  for position, declaration in ipairs(new) do
    local was = partners[position]
    M.compare(note, place(declaration), old[was], declaration)
    if ORDERED[field] and was and was < latest then
      note(tables.copy(place(declaration), { change = "moved", follows = old[latest].name }))
    end
    latest = math.max(latest, was or 0)
  end
end

---Notes that a part was added or removed, with its fields, or else each field that changed.
---@param note boceto.DiffListener
---@param place { part: string, path: string, line?: integer }
---@param old? table
---@param new? table
function M.compare(note, place, old, new)
  if old and new and covers(old, new) and covers(new, old) then
    return
  end
  local before, was, old_lists = spread(old or {})
  local after, is, new_lists = spread(new or {})
  if old and new then
    for _, field in ipairs(keys_of_both(was, is)) do
      if was[field] ~= is[field] then
        local change = field == "name" and before.name and after.name and "renamed" or "changed"
        note(
          tables.copy(place, { change = change, field = field, before = before[field], after = after[field] })
        )
      end
    end
  else
    local values = old and before or after
    values.name = nil -- the path has it
    if place.part == "event" then
      values.event, values.type = nil, nil
    end
    note(
      tables.copy(place, { change = old and "removed" or "added", fields = next(values) and values or nil })
    )
  end
  for _, field in ipairs(keys_of_both(old_lists, new_lists)) do
    local prefix = ORDERED[field] and place.path .. "/" or ""
    compare_declarations(note, field, prefix, old_lists[field] or {}, new_lists[field] or {})
  end
end

return M
