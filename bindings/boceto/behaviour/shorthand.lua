-- Expands shorthand into the tables of meta/model.lua, in place. Expanding twice changes nothing.
-- What it cannot make sense of it leaves as it is, for the core to refuse with a message.
local core = require "boceto.core"
local ids = require "boceto.behaviour.ids"
local parts = require "boceto.behaviour.parts"
local property_text = require "boceto.behaviour.property_text"
local schema = require "boceto.behaviour.schema"
local spellings = require "boceto.behaviour.node_shorthand"
local tables = require "boceto.host.tables"

local M = {}

-- The core refuses anything nested this deep, a table that holds itself included.
local MAX_DEPTH = 1000

local NONE = {}

---@class boceto.Expansion
---@field depth integer
---@field seen table<table, true>
---@field new? boolean
---@field salt? integer of a detached behaviour

---Moves the positional values of a part to the fields named.
---@param part table
---@param first string
---@param second? string
local function name_positions(part, first, second)
  if part[first] == nil then
    part[first], part[1] = part[1], nil
  end
  if second and part[second] == nil then
    part[second], part[2] = part[2], nil
  end
end
M.name_positions = name_positions

---@param part table
---@param field string
local function fill(part, field)
  if part[field] == nil then
    part[field] = {}
  end
end

---@param part table
---@param field string
local function drop_empty(part, field)
  if type(part[field]) == "table" and next(part[field]) == nil then
    part[field] = nil
  end
end

---@param value any
---@return boolean
local function is_list(value)
  local count = 0
  for _ in pairs(type(value) == "table" and value or NONE) do
    count = count + 1
  end
  return type(value) == "table" and count == #value
end

---Expands an item, once, if it is a table; a string first becomes { string }.
---@param item any
---@param expand fun(part: table, expansion: boceto.Expansion)
---@param expansion boceto.Expansion
---@return any
local function visit(item, expand, expansion)
  if type(item) == "string" then
    item = { item }
  end
  if type(item) == "table" and not expansion.seen[item] and expansion.depth < MAX_DEPTH then
    expansion.seen[item], expansion.depth = true, expansion.depth + 1
    expand(item, expansion)
    expansion.depth = expansion.depth - 1
  end
  return item
end

