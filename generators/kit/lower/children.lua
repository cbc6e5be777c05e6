-- What the nodes with many children ask about them.
local code = require "kit.code"

local M = {}

---The statuses that some child can give.
---@param children kit.Node[]
---@return table<string, boolean?>
function M.can(children)
  local can = {}
  for _, child in ipairs(children) do
    for name, possible in pairs(child.can) do
      can[name] = can[name] or possible
    end
  end
  return can
end

---@param children kit.Node[]
---@param make fun(child: kit.Node, position: integer): any
---@return kit.Statement[] what `make` gives for each child
function M.each(children, make)
  local blocks = {}
  for i, child in ipairs(children) do
    blocks[i] = code.block(make(child, i))
  end
  return code.block(blocks)
end

---@param current kit.Slot
---@param children kit.Node[]
---@param make fun(child: kit.Node, position: integer): any
---@return kit.Statement[] what `make` gives for the current child
function M.switch(current, children, make)
  local arms = {}
  for i, child in ipairs(children) do
    arms[i] = { constant = child.place, body = code.block(make(child, i)) }
  end
  return code.switch(current, arms)
end

---Halts the current child, or with no `current` all of them. It is small enough to repeat.
---@param lowering kit.Lowering
---@param part boceto.Part
---@param children kit.Node[]
---@param current? kit.Slot
---@return kit.Statement[]
function M.halt(lowering, part, children, current)
  local function halt(child)
    return child.halt
  end
  if current then
    return lowering:routine("stop child of", part, M.switch(current, children, halt))
  end
  return lowering:routine("stop children of", part, M.each(children, halt))
end

return M
