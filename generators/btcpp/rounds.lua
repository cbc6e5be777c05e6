-- A RoundRobin that goes through its children once numbers them in guards. It is still one with more or fewer
-- children, as long as their numbers rise.
local M = {}

---@param steps any
---@return table
local function last(steps)
  return type(steps) == "table" and type(steps[#steps]) == "table" and steps[#steps] or {}
end

---The template of a RoundRobin for the children that its node has now. Any other stays as it is.
---@param template table
---@param node boceto.Node
---@return table
function M.resized(template, node)
  local first = type(template.children) == "table" and template.children[1]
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
