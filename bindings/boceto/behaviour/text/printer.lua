-- Prints a behaviour or a game model as an outline.
local core = require "boceto.core"
local ends = require "boceto.behaviour.text.ends"
local json = require "boceto.host.json"
local levels = require "boceto.behaviour.levels"
local outline = require "boceto.behaviour.outline"
local parts = require "boceto.behaviour.parts"
local schema = require "boceto.behaviour.schema"
local spell = require "boceto.behaviour.text.spelling"
local tables = require "boceto.host.tables"
local words = require "boceto.behaviour.text.words"

local M = {}

local NONE, STEPS = {}, schema.of_class "step"
local STATE_ARGS, ACTION = assert(words.field("state", "args")), assert(words.field("node", "action"))

---The lines of a part: its own, and the last of those beneath it.
---@class boceto.TextSpan
---@field part table
---@field line integer
---@field last integer
---@field fields? table<string, boceto.TextRange> of text that was read. An argument is "args.NAME".

---@class boceto.Printer
---@field lines string[]
---@field spans boceto.TextSpan[]
---@field asked table<string, true> the ids that `active` may be asked about
local Printer = {}
Printer.__index = Printer

---@param text string
---@return string[]
local function lines_of(text)
  local lines = {}
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = line
  end
  return lines
end

---@param first string
---@param rest string
---@return string
local function joined(first, rest)
  return rest == "" and first or first .. " " .. rest
end

