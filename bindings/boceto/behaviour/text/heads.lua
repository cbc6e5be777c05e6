-- Reads the line that stands for one part of an outline, into that part.
local failure = require "boceto.host.failure"
local grammar = require "boceto.behaviour.text.grammar"
local outline = require "boceto.behaviour.outline"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"
local words = require "boceto.behaviour.text.words"

local M = {}

local NONE, KIND_WORDS, TRUTHS = {}, tables.keys(words.KINDS), { "true", "false" }
local STAY = "(" * grammar.blanks * "stay" * grammar.blanks * ")"

local CLASSES = { action = "action", behaviour = "action" }
local SAMPLES = { duration = "500", when = "health < 20", value = "n + 1" }

---@param cursor boceto.TextCursor
---@param noun string
---@param choices string[]
---@return string
local function choice(cursor, noun, choices)
  local all = "use " .. table.concat(choices, ", ")
  cursor:offer(choices)
  local word = cursor:name("name", noun == "type" and "type" or "value") or cursor:miss("a " .. noun, all)
  if not tables.position(choices, word) then
    local message = ("'%s' cannot be '%s'%s"):format(noun, word, failure.hint(word, choices, all))
    cursor:fail(cursor.last.column, message, "invalid")
  end
  return word
end

---@param cursor boceto.TextCursor
---@param field boceto.Field
---@return number
local function number(cursor, field)
  local wanted = field.type == "count" and "a whole number from 0" or "a number"
  local value = cursor:value("give " .. wanted)
  local fits = type(value) == "number" and value - value == 0
  if not fits or field.type == "count" and not (value >= 0 and value < 1 << 31 and value % 1 == 0) then
    cursor:fail(cursor.last.column, ("'%s' cannot be that (give %s)"):format(field.name, wanted), "invalid")
  end
  return value
end

