-- One SCXML document: how its states are arranged, and what the import has to say about it.
local data = require "scxml.data"

local M = {}

local STATES = { state = true, parallel = true, final = true }
local HOLDERS = { scxml = true, state = true, parallel = true }

---@class scxml.Chart
---@field document boceto.Document
---@field root boceto.Element
---@field game scxml.Game
---@field variables scxml.Slots
---@field sensors table<string, scxml.Slot> by the ids that our own exports give them
---@field gauges? table<string, scxml.Gauge> of one of our own exports
---@field events table<string, true> those that the document names
---@field sent table<boceto.Element, string> the event that each <raise> or <send> gives the machine itself
---@field aliases table<string, string> the name in the document of each event that the translation adds
---@field heard table<string, true> the descriptors of all transitions
---@field elements table<string, boceto.Element[]> by tag, in the order written
---@field parents table<boceto.Element, boceto.Element>
---@field names table<boceto.Element, string> of states and histories
---@field named table<string, boceto.Element>
---@field package notes boceto.Note[]
---@field package said table<string, true> the notes, so that none is given twice
---@field package privates table<string, string>
local Chart = {}
Chart.__index = Chart

---@param text? string
---@return string[]
function M.words(text)
  local words = {}
  for word in (text or ""):gmatch "[^ \t\r\n]+" do
    words[#words + 1] = word
  end
  return words
end

---The children that are states. A history is not one.
---@param element boceto.Element
---@return boceto.Element[]
function M.states(element)
  local states = {}
  for _, child in ipairs(HOLDERS[element.tag] and element.children or {}) do
    states[#states + 1] = STATES[child.tag] and child or nil
  end
  return states
end

---@param element boceto.Element
---@param tag string
---@return boceto.Element? first of its children with that tag
function M.child(element, tag)
  for _, child in ipairs(element.children) do
    if child.tag == tag then
      return child
    end
  end
end

---@param send boceto.Element
---@return boolean
function M.is_delayed(send)
  return (send.attributes.delay or send.attributes.delayexpr) ~= nil
end

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", ['"'] = "&quot;" }

---@param element boceto.Element
---@return string xml on one line
local function markup(element)
  local attributes, inside = {}, { (element.text:gsub("[&<]", ENTITIES):match "^%s*(.*%S)" or "") }
  for name, value in pairs(element.attributes) do
    attributes[#attributes + 1] = (' %s="%s"'):format(name, (value:gsub('[&<"]', ENTITIES)))
  end
  table.sort(attributes)
  for i, child in ipairs(element.children) do
    inside[i + 1] = markup(child)
  end
  local open, body = "<" .. element.tag .. table.concat(attributes), table.concat(inside)
  return body == "" and open .. "/>" or ("%s>%s</%s>"):format(open, body, element.tag)
end

---@param element boceto.Element
---@param format string
---@param ... any
function Chart:note(element, format, ...)
  local note = { file = self.document.file, line = element.line, message = format:format(...) }
  local key = note.line .. ":" .. note.message
  self.notes[#self.notes + 1], self.said[key] = not self.said[key] and note or nil, true
end

---Ends the import.
---@param element boceto.Element
---@param format string
---@param ... any
function Chart:fault(element, format, ...)
  local place = ("%s:%d: "):format(self.document.file, element.line)
  error { message = place .. format:format(...), code = "invalid" }
end

---Keeps what has no translation in the description of a part, and says so.
---@param part table a behaviour, a state or a transition
---@param element boceto.Element
---@param reason? string
---@param attribute? string the one that is kept, in place of the whole element
function Chart:keep(part, element, reason, attribute)
  local kept = attribute and ('%s="%s"'):format(attribute, element.attributes[attribute] or "")
    or markup(element)
  part.description = (part.description and part.description .. "\n" or "") .. "Not imported: " .. kept
  local what = (attribute and ("'%s' of "):format(attribute) or "") .. "<" .. element.tag .. ">"
  self:note(element, "%s is only kept in a description: %s", what, reason or "Boceto has nothing like it")
end

---Adds the notes to a list, in the order of their lines.
---@param notes boceto.Note[]
function Chart:report(notes)
  local places = {}
  for i, note in ipairs(self.notes) do
    places[note] = i
  end
  table.sort(self.notes, function(a, b)
    return a.line < b.line or a.line == b.line and places[a] < places[b]
  end)
  table.move(self.notes, 1, #self.notes, #notes + 1, notes)
end

---Gives an element a name that no other has.
---@param element boceto.Element
---@param stem string
---@return string
function Chart:name(element, stem)
  local name, count = stem, 1
  while self.named[name] do
    count = count + 1
    name = stem .. count
  end
  self.named[name] = element
  return name
end

---@param holder boceto.Element
---@param element? boceto.Element
---@return boolean
function Chart:holds(holder, element)
  repeat
    element = self.parents[element]
  until element == nil or element == holder
  return element ~= nil
end

---The name of the state that an element is written in.
---@param element? boceto.Element
---@return string?
function Chart:state_of(element)
  return element and (self.names[element] or self:state_of(self.parents[element]))
end

---The states that an attribute names.
---@param element boceto.Element
---@param attribute string
---@return boceto.Element[]
function Chart:targets(element, attribute)
  local targets = {}
  for i, name in ipairs(M.words(element.attributes[attribute])) do
    targets[i] = self.named[name]
      or self:fault(element, "no state has the id '%s' (add one, or correct '%s')", name, attribute)
  end
  return targets
end

---The innermost element that holds a transition's source and all its targets.
---@param source boceto.Element
---@param targets boceto.Element[]
---@return boceto.Element
function Chart:domain(source, targets)
  local domain = self.parents[source]
  for _, target in ipairs(targets) do
    while domain ~= self.root and not self:holds(domain, target) do
      domain = self.parents[domain]
    end
  end
  return domain
end

---A variable for the translation's own use.
---@param stem string
---@param type? string by default a number
---@return string name
function Chart:private(stem, type)
  local name = self.privates[stem] or stem
  while not self.privates[stem] and self.variables.by_name[name] do
    name = name .. "_"
  end
  self.privates[stem] = data.slot(self.variables, name, type or "number").name
  return name
end

---Declares an event.
---@param element boceto.Element which names it
---@param name string
---@return scxml.Slot
function Chart:event(element, name)
  if self.game.sensors.by_name[name] or self.game.messages[name] then
    self:fault(element, "the game model has '%s' already, and not as an event (rename one of them)", name)
  end
  self.events[name] = true
  return data.event(self.game, name)
end

---Whether any transition is on an event, or on a start of its name.
---@param name string
---@return boolean
function Chart:is_heard(name)
  for dot in name:gmatch "()%." do
    if self.heard[name:sub(1, dot - 1)] then
      return true
    end
  end
  return self.heard[name] or self.heard["*"] or false
end

---Whether a descriptor matches one event, and nothing else.
---@param name string
---@return boolean
function Chart:is_alone(name)
  return not self.game.families[name]
end

-- What these hold is another document, or data.
local OPAQUE = { invoke = true, content = true, data = true, assign = true }

---@param self scxml.Chart
---@param element boceto.Element
---@param found boceto.Element[] gains the states and histories
local function survey(self, element, found)
  self.elements[element.tag] = self.elements[element.tag] or {}
  table.insert(self.elements[element.tag], element)
  local is_holder = HOLDERS[element.tag] and (element == self.root or found[#found] == element)
  for _, child in ipairs(not OPAQUE[element.tag] and element.children or {}) do
    self.parents[child] = element
    found[#found + 1] = is_holder and (STATES[child.tag] or child.tag == "history") and child or nil
    survey(self, child, found)
  end
end

---@param document boceto.Document
---@param game scxml.Game
---@param gauges? table<string, scxml.Gauge>
---@return scxml.Chart
function M.new(document, game, gauges)
  local self = setmetatable({
    document = document,
    root = document.root,
    game = game,
    gauges = gauges,
    variables = data.slots(),
    elements = {},
    parents = {},
    names = {},
    named = {},
    sensors = {},
    events = {},
    sent = {},
    aliases = {},
    notes = {},
    said = {},
    heard = {},
    privates = {},
  }, Chart)
  local found = {}
  survey(self, self.root, found)
  for _, state in ipairs(found) do
    local id = state.attributes.id
    if id and (id == "" or id == "*" or id:find "^[#/]" or id:find "[ \t\r\n]") then
      self:fault(state, "'%s' cannot be the id of a state (make it one word that starts with a letter)", id)
    elseif self.named[id] then
      self:fault(state, "the id '%s' is on line %d too (give each its own)", id, self.named[id].line)
    end
    self.names[state] = id and self:name(state, id)
  end
  for i, state in ipairs(found) do
    self.names[state] = self.names[state] or self:name(state, ("_%s%d"):format(state.tag, i))
  end
  return self
end

return M
