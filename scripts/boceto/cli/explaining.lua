-- Explanations, for people to read.
local cli = require "cli"
local searching = require "cli.searching"
local tables = require "boceto.tools.tables"
local words = require "cli.words"

local M = {}

local SIGNS = { match = "=", change = "~", delete = "-", insert = "+" }
local LACKS = { child = "does not hold ", before = "is not before ", guard = "is not guarded by " }
local MANY = 4
local WIDTH = 44 -- of a side, past which its condition goes on over further lines

M.LEGEND = "= matches   ~ differs   - only on the left   + only on the right"
M.KEYS = { "name", "edit", "what", "a", "b", "path", "from", "to", "reason", "distance", "similarity" }

---@param value any
---@return string
local function spell(value)
  if type(value) == "number" then
    return words.rounded(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  elseif value.min or value.max then
    return ("%s..%s"):format(spell(value.min), spell(value.max))
  end
  return table.concat(tables.map(value[1] ~= nil and value or tables.keys(value), spell), ", ")
end

---@param path string[]
---@return string
local function place(path)
  return table.concat(path, "/")
end

---@param state boceto.FlatNode
---@return string[] lines
local function state_lines(state)
  local runs = spell(state.actions)
  runs = state.words and "" or runs
  local obvious = runs == "" or state.name:gsub("#%d+$", "") == runs or runs == "<" .. state.name .. ">"
  return { place(state.path) .. (obvious and "" or (" (%s)"):format(runs)) }
end

---@param states boceto.StateEdit[]
---@param side "a"|"b"
---@return fun(path: string[]): string name the last word of a path, unless two states share it
local function namer(states, side)
  local count = {}
  for _, state in ipairs(states) do
    local name = state[side] and state[side].name or ""
    count[name] = (count[name] or 0) + 1
  end
  return function(path)
    return count[path[#path]] == 1 and path[#path] or place(path)
  end
end

---@param arrow boceto.Arrow
---@return string?
local function label_of(arrow)
  local when = arrow.when ~= "true" and arrow.when
    or arrow.sensors[1] and "on " .. spell(arrow.sensors)
    or nil
  return when and arrow.words and not when:find "^%-%d+ ==" and when .. ", " .. arrow.words
    or arrow.words
    or when
    or arrow.when
end

---@param matches? boceto.WordMatch[]
---@return string?
local function matched(matches)
  return matches
    and matches[1]
    and table.concat(
      tables.map(matches, function(match)
        return match.word == match.matched and match.word or ("%s ≈ %s"):format(match.word, match.matched)
      end),
      ", "
    )
end

---@param arrow boceto.Arrow
---@param name fun(path: string[]): string
---@param tree boolean
---@return string[] lines
local function arrow_lines(arrow, name, tree)
  local from, to, relation = name(arrow.from), name(arrow.to), arrow.relation
  local verb = ({ child = "holds", before = "before", guard = "guarded by" })[relation]
  if relation then
    return { verb and ("%s %s %s"):format(from, verb, to) or ("%s: %s"):format(from, relation) }
  end
  local lines = { tree and from == to and from or from .. " --> " .. to }
  local said = label_of(arrow)
  local label = said and (tree and from == to and "if " or ": ") .. said or ""
  if #lines[1] + #label >= WIDTH and label ~= "" then
    lines[2] = " "
  end
  for piece in label:gmatch "%S+" do
    if #lines[#lines] + #piece >= WIDTH then
      lines[#lines + 1] = "   "
    end
    lines[#lines] = lines[#lines] .. " " .. piece
  end
  return lines
end

---@param mark boceto.Mark
---@return string
function M.reason(mark)
  if mark.reason == "property" then
    return ("%s is %s, not %s"):format(mark.property, spell(mark.value), spell(mark.wanted))
  elseif mark.reason == "words" then
    return ("has none of the words '%s'"):format(mark.wanted)
  elseif mark.reason == "actions" then
    return ("runs %s, not %s"):format(
      mark.value[1] and spell(mark.value) or "nothing",
      mark.wanted[1] and spell(mark.wanted) or "nothing"
    )
  end
  local to, relation = mark.to[#mark.to], (mark.wanted or ""):match "^<(.*)>$"
  local own = tables.equal(mark.to, mark.path)
  if relation then
    return LACKS[relation] and LACKS[relation] .. to or "lacks " .. relation
  elseif own then
    return (mark.value and "tests something other than " or "does not test ") .. (mark.wanted or "anything")
  end
  return mark.value and ("goes to %s on another condition"):format(to) or "has no such transition to " .. to
end

---What costs nothing is only counted if it was not drawn, or is one of many that read the same on both
---sides. In a tree, the paths show what holds what.
---@param edits boceto.TransitionEdit[]
---@return boceto.TransitionEdit[] listed, integer same, integer free
local function sorted_out(edits)
  local shown, different, free = {}, {}, 0
  for _, edit in ipairs(edits) do
    local relation = edit.a and edit.a.relation
    if edit.cost == 0 and not edit.a then
      free = free + 1
    elseif edit.cost > 0 or relation ~= "child" and relation ~= "before" then
      shown[#shown + 1] = edit
      different[#different + 1] = (edit.edit ~= "match" or edit.a.words or edit.a.when ~= edit.b.when)
          and edit
        or nil
    end
  end
  local same = #shown - #different
  return same > MANY and different or shown, same > MANY and same or 0, free
end

---@param explanation boceto.Explanation
---@param side "a"|"b"
---@return boolean
local function is_tree(explanation, side)
  for _, edit in ipairs(explanation.transitions) do
    if (edit[side] or {}).relation then
      return true
    end
  end
  return false
end

---Each drawn state, node, arrow and guard beside what stands for it, as text.
---@param explanation boceto.Explanation
---@return { edit: table, drawn: string, found?: string, use?: string, words?: string }[]
function M.pairs(explanation)
  local list, names = {}, { a = namer(explanation.states, "a"), b = namer(explanation.states, "b") }
  local function text(part, side)
    local lines = part.path and state_lines(part)
      or arrow_lines(part, names[side], is_tree(explanation, side))
    return (table.concat(lines, " "):gsub("%s+", " "):gsub("%-%->", "→"))
  end
  for _, edit in ipairs(tables.append(tables.copy(explanation.states), explanation.transitions)) do
    local found = edit.b or edit.cue
    if edit.a and (edit.cost > 0 or not LACKS[edit.a.relation]) then
      list[#list + 1] = { edit = edit, drawn = text(edit.a, "a"), found = found and text(found, "b") }
      list[#list].use, list[#list].words = found and found.use, matched(edit.words)
    end
  end
  return list
end

---@param explanation boceto.Explanation
---@param titles string[]
---@return any[][]
local function edit_rows(explanation, titles)
  local rows = { { "", titles[1], "", titles[2], "cost" } }
  local tree = is_tree(explanation, "a") or is_tree(explanation, "b")
  local function add(heading, edit, left, right)
    local use, same = (edit.b or edit.cue or {}).use, matched(edit.words)
    right[#right + 1] = edit.a and use and "  in " .. use or nil
    right[#right + 1] = same and "  words: " .. same or nil
    for i = 1, math.max(#left, #right) do
      local first = i == 1
      local cost = first and edit.cost > 0 and spell(edit.cost) or ""
      rows[#rows + 1] =
        { first and heading or "", left[i] or "", first and SIGNS[edit.edit] or "", right[i] or "", cost }
    end
  end
  for i, edit in ipairs(explanation.states) do
    local heading = i > 1 and "" or tree and "nodes" or "states"
    add(heading, edit, edit.a and state_lines(edit.a) or {}, edit.b and state_lines(edit.b) or {})
  end
  local left, right = namer(explanation.states, "a"), namer(explanation.states, "b")
  local heading = tree and "links" or "transitions"
  local listed, same, free = sorted_out(explanation.transitions)
  for _, edit in ipairs(listed) do
    local found = edit.b or edit.cue
    add(
      heading,
      edit,
      edit.a and arrow_lines(edit.a, left, tree) or {},
      found and arrow_lines(found, right, tree) or {}
    )
    heading = ""
  end
  if same > 0 then
    local text = ("%d that are the same"):format(same)
    rows[#rows + 1], heading = { heading, text, "=", text, "" }, ""
  end
  if free > 0 and not tree then
    rows[#rows + 1] = { heading, "", "+", ("%d that the sketch leaves out"):format(free), "" }
  end
  rows[#rows + 1] = { "distance", "", "", "", spell(explanation.distance) }
  return rows
end

---Each marked state once, with its reasons.
---@param marks boceto.Mark[]
---@return string[][]
local function mark_rows(marks)
  local names, reasons, rows = {}, {}, {}
  for _, mark in ipairs(marks) do
    local name = place(mark.path)
    names[#names + 1], reasons[name] = not reasons[name] and name or nil, reasons[name] or {}
    table.insert(reasons[name], M.reason(mark))
  end
  for _, name in ipairs(names) do
    for i, text in ipairs(reasons[name]) do
      rows[#rows + 1] = { rows[1] and "" or "to adapt", i == 1 and name or "", text }
    end
  end
  return rows
end

---Prints a table after an empty line, unless it has no rows.
---@param rows any[][]
---@param right? table<integer, boolean>
local function indented(rows, right)
  if rows[1] then
    cli.print ""
  end
  for _, line in ipairs(cli.align(rows, right)) do
    cli.print("  " .. line)
  end
end

---Prints both sides of each edit, then each property's share, then the states that need adapting.
---@param explanation boceto.Explanation
---@param titles string[] of the two sides
---@param marked? boolean
function M.print(explanation, titles, marked)
  if explanation.distance then
    indented(edit_rows(explanation, titles), { [5] = true })
  end
  local shares = { { "property", "wanted", "has", "alike", "weight", "share" } }
  for i, share in ipairs(explanation.properties) do
    local has = share.value == nil and "-" or spell(share.value)
    shares[i + 1] = {
      share.name,
      spell(share.wanted),
      has,
      spell(share.similarity),
      spell(share.weight),
      spell(share.share),
    }
  end
  indented(shares[2] and shares or {}, { false, true, true, true, true, true })
  indented(marked and mark_rows(explanation.marks) or {})
end

---@param hits table[] each with its `explanation`
function M.hits(hits)
  for i, hit in ipairs(hits) do
    local name = words.hit(hit)
    cli.print ""
    local found = hit.found and searching.percentage(hit.found) .. " found, " or ""
    cli.table { { ("%d. %s, %ssimilarity %.3f"):format(i, name, found, hit.similarity) } }
    M.print(hit.explanation, { "sketch", name }, true)
    local score, same = hit.scores.text, matched(hit.explanation.words)
    indented {
      score
        and { "words", ("%s%.3f of the library's best score"):format(same and same .. "; " or "", score) },
    }
  end
  if hits[1] and hits[1].distance then
    cli.print("\n" .. M.LEGEND)
  end
end

return M
