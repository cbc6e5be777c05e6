-- Reads what an import kept in `sources`. Anyone may have edited it, so a record of the wrong shape counts
-- as none.
local remembered = require "kit.remembered"
local sources = require "kit.sources"

local M = {}

---An element: { tag, attributes, children… }. It lacks the attributes that its part tells as they were.
---@class btcpp.Record
---@field [integer] any
---@field comment? string
---@field text? string
---@field name? string the part's, if the attribute was something else; likewise
---@field description? string

---What a node came from. With no tag, it is the conditions of the element that its hole came from.
---@class btcpp.Layer: btcpp.Record
---@field as? table the template of what it became; `children = "*"` stands for any number of holes
---@field call? "action"|"use"|"foreign" or else the kind of the one node that it became
---@field subject? string what that called, unless it was the tag or the ID
---@field args? table<string, string> the arguments that its attributes became, or that it got with none
---@field share? string

---A declaration as it was imported: { name }, with its default as an expression.
---@class btcpp.Declared
---@field [1] string
---@field type? string
---@field direction? string
---@field default? string
---@field description? string unless it was the text of its port
---@field condition? string
---@field parent? string it is an action that stands for an element with children
---@field own? string it was a node's memory, and no entry

---A root element. In it { tree = ID } stands for a tree or its entry in a node model, and { action = name } for
---an action's. An include has the `stem` and the `first` tree of its file, or with no trees the whole `file`.
---@class btcpp.FileRecord: btcpp.Record
---@field stem string
---@field included? string its name, if another included it
---@field stamp? string of a layout that only some of the file's trees hold
---@field keeper? string the ID of the first of those, in the others' record, which has only the root and includes

---@class btcpp.TreeRecord: btcpp.Record
---@field id string
---@field file btcpp.FileRecord which is in `sources["btcpp-file"]`
---@field entry? btcpp.Record in the node model
---@field variables btcpp.Declared[]

---Of an action or a parameter. In an action's entry, { port = name } stands for a parameter's.
---@alias btcpp.DeclarationRecord { was: btcpp.Declared, entry: btcpp.Record? }

---@param text string
---@return boolean
function M.is_name(text)
  return text:find "^[%a_\128-\255][%w_.:\128-\255-]*$" ~= nil
end

local HOLDERS = { as = true, args = true, file = true, entry = true, was = true, variables = true }

---Whether the fields that hold tables do, and no others.
---@param record any
---@return boolean
local function has_fields(record)
  for key, value in pairs(type(record) == "table" and record or {}) do
    if type(key) == "string" and (type(value) == "table") ~= (HOLDERS[key] == true) then
      return false
    end
  end
  return type(record) == "table"
end

---@param map any
---@param test? fun(key: string): boolean
---@return boolean
local function is_map(map, test)
  for key, value in pairs(type(map) == "table" and map or {}) do
    if type(key) ~= "string" or type(value) ~= "string" or test and not test(key) then
      return false
    end
  end
  return type(map) == "table"
end

---@param record any
---@param may_refer? boolean
---@return boolean
local function is_element(record, may_refer)
  if not has_fields(record) or not record[1] then
    return has_fields(record) and may_refer == true
  end
  for i = 3, #record do
    if not is_element(record[i], true) then
      return false
    end
  end
  return type(record[1]) == "string"
    and M.is_name(record[1])
    and is_map(record[2], M.is_name)
    and (not record.file or is_element(record.file) and record.file.stem ~= nil)
    and (not record.entry or is_element(record.entry))
end

---@param was any
---@return boolean
local function is_declared(was)
  return has_fields(was) and type(was[1]) == "string"
end

---@param part table
---@return table?
local function decode(part)
  return sources.decode(part.sources and part.sources.btcpp)
end

---@param node boceto.Node
---@return btcpp.Layer[] the outermost first
function M.layers(node)
  local layers = decode(node) or {}
  for _, layer in ipairs(layers) do
    local is_sound = has_fields(layer)
      and (layer[1] == "" and layer.as and is_map(layer[2], M.is_name) or is_element(layer))
    if not (is_sound and (layer.as or layer.call) and is_map(layer.args or {}) and not layer[3]) then
      return {}
    end
  end
  return layers
end

---All the trees of a file have the same text.
---@type fun(text: string): btcpp.FileRecord|false
local file_of = remembered(function(text)
  local record = sources.decode(text)
  return is_element(record) and assert(record).stem and record or false
end)

---@param behaviour boceto.Behaviour
---@return btcpp.TreeRecord?
function M.tree(behaviour)
  local record = behaviour.root and decode(behaviour)
  if not (record and is_element(record) and record.id and record.variables) then
    return nil
  end
  for _, was in ipairs(record.variables) do
    if not is_declared(was) then
      return nil
    end
  end
  record.file = file_of(behaviour.sources["btcpp-file"] or "")
  return record.file and record or nil
end

---@param declared table an action or a parameter
---@return btcpp.DeclarationRecord?
function M.declaration(declared)
  local record = decode(declared)
  return record and is_declared(record.was) and (not record.entry or is_element(record.entry)) and record
    or nil
end

---The element of a record, without its children.
---@param record btcpp.Record
---@return kit.Element
function M.element(record)
  local attributes = {}
  for name, value in pairs(record[2]) do
    attributes[name] = value
  end
  return { tag = record[1], attributes = attributes, comment = record.comment, text = record.text }
end

---The element of a record, with its children.
---@param record btcpp.Record
---@param resolve? fun(reference: table): kit.Element?
---@return kit.Element
function M.whole(record, resolve)
  local element = M.element(record)
  for i = 3, #record do
    element[#element + 1] = record[i][1] and M.whole(record[i], resolve)
      or resolve and resolve(record[i])
      or nil
  end
  return element
end

---Gives an element the name or the description that a part has now, unless it has the one that it came with.
---@param element kit.Element
---@param attribute string
---@param present? string
---@param was? string
function M.title(element, attribute, present, was)
  local function trim(text)
    return (text or ""):match "^%s*(.*%S)"
  end
  if trim(present) ~= trim(was) then
    element.attributes[attribute] = present
  end
end

return M
