-- Lowers a walk of an agent's leaves, in the order written.
local code = require "kit.code"

local M = {}

local block, assign, when, op = code.block, code.assign, code.when, code.op

---What to do on the way.
---@class kit.LeafVisitor
---@field leaf fun(locate: kit.Statement|kit.Statement[]): kit.Statement[] `locate` sets `found` to the leaf
---@field fork fun(children: table, itself: kit.Statement[]): kit.Statement[] a node is a leaf if no child has one
---@field routine fun(part: boceto.Part, body: kit.Statement[]): kit.Statement[] calls the walk of a part

---@class kit.Leaves
---@field lowering kit.Lowering
---@field visitor kit.LeafVisitor
---@field forks table<boceto.Part, true?> the parts that may have several leaves at once
local Leaves = {}
Leaves.__index = Leaves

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
  return self.visitor.routine(strand, code.choose(arms, self.visitor.leaf(assign(lowering.found, slot))))
end

---@param node kit.Node one that is running
---@return kit.Statement[]
function Leaves:node(node)
  local lowering, part = self.lowering, node.part
  if not self.forks[part] then
    return self.visitor.leaf(node.locate)
  elseif part.kind == "machine" then
    return self:strand(lowering.machines[part], part)
  end
  local inner = {}
  for i, child in ipairs(part.children) do
    inner[i] = when(lowering.nodes[child].running, self:node(lowering.nodes[child]))
  end
  local itself = self.visitor.leaf(assign(lowering.found, node.place))
  return self.visitor.routine(part, self.visitor.fork(inner, itself))
end

---@param lowering kit.Lowering
---@param visitor kit.LeafVisitor
---@return kit.Statement[]? walk none if the behaviour never has more than one leaf
function M.walk(lowering, visitor)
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
  local self = setmetatable({ lowering = lowering, visitor = visitor, forks = forks }, Leaves)
  local node, machine = lowering.nodes[root], lowering.machines[root]
  return node and when(node.running, self:node(node)) or when(machine.running, self:strand(machine, root))
end

---Finds the nth leaf by counting down, for a language that has no lists.
---@param lowering kit.Lowering
---@return kit.Function?
function M.entry(lowering)
  local left =
    lowering.scratch("leaves left", "number", "How many leaves come before the one that is wanted.")
  local passed, visitor = lowering.scratch("passed a leaf", "boolean"), {}
  left.added, passed.added = true, true
  function visitor.leaf(locate)
    return block(when(op(left, "==", 0.0), locate), assign(left, op(left, "-", 1.0)), assign(passed, true))
  end
  function visitor.fork(children, itself)
    return block(assign(passed, false), children, when(code.no(passed), itself))
  end
  function visitor.routine(part, body)
    return lowering:routine("count", part, body)
  end
  local nth, walk = code.parameter("nth", "number"), M.walk(lowering, visitor)
  return walk
    and {
      name = "innermost at",
      description = "The nth of the innermost states and running leaves, counting from 0, if there are so many.",
      parameters = { nth },
      body = block(assign(left, nth), assign(lowering.found, code.nowhere), walk),
      anchored = 1,
      returns = lowering.found,
    }
end

return M