---The value of a field, or of one item of a map.
---@param cursor boceto.TextCursor
---@param field boceto.Field
---@param part table
---@return any
local function value_of(cursor, field, part)
  local is_foreign = part.kind == "foreign" and field.name == "args"
  if field.expression and not is_foreign then
    return cursor:expression("write one, such as " .. (SAMPLES[field.name] or "2 * speed"))
  elseif field.words then
    return choice(
      cursor,
      field.name,
      tables.append(tables.copy(field.words), {
        not tables.position(field.words, field.default) and field.default or nil,
      })
    )
  elseif field.type == "flag" then
    return choice(cursor, field.name, TRUTHS) == "true"
  elseif field.type == "count" or field.type == "optional" then
    return number(cursor, field)
  elseif field.type == "value" or field.type == "values" then
    local start = cursor.at
    local value = cursor:value("write one after the '='", is_foreign or part.type == "symbol")
    if type(value) == "table" and not field.typed then -- only a declaration holds a vector
      return cursor.text:sub(start, grammar.raw(cursor.text, start, "value") - 1)
    end
    return value
  end
  local place, class = field.type == "texts" and "word" or "name", CLASSES[field.names] or "name"
  cursor:offer(nil, field.names)
  local noun = field.names or field.name
  ---@type (string|false)[]
  local names = {
    cursor:name(place, class) or cursor:miss("the name of " .. noun:gsub("^[aeiou]?", function(vowel)
      return vowel == "" and "a " or "an " .. vowel
    end, 1), "put one that has punctuation in backticks"),
  }
  while field.type == "texts" and names[#names] do
    names[#names + 1] = cursor:name(place, class) or false
  end
  return field.type == "texts" and table.move(names, 1, #names - 1, 1, {}) or names[1]
end

---Fails if the last piece names something that is given already.
---@param cursor boceto.TextCursor
---@param name string
---@param present any
function M.once(cursor, name, present)
  if present ~= nil then
    cursor:fail(cursor.last.column, ("'%s' is given twice (keep one)"):format(name), "invalid")
  end
end

---@param cursor boceto.TextCursor
---@param field boceto.Field
---@param part table
local function give(cursor, field, part)
  part[field.name] = value_of(cursor, field, part)
  cursor:gave(part, field.name)
end

---Reads the items in brackets, if a bracket comes next.
---@param cursor boceto.TextCursor
---@param item fun()
---@return boolean
local function bracketed(cursor, item)
  if not cursor:take "(" then
    return false
  end
  while not cursor:take ")" do
    item()
    if not (cursor:take "," or cursor:sees ")") then
      cursor:miss("')'", "close the bracket, or put a comma before its next item")
    end
  end
  return true
end

---`name = value`, as an item of a map.
---@param cursor boceto.TextCursor
---@param field boceto.Field
---@param part table
function M.assignment(cursor, field, part)
  local is_args, map = field.name == "args", part[field.name] or {}
  cursor:offer(nil, is_args and "argument" or "property", part.action or part.message or part.use)
  local advice = is_args and "name each argument, as in Walk (speed = 2)" or "write name = value"
  local key = cursor:name("name", "name") or cursor:miss("a name", advice)
  M.once(cursor, key, map[key])
  if not cursor:take "=" then
    cursor:fail(cursor.last.column, ("expected '=' after '%s' (%s)"):format(key, advice))
  end
  part[field.name], map[key] = map, value_of(cursor, field, part)
  cursor:gave(part, field.name .. "." .. key)
end

---@param cursor boceto.TextCursor
---@param field boceto.Field
---@param part table
local function arguments(cursor, field, part)
  bracketed(cursor, function()
    M.assignment(cursor, field, part)
  end)
end

---The words that a part's brackets can hold.
---@param fields boceto.Field[]
---@param others string[]
---@return string[]
local function option_words(fields, others)
  local known = tables.copy(words.phrases(fields))
  for _, field in ipairs(fields) do
    known[field.name] = known[field.name] or outline.is_option(field) or nil
  end
  return tables.append(tables.keys(known), others)
end

---Reads a part's marks and options, in any number of brackets.
---@param cursor boceto.TextCursor
---@param fields boceto.Field[]
---@param part table
---@param others? string[] marks that stand for no field
---@return table<string, true> those of them that it has
local function options(cursor, fields, part, others)
  local marked = {}
  local function item()
    cursor:offer(cursor.watched and option_words(fields, others or NONE) or nil)
    local word = cursor:name("name", "mark") or cursor:miss("an option", "write one, or close the bracket")
    local field, phrase = tables.by_name(fields)[word], words.phrases(fields)[word]
    if field and outline.is_option(field) and (cursor:sees "=" or not phrase) then
      M.once(cursor, word, part[word])
      local _ = cursor:take "=" or cursor:miss("'='", ("write %s = VALUE"):format(word))
      give(cursor, field, part)
    elseif phrase then
      M.once(cursor, phrase.field, part[phrase.field])
      part[phrase.field] = phrase.value
      cursor:gave(part, phrase.field)
    elseif tables.position(others or NONE, word) then
      marked[word] = true
    else
      local known = option_words(fields, others or NONE)
      local advice = fields == schema.shapes.state
          and cursor:sees "="
          and "arguments follow the action, as in Go: Walk (speed = 2)"
        or known[1] and "use " .. table.concat(known, ", ")
        or "remove it"
      cursor:fail(
        cursor.last.column,
        ("no option '%s'%s"):format(word, failure.hint(word, known, advice)),
        "unknown"
      )
    end
  end
  repeat
  until not bracketed(cursor, item)
  return marked
end

---What follows the word for a node: its subjects, or the value that a short spelling takes.
---@param cursor boceto.TextCursor
---@param node table
---@param spelling table
local function subjects(cursor, node, spelling)
  for _, field in ipairs(schema.fields[node.kind]) do
    if field.kinds and field.required then
      local _ = field.name ~= "value" or cursor:take "=" or cursor:miss("'='", "write set NAME = VALUE")
      give(cursor, field, node)
    elseif
      field.name == spelling.field and not (cursor:ended() or cursor:sees(grammar.options) or cursor:sees ",")
    then
      give(cursor, field, node)
    end
  end
  if spelling.also then
    node[spelling.field] = node[spelling.field] or spelling.sample
    node[spelling.also] = node[spelling.field]
  end
end

---`[guard] name: kind SUBJECTS (args) (options)`
---@param cursor boceto.TextCursor
---@param node table
---@param made fun(part: table) is told of its guard
function M.node(cursor, node, made)
  if cursor:take "[" then
    node.guard = { kind = "condition" }
    made(node.guard)
    give(cursor, assert(schema.field("condition", "when")), node.guard)
    local _ = cursor:take "]" or cursor:miss("']'", "close the guard; join conditions with 'and'")
  end
  local label = cursor:sees(grammar.labelled)
  if label and not words.is_no_label(label) then
    node.name = cursor:name("name", "name")
    cursor:gave(node, "name")
    cursor:take ":"
    if words.KINDS[node.name] and cursor:ended() and not cursor.watched then
      node.kind = words.KINDS[node.name].kind
      cursor:fail(cursor.last.column, ("'%s' takes no colon (remove it)"):format(node.name))
    end
  end
  cursor:offer(KIND_WORDS, "action")
  local word = words.kind_at(cursor.text, cursor.at)
  if word then
    cursor:take(word, "keyword")
    cursor:gave(node, "kind")
  elseif cursor:ended() then
    cursor:miss("an action or a kind of node", "write one, such as Walk or sequence")
  end
  local spelling = words.KINDS[word or "action"]
  node.kind = spelling.kind
  subjects(cursor, node, spelling)
  local args = schema.field(node.kind, "args")
  if args then
    arguments(cursor, args, node)
  end
  options(cursor, schema.fields[node.kind], node)
  for field, implied in pairs(spelling.implies) do
    node[field] = node[field] or implied
  end
end

---Nodes with commas between them.
---@param cursor boceto.TextCursor
---@param list table[] gains them
---@param made fun(part: table)
function M.steps(cursor, list, made)
  repeat
    local step = {}
    made(step)
    M.node(cursor, step, made)
    list[#list + 1] = step
  until not cursor:take ","
end

---@param cursor boceto.TextCursor
---@param place "state"|"step"
---@return boceto.Title
function M.title(cursor, place)
  local start = cursor:column()
  local title = { label = cursor:name(place, "state") }
  if cursor.text:find("^#%s+%a", cursor.at) then
    cursor:fail(cursor:column(), "this is no comment (start one with %%)")
  end
  if cursor:take("#", "state") then
    title.tag = cursor:name("tag", "state")
      or cursor:miss("an id", "write it as #2, or put the name in backticks")
  elseif not title.label and place == "state" then
    cursor:miss(
      "a state",
      cursor:sees "[" and "mark the first state (initial), and write a guard as --> B when GUARD"
        or "write its name"
    )
  elseif not title.label then
    cursor:miss("a state", "write its name, or (stay) for a transition that leaves no state")
  end
  cursor.last = {
    line = cursor.line,
    column = start,
    length = cursor.last.column + cursor.last.length - start,
    class = "state",
  }
  return title
end

local STATE_MARKS = { "empty", "unnamed" }

---What follows a state's title: `(marks): steps`, or `(marks): use NAME (args)`.
---@param cursor boceto.TextCursor
---@param state table
---@param made fun(part: table)
---@return table<string, true> marked
function M.state(cursor, state, made)
  local marked = options(cursor, schema.shapes.state, state, STATE_MARKS)
  if not cursor:take ":" or cursor:ended() and not cursor.watched then
    return marked
  elseif words.kind_at(cursor.text, cursor.at) == "use" and not cursor:sees(grammar.labelled) then
    cursor:take("use", "keyword")
    give(cursor, assert(words.field("state", "use")), state)
    arguments(cursor, assert(words.field("state", "args")), state)
    options(cursor, schema.shapes.state, state)
  else
    state.actions = {}
    M.steps(cursor, state.actions, made)
  end
  return marked
end

---A path in an arrow, and where it is.
---@class boceto.TypedPath: boceto.TitlePath
---@field range boceto.TextRange

---@param cursor boceto.TextCursor
---@return boceto.TypedPath
local function path_at(cursor)
  cursor:offer(nil, "state")
  local start = cursor:column()
  local path = { rooted = cursor:take "/" ~= nil }
  repeat
    path[#path + 1] = M.title(cursor, "step")
  until not cursor:take "/"
  path.range =
    { line = cursor.line, column = start, length = cursor.last.column + cursor.last.length - start }
  return path
end

local ANY = "*" * grammar.blanks * #grammar.arrow
local ARROW_FIELDS = {}
for _, field in ipairs(schema.shapes.transition) do
  ARROW_FIELDS[#ARROW_FIELDS + 1] = not (field.names or field.expression) and field or nil
end

---`SOURCE --> TARGET and TARGET (inside) on EVENTS when CONDITION do STEPS`
---@param cursor boceto.TextCursor
---@param transition table
---@param made fun(part: table)
---@return table<boceto.Side, boceto.TypedPath> paths
function M.transition(cursor, transition, made)
  local paths = {}
  if cursor:sees(ANY) then
    transition.from = cursor:take("*", "state")
  elseif not cursor:sees(grammar.arrow) then
    paths.from = path_at(cursor)
  end
  local _ = cursor:take(grammar.arrow)
    or cursor:miss("'-->'", "put a name that has 'and', 'on', 'when' or 'do' in backticks")
  cursor:offer { "(stay)" }
  paths.to = not cursor:take(STAY, "mark") and path_at(cursor) or nil
  while cursor:keyword "and" do
    paths[#paths + 1] = path_at(cursor)
  end
  options(cursor, ARROW_FIELDS, transition)
  if cursor:keyword "on" then
    transition.on = {}
    repeat
      cursor:offer(nil, "event")
      local event = cursor:name("event", "name") or cursor:miss("an event", "write its name, or * for any")
      table.insert(transition.on, event)
      cursor:gave(transition, "on")
    until not cursor:take ","
  end
  if cursor:keyword "when" or cursor:take ":" then
    transition.when = cursor:expression("write a condition, such as health < 20", "trigger")
    cursor:gave(transition, "when")
  end
  if cursor:keyword "do" then
    transition.actions = {}
    M.steps(cursor, transition.actions, made)
  end
  if not cursor:ended() then
    local advice = cursor:sees(grammar.arrow) and "give each arrow a line of its own"
      or transition.actions and cursor:sees "=" and "write do set NAME = VALUE"
      or "write --> STATE on EVENT when CONDITION do ACTION, in that order"
    cursor:miss("the end of the transition", advice)
  end
  return paths
end

---What follows a declaration's first word: `name: type = value (options)`.
---@param cursor boceto.TextCursor
---@param shape string
---@param part table
function M.declaration(cursor, shape, part)
  local fields = tables.by_name(schema.shapes[shape])
  give(cursor, fields.name, part)
  local value = fields.default or fields.value
  if fields.type and cursor:take ":" then
    cursor:offer(not fields.type.words and assert(words.field("variable", "type")).words or nil)
    give(cursor, fields.type, part)
  elseif shape == "sensor" and not part.event then
    cursor:miss("':' and a type", ("write sensor %s: boolean"):format(part.name))
  elseif shape == "sensor" then
    part.type = "boolean"
  end
  if value and cursor:take "=" then
    give(cursor, value, part)
  end
  options(cursor, schema.shapes[shape], part)
end

M.HEADERS = { "machine", "tree", "variant", "model" }

---What follows the first word of an outline: `name of BASE (marks)`.
---@param cursor boceto.TextCursor
---@param word string
---@param whole table
function M.header(cursor, word, whole)
  local fields = schema.shapes[word == "model" and "game model" or "behaviour"]
  whole.name = cursor:name(word == "variant" and "variant" or "name", "name")
  cursor:gave(whole, "name")
  options(cursor, fields, whole, { "unnamed" })
  if word == "variant" then
    local _ = cursor:keyword "of" or cursor:miss("'of'", "write variant NAME of BEHAVIOUR")
    give(cursor, assert(words.field("behaviour", "of")), whole)
    options(cursor, fields, whole)
  end
end

return M
