-- A repository's scenarios as text: which there are, and the names that each mentions.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local json = require "boceto.host.json"
local repository = require "boceto.store.repository"
local scenarios = require "boceto.store.scenarios"
local tables = require "boceto.host.tables"

local M = {}

local NESTING, NONE = { object = 1, list = 1, ["end"] = -1 }, {}

---@class boceto.ScenarioFile
---@field path string
---@field file string relative to the repository
---@field bytes string
---@field text string those bytes in UTF-8, which is how a change is written
---@field scenario boceto.Scenario

-- What a string names, by the keys that lead to it. A final ":" marks a key.
---@type table<string, boceto.Kind>
M.PLACES = {
  ["/$behaviour"] = "behaviour",
  ["/$team"] = "behaviour",
  [":"] = "sensor",
  ["/$results:"] = "action",
  ["/$outputs:"] = "action",
  ["/$variables:"] = "team-variable",
  ["/$constants:"] = "constant",
  ["/$state/variables:"] = "team-variable",
  ["/$state/team:"] = "team-variable",
  ["/$state/fields:"] = "event",
}

---The places that hold events or messages, each as a name or an object of its fields.
M.SIGNALLING = {
  "/$events",
  "/$state/events",
  "/$state/raised",
  "/$state/timers/event",
  "/$state/inbox/message",
  "/$state/outbox/message",
}
for _, place in ipairs(M.SIGNALLING) do
  M.PLACES[place], M.PLACES[place .. ":"] = "event", "event"
end

---What follows a call is an input too, so it has the places of one.
---@param place string
---@return string
local function plain(place)
  return (place:gsub("^/%$after/[0-9]+", ""))
end
M.plain = plain

---The places that hold expectations.
M.EXPECTING = { "/$expect", "/$until", "/$never" }
for _, place in ipairs(M.EXPECTING) do
  M.PLACES[place .. "/actions"], M.PLACES[place .. "/halted"] = "action", "action"
  M.PLACES[place .. "/calls:"], M.PLACES[place .. "/variables:"] = "action", "team-variable"
end

---@alias boceto.ScenarioVisit fun(place: string, value: string?, line: integer, list: fun(): any[]): string? gives new text

---@param text string
---@param line integer
---@param visit boceto.ScenarioVisit
---@return string
local function patch_line(text, line, visit)
  local tokens = json.tokens(text) or { kinds = {} } -- the line is blank
  local pieces, kept, keys = {}, 1, {} -- a key for each open object, and "" for each list
  local new, depth ---@type string?, integer? what replaces the token, or the list, begun at that depth
  local at = 0
  local function start()
    return (assert(text:find('["[]', tokens.ends[at - 1] + 1)))
  end
  local function list()
    local last, open = at, 1
    while open > 0 do
      last = last + 1
      open = open + (NESTING[tokens.kinds[last]] or 0)
    end
    return (json.decode(text:sub(start(), tokens.ends[last])))
  end
  for i, kind in ipairs(tokens.kinds) do
    local value = tokens.values[i]
    if not new and (kind == "key" or kind == "string" or kind == "list") then
      local place = kind == "key" and table.concat(keys, "", 1, #keys - 1) .. ":" or table.concat(keys)
      at = i
      new, depth = visit(plain(place), value or nil, line, list), #keys
      pieces[#pieces + 1] = new and text:sub(kept, start() - 1) .. new or nil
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
---@param visit boceto.ScenarioVisit hears of a list without its value, which its last argument gives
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

---Reads a scenario from anywhere, as `scenarios.read` does, but for what the open transaction or view has staged.
---@param repo boceto.Repository
---@param path string
---@param options? boceto.ScenarioSyntax
---@return boceto.Scenario? scenario, string? message, string? code
function M.read_staged(repo, path, options)
  local root = files.join(repo.path, "")
  local change = path:sub(1, #root) == root and repository.opened(repo).staged.files[path:sub(#root + 1)]
  if change and change.after then
    return scenarios.parse(change.after, path, options)
  end
  return scenarios.read(path, options)
end

---A scenario as the open transaction has left it. It stops if that cannot be read.
---@param repo boceto.Repository
---@param path string
---@return boceto.ScenarioFile
function M.read(repo, path)
  local file = path:sub(#files.join(repo.path, "") + 1)
  local bytes = failure.check(repository.bytes(repo, file))
  local scenario = failure.check(M.parse(bytes, path))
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
          walk(value[key], plain(place .. "/" .. key), line)
        elseif type(value[key]) == "string" and place:find "^/%$state/" and M.PLACES[place .. "/" .. key] then
          visit(M.PLACES[place .. "/" .. key], core.normalise(value[key]) or value[key], line)
        end
      end
    elseif shape == "list" then
      local kind = M.PLACES[place]
      for _, item in ipairs(value) do
        if type(item) == "table" then
          walk(item, place, line)
        elseif kind and type(item) == "string" then
          visit(kind, core.normalise(item) or item, line)
        end
      end
    end
  end
  local function walk_never(holder)
    for _, expect in ipairs(holder.never or NONE) do
      walk(expect, "/$never", holder.line)
    end
  end
  for _, name in ipairs(scenarios.members(scenario)) do
    visit("behaviour", name, scenario.line)
  end
  walk_never(scenario)
  for _, tick in ipairs(scenario.ticks) do
    walk(tick.input, "", tick.line)
    walk(tick.expect, "/$expect", tick.line)
    walk(tick.awaits, "/$until", tick.line)
    walk_never(tick)
  end
end

---The behaviour whose variables and constants one has: itself, or the base of a variant.
---@param repo boceto.Repository
---@param name? string
---@return boceto.Behaviour?
local function base_of(repo, name)
  local seen, behaviour = {}, nil
  while name and not seen[name] do
    seen[name], behaviour = true, (repository.opened(repo):find(name) or NONE).behaviour
    name = behaviour and behaviour.of
  end
  return behaviour
end

-- The list in which a behaviour may have one of its own, by the kind of a place.
local OWN = { ["team-variable"] = "variables", constant = "constants" }

---Makes a function that tells what a name is, from the kind of its place. A behaviour's own variable or
---constant is nothing.
---@param repo boceto.Repository
---@param model? boceto.Model the one that declares the names, if that is not the repository's
---@return fun(kind: boceto.Kind, name: string, behaviour?: string): boceto.Kind?
function M.classifier(repo, model)
  model = model or repo.model
  local sensors, messages = tables.by_name(model.sensors), tables.by_name(model.messages)
  return function(kind, name, behaviour)
    local base = OWN[kind] and base_of(repo, behaviour)
    if base and tables.by_name(base[OWN[kind]] or NONE)[name] then
      return nil
    elseif kind == "event" then
      return messages[name] and "message" or "sensor"
    end
    return kind == "sensor" and not sensors[name] and "action" or kind --[[@as boceto.Kind]]
  end
end

return M
