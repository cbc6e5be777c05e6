-- Reads the code that a game model holds, just far enough to wrap it in a function.
local identifiers = require "kit.identifiers"
local remembered = require "kit.remembered"
local style = require("kit.names").style
local syntaxes = require "kit.syntax"

local M = {}

local C_REMARKS = { { "//", "\n" }, { "/*", "*/" } }

---The pattern for the positions where a comment or a literal may start.
local openers = remembered(function(remarks)
  local marks = "\"'"
  for _, remark in ipairs(remarks) do
    marks = marks .. (remark[1]:match "^%p" or ""):gsub(".", "%%%0")
  end
  return "()[" .. marks .. "]"
end)

---@param code string
---@param start integer
---@param remarks string[][]
---@return integer? stop the end of the comment or literal that starts there, if one does
local function end_of(code, start, remarks)
  for _, remark in ipairs(remarks) do
    if code:sub(start, start + #remark[1] - 1) == remark[1] then
      return select(2, code:find(remark[2], start + #remark[1], true)) or #code
    end
  end
  if code:find("^[\"']", start) then
    local stop = start + 1
    while stop < #code and code:byte(stop) ~= code:byte(start) do
      stop = stop + (code:sub(stop, stop) == "\\" and 2 or 1)
    end
    return stop
  end
end

---The code with its comments and literals blanked out, each character in its place.
---@param code string
---@param language? kit.Language by default one like C
---@return string
local function mask(code, language)
  local pieces, from, remarks = {}, 1, language and language.remarks or C_REMARKS
  for start in code:gmatch(openers(remarks)) do
    ---@cast start -string, +integer
    local stop = start >= from and end_of(code, start, remarks)
    if stop then
      pieces[#pieces + 1] = code:sub(from, start - 1) .. (" "):rep(stop - start + 1)
      from = stop + 1
    end
  end
  return table.concat(pieces) .. code:sub(from)
end

M.mask = mask

---Replaces what a pattern matches outside comments and literals.
---@param code string
---@param language kit.Language
---@param pattern string captures the positions of the start and of what follows the end
---@param replacement string
---@return string
local function replace(code, language, pattern, replacement)
  local pieces, from = {}, 1
  for start, after in mask(code, language):gmatch(pattern) do
    pieces[#pieces + 1], from = code:sub(from, start - 1) .. replacement, after
  end
  return table.concat(pieces) .. code:sub(from)
end

---Whether an identifier occurs in code. A sigil before it, as in Perl, is passed over.
---@param code string
---@param word string
---@return boolean
function M.mentions(code, word)
  word = word:match "^[$@]?(.*)"
  local from = word:find "^[%w_]+$" == nil and 1 or code:find(word, 1, true) -- which is much quicker
  return from ~= nil and code:find("%f[%w_]" .. word .. "%f[^%w_]", from) ~= nil
end

---The same, in any case if the language ignores that.
---@param code string
---@param word string
---@param language kit.Language
---@return boolean
function M.uses(code, word, language)
  if language.ignores_case then
    code, word = code:lower(), word:lower()
  end
  return M.mentions(code, word)
end

---The identifiers that code like C's uses, outside its comments and literals, and not as fields.
---@param code string
---@return table<string, true>
function M.reads(code)
  local words, seen = {}, {}
  for path in mask(code):gsub("%->", "."):gmatch "[%w_.]+" do
    if not seen[path] then
      seen[path] = true
      local word = path:match "^[%w_]+"
      if word then
        words[word] = true
      end
    end
  end
  return words
end

---Whether a body reads a parameter by the designer's name for it, where the code has another.
---@param body string
---@param language kit.Language
---@param name string
---@param identifier string
---@return boolean
function M.misnames(body, language, name, identifier)
  if name == identifier or not name:find "^[%a_][%w_]*$" or M.mentions(language.keywords or "", name) then
    return false
  end
  local code = mask(body, language):gsub("%f[.][.][%w_]+", " ") -- fields are not variables
  return M.uses(code, name, language) and not M.uses(code, identifier, language)
end

---@param preamble string
---@return boolean
local function may_have_macros(preamble)
  return (preamble:find "#%s*define" or preamble:find "#%s*include") ~= nil
end

---The names that a job's preamble and bodies use, but for fields.
---@param job kit.Job
---@param language kit.Language
---@return table<string, true>
function M.names(job, language)
  local texts, names = { job.preamble }, identifiers.map(language.ignores_case)
  for _, things in ipairs { job.model.sensors, job.model.actions } do
    for _, thing in ipairs(things) do
      texts[#texts + 1] = thing.bodies and job.body(thing.bodies)
    end
  end
  for _, action in ipairs(job.model.actions) do
    texts[#texts + 1] = action.halts and job.body(action.halts)
  end
  for _, text in ipairs(texts) do
    for name in mask(text, language):gsub("%.[%w_]+", " "):gmatch "[%w_]+" do
      names[name] = true
    end
  end
  return names
end

---What a sensor, an action or a halt needs, going by what its body mentions. One with no body is the game's.
---@param body? string|false
---@param language kit.Language
---@param is_sensor boolean
---@param preamble? string a macro of it may use the game for the body
---@return kit.Effects
function M.effects(body, language, is_sensor, preamble)
  local own = body and mask(body, language) or ""
  local state = M.uses(own, "self", language)
    or M.uses(own, "this", language)
    or M.uses(own, "agent", language)
    or M.uses(body or "", "state", language)
  return {
    needs_game = not body or M.uses(body, "game", language) or may_have_macros(preamble or ""),
    needs_state = state,
    writes = state and not is_sensor,
  }
end

---Whether a function may end with no `return`, since `syntax.status` reads what it gives.
---@param language kit.Language
---@return boolean
local function is_dynamic(language)
  return (language.syntax or {}).status ~= nil and not (language.types or {}).result
end

---The code without the margin and the blank lines that the XML file gave it.
---@param code string
---@return string
function M.trim(code)
  local lines, margin = {}, math.huge
  for line in code:gmatch "([^\r\n]*)\r?\n?" do
    lines[#lines + 1] = line:find "%S" and line:match "^.*%S" or ""
    if #lines > 1 and line:find "%S" then
      margin = math.min(margin, line:find "%S")
    end
  end
  -- A block that opens on the first line is indented on purpose.
  local opens = lines[1] and (lines[1]:find "[:{]$" or lines[1]:find ":%s+#")
  if opens and code:match "\n([ \t]*)%S" and #code:match "\n([ \t]*)%S" + 1 == margin then
    margin = math.min(margin, lines[1]:find "%S")
  end
  for i, line in ipairs(lines) do
    lines[i] = line:sub(i == 1 and line:find "%S" or math.min(margin, #line + 1))
  end
  return table.concat(lines, "\n"):match "^\n*(.*[^\n])" or ""
end

-- A name that follows one of these is being read, and not declared.
local BEFORE_VALUES = identifiers.set("return not and or xor if while until", true)

---@param code string masked
---@param word string
---@return boolean
local function reads_undeclared(code, word)
  local used = false
  for before, after in (" " .. code .. " "):gmatch("()%f[%w_$]" .. word .. "%f[^%w_$]%s*(.)") do
    local previous = code:sub(math.max(1, before - 40), math.max(0, before - 2)):match "(%S*)%s*$"
    if previous:find "[%w_%]>]$" and after:find "[=;,:]" and not BEFORE_VALUES[previous:match "%a*$"] then
      return false -- the body declares its own
    end
    used = used or not previous:find "%.$" and after ~= "("
  end
  return used
end

---Whether a body reads `first`. The plain word counts too, so that a wrong spelling is refused with the right one.
---@param body string
---@param language kit.Language
---@return boolean
local function uses_first(body, language)
  local sigil, word = style(language, "parameter")("first"):match "^(%W*)([%w_]*)"
  if is_dynamic(language) then
    return M.uses(body, word, language) or M.mentions(body, "first")
  end
  local code = mask(body, language)
  code = sigil == "$" and code:gsub("%$", "") or code
  if language.ignores_case then
    code, word = code:lower(), word:lower()
  end
  return reads_undeclared(code, word) or reads_undeclared(code, "first")
end

---The language's own ways to give a function's value, as Lua patterns.
---@param language kit.Language
---@return string word that which leaves the function, such as `return` or `Exit`
---@return string? assignment the start of one that keeps the value, such as `Result :=`, if `tail` is that
local function ways_to_return(language)
  local syntax = syntaxes.of(language.syntax)
  local function whole(word)
    word = not language.ignores_case and word
      or word:gsub("%a", function(letter)
        return "[" .. letter:lower() .. letter:upper() .. "]"
      end)
    return "%f[%w_]" .. word .. "%f[^%w_]"
  end
  local word = syntaxes.fill(syntax["return"], "0"):match "^%s*([%a_][%w_]*)[ (]+0"
  local name, sign = syntaxes.fill(syntax.tail or "%s", "0"):match "^%s*([%a_][%w_]*) *(:?=) *0"
  return whole(word or "return"), name and "%f[%w_.]" .. whole(name) .. "%s*" .. sign .. "%f[^=]"
end

---A masked body, with the word `return` for each of those ways.
---@param body string
---@param language kit.Language
---@return string
local function with_returns(body, language)
  local word, assignment = ways_to_return(language)
  local code = mask(body, language):gsub(word, "return")
  return assignment and code:gsub(assignment, "return ") or code
end

---Whether code names a status, perhaps with the name of its type before it.
---@param code string masked
---@param language kit.Language
---@return boolean
local function names_status(code, language)
  local is_enum = M.mentions(language.enums or "", "status")
  for word in code:upper():gmatch "%u+" do
    word = is_enum and word:match "STATUS(%u+)$" or word
    if word == "RUNNING" or word == "SUCCESS" or word == "FAILURE" then
      return true
    end
  end
  return false
end

---Whether a body ends in an expression that is a status, in a language where that gives its value.
---@param code string masked
---@param language kit.Language
---@return boolean
local function ends_in_status(code, language)
  local syntax = syntaxes.of(language.syntax)
  if not syntax.tail or syntax.tail == syntax["return"] then
    return false
  end
  local outside = code:gsub("%b{}", function(block)
    return (block:gsub("[^;{}]*;", " "))
  end)
  return names_status(outside:match "[^;]*$":gsub("%f[%w_]return%f[^%w_][^}]*", ""), language)
end

---Whether an action's body reads `first`, and whether it returns a status.
---@param body string
---@param language kit.Language
---@return boolean first, boolean result
function M.traits(body, language)
  local code, result = with_returns(body, language), false
  if is_dynamic(language) then
    return uses_first(body, language), M.mentions(code, "return")
  end
  for value in code:gmatch "%f[%w_]return%f[^%w_]([^;]*)" do
    result = result or names_status(value, language)
  end
  return uses_first(body, language), result or ends_in_status(code, language)
end

---Whether the end of a body is plainly within reach: it has only simple statements, and ifs with no else.
---@param code string masked
---@return boolean
local function may_pass(code)
  local outside = ";" .. code:gsub("%b{}", "{}")
  for word in
    ("else while for do loop switch select match try throw goto panic synchronized lock using"):gmatch "%S+"
  do
    if M.mentions(outside, word) then
      return false
    end
  end
  return not outside:find "[;}]%s*{"
end

---The statements of an action that returns a status.
---@param body string
---@param language kit.Language
---@param none string what returning nothing gives
---@return string
function M.with_result(body, language, none)
  if is_dynamic(language) then
    return body
  end
  local syntax, fill = syntaxes.of(language.syntax), syntaxes.fill
  local early = syntax.tail and fill(syntax["return"], none) or ("return %s;"):format(none)
  local has_ends = early:find ";$" -- or else a statement ends with its line
  local word, assignment = ways_to_return(language)
  body = replace(M.trim(body), language, "()" .. word .. (has_ends and "%s*;()" or "() *%f[\n}\0]"), early)
  if assignment then
    return fill(syntax.tail, none) .. "\n" .. body
  end
  local code = with_returns(body, language)
  local last = has_ends and "[;}]%s*return%f[^%w_][^;{}]*;%s*$" or "[;\n] *return%f[^%w_][^\n{}]*%s*$"
  if (";" .. code):find(last) or ends_in_status(code, language) then
    return body
  elseif syntax.tail and may_pass(code) then
    return body .. "\n" .. fill(syntax.tail, none)
  end
  -- Java refuses a statement that cannot be reached, but takes what follows an `if` on trust.
  local opening, indent =
    syntax.tail and fill(syntax["if"], syntax["true"]) or "if (true) {",
    syntax.tail and syntax.indent or "    "
  return ("%s\n%s\n%s\n%s"):format(
    opening,
    body:gsub("[^\n]+", indent .. "%0"),
    syntax.tail and (syntax["end"] or "") or "}",
    syntax.tail and fill(syntax.tail, none) or early
  )
end

---Whether a body has a `return` of its own.
---@param body string
---@param language kit.Language
---@return boolean
function M.returns(body, language)
  return M.mentions(with_returns(body, language), "return")
end

---The statements of a sensor, whose body is an expression unless it has a `return`.
---@param body string
---@param language kit.Language
---@param pattern string the language's return statement
---@return string
function M.sensor(body, language, pattern)
  body = M.trim(body)
  if M.returns(body, language) then
    return body
  end
  local stop = not body:find "^[\"']" and end_of(body, 1, language.remarks or C_REMARKS)
  local rest = stop and body:sub(stop):match "^.?\n(.*)"
  if rest then -- a line break after `return` would end the statement in some languages
    return body:sub(1, #body - #rest) .. M.sensor(rest, language, pattern)
  end
  body = M.trim(replace(body, language, "();()%s*$", ""))
  local commented = mask(body, language):find "%s$" and pattern:find ";$"
  return syntaxes.fill(pattern, commented and body .. "\n" or body)
end

---A sensor's body as an operand for another body, unless it is several statements.
---@param body string
---@param language kit.Language
---@param values table<string, string> what to put in the place of each parameter
---@return string?
function M.expression(body, language, values)
  local pieces, from, remarks = {}, 1, language.remarks or C_REMARKS
  for start in body:gmatch(openers(remarks)) do
    ---@cast start -string, +integer
    local stop = start >= from and end_of(body, start, remarks)
    if stop then
      local is_literal = body:find("^[\"'[]", start)
      pieces[#pieces + 1], from = body:sub(from, is_literal and stop or start - 1), stop + 1
      pieces[#pieces + 1] = not is_literal and " " or nil
    end
  end
  local word = ways_to_return(language)
  local code = (table.concat(pieces) .. body:sub(from)):gsub("^%s*" .. word, ""):match "^%s*(.-)[%s;]*$"
  if M.returns(code, language) or mask(code, language):gsub("%b{}", ""):find ";" then
    return nil
  end
  for name, value in pairs(values) do
    code = replace(code, language, "()%f[%w_.]" .. name:gsub("%p", "%%%0") .. "%f[^%w_]()", value)
  end
  local outside = mask(code, language):gsub("%b()", ""):gsub("%b[]", ""):gsub("%->", ".")
  return outside:find "^[%w_.:]*$" and code or "(" .. code .. ")"
end

---The statement of one lane of a vector sensor, whose body is an expression.
---@param body string
---@param language kit.Language
---@param pattern string the language's return statement
---@param axis string "x", "y" or "z"
---@return string
function M.lane(body, language, pattern, axis)
  body = M.trim(replace(M.trim(body), language, "();()%s*$", ""))
  local commented = mask(body, language):find "%s$"
  return syntaxes.fill(pattern, ("(%s%s).%s"):format(body, commented and "\n" or "", axis))
end

return M
