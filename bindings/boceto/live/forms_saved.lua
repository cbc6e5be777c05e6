-- Turns what generated code saves into the runtime's numbers. kit/legend.lua says what each key means.
local facts_of = require("boceto.live.forms_facts").read
local failure = require "boceto.host.failure"
local generators = require "boceto.generate.generators"
local situation_parts = require "boceto.run.situation_parts"
local tables = require "boceto.host.tables"

local NONE = {}
local RESULTS = { [2] = "success", [3] = "failure", [4] = "skipped" }

---@class boceto.Legend
---@field stopped integer
---@field clock integer
---@field random integer
---@field lost integer
---@field parts table<integer, table> by their numbers; those that never last a tick may be absent
---@field variables integer[][] of the value, and of a team's agreement and round
---@field sent integer[]
---@field boxes table<string, { entries: integer, used: integer, size: integer, kinds: integer[] }>

---@class boceto.SavedForm
---@field atlas boceto.Atlas
---@field legend boceto.Legend
---@field facts boceto.Facts
---@field parts table<number, boceto.Part> by their places
---@field places table<boceto.Part, integer>
local Saved = {}
Saved.__index = Saved

---@param part boceto.Part
---@return table
function Saved:keys(part)
  return self.legend.parts[part.number] or NONE
end

