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

local byte = string.byte
local SPACE, CLOSING, BACKSLASH = byte(" )\\", 1, 3)

-- The first bytes of all those words.
local INITIALS = {}
for _, words in ipairs { RANKS, REMARKS } do
  for word in pairs(words) do
    INITIALS[byte(word)] = true
  end
end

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
  local quote = byte(line, at)
  repeat
    at = at + (byte(line, at) == BACKSLASH and 2 or 1)
  until at >= #line or byte(line, at) == quote
  return at
end

---@param line string
---@param before boolean an operator begins the next line
---@return kit.Cut[]
function M.of(line, before)
  local cuts, depth, round, skipped = {}, 0, 0, 0
  local function add(stop, start, rank, packs)
    cuts[#cuts + 1] =
      { stop = stop, start = start, rank = rank + depth * LEVEL, packs = packs, outside = round == 0 }
  end
  for at, mark in line:gmatch "()([ \"',()%[%]])" do
    ---@cast at -string, +integer
    if at > skipped then
      local following = byte(line, at + 1)
      if mark == " " then
        local word = INITIALS[following] and line:match("^(%S+) ", at + 1)
        local rank = RANKS[word] or word == "=" and LAST_RESORT
        if REMARKS[word] then
          break
        elseif rank then
          local stop = before and word ~= "=" and at - 1 or at + #word
          add(stop, stop + 2, rank, rank > RANKS["and"])
        end
      elseif mark == "," then
        if following == SPACE then
          add(at, at + 2, 1, true)
        end
      elseif mark == "(" or mark == "[" then
        depth, round = depth + 1, round + (mark == "(" and 1 or 0)
        if mark == "(" and following ~= CLOSING then
          add(at, at + 1, LAST_RESORT)
        end
      elseif mark == ")" or mark == "]" then
        depth, round = depth - 1, round - (mark == ")" and 1 or 0)
      else
        skipped = end_of_literal(line, at)
      end
    end
  end
  return cuts
end

return M
