-- The debugger's prompt.
local cli = require "cli"
local failure = require "boceto.tools.failure"
local show = require "cli.debugging.show"
local tables = require "boceto.tools.tables"
local terminal = require "cli.terminal"
local verbs = require "cli.debugging.verbs"

local M = {}

local SYNONYMS =
  { exit = "quit", next = "step", n = "step", where = "stack", bt = "stack", variables = "blackboard" }

---@param word string
---@return cli.Verb?
local function find(word)
  word = SYNONYMS[word:lower()] or word:lower()
  for _, verb in ipairs(verbs) do
    if verb.name == word or verb.short == word then
      return verb
    end
  end
end

---@param session cli.Debugging
---@return string[] names, string[][] help
local function available(session)
  local names, rows = { "help" }, {}
  for _, verb in ipairs(verbs) do
    if (verb.only or session.mode) == session.mode then
      names[#names + 1] = verb.name
      rows[#rows + 1] =
        { verb.name .. (verb.short and ", " .. verb.short or "") .. " " .. (verb.takes or ""), verb.does }
    end
  end
  return names, rows
end

---Names may hold spaces, so the word to complete is the longest end of the line that begins one.
---@param session cli.Debugging
---@param before string
---@return string[]?, string?
local function complete(session, before)
  local word, rest = before:match "^%s*(%S+)%s+(.*)$"
  if not word then
    return (available(session))
  end
  local verb = find(word)
  local words = verb and verb.words and (verb.only or session.mode) == session.mode and verb.words(session)
    or {}
  for start in (" " .. rest):gmatch "()[%s,(>]" do
    local ending = rest:sub(start)
    for _, candidate in ipairs(words) do
      if candidate:sub(1, #ending) == ending then
        return words, ending
      end
    end
  end
end

---@param session cli.Debugging
---@param line string
local function obey(session, line)
  local word, text = line:match "^%s*(%S+)%s*(.-)%s*$"
  local verb, names, rows = find(word), available(session)
  if word == "help" or word == "?" then
    return cli.table(rows)
  end
  verb = cli.check(verb, ("no command '%s'%s"):format(word, failure.hint(word, names, "try 'help'")))
  local lack = verb.only == "log" and "needs a log (start with --log FILE)"
    or "needs sensors and variables, which a log does not hold (start without --log)"
  cli.check(tables.position(names, verb.name), ("'%s' %s"):format(verb.name, lack))
  cli.check(verb.takes or text == "", ("'%s' takes nothing after it (try 'help')"):format(verb.name))
  verb.run(session.run, text, session)
end

---Runs a line, and reports what goes wrong with it.
---@param session cli.Debugging
---@param line string
---@param place string put before a message
---@return boolean ok
function M.perform(session, line, place)
  local ok, fault = terminal.interruptible(obey, nil, session, line)
  if fault == "interrupted" then
    show.line("\ninterrupted at tick %d", session.run.position)
  elseif not ok and failure.is_stop(fault) then
    cli.warn(place .. fault.message)
  elseif not ok then
    error(fault, 0)
  end
  return ok
end

---Reads and obeys lines to the end of the input. From a pipe, the first that fails ends it.
---@param session cli.Debugging
---@return integer status
function M.converse(session)
  local number, again = 0, nil
  local options = {
    history = "debug",
    complete = function(before)
      return complete(session, before)
    end,
  }
  while not session.done do
    local line, reason = terminal.read(("%s %d> "):format(session.run.name, session.run.position), options)
    if reason == "end" then
      break
    end
    number, line = number + 1, line and not line:find "%S" and again or line
    local word = line and line:match "^%s*([^#%s]%S*)"
    again = terminal.interactive and word and (find(word) or {}).repeats and line or nil
    local place = terminal.interactive and "" or ("standard input:%d: "):format(number)
    if line and word and not M.perform(session, line, place) and not terminal.interactive then
      return 1
    end
  end
  return 0
end

return M
