-- Keeps in the `sources` of behaviours, actions and parameters what a file holds besides its nodes.
-- generators/btcpp/memory.lua describes the records.
local memory = require "btcpp.memory" ---@module "importers.btcpp.memory"
local remembered = require "kit.remembered"
local sources = require "kit.sources"
local survey = require "btcpp.survey"
local text = require "btcpp.text"

local M = {}

local KEEPERS = 8 -- the trees of a file that hold its layout. Were it all of them, size would grow as a square.

---@param element boceto.Element
---@return table record with all that is in it
local function verbatim(element)
  local record = memory.element(element)
  for i, child in ipairs(element.children) do
    record[i + 2] = verbatim(child)
  end
  record.text = not element.children[1] and element.text:find "%S" and element.text or nil
  return record
end

---@param entry table of a node model
---@return table<string, table> its ports by name
local function ports_of(entry)
  local found = {}
  for i = #entry, 3, -1 do
    if entry[i][1]:find "_port$" then
      found[text.trim(entry[i][2].name or "")] = entry[i]
    end
  end
  return found
end

---What an export compares a parameter or a variable with, to tell whether it was edited.
---@param declared table
---@param port? table its entry
---@return table
local function as_declared(declared, port)
  local was = { declared.name, type = declared.type, direction = declared.direction }
  was.default = declared.default ~= nil and text.literal(declared.default) or nil
  was.description = declared.description ~= (port or {}).text and (declared.description or "") or nil
  return was
end

---@param action boceto.Action
---@param entry? table
---@param leaf btcpp.Leaf
local function keep_action(action, entry, leaf)
  local record = { was = { action.name, condition = action.condition, description = action.description } }
  record.was.parent = leaf.is_parent
  local ports, names = entry and ports_of(entry) or {}, {}
  for _, parameter in ipairs(action.parameters) do
    local port = ports[parameter.name]
    parameter.sources = { btcpp = sources.encode { entry = port, was = as_declared(parameter, port) } }
    names[port or names] = parameter.name
  end
  if entry then
    record.entry = { entry[1], entry[2], comment = entry.comment, text = entry.text }
    for i = 3, #entry do
      record.entry[i] = names[entry[i]] and { port = names[entry[i]] } or entry[i]
    end
  end
  action.sources = { btcpp = sources.encode(record) }
end

---The files of one import.
---@class btcpp.Files
---@field known btcpp.Survey
---@field actions table<string, boceto.Action> those that are new to the game model
---@field entries table<boceto.Action|btcpp.Definition, table> the entry of a node model that each holds
---@field trees table<boceto.Element, btcpp.Definition>
---@field records table<string, table> by path
local Files = {}

---An entry of a node model is held by what it declares, if that has no other.
---@param document btcpp.Document
---@param element boceto.Element
---@return table
function Files:entry(document, element)
  local record, id, kind = verbatim(element), survey.identify(document.file, element)
  local tree = kind == "SubTree" and self.known.trees[id] and self.known:tree(id, document)
  local holder = tree and tree.document == document and tree or kind and not tree and self.actions[id]
  if
    not holder or self.entries[holder] and sources.encode(self.entries[holder]) ~= sources.encode(record)
  then
    return record
  end
  self.entries[holder] = record
  return { tree = tree and id or nil, action = not tree and id or nil }
end

---@param document btcpp.Document
---@return table
function Files:record(document)
  local record, includes = memory.element(document.root), 0
  record.stem = document.stem
  for _, element in ipairs(document.root.children) do
    local section
    if element.tag == "BehaviorTree" then
      section = self.trees[element] and { tree = self.trees[element].name }
    elseif element.tag == "TreeNodesModel" then
      section = memory.element(element)
      for i, entry in ipairs(element.children) do
        section[i + 2] = self:entry(document, entry)
      end
    else
      section = verbatim(element)
    end
    if element.tag == "include" and not element.attributes.ros_pkg then
      includes = includes + 1
      local included = self.records[document.included[includes]]
      included.included = document.included[includes]:match "[^/]*$"
      for i = #included, 3, -1 do
        section.first = included[i].tree or section.first
      end
      section.stem, section.file = section.first and included.stem, not section.first and included or nil
    end
    record[#record + 1] = section
  end
  return record
end

---@param definition btcpp.Definition
---@param behaviour boceto.Behaviour
---@return table
function Files:tree(definition, behaviour)
  local record = memory.element(definition.element)
  memory.spelling(record, "_description", "description", behaviour)
  record.id, record.entry = definition.name, self.entries[definition]
  local ports = record.entry and ports_of(record.entry) or {}
  record.variables = {}
  for i, variable in ipairs(behaviour.variables) do
    record.variables[i] = as_declared(variable, ports[variable.name])
    record.variables[i].own = definition.variables.named[variable.name].own
  end
  return record
end

---Tells a layout from that of another file of its name.
---@param record table
---@return string
local function stamp(record)
  local encoded, hash = sources.encode(record), 0
  for i = 1, #encoded do
    hash = (hash * 257 + encoded:byte(i)) % 1099511627689
  end
  return ("%x"):format(hash)
end

---What each tree of a file holds of it: its layout, or else its root and includes, and where to find the rest.
---@param record table
---@return table<string, string> by ID
local function shares(record)
  local ids, brief = {}, { record[1], record[2], comment = record.comment, stem = record.stem }
  for i = 3, #record do
    local section = record[i]
    ids[#ids + 1] = section.tree
    brief[#brief + 1] = section[1] == "include"
        and { section[1], section[2], first = section.first, stem = section.stem }
      or nil
  end
  record.stamp = #ids > KEEPERS and stamp(record) or nil
  brief.stamp, brief.keeper, brief.included = record.stamp, ids[1], record.included
  local whole, short, found = sources.encode(record), sources.encode(brief), {}
  for i, id in ipairs(ids) do
    found[id] = (i - 1) % math.ceil(#ids / KEEPERS) == 0 and whole or short
  end
  return found
end

---@param job btcpp.Job
---@param known btcpp.Survey
---@param behaviours boceto.Behaviour[] one for each definition
---@param actions boceto.Action[]
function M.keep(job, known, behaviours, actions)
  local self = { known = known, actions = {}, entries = {}, trees = {}, records = {} }
  setmetatable(self, { __index = Files })
  for _, action in ipairs(actions) do
    self.actions[action.name] = action
  end
  for _, action in ipairs(job.model.actions) do
    self.actions[action.name] = nil
  end
  for _, definition in ipairs(known.definitions) do
    self.trees[definition.element] = definition
  end
  for _, document in ipairs(job.documents) do -- each comes after those that it includes
    self.records[document.file] = self:record(document)
  end
  local shares_of = remembered(shares)
  for i, behaviour in ipairs(behaviours) do
    local definition = known.definitions[i]
    memory.store(behaviour.root)
    behaviour.sources = {
      btcpp = sources.encode(self:tree(definition, behaviour)),
      ["btcpp-file"] = shares_of(self.records[definition.document.file])[definition.name],
    }
  end
  for _, action in ipairs(actions) do
    keep_action(action, self.entries[action], known.leaves[action.name])
  end
end

return M
