-- Lays out a line as rustfmt does: a long list has a line for each item, and a long test has its brace below it.
local cuts = require "kit.wrap.cuts"

---Cuts a text at its commas, or else before the operators that bind least, outside any brackets.
---@param text string
---@return string[] pieces, kit.Cut? cut one of those that were taken
local function pieces_of(text)
  local all, least, pieces, start = cuts.of(text, true), nil, {}, 1
  for _, cut in ipairs(all) do
    least = cut.rank < (least and least.rank or cuts.LEVEL) and cut or least
  end
  for _, cut in ipairs(all) do
    if least and cut.rank == least.rank then
      pieces[#pieces + 1], start = text:sub(start, cut.stop), cut.start
    end
  end
  pieces[#pieces + 1] = text:sub(start)
  return pieces, least
end

---@param text string
---@param widest integer
---@return boolean is_wide whether a list of arguments in it is wider than that
local function has_wide_list(text, widest)
  for list in text:gmatch "%b()" do
    local inside = list:sub(2, -2)
    local _, cut = pieces_of(inside)
    if #inside > widest and (cut and cut.rank == cuts.COMMA or has_wide_list(inside, widest)) then
      return true
    end
  end
  return false
end

---@param line string
---@param room integer
---@param syntax table<string, any> its `stacks` is the width of the widest list that stays on one line
---@return string[]? lines none for a line that needs no breaking, or has a shape that is not known here
return function(line, room, syntax)
  local lines, step = {}, syntax.indent
  local function fits(text)
    return #text <= room and not has_wide_list(text, syntax.stacks)
  end

  ---Adds the lines of an expression, with what goes before and after it.
  local function add(margin, before, text, after)
    local pieces, cut = pieces_of(text)
    local opening, list = text:match "^([^(]*%()(.*)%)$"
    if fits(margin .. before .. text .. after) or not (cut or opening and text:find "^[^(]*%b()$") then
      lines[#lines + 1] = margin .. before .. text .. after
    elseif cut then
      for i, piece in ipairs(pieces) do
        local operator, operand = piece:match(i == 1 and "^()(.*)" or "^(%S+ )(.*)")
        local ending = i == #pieces and after or ""
        if i == 1 then
          add(margin, before, operand, ending)
        elseif lines[#lines] == margin .. ")" then
          add(margin, table.remove(lines):sub(#margin + 1) .. " " .. operator, operand, ending)
        else
          add(margin .. step, operator, operand, ending)
        end
      end
    else
      pieces, cut = pieces_of(list)
      local is_alone = opening:find "[%w_]%($" and fits(margin .. step .. list .. ",")
      if not (cut and cut.rank == cuts.COMMA) and is_alone then
        pieces = { list }
      elseif not (cut and cut.rank == cuts.COMMA) then
        return add(margin, before .. opening, list, ")" .. after)
      end
      lines[#lines + 1] = margin .. before .. opening
      for _, item in ipairs(pieces) do
        add(margin .. step, "", (item:gsub(",$", "")), ",")
      end
      lines[#lines + 1] = margin .. ")" .. after
    end
  end

  local pattern, guard = line:match "^(.-) if (.*) => {$"
  if fits(line) or line:find "[\"']" or line:find "//" or line:find "=>" and not guard then
    return nil
  end
  local keyword, test = line:match "^(.-%f[%w_]if )(.*) {$"
  if not keyword then
    keyword, test = line:match "^(while )(.*) {$"
  end
  local opening, parameters, closing = line:match "^([%w ]*fn [%w_]+%()(.*)(%)[^()]*)$"
  local target, value, ending = line:match "^([^{]- [-+*/]?=) ([^{}]-)(;)$"
  local receiver, method = line:match "^([^ ].*%])(%.[%w_]+%b();)$"
  if guard then
    lines[1] = pattern
    add(step, "if ", guard, " =>")
    lines[#lines + 1] = "{"
  elseif opening then
    if #line <= room then
      return nil
    end
    lines[1] = opening
    for _, parameter in ipairs((pieces_of(parameters))) do
      lines[#lines + 1] = step .. parameter:gsub(",$", "") .. ","
    end
    lines[#lines + 1] = closing
  elseif keyword then
    add("", keyword, test, "")
    local is_closed = lines[#lines]:find "^%)+$"
    lines[#lines + (is_closed and 0 or 1)] = is_closed and lines[#lines] .. " {" or "{"
  elseif receiver and not target then
    lines = { receiver, step .. method }
  elseif target and fits(step .. value .. ending) then
    lines = { target, step .. value .. ending }
  elseif target then
    add("", target .. " ", value, ending)
  elseif not line:find "[{}]" then
    add("", "", line:match "^(.-)(;?)$")
  end
  for _, text in ipairs(lines) do
    if #text > room then
      return nil
    end
  end
  return lines[1] and lines
end
