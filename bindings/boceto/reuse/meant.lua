-- What the own words of a sketch were taken to mean in one case, and how far that can be trusted.
local anatomy = require "boceto.reuse.anatomy"
local conditions = require "boceto.reuse.conditions"
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local tables = require "boceto.host.tables"
local wording = require "boceto.reuse.wording"

local M = {}

local SURE = 0.6 -- the likeness of two words that mean the same, and are not just related

---@alias boceto.Trigger { on?: string[], when?: string, actions?: boceto.Node[] }

---@class boceto.Meant
---@field strangers table<integer, true> flat nodes whose own words, and whose arrows, match nothing
---@field package draft boceto.Draft
---@field package wording boceto.Wording
---@field package cues table<table, boceto.Trigger> by drawn arrow or guard, what has its words in the case
---@field package actions table<table, string> by drawn state or leaf, the action that has its words there
---@field package compared table<table, true> those whose words held a comparison, which a cue would repeat
local Meant = {}
Meant.__index = Meant

---How like the best of a part's own words is to what its counterpart has.
---@param list "nodes"|"edges"
---@param position integer in the sketch's flat graph
---@return number? likeness from 0 to 1; nil if it has no own words
function Meant:likeness(list, position)
  if not self.draft.sketch.flat[list][position].words then
    return nil
  end
  local best = 0
  for _, match in ipairs(self.draft.match[list][position].words or {}) do
    best = math.max(best, match.likeness)
  end
  return best
end

---Whether a part has own words, and its counterpart may well not be what they mean.
---@param list "nodes"|"edges"
---@param position integer in the sketch's flat graph
---@return true?
function Meant:is_doubtful(list, position)
  return (self:likeness(list, position) or 1) < SURE or nil
end

---Whether an arrow's counterpart has none of its words, while they stand for something else in the game.
---@param edge integer
---@return boolean
function Meant:is_otherwise(edge)
  local draft = self.draft
  local other = draft.case.flat.edges[draft.match.edges[edge].b]
  local found = other
    and self:likeness("edges", edge) == 0
    and self.wording:trigger(draft.sketch.flat.edges[edge].words, true)
  local name = found and (found.on or draft.conditions:sensors(found.when))[1]
  return name and not tables.position(other.sensors, name) or false
end

---What the own words of a new arrow or guard wait for: what has them in the case, else in the game.
---@param drawn table
---@param or_event? boolean
---@return boceto.Trigger trigger empty if they stand for nothing
function Meant:trigger(drawn, or_event)
  local cue = not self.compared[drawn] and self.cues[drawn]
  return cue and (or_event or not cue.on) and cue or self.wording:trigger(self.draft.words[drawn], or_event)
end

---Gives a new state or leaf that is only words what they stand for, if anything.
---@param part table
---@return true? filled
function Meant:fill(part)
  local words = self.draft.words[part]
  self.draft.guessed[part] = words and self.wording:fill(part, words, self.actions[part]) or nil
  return self.draft.guessed[part]
end

---Text has `?` for a state that may be any. So its words stand for no other unless a label leads there. Nor
---do any words stand for a state that hardly has them, if they name another action of the game.
---@package
function Meant:read_states()
  local draft = self.draft
  for node, drawn in ipairs(draft.sketch.nodes) do
    local likeness, other = self:likeness("nodes", node), draft.case.flat.nodes[draft.match.nodes[node].b]
    local is_action = other and (likeness or 0) >= SURE and not anatomy.mark(other.actions)
    self.strangers[node] = draft.textual and likeness == 0 or nil
    self.actions[drawn.part] = is_action and other.actions[1] or nil
  end
  for i, edge in ipairs(draft.sketch.flat.edges) do
    local other = draft.case.flat.edges[draft.match.edges[i].b]
    local agrees = other and edge.words and not self:is_doubtful("edges", i)
    for _, sensor in ipairs(other and not anatomy.mark(edge.sensors) and edge.sensors or {}) do
      agrees = agrees or tables.position(other.sensors, sensor)
    end
    self.strangers[edge.to] = not agrees and self.strangers[edge.to] or nil
  end
  for node, label in ipairs(draft.sketch.flat.nodes) do
    local other = self:is_doubtful("nodes", node) and draft.case.flat.nodes[draft.match.nodes[node].b]
    local action, likeness = nil, 0
    if other then
      action, likeness = self.wording:likest(label.words, draft.repo.model.actions)
    end
    if action and likeness >= SURE and not tables.position(other.actions, action.name) then
      self.strangers[node] = true
    end
  end
end

---What an edge of the case waits for, if that means the same anywhere in the result.
---@private
---@param edge integer
---@return boceto.Trigger?
function Meant:cue(edge)
  local case = self.draft.case
  local join, when = (case.edges[edge] or {}).join, case.flat.edges[edge].when
  local part, place = join and join.transition or case.tests[edge], case.nodes[case.flat.edges[edge].from]
  if not (part and conditions.is_portable(part.when)) then
    return nil
  elseif not (join and join.level or place).copies then
    return part
  end
  local names = expressions.names(when and core.parse(when)) -- a reference's variables are its own
  return not part.on and names[1] and #names == #self.draft.conditions:sensors(when) and { when = when }
    or nil
end

---A comparison in own words is a written condition, whose number wins over the case's.
---@private
---@param part table
---@param sensors? string[] of its counterpart
function Meant:read_comparisons(part, sensors)
  local terms, rest = self.wording:comparisons(self.draft.words[part], sensors)
  if terms[1] then
    table.insert(terms, 1, part.when or "true")
    part.when = conditions.all_of { table.unpack(terms, terms[1] == "true" and 2 or 1) }
    self.draft.words[part], self.compared[part] = rest, true
  end
end

---A drawing's condition that does not parse, and names no sensor, is own words too. Once the case has
---those, they are its description.
---@package
function Meant:read_labels()
  local draft = self.draft
  for i, edge in ipairs(draft.sketch.flat.edges) do
    local source, edit = draft.sketch.edges[i], draft.match.edges[i]
    local part, found = source and source.join.transition or draft.sketch.tests[i], edit.cue or edit.b
    if part and draft.typed and draft.words[part] then
      self:read_comparisons(part, found and draft.case.flat.edges[found].sensors)
    end
    if part and part.kind then
      draft.guessed[part] = self:is_doubtful("edges", i)
    end
    if part and found and edge.words and not self:is_doubtful("edges", i) then
      local text = draft.unfinished[part.when]
      self.cues[part] = self.cues[part] or self:cue(found)
      if text and self.cues[part] and not draft.conditions:sensors(part.when)[1] then
        part.when = part.kind and "true" or nil
        part.description = part.description and ("%s (%s)"):format(part.description, text) or text
      end
    end
  end
end

---@param draft boceto.Draft before anything is changed
---@return boceto.Meant
function M.new(draft)
  local self = setmetatable({ draft = draft, strangers = {}, cues = {}, actions = {}, compared = {} }, Meant)
  self.wording = wording.new(draft.repo, draft.conditions, draft.case.behaviour)
  self:read_states()
  self:read_labels()
  return self
end

return M
