-- What Tab offers in the REPL. It calls nothing that was typed.
local documents = require "boceto.tools.documents"
local help = require "cli.repl.help"
local tables = require "boceto.tools.tables"

local KEYWORDS = "and break do else elseif end false for function if in local nil not or repeat return then "
  .. "true until while"
local MAX_PARENTS = 10

---@param before string
---@return string? quote, string? content of the string that is still open
local function open_string(before)
  local quote, start, at = nil, 0, 1
  while at <= #before do
    local character = before:sub(at, at)
    if quote and character == "\\" then
      at = at + 1
    elseif character == quote then
      quote = nil
    elseif not quote and character:find "['\"]" then
      quote, start = character, at + 1
    end
    at = at + 1
  end
  return quote, before:sub(start)
end

---@param value any
---@return boolean
local function is_repository(value)
  return (debug.getmetatable(value) or {}).__name == "boceto.Repository"
end

---@param repo any
---@param behaviours_only any
---@return string[]
local function names_in(repo, behaviours_only)
  if not is_repository(repo) then
    return {}
  end
  local names = repo:names()
  for _, kind in pairs(behaviours_only and {} or documents.KINDS) do
    for _, declaration in ipairs(kind.list and repo.model[kind.list] or {}) do
      names[#names + 1] = declaration.name
    end
  end
  return names
end

---Names may hold spaces, so the word is the longest end of the string that begins one.
---@param names string[]
---@param quote string
---@param content string
---@return string[]? candidates, string? word
local function complete_string(names, quote, content)
  for i, name in ipairs(names) do
    names[i] = name:gsub("[\\" .. quote .. "]", "\\%0")
  end
  for start = 1, #content + 1 do
    if not content:sub(start - 1, start - 1):find "[%w_\128-\255]" then
      local word = content:sub(start)
      for _, name in ipairs(names) do
        if name:sub(1, #word) == word then
          return names, word
        end
      end
    end
  end
end

---The fields of a value, with those that it gets through tables in `__index`.
---@param value any
---@return table
local function fields_of(value)
  local fields = is_repository(value) and tables.copy(getmetatable(value).__methods, { model = value.model })
    or {}
  for _ = 1, MAX_PARENTS do
    for key, field in next, type(value) == "table" and value or {} do
      if fields[key] == nil then
        fields[key] = field
      end
    end
    value = rawget(debug.getmetatable(value) or {}, "__index")
    if type(value) ~= "table" then
      break
    end
  end
  return fields
end

---The members of what a call returns, by the annotations: for `repo:get("Center"):`.
---@param code string up to the end of the call
---@return table<string, any>?
local function fields_of_result(code)
  for _, arguments in ipairs { "%b()", "%b{}", '%b""', "%b''" } do
    local name = code:match("([%w_]+)%s*" .. arguments .. "%s*$")
    if name then
      local fields = {}
      for _, topic in ipairs(help.manual():named(name)) do
        local class = topic.returns[1] and topic.returns[1].type:match "^([%w_.]+)%??$"
        for key, member in pairs(help.manual():members(class)) do
          fields[key] = member.method and print or true
        end
      end
      return fields
    end
  end
end

---@param code string that ends in a path such as `hits[1].scores`
---@param globals table
---@return table
local function fields_of_path(code, globals)
  local value = globals
  for key in code:match "[%w_.%[%]]*$":gsub("^.*%.%.", ""):gsub("^.*%[(%a)", "%1"):gmatch "[%w_]+" do
    value = fields_of(value)[math.tointeger(tonumber(key)) or key]
  end
  return fields_of(value)
end

---@param before string the line up to the cursor
---@param globals table
---@return string[]? candidates, string? word
return function(before, globals)
  local repo, _ = globals.repo, globals.boceto -- which is loaded when it is first read
  local quote, content = open_string(before)
  if quote and content then
    local called = before:sub(1, -#content - 2):match "([%w_:]+)%s*%(?%s*$"
    local names = called == "help" and help.topics() or names_in(repo, called == "repo:get")
    return complete_string(names, quote, content)
  elseif not before:find "%S" then
    return {}
  end
  local code, mark, word = before:match "^(.-)([.:]?)([%w_]*)$"
  local is_global, names = mark == "" or code:find "%.$", {}
  local fields = is_global and globals or fields_of_result(code) or fields_of_path(code, globals)
  for key, field in next, fields do
    local is_name = type(key) == "string" and key:find "^[%a_][%w_]*$" and not key:find "^__"
    names[#names + 1] = is_name and (mark ~= ":" or type(field) == "function") and key or nil
  end
  for keyword in (is_global and word ~= "" and KEYWORDS or ""):gmatch "%a+" do
    names[#names + 1] = keyword
  end
  return names, word
end
