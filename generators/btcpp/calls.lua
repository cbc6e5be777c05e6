-- Writes the nodes of an imported tree that have arguments: the game's leaves, subtrees, and foreign nodes.
local entries_of = require "btcpp.entries"
local expressions = require "boceto.behaviour.expressions"
local identifiers = require "kit.identifiers"
local memory = require "btcpp.memory"
local words = require "btcpp.words"

local M = {}

local EXPLICIT = identifiers.set "Action Condition Control Decorator SubTree SubTreePlus"
local SHARING = { "_autoremap", "__autoremap", "__shared_blackboard" }

---An argument that no port can say, so a script has to work it out first.
---@alias btcpp.Computed { port: string, type: boceto.Type?, value: any }

---@class btcpp.Call
---@field element kit.Element
---@field computed btcpp.Computed[]

---The type of node that a record had.
---@param record btcpp.Record
---@return string
function M.id(record)
  return EXPLICIT[record[1]] and (record[2].ID or ""):match "^%s*(.*%S)" or record[1]
end

---@param name string a parameter's or a variable's
---@return string
function M.port(name)
  local is_free = memory.is_name(name) and words.is_port(name)
  return is_free and name or (name == "name" or name == "ID") and name .. "_2" or identifiers.pascal(name)
end

---Makes an element one of another type, in the form that it has.
---@param element kit.Element
---@param id string
---@param tag string of the explicit form
local function retype(element, id, tag)
  local is_explicit = EXPLICIT[element.tag] or not memory.is_name(id)
  element.tag, element.attributes.ID = is_explicit and tag or id, is_explicit and id or nil
  element.attributes._original = nil
end

