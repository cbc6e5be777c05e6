-- Makes the template of what an element became: its nodes, with a hole for each that was there before.
-- A template is { kind, field = value, … }, and a hole { position, field = what was added to it, … }.
-- A hook whose steps do again what a hole does is "#" and its position.
-- A condition or a statement of a script has its attribute in `script`.
local M = {}

local HOOKS = { "on_success", "on_failure", "on_halt" }
local INCIDENTAL = { kind = true, name = true, description = true, line = true, sources = true, allow = true }

---A node as it was before it was built into another.
---@class btcpp.Hole
---@field position integer
---@field guard? btcpp.Node
---@field counts table<string, integer> of the steps of each hook
---@field firsts table<string, btcpp.Node?>

---@alias btcpp.Holes table<btcpp.Node, btcpp.Hole>

---@type table<btcpp.Node, string>
local attributes = setmetatable({}, { __mode = "k" })

---Notes that a node is the condition, or a statement, of the script in an attribute.
---@param node btcpp.Node
---@param attribute string
---@return btcpp.Node node
function M.scripted(node, attribute)
  attributes[node] = attribute
  return node
end

---@param nodes btcpp.Node[]
---@return btcpp.Holes
function M.holes(nodes)
  local holes = {}
  for i, node in ipairs(nodes) do
    local hole = { position = i, guard = node.guard, counts = {}, firsts = {} }
    for _, hook in ipairs(HOOKS) do
      hole.counts[hook], hole.firsts[hook] = #(node[hook] or {}), (node[hook] or {})[1]
    end
    holes[node] = hole
  end
  return holes
end

---@param steps btcpp.Node[]
---@param holes btcpp.Holes
---@return string?
local function echo(steps, holes)
  for node, hole in pairs(steps[1] and holes or {}) do
    local own = node.children or { node }
    if own[1] == steps[1] and #own == #steps then
      return "#" .. hole.position
    end
  end
end

---@param top btcpp.Node
---@param holes btcpp.Holes
---@return table? template nil unless it has each hole once
function M.of(top, holes)
  local met = {}
  local describe

  ---@param node btcpp.Node
  ---@param hole btcpp.Hole
  local function additions(node, hole)
    met[node] = (met[node] or 0) + 1
    local template = { hole.position, guard = node.guard ~= hole.guard and describe(node.guard) or nil }
    for _, hook in ipairs(HOOKS) do
      local steps, had = node[hook] or {}, hole.counts[hook]
      if #steps > had then
        local in_front = had > 0 and steps[1] ~= hole.firsts[hook]
        local added =
          describe(table.move(steps, in_front and 1 or had + 1, #steps - (in_front and had or 0), 1, {})) --[[@as table]]
        added.first = in_front or nil
        added.after = added[#added].script and had > 0 and had or nil
        template[hook] = added
      end
    end
    return template
  end

  function describe(value, is_map)
    if type(value) ~= "table" then
      return value or nil
    elseif holes[value] then
      return additions(value, holes[value])
    end
    local template = { not is_map and value.kind or nil, script = attributes[value] }
    for key, inner in pairs(value) do
      if is_map or not INCIDENTAL[key] then
        template[key] = not is_map and key == "on_halt" and echo(inner, holes)
          or describe(inner, key == "args")
      end
    end
    return next(template) and template or nil
  end

  local template = describe(top)
  for node in pairs(holes) do
    if met[node] ~= 1 then
      return nil
    end
  end
  return template
end

---Whether a template is one node over its children, and nothing in it tells how many they are.
---@param template table
---@return boolean
function M.is_flat(template)
  for i, child in ipairs(template.children or {}) do
    if child[1] ~= i or next(child, 1) then
      return false
    end
  end
  for _, hook in ipairs(HOOKS) do
    for _, step in ipairs(type(template[hook]) == "string" and { {} } or template[hook] or {}) do
      if step.value ~= "0" and step.value ~= "false" then
        return false
      end
    end
  end
  return template.children ~= nil and not template.guard
end

return M
