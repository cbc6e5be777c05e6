-- Takes apart a label: `1. event, other [guard] / effect`.
local text = require "text"

local M = {}

---@class diagrams.Trigger
---@field name string
---@field fields string[] the names in its brackets
---@field after? string the event that it passes on

---@class diagrams.Label
---@field order? number StateSmith's
---@field hooks table<"entry"|"exit"|"do", true?>
---@field triggers diagrams.Trigger[]
---@field timers string[] the conditions of any `after` among its triggers
---@field guards string[] all must hold
---@field effects string[]
---@field otherwise? boolean it says `else`
---@field words string what came before its guard and its effect
---@field is_broken? boolean its `[` is never closed
---@field suffix? "stays"|"inside"

local OTHERWISE = text.set "else otherwise"
-- stylua: ignore
local HOOKS = {
  entry = "entry", enter = "entry", onentry = "entry", onenter = "entry", exit = "exit", onexit = "exit",
  ["do"] = "do", during = "do",
}
-- stylua: ignore
local UNITS = {
  ms = 1, msec = 1, millisecond = 1, s = 1000, sec = 1000, second = 1000, m = 60000, min = 60000, minute = 60000,
  h = 3600000, hr = 3600000, hour = 3600000, day = 86400000,
}
local BEFORE_TIME, AFTER_TIME = text.set "after wait timeout", text.set "later elapsed passed pass timeout"

---@param word string
---@return ("entry"|"exit"|"do")?
local function hook_of(word)
  return HOOKS[word:lower():gsub("^on[ _]", "on")]
end

---The milliseconds of `3 seconds`, `1 min 30 s` or `half a second`.
---@param words string
---@return number?
local function duration_of(words)
  local total, at = 0, 1
  words = words:lower():gsub("^half an? ", "0.5 "):gsub("^an? ", "1 "):gsub("^one ", "1 ")
  repeat
    local amount, unit, after = words:match("^%s*([%d.]+)[%s,]*(%a+)[%s,.]*()", at)
    local factor = tonumber(amount or "") and (UNITS[unit] or UNITS[unit:gsub("s$", "")])
    if not factor then
      return nil
    end
    total, at = total + tonumber(amount) * factor, words:match("^and ()", after) or after
  until at > #words
  return total < math.huge and total or nil
end

