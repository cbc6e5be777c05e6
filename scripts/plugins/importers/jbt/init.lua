-- The .xbt trees of JBT. docs/import.md says what each node becomes.
local leaves = require "leaves"
local nodes = require "nodes"
local source = require "source"
local variables = require "variables"

---One tree being translated.
---@class jbt.Tree: jbt.Source
---@field leaves jbt.Leaves
---@field variables jbt.Variables
---@field by_name table<string, jbt.Tree[]> all the trees of this import
---@field ends? boolean whether every chain of lookups from it does, once that is known

return {
  description = "JBT behaviour trees (.xbt)",

  detect = function(document)
    local first = document.root.children[1]
    return document.root.tag == "Tree" and (not first or first.tag == "Node")
  end,

  import = function(job)
    local result = { behaviours = {}, notes = {} }
    local declared, trees, by_name = leaves.new(job.model), {}, {}
    for i, document in ipairs(job.documents) do
      local tree = source.read(document, result.notes) --[[@as jbt.Tree]]
      tree.leaves, tree.by_name, tree.variables = declared, by_name, variables.new(job.model, declared)
      trees[i], by_name[tree.name] = tree, by_name[tree.name] or {}
      table.insert(by_name[tree.name], tree)
      declared:foresee(tree)
    end
    for i, tree in ipairs(trees) do
      local behaviour = { kind = "tree", name = tree.name, line = tree.root.line }
      behaviour.root, behaviour.variables = nodes.translate(tree, tree.root), tree.variables.list
      result.behaviours[i] = { behaviour = behaviour, file = tree.file }
    end
    variables.infer(trees, job.get)
    result.model = declared.additions
    return result
  end,
}