---The address of a strand's own slot, which is told after those of the regions inside it.
---@param key? integer
---@return integer?
function Saved:strand(key)
  local addresses = self.facts:addresses(key)
  return addresses[#addresses]
end

---Adds the innermost states that some strands hold, at or inside a part.
---@param root boceto.Part
---@param key_of fun(root: boceto.Part): integer?
---@param found boceto.Part[]
---@return boceto.Part[] found
function Saved:leaves(root, key_of, found)
  local address = self:strand(key_of(root))
  local top = address and self.parts[self.facts.numbers[address + 1]]
  local above, count = top, #found
  while above and above ~= root and above.kind == "state" do
    above = above.parent
  end
  if top and above == root then
    for _, region in ipairs(top.regions and top.children or NONE) do
      if not region.marker then
        self:leaves(region, key_of, found)
      end
    end
    found[#found + 1] = #found == count and top or nil
  end
  return found
end

---@param marker boceto.Part
---@return boceto.Part[]?
function Saved:recalls(marker)
  local holder, cells = assert(marker.parent), self.atlas.layout.parts
  local leaves = self:leaves(holder, function(root)
    return self:keys(marker).records[root.number]
  end, {})
  local first = leaves[1]
  if not first or first == holder and not holder.regions then
    return nil
  elseif marker.marker == "deep" then
    table.sort(leaves, function(a, b)
      return cells[a.number].cell < cells[b.number].cell
    end)
    return leaves
  end
  for _, child in ipairs(holder.children) do
    local at, number = cells[child.number], cells[first.number].first
    if not child.marker and (first == holder or number >= at.first and number <= at.last) then
      return { child }
    end
  end
end

---@param part boceto.Part
---@param key? integer
---@return boceto.Part?
function Saved:child(part, key)
  local child = self.parts[self.facts:get(key)]
  return tables.position(part.children, child) and child or nil
end

---A node runs if anything in it does. That is known, since what it holds has been read.
---@param part boceto.Part
---@param memories table<boceto.Part, boceto.PartMemory>
function Saved:node(part, memories)
  local facts, keys, memory, is_busy = self.facts, self:keys(part), memories[part], false
  for _, child in ipairs(part.children) do
    is_busy = is_busy or memories[child].running or (memories[child.guard] or NONE).running or false
  end
  memory.running = is_busy or facts:holds(keys.running)
  memory.since, memory.ready = facts:get(keys.started), facts:get(keys.ready)
  memory.count = facts:get(part.kind == "loop" and keys.rounds or keys.starts)
  memory.child = part.kind == "loop" and part.children[facts:holds(keys.between) and 2 or 1]
    or self:child(part, keys.child)
  memory.refused = not is_busy
  local position = tables.position(part.children, memory.child) or 1
  local has_passed = position > 1 and (not part.mode or part.mode == "memory")
  for i, child in ipairs(part.children) do
    local own, ago = self:keys(child), (position - i) % #part.children
    local tried = ago > 0 and (facts:holds(own.tried) or ago <= (facts:get(keys.turns) or 0))
    memories[child].tried, has_passed = tried, has_passed or tried
    memories[child].result = facts:holds(own.done) and RESULTS[facts:get(own.result)] or nil
  end
  -- It is not kept where it cannot matter.
  memory.passed = facts:holds(keys.passed) or not facts:get(keys.passed) and has_passed
end

---@param machine boceto.Part
---@param memories table<boceto.Part, boceto.PartMemory>
function Saved:machine(machine, memories)
  local leaves = self:leaves(machine, function(root)
    return self:keys(root).state
  end, {})
  for _, state in ipairs(leaves) do
    while state ~= machine.parent do
      memories[state].running, state = true, state.parent
    end
  end
end

---@return table<boceto.Part, boceto.PartMemory>
function Saved:memories()
  local units, facts, memories = self.atlas.units, self.facts, {}
  for number = #units, 1, -1 do
    local part = units[number]
    local keys, memory = self:keys(part), {}
    memories[part] = memory
    if part.marker then
      memory.recalls = self:recalls(part)
    elseif part.kind == "state" then
      memory.since, memory.result = facts:get(keys.entered), RESULTS[facts:get(keys.outcome)]
      memory.child = self:child(part, keys.history)
    elseif part.kind == "machine" then
      memory.child = self:child(part, keys.history)
      self:machine(part, memories)
    else
      self:node(part, memories)
    end
  end
  for _, part in ipairs(units) do -- a state that has been left may not have cleared its flags
    for _, step in ipairs(memories[part].running and NONE or part.actions) do
      memories[step].running = nil
    end
  end
  return memories
end

---@param name string
---@param numbers number[] the runtime's
function Saved:box(name, numbers)
  local atlas, facts, keys, signals = self.atlas, self.facts, self.legend.boxes[name], {}
  local box, is_mail = atlas.layout[name], name == "inbox" or name == "outbox"
  local stride, room = facts:get(keys.size), is_mail and atlas.plan.mailbox or atlas.plan.queue
  if not (box and stride and stride >= 1) then
    return
  end
  for index, key in ipairs(keys.kinds) do
    signals[facts:get(key) or false] = (is_mail and atlas.messages or atlas.events)[index]
  end
  local size, count = is_mail and atlas.layout.letter_size or atlas.layout.entry_size, 0
  local skipped = is_mail and 0 or box.due and 2 or 1 -- what precedes the runtime's slots in an entry
  for nth = 0, room - 1 do
    local at = nth * stride
    local signal = at < (facts:get(keys.used) or 0) and signals[facts:get(keys.entries, at)]
    if signal then
      local base = box.fields + count * size + 1
      for i = 0, math.min(size, stride - skipped) - 1 do
        numbers[base + i] = facts:get(keys.entries, at + skipped + i)
      end
      count = count + 1
      numbers[is_mail and base or box.count + count + 1] = signal.number
      if box.due then
        numbers[box.due + count] = facts:get(keys.entries, at + 1)
      end
    end
  end
  numbers[box.count + 1] = count
end

---@return number[]
function Saved:numbers()
  local facts, legend, layout, numbers = self.facts, self.legend, self.atlas.layout, {}
  local function put(address, key, otherwise)
    if address then
      numbers[address + 1] = facts:get(key) or otherwise or 0
    end
  end
  for position = 1, layout.size do
    numbers[position] = 0
  end
  put(0, legend.clock)
  put(layout.stopped, legend.stopped)
  put(layout.random, legend.random, 1)
  put(layout.lost, legend.lost)
  for index, variable in ipairs(self.atlas.plan.variables) do
    for i = 1, variable.team and 3 or 1 do
      put(layout.variables[index] + i - 1, legend.variables[index][i])
    end
    if variable.team then -- generated code counts rounds from 1
      local round = layout.variables[index] + 3
      numbers[round] = math.max(numbers[round] - 1, 0)
    end
  end
  for index, address in ipairs(layout.sent) do
    put(address, legend.sent[index])
  end
  for name in pairs(legend.boxes) do
    self:box(name, numbers)
  end
  situation_parts.remember(self.atlas, numbers, self:memories())
  return table.move(facts.numbers, facts.size + 1, #facts.numbers, layout.size + 1, numbers)
end

---@param part boceto.Part
---@return number[][]
function Saved:ranges(part)
  local ranges = {}
  if part.kind ~= "state" then
    local keys = self:keys(part)
    for _, address in ipairs(self.facts:addresses(part.kind == "machine" and keys.state or keys.running)) do
      ranges[#ranges + 1] = { address, 1, math.huge }
    end
    return ranges
  end
  local root, last = part, part
  while root.kind == "state" and not root.parent.regions do
    root = assert(root.parent)
  end
  while last.children[1] do
    last = last.children[#last.children]
  end
  local address = self:strand(self:keys(root).state)
  return {
    address and self.places[part] and self.places[last] and { address, self.places[part], self.places[last] },
  }
end

---@param atlas boceto.Atlas
---@param legend boceto.Legend
---@param numbers number[]
---@return boceto.SavedForm?
local function new(atlas, legend, numbers)
  local facts, by_key = facts_of(numbers), {}
  local self = setmetatable({ atlas = atlas, legend = legend, facts = facts, parts = {}, places = {} }, Saved)
  for number, keys in pairs(legend.parts) do
    by_key[keys.place] = atlas.units[number]
  end
  for place, key in ipairs(facts and facts.places or NONE) do
    if not by_key[key] then
      return nil
    end
    self.parts[place], self.places[by_key[key]] = by_key[key], place
  end
  return facts and self
end

---@param repo boceto.Repository
---@param atlas boceto.Atlas
---@param linked boceto.Linked
---@return boceto.FormReader
return function(repo, atlas, linked)
  local legend = failure.check(generators.legend(repo, linked))
  local form ---@type boceto.SavedForm?
  return {
    convert = function(numbers)
      local found = form and form.facts:turn_to(numbers) and form or new(atlas, legend, numbers)
      form = found or form
      return found and found:numbers()
    end,
    address = function(what, index)
      return form
        and (what == "variable" and form:strand(legend.variables[index][1]) or form.facts.size + index - 1)
    end,
    ranges = function(part)
      return form and form:ranges(atlas.units[part.number])
    end,
  }
end
