-- What has to be known of all the files before a tree is translated: their trees, models and leaves.
local builtins = require "btcpp.builtins"
local enums = require "btcpp.enums"
local text = require "btcpp.text"
local trouble = require "btcpp.trouble"
local types = require "btcpp.types"

local M = {}

---A type of leaf.
---@class btcpp.Leaf
---@field name string
---@field kind? string the tag of its model, or of its first explicit use
---@field ports btcpp.Slots
---@field description? string
---@field modelled? boolean
---@field is_declared? boolean as an action or a condition, by the game model or a node model

---A BehaviorTree element, or a tree that is only named.
---@class btcpp.Definition
---@field name string
---@field document? btcpp.Document
---@field element? boceto.Element
---@field variables btcpp.Slots
---@field closed? boolean it is in the library, and takes no new variables
---@field root? btcpp.Node that of the tree in the library
---@field lent btcpp.Slots what its subtrees share through it
---@field description? string

---@class btcpp.Survey
---@field types btcpp.Types
---@field definitions btcpp.Definition[]
---@field trees table<string, btcpp.Definition[]> by ID
---@field elsewhere table<string, btcpp.Definition>
---@field leaves table<string, btcpp.Leaf>
---@field sensors table<string, btcpp.Slot>
---@field called table<string, true> the IDs of subtrees
---@field bound table<string, true> names that some port or assignment may give a value
---@field usage btcpp.Usage
---@field stored fun(name: string): boceto.Behaviour?
---@field notes table[]
local Survey = {}

local EXPLICIT = { Action = true, Condition = true, Control = true, Decorator = true }
local SUBTREES = { SubTree = true, SubTreePlus = true }
local DIRECTIONS =
  { input_port = "in", output_port = "out", inout_port = "inout", bidirectional_port = "inout" }
local NUMBERS = {
  "^u?int%d*$",
  "^u?int%d+_t$",
  "^unsigned",
  "^long",
  "^short",
  "^size_t$",
  "^float%d*$",
  "^double$",
  "^chrono::",
}

---@param cpp string
---@return boceto.Type?
local function type_of(cpp)
  cpp = text.trim(cpp):gsub("^std::", ""):gsub("^__cxx11::", "")
  for _, pattern in ipairs(NUMBERS) do
    if cpp:find(pattern) then
      return "number"
    end
  end
  return cpp == "bool" and "boolean" or (cpp == "string" or cpp:find "^basic_string") and "symbol" or nil
end

---@param prose? string
---@return string?
local function tidy(prose)
  return prose and prose:find "%S" and (text.trim(prose):gsub("%s+", " ")) or nil
end

---A node's type, and its kind if it is written in the explicit form.
---@param file string
---@param element boceto.Element
---@return string id, string? kind
function M.identify(file, element)
  local tag, id = element.tag, text.trim(element.attributes.ID or "")
  local original = element.attributes._original -- the name that an export had to change
  if not (EXPLICIT[tag] or SUBTREES[tag]) then
    return original or tag
  elseif id == "" then
    trouble.fault(file, element, '<%s> has no ID (add ID="…")', tag)
  end
  return original or id, SUBTREES[tag] and "SubTree" or tag
end

---@param name string
---@return btcpp.Leaf
function Survey:leaf(name)
  self.leaves[name] = self.leaves[name] or { name = name, ports = { named = {} } }
  return self.leaves[name]
end

---@param document btcpp.Document
---@return boolean
function M.is_old(document)
  return (document.root.attributes.BTCPP_format or "3") == "3"
end

---What translates an element, unless that is the project's own node. A project may have taken a name before the
---library did, or without using Nav2.
---@param document btcpp.Document
---@param element boceto.Element
---@return btcpp.Builtin?
function Survey:builtin(document, element)
  local id, kind = M.identify(document.file, element)
  local builtin, is_old = builtins[id], M.is_old(document)
  if not builtin or element.attributes._original then
    return nil
  elseif not builtin.is_late then
    return builtin
  end
  local is_declared = (self.leaves[id] or {}).is_declared or self.trees[id] ~= nil
  local is_own
  if element.children[1] then
    is_own = is_old and (builtin.most == 0 or builtin.port and not element.attributes[builtin.port])
  elseif builtin.least > 0 then
    is_own = is_old or is_declared or kind == "Action" or kind == "Condition" or id == "Root"
  elseif element.attributes[builtin.port] then
    is_own = is_old and is_declared
  else
    is_own = is_old or is_declared
  end
  return not is_own and builtin or nil
