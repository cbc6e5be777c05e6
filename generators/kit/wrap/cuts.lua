-- Finds the places where a line of code may break.

local M = {}

-- The lower its rank, the sooner a line breaks there. A comma's is 1.
local RANKS = {}
for rank, words in ipairs { "", "|| or", "&& and", "== != ~= === !== < <= > >=", "+ - .. |", "* /" } do
  for word in words:gmatch "%S+" do
    RANKS[word] = rank
  end
end
local LEVEL = 10 -- what being inside a bracket adds
local LAST_RESORT = 10000 -- the rank of the place after an opening bracket or an "="

M.COMMA, M.LEVEL = 1, LEVEL

local REMARKS = { ["//"] = true, ["#"] = true, ["--"] = true }

---A place where a line may break.
---@class kit.Cut
---@field stop integer the last character before it
---@field start integer the first one after it
---@field rank integer
---@field packs? boolean it is passed over while the line has room
---@field outside? boolean no round bracket is around it; in GDScript, a square one does not join lines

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
function M.of(line, before)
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

return M
