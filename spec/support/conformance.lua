-- What every target's spec asks of it: it("conforms", conformance.check "lua"), and likewise `lint`.
local boceto = require "boceto"
local support = require "spec.support"
local tables = require "boceto.host.tables"

local M = {}

-- The lowering is common to all, so most languages need only enough cases to test their spelling.
local THOROUGH, FULL_COUNT, COUNT = os.getenv "BOCETO_THOROUGH" == "1", 200, 30
local COUNTS, LARGE = { lua = FULL_COUNT }, { lua = true, java = true, c = true }

local EXAMPLES = { "soccerbots", "ctf", "stealth" }

-- What begins a comment or an attribute that turns a warning off.
local SUPPRESSIONS = {
  "luacheck:",
  "@diagnostic",
  "eslint-disable",
  "@ts-",
  "noqa",
  "type: ignore",
  "pylint:",
  "@SuppressWarnings",
  "#pragma warning",
  "diagnostic ignored",
  "NOLINT",
  "nolint",
  "[allow(",
  "warning-ignore",
  "warnings-disable",
}

---Where a target's random cases begin, so that together the targets try many.
---@param name string
---@return integer
local function seed_of(name)
  local sum = 0
  for i = 1, COUNTS[name] == FULL_COUNT and 0 or #name do
    sum = (sum * 31 + name:byte(i)) % 1000
  end
  return sum * FULL_COUNT + 1
end

---Returns a spec's body: the fixed cases and some random ones pass, with no refusal and no program
---missing. Tag the spec `#plain`, unless it has only a handful of cases.
---@param name string
---@param arguments? string[] more for the command, such as { "--set", "log=true" }
---@param options? { cwd: string?, env: table?, count: integer? } `count` is of the random cases
---@return function
function M.check(name, arguments, options)
  return function()
    local how = setmetatable({ timeout = 600 }, { __index = options })
    local count = how.count or THOROUGH and FULL_COUNT or COUNTS[name] or COUNT
    local argv = { "generator", "test", name, "--count", tostring(count), "--seed", tostring(seed_of(name)) }
    argv[#argv + 1] = not (THOROUGH or LARGE[name]) and "--no-large" or nil
    local result = support.boceto(tables.append(argv, arguments or {}), how)
    local passed = tonumber(result.stdout:match ": passed: (%d+) behaviours")
    local whole = not (result.stdout:find "\n  refused " or result.stdout:find "\n  not installed")
    if result.status ~= 0 or not passed or passed <= count or not whole then
      error(result.stdout .. result.stderr, 0)
    end
  end
end

---Fails on a line that turns a warning off, unless the manual gives that very line.
---@param files table<string, string>
local function expect_no_suppression(files)
  local manual = support.read(support.root .. "/docs/targets/README.md")
  for _, path in ipairs(tables.keys(files)) do
    for _, mark in ipairs(SUPPRESSIONS) do
      for line in files[path]:find(mark, 1, true) and files[path]:gmatch "%S[^\n]*" or function() end do
        if line:find(mark, 1, true) and not manual:find("`" .. line .. "`", 1, true) then
          error(("%s: docs/targets/README.md does not list the suppression `%s`"):format(path, line), 0)
        end
      end
    end
  end
end

---Returns a spec's body: linters pass the code for all the behaviours of the examples. Each example has a
---folder of its name. In a command, a word such as "*.c" stands for all the files that end so.
---@param target string
---@param commands string[][]
---@param options? { set: table?, files: table<string, string>?, each: boolean? } the generator's options, files
---that the linters need, and whether those and the commands are for each example's folder, not the one around them
---@return function
function M.lint(target, commands, options)
  options = options or {}
  return function()
    local projects = {}
    for i, example in ipairs(EXAMPLES) do
      local repo <close> = assert(boceto.open(support.copy(support.root .. "/repositories/" .. example)))
      local names = tables.map(assert(repo:list()), function(entry)
        return entry.name
      end)
      local generated, at = assert(repo:generate(target, names, options.set)), options.each and i or 1
      expect_no_suppression(generated)
      projects[at] = projects[at] or {}
      for path, text in pairs(generated) do
        projects[at][options.each and path or example .. "/" .. path] = text
      end
    end
    for _, files in ipairs(projects) do
      local paths = tables.keys(files)
      local how = { cwd = support.temp_folder(tables.copy(options.files or {}, files)), timeout = 300 }
      for _, command in ipairs(commands) do
        local argv = {}
        for _, word in ipairs(command) do
          local ending, count = word:match "^%*(%..+)", #argv
          for _, path in ipairs(ending and paths or { word }) do
            argv[#argv + 1] = (not ending or path:sub(-#ending) == ending) and path or nil
          end
          assert(#argv > count, "no file is " .. word)
        end
        support.output(argv, how)
      end
    end
  end
end

return M
