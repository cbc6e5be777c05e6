-- What each state and node remembers, to and from an agent's numbers. It refuses through `failure.stop`.
local atlases = require "boceto.run.atlas"
local failure = require "boceto.host.failure"
local json = require "boceto.host.json"
local tables = require "boceto.host.tables"
local values = require "boceto.run.input_values"

local M = {}

---@class boceto.PartMemory
---@field running? boolean
---@field passed? boolean of a sequence or a selector: not all its children so far were skipped
---@field refused? boolean of a limit that runs without its child
---@field child? boceto.Part where it is, or will resume
---@field recalls? boceto.Part[] of a marker
---@field since? number when it began
---@field ready? number when a cooldown ends
---@field count? number a loop's rounds, or a limit's starts
---@field result? string of a state, or of a parallel's child
---@field tried? boolean it has had its turn, under a random or rotating parent

local NONE = {}
local RESULTS = { [2] = "success", [3] = "failure", [4] = "skipped", success = 2, failure = 3, skipped = 4 }
local SLOTS =
  { state = "since", wait = "since", timeout = "since", cooldown = "ready", loop = "count", limit = "count" }
local LASTING = { cooldown = true, limit = true, memory = true, rotate = true } -- kinds and modes
local SECOND = { sequence = "passed", selector = "passed", limit = "refused" } -- what a cell of 2 says

---@param part boceto.Part
---@return boolean
local function holds_states(part)
  return part.kind == "state" or part.kind == "machine"
end

---What the part's mark is called, if it lasts from tick to tick.
---@param part boceto.Part
---@return string?
local function mark_of(part)
  local parent = part.parent or NONE
  if part.kind == "state" or parent.kind == "parallel" and parent.mode ~= "reactive" then
    return "result"
  end
  return (parent.mode == "random" or parent.mode == "rotate") and "tried" or nil
end

---@param atlas boceto.Atlas
---@param marker boceto.Part
---@param wanted number a state's number in the marker's machine
---@return boceto.Part?
local function recalled(atlas, marker, wanted)
  local function find(holder)
    for _, child in ipairs(holder.children) do
      local at = atlas.layout.parts[child.number]
      if wanted >= at.first and wanted <= at.last then
        return wanted == at.first and child or find(child)
      end
    end
  end
  return find(marker.parent)
end

---Only what can still matter, so that agents which will act alike have the same memories.
---@param atlas boceto.Atlas
---@param numbers number[]
---@return table<boceto.Part, boceto.PartMemory>
function M.memories(atlas, numbers)
  local memories = {}
  local function nonzero(address)
    return address and numbers[address + 1] ~= 0 and numbers[address + 1] or nil
  end
  for number, part in ipairs(atlas.units) do
    local at, memory, mark = atlas.layout.parts[number], {}, mark_of(part)
    local cell = nonzero(at.cell) or 0
    local runs = not part.marker and cell >= at.first and cell <= at.last
    local lasts = runs or LASTING[part.kind] or LASTING[part.mode]
    memory.running, memories[part] = runs or nil, memory
    if SECOND[part.kind] and cell == 2 then
      memory[SECOND[part.kind]] = true
    end
    if holds_states(part) and not runs or not holds_states(part) and lasts then
      memory.child = part.children[nonzero(at.place)]
    end
    if at.slot and lasts and (part.kind ~= "loop" or part.value) then
      memory[SLOTS[part.kind]] = nonzero(at.slot)
    end
    if mark and memories[part.kind == "state" and part or part.parent].running then
      memory[mark] = mark == "tried" and nonzero(at.mark) and true or RESULTS[nonzero(at.mark)]
    end
    for i = 0, at.record_size - 1 do
      local state = recalled(atlas, part, numbers[at.record + i + 1])
      memory.recalls = state and tables.append(memory.recalls or {}, { state }) or memory.recalls
    end
  end
  return memories
end

---Replaces all that the parts remember. A machine runs if one of its states does.
---@param atlas boceto.Atlas
---@param numbers number[]
---@param memories table<boceto.Part, boceto.PartMemory>
function M.remember(atlas, numbers, memories)
  local parts = atlas.layout.parts
  local function put(address, number)
    if address then
      numbers[address + 1] = number or 0
    end
  end
  for number, part in ipairs(atlas.units) do
    local at, memory = parts[number], memories[part] or NONE
    local cell = not holds_states(part) and memory.running and (memory[SECOND[part.kind]] and 2 or 1)
    put(at.cell, cell)
    put(at.place, memory.child and tables.position(part.children, memory.child))
    put(at.slot, memory[SLOTS[part.kind]])
    put(at.mark, memory.tried and 1 or RESULTS[memory.result])
    for i = 1, at.record_size do
      local state = (memory.recalls or NONE)[i]
      put(at.record + i - 1, state and parts[state.number].first)
    end
  end
  for number, part in ipairs(atlas.units) do -- parents come first, so each strand ends with its innermost
    if part.kind == "state" and (memories[part] or NONE).running then
      local parent = assert(part.parent)
      local above = parts[parent.number]
      put(parts[number].cell, parts[number].first)
      put(above.place, tables.position(parent.children, part))
      put(above.states and parent.regions and above.cell, (above.states or 0) + 1)
    end
  end
end

