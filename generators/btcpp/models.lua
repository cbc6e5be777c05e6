-- Writes the node model of an imported file: its entries as they were, with what was edited since.
local calls = require "btcpp.calls"
local context = require "btcpp.context"
local entries_of = require "btcpp.entries"
local memory = require "btcpp.memory"

local M = {}

local ZEROS = { number = 0, handle = 0, boolean = false, symbol = "" }

---@class btcpp.Models
---@field actions table<string, boceto.Action>
---@field type_name fun(name: string): string
---@field wanted boceto.Action[]|table<boceto.Action, true> those that nodes have come to use
---@field package model boceto.Model
---@field package former table<string, boceto.Action> by the name that each was imported with
local Models = {}

---@param model boceto.Model
---@param type_name fun(name: string): string
---@return btcpp.Models
function M.new(model, type_name)
  local self = { actions = {}, former = {}, wanted = {}, type_name = type_name, model = model }
  for _, action in ipairs(model.actions) do
    self.actions[action.name] = action
  end
  return (setmetatable(self, { __index = Models }))
end

---@param name string
---@return boceto.Action?
function Models:imported_as(name)
  local record = self.actions[name] and memory.declaration(self.actions[name])
  if record and record.was[1] == name then
    return self.actions[name]
  end
  for _, action in ipairs(not next(self.former) and self.model.actions or {}) do
    record = memory.declaration(action)
    self.former[record and record.was[1] or ""] = action
  end
  return self.former[name]
end

---@param action boceto.Action
---@return string id, string? original its name, if an import could not tell that
function Models:id(action)
  local record = memory.declaration(action)
  local id = self.type_name(action.name)
  if record and record.was[1] == action.name then
    id = record.entry and calls.id(record.entry) or action.name
  end
  return id, id ~= action.name and action.name or nil
end

---@param action boceto.Action
function Models:want(action)
  self.wanted[#self.wanted + 1] = not self.wanted[action] and action or nil
  self.wanted[action] = true
end

---A port as it was, but for what was edited.
---@param name string
---@param declared table a parameter or a variable
---@param was btcpp.Declared
---@param record btcpp.Record
---@return kit.Element
local function port(name, declared, was, record)
  local element, fresh = memory.whole(record), context.port(name, declared, declared.direction)
  local attributes = assert(element.attributes)
  element.tag = declared.direction ~= was.direction and fresh.tag or element.tag
  attributes.name = declared.name ~= was[1] and name or attributes.name
  attributes.type = declared.type ~= was.type and fresh.attributes.type or attributes.type
  if entries_of.has_new_default(declared, was) then
    attributes.default = fresh.attributes.default
  end
  if (declared.description or "") ~= (was.description or record.text or "") then
    element.text = declared.description
  end
  return element
end

---@param entry kit.Element
---@param description? string
local function redescribe(entry, description)
  for _, fields in ipairs(entry) do
    for i, field in ipairs(fields.tag == "MetadataFields" and fields or {}) do
      if field.attributes.description then
        field.attributes.description = description
        return not next(field.attributes) and table.remove(fields, i)
      end
    end
  end
  local metadata = { tag = "Metadata", attributes = { description = description } }
  entry[#entry + 1] = description and { tag = "MetadataFields", metadata }
end

---@param action boceto.Action
---@return kit.Element
function Models:action(action)
  local record, ports, added = memory.declaration(action), {}, {}
  local remembered = record and record.entry
  for _, parameter in ipairs(action.parameters) do
    local known, name = remembered and memory.declaration(parameter), calls.port(parameter.name)
    if known and known.entry then
      ports[known.was[1]] = port(name, parameter, known.was, known.entry)
    elseif not known then
      added[#added + 1] = context.port(name, parameter, parameter.direction)
    end
  end
  local entry = remembered
      and memory.whole(remembered, function(reference)
        return ports[reference.port]
      end)
    or { attributes = {} }
  local was = remembered and record and record.was or {}
  table.move(added, 1, #added, #entry + 1, entry)
  if not entry.tag or (action.condition == true) ~= (was.condition ~= nil) then
    entry.tag = action.condition and "Condition" or "Action"
  end
  if action.name ~= was[1] then
    entry.attributes.ID, entry.attributes._original = self:id(action)
  end
  if action.description ~= was.description then
    redescribe(entry, action.description)
  end
  return entry
end

---@param member btcpp.Member
---@return table<string, btcpp.Record> by name, the ports that a tree's entry had
local function ports_of(member)
  local entry, found = member.record and member.record.entry or {}, {}
  for i = 3, #entry do
    found[entry[i][1] and entry[i][1]:find "_port$" and (entry[i][2].name or ""):match "^%s*(.*%S)" or ""] =
      entry[i]
  end
  found[""] = nil
  return found
end

---@param member btcpp.Member
---@param name string
---@return boolean
function Models.has_port(member, name)
  return ports_of(member)[(member.entries.was[name] or {})[1]] ~= nil
end

---Whether the library takes an entry's name for a port.
---@param entry string
---@return boolean
function Models.may_list(entry)
  return entry:find "^%a" ~= nil and calls.port(entry) == entry
end

---The entry of a tree, once its nodes are written.
---@param member btcpp.Member
---@return kit.Element?
function Models.tree(member)
  local remembered, entries = member.record and member.record.entry, member.entries
  local entry = remembered and memory.element(remembered) or { tag = "SubTree", attributes = {} }
  local names = {}
  for name, record in pairs(ports_of(member)) do
    names[record] = entries.variables[name] and name or entries.renamed[name] or name
  end
  for i = 3, #(remembered or {}) do
    local record = assert(remembered)[i]
    local variable, was = entries.variables[names[record]], entries.was[names[record]]
    if variable and was then
      local name = assert(entries:of(variable.name))
      entry[#entry + 1] = (name == was[1] or Models.may_list(name)) and port(name, variable, was, record)
        or nil
    elseif record[1] and not was then -- a port goes with its variable
      entry[#entry + 1] = not names[record] and memory.whole(record) or nil
    end
  end
  for _, variable in ipairs(member.defaulted) do
    if not Models.has_port(member, variable.name) then
      local declared =
        { type = variable.type, default = variable.default, description = variable.description }
      declared.default = declared.default or ZEROS[variable.type]
      entry[#entry + 1] = context.port(assert(entries:of(variable.name)), declared, "inout")
    end
  end
  if not remembered or member.id ~= member.record.id then
    entry.attributes.ID = member.id
  end
  return (remembered or entry[1]) and entry or nil
end

return M
