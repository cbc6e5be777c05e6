-- The functions that stand in for operators whose meaning differs between languages.
local expressions = require "kit.printer.expressions"
local fill = require("kit.syntax").fill
local names = require "kit.names"

---A function of the numbers `a` and `b`, for `%`, `min` or `max`. That for `round down` takes only `a`.
---@class kit.Helper
---@field name string its identifier
---@field parameters string those, declared, as in a method
---@field value string|false an expression, if the language has `choose` or the helper needs none
---@field body string|false statements that give the same, if the language has `tail`

---Statements that give `b` if the test holds, and else `a`.
---@param syntax table<string, any>
---@param test string
---@param a string
---@param b string
---@return string
local function either(syntax, test, a, b)
  local function give(name)
    return fill(syntax.tail, name)
  end
  local lines = { fill(syntax["if"], test), syntax.indent .. give(b) }
  if syntax.tail == syntax["return"] then
    lines[#lines + 1] = syntax["end"] or nil
    lines[#lines + 1] = give(a)
  else
    table.move({ syntax["else"], syntax.indent .. give(a), syntax["end"] or nil }, 1, 3, 3, lines)
  end
  return table.concat(lines, "\n")
end

---@param self kit.UnitContext
---@return kit.Helper[]
return function(self)
  local syntax, helpers = self.spelling.syntax or {}, {}
  local zero = syntax.integers and " + 0.0" or "" -- a floor that is an integer has lost the sign of -0
  local style = syntax["local"] and names.style(self.language, "local") or tostring
  local a, b = style "a", style "b"
  local function declared(name)
    local type = self.sorts:type { type = "number" }
    return type and fill(syntax.parameter, type, name, "number", { name = name, changes = false }) or name
  end
  for _, op in ipairs { "%", "min", "max", syntax["round down"] ~= syntax.floor and "round down" or nil } do
    local name = self.program.uses[op] and syntax[op] and fill(syntax[op], "a", "b"):match "([%w_]+)%("
    local value, body
    if name and op == "%" then
      local quotient = fill(syntax["/"], a, b)
      local whole = expressions.fitted(
        syntax.floor,
        { quotient },
        { quotient:find(a .. " ", 1, true) == 1 and "/" or nil }
      )
      value = ("%s - %s%s"):format(a, fill(syntax.product or syntax["*"], whole, b), zero)
    elseif name and op == "round down" then
      value = fill(syntax.choose, a .. " == 0", a, fill(syntax.floor, a) .. zero)
    elseif name then
      local test = b .. (op == "min" and " < " or " > ") .. a
      value, body =
        syntax.choose and fill(syntax.choose, test, b, a), syntax.tail and either(syntax, test, a, b)
    end
    body = body or value and syntax.tail and fill(syntax.tail, value)
    local parameters = name
      and declared(a) .. (op == "round down" and "" or self.syntax.separator .. declared(b))
    helpers[#helpers + 1] = name
        and { name = name, parameters = parameters, value = value, body = body or false }
      or nil
  end
  return helpers
end
