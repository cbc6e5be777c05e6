-- Reads the LuaCATS annotations of one Lua file. It leaves out fields that are `package` or `private`,
-- and those that other files need but users do not, whose remark begins "internal:". So are all
-- those of a class whose text ends "Its fields are internal." A method is left out if its text begins "Internal."
local M = {}

---A parameter, a result or a field.
---@class boceto.Noted
---@field name? string
---@field type string
---@field optional? boolean
---@field text string

---A function, a class or an alias.
---@class boceto.Topic
---@field kind "function"|"class"|"alias"|"value"
---@field name string
---@field text string Markdown
---@field owner? string the class of a member
---@field method? boolean it is called with a colon
---@field hidden? boolean
---@field line? integer of its definition
---@field arguments? string
---@field params boceto.Noted[]
---@field returns boceto.Noted[]
---@field fields boceto.Noted[]
---@field members boceto.Topic[] a class's functions
---@field type? string what an alias stands for, or a class's parents

local BRACKETS = { ["("] = "^%b()", ["{"] = "^%b{}", ["["] = "^%b[]", ["<"] = "^%b<>", ['"'] = '^%b""' }

---Takes a type off the front of a text. It ends at a space or a comma outside all brackets.
---@param text string
---@return string type, string rest
local function take_type(text)
  local at = 1
  while at <= #text and not text:find("^[%s,]", at) do
    local character = text:sub(at, at)
    local pattern = BRACKETS[character] or character == ":" and "^:%s*" or "^."
    at = (select(2, text:find(pattern, at)) or at) + 1
    if text:find "^fun%b():" then -- the further results of a function
      at = text:match("^, ()", at) or at
    end
  end
  return text:sub(1, at - 1), (text:sub(at):gsub("^%s+", ""))
end

---@param text string such as "k? integer the most hits"
---@return boceto.Noted
local function named(text)
  local name, optional, rest = text:match "^([^%s?]*)(%??)%s*(.*)"
  local type, remark = take_type(rest)
  return { name = name, optional = optional == "?", type = type, text = remark }
end

---@type table<string, fun(topic: boceto.Topic, text: string): boceto.Noted?> each gives what a next line continues
local TAGS = {}

function TAGS.class(topic, text)
  topic.kind, topic.name, topic.type = "class", text:match "[^%s:]+", text:match ":%s*(.+)"
end

function TAGS.alias(topic, text)
  local alias = named(text)
  topic.kind, topic.name, topic.type = "alias", alias.name, alias.type
  topic.text = topic.text .. alias.text
end

function TAGS.field(topic, text)
  local field = named(text)
  local hidden = field.name == "package"
    or field.name == "private"
    or field.text:find "^internal:"
    or topic.text:find "Its fields are internal%.%s*$"
  if not hidden and not field.name:find "^%[" then
    table.insert(topic.fields, field)
  end
  return field
end

function TAGS.param(topic, text)
  table.insert(topic.params, named(text))
  return topic.params[#topic.params]
end

TAGS["return"] = function(topic, text)
  local result
  repeat
    local type, rest = take_type(text)
    local name, remark = rest:match "^([%w_.]*)%s*(.*)"
    result = { type = type, name = name ~= "" and name or nil, text = remark }
    table.insert(topic.returns, result)
    text = remark:match "^,%s*(.+)"
    result.text = text and "" or remark
  until not text
  return result
end

function TAGS.type(topic, text)
  local params, result = text:match "^fun%((.-)%):?%s*(.*)"
  for param in (params or ""):gmatch "[^,%s][^,]*" do
    TAGS.param(topic, (param:gsub(":", "", 1)))
  end
  return result and result ~= "" and TAGS["return"](topic, result) or nil
end

function TAGS.package(topic)
  topic.hidden = true
end
TAGS.private = TAGS.package

---@param name string
---@param text string
---@return boceto.Topic
function M.blank(name, text)
  return { kind = "value", name = name, text = text, params = {}, returns = {}, fields = {}, members = {} }
end

---@param comments string[] without their dashes
---@return boceto.Topic
local function interpret(comments)
  local topic = M.blank("", "")
  local continued
  for _, comment in ipairs(comments) do
    local tag, text = comment:match "^@(%w+)%s*(.*)"
    if tag then
      continued = TAGS[tag] and TAGS[tag](topic, text)
    elseif continued then
      continued.text = continued.text .. " " .. comment
    else
      topic.text = topic.text .. comment .. "\n"
    end
  end
  topic.text = topic.text:gsub("%s+$", "")
  return topic
end

---The classes and aliases of a file, and what it defines at its top level, in order.
---@param source string
---@return boceto.Topic[]
function M.read(source)
  local topics, comments, classes, number = {}, {}, {}, 0
  for line in (source .. "\n"):gmatch "(.-)\r?\n" do
    number = number + 1
    local comment = line:match "^%-%-%-(.*)"
    if comments[1] and (not comment or comment:find "^@alias" and comments[#comments]:find "^@alias") then
      local topic = interpret(comments)
      topic.line, comments = number, {}
      topics[#topics + 1] = topic
    elseif line:find "^function " then
      topics[#topics + 1] = interpret {}
      topics[#topics].line = number
    end
    comments[#comments + 1] = comment

    local topic = topics[#topics]
    if topic and topic.line == number and topic.kind == "class" then
      classes[line:match "^local ([%w_]+)" or ""] = topic.name
    elseif topic and topic.line == number and topic.kind == "value" then
      local holder, mark, name = line:gsub("^function ", ""):match "^([%w_]+)([.:])([%w_]+)"
      topic.name, topic.owner = name or line:match "^local function ([%w_]+)" or "", classes[holder]
      topic.arguments, topic.method = line:match "function[^(]*%((.-)%)", mark == ":"
      topic.kind = (topic.arguments or topic.params[1]) and "function" or "value"
    end
  end
  return topics
end

return M
