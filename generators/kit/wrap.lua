-- Breaks a line of code that is too long, at its outermost commas and operators.

local TAB = 4

-- The lower its rank, the sooner a line breaks there. A comma's is 1.
local RANKS = {}
for rank, words in ipairs { "", "|| or", "&& and", "== != ~= === !== < <= > >=", "+ - ..", "* /" } do
  for word in words:gmatch "%S+" do
    RANKS[word] = rank
  end
end
local LEVEL = 10 -- what being inside a bracket adds
local LAST_RESORT = 10000 -- the rank of the place after an opening bracket or an "="

local REMARKS = { ["//"] = true, ["#"] = true, ["--"] = true }

---A place where a line may break.
---@class kit.Cut
---@field stop integer the last character before it
---@field start integer the first one after it
---@field rank integer
---@field packs? boolean it is passed over while the line has room
---@field outside? boolean no round bracket is around it; in GDScript, a square one does not join lines

---@param text string
---@return integer
local function columns(text)
  return (utf8.len(text) or #text) + select(2, text:gsub("\t", "")) * (TAB - 1)
end

---@param line string
---@param at integer where a literal opens
---@return integer where it closes
local function end_of_literal(line, at)
  local quote = line:byte(at)
  repeat
    at = at + (line:sub(at, at) == "\\" and 2 or 1)
  until at >= #line or line:byte(at) == quote
  return at
end

---@param line string
---@param before boolean an operator begins the next line
---@return kit.Cut[]
local function cuts_in(line, before)
  local cuts, depth, round, at = {}, 0, 0, 0
  local function add(stop, start, rank, packs)
    cuts[#cuts + 1] =
      { stop = stop, start = start, rank = rank + depth * LEVEL, packs = packs, outside = round == 0 }
  end
  while at < #line do
    at = line:find("[ \"',()%[%]]", at + 1) or #line + 1
    local mark = line:sub(at, at)
    local word = mark == " " and line:match("^(%S+) ", at + 1)
    if REMARKS[word] then
      break
    elseif RANKS[word] or word == "=" then
      local stop = before and word ~= "=" and at - 1 or at + #word
      add(stop, stop + 2, RANKS[word] or LAST_RESORT, (RANKS[word] or LAST_RESORT) > RANKS["and"])
    elseif mark == '"' or mark == "'" then
      at = end_of_literal(line, at)
    elseif mark == "," and line:find("^ ", at + 1) then
      add(at, at + 2, 1, true)
    elseif mark == "(" or mark == "[" then
      depth, round = depth + 1, round + (mark == "(" and 1 or 0)
      if mark == "(" and not line:find("^%)", at + 1) then
        add(at, at + 1, LAST_RESORT)
      end
    elseif mark == ")" or mark == "]" then
      depth, round = depth - 1, round - (mark == ")" and 1 or 0)
    end
  end
  return cuts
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
  if columns(line) <= room then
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