end

---A tree that no file here defines. If the library has it, its variables are settled.
---@param self btcpp.Survey
---@param id string
---@return btcpp.Definition
local function absent(self, id)
  local stored = self.stored(id)
  local definition = { name = id, variables = { named = {} }, lent = { named = {} }, closed = not not stored }
  definition.root = stored and stored.root
  for _, variable in ipairs(stored and stored.variables or {}) do
    local slot = self.types:slot(definition.variables, variable.name)
    slot.declared, slot.direction = variable.type, "inout"
  end
  return definition
end

---The tree that an ID means in a document: its own, else that of a file it includes, else any.
---@param id string
---@param document btcpp.Document
---@return btcpp.Definition
function Survey:tree(id, document)
  local found = self.trees[id]
  if not found then
    self.elsewhere[id] = self.elsewhere[id] or absent(self, id)
    return self.elsewhere[id]
  end
  for _, file in ipairs { document.file, table.unpack(document.included) } do
    for _, definition in ipairs(found) do
      if definition.document.file == file then
        return definition
      end
    end
  end
  return found[1]
end

---@param self btcpp.Survey
---@param model boceto.Model
local function read_game(self, model)
  for _, action in ipairs(model.actions) do
    local leaf = self:leaf(action.name)
    leaf.kind, leaf.is_declared = action.condition and "Condition" or "Action", true
    for _, parameter in ipairs(action.parameters) do
      local slot = self.types:slot(leaf.ports, parameter.name)
      slot.declared, slot.direction = parameter.type, parameter.direction or "in"
    end
  end
  for _, sensor in ipairs(model.sensors) do
    if sensor.type == "boolean" or sensor.type == "number" then
      self.sensors[sensor.name] = { name = sensor.name, declared = sensor.type, hints = {} }
    end
  end
end

