-- A repository's scenarios as text: which there are, and the names that each mentions.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local json = require "boceto.host.json"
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

---Whether some JSON may have a name as a string. An escape, or a letter beyond ASCII, could spell it otherwise.
---@param bytes string
---@param name string
---@return boolean
function M.may_spell(bytes, name)
  return (bytes:find('"' .. name .. '"', 1, true) or not bytes:find "^[^\\\128-\255]*$") and true or false
end

---Rewrites the strings and lists of JSON Lines that are known to be sound, and keeps every other byte.
---@param bytes string
---@param visit boceto.ScenarioVisit hears of a list without its value
---@param name? string all that `visit` is after, so that lines which cannot spell it are passed over
---@return string
function M.patch(bytes, visit, name)
  local line = 0
  return (
    bytes:gsub("([^{\r\n]*)([^\r\n]*)(\r?\n?)", function(before, text, ending)
      line = line + 1
      if not name or M.may_spell(text, name) then
        return before .. patch_line(text, line, visit) .. ending
      end
    end)
  )
end

---@param bytes string
---@param path string
---@return boceto.Scenario? scenario, string? message, string? code
function M.parse(bytes, path)
  return scenarios.parse(bytes, path, { bare = true })
end

---A scenario as the open transaction has left it. It stops if that cannot be read.
---@param repo boceto.Repository
---@param path string
---@param heading? boolean it is known to be sound, and its ticks are not wanted
---@return boceto.ScenarioFile
function M.read(repo, path, heading)
  local file = path:sub(#files.join(repo.path, "") + 1)
  local bytes = failure.check(repository.bytes(repo, file))
  local scenario = failure.check(scenarios.parse(bytes, path, { bare = true, heading = heading }))
  return { path = path, file = file, bytes = bytes, text = core.decode(bytes), scenario = scenario }
end

---Visits the names in a scenario, and gives its text with those that `visit` returns.
---@param held boceto.ScenarioFile
---@param visit fun(kind: boceto.Kind, name: string, line: integer, place: string): string? the kind is the place's
---@param sought? string the only name that `visit` is after
---@return string
function M.each_written(held, visit, sought)
  return M.patch(held.text, function(place, value, line)
    local kind, name = M.PLACES[place], value and core.normalise(value)
    if kind and name and not (place == ":" and name:find "^%$") then
      local new = visit(kind, name, line, place)
      return new and json.encode(new)
    end
  end, sought)
end

---Visits the names that `each_written` would, in a scenario that has been read. Those of a line come sorted.
---@param scenario boceto.Scenario
---@param visit fun(kind: boceto.Kind, name: string, line: integer)
function M.each_name(scenario, visit)
  local function walk(value, place, line)
    local shape = json.shape(value)
    if shape == "object" then
      local kind = M.PLACES[place .. ":"]
      for _, key in ipairs(tables.keys(value)) do
        if kind and not (place == "" and key:find "^%$") then
          visit(kind, key, line)
        end
        if type(value[key]) == "table" then
          walk(value[key], place .. "/" .. key, line)
        end
      end
    elseif shape == "list" and M.PLACES[place] then
      for _, name in ipairs(value) do
        if type(name) == "string" then
          visit(M.PLACES[place], name, line)
        end
      end
    end
  end
  if scenario.behaviour then
    visit("behaviour", scenario.behaviour, scenario.line)
  end
  for _, tick in ipairs(scenario.ticks) do
    walk(tick.input, "", tick.line)
    walk(tick.expect, "/$expect", tick.line)
  end
end

---Makes a function that tells what a name is, from the kind of its place. A behaviour's own variable is nothing.
---@param repo boceto.Repository
---@return fun(kind: boceto.Kind, name: string, behaviour?: string): boceto.Kind?
function M.classifier(repo)
  local sensors = tables.by_name(repo.model.sensors)
  return function(kind, name, behaviour)
    local entry = kind == "team-variable" and behaviour and repository.opened(repo):find(behaviour)
    if entry and tables.by_name(entry.behaviour.variables)[name] then
      return nil
    end
    return kind == "sensor" and not sensors[name] and "action" or kind
  end
end

return M
