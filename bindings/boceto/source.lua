-- Writes a behaviour as the Lua that builds it.
local core = require "boceto.core"
local levels = require "boceto.levels"
local tables = require "boceto.tables"

local M = {}

local WIDTH = 100

---@param words string
---@return table<string, integer> position by word
local function ranks(words)
  local rank, count = {}, 0
  for word in words:gmatch "%S+" do
    count = count + 1
    rank[word] = count
  end
  return rank
end

local KEYWORDS = ranks [[and break do else elseif end false for function goto if in local nil not or repeat
  return then true until while]]

-- Fields come in this order, with those that are not named here at the "*".
local ORDER =
  ranks [[kind name id from to action use when initial final * description x y properties variables
  entry actions exit tree root children states transitions]]

-- Their keys are the user's names, and not fields.
local MAPS = { properties = true, args = true }

local ESCAPES = { ["\n"] = "\\n", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

---A string, number or boolean as Lua spells it, on one line.
---@param value string|number|boolean
---@return string
function M.literal(value)
  if type(value) == "string" then
    local escaped = value:gsub('[\0-\31\127"\\]', function(char)
      return ESCAPES[char] or ("\\%03d"):format(char:byte())
    end)
    return '"' .. escaped .. '"'
  end
  return math.type(value) == "float" and core.number(value --[[@as number]]) or tostring(value)
end

---A table, on one line if it fits there.
---@param value any
---@param indent string
---@param field? string the field that holds it
---@return string
local function write(value, indent, field)
  if type(value) ~= "table" then
    return M.literal(value)
  end
  local keys, inner = tables.keys(value), indent .. "  "
  if not MAPS[field] then
    table.sort(keys, function(a, b)
      local first, second = ORDER[a] or ORDER["*"], ORDER[b] or ORDER["*"]
      return first < second or first == second and a < b
    end)
  end
  local items = tables.map(value, function(item)
    return write(item, inner)
  end)
  for _, key in ipairs(keys) do
    if type(value[key]) ~= "table" or next(value[key]) ~= nil then
      local name = key:find "^[A-Za-z_][A-Za-z0-9_]*$" and not KEYWORDS[key] and key
        or "[" .. M.literal(key) .. "]"
      items[#items + 1] = name .. " = " .. write(value[key], inner, key)
    end
  end
  local line = #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
  local is_rows = indent == "" or type(value[1]) == "table" and #value > 1
  if #items == 0 or not is_rows and #indent + #(field or "") + #line + 4 <= WIDTH and not line:find "\n" then
    return line
  end
  return "{\n" .. inner .. table.concat(items, ",\n" .. inner) .. ",\n" .. indent .. "}"
end

---Turns plain actions into their names, and a list of one into `action`.
---@param part table a state or a transition
local function abbreviate_steps(part)
  for _, field in ipairs { "entry", "actions", "exit" } do
    for i, step in ipairs(part[field] or {}) do
      if write(step, " ") == write({ kind = "action", action = step.action }, " ") then
        part[field][i] = step.action
      end
    end
  end
  if #part.actions == 1 and type(part.actions[1]) == "string" then
    part.action, part.actions = part.actions[1], nil
  end
end

---Leaves out of a level what the constructor would put back.
---@param level table
local function abbreviate(level)
  local count, in_order, initials = 0, true, 0
  for _, parts in ipairs { level.states, level.transitions } do
    for _, part in ipairs(parts) do
      count, initials = count + 1, initials + (part.initial and 1 or 0)
      in_order = in_order and part.id == count
    end
  end
  for i, state in ipairs(level.states) do
    abbreviate_steps(state)
    state[1], state.name, state.id = state.name, nil, not in_order and state.id or nil
    if i == 1 and initials == 0 then
      state.initial = false
    elseif not state.initial or i == 1 and initials == 1 then
      state.initial = nil
    end
  end
  for _, transition in ipairs(level.transitions) do
    abbreviate_steps(transition)
    transition[1], transition[2], transition.from, transition.to = transition.from, transition.to, nil, nil
    transition.id = not in_order and transition.id or nil
  end
end

---A Lua chunk that returns an equal behaviour.
---@param copy boceto.Behaviour one with no shorthand, which this uses up
---@return string
function M.chunk(copy)
  local kind = copy.kind
  copy.kind = nil
  for _, scope in ipairs(levels.scopes(copy)) do
    abbreviate(scope.level)
  end
  return ('local boceto = require "boceto"\n\nreturn boceto.%s %s\n'):format(kind, write(copy, ""))
end

return M