---Expands each item of the list `part[field]`. A lone string is a list of one.
---@param part table
---@param field string
---@param expand fun(part: table, expansion: boceto.Expansion)
---@param expansion boceto.Expansion
---@return table[] items those that are tables
local function visit_list(part, field, expand, expansion)
  if type(part[field]) == "string" then
    part[field] = { part[field] }
  end
  fill(part, field)
  local list = part[field]
  if type(list) ~= "table" or list[1] == nil then
    return NONE
  end
  local items = {}
  for i, item in ipairs(list) do
    list[i] = visit(item, expand, expansion)
    items[#items + 1] = type(list[i]) == "table" and list[i] or nil
  end
  return items
end

---Whether a script wrote the part. What a file leaves out is not shorthand, and stays left out.
---@param part table
---@param expansion boceto.Expansion
---@return boolean
local function is_new(part, expansion)
  return expansion.new or not core.lines[part]
end

---Numbers the new parts that have no id.
---@param states table[]
---@param transitions table[]
---@param expansion boceto.Expansion
local function number(states, transitions, expansion)
  local new = {}
  for _, list in ipairs { states, transitions } do
    for _, part in ipairs(list) do
      new[#new + 1] = part.id == nil and is_new(part, expansion) and part or nil
    end
  end
  if new[1] then
    ids.number(new, { states = states, transitions = transitions }, expansion.salt)
  end
end

---{ 1, 2 } is "vec2(1, 2)".
---@param value any an expression
---@return any
local function spell_vector(value)
  if type(value) ~= "table" or not is_list(value) or #value < 2 or #value > 3 then
    return value
  end
  local lanes = {}
  for i, lane in ipairs(value) do
    if type(lane) ~= "number" or lane - lane ~= 0 then
      return value
    end
    lanes[i] = core.number(lane)
  end
  return ("vec%d(%s)"):format(#value, table.concat(lanes, ", "))
end

---@param part table
local function expand_arguments(part)
  for name, value in pairs(type(part.args) == "table" and part.args or NONE) do
    part.args[name] = spell_vector(value)
  end
end

local expand_level, expand_node

---Expands the steps in `part[field]`. One step, which a named key tells from a list, is a list of one.
---@param part table
---@param field string
---@param expansion boceto.Expansion
local function visit_steps(part, field, expansion)
  if type(part[field]) == "table" and next(part[field]) == nil then
    return
  end
  for key in pairs(type(part[field]) == "table" and part[field] or NONE) do
    if type(key) == "string" then
      part[field] = { part[field] }
      break
    end
  end
  visit_list(part, field, expand_node, expansion)
end

---A node of a tree or a step of a machine. "Kick" and { "Kick", args = … } are actions.
---@param node table
---@param expansion boceto.Expansion
function expand_node(node, expansion)
  spellings.expand(node)
  if node.kind == "action" then
    name_positions(node, "action")
  elseif node.kind == "machine" then
    expand_level(node, expansion)
  elseif node.kind == "set" then
    node.value = spell_vector(node.value)
  end
  expand_arguments(node)
  if type(node.guard) == "string" then
    node.guard = { condition = node.guard }
  end
  node.guard = visit(node.guard, expand_node, expansion)
  for _, field in ipairs(parts.HOOKS) do
    visit_steps(node, field, expansion)
  end
  if node.children then
    visit_list(node, "children", expand_node, expansion)
  end
end

---`action` is another word for `actions`. In an edit, it takes the place of those that were there.
---@param part table
---@param expansion boceto.Expansion
local function expand_actions(part, expansion)
  local has_both = expansion.new and not core.origins[part] and not tables.equal(part.actions or {}, {})
  if part.action ~= nil and not has_both then
    part.actions, part.action = part.action, nil
  end
  visit_steps(part, "actions", expansion)
end

---Sets and intervals are stored as text.
---@param part table
local function expand_properties(part)
  fill(part, "properties")
  for name, value in pairs(type(part.properties) == "table" and part.properties or NONE) do
    part.properties[name] = type(value) == "table" and property_text.write(value) or value
  end
end

---@param state table
---@param expansion boceto.Expansion
local function expand_state(state, expansion)
  name_positions(state, "name")
  fill(state, "args")
  expand_arguments(state)
  expand_properties(state)
  expand_actions(state, expansion)
  visit_steps(state, "entry", expansion)
  visit_steps(state, "exit", expansion)
  state.tree = visit(state.tree, expand_node, expansion)
  expand_level(state, expansion)
end

---`to = { a, b }` is `to = a, also = { b }`. A lone name is a list of one, and an empty list is left out.
---@param transition table
---@param expansion boceto.Expansion
local function expand_transition(transition, expansion)
  name_positions(transition, "from", "to")
  local targets = transition.to
  if is_list(targets) and type(targets[1]) == "string" and transition.also == nil then
    transition.to, transition.also = targets[1], table.move(targets, 2, #targets, 1, {})
  end
  for _, field in ipairs { "on", "also" } do
    if type(transition[field]) == "string" then
      transition[field] = { transition[field] }
    end
    drop_empty(transition, field)
  end
  expand_actions(transition, expansion)
end

---@param level table
---@param expansion boceto.Expansion
function expand_level(level, expansion)
  local states = visit_list(level, "states", expand_state, expansion)
  local transitions = visit_list(level, "transitions", expand_transition, expansion)
  if not (states[1] or transitions[1]) then
    return
  end
  local first, marker, chosen = nil, nil, level.regions
  for _, state in ipairs(states) do
    first = first or not state.marker and state or nil
    marker = marker or state.marker == "initial" and state.initial == nil and state or nil
    chosen = chosen or state.initial
  end
  first = marker or first
  -- A state with an id has been here before, and may since have been told not to be initial.
  if
    first
    and not chosen
    and first.initial == nil
    and (expansion.new or not first.id and is_new(first, expansion))
  then
    first.initial = true
  end
  number(states, transitions, expansion)
end

local TYPES = { boolean = "boolean", string = "symbol" }

---@param value any
---@return string
local function type_of(value)
  return type(value) == "table" and (#value == 3 and "vec3" or "vec2") or TYPES[type(value)] or "number"
end

---{ speed = 3 } is { { "speed", value = 3 } }, in the order of the names.
---@param part table a behaviour, a game model, or additions to one
function M.list_constants(part)
  local constants = part.constants
  if type(constants) ~= "table" or is_list(constants) then
    return
  end
  for name in pairs(constants) do
    if type(name) ~= "string" then
      return
    end
  end
  part.constants = tables.map(tables.keys(constants), function(name)
    return { name = name, value = constants[name] }
  end)
end

---`events` are sensors that are sent.
---@param model table a game model, or additions to one
function M.list_events(model)
  local events = type(model.events) == "string" and { model.events } or model.events
  local sensors = type(model.sensors) == "string" and { model.sensors } or model.sensors or {}
  if not (is_list(events) and is_list(sensors)) then
    return
  end
  for _, event in ipairs(events) do
    event = type(event) == "string" and { event } or event
    if type(event) == "table" then
      name_positions(event, "name", "type")
      event.type, event.event = event.type or "boolean", true
    end
    sensors[#sensors + 1] = event
  end
  model.sensors, model.events = sensors, nil
end

---How a game model and its declarations are expanded, by shape. { "ammo", "number" } gives a name and a
---type. A variable, a parameter or a constant without a type has that of its value, else "number".
---@type table<string, fun(part: table, expansion: boceto.Expansion)>
local declarations = {}
for shape, fields in pairs(schema.shapes) do
  declarations[shape] = function(part, expansion)
    for _, field in ipairs(fields) do
      if field.name == "name" and field.required then
        name_positions(part, "name")
      elseif field.name == "type" then
        name_positions(part, "name", "type")
        if field.words and part.type == nil then
          part.type = type_of(part[shape == "constant" and "value" or "default"])
        end
      elseif field.type == "code" then
        fill(part, field.name)
      elseif field.shape and (part[field.name] or not field.feature) then
        visit_list(part, field.name, declarations[field.shape], expansion)
        if field.feature then
          drop_empty(part, field.name)
        end
      end
    end
  end
end

---@param behaviour table
---@param expansion boceto.Expansion
local function expand_behaviour(behaviour, expansion)
  behaviour.kind = behaviour.kind or (behaviour.of and "variant" or behaviour.root and "tree" or "machine")
  expand_properties(behaviour)
  if behaviour.constants then
    M.list_constants(behaviour)
    visit_list(behaviour, "constants", declarations.constant, expansion)
    drop_empty(behaviour, "constants")
  end
  visit_list(behaviour, "variables", declarations.variable, expansion)
  behaviour.root = visit(behaviour.root, expand_node, expansion)
  expand_level(behaviour, expansion)
end

---@param behaviour table
---@param new? boolean it is being constructed, and was not read from a file
---@return boceto.Behaviour behaviour the same table
function M.behaviour(behaviour, new)
  local expansion = { depth = 0, seen = {}, new = new, salt = ids.salt(behaviour) }
  return visit(behaviour, expand_behaviour, expansion)
end

---@param model table
---@return boceto.Model model the same table
function M.model(model)
  M.list_events(model)
  M.list_constants(model)
  declarations["game model"](model, { depth = 0, seen = {} })
  return model
end

return M
