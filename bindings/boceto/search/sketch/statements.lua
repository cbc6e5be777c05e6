-- Cuts the lines of a sketch of a machine into statements. Braces, `on` and `when` may also be part of a
-- name, so it takes the repository's words to tell.
local failure = require "boceto.host.failure"
local grammar = require "boceto.behaviour.text.grammar"
local tables = require "boceto.host.tables"

local M = {}

local MAX_DEPTH = 30

---One step of a sketch. It has one of `opens`, `closes`, `divides` and `chain`.
---@class boceto.SketchStep
---@field line integer
---@field opens? string the state whose block starts
---@field closes? true
---@field divides? true the next region starts
---@field chain? boceto.SketchStatement

---@param text string
---@return string
local function trimmed(text)
  return text:match "^%s*(.*%S)" or ""
end

---Takes up to `most` closing braces off the end of a statement.
---@param chain boceto.SketchStatement
---@param most integer
---@param words boceto.SketchWords
---@return integer count
local function take_closings(chain, most, words)
  local last, count = chain.label and "label" or #chain, 0
  while count < most and chain[last]:sub(-1) == "}" and not words:is_runnable(chain[last]) do
    chain[last], count = trimmed(chain[last]:sub(1, -2)), count + 1
  end
  return count
end

---@param lines string[] with no comments
---@param words boceto.SketchWords
---@return boceto.SketchStep[]
function M.of(lines, words)
  local steps, open = {}, {}
  for number, line in ipairs(lines) do
    words.line = number
    for _, chain in ipairs(grammar.statements:match(line)) do
      local name, rest = grammar.opening:match(chain[1])
      while name and not words:is_runnable(chain[1]) do
        if #open == MAX_DEPTH then
          failure.stopf("limit", "the sketch is more than %d states deep (draw less)", MAX_DEPTH)
        end
        open[#open + 1] = { line = number, opens = name }
        steps[#steps + 1], chain[1] = open[#open], rest
        name, rest = grammar.opening:match(rest)
      end
      local closings = take_closings(chain, #open, words)
      local alone = not (chain[2] or chain.label) and chain[1]
      if alone == "--" or alone == "||" then
        steps[#steps + 1] = { line = number, divides = true }
      elseif alone ~= "" then
        steps[#steps + 1] = { line = number, chain = chain }
      end
      for _ = 1, closings do
        steps[#steps + 1], open[#open] = { line = number, closes = true }, nil
      end
    end
  end
  if open[1] then
    words.line = open[#open].line
    failure.stopf("syntax", "'%s {' is never closed (add a '}')", open[#open].opens)
  end
  return steps
end

---Parts a word into a state and the `on` or `when` that follows it, if one does.
---@param word string
---@param words boceto.SketchWords
---@param is_drawn fun(word: string): boolean
---@param is_open boolean it ends an arrow and starts none, so own words may follow it
---@return string state, string? trigger
function M.target(word, words, is_drawn, is_open)
  local cuts = grammar.keywords:match(word)
  if not cuts[1] or is_drawn(word) or words:is_runnable(word) then
    return word
  end
  local found = { word }
  for _, cut in ipairs(table.move(cuts, 1, math.min(#cuts, 8), 1, {})) do
    local state, trigger = trimmed(word:sub(1, cut)), word:sub(cut + 1)
    local is_known = state == "?" or is_drawn(state) or words:is_runnable(state)
    local rest = trigger:match "^%a+%s*(.*)"
    local is_trigger = is_known
    if rest ~= "" then
      is_trigger = words:seems_sensed(rest) and (is_known or is_open or word:find "^%?" ~= nil)
        or is_open and (is_known or not word:find "^%?")
    elseif trigger:find "^on" and not (state == "?" or words:is_runnable(state)) then
      is_trigger = false -- as in "Lock on"
    end
    if is_trigger and (is_known or not found[2]) then
      found = { state, trigger }
    end
  end
  return found[1], found[2]
end

---What a transition waits for.
---@param trigger? string `on EVENTS`, `when CONDITION` or both, as they follow its target
---@param label? string what follows its colon, which may be of that form too
---@param words boceto.SketchWords
---@return string[]? on, string? when, string? own what is said in the designer's own words
function M.trigger(trigger, label, words)
  if
    label
    and not trigger
    and grammar.keywords:match(" " .. label)[1] == 1
    and not words:is_condition(label)
  then
    trigger, label = label, nil
  end
  local text, on, own_events = " " .. (trigger or ""), nil, nil
  local cut = #text + 1
  for _, at in ipairs(grammar.keywords:match(text)) do
    cut = text:find("^when", at + 1) and math.min(cut, at) or cut
  end
  if text:find "^ on" then
    on, own_events = words:on(text:sub(#" on" + 1, cut - 1))
  end
  local when = cut <= #text and trimmed(text:sub(cut + #" when"))
  if when == "" then
    failure.stopf("syntax", "a condition is missing after 'when' (write A --> B when sensor)")
  end
  local labels = tables.append({ when or nil }, { label })
  local condition, own = words:condition(table.concat(labels, ", "))
  return on, condition, own_events and own and own_events .. ", " .. own or own_events or own
end

return M
