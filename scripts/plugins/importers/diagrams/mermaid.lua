-- Reads the lines of a Mermaid state diagram into a drawing.
local blocks = require "blocks"
local drawings = require "drawing"
local text = require "text"

local M = {}

local ID = "[^%s:{}-]+"
local KINDS = { choice = "choice", fork = "fork", join = "join", history = "shallow", ["history*"] = "deep" }
local LOOKS = text.set "classdef class style click direction scale hide"
local TAGS = text.set "b i u em strong code small center span div p"
local ENTITIES = {
  lt = "<",
  gt = ">",
  amp = "&",
  quot = '"',
  apos = "'",
  nbsp = " ",
  colon = ":",
  semi = ";",
  le = "≤",
  ge = "≥",
  ne = "≠",
}

---What a reader sees of some text.
---@param written string
---@return string
local function shown(written)
  local seen = written:gsub("<[Bb][Rr] ?/?>", "\n"):gsub("\\n", "\n"):gsub("%*%*([^*\n]+)%*%*", "%1")
  seen = seen:gsub("</?(%a+)([^<>]*)>", function(tag, rest)
    return TAGS[tag:lower()] and (rest == "" or rest:find "^ %a+=[\"']") and "" or nil
  end)
  return (
    text.trim(seen):gsub("&?[#&](%w+);", function(name)
      return ENTITIES[name] or name:find "^%d+$" and text.character(math.tointeger(tonumber(name))) or nil
    end)
  )
end

---@param drawing diagrams.Drawing
---@param lines string[] those before the diagram's type
---@param last integer
local function read_title(drawing, lines, last)
  for i = 1, last do
    local title = lines[i]:match "^ ?title:%s*(.*%S)"
    local quoted = title and title:match '^"(.*)"$'
    drawing.title = quoted
        and quoted:gsub("\\(.)(%x?%x?)", function(letter, digits)
          return letter == "x" and text.character(tonumber(digits, 16)) or letter .. digits
        end)
      or title and (title:match "^'(.*)'$" or title)
      or drawing.title
  end
end

---@param line string
---@param at integer
---@return string? id, integer after past any `:::class`
local function endpoint(line, at)
  local id, after = line:match("^%s*(" .. ID .. ")()", at)
  after = after or at
  return id, line:match("^%s*()", line:match("^%s*:::[%w_]+()", after) or after)
end

---Reads a state or an arrow at the start of a line.
---@param drawing diagrams.Drawing
---@param line string
---@return string? rest of the line, unless it is not understood
local function read_plain(drawing, line)
  local from, at = endpoint(line, 1)
  local to, after = nil, at
  if from and line:find("^%-%->", at) then
    to, after = endpoint(line, at + 3)
  end
  local label = line:match("^:(.*)", after)
  local rest = line:sub(after):gsub("^;", "")
  if
    not from
    or not (label or rest == "" or rest:find "^}" or rest:find "^%%%%")
    or after > at and not to
  then
    return nil
  elseif to then
    drawing:arrow(from, (to:gsub(";$", "")), shown(label or ""), drawings.LAST_MENTIONED)
  elseif label then
    drawing:write(drawing:mention(from, drawings.LAST_MENTIONED), shown(label))
  elseif from ~= "[*]" then
    drawing:mention((from:gsub(";$", "")), drawings.DECLARED)
  end
  return label and "" or rest
end

---@param drawing diagrams.Drawing
---@param line string after the word `state`
---@return string? rest, diagrams.Box? box
local function read_state(drawing, line)
  local name, at = line:match '^"([^"]*)"%s*as%s+()'
  local id, after = line:match("^([^%s{}:<]+)()", at or 1)
  if not id then
    return nil
  end
  id = id:match "^(.-)%[%[" or id
  local rest = text.trim(line:sub((at or 1) + #id, after - 1) .. line:sub(after)):gsub("^:::[%w_]+%s*", "")
  local box = drawing:mention(id, drawings.DECLARED)
  local word, tail = rest:match "^[<[][<[]([%a*]+)[]>][]>](.*)"
  box.kind, box.name = word and KINDS[word:lower()] or box.kind, name and shown(name) or box.name
  rest = tail or rest
  if rest:find "^:" then
    drawing:write(box, shown(rest:sub(2)))
    return "", box
  end
  return (rest == "" or rest:find "^%s*[{}%%]") and rest or nil, box
end

---@param drawing diagrams.Drawing
---@param lines string[]
---@param at integer
---@param line string
---@return integer last its last line
local function read_note(drawing, lines, at, line)
  local side, id, rest = line:match("^%a+%s+(%a+) of%s+(" .. ID .. ")%s*(.*)")
  local body = { side and rest:match "^:(.*)" or not side and line:match '"(.*)"' or nil }
  local first = body[1] and drawing.line or drawing.line + 1
  if not body[1] then
    body, at = drawing:block(lines, at + 1, "^end note")
  end
  for i, written in ipairs(body) do
    local note = { text = shown(written), line = first + i - 1, left = side == "left" }
    if id then
      table.insert(drawing:mention(id, drawings.MENTIONED).notes, note)
    else
      table.insert(drawing.description, note.text)
    end
  end
  return at
end

---@param block diagrams.Block
---@return boolean
function M.is_state_diagram(block)
  return (blocks.mermaid_type(block.lines) or ""):find "^stateDiagram" ~= nil
end

---@param drawing diagrams.Drawing
---@param block diagrams.Block
function M.read(drawing, block)
  local lines = block.lines
  local at = select(2, blocks.mermaid_type(lines)) --[[@as integer]]
  read_title(drawing, lines, at)
  local line = lines[at]:match "^%s*[%w-]*;?(.*)" ---@type string?
  local declared ---@type diagrams.Box?
  while line do
    line, drawing.line = text.trim(line), block.offset + at
    local word, tail = line:match "^(%a+)%s+([^%s:-].*)"
    local access, said = line:match "^acc(%a+)%s*([:{].*)"
    local rest = "" ---@type string?
    word = word and word:lower()
    if line:find "^%%%%{" then
      at = select(2, drawing:block(lines, at, "}%%%%"))
    elseif line:find "^%%%%" or line:find "^#" then
      drawing:comment(line:sub(3))
    elseif line:find "^{" and declared then
      drawing:open(declared)
      rest, declared = line:sub(2), nil
    elseif line:find "^}" then
      drawing:close()
      rest = line:sub(2)
    elseif line:find "^%-%-+$" then
      drawing:rule()
    elseif access == "Title" or access == "Descr" then
      local body = { said:match "^.([^}]*)" }
      if said:find "^{[^}]*$" then
        body, at = drawing:block(lines, at + 1, "}")
      end
      local value = text.trim(table.concat(body, "\n"))
      drawing.title = drawing.title or access == "Title" and value or nil
      drawing.description[#drawing.description + 1] = access == "Descr" and value or nil
    elseif word == "state" then
      rest, declared = read_state(drawing, tail)
    elseif word == "note" then
      at = read_note(drawing, lines, at, line)
    elseif line ~= "" and not LOOKS[word] then
      rest, declared = read_plain(drawing, (line:gsub("%s%%%%.*", ""))), nil
    end
    rest = rest or drawing:unreadable(line) or ""
    at = rest:find "%S" and at or at + 1
    line = rest:find "%S" and rest or lines[at]
  end
end

return M
