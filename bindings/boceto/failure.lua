-- Messages of the form "file:line: what is wrong (what to do)", and checks of arguments.
local core = require "boceto.core"

local M = {}

---The way out of a mistyped name: " (did you mean 'X'?)", else " (OTHERWISE)", else nothing.
---@param wrong string
---@param candidates string[]
---@param otherwise? string
---@return string
function M.hint(wrong, candidates, otherwise)
  local guess = core.guess(wrong, candidates)
  local advice = guess and ("did you mean '%s'?"):format(guess) or otherwise
  return advice and (" (%s)"):format(advice) or ""
end

---"file:line: " for a behaviour or game model, or for one of its parts; less if less is known.
---@param whole table
---@param part? table
---@return string
function M.place(whole, part)
  local file, line = core.files[whole], core.lines[part or whole] or core.lines[whole]
  if not file then
    return ""
  end
  return line and ("%s:%d: "):format(file, line) or file .. ": "
end

---Why a file of a later format is refused, in the words that the core has for XML.
---@param found number|string
---@param known number|string
---@return string
function M.newer(found, known)
  local text = "the file is in format version %s, and this Boceto reads version %s (update Boceto)"
  return text:format(found, known)
end

---Blames the caller's caller unless the argument has that type. A final "?" allows nil.
---@param name string
---@param value any
---@param wanted string such as "string" or "table?"
function M.expect(name, value, wanted)
  local kind, optional = wanted:match "^(%a+)(%??)$"
  if type(value) ~= kind and not (value == nil and optional == "?") then
    error(("%s must be a %s, not %s"):format(name, kind, type(value)), 3)
  end
end

---Blames the caller's caller for an option that is not known. Returns the options, or {} for nil.
---@generic T: table
---@param options? T
---@param known string[]
---@return T
function M.options(options, known)
  if options ~= nil and type(options) ~= "table" then
    error("the options must be a table, not " .. type(options), 3)
  end
  local allowed = {}
  for _, name in ipairs(known) do
    allowed[name] = true
  end
  for key in pairs(options or {}) do
    if not allowed[key] then
      local name = tostring(key)
      error(("no option '%s'%s"):format(name, M.hint(name, known, "use " .. table.concat(known, ", "))), 3)
    end
  end
  return options or {}
end

return M
