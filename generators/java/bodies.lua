-- Reads the Java that a game model holds, just far enough to wrap it in a method.
local M = {}

---The code with its comments and literals blanked out, each character in its place.
---@param code string
---@return string
local function mask(code)
  local pieces, from = {}, 1
  for start in code:gmatch "()[/\"']" do
    ---@cast start -string, +integer
    local stop
    if start < from then
      stop = nil
    elseif code:find("^//", start) then
      stop = code:find("\n", start, true) or #code
    elseif code:find("^/%*", start) then
      stop = select(2, code:find("*/", start + 2, true)) or #code
    elseif code:find("^[\"']", start) then
      stop = start + 1
      while stop < #code and code:byte(stop) ~= code:byte(start) do
        stop = stop + (code:sub(stop, stop) == "\\" and 2 or 1)
      end
    end
    if stop then
      pieces[#pieces + 1] = code:sub(from, start - 1) .. (" "):rep(stop - start + 1)
      from = stop + 1
    end
  end
  return table.concat(pieces) .. code:sub(from)
end

---Replaces what a pattern matches outside comments and literals.
---@param code string
---@param pattern string captures the positions of the start and of what follows the end
---@param replacement string
---@return string
local function replace(code, pattern, replacement)
  local pieces, from = {}, 1
  for start, after in mask(code):gmatch(pattern) do
    pieces[#pieces + 1], from = code:sub(from, start - 1) .. replacement, after
  end
  return table.concat(pieces) .. code:sub(from)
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
  for i, line in ipairs(lines) do
    lines[i] = line:sub(i == 1 and line:find "%S" or math.min(margin, #line + 1))
  end
  return table.concat(lines, "\n"):match "^\n*(.*[^\n])" or ""
end

---@param code string masked
---@return boolean
local function uses_first(code)
  local used = false
  for before, after in (" " .. code .. " "):gmatch "()%f[%w_$]first%f[^%w_$]%s*(.)" do
    local previous = code:sub(math.max(1, before - 40), math.max(0, before - 2)):match "(%S*)%s*$"
    if previous:find "[%w_%]>]$" and after:find "[=;,:]" and not previous:find "return$" then
      return false -- the body declares its own
    end
    used = used or not previous:find "%.$" and after ~= "("
  end
  return used
end

---Whether an action's body reads `first`, and whether it returns a status.
---@param body string
---@return boolean first, boolean result
function M.traits(body)
  local code, result = mask(body), false
  for value in code:gmatch "%f[%w_]return%f[^%w_]([^;]*)" do
    for word in value:gmatch "[%w_.]+" do
      result = result or word == "RUNNING" or word == "SUCCESS" or word == "FAILURE"
    end
  end
  return uses_first(code), result
end

---The statements of an action that returns a status. Returning nothing gives NONE.
---@param body string
---@return string
function M.with_result(body)
  body = replace(M.trim(body), "()%f[%w_]return%s*;()", "return NONE;")
  if (";" .. mask(body)):find "[;}]%s*return%f[^%w_][^;{}]*;%s*$" then
    return body
  end
  -- Java refuses a statement that cannot be reached, but takes what follows an `if` on trust.
  return ("if (true) {\n%s\n}\nreturn NONE;"):format((body:gsub("[^\n]+", "    %0")))
end

---The statements of a sensor, whose body is an expression unless it has a `return`.
---@param body string
---@return string
function M.sensor(body)
  body = M.trim(body)
  local code = mask(body)
  if code:find "%f[%w_]return%f[^%w_]" then
    return body
  end
  body = M.trim(replace(body, "();()%s*$", ""))
  return "return " .. body .. (mask(body):find "%s$" and "\n;" or ";")
end

return M
