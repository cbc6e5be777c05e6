-- The short spellings of nodes, such as { sequence = { … } } and { "Shoot", cooldown = 500 }.
-- A key names the kind, and never a position, so that no action's name is reserved.
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Spelling
---@field key string
---@field kind? string by default the key
---@field field? string the one that takes the key's value; with none, the value is `true`
---@field also? string a second one that takes it
---@field bare? boolean `true` leaves the field out
---@field implies? table<string, string>

---Of those for one kind, the most particular comes first.
---@type boceto.Spelling[]
local SPELLINGS = {
  { key = "sequence", field = "children" },
  { key = "selector", field = "children" },
  { key = "priority", field = "children" },
  { key = "parallel", field = "children" },
  { key = "condition", field = "when" },
  { key = "result", field = "status" },
  { key = "wait", field = "duration" },
  { key = "set", field = "variable" },
  { key = "send", field = "message" },
  { key = "receive", field = "message" },
  { key = "use", field = "use" },
  { key = "states", kind = "machine", field = "states" },
  { key = "invert", kind = "map", implies = { success = "failure", failure = "success" } },
  { key = "always", kind = "map", field = "success", also = "failure" },
  { key = "retry", kind = "loop", field = "times", bare = true, implies = { stop = "success" } },
  { key = "loop", field = "times", bare = true },
  { key = "timeout", field = "duration" },
  { key = "cooldown", field = "duration" },
  { key = "limit", field = "times" },
  { key = "scope", field = "outputs", bare = true },
}

---The kinds whose children are written by position.
M.WRAPPERS =
  { map = true, loop = true, timeout = true, cooldown = true, limit = true, scope = true, foreign = true }

---@param node table
---@param spelling boceto.Spelling
local function spell_out(node, spelling)
  local value = node[spelling.key]
  node.kind = spelling.kind or spelling.key
  for _, field in ipairs { spelling.field, spelling.also } do
    if field ~= spelling.key and node[field] ~= nil and not (spelling.bare and value == true) then
      return -- it is given twice, which the core refuses
    end
  end
  node[spelling.key] = nil
  for _, field in ipairs { spelling.field, spelling.also } do
    if not (spelling.bare and value == true) then
      node[field] = value
    end
  end
  for field, implied in pairs(spelling.implies or {}) do
    node[field] = node[field] or implied
  end
end

---Gives a node its `kind`, and the fields that its key and its positions stand for.
---@param node table
function M.expand(node)
  for _, spelling in ipairs(node.kind and {} or SPELLINGS) do
    local value = node[spelling.key]
    if value ~= nil and (spelling.field or value == true) then
      spell_out(node, spelling)
      break
    end
  end
  node.kind = node.kind or "action"
  if M.WRAPPERS[node.kind] and node[1] ~= nil and node.children == nil then
    node.children = {}
    for i = 1, #node do
      node.children[i], node[i] = node[i], nil
    end
  end
end

---@param node table
---@param spelling boceto.Spelling
---@return boolean
local function suits(node, spelling)
  for field, implied in pairs(spelling.implies or {}) do
    if node[field] ~= implied then
      return false
    end
  end
  local value = node[spelling.field]
  return node.kind == (spelling.kind or spelling.key)
    and (not spelling.field or spelling.bare or value ~= nil and not tables.equal(value, {}))
    and (not spelling.also or node[spelling.also] == value)
end

---The reverse of `expand`, for one node and not for those that it holds.
---@param node table
function M.abbreviate(node)
  if M.WRAPPERS[node.kind] then
    table.move(node.children, 1, #node.children, 1, node)
    node.children = nil
  elseif node.kind == "action" then
    node[1], node.kind, node.action = node.action, nil, nil
  end
  for _, spelling in ipairs(SPELLINGS) do
    if suits(node, spelling) then
      local value = node[spelling.field]
      for _, field in ipairs { "kind", spelling.field, spelling.also } do
        node[field] = nil
      end
      for field in pairs(spelling.implies or {}) do
        node[field] = nil
      end
      node[spelling.key] = (value == nil or tables.equal(value, {})) or value
      return
    end
  end
end

return M
