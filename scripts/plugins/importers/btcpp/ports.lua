-- Reads the ports of a built-in node.
local script = require "btcpp.script"
local text = require "btcpp.text"
local trouble = require "btcpp.trouble"

local M = {}

---@class btcpp.Ports
---@field tree btcpp.Tree
---@field element boceto.Element
---@field id string the node's type
---@field asked table<string, true>
local Ports = {}

---@param tree btcpp.Tree
---@param element boceto.Element
---@param id string
---@return btcpp.Ports
function M.new(tree, element, id)
  return setmetatable({ tree = tree, element = element, id = id, asked = {} }, { __index = Ports })
end

---The attributes of a node that are ports.
---@param element boceto.Element
---@return table<string, string>
function M.given(element)
  local ports = {}
  for name, value in pairs(element.attributes) do
    ports[name] = name ~= "ID" and name ~= "name" and name:sub(1, 1) ~= "_" and value or nil
  end
  return ports
end

---@param port string
---@param format string
---@param ... any
function Ports:fault(port, format, ...)
  trouble.fault(self.tree.file, self.element, "'%s' of %s %s", port, self.id, format:format(...))
end

---A port's text. Editors write an empty one for a port that is not set.
---@param port string
---@param default? string without one, the port is required
---@return string
function Ports:text(port, default)
  self.asked[port] = true
  local value = self.element.attributes[port] or ""
  return value:find "%S" and value or default or self:fault(port, "is missing or empty (give it a value)") --[[@as string]]
end

---@param port string
---@param default? string
---@return btcpp.Term
function Ports:term(port, default)
  local value = self:text(port, default)
  local entry = text.entry(value, port)
  return entry and { name = entry } or { literal = value, hint = text.hint(value), is_text = true }
end

---The entry that a port names, with or without braces.
---@param port string
---@return string
function Ports:entry(port)
  local value = self:text(port)
  return text.entry(value, port) or text.trim(value)
end

---@param port string
---@param default? string
---@return string expression, number? constant
function Ports:number(port, default)
  local term = self:term(port, default)
  local constant = term.literal and text.value(term.literal, "number") --[[@as number?]]
  if term.literal and not constant then
    self:fault(port, "is '%s' (write a number such as 2 or 0.5, or an {entry})", term.literal)
  end
  return script.expression(self.tree, term, "number"), constant
end

---The text of a port that Boceto needs to know before the tree runs.
---@param port string
---@param default? string
---@return string
function Ports:constant(port, default)
  return self:term(port, default).literal or trouble.refuse("'%s' comes from the blackboard", port) --[[@as string]]
end

---@param port string
---@param default boolean
---@return boolean
function Ports:flag(port, default)
  local value = self:constant(port, tostring(default))
  local flag = text.value(value, "boolean")
  if flag == nil then
    self:fault(port, "is '%s' (write true or false)", value)
  end
  return flag == true
end

---@param port string
---@param default string
---@return boceto.Status
function Ports:status(port, default)
  local value = self:constant(port, default)
  local status = text.trim(value):lower()
  if not ({ success = true, failure = true, running = true, skipped = true })[status] then
    self:fault(port, "is '%s' (write SUCCESS, FAILURE, RUNNING or SKIPPED)", value)
  end
  return status
end

---A number of children. A negative one counts back from all of them.
---@param port string
---@param default string
---@return integer
function Ports:count(port, default)
  local value, all = self:constant(port, default), #self.element.children
  local count = math.tointeger(tonumber(value))
  if not count or count > all then
    self:fault(port, "is '%s' (write a whole number up to its %d children)", value, all)
  end
  count = count < 0 and all + count + 1 or count
  if count < 1 then
    trouble.refuse("'%s' waits for no child", port)
  end
  return count --[[@as integer]]
end

return M
