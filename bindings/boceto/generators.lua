-- Lists generators, runs one in a sandbox, and writes what it returns.
local changes = require "boceto.changes"
local core = require "boceto.core"
local failure = require "boceto.failure"
local files = require "boceto.files"
local lfs = require "lfs"
local sandbox = require "boceto.sandbox"
local scripts = require "boceto.scripts"
local tables = require "boceto.tables"

---@class boceto.Repository
local Repository = require("boceto.repository").Repository

local M = {}

local KIT = "kit" -- it sits among the generators, and is not one

---@class boceto.Generator: boceto.Script
---@field description? string
---@field extends? string
---@field options table<string, kit.Option> with those that it inherits
---@field problem? string why it cannot be loaded

---@param repo? boceto.Repository
---@return boceto.Script[] found, table<string, string> paths by name
local function available(repo)
  local found, paths = {}, {}
  for _, script in ipairs(scripts.list("generators", repo)) do
    if script.name ~= KIT then
      found[#found + 1], paths[script.name] = script, script.path
    end
  end
  return found, paths
end

---@param box boceto.Sandbox
---@param name string
---@param paths table<string, string>
---@return table? declared, string? message, string? code
local function describe(box, name, paths)
  local ok, declared, code = box:call(assert(box:require "kit.generator").describe, name, paths)
  if not ok then
    return nil, declared, code
  end
  return declared
end

---Every generator, by name. One that is broken has a `problem`.
---@param repo? boceto.Repository
---@return boceto.Generator[]
function M.list(repo)
  local found, paths = available(repo)
  return tables.map(found, function(script)
    local box <close> = sandbox.new { scripts = found }
    local declared, message = describe(box, script.name, paths)
    local generator = script --[[@as boceto.Generator]]
    declared = declared or {}
    generator.description, generator.extends = declared.description, declared.extends
    generator.options, generator.problem = declared.options or {}, message
    return generator
  end)
end

local WORDS = { ["true"] = true, ["false"] = false }

-- Each gives the value of its type that a value, or its text, stands for.
local READERS = {
  string = function(value)
    return type(value) == "string" and value or nil
  end,
  number = tonumber,
  integer = function(value)
    return math.tointeger(tonumber(value))
  end,
  boolean = function(value)
    return WORDS[tostring(value):match("^%s*(.-)%s*$"):lower()]
  end,
}

---@param target string
---@param declared? table<string, kit.Option> a generator that declares none takes any
---@param given table<string, any>
---@return table<string, any>? options, string? message, string? code
local function settle_options(target, declared, given)
  if not declared then
    return given
  end
  local options, known = {}, tables.keys(declared)
  for _, name in ipairs(known) do
    options[name] = declared[name].default
  end
  for _, name in ipairs(tables.keys(given)) do
    if not declared[name] then
      local hint =
        failure.hint(name, known, known[1] and "it has: " .. table.concat(known, ", ") or "it has none")
      return nil, ("%s has no option '%s'%s"):format(target, name, hint), "unknown"
    end
    local wanted = declared[name].type
    options[name] = READERS[wanted](given[name])
    if options[name] == nil then
      local advice = wanted == "boolean" and "true or false"
        or wanted == "integer" and "a whole number"
        or "a " .. wanted
      return nil,
        ("the option '%s' of %s cannot be '%s' (give %s)"):format(name, target, given[name], advice),
        "type"
    end
  end
  return options
end

---A behaviour that is named twice is one table. Each is checked before any script sees it.
---@param repo boceto.Repository
---@param names (string|boceto.Behaviour)[]
---@return boceto.Behaviour[]? behaviours, string? message, string? code
local function behaviours_named(repo, names)
  local behaviours, by_name = {}, {}
  for i, name in ipairs(names) do
    local plan, message, code = repo:plan(name, "storing")
    if not plan then
      return nil, message, code
    end
    local behaviour = type(name) == "string" and assert(repo:get(name)) or name
    local key = type(name) == "string" and behaviour.name or name
    by_name[key] = by_name[key] or behaviour
    behaviours[i] = by_name[key]
  end
  return behaviours
end

---A plan for a script, whose sensors and actions say where they are declared.
---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@return boceto.Plan? plan, string? message, string? code
local function described_plan(repo, behaviour)
  local linked, message, code = repo:plan(behaviour)
  if not linked then
    return nil, message, code
  end
  local plan = linked:describe()
  for _, list in ipairs { "sensors", "actions" } do
    local lines = {}
    for _, declared in ipairs(repo.model[list]) do
      lines[declared.name] = core.lines[declared]
    end
    for _, used in ipairs(plan[list]) do
      used.file, used.line = core.files[repo.model], lines[used.name]
    end
  end
  return plan
end

---@param path any
---@param generated table
---@return string? fault
local function fault_in_file(path, generated)
  if type(path) ~= "string" or type(generated[path]) ~= "string" then
    return ("it returned a %s under the key '%s' (return text by path)"):format(type(generated[path]), path)
  end
  for part, after in (path .. "/"):gmatch "([^/]*)/()" do
    if part == "" or part == "." or part == ".." or part:find "[%c\\]" then
      return ("'%s' is not a plain path inside the output folder (return one such as src/a.txt)"):format(path)
    elseif after <= #path and generated[path:sub(1, after - 2)] then
      return ("'%s' is both a file and a folder (rename one)"):format(path:sub(1, after - 2))
    end
  end
end

---@param generated any
---@return string? fault
local function fault_in_output(generated)
  if type(generated) ~= "table" then
    return "generate returned no files (return a table of text by path)"
  end
  local bytes, faults = 0, {}
  for path, text in pairs(generated) do
    faults[#faults + 1] = fault_in_file(path, generated)
    bytes = bytes + (type(text) == "string" and #text or 0)
  end
  table.sort(faults)
  if bytes > sandbox.budgets.memory then
    return ("it returned more than %d bytes (generate less at a time)"):format(sandbox.budgets.memory)
  end
  return faults[1]
end

---Runs a generator, and writes nothing.
---
---    local files = assert(repo:generate("sbtournament", { "Center" }, { package = "red" }))
---    assert(repo:write_generated(files))
---@param target string the generator's name
---@param names string|(string|boceto.Behaviour)[] behaviours, or their names
---@param options? table<string, any> the generator's; text is read as the type that it declares
---@return table<string, string>? files text by relative path
---@return string? message, string? code
function Repository:generate(target, names, options)
  names = type(names) == "string" and { names } or names
  failure.expect("the target", target, "string")
  failure.expect("the names", names, "table")
  failure.expect("the options", options, "table?")
  local found, paths = available(self)
  if not paths[target] then
    local known = tables.keys(paths)
    local hint = failure.hint(target, known, "there are: " .. table.concat(known, ", "))
    return nil, ("no generator '%s'%s"):format(target, hint), "unknown"
  end

  local box <close> = sandbox.new { scripts = found }
  local job = { model = self.model }
  local declared, message, code = describe(box, target, paths)
  if declared then
    job.options, message, code = settle_options(target, declared.options, options or {})
  end
  if job.options then
    job.behaviours, message, code = behaviours_named(self, names --[[@as table]])
  end
  if not job.behaviours then
    return nil, message, code
  end

  local ok, generated, reason = box:call(
    assert(box:require "kit.generator").run,
    target,
    paths,
    job,
    function(wanted)
      return described_plan(self, job.behaviours[wanted] or wanted)
    end
  )
  if not ok then
    return nil, generated, reason
  elseif not generated and type(reason) == "string" then
    return nil, ("%s: %s"):format(target, reason), "invalid"
  end
  local fault = fault_in_output(generated)
  if fault then
    return nil, ("%s: %s"):format(paths[target], fault), "script"
  end
  return generated
end

---Writes generated files: all or none, leaving alone those that would not change.
---@param generated table<string, string>
---@param folder? string by default the repository's generated/
---@return string[]? paths of all the files, sorted
---@return string[]|string|nil changed those that were written, or the message
---@return string? code
function Repository:write_generated(generated, folder)
  failure.expect("the files", generated, "table")
  failure.expect("the folder", folder, "string?")
  if folder == "" then
    return nil, "the output folder has no name (use '.' for the current one)", "invalid"
  elseif not folder then
    folder = files.join(self.path, "generated")
    -- The link would have come with the repository, and may lead anywhere.
    if lfs.symlinkattributes(folder, "mode") == "link" then
      return nil, folder .. ": is a link (remove it, or name the output folder yourself)", "invalid"
    end
  end
  local set = changes.new(folder)
  local paths = tables.map(tables.keys(generated), function(name)
    set:write(name, generated[name])
    return files.join(folder, name)
  end)
  local changed, message, code = set:commit()
  return changed and paths, changed or message, code
end

---The generators that this repository can use, by name.
---@return boceto.Generator[]
function Repository:generators()
  return M.list(self)
end

return M
