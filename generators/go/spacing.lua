-- Spaces and indents the kit's statements as gofmt does: the deeper an operator stands, the tighter it is.

-- What is below 1 only separates expressions.
local RANKS = { [";"] = -2, ["="] = -1, [":="] = -1, ["+="] = -1, ["-="] = -1, ["/="] = -1, [","] = 0 }
for rank, words in ipairs { "||", "&&", "== != < <= > >=", "+ -", "* /" } do
  for word in words:gmatch "%S+" do
    RANKS[word] = rank
  end
end
local SUM, PRODUCT = 4, 5

---@param text string
---@return string
local function blank(text)
  return ("_"):rep(#text)
end

---@param text string
---@return { rank: integer, from: integer, to: integer }? loosest the last of them, with the spaces around it
---@return table<integer, true> ranks of all the operators outside brackets
local function operators(text)
  local outside, loosest, ranks = text:gsub("%b()", blank):gsub("%b[]", blank), nil, {}
  for from, word, to in outside:gmatch "() ?([-+*/<>=!:&|,;]+)%s+()" do
    local rank = RANKS[word]
    ranks[rank or -1] = true
    if rank and (not loosest or rank <= loosest.rank) then
      loosest = { rank = rank, from = from, to = to }
    end
  end
  return loosest, ranks
end

---@param text string
---@param depth integer
---@param margin string that of the line on which it begins
---@return string
local function spaced(text, depth, margin)
  local op, ranks = operators(text)
  if not op then
    local head, opening = text:match "^(.-)([(%[])"
    if not head then
      return text
    end
    local group = text:match(opening == "(" and "%b()" or "%b[]", #head + 1)
    local inside = group:sub(2, -2)
    local is_deeper = opening == "[" or select(2, operators(inside))[0]
    local inner = is_deeper and depth + 1 or head:find "[%w_]$" and depth or math.max(1, depth - 1)
    local rest = spaced(text:sub(#head + #group + 1), depth, margin)
    return head .. opening .. spaced(inside, inner, margin) .. group:sub(-1) .. rest
  end
  local left, gap, right = text:sub(1, op.from - 1), text:sub(op.from, op.to - 1), text:sub(op.to)
  local step, before = op.rank > 0 and 1 or 0, operators(left)
  local has_signs = op.rank == SUM and text:gsub("%b()", blank):find "%- %-"
  local tightest = (has_signs or depth == 1 and ranks[SUM]) and PRODUCT or depth > 1 and SUM or math.huge
  local is_broken = gap:find "\n" or op.rank == 0 and left:find ",\n"
  local hang = is_broken and margin .. "\t" or margin
  gap = gap:gsub(op.rank >= tightest and " " or "^$", ""):gsub("\n\t*", "\n" .. hang)
  left = spaced(left, before and before.rank == op.rank and depth or depth + step, margin)
  return left .. gap .. spaced(right, depth + step, hang)
end

---@param body string
---@return string
return function(body)
  local literals, count = {}, 0
  local function hide(text)
    literals[#literals + 1] = text
    return "\1"
  end
  body = body:gsub("[^\n]+", function(line)
    return line:find "^%s*//" and hide(line) or line:gsub('".*"', hide)
  end)
  local joined = body:gsub("( [-+*/<>=!:&|]+)\n", "%1\r"):gsub("([,(])\n", "%1\r")
  body = joined:gsub("(\t*)([^\n]+)", function(margin, statement)
    return margin .. spaced(statement:gsub("\r", "\n"), 1, margin)
  end)
  return (body:gsub("\1", function()
    count = count + 1
    return literals[count]
  end))
end
