-- Compares and merges lists of values: the lines of a text, or the items of a list.
local tables = require "boceto.host.tables"

local M = {}

local MOST_EDITS = 1000 -- beyond which all between the first difference and the last is one change

---Myers's search for the fewest insertions and removals, between a common start and a common end.
---@param old any[]
---@param new any[]
---@param skip integer the length of that start
---@param n integer how many of `old` follow it
---@param m integer and of `new`
---@param found table<integer, integer> gains the matches
local function search(old, new, skip, n, m, found)
  local rounds = { [-1] = { [1] = 0 } }
  local function comes_from(d, k)
    local last = rounds[d - 1]
    local is_down = k == -d or k ~= d and last[k - 1] < last[k + 1]
    return is_down and k + 1 or k - 1, is_down and last[k + 1] or last[k - 1] + 1
  end
  for d = 0, math.min(n + m, MOST_EDITS) do
    rounds[d] = {}
    for k = -d, d, 2 do
      local _, x = comes_from(d, k)
      while x < n and x - k < m and old[skip + x + 1] == new[skip + x - k + 1] do
        x = x + 1
      end
      rounds[d][k] = x
      if x >= n and x - k >= m then
        local diagonal = k
        for back = d, 0, -1 do
          local previous, start = comes_from(back, diagonal)
          for i = start + 1, rounds[back][diagonal] do
            found[skip + i] = skip + i - diagonal
          end
          diagonal = previous
        end
        return
      end
    end
  end
end

---The longest run of values that two lists have in one order.
---@param old any[]
---@param new any[]
---@return table<integer, integer> positions in `new`, by those in `old`
function M.matches(old, new)
  local found, skip, n, m = {}, 0, #old, #new
  while skip < n and skip < m and old[skip + 1] == new[skip + 1] do
    skip = skip + 1
    found[skip] = skip
  end
  while n > skip and m > skip and old[n] == new[m] do
    found[n], n, m = m, n - 1, m - 1
  end
  if n > skip and m > skip then
    search(old, new, skip, n - skip, m - skip, found)
  end
  return found
end

---A stretch that the two sides changed in different ways.
---@class boceto.Clash
---@field base any[]
---@field ours any[]
---@field theirs any[]
---@field starts table<boceto.MergeSide, integer> how many values precede it

---What a side changed: the values after `from` and up to `to` became `growth` more.
---@param base any[]
---@param list any[]
---@param side boceto.MergeSide
---@return { from: integer, to: integer, growth: integer, side: boceto.MergeSide }[]
local function hunks(base, list, side)
  local found, matches, i, j = {}, M.matches(base, list), 0, 0
  matches[#base + 1] = #list + 1
  for at = 1, #base + 1 do
    local match = matches[at]
    if match and (at > i + 1 or match > j + 1) then
      found[#found + 1] = { from = i, to = at - 1, growth = match - j - (at - i), side = side }
    end
    i, j = match and at or i, match or j
  end
  return found
end

---Makes both sides' changes to a list. Changes that only touch do not clash.
---@param base any[]
---@param ours any[]
---@param theirs any[]
---@param settle? fun(clash: boceto.Clash): any[]? gives the values to put there
---@return any[]? merged nil if a clash was not settled
function M.merge(base, ours, theirs, settle)
  local all = tables.append(hunks(base, ours, "ours"), hunks(base, theirs, "theirs"))
  table.sort(all, function(a, b)
    return a.from < b.from or a.from == b.from and (a.to < b.to or a.to == b.to and a.side < b.side)
  end)
  local merged, done, shift, i = {}, 0, { ours = 0, theirs = 0 }, 1
  while all[i] do
    local from, to = all[i].from, all[i].to
    local starts = { ours = from + shift.ours, theirs = from + shift.theirs }
    repeat
      local hunk = all[i]
      to, shift[hunk.side], i = math.max(to, hunk.to), shift[hunk.side] + hunk.growth, i + 1
    until not (all[i] and (all[i].from < to or all[i].to == from))
    local old = table.move(base, from + 1, to, 1, {})
    local left = table.move(ours, starts.ours + 1, to + shift.ours, 1, {})
    local right = table.move(theirs, starts.theirs + 1, to + shift.theirs, 1, {})
    local chosen = M.same(left, old) and right
      or (M.same(right, old) or M.same(left, right)) and left
      or settle and settle { base = old, ours = left, theirs = right, starts = starts }
    if not chosen then
      return nil
    end
    tables.append(table.move(base, done + 1, from, #merged + 1, merged), chosen)
    done = to
  end
  return table.move(base, done + 1, #base, #merged + 1, merged)
end

---Whether two lists hold the very same values.
---@param a any[]
---@param b any[]
---@return boolean
function M.same(a, b)
  for i = 1, math.max(#a, #b) do
    if not rawequal(a[i], b[i]) then
      return false
    end
  end
  return true
end

---All the matches of a pattern.
---@param text string
---@param pattern string
---@return string[]
function M.split(text, pattern)
  local pieces = {}
  for piece in text:gmatch(pattern) do
    pieces[#pieces + 1] = piece
  end
  return pieces
end

---Merges three texts by their lines.
---@param base string
---@param ours string
---@param theirs string
---@param settle? fun(clash: boceto.Clash): string[]?
---@return string?
function M.merge_lines(base, ours, theirs, settle)
  local function lines(text)
    return M.split(text .. "\n", "(.-)\n")
  end
  local merged = M.merge(lines(base), lines(ours), lines(theirs), settle)
  return merged and table.concat(merged, "\n")
end

return M
