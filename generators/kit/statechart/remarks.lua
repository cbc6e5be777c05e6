-- What a state diagram cannot draw, as the texts of its `boceto:` comments: a word, and a JSON object.
local literals = require "kit.literals"
local spelling = require "boceto.host.spelling"

local M = {}

-- Those of the game model that a machine can mention.
local LISTS = { "sensors", "actions", "messages", "team", "constants", "properties" }
local SAID = {
  "name",
  "type",
  "event",
  "condition",
  "direction",
  "default",
  "value",
  "min",
  "max",
  "category",
  "description",
  "allow",
}

---@param value any
---@return string? text nil for an empty table
local function json(value)
  if type(value) == "string" then
    return literals.string(value, "\\u%04x")
  elseif type(value) ~= "table" then
    return type(value) == "number" and spelling.number(value) or tostring(value)
  end
  local items = {}
  for i, item in ipairs(value) do
    items[i] = json(item) or "{}"
  end
  if items[1] then
    return "[" .. table.concat(items, ", ") .. "]"
  end
  for key, item in pairs(value) do
    local text = json(item)
    items[#items + 1] = text and json(key) .. ": " .. text
  end
  table.sort(items)
  return items[1] and "{" .. table.concat(items, ", ") .. "}"
end

-- Even in a comment, these start a directive or another comment, or end the line.
local ESCAPES = {
  ["%"] = "\\u0025",
  ["'"] = "\\u0027",
  ["\u{2028}"] = "\\u2028",
  ["\u{2029}"] = "\\u2029",
  ["\u{85}"] = "\\u0085",
}

---@param word string
---@param fields table
---@return string? remark nil if there is nothing to say
function M.of(word, fields)
  local text = json(fields)
  text = text and text:gsub("/'", "/" .. ESCAPES["'"]):gsub("[%%\xC2\xE2][\x80-\xBF]*", ESCAPES)
  return text and ("boceto: %s %s"):format(word, text)
end

---Declarations without their code. A job has the game model's vectors as lanes, which become one again.
---@param list? table[]
---@return table[]
local function declared(list)
  local all, at = {}, 1
  while list and list[at] do
    local first = list[at]
    local said = { parameters = declared(first.parameters), fields = declared(first.fields) }
    for _, key in ipairs(SAID) do
      said[key] = first[key]
    end
    if first.width then
      said.name, said.type, said.default, said.value = first.name:sub(1, -3), "vec" .. first.width, {}, {}
      for i = 1, first.width do
        said.default[i], said.value[i] = list[at + i - 1].default, list[at + i - 1].value
      end
    end
    all[#all + 1], at = said, at + (first.width or 1)
  end
  return all
end

---The names and descriptions of steps, if any has one.
---@param steps boceto.Node[]
---@return table[]?
function M.steps(steps)
  local said, any = {}, nil
  for i, step in ipairs(steps) do
    said[i] = { name = step.name, description = step.description, allow = step.allow }
    any = any or json(said[i])
  end
  return any and said
end

local WORD = "[0-9A-Za-z_\128-\255]+"

---The machine's options and declarations, and those of the game model that it may mention.
---@param machine boceto.Behaviour
---@param model boceto.Model
---@param said string[] its labels, and the names of its properties
---@param any_event boolean it waits for "*"
---@return string[]
function M.declarations(machine, model, said, any_event)
  local remarks, words = {}, {}
  for word in table.concat(said, " "):gmatch(WORD) do
    words[word] = true
  end
  for _, list in ipairs { "constants", "variables" } do
    for _, declaration in ipairs(declared(machine[list])) do
      remarks[#remarks + 1] = M.of(list:sub(1, -2), declaration)
    end
  end
  for _, list in ipairs(LISTS) do
    for _, declaration in ipairs(declared(model[list])) do
      local word = declaration.name:match(WORD)
      if not word or words[word] or any_event and (declaration.event or list == "messages") then
        remarks[#remarks + 1] = M.of("game " .. list, declaration)
      end
    end
  end
  return remarks
end

return M
