---Seeded libraries of related machines, and noisy fragments of them to search for.
---
---    local library = families.library(10000, seed) -- holds nothing: each case is drawn on demand
---    local flat, name, machine = library:flat(i), library:name(i), library:behaviour(i)
---    local repo <close> = library:repository()
---    for _, query in ipairs(library:queries(200, seed)) do print(query.sketch, query.origin) end
---
---A case depends on the seed and its position alone, so a small library is the start of a larger one.
---Cases are quickest in order. Relatives share their node and edge tables: do not change them.
local boceto = require "boceto"
local Dice = require "boceto.host.random_numbers"
local core = require "boceto.core"
local scenarios = require "boceto.store.scenarios"
local support = require "spec.support"

local M = {}

-- These follow the 43 machines of data/eco-machines, flattened. Each pair is a value and its weight.
local STATES = { { 2, 10 }, { 3, 3 }, { 4, 6 }, { 5, 8 }, { 6, 2 }, { 7, 5 }, { 8, 1 }, { 9, 2 } }
table.move({ { 20, 3 }, { 24, 1 }, { 28, 1 }, { 32, 1 } }, 1, 4, #STATES + 1, STATES)
local SENSORS_AN_EDGE = { { 0, 2 }, { 1, 49 }, { 2, 18 }, { 3, 21 }, { 4, 9 }, { 5, 1 } }
local ACTION_COUNT, SENSOR_COUNT = 124, 28
local EMPTY, SAME_ACTION, SAME_CONDITION = 3, 15, 60 -- percent; "same" as an earlier one of the machine
-- These are assumed: a family is so many variants of one founder, each up to so many edits from it.
M.FAMILY_SIZE = 20
local MOST_EDITS = 4

---A list in which each value stands as often as its weight.
local function urn(weighted)
  local list = {}
  for _, pair in ipairs(weighted) do
    for _ = 1, pair[2] do
      list[#list + 1] = pair[1]
    end
  end
  return list
end

---Names made of two words, and an urn in which the frequency of each is 1 / (rank + offset).
local function vocabulary(count, offset, firsts, seconds)
  local names, weighted = {}, {}
  for rank = 1, count do
    names[rank] = firsts[(rank - 1) % #firsts + 1] .. seconds[(rank - 1) % #seconds + 1]
    weighted[rank] = { names[rank], 2000 // (rank + offset) }
  end
  return names, urn(weighted)
end

local action_urn, sensor_urn
M.ACTIONS, action_urn = vocabulary(
  ACTION_COUNT,
  3,
  { "Chase", "Guard", "Block", "Reach", "Watch", "Avoid", "Circle", "Face", "Leave", "Mark", "Cross", "Find" },
  { "Ball", "Goal", "Keeper", "Centre", "Mate", "Rival", "Wing", "Corner", "Area", "Post", "Gap" }
)
M.SENSORS, sensor_urn = vocabulary(
  SENSOR_COUNT,
  0,
  { "near", "sees", "behind", "lost" },
  { "Ball", "Goal", "Keeper", "Centre", "Mate", "Rival", "Wing" }
)
local state_urn, sensor_count_urn = urn(STATES), urn(SENSORS_AN_EDGE)

local function new_node(dice, nodes)
  if #nodes > 0 and dice:chance(SAME_ACTION) then
    return { actions = dice:pick(nodes).actions }
  end
  return { actions = dice:chance(EMPTY) and {} or { dice:pick(action_urn) } }
end

local function new_sensors(dice, edges)
  if #edges > 0 and dice:chance(SAME_CONDITION) then
    return dice:pick(edges).sensors
  end
  local sensors, taken, count = {}, {}, dice:pick(sensor_count_urn)
  while #sensors < count do
    local sensor = dice:pick(sensor_urn)
    sensors[#sensors + 1] = not taken[sensor] and sensor or nil
    taken[sensor] = true
  end
  table.sort(sensors)
  return sensors
end

---Like the real machines, these have no self-loops and no parallel edges.
local function connect(flat, from, to, sensors)
  for _, edge in ipairs(flat.edges) do
    if edge.from == from and edge.to == to then
      return
    end
  end
  flat.edges[#flat.edges + 1] = from ~= to and { from = from, to = to, sensors = sensors } or nil
end

---Half are copies of an edge from another state, as flattening a composite state makes them.
local function add_edge(dice, flat)
  local from = dice:integer(1, #flat.nodes)
  if #flat.edges > 0 and dice:chance(50) then
    local twin = dice:pick(flat.edges)
    connect(flat, from, twin.to, twin.sensors)
  else
    connect(flat, from, dice:integer(1, #flat.nodes), new_sensors(dice, flat.edges))
  end
end

local function add_state(dice, flat)
  local count = #flat.nodes
  flat.nodes[count + 1] = new_node(dice, flat.nodes)
  if count > 0 then
    connect(flat, dice:integer(1, count), count + 1, new_sensors(dice, flat.edges))
  end
end

local function founder(dice)
  local flat, states = { nodes = {}, edges = {} }, dice:pick(state_urn)
  for _ = 1, states do
    add_state(dice, flat)
  end
  -- The real ones have about 2 edges at 2 states, 7 at 4, and 2.5 a state from 6 up.
  local edges = math.min(states * (states - 1) // 2 + 1, states * dice:integer(20, 30) // 10)
  while #flat.edges < edges do
    add_edge(dice, flat)
  end
  return flat
end

local EDITS = {
  add_edge,
  add_state,
  function(dice, flat)
    flat.nodes[dice:integer(1, #flat.nodes)] = new_node(dice, flat.nodes)
  end,
  function(dice, flat)
    local i = dice:integer(1, #flat.edges)
    flat.edges[i] = { from = flat.edges[i].from, to = flat.edges[i].to, sensors = new_sensors(dice, {}) }
  end,
  function(dice, flat)
    if #flat.edges > 1 then
      table.remove(flat.edges, dice:integer(1, #flat.edges))
    end
  end,
}

-- Fragments

---The positions of up to `size` nodes that hang together, grown from any node.
local function grow(dice, flat, size)
  local chosen = { dice:integer(1, #flat.nodes) }
  local position = { [chosen[1]] = 1 }
  while #chosen < size do
    local frontier = {}
    for _, edge in ipairs(flat.edges) do
      if (position[edge.from] == nil) ~= (position[edge.to] == nil) then
        frontier[#frontier + 1] = position[edge.from] and edge.to or edge.from
      end
    end
    if #frontier == 0 then
      break
    end
    chosen[#chosen + 1] = dice:pick(frontier)
    position[chosen[#chosen]] = #chosen
  end
  return chosen, position
end

local function noisy_actions(dice, actions, any_actions)
  local roll = dice:integer(1, 10)
  if roll ~= 1 then
    return roll == 2 and {} or actions
  end
  local wrong
  repeat
    wrong = any_actions(dice)
  until #wrong > 0 and table.concat(wrong, "\n") ~= table.concat(actions, "\n")
  return wrong
end

---Keeps each by even chance, and at least one.
local function some_sensors(dice, sensors)
  local kept = {}
  for _, sensor in ipairs(sensors) do
    kept[#kept + 1] = dice:chance(50) and sensor or nil
  end
  return #kept == 0 and #sensors > 0 and { dice:pick(sensors) } or kept
end

local function fragment(dice, flat, any_actions)
  local chosen, position = grow(dice, flat, dice:integer(3, 5))
  if #chosen < 3 then
    return nil
  end
  local sketch = { nodes = {}, edges = {} }
  for i, node in ipairs(chosen) do
    sketch.nodes[i] = { actions = noisy_actions(dice, flat.nodes[node].actions, any_actions) }
  end
  for _, edge in ipairs(flat.edges) do
    local from, to = position[edge.from], position[edge.to]
    if from and to then
      table.insert(sketch.edges, { from = from, to = to, sensors = some_sensors(dice, edge.sensors) })
    end
  end
  return sketch
end

---Connected fragments of three to five states, with the transitions among them. One label in ten is blank,
---one in ten is a different one from anywhere in the library, and transitions keep only some sensors.
---@param library { size: integer, flat: fun(self: any, i: integer): boceto.Flat } some case must be large enough
---@param count integer
---@param seed? integer
---@return { sketch: boceto.Flat, origin: integer }[] queries `origin` is the position of the case
function M.queries(library, count, seed)
  local function any_actions(dice)
    return dice:pick(library:flat(dice:integer(1, library.size)).nodes).actions
  end
  local dice, queries = Dice.new(~(seed or 1)), {}
  while #queries < count do
    local origin = dice:integer(1, library.size)
    local sketch = fragment(dice, library:flat(origin), any_actions)
    queries[#queries + 1] = sketch and { sketch = sketch, origin = origin }
  end
  return queries
end

-- stylua: ignore
local OTHERWISE = {
  chase = "pursue", guard = "protect", block = "obstruct", reach = "arrive at", watch = "observe", avoid = "dodge",
  circle = "orbit", face = "facing", leave = "leaving", mark = "marks", cross = "crosing", find = "locate",
  keeper = "goalie", centre = "middle", mate = "friend", rival = "opponent", area = "zone", goal = "net",
  near = "close to", sees = "spots", lost = "loses",
}

---A name in own words, one of which is put another way.
---@param name string such as "ChaseBall"
---@param turn integer which of its two words changes
---@return string such as "pursue the ball"
function M.reworded(name, turn)
  local words = { name:gsub("(%l)(%u)", "%1 %2"):lower():match "(%a+) (%a+)" }
  words[turn % 2 + 1] = OTHERWISE[words[turn % 2 + 1]] or words[turn % 2 + 1]
  return table.concat(words, " the ")
end

---A flat graph as the text of a sketch.
---@param flat boceto.Flat
---@param spelt fun(name: string, turn: integer): string
---@return string
function M.sketch_text(flat, spelt)
  local states, lines = {}, {}
  for i, node in ipairs(flat.nodes) do
    states[i] = node.actions[1] and ("%s#%d"):format(spelt(node.actions[1], i), i) or "?s" .. i
  end
  for i, edge in ipairs(flat.edges) do
    local label = {}
    for j, sensor in ipairs(edge.sensors) do
      label[j] = spelt(sensor, i + j)
    end
    lines[i] = ("%s --> %s : %s"):format(states[edge.from], states[edge.to], table.concat(label, ", "))
  end
  return table.concat(lines, "\n")
end

-- Libraries

local Library = { queries = M.queries }
Library.__index = Library

---@param size integer
---@param seed? integer
function M.library(size, seed)
  return setmetatable({ size = size, seed = seed or 1 }, Library)
end

---@return boceto.Flat
function Library:flat(i)
  local family = (i - 1) // M.FAMILY_SIZE
  if family ~= self.family then
    self.family, self.founder = family, founder(Dice.new(self.seed << 33 | 1 << 32 | family))
  end
  local nodes, edges, dice = self.founder.nodes, self.founder.edges, Dice.new(self.seed << 33 | i)
  local flat = { nodes = { table.unpack(nodes) }, edges = { table.unpack(edges) }, initial = 1 }
  for _ = 1, dice:integer(1, MOST_EDITS) do
    dice:pick(EDITS)(dice, flat)
  end
  return flat
end

---One case from each of the first `count` families that have at least 16 states.
---@return boceto.Flat[]
function Library:large(count)
  local found, i = {}, 1
  while #found < count do
    local flat = self:flat(i)
    found[#found + 1], i = #flat.nodes >= 16 and flat or nil, i + M.FAMILY_SIZE
  end
  return found
end

---Names sort as positions do.
function Library.name(_, i)
  return ("Case%07d"):format(i)
end

---A machine that flattens to the graph, but for the order of its edges.
---@param flat boceto.Flat
---@param name? string
---@return boceto.Behaviour
function M.machine(flat, name)
  local states, transitions, first = {}, {}, {}
  for i, node in ipairs(flat.nodes) do
    states[i] = { (node.actions[1] or "Idle") .. i, actions = { table.unpack(node.actions) } }
    first[#first + 1] = i <= 3 and node.actions[1] or nil
  end
  for i, edge in ipairs(flat.edges) do
    local when = edge.sensors[1] and table.concat(edge.sensors, " and ")
    transitions[i] = { states[edge.from][1], states[edge.to][1], when = when }
  end
  local description = "Plays " .. table.concat(first, ", then ")
  return boceto.machine { name = name, description = description, states = states, transitions = transitions }
end

---@return boceto.Behaviour
function Library:behaviour(i)
  return M.machine(self:flat(i), self:name(i))
end

---Writes each case as `behaviours/NAME.eco.xml`, and opens the result.
---@param folder? string by default a temporary one
---@return boceto.Repository
function Library:repository(folder)
  folder = folder or support.temp_folder() .. "/families"
  local sensors = {}
  for i, name in ipairs(M.SENSORS) do
    sensors[i] = { name, "boolean" }
  end
  assert(boceto.create(folder, { sensors = sensors, actions = { table.unpack(M.ACTIONS) } })):close()
  for i = 1, self.size do
    local path = ("%s/behaviours/%s.eco.xml"):format(folder, self:name(i))
    support.write(path, assert(core.write_behaviour(self:behaviour(i))))
  end
  return assert(boceto.open(folder))
end

---Gives each case a scenario that passes: five ticks, each of which turns on the sensors of one transition.
---@param repo boceto.Repository what `repository` made
function Library:write_scenarios(repo)
  for i = 1, self.size do
    local edges, inputs, scenario = self:flat(i).edges, {}, { behaviour = self:name(i), ticks = {} }
    for tick = 1, 5 do
      inputs[tick] = {}
      for _, sensor in ipairs((edges[tick] or { sensors = {} }).sensors) do
        inputs[tick][sensor] = true
      end
    end
    for tick, output in ipairs(assert(repo:trace(self:name(i), inputs))) do
      scenario.ticks[tick] =
        { input = inputs[tick], expect = { active = output.active, actions = output.actions } }
    end
    support.write(("%s/tests/%s.jsonl"):format(repo.path, self:name(i)), scenarios.text(scenario))
  end
end

return M
