-- Keeps the scenarios in tests/ true to a change. Their text is patched, so all else keeps its bytes.
local core = require "boceto.core"
local dkjson = require "dkjson"
local files = require "boceto.files"
local json = require "boceto.json"
local refusal = require "boceto.refusal"
local repository = require "boceto.repository"
local scenarios = require "boceto.scenarios"
local tables = require "boceto.tables"
local transaction = require "boceto.transaction"

local M = {}

---@class boceto.ScenarioFile
---@field path string
---@field file string relative to the repository
---@field bytes string
---@field text string those bytes in UTF-8, which is how a change is written
---@field scenario boceto.Scenario

-- What a string names, by the keys that lead to it. A final ":" marks a key.
local PLACES = {
  ["/$behaviour"] = "behaviour",
  [":"] = "sensor",
  ["/$results:"] = "action",
  ["/$outputs:"] = "action",
  ["/$expect/actions"] = "action",
  ["/$expect/halted"] = "action",
  ["/$variables:"] = "team-variable",
  ["/$expect/variables:"] = "team-variable",
}

---Rewrites the strings and lists of JSON Lines that are known to be sound.
---@param bytes string
---@param visit fun(place: string, value: any, line: integer): string? gives new text
---@return string
local function patch(bytes, visit)
  local pieces, kept, at, line, keys = {}, 1, 1, 1, {}
  while true do
    local first, _, mark = bytes:find('([{}"[\r\n])', at)
    if not first then
      return table.concat(pieces) .. bytes:sub(kept)
    end
    at = first + 1
    if mark == "\n" or mark == "\r" then
      line, at = line + 1, bytes:match("^\r\r?\n()", first) or at -- as boceto.plain counts them
    elseif mark == "{" then
      keys[#keys + 1] = ""
    elseif mark == "}" then
      keys[#keys] = nil
    else
      local value, after = dkjson.decode(bytes, first)
      local is_key = bytes:find("^%s*:", after)
      local place = is_key and table.concat(keys, "", 1, #keys - 1) .. ":" or table.concat(keys)
      local text = visit(place, value, line)
      if is_key then
        keys[#keys] = "/" .. core.normalise(value)
      end
      if text then
        pieces[#pieces + 1], kept = bytes:sub(kept, first - 1) .. text, after
      end
      at = (text or mark == '"') and after or at
    end
  end
end

---@param bytes string
---@param path string
---@return boceto.Scenario? scenario, string? message, string? code
local function parse(bytes, path)
  return scenarios.parse(bytes, path, { bare = true })
end

---Every scenario, as the open transaction has left it. One that cannot be read is refused.
---@param repo boceto.Repository
---@return boceto.ScenarioFile[]
local function read_all(repo)
  local staged, root = repository.opened(repo).staged.files, files.join(repo.path, scenarios.FOLDER)
  local paths = refusal.check(scenarios.list(repo.path))
  for _, file in ipairs(tables.keys(staged)) do
    local path = files.join(repo.path, file)
    paths[#paths + 1] = file:find("^" .. scenarios.FOLDER .. "/") and not files.mode(path) and path or nil
  end
  return tables.map(paths, function(path)
    local file = scenarios.FOLDER .. path:sub(#root + 1)
    local bytes = staged[file] and staged[file].after or refusal.check(files.read(path))
    local scenario = refusal.check(parse(bytes, path))
    return { path = path, file = file, bytes = bytes, text = core.decode(bytes), scenario = scenario }
  end)
end

---Visits the names in a scenario, and gives its text with those that `visit` returns.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param visit fun(kind: boceto.Kind, name: string, line: integer): string?
---@return string
local function each_name(repo, held, visit)
  local sensors = tables.by_name(repo.model.sensors)
  local behaviour = held.scenario.behaviour and repo:get(held.scenario.behaviour)
  local own = tables.by_name(behaviour and behaviour.variables or {})
  return patch(held.text, function(place, value, line)
    local kind, name = PLACES[place], type(value) == "string" and core.normalise(value)
    if kind and name and not (kind == "team-variable" and own[name]) then
      local new = visit(kind == "sensor" and not sensors[name] and "action" or kind, name, line)
      return new and json.encode(new)
    end
  end)
end

---Hears of every name in every scenario.
---@param repo boceto.Repository
---@param visit fun(kind: boceto.Kind, name: string, path: string, line: integer)
function M.mentions(repo, visit)
  for _, held in ipairs(read_all(repo)) do
    each_name(repo, held, function(kind, name, line)
      visit(kind, name, held.path, line)
    end)
  end
end

---@param repo boceto.Repository
---@param scenario boceto.Scenario
---@return boceto.Tick[]? ticks, string? message
local function play(repo, scenario)
  if not scenario.behaviour then
    return nil
  end
  local inputs = tables.map(scenario.ticks, function(tick)
    return tick.input
  end)
  return repo:trace(scenario.behaviour, inputs, { seed = scenario.seed })
end

---What a trace calls a state or a node may come from what it runs, and a reference is a step of a path.
---So the lists `active` that held before the change are given what holds after it.
---@param job boceto.Maintenance
---@param held boceto.ScenarioFile
---@param bytes string
---@param before boceto.Tick[]
---@return string bytes
local function follow_active(job, held, bytes, before)
  local scenario = refusal.check(parse(bytes, held.path))
  local after, message = play(job.repo, scenario)
  after = refusal.check(after, ("%s: the scenario would no longer run: %s"):format(held.path, message))
  local lists = {}
  for i, tick in ipairs(scenario.ticks) do
    local expected = tick.expect and tick.expect.active
    if expected and not tables.equal(before[i].active, after[i].active) then
      if tables.equal(expected, before[i].active) then
        lists[tick.line] = "[" .. table.concat(tables.map(after[i].active, json.encode), ", ") .. "]"
      else
        job:note(held.path, tick.line, "'active' did not hold before, so it is left as it is")
      end
    end
  end
  return patch(bytes, function(place, _, line)
    return place == "/$expect/active" and lists[line] or nil
  end)
end

---@alias boceto.Renamed { kind: boceto.Kind, name: string, new: string, owner?: string }

---The text of a scenario with a new name in it. With an `owner`, that is a variable or a parameter.
---@param repo boceto.Repository
---@param held boceto.ScenarioFile
---@param renamed boceto.Renamed
---@return string
local function rename(repo, held, renamed)
  if not renamed.owner then
    return each_name(repo, held, function(kind, name)
      return kind == renamed.kind and name == renamed.name and renamed.new or nil
    end)
  end
  local own = renamed.kind == "behaviour" and held.scenario.behaviour == renamed.owner
  local outputs = renamed.kind == "action" and "/$outputs/" .. renamed.owner .. ":"
  return patch(held.text, function(place, value)
    local here = own and PLACES[place] == "team-variable" or place == outputs
    return here and core.normalise(value) == renamed.name and json.encode(renamed.new) or nil
  end)
end

---Makes a change, and has the scenarios follow it.
---@param job boceto.Maintenance
---@param change fun()
---@param renamed? boceto.Renamed
function M.following(job, change, renamed)
  local all, texts, traces = read_all(job.repo), {}, {}
  for i, held in ipairs(all) do
    traces[i] = play(job.repo, held.scenario)
    texts[i] = renamed and rename(job.repo, held, renamed) or held.text
  end
  change()
  for i, held in ipairs(all) do
    local bytes = traces[i] and follow_active(job, held, texts[i], traces[i]) or texts[i]
    if not traces[i] and held.scenario.behaviour then
      job:note(held.path, held.scenario.line, "the scenario does not run, so 'active' is left as it is")
    end
    if bytes ~= held.text then
      refusal.check(transaction.stage(job.repo, { file = held.file, bytes = held.bytes }, bytes))
    end
  end
end

return M
