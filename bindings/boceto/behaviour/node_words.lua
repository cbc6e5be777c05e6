-- Makes a node from words, as a command takes them: a kind, a value, and fields as text.
local failure = require "boceto.host.failure"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

local NONE = {}

---The words for a kind of node: the kinds themselves, and the keys that stand for one with some fields set.
---@type string[]
M.WORDS = tables.copy(schema.node_kinds)

---@type table<string, boceto.Spelling>
local SPELLINGS = {}
for _, spelling in ipairs(schema.spellings) do
  SPELLINGS[spelling.key] = spelling
  local is_new = not schema.fields[spelling.key] and schema.kinds[spelling.kind].class ~= "leaf"
  M.WORDS[#M.WORDS + 1] = is_new and spelling.key or nil
end

---The value of a field, from its text. No text is `false`.
---@param field boceto.Field
---@param text string
---@return any
local function read(field, text)
  local choices = field.words or field.type == "flag" and { "true", "false" }
  local number = text:find "^%-?[0-9.]+$" and tonumber(text) --[[@as number?]]
  if not utf8.len(text) then
    failure.stopf("syntax", "'%s' is not valid UTF-8 (type it in a UTF-8 locale)", field.name)
  elseif text == "" then
    return false
  elseif choices and not tables.position(choices, text) then
    failure.stopf("invalid", "'%s' cannot be '%s' (use %s)", field.name, text, table.concat(choices, ", "))
  elseif field.type == "count" and not (text:find "^[0-9]+$" and #text < 10 and number > 0) then
    failure.stopf("invalid", "'%s' cannot be '%s' (give a whole number from 1)", field.name, text)
  elseif field.type == "values" or field.type == "list" and not field.steps then
    failure.stopf("invalid", "'%s' holds several things (set it from Lua, or in the editor)", field.name)
  elseif field.type == "texts" then
    local list = {}
    for item in text:gmatch "[^,]+" do
      list[#list + 1] = item:match "^%s*(.-)%s*$"
    end
    return list
  elseif field.type == "flag" then
    return text == "true"
  end
  return (field.type == "count" or field.type == "value") and number or text
end

---A node with no children, from words as a command takes them. It stops at one that does not fit.
---@param word string one of `WORDS`
---@param value? string for the field that the word's short spelling sets
---@param settings? table<string, string> other fields, and arguments as "args.NAME"
---@return table
function M.node(word, value, settings)
  if not tables.position(M.WORDS, word) then
    local all = "use " .. table.concat(M.WORDS, ", ")
    failure.stopf("unknown", "no kind of node '%s'%s", word, failure.hint(word, M.WORDS, all))
  end
  local spelling = SPELLINGS[word] or { kind = word, implies = NONE }
  local node, names, main = tables.copy(spelling.implies, { kind = spelling.kind }), {}, spelling.field
  for _, field in ipairs(schema.fields[node.kind]) do
    names[#names + 1] = field.name ~= "kind" and field.name or nil
    main = main or field.kinds and field.required and field.name or nil
  end
  value = value or spelling.also and spelling.sample --[[@as string?]]
  if value and (not main or schema.field(node.kind, main).shape) then
    failure.stopf("invalid", "'%s' takes no value (set a field by its name)", word)
  end
  for _, name in ipairs(value and { main, spelling.also } or NONE) do
    node[name] = read(assert(schema.field(node.kind, name)), value --[[@as string]])
  end
  for _, key in ipairs(tables.keys(settings or NONE)) do
    local name, text = key:match "^args%.(.+)" and "args" or key, assert(settings)[key]
    if not tables.position(names, name) then
      local all = "use " .. table.concat(names, ", ")
      failure.stopf("unknown", "the %s has no field '%s'%s", node.kind, name, failure.hint(name, names, all))
    elseif name ~= key then
      node.args = tables.copy({ [key:sub(#"args." + 1)] = text }, node.args or {})
    else
      node[name] = read(assert(schema.field(node.kind, name)), text)
    end
  end
  return node
end

return M
