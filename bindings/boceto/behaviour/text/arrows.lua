-- Joins the arrows of an outline to its states, once all of those have been read.
local ends = require "boceto.behaviour.text.ends"
local failure = require "boceto.host.failure"
local levels = require "boceto.behaviour.levels"
local spell = require "boceto.behaviour.text.spelling"
local tables = require "boceto.host.tables"

local M = {}

---A transition as it was typed.
---@class boceto.TypedArrow
---@field transition table
---@field top table of its machine
---@field level table in which its paths are written
---@field source? table the state that it is beneath
---@field paths table<boceto.Side, boceto.TypedPath>

---@param path boceto.TitlePath
---@return string
local function key_of(path)
  local steps = tables.map(path, function(title)
    return title.tag and "#" .. title.tag or title.label
  end)
  return (path.rooted and "/" or "") .. table.concat(steps, "/")
end

---@param directory boceto.Directory
---@param path boceto.TitlePath
---@return string
local function complaint(directory, path)
  local key, labels = key_of(path), directory:labels()
  if directory:named(key)[2] then
    return ("several states are called '%s' (give its path, as Outer/%s, or its #id)"):format(key, key)
  end
  for _, label in ipairs(labels) do
    if label:sub(1, #key + 1) == key .. " " and spell.name(label, "step") ~= label then
      return ("no state '%s' (in an arrow, write %s)"):format(key, spell.quoted(label))
    end
  end
  for _, slip in ipairs { "if", "unless", "after", "while" } do
    local state, word = key:match("^(.-) (" .. slip .. ") ")
    if state and directory:named(state)[1] then
      return ("an arrow has no '%s' (write --> %s when CONDITION)"):format(word, state)
    end
  end
  local wrong = path[#path].label or key
  for _, title in ipairs(path) do
    wrong = title.label and not directory:named(title.label)[1] and title.label or wrong
  end
  local hint = directory:named(wrong)[1] and " (check its path)"
    or failure.hint(wrong, labels, "give it a line of its own")
  return ("no state '%s'%s"):format(key, hint)
end

local MOST_HINTS = 100 -- each looks at every state

---Puts each transition in the level of its source, in the order of the text.
---@param arrows boceto.TypedArrow[]
---@param titles table<table, boceto.Title>
---@param found boceto.TextFindings
---@param partial table<table, any> machines whose arrows may lead out of them
---@return boceto.Joins
function M.join(arrows, titles, found, partial)
  local joins, directories = {}, {}
  for _, arrow in ipairs(arrows) do
    local transition, joined = arrow.transition, { from = arrow.source }
    local directory = directories[arrow.top] or ends.directory(arrow.top, titles)
    local fields = found.fields[transition] or {}
    directories[arrow.top], found.fields[transition] = directory, fields
    transition.from = transition.from or arrow.source and key_of { titles[arrow.source] }
    transition.also = arrow.paths[1] and {}
    for side, path in pairs(arrow.paths) do
      local key, range = key_of(path), path.range
      joined[side] = directory:find(arrow.level, path) or directory:find(arrow.level, { { label = key } })
      levels.ends(transition, side)[side], fields[type(side) == "number" and "also." .. side or side] =
        key, range
      if not (joined[side] or partial[arrow.top]) then
        local message = #found.faults < MOST_HINTS and complaint(directory, path)
          or ("no state '%s'"):format(key)
        table.insert(
          found.faults,
          { line = range.line, column = range.column, message = message, code = "unknown" }
        )
      end
    end
    local level = directory.holders[joined.from] or arrow.level
    level.transitions, joins[transition] = level.transitions or {}, joined
    table.insert(level.transitions, transition)
  end
  return joins
end

return M
