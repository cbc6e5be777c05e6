-- Breaks a line of code that is too long, at its outermost commas and operators.
local cuts_in = require("kit.wrap.cuts").of
local stack = require "kit.wrap.stack"

local TAB = 4

---@param text string
---@return integer
local function columns(text)
  return (utf8.len(text) or #text) + select(2, text:gsub("\t", "")) * (TAB - 1)
end

---@class kit.Wrapping
---@field line string
---@field cuts kit.Cut[]
---@field room integer the columns that the first line has
---@field hang string what each level of breaking adds to the margin
---@field lines string[]
---@field is_outside? boolean it has broken where no bracket is around

---Adds the lines for the text between two cuts.
---@param self kit.Wrapping
---@param first integer the cut before it
---@param last integer the cut after it
---@param margin string that of its first line
---@param hung string that of any others
local function lay_out(self, first, last, margin, hung)
  local line, cuts = self.line, self.cuts
  local function fits(from, to)
    return columns(margin .. line:sub(cuts[from].start, cuts[to].stop)) <= self.room
  end
  local rank, chosen = math.huge, {}
  for i = first + 1, fits(first, last) and first or last - 1 do
    if cuts[i].rank < rank then
      rank, chosen = cuts[i].rank, {}
    end
    chosen[#chosen + 1] = cuts[i].rank == rank and i or nil
  end
  if not chosen[1] then
    return table.insert(self.lines, margin .. line:sub(cuts[first].start, cuts[last].stop))
  end
  chosen[#chosen + 1] = last
  for k, i in ipairs(chosen) do
    if i == last or not (cuts[i].packs and fits(first, chosen[k + 1])) then
      self.is_outside = self.is_outside or cuts[i].outside
      lay_out(self, first, i, margin, hung .. self.hang)
      first, margin = i, hung
    end
  end
end

---@param line string
---@param syntax table<string, any>
---@param room integer
---@param hang string
---@param inside? boolean break only inside brackets
---@return kit.Wrapping
local function wrapping(line, syntax, room, hang, inside)
  local cuts = { { start = 1 } }
  for _, cut in ipairs(cuts_in(line, syntax.breaks == "before")) do
    cuts[#cuts + 1] = not (inside and cut.outside) and cut or nil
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
  local free = wrapping(line, syntax, room, hang)
  if syntax.wrapped == "%s" or not free.is_outside then
    return free.lines
  end
  local from, to = line:reverse():find((expression or ""):reverse(), 1, true)
  if expression and from then
    line = line:sub(1, -to - 1) .. syntax.wrapped:format(expression) .. line:sub(#line - from + 2)
  end
  return wrapping(line, syntax, room, hang, true).lines
end
