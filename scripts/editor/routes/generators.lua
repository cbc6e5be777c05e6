-- Lists the generators, and reads and writes a repository's own.
local failure = require "boceto.tools.failure"
local files = require "boceto.tools.files"
local json = require "boceto.tools.json"
local scripts = require "boceto.tools.scripts"
local strings = require "boceto.tools.strings"
local tables = require "boceto.tools.tables"

local check = failure.check

local M = {
  slow = { list = true },
  on_files = true,
  needs = { source = "name", create = "name", save = "name text base" },
}

local STARTER = [[
-- A generator returns text by path, and Boceto writes the files.
-- `job` has the game `model`, the `behaviours` and the `options`.
return {
  description = "Lists each behaviour's states",
  options = {
    bullet = { type = "string", default = "-", description = "Starts each line" },
  },
  generate = function(job)
    local lines = {}
    for _, behaviour in ipairs(job.behaviours) do
      lines[#lines + 1] = behaviour.name
      for _, state in ipairs(behaviour.states) do
        lines[#lines + 1] = job.options.bullet .. " " .. (state.name or state.id)
      end
    end
    return { ["states.txt"] = table.concat(lines, "\n") .. "\n" }
  end,
}
]]

---The file of one of the repository's generators, relative to the repository.
---@param repo boceto.Repository
---@param name string
---@return string file
local function file_of(repo, name)
  local script = check(scripts.find("generators", name, repo))
  if script.origin ~= "repository" then
    failure.stop(("'%s' is not this repository's (make a new generator that extends it)"):format(name))
  end
  return "generators/" .. script.name .. (script.folder and "/init.lua" or ".lua")
end

---The text keeps its line ends, and any conflict markers, which can be resolved here.
---@param repo boceto.Repository
---@param file string
---@return string text, string bytes
local function read(repo, file)
  local set = files.changes(repo.path) -- staged only to read it, with the care over links that writing takes
  set:remove(file)
  check(set:pending())
  local bytes = assert(set.staged[1].previous)
  local _, message, code, fault = strings.of_file(bytes, file)
  if fault and not fault.conflict then
    failure.stop(message, code)
  end
  return (strings.decode(bytes)), bytes
end

---@param repo boceto.Repository
---@param file string
---@param text string
---@param expected string|false
---@return { file: string, text: string }
local function write(repo, file, text, expected)
  local set = files.changes(repo.path)
  set:write(file, text, expected)
  check(set:commit())
  return { file = file, text = text }
end

---@param repo boceto.Repository
---@return table[]
function M.list(repo)
  return tables.map(repo:generators(), function(generator)
    return {
      name = generator.name,
      description = generator.description,
      own = generator.origin == "repository",
      options = json.object(generator.options),
    }
  end)
end

---@param repo boceto.Repository
---@param params { name: string }
function M.source(repo, params)
  local file = file_of(repo, params.name)
  return { file = file, text = (read(repo, file)) }
end

---@param repo boceto.Repository
---@param params { name: string }
function M.create(repo, params)
  check(scripts.check_new("generators", params.name, repo))
  return write(repo, "generators/" .. params.name .. ".lua", STARTER, false)
end

---Replaces a generator's text, if its file still holds `base`.
---@param repo boceto.Repository
---@param params { name: string, text: string, base: string }
function M.save(repo, params)
  local file = file_of(repo, params.name)
  local text, bytes = read(repo, file)
  return write(repo, file, params.text, text == params.base and bytes or params.base)
end

return M
