-- Escapes only what a diagram tool would take for markup, so that the source of a diagram stays readable.

---@class kit.Escapes
---@field special string[] patterns, each of which captures the position of a character to escape
---@field entity fun(character: string): string
---@field line_break string

local ALWAYS = { "()%c", "^() ", "() $", "()\u{85}", "()\u{2028}", "()\u{2029}" }

---@param line string
---@param escapes kit.Escapes
---@return string
local function escape_line(line, escapes)
  local marked = {}
  for _, patterns in ipairs { ALWAYS, escapes.special } do
    for _, pattern in ipairs(patterns) do
      local first, _, at = line:find(pattern)
      while first do
        marked[at] = true
        if pattern:sub(1, 1) == "^" then
          break
        end
        first, _, at = line:find(pattern, first + 1) -- matches may overlap
      end
    end
  end
  return (
    line:gsub("()(" .. utf8.charpattern .. ")", function(at, character)
      return marked[at] and escapes.entity(character)
    end)
  )
end

---@param text string
---@param escapes kit.Escapes
---@return string
return function(text, escapes)
  local lines = {}
  for line in (text .. "\n"):gmatch "([^\n]*)\n" do
    lines[#lines + 1] = escape_line(line, escapes)
  end
  return table.concat(lines, escapes.line_break)
end