---The condition of `after(2 s)`, `2 seconds` and their like.
---@param words string
---@return string?
local function timer_of(words)
  local inner = words:match "^[Aa]fter%s*%((.*)%)$" or words:match "^[Aa]fter%s+(%d.*)"
  local amount, unit = (inner or ""):match "^%s*(%d+%.?%d*)[%s,]*(%a*)%s*$"
  local first, last = words:lower():match "^%a+", words:lower():match "^.*%s(%a+)$"
  local span = inner
    or BEFORE_TIME[first] and words:sub(#first + 1):gsub("^[%s(]+", ""):gsub("%)$", "")
    or AFTER_TIME[last] and words:sub(1, -#last - 1)
    or not words:find "^[%d.]+%s*m$" and words -- which may be metres
  local duration = unit == "" and tonumber(amount) or span and duration_of(span)
  if duration then
    return ("elapsed() >= %.14g"):format(duration)
  end
  return inner and words:find "%)$" and not amount and ("elapsed() >= (%s)"):format(inner) or nil
end

---@param label diagrams.Label
---@param words string
---@param own boolean
---@param on_arrow? boolean
local function read_triggers(label, words, own, on_arrow)
  local condition = not own and (words:match "^[Ww]hen%s*(%b())$" or words:match "^[Ii]f%f[%s(](.*)")
  local mask = text.mask(words)
  condition = condition
    or not own
      and (mask:find "[<>=]" or mask:find "^!" or mask:find "&&" or mask:find "≤" or mask:find "≥")
      and (words:match "^[Ww]hen%s+(.*)" or words)
  if condition then
    label.words = ""
    return table.insert(label.guards, 1, text.trim(condition))
  end
  words = text.match(words, "^%(()~*()%)$") or words
  for _, listed in ipairs(text.split(words, own and "," or "[,|]", own)) do
    for _, word in ipairs(own and { listed } or text.split(listed, " or ")) do
      local called, fields = text.match(word, "^()[^%s(]+()%s*%(()~*()%)$")
      local name, is_quoted = text.unquote(called or word)
      local hook = not is_quoted and (not on_arrow or name:lower() == "do") and hook_of(name)
      local timer = not (own or is_quoted) and timer_of(word)
      if timer then
        table.insert(label.timers, timer)
      elseif hook then
        label.hooks[hook] = true
      elseif not is_quoted and OTHERWISE[name:lower()] and not own then
        label.otherwise = true
      else
        local trigger = { name = is_quoted and name or name:match '^"(.+)"$' or name, fields = {} }
        for i, field in ipairs(text.split(fields or "", ",")) do
          trigger.fields[i] = field:match("^(" .. text.NAME .. ")%s*:")
            or field:match("^%a[%w_]*%s+(" .. text.NAME .. ")$")
            or field:match("^" .. text.NAME .. "$")
          if not trigger.fields[i] then -- they are values, which tell one event from another
            trigger = { name = word, fields = {} }
            break
          end
        end
        table.insert(label.triggers, trigger)
      end
    end
  end
end

---@param written string
---@param own? boolean Boceto wrote it
---@param on_arrow? boolean there, `entry` and `exit` are ordinary events
---@return diagrams.Label
function M.read(written, own, on_arrow)
  own = own and true or false
  local label = { hooks = {}, triggers = {}, timers = {}, guards = {}, effects = {} }
  local order, rest = written:match "^(%d+%.?%d*)%.%s+(.*)"
  if order and not own then
    label.order, written = tonumber(order), rest
  end
  label.suffix = own and ((" " .. written):match " %((stays)%)$" or (" " .. written):match " %((inside)%)$")
    or nil
  written = label.suffix and written:sub(1, -#label.suffix - 3) or written
  local mask, is_balanced = text.mask(written, own)
  local slash = mask:find("/", 1, true) or #written + 1
  local head = written:sub(1, slash - 1)
  label.effects[1] = written:find("%S", slash + 1) and text.trim(written:sub(slash + 1)) or nil
  local words = {}
  local from = 1
  for first, last in mask:sub(1, slash - 1):gmatch "()%[~*%]()" do
    local guard = text.trim(head:sub(first + 1, last - 2))
    words[#words + 1], from = head:sub(from, first - 1), last
    if OTHERWISE[guard:lower()] and not own then
      label.otherwise = true
    elseif guard ~= "" then
      table.insert(label.guards, guard)
    end
  end
  words[#words + 1] = head:sub(from)
  label.words = own and text.trim(table.concat(words, " "))
    or text.flatten((table.concat(words, " "):gsub(";%s*$", "")))
  label.is_broken = not is_balanced and mask:find "%[~*$" ~= nil
  read_triggers(label, label.words, own, on_arrow)
  return label
end

---The labels of an arrow: one for its events, and one for each timer, which is a guard to us.
---@param written string
---@param own boolean
---@return diagrams.Label[]
function M.on_arrow(written, own)
  local found, pieces = {}, own and {} or M.several(written)
  for _, piece in ipairs(pieces[2] and pieces or { written }) do
    local label = M.read(piece, own, true)
    found[#found + 1] = (label.triggers[1] or not label.timers[1]) and label or nil
    for _, timer in ipairs(label.timers) do
      local timed = M.read(piece, own, true)
      table.insert(timed.guards, 1, timer)
      found[#found + 1], timed.triggers = timed, {}
    end
  end
  return found
end

---Parts a text that has a behaviour on each of several lines. Other line breaks only wrap.
---@param written string
---@return string[]
function M.several(written)
  local pieces, has_slash = {}, false
  for _, line in ipairs(text.split(written, "\n")) do
    local mask = text.mask(line)
    local is_start = mask:find "^[%w_]+%s*/" or mask:find "^[%w_]*%s*%[~*%]%s*/"
    if pieces[1] and not (is_start and (has_slash or hook_of(line:match "^[%w_]*"))) then
      pieces[#pieces] = pieces[#pieces] .. "\n" .. line
    else
      pieces[#pieces + 1], has_slash = line, false
    end
    has_slash = has_slash or mask:find "/" ~= nil
  end
  return pieces
end

---The label in a line of a state, unless that is prose.
---@param line string
---@param own? boolean
---@return diagrams.Label?
function M.in_box(line, own)
  local word, rest = line:match "^([%a_ ]+):%s*(%S.*)"
  line = word and hook_of(text.trim(word)) and word .. " / " .. rest or line
  local label, mask = M.read(line, own), text.mask(line, own)
  local is_spaced = mask:find "%s/" or mask:find "/%s"
  local looks_like_code = label.guards[1] or (label.effects[1] or ""):find "[(;=+]"
  local is_word = not text.mask(label.words):gsub(",%s+", ","):find "%s"
  for _, timer in ipairs(label.timers) do
    table.insert(label.guards, 1, timer)
  end
  return mask:find "/"
      and (own or next(label.hooks) or is_word and (is_spaced or looks_like_code) or is_spaced and looks_like_code)
      and label
    or nil
end

return M
