-- Lists the generators, and reads and writes a repository's own.
local changes = require "boceto.changes"
local json = require "boceto.json"
local scripts = require "boceto.scripts"
local tables = require "boceto.tables"

local M = {
  slow = { list = true },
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
---@param name any
---@return string? file, string? message, string? code
local function file_of(repo, name)
  local script, message, code = scripts.find("generators", tostring(name), repo)
  if not script then
    return nil, message, code
  elseif script.origin ~= "repository" then
    return nil,
      ("'%s' is not this repository's (make a new generator that extends it)"):format(name),
      "invalid"
  end
  return "generators/" .. script.name .. (script.folder and "/init.lua" or ".lua")
end

---@param repo boceto.Repository
---@param file string
---@param text string
---@param expected string|false
---@return table? source, string? message, string? code
local function write(repo, file, text, expected)
  local set = changes.new(repo.path)
  set:write(file, text, expected)
  local written, message, code = set:commit()
  return written and { file = file, text = text }, message, code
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
---@return { file: string, text: string }? source, string? message, string? code
function M.source(repo, params)
  local file, message, code = file_of(repo, params.name)
  if not file then
    return nil, message, code
  end
  local set = changes.new(repo.path) -- staged only to read it, with the care over links that writing takes
  set:remove(file)
  local pending
  pending, message, code = set:pending()
  return pending and { file = file, text = set.staged[1].previous }, message, code
end

---@param repo boceto.Repository
---@param params { name: string }
---@return { file: string, text: string }? source, string? message, string? code
function M.create(repo, params)
  local name = tostring(params.name or "")
  local ok, message, code = scripts.check_new("generators", name, repo)
  if not ok then
    return nil, message, code
  end
  return write(repo, "generators/" .. name .. ".lua", STARTER, false)
end

---Replaces a generator's text, if its file still holds `base`.
---@param repo boceto.Repository
---@param params { name: string, text: string, base: string }
---@return { file: string, text: string }? source, string? message, string? code
function M.save(repo, params)
  local file, message, code = file_of(repo, params.name)
  if not file then
    return nil, message, code
  end
  return write(repo, file, params.text, params.base)
end

return M
