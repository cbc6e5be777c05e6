-- Sets the own words on a sketch's arrows and guards against the case's conditions. Words that say something else become
-- a written condition.
local claims = require "boceto.reuse.claims"
local conditions = require "boceto.reuse.conditions"
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local tables = require "boceto.host.tables"
local wording = require "boceto.reuse.wording"

local M = {}

local SURE, LITERAL = wording.SURE, wording.LITERAL
local MARGIN = 0.1 -- by which a name of the game must be more like some words than their counterpart is

---What an edge of the case waits for, if that means the same anywhere in the result.
---@param meant boceto.Meant
---@param edge integer
---@return boceto.Trigger?
local function cue(meant, edge)
  local case = meant.draft.case
  local join, when = (case.edges[edge] or {}).join, case.flat.edges[edge].when
  local part, place = join and join.transition or case.tests[edge], case.nodes[case.flat.edges[edge].from]
  if not (part and conditions.is_portable(part.when)) then
    return nil
  elseif not (join and join.level or place).copies then
    return part
  end
  local names = expressions.names(when and core.parse(when)) -- a reference's variables are its own
  return not part.on and names[1] and #names == #meant.draft.conditions:sensors(when) and { when = when }
    or nil
end

---Whether a transition or a guard says what one of some alternatives does.
---@param trigger boceto.Trigger
---@param statement boceto.Statement
---@return boolean says, boolean mentions it reads the same sensor
local function says(trigger, statement)
  local name, sense = (statement.declaration or {}).name, statement.sense
  local tests = claims.tests(trigger.when, name or "")
  tests[#tests + 1] = tables.position(trigger.on or {}, name) and { sense = true } or nil
  for _, test in ipairs(statement.number and {} or tests) do
    local is_plain = sense == nil or sense == true and test.bound ~= nil
    if
      is_plain
      or test.sense == sense and not test.bound
      or type(sense) == "string" and claims.leans(test, sense)
    then
      return true, true
    end
  end
  return false, tests[1] ~= nil
end

---Sets the phrases of a label against what a flat edge of the case waits for.
---@param meant boceto.Meant
---@param i integer the flat edge of the sketch
---@param words string
---@param edge? integer
---@return { phrase: string, statements: boceto.Statement[], said?: boolean, differs?: boolean, mentioned?: boolean }[]
local function weigh(meant, i, words, edge)
  local case = meant.draft.case
  local old = case.edges[edge] and case.edges[edge].join.transition or case.flat.edges[edge] or {}
  local is_its_own = (meant.draft.match.edges[i].cue or edge) == edge
  local share = is_its_own and not claims.is_negated(words) and meant:share("edges", i) or 0
  return tables.map(wording.phrases(words), function(phrase)
    local statements = meant.wording:statements(phrase, (case.flat.edges[edge] or {}).sensors)
    local weighed = { phrase = phrase, statements = statements, said = statements[1] ~= nil }
    for _, statement in ipairs(statements) do
      local said, mentioned = says(old, statement)
      local is_sure = statement.likeness >= math.min(LITERAL, math.max(SURE, share + MARGIN))
      weighed.said, weighed.mentioned = weighed.said and said, weighed.mentioned or mentioned
      weighed.differs = weighed.differs or not said and (mentioned or is_sure or statement.number ~= nil)
    end
    return weighed
  end)
end

---Writes the phrases that say something else than their counterpart as a condition, which then wins as any drawn one does.
---@param meant boceto.Meant
---@param i integer the flat edge
---@param part table
local function read_phrases(meant, i, part)
  ---@type boceto.Draft, table, boolean?, boolean?, boolean?
  local draft, rest, keeps, is_said, differs = meant.draft, {}, false, true, false
  local edit = draft.match.edges[i]
  local phrases = weigh(meant, i, draft.words[part], edit.b)
  for _, weighed in ipairs(phrases) do
    is_said, differs = is_said and weighed.said, differs or weighed.differs
  end
  if not (differs and draft.typed) then
    if is_said or differs then
      meant.agrees[i] = is_said
    end
    return
  end
  for _, weighed in ipairs(phrases) do
    local first = weighed.statements[1]
    if first and (first.declaration or not part.kind) then
      meant.wording:add(part, weighed.statements, not part.kind)
      keeps = keeps or first.number and weighed.mentioned
      local is_degree = not first.number and first.sense ~= true and first.sense ~= false
      draft.guessed[part] = draft.guessed[part]
        or is_degree
        or first.likeness < (first.number and SURE or LITERAL)
        or nil
    else
      rest[#rest + 1], draft.guessed[part] = weighed.phrase, true
    end
  end
  draft.conditions:take_literally(part.when)
  draft.words[part] = (rest[1] or keeps) and table.concat(rest, ", ") or nil
  meant.written[part], meant.agrees[i] = true, true
end

---Whether what has a label's words elsewhere in the case says nothing against them.
---@param meant boceto.Meant
---@param i integer
---@param edge integer of the case
---@return boolean
local function is_cue(meant, i, edge)
  local is_said = true ---@type boolean?
  for _, weighed in ipairs(weigh(meant, i, meant.draft.sketch.flat.edges[i].words, edge)) do
    if weighed.differs then
      return false
    end
    is_said = is_said and weighed.said
  end
  local words = assert(meant.draft.sketch.flat.edges[i].words)
  return is_said or meant:has_words("edges", i) and not claims.is_negated(words)
end

---A drawing's condition that does not parse, and names no sensor, is own words too. Once the case has
---those, they are its description.
---@param meant boceto.Meant
function M.read(meant)
  local draft = meant.draft
  for i, edge in ipairs(draft.sketch.flat.edges) do
    local source, edit = draft.sketch.edges[i], draft.match.edges[i]
    ---@type boceto.Transition|boceto.Node|nil, integer?
    local part, found = source and source.join.transition or draft.sketch.tests[i], edit.cue or edit.b
    local is_cued = part and found and edge.words and is_cue(meant, i, found)
    if part and draft.words[part] and not meant.written[part] and (edit.b or not is_cued) then
      read_phrases(meant, i, part)
    end
    meant.agrees[i] = meant.written[part] or meant.agrees[i]
    if part and part.kind and not meant.written[part] then
      draft.guessed[part] = meant:is_doubtful("edges", i) or edge.words and not edit.b or nil
    end
    if part and found and is_cued then
      local text = draft.unfinished[part.when]
      meant.cues[part] = meant.cues[part] or cue(meant, found)
      if text and meant.cues[part] and not draft.conditions:sensors(part.when)[1] then
        part.when = part.kind and "true" or nil
        part.description = part.description and ("%s (%s)"):format(part.description, text) or text
      end
    end
  end
end

return M
