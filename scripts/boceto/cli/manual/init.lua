-- The Lua API as its annotations describe it, for `help` and for the reference page.
local annotations = require "cli.manual.annotations"
local boceto = require "boceto"
local files = require "boceto.tools.files"
local guards = require "boceto.host.methods"
local system = require "boceto.tools.system"
local tables = require "boceto.tools.tables"

local M = {}

---@class boceto.Manual
---@field types table<string, boceto.Topic> classes and aliases by name; "boceto" is the module
---@field tools string[] the names of the modules for commands
---@field package by_file table<string, boceto.Topic[]>
---@field package by_value table<any, boceto.Topic> the module's members
local Manual = {}
Manual.__index = Manual

---A file may add to a class that another began.
---@package
---@param topic boceto.Topic
function Manual:add(topic)
  local known = self.types[topic.name]
  if topic.kind ~= "class" and topic.kind ~= "alias" then
    if
      topic.owner
      and topic.kind == "function"
      and not topic.hidden
      and not topic.text:find "^Internal%."
      and not topic.name:find "^_"
    then
      table.insert(self.types[topic.owner].members, topic)
    end
  elseif known then
    table.move(topic.fields, 1, #topic.fields, #known.fields + 1, known.fields)
    known.text, known.type = known.text ~= "" and known.text or topic.text, known.type or topic.type
  else
    self.types[topic.name] = topic
  end
end

---@package
---@param folder string
function Manual:add_folder(folder)
  for _, path in ipairs(files.under(folder)) do
    if path:find "%.lua$" then
      self.by_file[path] = annotations.read(assert(files.read(path)))
      for _, topic in ipairs(self.by_file[path]) do
        self:add(topic)
      end
    end
  end
end

---What is written above a Lua function, in the API or in any other file.
---@package
---@param value any
---@return boceto.Topic?
function Manual:at_definition(value)
  local info = type(value) == "function" and debug.getinfo(guards.originals[value] or value, "S")
  local path = info and info.source:match "^@(.*)"
  for _, topic in ipairs(path and (self.by_file[path] or annotations.read(files.read(path) or "")) or {}) do
    if info and topic.line == info.linedefined then
      return topic
    end
  end
end

---What is written where one of the API's modules gets a value, such as a wrapped function.
---@package
---@param value any
---@return boceto.Topic?
function Manual:at_export(value)
  for _, name in ipairs(tables.keys(package.loaded)) do
    local module = name:find "^boceto%." and package.loaded[name]
    if type(module) == "table" and not name:find "^boceto%.tools%." then
      local topics = name == "boceto.core" and self.types[name].members
        or self.by_file[package.searchpath(name, package.path)]
      for _, topic in ipairs(topics or {}) do
        if rawequal(rawget(module, topic.name), guards.originals[value] or value) then
          return topic
        end
      end
    end
  end
end

---The functions and fields of a class, with those that it inherits, by name.
---@param name? string
---@return table<string, boceto.Topic>
function Manual:members(name)
  local class, found = self.types[name], {}
  if not class or class.kind ~= "class" then
    return found
  end
  for parent in (class.type or ""):gmatch "[%w_.]+" do
    tables.copy(self:members(parent), found)
  end
  for _, field in ipairs(class.fields) do
    local topic = annotations.blank(field.name, field.text)
    topic.owner, topic.type = name, field.type
    found[field.name] = topic
  end
  return tables.copy(tables.by_name(class.members), found)
end

---The names of the classes and aliases that a user of the module can come across, sorted.
---@param start? string[] the modules; by default "boceto"
---@return string[]
function Manual:public(start)
  local reached = {}
  local function reach(topic)
    for name in ((topic.type or "") .. " " .. (topic.text or "")):gmatch "boceto%.%u%w*" do
      if self.types[name] and not reached[name] then
        reached[name] = true
        reach(self.types[name])
      end
    end
    for _, list in ipairs { "params", "returns", "fields", "members" } do
      for _, part in ipairs(topic[list] or {}) do
        reach(part)
      end
    end
  end
  for _, name in ipairs(start or { "boceto" }) do
    reached[name] = true
    reach(self.types[name])
  end
  return tables.keys(reached)
end

---The topics that a name such as "Hit", "search" or "repo:search" may mean.
---@param name string
---@return boceto.Topic[]
function Manual:named(name)
  local class = self.types[name] or self.types["boceto." .. name]
  if class then
    return { class }
  end
  local holder, key = name:match "^(.-)[.:]?([%w_]*)$"
  local found, fields = {}, {}
  for _, public in ipairs(self:public()) do
    local member = self:members(public)[key]
    local fits = holder == "" or public:lower():find("%f[%w]" .. holder:lower():gsub("%p", "%%%0") .. "%w*$")
    if member and fits and (member.owner == public or holder ~= "") then
      table.insert(member.kind == "function" and found or fields, member)
    end
  end
  return found[1] and found or fields
end

---The topic of a function, or the class of an object.
---@param value any
---@param objects? table values of which it may be a method; those written in C are found only so
---@return boceto.Topic?
function Manual:about(value, objects)
  local function class_of(object)
    local metatable = debug.getmetatable(object)
    return metatable and rawget(metatable, "__name"),
      metatable and (rawget(metatable, "__methods") or rawget(metatable, "__index"))
  end
  local topic = self.by_value[value] or self.types[class_of(value)] or self:at_definition(value)
  for _, object in pairs(not topic and type(value) == "function" and objects or {}) do
    local class, methods = class_of(object)
    for key, member in pairs(type(methods) == "table" and self:members(class) or {}) do
      topic = methods[key] == value and member or topic
    end
  end
  return topic
end

---Makes a class's members of what a module gives.
---@package
---@param class boceto.Topic
---@param module table
function Manual:add_module(class, module)
  local constants = tables.by_name(class.fields)
  class.members, class.fields, self.by_value[module], self.types[class.name] = {}, {}, class, class
  for i, key in ipairs(tables.keys(module)) do
    local value = module[key]
    local callable = type(value) == "function"
    local written = not constants[key] and (self:at_definition(value) or self:at_export(value))
    local topic = written and tables.copy(written)
      or annotations.blank(key, constants[key] and constants[key].text or "")
    topic.name, topic.owner, topic.kind = key, class.name, callable and "function" or "value"
    topic.type = constants[key] and constants[key].type
    class.members[i] = topic
    self.by_value[value] = self.by_value[value] or topic
  end
end

---Reads the annotations of the installed API.
---@return boceto.Manual
function M.read()
  local manual = setmetatable({ types = {}, tools = {}, by_file = {}, by_value = {} }, Manual)
  manual:add_folder(system.home .. "/lua")
  manual:add_module(manual.types.boceto, boceto)
  local folder = system.home .. "/lua/boceto/tools"
  for i, file in ipairs(assert(files.list(folder))) do
    manual.tools[i] = "boceto.tools." .. file:gsub("%.lua$", "")
    local path = files.join(folder, file)
    local class = manual.types[manual.tools[i]] or annotations.blank(manual.tools[i], "")
    class.kind, class.text = "class", assert(files.read(path)):match "^%-%- ([^\n]*)"
    manual:add_module(class, require(manual.tools[i]))
  end
  for _, class in pairs(manual.types) do
    table.sort(class.members, function(a, b)
      return a.name < b.name
    end)
  end
  return manual
end

return M
