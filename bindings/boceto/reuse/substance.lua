-- What a drawn part says, as against what it leaves open, and whether a part of a case says as much.
local numbers = require "boceto.host.numbers"
local outline = require "boceto.behaviour.outline"
local tables = require "boceto.host.tables"

local M = {}

-- The fields that tell a part from others, or say where it is shown or leads.
local PLACING = { id = true, x = true, y = true, from = true, to = true, also = true }

local HOLDING =
  { initial = true, states = true, transitions = true, tree = true, children = true, guard = true }

---Whether a field of a part is about its place among others.
---@param part table
---@param field string
---@return boolean
function M.is_structure(part, field)
  return HOLDING[field] or field == "layout" or field == "notes" or not part.kind and PLACING[field] or false
end

---@param part table
---@return boolean
function M.is_blank(part)
  return rawget(part, "kind") == "foreign" and part.type == "?"
end

---Whether a transition waits for nothing and does nothing, and so only shows where it leads.
---@param transition boceto.Transition
---@return boolean
function M.is_bare(transition)
  return (transition.when or "true") == "true" and not (transition.on or transition.actions[1])
end

---A field of a part, unless it is empty or stands for anything.
---@param part table
---@param field string
---@return any
function M.value(part, field)
  local value = part[field]
  local is_open = value == ""
    or type(value) == "table" and next(value) == nil
    or field == "when" and value == "true"
    or (field == "kind" or field == "type") and M.is_blank(part)
  return not is_open and value or nil
end

---Whether a value of a case says all that a drawn one does. A list may have more between the drawn items.
---@param drawn any
---@param found any
---@return boolean
function M.includes(drawn, found)
  if type(drawn) ~= "table" or type(found) ~= "table" then
    return drawn == nil or drawn == found
  elseif drawn[1] == nil then
    for field in pairs(drawn) do
      local is_placing = PLACING[field] and not drawn.kind and (drawn.actions or drawn.states)
      if not (is_placing or M.includes(M.value(drawn, field), found[field])) then
        return false
      end
    end
    return true
  end
  local met = 0
  for _, item in ipairs(found) do
    met = met + (drawn[met + 1] ~= nil and M.includes(drawn[met + 1], item) and 1 or 0)
  end
  return met == #drawn
end

---The value of a field, such as a list of steps, for people.
---@param value any
---@return string? text nil if it is empty
function M.spell(value)
  if type(value) ~= "table" then
    return value ~= nil and numbers.show(value) or nil
  end
  local words = tables.map(value, function(item)
    return type(item) == "table" and outline.step(item) or numbers.show(item)
  end)
  for _, key in ipairs(value[1] == nil and tables.keys(value) or {}) do
    words[#words + 1] = ("%s = %s"):format(key, M.spell(value[key]) or "")
  end
  return words[1] and table.concat(words, ", ")
end

---The description of a condition that may not be what its drawn words mean. The case's is still true of it.
---@param words string
---@param description? string
---@return string
function M.remark(words, description)
  return (description and description .. " " or "") .. ("(drawn as: %s)"):format(words)
end

---What a transition waits for and does, for people.
---@param transition boceto.Transition
---@return string?
function M.trigger(transition)
  local on, when, steps = transition.on, transition.when, M.spell(transition.actions)
  local waits = on and "on " .. table.concat(on, ", ") .. (when and " when " .. when or "") or when
  return steps and (waits and waits .. " " or "") .. "do " .. steps or waits
end

return M
