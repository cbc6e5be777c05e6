-- What differs in BehaviorTree.CPP 3, for the files that came from it.
local export = require "kit.export"
local identifiers = require "kit.identifiers"
local memory = require "btcpp.memory"
local words = require "btcpp.words"

local M = {}

local cannot = export.refuser "BehaviorTree.CPP 3"

local NEWER = identifiers.set [[
  AsyncFallback AsyncSequence LoopBool LoopDouble LoopInt LoopString ParallelAll Precondition RunOnce Script
  ScriptCondition SequenceWithMemory SkipUnlessUpdated Sleep TryCatch UnsetBlackboard WaitValueUpdate WasEntryUpdated
]]

---Whether a node came with something that only v4 has. That version also reads a file that names no format.
---@param node table
---@return boolean
function M.came_newer(node)
  for _, layer in ipairs(memory.layers(node)) do
    if layer[1] == "" or layer.as and (NEWER[layer[1]] or NEWER[layer[2].ID]) or layer[2]._autoremap then
      return true
    end
  end
  return false
end

---Respells what the ordinary export has written, or refuses it.
---@param element kit.Element
---@param part boceto.Part the nearest that is known
---@return kit.Element element
function M.convert(element, part)
  local attributes = assert(element.attributes)
  local newer = not element.recalled and NEWER[element.tag] and element.tag
  part = element.part or part
  for name in pairs(attributes) do
    newer = words.CONDITIONS[name] and attributes[name]:find "%S" and (not newer or name < newer) and name
      or newer
  end
  for _, child in ipairs(element) do
    M.convert(child, part)
  end
  if newer then
    cannot(part, "what needs " .. newer, "rewrite the node, or set recall=false to write version 4")
  elseif
    not element.recalled
    and attributes.success_count
    and (attributes.ID or element.tag) == "Parallel"
  then
    attributes.success_threshold, attributes.success_count = attributes.success_count, nil
    attributes.failure_threshold, attributes.failure_count = attributes.failure_count, nil
  end
  return element
end

return M
