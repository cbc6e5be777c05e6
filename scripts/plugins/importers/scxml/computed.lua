-- Rewrites what a <send> or a <cancel> computes, such as `eventexpr`, as a choice among the strings that it can be.
local parser = require "scxml.parser"

local M = {}

local COMPUTED = { "event", "target", "type", "delay", "sendid" }
local MAX_COPIES = 32 -- of one element

---@param like boceto.Element
---@param tag string
---@param attributes table<string, string>
---@return boceto.Element
local function new_element(like, tag, attributes)
  return { tag = tag, attributes = attributes, children = {}, text = "", line = like.line }
end

---@param element boceto.Element
---@param visit fun(element: boceto.Element)
local function walk(element, visit)
  for _, child in ipairs(element.tag ~= "content" and element.children or {}) do
    walk(child, visit)
  end
  visit(element)
end

---Gives each <send> with an `idlocation` an id, which an <assign> before it stores.
---@param root boceto.Element
local function store_ids(root)
  local count = 0
  walk(root, function(holder)
    local children = {}
    for _, child in ipairs(holder.children) do
      local attributes = child.attributes
      if child.tag == "send" and attributes.idlocation and not attributes.id then
        count = count + 1
        local stored = { location = attributes.idlocation, expr = ("'_send%d'"):format(count) }
        attributes.id, attributes.idlocation = "_send" .. count, nil
        table.insert(children, new_element(child, "assign", stored))
      end
      table.insert(children, child)
    end
    holder.children = children
  end)
end

---The code of each string that the document gives a variable, or false if it also gives it something else.
---@param root boceto.Element
---@return table<string, string[]|false>
local function strings_of(root)
  local strings, seen = {}, {}
  walk(root, function(element)
    local attributes = element.attributes
    local name = element.tag == "data" and attributes.id or element.tag == "assign" and attributes.location
    local code = attributes.expr
    if not name or strings[name] == false or code == "null" or not (code or element.text:find "%S") then
      return
    end
    local text = parser.string(code)
    strings[name] = text and not attributes["bo:sensor"] and (strings[name] or {}) or false
    if strings[name] and not seen[name .. " " .. text] then
      seen[name .. " " .. text] = true
      table.insert(strings[name], code)
    end
  end)
  return strings
end

---@param element boceto.Element
---@param strings table<string, string[]|false>
---@param copies integer how many of it there are already
---@return boceto.Element resolved itself or an <if> of its copies
local function resolve(element, strings, copies)
  for _, key in ipairs(COMPUTED) do
    local code = element.attributes[key .. "expr"]
    local text, choices = parser.string(code), strings[code]
    if text then
      element.attributes[key], element.attributes[key .. "expr"] = text, nil
    elseif choices and copies * #choices <= MAX_COPIES then
      local choice
      for _, literal in ipairs(choices) do
        local copy, test = new_element(element, element.tag, {}), { cond = code .. " === " .. literal }
        for name, value in pairs(element.attributes) do
          copy.attributes[name] = value
        end
        copy.attributes[key .. "expr"], copy.children = literal, element.children
        if choice then
          table.insert(choice.children, new_element(element, "elseif", test))
        end
        choice = choice or new_element(element, "if", test)
        table.insert(choice.children, resolve(copy, strings, copies * #choices))
      end
      return choice
    end
  end
  return element
end

---@param root boceto.Element
function M.resolve(root)
  store_ids(root)
  local strings = strings_of(root)
  walk(root, function(holder)
    for i, child in ipairs(holder.children) do
      if child.tag == "send" or child.tag == "cancel" then
        holder.children[i] = resolve(child, strings, 1)
      end
    end
  end)
end

return M
