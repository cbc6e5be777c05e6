-- Breaks a line of code that is too long, at its outermost commas and operators.
local cuts_in = require("kit.wrap.cuts").of
local stack = require "kit.wrap.stack"

local TAB = 4

---@param text string
---@return integer
local function columns(text)
  local tabs = text:find("\t", 1, true) and select(2, text:gsub("\t", "")) or 0
  return (utf8.len(text) or #text) + tabs * (TAB - 1)
end

---@class kit.Wrapping
---@field line string
---@field cuts kit.Cut[]
---@field room integer the columns that the first line has
---@field hang string what each level of breaking adds to the margin
---@field lines string[]
---@field is_outside? boolean it has broken where no bracket is around

---@param self kit.Wrapping
---@param first integer
---@param last integer
---@param margin string
---@return string line the text between two cuts, after the margin
local function part(self, first, last, margin)
  return margin .. self.line:sub(self.cuts[first].start, self.cuts[last].stop)
end

---Adds the lines for the text between two cuts.
---@param self kit.Wrapping
---@param first integer the cut before it
---@param last integer the cut after it
---@param margin string that of its first line
---@param hung string that of any others
local function lay_out(self, first, last, margin, hung)
  local cuts, whole = self.cuts, part(self, first, last, margin)
  if last == first + 1 or columns(whole) <= self.room then
    return table.insert(self.lines, whole)
  end
  local rank, chosen = math.huge, {}
  for i = first + 1, last - 1 do
    rank = cuts[i].rank < rank and cuts[i].rank or rank
  end
  for i = first + 1, last - 1 do
    if cuts[i].rank == rank then
      chosen[#chosen + 1] = i
    end
  end
  chosen[#chosen + 1] = last
  for k, i in ipairs(chosen) do
    if
      i == last or not (cuts[i].packs and columns(part(self, first, chosen[k + 1], margin)) <= self.room)
    then
      self.is_outside = self.is_outside or cuts[i].outside
      lay_out(self, first, i, margin, hung .. self.hang)
      first, margin = i, hung
    end
  end
end

---@param line string
---@param all kit.Cut[] those of the line
---@param room integer
---@param hang string
---@param inside? boolean break only inside brackets
---@return kit.Wrapping
local function wrapping(line, all, room, hang, inside)
  local cuts = { { start = 1 } }
  for i = 1, #all do
    cuts[#cuts + 1] = not (inside and all[i].outside) and all[i] or nil
  end
  cuts[#cuts + 1] = { stop = #line }
  local self = { line = line, cuts = cuts, room = room, hang = hang, lines = {} }
  lay_out(self, 1, #cuts, "", hang)
  return self
end

---The line as several, with no margin before the first. One that has no place to break stays long.
---@param line string
---@param syntax table<string, any> it has a `width`
---@param margin string what will stand before each line, besides the syntax's `margin`
---@param expression? string the one in the line that `wrapped` may put brackets around
---@param opens? boolean a block follows, from which the lines must stand out
---@return string[]
return function(line, syntax, margin, expression, opens)
  local room = syntax.width - syntax.margin - columns(margin)
  local stacked = syntax.stacks and stack(line, room, syntax)
  if stacked then
    return stacked
  elseif columns(line) <= room then
    return { line }
  end
  local hang = syntax.hang or syntax.indent:rep(opens and 2 or 1)
  local cuts = cuts_in(line, syntax.breaks == "before")
  local free = wrapping(line, cuts, room, hang)
  if syntax.wrapped == "%s" or not free.is_outside then
    return free.lines
  end
  local from, to = line:reverse():find((expression or ""):reverse(), 1, true)
  if expression and from then
    line = line:sub(1, -to - 1) .. syntax.wrapped:format(expression) .. line:sub(#line - from + 2)
    cuts = cuts_in(line, syntax.breaks == "before")
  end
  return wrapping(line, cuts, room, hang, true).lines
end
