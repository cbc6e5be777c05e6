-- A RoundRobin numbers its children in guards. It is still one with more or fewer of them, or in another order, as
-- long as the numbers make one round.
local M = {}

---@param steps any
---@return table
local function last(steps)
  return type(steps) == "table" and type(steps[#steps]) == "table" and steps[#steps] or {}
end

---One that wraps draws the child whose turn it is, so the numbers alone give the order.
---@param variable string
---@param nodes boceto.Node[]
---@return table[]? children
local function endless(variable, nodes)
  local children = {}
  for i, node in ipairs(nodes) do
    local following = math.tointeger(tonumber((node.guard or {}).value))
    if not following or following < 0 or following >= #nodes then
      return nil
    end
    local turn = (following - 1) % #nodes
    children[i] = { "sequence", weight = ("1 - abs(%s - %d)"):format(variable, turn) }
    children[i].guard = { "set", variable = variable, value = tostring(following) }
    children[i].children = { { tostring(turn + 1) } }
  end
  return children
end

---The template of a RoundRobin for the children that its node has now. Any other stays as it is.
---@param template table
---@param node boceto.Node
---@return table
function M.resized(template, node)
  local first = type(template.children) == "table" and template.children[1]
  local draw = template.mode == "random" and type(first) == "table" and last { first.guard }
  local drawn = draw and type(draw.variable) == "string" and endless(draw.variable, node.children or {})
  if drawn then
    return setmetatable({ children = drawn }, { __index = template })
  end
  local step = type(first) == "table" and first[1] == "1" and last(first.on_success)
  if not (step and type(step.variable) == "string" and node.children) then
    return template
  end
  local children, before, count = {}, 0, #node.children
  for i = 1, count - 1 do
    local turn = tonumber(last(node.children[i].on_success).value)
    if not turn or turn <= before then
      return template
    end
    local guard = { "condition", when = ("%s < %s"):format(step.variable, turn) }
    local set = { "set", variable = step.variable, value = tostring(turn) }
    children[i], before = { tostring(i), guard = guard, on_success = { set } }, turn
  end
  children[count] = { "map", success = "failure", children = { { tostring(count) } } }
  return setmetatable({ children = children }, { __index = template })
end

return M
