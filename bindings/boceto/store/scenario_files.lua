-- A repository's scenarios as text: which there are, and the names that each mentions.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local json = require "boceto.host.json"
local layout = require "boceto.store.layout"
local parts = require "boceto.behaviour.parts"
local repository = require "boceto.store.repository"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.ScenarioFile
---@field path string
---@field file string relative to the repository
---@field bytes string
---@field text string those bytes in UTF-8, which is how a change is written
---@field scenario boceto.Scenario

-- What a string names, by the keys that lead to it. A final ":" marks a key.
M.PLACES = {
  ["/$behaviour"] = "behaviour",
  [":"] = "sensor",
  ["/$results:"] = "action",
  ["/$outputs:"] = "action",
  ["/$expect/actions"] = "action",
  ["/$expect/halted"] = "action",
  ["/$variables:"] = "team-variable",
  ["/$expect/variables:"] = "team-variable",
}

---@alias boceto.ScenarioVisit fun(place: string, value: string?, line: integer): string? gives new text

---@param text string
---@param line integer
---@param visit boceto.ScenarioVisit
---@return string
local function patch_line(text, line, visit)
  local tokens = json.tokens(text) or { kinds = {} } -- the line is blank
  local pieces, kept, keys = {}, 1, {} -- a key for each open object, and "" for each list
  local new, depth ---@type string?, integer? what replaces the token, or the list, begun at that depth
  for i, kind in ipairs(tokens.kinds) do
    local value = tokens.values[i]
    if not new and (kind == "key" or kind == "string" or kind == "list") then
      local place = kind == "key" and table.concat(keys, "", 1, #keys - 1) .. ":" or table.concat(keys)
      new, depth = visit(place, value or nil, line), #keys
      pieces[#pieces + 1] = new and text:sub(kept, text:find('["[]', tokens.ends[i - 1] + 1) - 1) .. new
        or nil
    end
    if kind == "key" then
      keys[#keys] = "/" .. (core.normalise(value) or value)
    elseif kind == "object" or kind == "list" then
      keys[#keys + 1] = ""
    elseif kind == "end" then
      keys[#keys] = nil
    end
    if new and #keys == depth then
      new, kept = nil, tokens.ends[i] + 1
    end
  end
  return table.concat(pieces) .. text:sub(kept)
end

---Rewrites the strings and lists of JSON Lines that are known to be sound, and keeps every other byte.
---@param bytes string
---@param visit boceto.ScenarioVisit hears of a list without its value
---@return string
function M.patch(bytes, visit)
  local line = 0
  return (
    bytes:gsub("([^{\r\n]*)([^\r\n]*)(\r?\n?)", function(before, text, ending)
      line = line + 1
      return before .. patch_line(text, line, visit) .. ending
    end)
  )
end

---@param bytes string
---@param path string
---@return boceto.Scenario? scenario, string? message, string? code
function M.parse(bytes, path)
  return scenarios.parse(bytes, path, { bare = true })
end

---@param repo boceto.Repository
---@return string[] paths of the scenarios, as the open transaction has left them
function M.paths(repo)
  local staged, paths = repository.opened(repo).staged.files, {}
  local inside = #files.join(repo.path, "")
  for _, path in ipairs(failure.check(scenarios.list(repo.path))) do
    paths[#paths + 1] = not staged[path:sub(inside + 1)] and path or nil
  end
  for file, change in pairs(staged) do
    paths[#paths + 1] = change.after and layout.kind(file) == "scenario" and files.join(repo.path, file)
      or nil
  end
  return core.sorted(paths)
end

---Every scenario, as the open transaction has left it.
---@param repo boceto.Repository
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
---@return boceto.ScenarioFile[]
function M.read_all(repo, report)
  local all = {}
  for _, path in ipairs(M.paths(repo)) do
    local file, scenario = path:sub(#files.join(repo.path, "") + 1), nil
    local bytes, message, code = repository.bytes(repo, file)
    if bytes then
      scenario, message, code = M.parse(bytes, path)
    end
    if bytes and scenario then
      all[#all + 1] =
        { path = path, file = file, bytes = bytes, text = core.decode(bytes), scenario = scenario }
    elseif report then
      report { file = path, message = assert(message), code = code }
    else
      failure.stop(assert(message), code)
    end
  end
  return all
end

---The scenarios that run a behaviour, itself or through references.
---@param repo boceto.Repository
---@param name string
---@param report fun(problem: boceto.Problem) hears of each that cannot be read
---@return boceto.ScenarioFile[]
function M.running(repo, name, report)
  local found, runs = {}, { [name] = true }
  local function reaches(user)
    if runs[user] == nil then
      runs[user] = false -- for a cycle
      local behaviour = repo:get(user)
      for _, used in ipairs(behaviour and parts.used(behaviour) or {}) do
        runs[user] = runs[user] or reaches(used)
      end
    end
    return runs[user]
  end
  for _, held in ipairs(M.read_all(repo, report)) do
    found[#found + 1] = held.scenario.behaviour and reaches(held.scenario.behaviour) and held or nil
  end
  return found
end

---Visits the names in a scenario, and gives its text with those that `visit` returns.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param visit fun(kind: boceto.Kind, name: string, line: integer): string?
---@return string
function M.each_name(repo, held, visit)
  local sensors = tables.by_name(repo.model.sensors)
  local behaviour = held.scenario.behaviour and repo:get(held.scenario.behaviour)
  local own = tables.by_name(behaviour and behaviour.variables or {})
  return M.patch(held.text, function(place, value, line)
    local kind, name = M.PLACES[place], value and core.normalise(value)
    local is_keyword = place == ":" and name and name:find "^%$"
    if kind and name and not is_keyword and not (kind == "team-variable" and own[name]) then
      local new = visit(kind == "sensor" and not sensors[name] and "action" or kind, name, line)
      return new and json.encode(new)
    end
  end)
end

---Hears of every name in every scenario.
---@param repo boceto.Repository
---@param visit fun(kind: boceto.Kind, name: string, path: string, line: integer)
---@param report? fun(problem: boceto.Problem) hears of each that cannot be read, which is otherwise refused
function M.mentions(repo, visit, report)
  for _, held in ipairs(M.read_all(repo, report)) do
    M.each_name(repo, held, function(kind, name, line)
      visit(kind, name, held.path, line)
    end)
  end
end

return M
