-- The words of the outline: those that the schema gives, and the few that read better than its own.
local grammar = require "boceto.behaviour.text.grammar"
local outline = require "boceto.behaviour.outline"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---How an option is marked in brackets, in the order printed.
M.MARKS = {
  { field = "initial", text = "initial" },
  { field = "marker", text = "%s marker" },
  { field = "final", text = "final %s", alone = "success" },
  { field = "history", text = "%s history", alone = "shallow" },
  { field = "regions", text = "regions" },
  { field = "precedence", text = "%s precedence" },
  { field = "settle", text = "settles" },
  { field = "share", text = "shares variables" },
  { field = "inside", text = "inside" },
}

---The line of a level that starts in no state, which is a fault. Without it, the first state is the initial one.
M.NO_INITIAL = "(no initial state)"

---The flags that a declaration gives by its first word.
M.FLAGS = { event = true, condition = true }

local UNPRINTED = { layout = true, sources = true }

local LINE_WORDS = {
  actions = "action",
  bodies = "body",
  conflicts = "conflict",
  fields = "field",
  halts = "halt",
  notes = "note",
  preambles = "preamble",
  root = "tree",
  team = "team",
}

---The fields that a part of some shape has.
---@param shape string
---@param part table
---@return boceto.Field[]
function M.fields(shape, part)
  return shape == "node" and schema.fields[part.kind] or schema.shapes[shape]
end

---@param shape string
---@param name string
---@return boceto.Field?
function M.field(shape, name)
  return tables.by_name(schema.shapes[shape])[name]
end

---@param value table a behaviour or a game model
---@return "behaviour"|"game model"
function M.shape_of(value)
  return value.kind and "behaviour" or "game model"
end

---An empty behaviour to hold the parts that the other side of a conflict has in a field, if those are drawn.
---@param field? boceto.Field
---@return table? holder, table[] list in which they go
function M.holder(field)
  local list = {}
  if field and field.shape == "node" then
    return { kind = "tree", root = { kind = "sequence", children = list } }, list
  end
  return field and (field.shape == "state" or field.shape == "transition") and {
    kind = "machine",
    [field.name] = list,
  } or nil,
    list
end

---The word that starts the lines for a field, beneath those of its part. States, transitions and children need
---none, and a node's arguments are on its own line.
---@param field boceto.Field
---@return string? word
---@return "label"|"keyed"|"declares"|nil form `word:`, `word KEY:` or `word NAME`
local function line_word(field)
  local word = LINE_WORDS[field.name]
  if field.kinds or field.shape == "state" or field.shape == "transition" or UNPRINTED[field.name] then
    return nil
  elseif field.steps then
    return field.name == "actions" and "do" or field.name:gsub("_", " "), "label"
  elseif field.type == "one" or field.type == "values" then
    return word or field.name, "label"
  elseif field.type == "code" or field.type == "reasons" then
    return word or field.name, "keyed"
  elseif field.shape then
    return word or field.shape, "declares"
  end
end

---A way for a line to start.
---@class boceto.Opener
---@field word string
---@field form "label"|"keyed"|"declares"
---@field field boceto.Field
---@field flag? string that the word sets

---By shape and word.
---@type table<string, table<string, boceto.Opener>>
M.OPENERS = {}

---The word of each field that has lines of its own.
---@type table<boceto.Field, string>
M.LINES = {}

-- What a conflict can be over.
local DISPUTED = { removed = true, place = true, order = true, fault = true }

for shape, fields in pairs(schema.shapes) do
  local openers = {}
  for _, field in ipairs(fields) do
    local word, form = line_word(field)
    M.LINES[field] = word
    DISPUTED[field.name] = true
    if word then
      openers[word] = { word = word, form = form, field = field }
    end
    for _, inner in ipairs(form == "declares" and schema.shapes[field.shape] or {}) do
      if M.FLAGS[inner.name] then
        openers[inner.name] = { word = inner.name, form = form, field = field, flag = inner.name }
      end
    end
  end
  openers.take = { word = "take", form = "keyed", field = openers.conflict.field }
  M.OPENERS[shape] = openers
end

---How a line beneath a part starts, unless it is a state, a transition or a node.
---@param shape string
---@param text string
---@param at integer
---@return boceto.Opener? opener, integer? after the word
function M.opener(shape, text, at)
  local hook, after = text:match("^on[ \t_]+([a-z]+)()", at)
  local word = hook and "on " .. hook
  if not word then
    word, after = text:match("^([a-z]+)()", at)
  end
  local opener = M.OPENERS[shape][word]
  if not opener then
    return nil
  end
  local ahead = grammar.blanks:match(text, after)
  local fits = ahead > after
  if opener.form == "label" then
    fits = text:sub(ahead, ahead) == ":"
  elseif opener.form == "keyed" then
    local key = fits and grammar.labelled:match(text, ahead)
    fits = key and (word ~= "take" or DISPUTED[key:match '^[`$"]*([a-z_]*)']) -- and is no `take cover:`
  end
  return fits and opener or nil, after
end

---What each word for a node stands for: a kind, or a spelling of one.
---@type table<string, { kind: string, implies: table, field?: string, also?: string, sample?: any }>
M.KINDS = {}
for _, kind in ipairs(schema.node_kinds) do
  M.KINDS[kind] = { kind = kind, implies = {} }
end
for _, spelling in ipairs(schema.spellings) do
  local field = spelling.field and schema.field(spelling.kind, spelling.field)
  M.KINDS[spelling.key] = not (field and field.shape) and spelling or M.KINDS[spelling.key]
end

---The word for a kind of node that some text starts with.
---@param text string
---@param at? integer
---@return string?
function M.kind_at(text, at)
  local word = text:match("^[a-z]+", at)
  local after = word and (at or 1) + #word
  return M.KINDS[word] and not grammar.names.tag:match(text, after) and word or nil
end

---Whether what stands before a colon is the start of an expression, and so not a node's name.
---@param text string
---@return boolean
function M.is_no_label(text)
  return M.kind_at(text) ~= nil and text:find "['\"]" ~= nil
end

local phrases = {}

---What may stand alone in the brackets of a part: its marks, its flags, and the words of `mode` and `direction`.
---@param fields boceto.Field[]
---@return table<string, { field: string, value: any }>
function M.phrases(fields)
  if phrases[fields] then
    return phrases[fields]
  end
  local found, by_name = {}, tables.by_name(fields)
  for _, field in ipairs(fields) do
    found[field.name] = outline.is_option(field)
        and field.type == "flag"
        and { field = field.name, value = true }
      or nil
    for _, word in ipairs((field.name == "mode" or field.name == "direction") and field.words or {}) do
      found[word] = { field = field.name, value = word }
    end
  end
  for _, mark in ipairs(M.MARKS) do
    local field = by_name[mark.field]
    for _, value in ipairs(field and (field.words or { true }) or {}) do
      found[mark.text:format(value)] = { field = mark.field, value = value }
    end
    if field and mark.alone then
      found[mark.field] = { field = mark.field, value = mark.alone }
    end
  end
  phrases[fields] = found
  return found
end

return M
