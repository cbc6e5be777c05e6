-- What may come next on a command line, found from the commands' own parsers.
local commands = require "cli.commands"
local layout = require "boceto.tools.layout"
local library = require "boceto.tools.library"
local scripts = require "boceto.tools.scripts"
local store = require "boceto.tools.store"
local tables = require "boceto.tools.tables"

local M = {}

-- What an argument takes if it does not say, by what --help calls its value.
local BY_LABEL = {
  name = "behaviour",
  behaviour = "behaviour",
  generator = "generator",
  target = "generator",
  file = "file",
  folder = "file",
  output = "file",
  repository = "file",
  script = "file",
  sketch = "file",
}

---@param list { name: string }[]
---@return string[]
local function names_of(list)
  return tables.map(list, function(item)
    return item.name
  end)
end

---@param kind string "generator", "declared", "actuator", or a kind of `repo:uses`
---@param folder? string
---@return string[]
local function names(kind, folder)
  folder = folder or layout.locate "."
  local repo <close> = folder and store.open(folder) or nil
  if kind == "generator" then
    return names_of(scripts.list("generators", repo))
  elseif not repo then
    return {}
  end
  return library.declared(repo, kind ~= "declared" and kind or nil)
end

---@param element? table an argument or an option of argparse
---@param given table<string, string> the values so far, by the names of their arguments and options
---@return string[] words, boolean with_files
local function values(element, given)
  if not element or element._choices then
    return element and element._choices or {}, false
  end
  local label = type(element._argname) == "string" and element._argname or element._name
  local kinds = element.completes or BY_LABEL[label:lower():match "%a+"]
  kinds = kinds == "declared" and given.kind or kinds
  local found, with_files = {}, false
  for _, kind in ipairs(type(kinds) == "table" and kinds or { kinds }) do
    with_files = with_files or kind == "file"
    for _, name in ipairs(kind ~= "file" and names(kind, given.C) or {}) do
      found[#found + 1] = name
    end
  end
  return found, with_files
end

---@param elements table[] options or subcommands
---@param word string
---@return table?
local function called(elements, word)
  for _, element in ipairs(elements) do
    if tables.position(element._aliases, word) then
      return element
    end
  end
end

---@param elements table[] options or subcommands
---@return string[]
local function spellings(elements)
  local found = {}
  for _, element in ipairs(elements) do
    for _, alias in ipairs(not element._hidden and element._public_aliases or {}) do
      found[#found + 1] = alias
    end
  end
  return found
end

---@param parser table
---@param words string[] after the command's name
---@param given table<string, string>
---@param has_rest? boolean
---@return string[] words, boolean with_files
local function within(parser, words, given, has_rest)
  local position, taken, pending, options_ended = 1, 0, nil, false
  for i = 1, #words - 1 do
    local word, argument = words[i], parser._arguments[position]
    if pending then
      given[pending._name:match "[^-].*"], pending = word, nil
    elseif word == "--" and not options_ended then
      options_ended = true
    elseif word:find "^%-." and not options_ended then
      local option = called(parser._options, word)
      local name, value = word:match "^%-%-([^=]+)=(.*)"
      pending = option and option._minargs > 0 and option or nil
      given[name or "C"] = value or word:match "^%-C(.+)" or given.C
    elseif has_rest then
      return {}, true
    elseif argument then
      given[argument._name], taken = word, taken + 1
      if taken == argument._maxargs then
        position, taken = position + 1, 0
      end
    elseif called(parser._commands, word) then
      return within(assert(called(parser._commands, word)), table.move(words, i + 1, #words, 1, {}), given)
    end
  end
  local typed = words[#words]
  if pending then
    return values(pending, given)
  elseif typed:find "^%-" and not options_ended then
    local joined = typed:match "^(%-%-[^=]+)="
    if joined then
      return values(called(parser._options, joined), given)
    end
    return spellings(parser._options), false
  elseif not parser._arguments[position] then
    return spellings(parser._commands), false
  end
  return values(parser._arguments[position], given)
end

---All that fits in the place of the last word, whatever it begins with.
---@param words string[] after the program's name; the last is being typed
---@return string[] words, boolean with_files
function M.candidates(words)
  local at, given = 1, {}
  while at < #words and (words[at]:find "^%-" or words[at] == "help") do
    if words[at] == "-C" and at + 1 == #words then
      return {}, true
    end
    given.C = words[at] == "-C" and words[at + 1] or words[at]:match "^%-C(.+)" or given.C
    at = at + (words[at] == "-C" and 2 or 1)
  end
  if at >= #words then
    local is_option = (words[at] or ""):find "^%-"
    return is_option and { "-C", "--help", "--version" } or names_of(scripts.list "commands"), false
  end
  local script = scripts.find("commands", words[at])
  local command = script and commands.load(script)
  if not command then
    return {}, false
  end
  return within(
    commands.parser(words[at], command),
    table.move(words, at + 1, #words, 1, {}),
    given,
    command.rest
  )
end

return M
