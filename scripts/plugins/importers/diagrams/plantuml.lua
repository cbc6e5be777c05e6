-- Reads the lines of a PlantUML state diagram into a drawing.
local drawings = require "drawing"
local text = require "text"

local M = {}

---The notes that have ids, in order and by id.
---@alias diagrams.Floating table<integer|string, { text: string, is_tied?: boolean }>

local ID = "[0-9A-Za-z_.$\128-\255]+"

-- stylua: ignore
local KINDS = {
  choice = "choice", junction = "choice", entrypoint = "choice", exitpoint = "choice", inputpin = "choice",
  outputpin = "choice", expansioninput = "choice", expansionoutput = "choice", fork = "fork", join = "join",
  start = "start", ["end"] = "end", history = "shallow", ["history*"] = "deep",
}
local LOOKS =
  text.set [[hide show scale skin left top center right header footer mainframe allowmixing allow_mixing set
  remove restore url page]]
local TAGS = text.set "b i u s w color size font back sub sup strike plain"
local ESCAPES = { n = "\n", l = "\n", r = "\n", t = "\t", ["\\"] = "\\" }

---What a reader sees of some text.
---@param written string
---@return string
local function shown(written)
  local seen = written:gsub("\\(.)", ESCAPES):gsub("</?(%a+)([^<>]*)>", function(tag, rest)
    return TAGS[tag:lower()] and (rest == "" or rest:find "^[:=]" or #tag > 1 and rest:find "^ ") and ""
      or nil
  end)
  seen = seen:gsub("%*%*([^*\n]+)%*%*", "%1"):gsub('~([*/_"<[-])', "%1"):gsub("&#(%d+);", function(digits)
    return text.character(math.tointeger(tonumber(digits)))
  end)
  return (
    text.trim(seen):gsub("<U%+(%x%x%x%x%x?%x?)>", function(digits)
      return text.character(tonumber(digits, 16))
    end)
  )
end

---Takes the comments out of the lines, and joins those that a backslash continues.
---@param drawing diagrams.Drawing
---@param block diagrams.Block
---@return string[]
local function without_comments(drawing, block)
  local lines, comment, continued = {}, nil, nil
  for i, line in ipairs(block.lines) do
    local kept, at = {}, 1
    if not comment and line:find "^%s*'" then
      kept, at = { line }, #line + 1
    end
    while at <= #line do
      local mark = line:find(comment and "'/" or "/'", at, true)
      -- In the middle of a line, only a whole comment is one.
      mark = (comment or mark and (not line:sub(at, mark - 1):find "%S" or line:find("'/", mark + 2, true)))
          and mark
        or nil
      table.insert(comment or kept, line:sub(at, (mark or #line + 1) - 1))
      if mark and comment and comment[1]:find "^!%s*%$CONFIG" then
        drawing.config = (drawing.config or "") .. table.concat(comment, "\n") .. "\n"
      end
      comment, at = mark and not comment and {} or not mark and comment or nil, (mark or #line) + 2
    end
    line, lines[i] = text.trim(table.concat(kept)), ""
    local place = continued or i
    continued = line:find "\\$" and not line:find "\\\\$" and not line:find "^'" and place or nil
    lines[place] = lines[place] .. (continued and line:sub(1, -2) or line)
  end
  return lines
end

---Passes over stereotypes, colours, styles, links and tags.
---@param line string
---@param at integer
---@return integer after, diagrams.Kind? kind
local function after_looks(line, at)
  local kind
  while true do
    local stereotype, after = line:match("^%s*<<([^<>]*)>>()", at)
    kind = stereotype and KINDS[text.trim(stereotype):lower()] or kind
    after = after
      or line:match("^%s*##%[%a+%]%w*()", at)
      or line:match("^%s*#[%w#;.|/\\-]*:[%w#][%w#;.:]*%f[^%w]()", at)
      or line:match("^%s*#[%w#;.|/\\]+%-?%f[%w]%w+()", at)
      or line:match("^%s*#[%w#;.|/\\]+()", at)
      or line:match("^%s*%[%[[^%]]*%]%]()", at)
      or line:match("^%s+%$[%w_]+()", at)
    if not after then
      return line:match("^%s*()", at), kind
    end
    at = after
  end
end

---@param line string
---@param at integer
---@return string? written, integer after, diagrams.Kind? kind
local function endpoint(line, at)
  for _, pattern in ipairs { "%[%*%]", "%[[Hh]%*?%]", ID .. "%[[Hh]%*?%]", "==+" .. ID .. "==+", '"[^"]+"', ID } do
    local written, after = line:match("^%s*(" .. pattern .. ")()", at)
    if written then
      local bar = written:match "^=+([^=]+)"
      local last, kind = after_looks(line, after)
      return bar or written:match '^"(.*)"$' or written, last, bar and "fork" or kind
    end
  end
  return nil, at
end

---@param drawing diagrams.Drawing
---@param line string
---@return boolean? was_one
local function read_arrow(drawing, line)
  local from, at, from_kind = endpoint(line, 1)
  local after = line:match("^x?%-[%a-]*%b[][%a-]*>()", at) or line:match("^x?%-[%a-]*>()", at)
  local back = not after
    and (
      line:match("^<%-[%a-]*%b[][%a-]*%-()", at)
      or line:match("^<%-[%a-]*%-()", at)
      or line:match("^<%-()", at)
    )
  if not (from and (after or back)) then
    return false
  end
  local to, last, to_kind = endpoint(line, line:match("^o%s()", after or back) or after or back)
  if not to or last <= #line and not line:find("^:", last) then
    return false
  elseif line:sub(at, after or back):find "%[[^%]]*hidden" then -- it only serves the layout
    return true
  elseif back then
    from, to, from_kind, to_kind = to, from, to_kind, from_kind
  end
  local arrow = drawing:arrow(from, to, shown(line:sub(last + 1)), drawings.MENTIONED)
  arrow.from.kind, arrow.to.kind = from_kind or arrow.from.kind, to_kind or arrow.to.kind
  return true
end

---@param drawing diagrams.Drawing
---@param line string after the word `state`
---@return boolean was_one
local function read_state(drawing, line)
  local name, id, at = line:match('^"([^"]*)"%s+as%s+(' .. ID .. ")()")
  if not id then
    id, name, at = line:match("^(" .. ID .. ')%s+as%s+"([^"]*)"()')
  end
  if not id then
    name, id, at = line:match("^(" .. ID .. ")%s+as%s+(" .. ID .. ")()")
  end
  if not id then
    id, at = line:match('^"([^"]+)"()')
    name = id
  end
  if not id then
    id, at = line:match("^(" .. ID .. ")()")
  end
  if not id then
    return false
  end
  local after, kind = after_looks(line, at)
  local rest, box = line:sub(after), drawing:mention(id, drawings.DECLARED)
  box.kind, box.name = kind or box.kind, name and shown(name) or box.name
  if rest == "{" or rest == "begin" then
    drawing:open(box)
  elseif rest:find "^:" then
    drawing:write(box, shown(rest:sub(2)))
  else
    return rest == "" or rest:find "^{%s*}$" ~= nil
  end
  return true
end

---@param drawing diagrams.Drawing
---@param lines string[]
---@param at integer
---@param floating diagrams.Floating
---@return integer last its last line
local function read_note(drawing, lines, at, floating)
  local line = lines[at]
  local quoted, alias = line:match('^%a+%s+"(.*)"%s+as%s+(' .. ID .. ")")
  local id, after = line:match("^%a+%s+%a+%s+of%s+(" .. ID .. ")()")
  if not id then
    id, after = line:match('^%a+%s+%a+%s+of%s+"([^"]+)"()')
  end
  local on_link = line:match "^%a+%s+%a*%s*o[nf]%s+link%f[%W]()"
  after = after_looks(line, on_link or after or line:match "^%a+%s*%a*()")
  local body = { quoted or line:match("^:(.*)", after) }
  if not body[1] then
    body, at = drawing:block(lines, at + 1, line:find "{$" and "^}$" or "^end ?note$")
  end
  local note = shown(table.concat(body, "\n"))
  alias = alias or line:match("^%a+%s+as%s+(" .. ID .. ")")
  local last = drawing.arrows[#drawing.arrows]
  if alias then
    floating[alias] = { text = note }
    floating[#floating + 1] = floating[alias]
  elseif on_link and last then
    last.description = note
  elseif id then
    table.insert(drawing:mention(id, drawings.MENTIONED).notes, { text = note, line = drawing.line })
  else
    table.insert(drawing.description, note)
  end
  return at
end

---Ties a note that has an id to a state, if the line is a link between the two.
---@param drawing diagrams.Drawing
---@param line string
---@param floating diagrams.Floating
---@return boolean was_one
local function read_tie(drawing, line, floating)
  local first, second = line:match("^(" .. ID .. ")%s+<?[.-][^%s]*%s+(" .. ID .. ")$")
  local alias = first and (floating[first] and first or floating[second] and second)
  if alias then
    local box = drawing:mention(alias == first and second or first, drawings.MENTIONED)
    table.insert(box.notes, { text = floating[alias].text, line = drawing.line })
    floating[alias].is_tied = true
  end
  return not not alias
end

---@param drawing diagrams.Drawing
---@param line string
---@param macros table<string, string>
local function read_directive(drawing, line, macros)
  local word = line:match "^!(%a*)"
  local name, value = line:match "^!define%s+([%w_]+)%s+(.*)"
  if not name then
    name, value = line:match "^!(%$[%w_]+)%s*%??=%s*(.*)"
  end
  if name then
    macros[name] = value:match '^"([^"]*)"$' or value
  elseif word:find "^include" or word == "import" then
    drawing:note(
      drawing.line,
      "this is not followed (if it holds states, import what `plantuml -preproc` gives)"
    )
  elseif not (word == "theme" or word == "pragma" or line:find "^!define%s+[%w_]+$") then
    drawing:fault(
      drawing.line,
      "'!%s' needs PlantUML's preprocessor (import what `plantuml -preproc` gives)",
      word
    )
  end
end

---@param lines string[]
---@param at integer
---@return integer last the line that closes the braces that this one opens
local function after_braces(lines, at)
  local depth = 0
  for i = at, #lines do
    depth = depth + select(2, lines[i]:gsub("{", "")) - select(2, lines[i]:gsub("}", ""))
    if depth <= 0 then
      return i
    end
  end
  return at
end

---Reads what is neither a state nor an arrow.
---@param drawing diagrams.Drawing
---@param lines string[]
---@param at integer
---@return integer? last its last line, unless it is not understood
local function read_trimming(drawing, lines, at)
  local line = lines[at]
  local word, rest = line:match "^(@?[%a_]*)%s*(.*)"
  word = word:lower()
  local body, last = { rest }, at
  if line:find "^<style>" then
    return (select(2, drawing:block(lines, at, "</style>")))
  elseif word == "skinparam" or word == "sprite" then
    return after_braces(lines, lines[at + 1] == "{" and at + 1 or at)
  elseif
    word == "legend" and (rest == "" or LOOKS[rest:match "^%a*"] or rest:find "^bottom")
    or rest == "" and (word == "title" or word == "header" or word == "footer")
  then
    body, last = drawing:block(lines, at + 1, "^end ?" .. word .. "$")
  end
  if word == "@startuml" then
    drawing.name = rest:match "^%(id=(.*)%)$" or rest:match '^"(.+)"$' or rest ~= "" and rest or nil
  elseif word == "title" then
    drawing.title = shown((table.concat(body, "\n"):gsub("^:", "")))
  elseif word == "legend" or word == "caption" then
    table.insert(drawing.description, shown(table.concat(body, "\n")))
  elseif not (LOOKS[word] or word == "@enduml") then
    return nil
  end
  return last
end

---Whether PlantUML would take a block for a state diagram.
---@param block diagrams.Block
---@return boolean
function M.is_state_diagram(block)
  for _, line in ipairs(block.lines) do
    if
      line:find "^%s*%[%*%]%s*%-"
      or line:find ">%s*%[%*%]"
      or line:find '^%s*[Ss]tate%s+[%w_"\128-\255]'
    then
      return true
    end
  end
  return false
end

---@param drawing diagrams.Drawing
---@param block diagrams.Block
function M.read(drawing, block)
  local lines, macros, floating, at = without_comments(drawing, block), {}, {}, 1
  while lines[at] do
    local line = next(macros) and not lines[at]:find "^['!]" and lines[at]:gsub("%$?[%w_]+", macros)
      or lines[at]
    local word, rest = line:match "^(%a+)%s+(.*)"
    local id, written = line:match("^(" .. ID .. ")%s*:(.*)")
    if not id then
      id, written = line:match '^"([^"]+)"%s*:(.*)'
    end
    drawing.line, lines[at], word = block.offset + at, line, word and word:lower()
    if line == "" or line:find "^'" then
      drawing:comment(line:sub(2))
    elseif line:find "^!" then
      read_directive(drawing, line, macros)
    elseif line == "}" or line:find "^end ?state$" then
      drawing:close()
    elseif line:find "^%-%-+$" or line:find "^||+$" then
      drawing:rule()
    elseif id and id ~= "title" then
      drawing:write(drawing:mention(id, drawings.MENTIONED), shown(written))
    elseif
      not (
        read_tie(drawing, line, floating)
        or read_arrow(drawing, line)
        or word == "state" and read_state(drawing, rest)
      )
    then
      local last = word == "note" and read_note(drawing, lines, at, floating)
        or read_trimming(drawing, lines, at)
      at = last or drawing:unreadable(line) or at
    end
    at = at + 1
  end
  for _, note in ipairs(floating) do
    drawing.description[#drawing.description + 1] = not note.is_tied and note.text or nil
  end
end

return M