---Writes arguments as ports. One that is as it was imported is spelt as it was.
---@param recall btcpp.Recall
---@param element kit.Element
---@param layer? btcpp.Layer
---@param args table<string, any>
---@param port_of fun(name: string): string?, boceto.Type? nothing for one that is no port
---@param has fun(port: string): any whether a port that gave no argument is still one
---@return btcpp.Call
local function with_ports(recall, element, layer, args, port_of, has)
  local attributes, was, computed, names = assert(element.attributes), layer and layer.args or {}, {}, {}
  for port in pairs(attributes) do
    if words.is_port(port) and args[port] == nil and (was[port] or not has(port)) then
      attributes[port] = nil
    end
  end
  for name in pairs(args) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local port, type = port_of(name)
    local literal, variable = words.simple(args[name])
    local entry = variable and recall:show(variable, layer ~= nil)
    local is_same = was[name] and words.same(args[name], was[name]) and not recall.entries.copied[variable]
    if port and not is_same then
      attributes[port] = entry and "{" .. entry .. "}" or literal
      computed[#computed + 1] = not attributes[port] and { port = port, type = type, value = args[name] }
        or nil
    end
  end
  return { element = element, computed = computed }
end

---@param recall btcpp.Recall
---@param node boceto.Node
---@param layer? btcpp.Layer
---@return btcpp.Call? call nil if neither the node nor its action was imported
function M.action(recall, node, layer)
  local action = recall.file.models.actions[node.action]
  local record = action and memory.declaration(action)
  if not (action and (record or layer)) then
    return nil
  elseif record and record.was.parent and not layer then
    recall:cannot(node, "a decorator's question on its own", "put back the nodes that it was imported with")
  end
  local element = layer and memory.element(layer) or { tag = "", attributes = {} }
  local is_same = layer and (layer.subject or M.id(layer)) == action.name
  if not is_same then
    local id, original = recall.file.models:id(action)
    retype(element, id, action.condition and "Condition" or "Action")
    element.attributes._original = original
    recall.file.models:want(action)
  end
  local args, parameters = {}, {}
  for _, parameter in ipairs(action.parameters) do
    local was = (memory.declaration(parameter) or {}).was
    local is_unknown = (was or record or not is_same) and entries_of.has_new_default(parameter, was)
    local is_needed = is_unknown and parameter.default ~= nil and parameter.direction ~= "out"
    parameters[parameter.name] = parameter -- the game's code has the default that was imported
    args[parameter.name] = node.args[parameter.name]
    if is_needed and args[parameter.name] == nil then
      args[parameter.name] = expressions.spell(parameter.default)
    end
  end
  return with_ports(recall, element, layer, args, function(name)
    return M.port(name), parameters[name].type
  end, function(port)
    return parameters[port]
  end)
end

---In v3 a SubTree takes only entries, by their bare names. Anything else needs a SubTreePlus.
---@param call btcpp.Call
---@param node boceto.Node
---@param layer? btcpp.Layer
---@return boolean
local function make_bare(call, node, layer)
  local attributes = assert(call.element.attributes)
  for port, value in pairs(attributes) do
    if words.is_port(port) and value ~= (layer and layer[2][port]) then
      attributes[port] = value:match "^{(.*)}$"
      if not attributes[port] or attributes.__shared_blackboard then
        return false
      end
    end
  end
  return not call.computed[1] and (not node.share or layer ~= nil and layer.share ~= nil)
end

---@param layer? btcpp.Layer
---@return boolean
local function was_bare(layer)
  for _, value in pairs(layer and layer[2] or {}) do
    if words.looks_like_entry(value) then
      return false
    end
  end
  return not layer or layer[1] ~= "SubTreePlus" and not layer[2]._autoremap
end

---@param recall btcpp.Recall
---@param node boceto.Node
---@param layer? btcpp.Layer
---@return btcpp.Call
function M.use(recall, node, layer)
  local id, callee = recall.file:callee(node.use)
  local is_same = layer and (layer.subject or M.id(layer)) == id

  for name in pairs(callee and callee.variables or {}) do
    local is_shared = node.share and node.args[name] == nil and not name:find "^_"
    recall:lend(is_shared and name or select(2, words.simple(node.args[name] or "")))
  end

  local function write(element, remembered)
    if not is_same then
      retype(element, id, element.tag == "SubTreePlus" and element.tag or "SubTree")
    end
    if (node.share == true) ~= ((remembered or {}).share ~= nil) then
      for _, flag in ipairs(SHARING) do
        element.attributes[flag] = nil
      end
      element.attributes[element.tag == "SubTreePlus" and "__autoremap" or "_autoremap"] = node.share
          and "true"
        or nil
    end
    return with_ports(recall, element, remembered, node.args, function(name)
      local entry = callee and callee:of(name) or name
      local variable = callee and callee.variables[name] or {}
      if name:find "^@" then -- the root's entries need no handing down there
        return nil
      elseif M.port(entry) ~= entry then
        recall:cannot(node, ("a port called '%s'"):format(entry), "rename that variable")
      end
      return entry, variable.type
    end, function()
      return is_same
    end)
  end

  local call = write(layer and memory.element(layer) or { tag = "SubTree", attributes = { ID = id } }, layer)
  if recall.file.is_old and was_bare(layer) and not make_bare(call, node, layer) then
    local plus = { tag = "SubTreePlus", attributes = { ID = id }, comment = call.element.comment }
    call = write(plus)
    plus.attributes.name = layer and layer[2].name
  end
  return call
end

---Renaming a variable leaves a foreign node's arguments alone, so they follow it here.
---@param recall btcpp.Recall
---@param node boceto.Node
---@param layer? btcpp.Layer
---@return btcpp.Call
function M.foreign(recall, node, layer)
  local element = layer and memory.element(layer) or { tag = "", attributes = {} }
  if not layer or (layer.subject or M.id(layer)) ~= node.type then
    retype(element, node.type, node.children[2] and "Control" or node.children[1] and "Decorator" or "Action")
  end
  local call = with_ports(recall, element, layer, node.args, M.port, words.is_port)
  for i = #call.computed, 1, -1 do
    local _, name = words.simple(call.computed[i].value)
    if name then -- it needs no declaration
      element.attributes[table.remove(call.computed, i).port] = "{" .. name .. "}"
    end
  end
  for attribute, value in pairs(element.attributes) do
    element.attributes[attribute] = words.is_port(attribute) and recall:follow(attribute, value) or value
  end
  return call
end

---v3 has no scripts, but it can set an entry to another or to a literal.
---@param recall btcpp.Recall
---@param node boceto.Node
---@return btcpp.Call?
function M.set(recall, node)
  local key = recall.file.is_old and recall:show(node.variable, false)
  local element = { tag = "SetBlackboard", attributes = { output_key = key } }
  local call = key and with_ports(recall, element, nil, { value = node.value }, M.port, words.is_port)
  return call and not call.computed[1] and call or nil
end

return M
