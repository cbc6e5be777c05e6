-- Imports the XML of BehaviorTree.CPP v3 and v4. See docs/import.md.
local builtins = require "btcpp.builtins"
local calls = require "btcpp.calls"
local files = require "btcpp.files"
local repair = require "btcpp.repair"
local survey = require "btcpp.survey"
local text = require "btcpp.text"
local tree = require "btcpp.tree"
local types = require "btcpp.types"

---@alias btcpp.Document { file: string, stem: string, included: string[], root: boceto.Element }
---@alias btcpp.Job { documents: btcpp.Document[], model: boceto.Model, get: fun(name: string): boceto.Behaviour? }

local SECTIONS = { BehaviorTree = true, TreeNodesModel = true, include = true }

---@param slots btcpp.Slots
---@param directed boolean they are parameters
---@return boceto.Variable[]
local function declare(slots, directed)
  local variables = {}
  for i, slot in ipairs(slots) do
    local variable = { name = slot.name, type = types.of(slot), description = slot.description }
    variable.direction = directed and slot.direction ~= "in" and slot.direction or nil
    local default = slot.default or ""
    if default ~= "" and not text.entry(default, slot.name) and variable.direction ~= "out" then
      variable.default = text.value(default, variable.type)
      if variable.default == nil then
        variable.description = text.trim(("%s (default: %s)"):format(slot.description or "", default))
      end
    end
    variables[i] = variable
  end
  return variables
end

---A later node can tell the type of an earlier one's entry, so this repeats until nothing is learnt.
---@param known btcpp.Survey
---@return btcpp.Pass
local function translate(known)
  local pass
  repeat
    local before = known.types.changes
    local notes = table.move(known.notes, 1, #known.notes, 1, {})
    pass = { survey = known, roots = {}, outcomes = {}, open = {}, used = {}, notes = notes }
    for _, definition in ipairs(known.definitions) do
      tree.translate(pass, definition)
    end
  until known.types.changes == before
  return pass
end

---@param job btcpp.Job
---@return table result
local function import(job)
  local known = survey.new(job)
  local pass, trees, behaviours, actions = translate(known), {}, {}, {}
  for i, definition in ipairs(known.definitions) do
    local behaviour = {
      kind = "tree",
      line = definition.element.line,
      name = definition.name,
      description = definition.description,
      variables = declare(definition.variables, false),
      root = pass.roots[definition],
    }
    trees[i], behaviours[i] = behaviour, { behaviour = behaviour, file = definition.document.file }
  end
  for _, name in ipairs(text.keys(known.leaves)) do
    local leaf = known.leaves[name]
    local kind = leaf.kind or calls.guess(name)
    if
      pass.used[name]
      or leaf.modelled
        and not (known.sensors[name] or builtins[name])
        and (kind == "Action" or kind == "Condition")
    then
      actions[#actions + 1] = {
        name = name,
        condition = kind == "Condition" or nil,
        description = leaf.description,
        parameters = declare(leaf.ports, true),
      }
    end
  end
  files.keep(job, known, trees, actions)
  return { behaviours = behaviours, model = { actions = actions }, notes = pass.notes }
end

return {
  description = "BehaviorTree.CPP v3 and v4 trees and node models, with the Nav2 control nodes",
  import = import,
  repair = repair,

  ---@param document btcpp.Document
  detect = function(document)
    local is_known = document.root.attributes.BTCPP_format ~= nil
    for _, element in ipairs(document.root.children) do
      is_known = is_known or SECTIONS[element.tag]
    end
    return document.root.tag == "root" and is_known
  end,

  ---@param document btcpp.Document
  includes = function(document)
    local includes = {}
    for _, element in ipairs(survey.sections(document, "include")) do
      local path = text.trim(element.attributes.path or ""):gsub("\\", "/")
      if path ~= "" and not element.attributes.ros_pkg then
        includes[#includes + 1] = { path = path, line = element.line }
      end
    end
    return includes
  end,
}
