-- Checks a generator's recipe, and carries out its commands.
local files = require "boceto.host.files"
local numbers = require "boceto.host.numbers"
local scratch = require "boceto.generate.conformance.scratch"
local system = require "boceto.host.system"
local tables = require "boceto.host.tables"
local uv = require "luv"

local M = {}

local SECONDS, SHOWN_LINES = 120, 20

---How to build and run generated code. A command is a program and its arguments.
---@class boceto.Recipe
---@field needs string[] programs that must be on the PATH
---@field optional string[] programs whose commands are left out where they are missing
---@field build string[][]
---@field run string[][] the output of each is compared with the runtime's
---@field seconds number for each command

---@param value any
---@param fits fun(item: any): boolean
---@return boolean
local function is_list(value, fits)
  local count = 0
  for _ in pairs(type(value) == "table" and value or {}) do
    count = count + 1
    if not fits(value[count]) then
      return false
    end
  end
  return type(value) == "table"
end

local function is_word(value)
  return type(value) == "string" and not value:find "[\0-\31\127]"
end

local function is_command(value)
  return is_list(value, is_word) and value[1] ~= nil
end

---@param declared any
---@return boceto.Recipe? recipe with its defaults
---@return string? fault
function M.read(declared)
  if type(declared) ~= "table" then
    return nil, 'it has no recipe (add one: recipe = { needs = { "perl" }, run = { { "perl", "main.pl" } } })'
  end
  local recipe = { needs = {}, optional = {}, build = {}, run = {}, seconds = SECONDS }
  for key, value in pairs(declared) do
    if not recipe[key] then
      return nil, ("a recipe has no '%s' (it has: needs, optional, build, run, seconds)"):format(key)
    end
    recipe[key] = value
  end
  if not (is_list(recipe.needs, is_word) and is_list(recipe.optional, is_word)) then
    return nil, 'the recipe\'s programs are not a list of names (write needs = { "cc" })'
  elseif not (is_list(recipe.build, is_command) and is_list(recipe.run, is_command) and recipe.run[1]) then
    return nil, 'the recipe needs lists of commands, each a list of words (write run = { { "./main" } })'
  elseif type(recipe.seconds) ~= "number" or recipe.seconds <= 0 then
    return nil, "the recipe's seconds are not a number above 0 (give the time that a command may take)"
  end
  return recipe
end

---@param program string
---@return boolean
local function installed(program)
  local folders = program:find "^/" and "/" or os.getenv "PATH" or ""
  for folder in folders:gmatch "[^:]+" do
    local path = files.join(folder, program)
    if files.mode(path) == "file" and uv.fs_access(path, "X") then
      return true
    end
  end
  return false
end

---What of a recipe this machine can do. A program with a relative path is one that the build makes.
---@param recipe boceto.Recipe
---@return boceto.Recipe? possible unless something that it needs is missing
---@return string[] missing
function M.fit(recipe)
  local possible = { needs = recipe.needs, optional = {}, build = {}, run = {}, seconds = recipe.seconds }
  local missing, absent, complete = {}, {}, true
  local function have(program)
    if not (absent[program] or program:find "^[^/]+/" or installed(program)) then
      missing[#missing + 1], absent[program] = program, true
      complete = complete and tables.position(recipe.optional, program) ~= nil
    end
    return not absent[program]
  end
  for _, program in ipairs(recipe.needs) do
    have(program)
  end
  for _, stage in ipairs { "build", "run" } do
    for _, command in ipairs(recipe[stage]) do
      possible[stage][#possible[stage] + 1] = have(command[1]) and command or nil
    end
  end
  return complete and possible.run[1] and possible or nil, missing
end

---Says what was wrong with a command, with the first lines that it printed.
---@param command string[]
---@param fault string
---@param printed string
---@return string
function M.complaint(command, fault, printed)
  local lines = {}
  for line in printed:gmatch "[^\r\n]+" do
    lines[#lines + 1] = #lines < SHOWN_LINES and line:sub(1, 400) or "..."
    if #lines > SHOWN_LINES then
      break
    end
  end
  local shown = printed:find "%S" and ":\n" .. table.concat(lines, "\n") or ""
  return ("%s %s%s"):format(system.command_line(command), fault, shown)
end

---@param command string[]
---@param folder string where it runs
---@param input string the path of its standard input
---@param seconds number
---@return string output, string errors
---@return string? fault how it ended, unless well
---@return string? how the same in a word
function M.execute(command, folder, input, seconds)
  local ended = system.execute(command, folder, input, seconds)
  local how, number = ended.how, ended.number
  scratch.heed_interruption()
  local faults = {
    exit = number ~= 0 and "exited with status " .. number or nil,
    signal = "was ended by signal " .. number,
    time = ("was stopped after %s s"):format(numbers.show(seconds, "%g")),
    output = "was stopped for printing without end",
  }
  return ended.output, ended.errors, faults[how], how
end

return M