---@param self btcpp.Survey
---@param document btcpp.Document
---@param element boceto.Element
local function read_tree(self, document, element)
  local name = tidy(element.attributes.ID) and text.trim(element.attributes.ID) or document.stem
  if #element.children ~= 1 then
    local advice = element.children[1] and "put them in a Sequence" or "give it one"
    local message = "the tree '%s' has %d root nodes (%s)"
    trouble.fault(document.file, element, message, name, #element.children, advice)
  end
  self.trees[name] = self.trees[name] or {}
  local definition = self.trees[name][#self.trees[name]]
  if definition and definition.document == document then
    local message = ("the tree '%s' is left out, since line %d defines it again"):format(name, element.line)
    table.insert(self.notes, { file = document.file, line = definition.element.line, message = message })
  else
    definition = { name = name, document = document, variables = { named = {} }, lent = { named = {} } }
    table.insert(self.trees[name], definition)
    table.insert(self.definitions, definition)
  end
  for attribute, sensor in pairs(element.attributes) do -- entries that an export had to rename
    local entry = attribute:match "^_sensor_(.+)"
    if entry then
      self.sensors[entry] = self.sensors[sensor]
    end
  end
  definition.element, definition.description = element, tidy(element.attributes._description)
end

---What is declared first stands, and the game model comes before any file.
---@param self btcpp.Survey
---@param file string
---@param element boceto.Element
---@param slots btcpp.Slots
---@return string name
local function read_port(self, file, element, slots)
  local given = element.attributes
  if not tidy(given.name) then
    trouble.fault(file, element, '<%s> has no name (add name="…")', element.tag)
  end
  local slot = self.types:slot(slots, text.trim(given.name))
  slot.default = slot.default or given.default and (given.default:match '^"(.*)"$' or given.default)
  if slot.direction then
    return slot.name
  end
  slot.direction, slot.description = DIRECTIONS[element.tag], tidy(element.text)
  slot.declared = type_of(given.type or "")
  if tidy(given.type) and not given.type:find "Any" then
    self.types:hint(slot, "opaque")
  end
  if slot.default and not text.entry(slot.default, slot.name) and slot.direction ~= "out" then
    self.types:hint(slot, text.hint(slot.default))
    if slot.declared ~= "symbol" and text.has_decimal_comma(slot.default) then
      table.insert(
        self.notes,
        { file = file, line = element.line, message = text.DECIMAL_COMMA:format(slot.default) }
      )
    elseif slot.declared == "number" and not text.is_exact(slot.default) then
      table.insert(
        self.notes,
        { file = file, line = element.line, message = text.ROUNDED:format(slot.default) }
      )
    elseif types.respelling(slot, slot.default) then
      table.insert(
        self.notes,
        { file = file, line = element.line, message = types.respelling(slot, slot.default) }
      )
    end
  end
  return slot.name
end

---@param self btcpp.Survey
---@param document btcpp.Document
---@param element boceto.Element
local function read_model(self, document, element)
  local id, kind = M.identify(document.file, element)
  local builtin, is_leaf = builtins[id], kind == "Action" or kind == "Condition"
  if not kind or builtin and not (builtin.asks or builtin.is_late and (is_leaf or kind == "SubTree")) then
    return
  end
  local owner = kind == "SubTree" and self:tree(id, document) or self:leaf(id)
  if owner.closed then
    return
  elseif kind ~= "SubTree" then
    owner.kind, owner.modelled, owner.is_declared = owner.kind or kind, true, owner.is_declared or is_leaf
  end
  for _, child in ipairs(element.children) do
    if DIRECTIONS[child.tag] then
      local name = read_port(self, document.file, child, owner.variables or owner.ports)
      self.bound[name] = kind == "SubTree" or self.bound[name]
    end
    for _, field in ipairs(child.tag == "MetadataFields" and child.children or {}) do
      owner.description = owner.description or tidy(field.attributes.description)
    end
  end
end

---@param self btcpp.Survey
---@param document btcpp.Document
---@param element boceto.Element
local function read_node(self, document, element)
  local id, kind = M.identify(document.file, element)
  local calls = kind == "SubTree" or not kind and self.trees[id]
  if calls then
    self.called[id] = true
  elseif kind and not self:builtin(document, element) then
    self:leaf(id).kind = self:leaf(id).kind or kind
  end
  enums.read(self.usage, element, not not calls)
  for port, value in pairs(element.attributes) do
    local entry = text.entry(value, port) or (calls or port == "output_key") and text.trim(value)
    if entry then
      self.bound[entry:match "^@?(.*)"] = true
    end
    self.bound[port] = calls and true or self.bound[port]
    for name in value:gmatch "%f[%w_]([%w_]+)%s*[-+*/:]?=[^=]" do
      self.bound[name] = true
    end
  end
  for _, child in ipairs(element.children) do
    read_node(self, document, child)
  end
end

---The children of a document's root that have a tag.
---@param document btcpp.Document
---@param tag string
---@return boceto.Element[]
function M.sections(document, tag)
  local found = {}
  for _, element in ipairs(document.root.children) do
    found[#found + 1] = element.tag == tag and element or nil
  end
  return found
end

---@param job btcpp.Job
---@return btcpp.Survey
function M.new(job)
  local self = setmetatable({}, { __index = Survey })
  self.types, self.usage, self.stored = types.new(), enums.new(), job.get
  for field in ("definitions trees elsewhere leaves sensors called bound notes"):gmatch "%S+" do
    self[field] = {}
  end
  read_game(self, job.model)
  for _, document in ipairs(job.documents) do
    for _, element in ipairs(document.root.children) do
      if element.tag == "BehaviorTree" then
        read_tree(self, document, element)
      elseif element.tag == "include" and not tidy(element.attributes.path) then
        trouble.fault(document.file, element, '<include> has no path (add path="…")')
      elseif element.tag ~= "TreeNodesModel" and (element.tag ~= "include" or element.attributes.ros_pkg) then
        local message = element.tag == "include"
            and "an include from a ROS package is not followed (import its file too)"
          or ("<%s> is outside any tree, and is left out"):format(element.tag)
        table.insert(self.notes, { file = document.file, line = element.line, message = message })
      end
    end
  end
  for _, document in ipairs(job.documents) do
    for _, section in ipairs(M.sections(document, "TreeNodesModel")) do
      for _, element in ipairs(section.children) do
        read_model(self, document, element)
      end
    end
  end
  for _, definition in ipairs(self.definitions) do
    read_node(self, definition.document, definition.element.children[1])
  end
  return self
end

return M
