-- Lowers the search for an agent's nth leaf. It walks what is active in the order written, and counts down.
local code = require "kit.code"

local block, assign, when, op = code.block, code.assign, code.when, code.op

---@class kit.Leaves
---@field lowering kit.Lowering
---@field left kit.Slot how many leaves are still to pass
---@field passed kit.Slot whether one has been, among the children of a node
---@field forks table<boceto.Part, true?> the parts that may have several leaves at once
local Leaves = {}
Leaves.__index = Leaves

---Passes one leaf.
---@param locate kit.Statement|kit.Statement[] finds it
---@return kit.Statement[]
function Leaves:one(locate)
  local left = self.left
  return block(when(op(left, "==", 0.0), locate), assign(left, op(left, "-", 1.0)), assign(self.passed, true))
end

---@param machine kit.LoweredMachine
---@param strand boceto.Part an active machine or region
---@return kit.Statement[]
function Leaves:strand(machine, strand)
  local lowering, arms = self.lowering, {}
  local slot = machine.chart and machine.chart.strand[strand].state or machine.state
  local function visit(state)
    local here, inner = op(slot, "==", lowering.place[state]), {}
    local tree = state.tree and lowering.nodes[state.tree]
    if tree then
      arms[#arms + 1] = { when = code.all(here, tree.running), body = self:node(tree) }
    elseif state.regions then
      for _, region in ipairs(state.children) do
        inner[#inner + 1] = not region.marker and self:strand(machine, region) or nil
      end
      arms[#arms + 1] = { when = here, body = block(inner) }
    else
      for _, child in ipairs(state.children) do
        visit(child)
      end
    end
  end
  visit(strand)
  return code.routine("count " .. strand.name, code.choose(arms, self:one(assign(lowering.found, slot))))
end

---@param node kit.Node one that is running
---@return kit.Statement[]
function Leaves:node(node)
  local lowering, part = self.lowering, node.part
  if not self.forks[part] then
    return self:one(node.locate)
  elseif part.kind == "machine" then
    return self:strand(lowering.machines[part], part)
  end
  local inner = { assign(self.passed, false) }
  for i, child in ipairs(part.children) do
    inner[i + 1] = when(lowering.nodes[child].running, self:node(lowering.nodes[child]))
  end
  local itself = when(code.no(self.passed), self:one(assign(lowering.found, node.place)))
  return code.routine("count " .. part.name, block(inner, itself))
end

---@param lowering kit.Lowering
---@return kit.Function? entry none if the behaviour never has more than one leaf
return function(lowering)
  local root, forks = lowering.plan.root, {}
  for _, place in ipairs(lowering.places) do
    local part = place.part
    local forked = part and (part.regions or part.kind == "parallel" or part.mode == "pipeline")
    while forked and part and not forks[part] do
      forks[part], part = true, part.parent and part.parent.guard ~= part and part.parent or nil
    end
  end
  if not forks[root] then
    return nil
  end
  local left =
    lowering.scratch("leaves left", "number", "How many leaves come before the one that is wanted.")
  local passed = lowering.scratch("passed a leaf", "boolean")
  left.added, passed.added = true, true
  local self = setmetatable({ lowering = lowering, left = left, passed = passed, forks = forks }, Leaves)
  local nth = { op = "parameter", name = "nth", type = "number" }
  local node, machine = lowering.nodes[root], lowering.machines[root]
  local walk = node and when(node.running, self:node(node))
    or when(machine.running, self:strand(machine, root))
  return {
    name = "innermost at",
    description = "The nth of the innermost states and running leaves, counting from 0, if there are so many.",
    parameters = { nth },
    body = block(assign(left, nth), assign(lowering.found, code.nowhere), walk),
    anchored = 1,
    returns = lowering.found,
  }
end
