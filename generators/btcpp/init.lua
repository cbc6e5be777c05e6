-- Trees for BehaviorTree.CPP, each with its node model. See docs/targets/exports.md.
local context = require "btcpp.context"
local export = require "kit.export"
local files = require "btcpp.files"
local memory = require "btcpp.memory"
local nodes = require "btcpp.nodes"
local words = require "btcpp.words"
local xml = require "kit.xml"

---The file of a tree that was made here.
---@param job kit.Job
---@param behaviour boceto.Behaviour
---@param stem string
---@param type_name fun(name: string): string
---@return string
local function native(job, behaviour, stem, type_name)
  local tree, id = context.new(job, job.plan(behaviour), type_name), stem
  local root = context.finish(tree, nodes.translate(tree, tree.plan.root))
  for _, action in ipairs(job.model.actions) do
    id = type_name(action.name) == stem and stem .. "_tree" or id
  end
  tree.attributes.ID, tree.attributes._description = id, behaviour.description
  local entries = { tag = "SubTree", attributes = { ID = id } }
  for _, entry in ipairs(tree.entries) do -- an entry may be called `name` or `ID`, but a port may not
    entries[#entries + 1] = words.is_port(entry.attributes.name) and entry or nil
  end
  tree.model[#tree.model + 1] = entries[1] and entries
  return xml.document {
    tag = "root",
    attributes = { BTCPP_format = "4", main_tree_to_execute = id },
    { tag = "BehaviorTree", attributes = tree.attributes, root },
    tree.model,
  }
end

---@type kit.Generator
return {
  description = "A BehaviorTree.CPP file for each tree: as it was imported, or else v4 with a node model",
  interface = 1,
  options = {
    nav2 = { type = "boolean", default = false, description = "Allow the control nodes of Nav2." },
    recall = { type = "boolean", default = true, description = "Write an imported tree as its file had it." },
  },
  generate = function(job)
    local type_name = export.namer(context.RESERVED)
    for _, action in ipairs(job.model.actions) do -- so that a type has one name in every export
      type_name(action.name)
    end
    local imported = files.new(job, type_name)
    local written = export.each(job, ".xml", function(behaviour, _, stem)
      return job.options.recall and memory.tree(behaviour) and imported:write(behaviour, stem)
        or native(job, behaviour, stem, type_name)
    end, context.RESERVED)
    return imported:with_includes(written)
  end,
}