---@param depth integer
---@param text string
function Printer:add(depth, text)
  self.lines[#self.lines + 1] = ("  "):rep(depth) .. text
end

---Adds the line of a part, with its description.
---@param depth integer
---@param text string
---@param part table
---@return boceto.TextSpan
function Printer:open(depth, text, part)
  local span = { part = part, line = #self.lines + 1, last = #self.lines + 1 }
  self.spans[#self.spans + 1] = span
  self:add(depth, text)
  for i, line in ipairs((part.description or ""):find "%S" and lines_of(part.description) or NONE) do
    if i == 1 then
      self.lines[span.line] = self.lines[span.line] .. joined("  --", spell.prose(line))
    else
      self:add(depth + 1, joined("--", spell.prose(line)))
    end
  end
  return span
end

---Notes that some nodes, and their guards, are all on one line.
---@param nodes boceto.Node[]
---@param line integer
function Printer:note(nodes, line)
  for _, node in ipairs(nodes) do
    self.spans[#self.spans + 1] = { part = node, line = line, last = line }
    self:note({ node.guard }, line)
  end
end

---Whether a node has nothing to say beneath its line, its guard aside.
---@param node boceto.Node
---@return boolean
local function is_brief(node)
  for _, field in ipairs(schema.fields[node.kind]) do
    local value = node[field.name]
    if value and field.name ~= "guard" and words.LINES[field] and next(value) then
      return false
    end
  end
  return not node.description
end

---A guard as it stands before its node, if its expression is all that it has to say.
---@param guard? boceto.Node
---@return string?
local function bracket(guard)
  local is_plain = guard
    and guard.kind == "condition"
    and not (guard.name or guard.guard)
    and is_brief(guard)
    and not outline.options(spell, schema.fields.condition, guard)[1]
  return guard and is_plain and ("[%s] "):format(spell.expression(guard.when)) or nil
end

---Some steps on one line, if there are any and none needs its own.
---@param steps boceto.Node[]
---@return string?
local function sequence(steps)
  local items = {}
  for i, step in ipairs(steps) do
    local guard = not step.guard and "" or bracket(step.guard)
    if not (guard and STEPS[step.kind] and is_brief(step)) then
      return nil
    end
    items[i] = guard .. outline.spelt(spell, step)
  end
  return items[1] and table.concat(items, ", ")
end

---A line that starts with a name, quoted if it would be taken for a word of the outline.
---@param text string
---@param name? string
---@param holder? string the shape of the part that it is beneath
---@return string
local function unmistakable(text, name, holder)
  return name and holder and words.opener(holder, text, 1) and spell.quoted(name) .. text:sub(#name + 1)
    or text
end

---@param depth integer
---@param node boceto.Node
---@param holder? string
---@param prefix? string
function Printer:node(depth, node, holder, prefix)
  local guard = bracket(node.guard)
  local text = unmistakable((guard or "") .. outline.spelt(spell, node), node.name or node.action, holder)
  local span = self:open(depth, (prefix or "") .. text, node)
  self:note({ guard and node.guard or nil }, span.line)
  self:beneath(depth + 1, "node", node, { guard = guard })
  for _, child in ipairs(node.children or NONE) do
    self:node(depth + 1, child, "node")
  end
  if node.kind == "machine" then
    self:machine(depth + 1, "node", node)
  end
  span.last = #self.lines
end

---A behaviour that holds the parts which the other side of a conflict has, if it has any.
---@param field? boceto.Field
---@param text string
---@return table?
local function holding(field, text)
  local holder, list = words.holder(field)
  local value = holder and json.decode(text, true)
  tables.append(list, type(value) == "table" and (value.kind and { value } or value) or NONE)
  holder = list[1] and core.copy("behaviour", holder --[[@as table]]) or nil
  return holder and pcall(levels.joins, holder) and holder or nil -- which raises if two states have one id
end

---@param depth integer
---@param head string
---@param field? boceto.Field the one in dispute
---@param theirs string
function Printer:conflict(depth, head, field, theirs)
  local holder, spans = holding(field, theirs), self.spans
  local is_bare = spell.is_printable(theirs) and json.decode(theirs) ~= nil
  self:add(depth, holder and head or head .. " " .. (is_bare and theirs or spell.escaped(theirs)))
  self.spans = {} -- they are no parts of this behaviour
  for _, node in ipairs(holder and holder.root and holder.root.children or NONE) do
    self:node(depth + 1, node)
  end
  if holder then
    self:machine(depth + 1, "behaviour", holder)
  end
  self.spans = spans
end

---@param depth integer
---@param head string
---@param code string
function Printer:code(depth, head, code)
  local is_bare = spell.is_printable((code:gsub("[\t\n]", "")))
  self:add(depth, is_bare and head or head .. " " .. spell.escaped(code))
  for _, line in ipairs(is_bare and code ~= "" and lines_of(code) or NONE) do
    self:add(depth + 1, joined("|", line))
  end
end

---@param depth integer
---@param word string
---@param shape string
---@param part table
function Printer:declaration(depth, word, shape, part)
  local said, text = { direction = part.direction == "in" }, spell.name(part.name)
  for _, field in ipairs(schema.shapes[shape]) do
    local name, value = field.name, part[field.name]
    if words.FLAGS[name] and value then
      word, said[name] = name, true
    elseif name == "type" then
      local is_implied = part.event and value == "boolean"
      text, said[name] = is_implied and text or text .. ": " .. spell.value(field, value, part), true
    elseif (name == "default" or name == "value") and value ~= nil then
      text, said[name] = text .. " = " .. spell.value(field, value, part), true
    end
  end
  local options = outline.bracketed(outline.options(spell, schema.shapes[shape], part, said))
  local span = self:open(depth, word .. " " .. text .. options, part)
  self:beneath(depth + 1, shape, part, NONE)
  span.last = #self.lines
end

---The lines for one field of a part.
---@param depth integer
---@param word string
---@param field boceto.Field
---@param shape string
---@param part table
function Printer:field(depth, word, field, shape, part)
  local value = part[field.name]
  if field.type == "one" then
    self:node(depth, value, nil, word .. ": ")
  elseif field.type == "values" then
    self:add(depth, word .. ": " .. table.concat(outline.assignments(spell, field, part), ", "))
  elseif field.steps then
    local text = sequence(value)
    self:add(depth, joined(word .. ":", text or ""))
    self:note(text and value or NONE, #self.lines)
    for _, step in ipairs(text and NONE or value) do
      self:node(depth + 1, step)
    end
  elseif field.shape then
    for _, declaration in ipairs(value) do
      self:declaration(depth, word, field.shape, declaration)
    end
  else
    for _, key in ipairs(tables.keys(value)) do
      local head = ("%s %s:"):format(word, spell.name(key))
      if field.type == "code" then
        self:code(depth, head, value[key])
      elseif field.name == "conflicts" then
        self:conflict(depth, head, words.field(shape, key), value[key])
      else
        self:add(depth, joined(head, spell.prose(value[key])))
      end
    end
  end
end

---The lines beneath a part that start with a word.
---@param depth integer
---@param shape string
---@param part table
---@param said table<string, any> the fields that are given in another way
function Printer:beneath(depth, shape, part, said)
  for _, field in ipairs(words.fields(shape, part)) do
    local word = words.LINES[field]
    if word and next(part[field.name] or NONE) and not said[field.name] then
      self:field(depth, word, field, shape, part)
    end
  end
end

---What is in the brackets of a behaviour, a state or a transition.
---@param shape string
---@param part table
---@param said table<string, any> the fields that are given in another way
---@param also? string[] marks that stand for no one field
---@return string
local function marks_of(shape, part, said, also)
  local marks = {}
  said = tables.copy(said)
  for _, mark in ipairs(words.MARKS) do
    marks[#marks + 1], said[mark.field] = part[mark.field] and mark.text:format(part[mark.field]) or nil, true
    tables.append(marks, mark.field == "initial" and also or NONE)
  end
  return outline.bracketed(tables.append(marks, outline.options(spell, schema.shapes[shape], part, said)))
end

---@param title boceto.Title
---@param place boceto.NamePlace
---@return string
local function titled(title, place)
  local tag = title.tag and "#" .. spell.name(title.tag, "tag")
  return title.label and joined(spell.name(title.label, place), tag or "") or tag or ""
end

---An end of a transition. One in another level stays as it is stored, if that reads back.
---@param directory boceto.Directory
---@param site boceto.Site
---@param transition boceto.Transition
---@param side boceto.Side
---@return string
local function spell_end(directory, site, transition, side)
  local key, state = levels.ends(transition, side)[side], levels.endpoint(site, transition, side)
  if not state then
    return side == "from" and key == "*" and key or key and spell.name(key, "step") or "(stay)"
  end
  local path, stored = directory:path(site.part, state), {}
  stored.rooted = key:find "^/" ~= nil
  for label in key:gmatch "[^/]+" do
    stored[#stored + 1] = { label = label }
  end
  path = path.rooted and stored[1] and rawequal(directory:find(site.part, stored), state) and stored or path
  local steps = tables.map(path, function(title)
    return titled(title, "step")
  end)
  return (path.rooted and "/" or "") .. table.concat(steps, "/")
end

local ARROW = { to = true, also = true, on = true, when = true }

---@param depth integer
---@param directory boceto.Directory
---@param site boceto.Site of its level
---@param transition boceto.Transition
---@param is_flat? boolean it is not beneath its source
function Printer:transition(depth, directory, site, transition, is_flat)
  local spelt = tables.map(levels.sides(transition), function(side)
    return spell_end(directory, site, transition, side)
  end)
  local events = tables.map(transition.on or NONE, function(event)
    return spell.name(event, "event")
  end)
  local steps = sequence(transition.actions)
  local text = (is_flat and spelt[1] .. " --> " or "--> ")
    .. table.concat(spelt, " and ", 2)
    .. marks_of("transition", transition, ARROW)
    .. (events[1] and " on " .. table.concat(events, ", ") or "")
    .. (transition.when and " when " .. spell.expression(transition.when, "trigger") or "")
    .. (steps and " do " .. steps or "")
  local span = self:open(depth, text, transition)
  self:note(steps and transition.actions or NONE, span.line)
  self:beneath(depth + 1, "transition", transition, { actions = steps })
  span.last = #self.lines
end

---@param depth integer
---@param directory boceto.Directory
---@param site boceto.Site
---@param holder string
---@return boceto.TextSpan
function Printer:state(depth, directory, site, holder)
  local state = site.part
  local title, steps = directory.titles[state], not state.use and sequence(state.actions) or nil
  local is_leaf = not (state.states[1] or state.tree or state.use or state.marker)
  local also = { title.label and title.label ~= state.name and "unnamed" or nil }
  also[#also + 1] = is_leaf and not state.actions[1] and "empty" or nil
  local body = steps
      and not (is_leaf and title.label and steps == spell.value(ACTION, title.label, NONE))
      and steps
    or state.use
      and "use " .. spell.name(state.use) .. outline.bracketed(outline.assignments(spell, STATE_ARGS, state))
  local text = titled(title, "state")
    .. marks_of("state", state, { use = true }, also)
    .. (body and ": " .. body or "")
  local span = self:open(depth, unmistakable(text, title.label, holder), state)
  self:note(steps and state.actions or NONE, span.line)
  self:beneath(depth + 1, "state", state, { actions = steps, args = state.use })
  self:level(depth + 1, directory, site, "state")
  return span
end

---Parts a level's transitions so that the order of the text is that in which they are tested.
---@param site boceto.Site
---@return boceto.Transition[] before the states
---@return table<boceto.State, boceto.Transition[]> beneath each
---@return boceto.Transition[] after them
local function arrange(site)
  local before, own, after, places, last, starred = {}, {}, {}, {}, 0, false
  for place, state in ipairs(site.part.states) do
    own[state], places[state] = {}, place
  end
  for _, transition in ipairs(site.part.transitions) do
    local from = levels.endpoint(site, transition, "from")
    if from and not starred and not (site.part.regions and places[from] < last) then
      last = places[from]
      table.insert(own[from], transition)
    elseif transition.from == "*" and last == 0 and not starred then
      table.insert(before, transition)
    else
      starred = starred or transition.from == "*" or site.part.regions
      table.insert(after, transition)
    end
  end
  return before, own, after
end

---@param depth integer
---@param directory boceto.Directory
---@param site boceto.Site
---@param shape string of its part
function Printer:level(depth, directory, site, shape)
  local level = site.part
  local before, own, after = arrange(site)
  if levels.without_markers(level.states)[1] and not (level.regions or levels.initial(level)) then
    self:add(depth, words.NO_INITIAL)
  end
  for _, transition in ipairs(before) do
    self:transition(depth, directory, site, transition, true)
  end
  for _, state in ipairs(level.states) do
    local span = self:state(depth, directory, { kind = "state", part = state, parent = site }, shape)
    for _, transition in ipairs(own[state]) do
      self:transition(depth + 1, directory, site, transition)
    end
    span.last = #self.lines
  end
  for _, transition in ipairs(after) do
    self:transition(depth, directory, site, transition, true)
  end
end

---Titles the states within a level. One has its id only if it has no label, shares that, or is asked about so.
---@param level boceto.Level
---@param titles table<table, boceto.Title>
---@return table<table, boceto.Title> titles
function Printer:titles(level, titles)
  local shared = {}
  for _, state in ipairs(level.states) do
    local step = state.actions[1]
    local label = state.name ~= "" and state.name or state.use or step and step.action
    titles[state], shared[label or false] = { label = label }, shared[label or false] ~= nil
  end
  for position, state in ipairs(level.states) do
    local title, id = titles[state], tostring(state.id or position)
    title.tag = (not title.label or shared[title.label] or self.asked[id]) and id or nil
    self:titles(state, titles)
  end
  return titles
end

---@param depth integer
---@param shape string
---@param top table a behaviour or a machine node
function Printer:machine(depth, shape, top)
  self:level(depth, ends.directory(top, self:titles(top, {})), parts.top(top), shape)
end

---@param behaviour boceto.Behaviour
---@return table<string, true>
local function asked_ids(behaviour)
  local asked = {}
  local function search(text)
    for id in (type(text) == "string" and text:find("active", 1, true) and text or ""):gmatch "#([^/'\"]+)" do
      asked[id] = true
    end
  end
  parts.walk(behaviour, function(part)
    for _, field in ipairs(parts.EXPRESSIONS) do
      search(part[field])
    end
    for _, value in pairs(part.args or NONE) do
      search(value)
    end
  end)
  return asked
end

---@param value table a behaviour or a game model, with no shorthand
---@return string text with no line break at its end
---@return boceto.TextSpan[] spans in the order of the text
function M.print(value)
  local shape = words.shape_of(value)
  local self =
    setmetatable({ lines = {}, spans = {}, asked = value.kind and asked_ids(value) or NONE }, Printer)
  local is_tree = value.root and not (value.of or value.states[1] or value.transitions[1])
  local word = not value.kind and "model" or value.of and "variant" or is_tree and "tree" or "machine"
  local name = value.name and spell.name(value.name, value.of and "variant" or "name") or "(unnamed)"
  local base = value.of and " of " .. spell.name(value.of) or ""
  local span =
    self:open(0, ("%s %s%s%s"):format(word, name, base, marks_of(shape, value, { of = true })), value)
  self:beneath(1, shape, value, { root = is_tree })
  if is_tree then
    self:node(1, value.root, shape)
  elseif value.kind then
    self:machine(1, shape, value)
  end
  span.last = #self.lines
  return table.concat(self.lines, "\n"), self.spans
end

return M