---Whether the agent's clock can matter.
---@param atlas boceto.Atlas
---@return boolean
function M.are_timed(atlas)
  for number, part in ipairs(atlas.units) do
    if atlas.layout.parts[number].slot and SLOTS[part.kind] ~= "count" then
      return true
    end
  end
  return atlas.layout.timers ~= nil
end

---The `parts` of a situation.
---@param atlas boceto.Atlas
---@param numbers number[]
---@return table<string, table>?
function M.read(atlas, numbers)
  local found = json.object {}
  local function label(part)
    return atlas.labels[part]
  end
  for part, memory in pairs(M.memories(atlas, numbers)) do
    local entry = json.object {}
    for key, value in pairs(memory) do
      entry[key] = type(value) == "number" and atlases.spell(value) or value
    end
    entry.running = part.kind ~= "machine" and memory.running or nil
    entry.child, entry.recalls = label(memory.child), memory.recalls and tables.map(memory.recalls, label)
    entry.variables = atlases.read(atlas.private_to[part] or NONE, numbers, 1)
    found[label(part)] = next(entry) and entry or nil
  end
  return next(found) and found or nil
end

---@param atlas boceto.Atlas
---@param label any
---@return boceto.Part
local function find(atlas, label)
  label = tostring(values.typed("a label", "symbol", label))
  if not atlas.labelled[label] then
    local hint = failure.hint(label, tables.keys(atlas.labelled), "give its whole path")
    failure.stopf("unknown", "no state or node '%s'%s", label, hint)
  end
  return atlas.labelled[label]
end

---The keys that a part may have.
---@param atlas boceto.Atlas
---@param part boceto.Part
---@return table<string, any>
local function keys_of(atlas, part)
  local at = atlas.layout.parts[part.number]
  ---@type table<string, any>
  local keys = { child = at.place, recalls = at.record, variables = atlas.private_to[part] }
  keys.running = not part.marker and part.kind ~= "machine" and at.cell or nil
  for _, key in pairs { SECOND[part.kind], at.slot and SLOTS[part.kind], at.mark and mark_of(part) } do
    keys[key] = true
  end
  return keys
end

---@param atlas boceto.Atlas
---@param part boceto.Part
---@param key string
---@param given any
---@return any
local function read_value(atlas, part, key, given)
  local label, at = atlas.labels[part], atlas.layout.parts[part.number]
  if key == "child" then
    local child = find(atlas, given)
    return tables.position(part.children, child) and not child.marker and child
      or failure.stopf("invalid", "'%s' is no child of '%s'", given, label)
  elseif key == "recalls" then
    if not values.is_list(given) or #given > at.record_size then
      failure.stopf("invalid", "what '%s' recalls must be a list of at most %d", label, at.record_size)
    end
    return tables.map(given, function(name)
      local state = find(atlas, name)
      return recalled(atlas, part, atlas.layout.parts[state.number].first) == state
          and not state.marker
          and state
        or failure.stopf("invalid", "'%s' cannot recall '%s', which is no state of its level", label, name)
    end)
  elseif key == "result" then
    return type(given) == "string" and RESULTS[given] and given
      or failure.stopf("type", "the result of '%s' must be success, failure or skipped", label)
  end
  return key == SLOTS[part.kind] and atlases.number(key, given) or values.typed(key, "boolean", given)
end

---Has what holds a running part run too, and refuses states that no tick could have left.
---@param atlas boceto.Atlas
---@param memories table<boceto.Part, boceto.PartMemory>
local function complete(atlas, memories)
  local counts = {}
  for number = #atlas.units, 1, -1 do
    local part = atlas.units[number]
    local memory, parent, count = memories[part], part.parent, counts[part] or 0
    local states = 0
    for _, child in ipairs(holds_states(part) and part.children or NONE) do
      states = states + (child.marker and 0 or 1)
    end
    if memory.running and states > 0 and count ~= (part.regions and states or 1) then
      local wanted = part.regions and "all its regions" or "exactly one of its states"
      failure.stopf("invalid", "'%s' is running, so %s must be too", atlas.labels[part], wanted)
    elseif memory.running and parent and parent.guard ~= part then
      memories[parent].running = true
      counts[parent] = (counts[parent] or 0) + (part.kind == "state" and 1 or 0)
    end
  end
end

---@param atlas boceto.Atlas
---@param numbers number[]
---@param object any the `parts` of a situation
function M.write(atlas, numbers, object)
  local memories, variables = {}, {}
  for _, part in ipairs(atlas.units) do
    memories[part] = {}
  end
  for label, entry in values.entries("'parts'", object) do
    local part = find(atlas, label)
    local keys = keys_of(atlas, part)
    for key, given in values.entries(("'%s'"):format(label), entry) do
      if not keys[key] then
        local known = next(keys) and table.concat(tables.keys(keys), ", ") or "nothing"
        failure.stopf("unknown", "'%s' has no '%s' (it remembers %s)", label, key, known)
      elseif key == "variables" then
        variables[part] = given
      else
        memories[part][key] = read_value(atlas, part, key, given)
      end
    end
  end
  complete(atlas, memories)
  M.remember(atlas, numbers, memories)
  for _, part in ipairs(atlas.units) do
    if atlas.private_to[part] then
      atlases.write(atlas.private_to[part], numbers, 1, variables[part], "variable")
    end
  end
end

return M
