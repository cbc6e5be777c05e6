-- Writes a behaviour as the Lua that builds it.
local core = require "boceto.core"
local levels = require "boceto.behaviour.levels"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local spellings = require "boceto.behaviour.node_shorthand"
local tables = require "boceto.host.tables"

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

local subjects, holders = "", ""
for _, spelling in ipairs(schema.spellings) do
  if spelling.field == "children" then
    holders = holders .. " " .. spelling.key
  elseif spelling.field ~= "states" then
    subjects = subjects .. " " .. spelling.key
  end
end

-- Fields come in this order, with those that are not named here at the "*".
local ORDER = ranks(
  ([[kind name of id from to also action %s on when initial final * description allow notes x y layout properties
  constants variables guard entry actions exit tree root %s children states transitions]]):format(
    subjects,
    holders
  )
)

local MAPS = schema.maps "behaviour"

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
      return first < second or first == second and core.precedes(a, b)
    end)
  end
  local items = tables.map(value, function(item)
    return write(item, inner)
  end)
  local positions = #items
  for _, key in ipairs(keys) do
    if type(value[key]) ~= "table" or next(value[key]) ~= nil then
      local name = key:find "^[A-Za-z_][A-Za-z0-9_]*$" and not KEYWORDS[key] and key
        or "[" .. M.literal(key) .. "]"
      items[#items + 1] = name .. " = " .. write(value[key], inner, key)
    end
  end
  -- What a decorator does is said before the subtree that it does it to.
  for _ = 1, type(value[1]) == "table" and positions or 0 do
    table.insert(items, table.remove(items, 1))
  end
  local line = #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
  local is_rows = indent == "" or type(value[1]) == "table" and #value > 1
  if #items == 0 or not is_rows and #indent + #(field or "") + #line + 4 <= WIDTH and not line:find "\n" then
    return line
  end
  return "{\n" .. inner .. table.concat(items, ",\n" .. inner) .. ",\n" .. indent .. "}"
end

---The one field of a node that is not an empty list, if it has only one.
---@param node table
---@return string|integer?
local function only_field(node)
  local found = {}
  for key, value in pairs(node) do
    found[#found + 1] = not tables.equal(value, {}) and key or nil
  end
  return not found[2] and found[1] or nil
end

local abbreviate_field

---@param part table
---@param ... string its lists of nodes
local function abbreviate_lists(part, ...)
  for _, field in ipairs { ... } do
    for i in ipairs(part[field] or {}) do
      abbreviate_field(part[field], i)
    end
  end
end

---Gives the node `holder[key]`, and those under it, their shortest spelling. A string is an action, or
---for a guard a condition.
---@param holder table
---@param key string|integer
function abbreviate_field(holder, key)
  local node = holder[key]
  if node then
    abbreviate_field(node, "guard")
    abbreviate_lists(node, "children", table.unpack(parts.HOOKS))
    spellings.abbreviate(node)
    local plain = key == "guard" and "condition" or 1
    holder[key] = only_field(node) == plain and node[plain] or node
  end
end

---Shortens steps, and turns a list of one plain action into `action`.
---@param part table a state or a transition
local function abbreviate_steps(part)
  abbreviate_lists(part, "entry", "actions", "exit")
  if #part.actions == 1 and type(part.actions[1]) == "string" then
    part.action, part.actions = part.actions[1], nil
  end
end

---Leaves out of a level what the constructor would put back.
---@param level table
local function abbreviate(level)
  local count, in_order, initials = 0, true, 0
  for _, list in ipairs { level.states, level.transitions } do
    for _, part in ipairs(list) do
      count, initials = count + 1, initials + (part.initial and 1 or 0)
      in_order = in_order and part.id == count
    end
  end
  local is_first = not level.regions
  for _, state in ipairs(level.states) do
    local is_chosen = is_first and not state.marker -- by the constructor, if none says so
    is_first = is_first and not is_chosen
    abbreviate_steps(state)
    abbreviate_field(state, "tree")
    state[1], state.name, state.id = state.name, nil, not in_order and state.id or nil
    if is_chosen and initials == 0 then
      state.initial = false
    elseif not state.initial or is_chosen and initials == 1 then
      state.initial = nil
    end
  end
  for _, transition in ipairs(level.transitions) do
    abbreviate_steps(transition)
    transition[1], transition[2], transition.from, transition.to = transition.from, transition.to, nil, nil
    transition.on = transition.on and not transition.on[2] and transition.on[1] or transition.on
    transition.id = not in_order and transition.id or nil
  end
end

---A Lua chunk that returns an equal behaviour.
---@param copy boceto.Behaviour one with no shorthand, which this uses up
---@return string
function M.chunk(copy)
  local kind = copy.kind
  copy.kind = nil
  for _, site in ipairs(levels.sites(copy)) do
    abbreviate(site.part)
  end
  abbreviate_field(copy, "root")
  return ('local boceto = require "boceto"\n\nreturn boceto.%s %s\n'):format(kind, write(copy, ""))
end

return M
