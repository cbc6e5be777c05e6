-- What random.lua draws besides, when it is asked for features of the language. Each method here
-- either makes a draw of its own or leaves it to the one that it overrides.
local tables = require "boceto.host.tables"

local M = {}

M.ALL =
  { "functions", "vectors", "sensors", "constants", "events", "regions", "precedence", "settle", "markers" }

local FUEL = 5 -- transitions that a settling machine may take before its leaves run again

---@alias boceto.Features table<string, true?>

---Adds to the random game model.
---@param model table before its shorthand is expanded
---@param has boceto.Features
---@param dice boceto.Dice
function M.declare(model, has, dice)
  local function add(feature, list, ...)
    model[list] = has[feature] and tables.append(model[list] or {}, { ... }) or model[list]
  end
  add(
    "events",
    "events",
    "alarm.fire",
    { "hit", fields = { { "amount", default = 2 }, { "sure", "boolean" } } }
  )
  add(
    "events",
    "events",
    { "noise", fields = { { "maker", "handle" }, has.vectors and { "at", "vec2" } or nil } }
  )
  add("vectors", "sensors", { "here", "vec2" }, { "wind", "vec3" })
  add(
    "vectors",
    "actions",
    { "Go", parameters = { { "to", "vec2" }, { "found", "vec2", direction = "out" } } }
  )
  add("vectors", "messages", { "Meet", fields = { { "at", default = { 1, 2 } } } })
  add("vectors", "team", { "rally", "vec2" })
  add(
    "sensors",
    "sensors",
    { "rival", "handle" },
    { "sees", "boolean", parameters = { { "who", "handle" } } }
  )
  add("sensors", "sensors", { "cost", "number", parameters = { "load", "haste" } })
  add(has.sensors and "vectors", "sensors", { "cover", "vec2", parameters = { { "from", "vec2" } } })
  add("constants", "constants", { "gravity", value = 2, min = 0, max = 9 })
  model.queue = has.events and dice:integer(2, 5) or nil
end

---@class boceto.Featured: boceto.Drawing
---@field has boceto.Features
---@field base boceto.Drawing
---@field paths? string[] of the states of the machine in hand, so far
local Featured = {}

---@param feature string
---@param percent integer
---@return boolean
function Featured:uses(feature, percent)
  return self.has[feature] and self:chance(percent) or false
end

---@return string a vec2 that stays small, however often it is fed back
function Featured:vector()
  local terms = { "here", "spot", "rally", "vec2(x, n)", "vec2(spot.y, spot.x)", "vec2(wind.z, _way.y)" }
  terms[#terms + 1] = self.has.events and "noise.at" or nil
  terms[#terms + 1] = self.has.sensors and "cover(spot / 2)" or nil
  local form = self:pick { "%s", "%s", "(%s + %s) / 2", "(%s - %s) * 0.5", "-%s", "0.25 * %s + here" }
  return form:format(self:pick(terms), self:pick(terms))
end

function Featured:number()
  local plain = self.base.number(self)
  if self:uses("functions", 20) then
    local forms =
      { "sqrt(%s)", "floor(%s)", "clamp(%s, -1, y)", "dt() / 20", "random()", "floor(random() * 3)" }
    return self:pick(forms):format(plain)
  elseif self:uses("vectors", 20) then
    local forms = { "(%s).x", "(%s).y", "length(%s) %% 7", "distance(%s, here) %% 7", "dot(%s, spot) %% 5" }
    return self:chance(15) and "length(wind - _way) % 7" or self:pick(forms):format(self:vector())
  elseif self:uses("sensors", 15) then
    return ("cost(%s, %s) %% 7"):format(self.base.number(self), plain)
  elseif self:uses("constants", 15) then
    return self:pick { "pace", "gravity", "x * pace % 4" }
  end
  return self:uses("events", 15) and self:pick { "hit.amount", "Order.amount" } or plain
end

function Featured:test()
  if self.paths and self.paths[1] and self:uses("regions", 12) then
    return ("%sactive('%s')"):format(self:pick { "", "not " }, self:pick(self.paths))
  elseif self:uses("events", 8) then
    return self:pick {
      "hit",
      "hit.sure",
      "Ping",
      "noise.maker ~= 0",
      "Order.tone == 'happy'",
      "Order.from == 1",
    }
  elseif self:uses("vectors", 5) then
    return ("%s %s %s"):format(self:vector(), self:pick { "==", "~=" }, self:vector())
  elseif self:uses("sensors", 8) then
    return self:pick { "sees(foe)", "sees(rival)", "rival == foe" }
  end
  return self:uses("constants", 4) and "bold" or self.base.test(self)
end

function Featured:action()
  if self:uses("vectors", 15) then
    return { kind = "action", action = "Go", args = self:args("to", self:vector(), "found", "spot") }
  end
  return self.base.action(self)
end

function Featured:step()
  if self:uses("events", 25) then
    local event = self:pick { "alarm", "calm", "alarm.fire", "hit", "hit" }
    return self:chance(15) and { kind = "cancel", message = event }
      or {
        kind = "send",
        message = event,
        args = event == "hit" and self:args("amount", self:number(), "sure", self:test()) or nil,
        delay = self:pick { false, false, false, 0, 20, 70, "x * 10" } or nil,
      }
  elseif self:uses("vectors", 15) then
    return self:pick {
      { kind = "set", variable = self:pick { "spot", "spot", "rally" }, value = self:vector() },
      { kind = "set", variable = "_way", value = "(vec3(_way.z, _way.x, n) + wind) / 2" },
      { kind = "send", message = "Meet", args = self:args("at", self:vector()) },
      { kind = "receive", message = "Meet", args = { at = "spot" } },
    }
  end
  return self.base.step(self)
end

function Featured:level(holder, depth, path, found)
  self.paths = found.paths
  self.base.level(self, holder, depth, path, found)
  holder.regions = self:uses("regions", path == "" and 25 or depth > 1 and 45 or 10) or nil
  for _, state in ipairs(holder.regions and holder.states or {}) do
    state.initial = nil
    if depth > 1 and not state.states and self:chance(60) then
      state.actions, state.tree, state.use, state.share, state.args, state.final =
        nil, nil, nil, nil, nil, nil
      self:level(state, 1, path .. "/" .. state.name, found)
    end
  end
end

---A state of the machine in hand, or its top level.
---@class boceto.DrawnState
---@field state table
---@field path string
---@field holder? boceto.DrawnState
---@field children boceto.DrawnState[] but for markers
---@field inside boceto.DrawnState[] at any depth, markers too

---@param state table
---@param path string
---@param holder? boceto.DrawnState
---@return boceto.DrawnState
local function spots_of(state, path, holder)
  local spot = { state = state, path = path, holder = holder, children = {}, inside = {} }
  for i, child in ipairs(state.states or {}) do
    spot.children[i] = spots_of(child, path .. "/" .. child.name, spot)
    tables.append(spot.inside, tables.append({ spot.children[i] }, spot.children[i].inside))
  end
  return spot
end

---Aims a transition at a state, and perhaps at one in another region too.
---@param transition table
---@param target boceto.DrawnState
---@param limit? boceto.DrawnState all the targets are inside this
function Featured:aim(transition, target, limit)
  transition.to = target.path
  local region = target
  while region.holder and region ~= limit do
    local holder = assert(region.holder)
    local other = holder.state.regions and not region.state.marker and self:pick(holder.children)
    if other and other ~= region and self:chance(60) then
      transition.also = transition.also or {}
      table.insert(transition.also, (other.inside[1] and self:pick(other.inside) or other).path)
    end
    region = holder
  end
end

---Gives markers to the levels at and inside `spot`, innermost first. Only an initial one may aim at a peer.
---@param spot boceto.DrawnState
function Featured:mark(spot)
  for _, child in ipairs(spot.children) do
    self:mark(child)
  end
  for _, kind in ipairs(spot.children[1] and { "shallow", "deep", "initial" } or {}) do
    local level = spot.state
    if self:chance(20) and not (kind == "initial" and level.regions) then
      local marker = { name = self:name "M", marker = kind }
      local transition = { from = marker.name, actions = self:steps(40) }
      local target = self:pick(spot.inside)
      local is_peer = target.state.marker and target.holder == spot and kind ~= "initial"
      self:aim(transition, is_peer and spot.children[1] or target, spot)
      table.insert(level.transitions, transition)
      if not level.regions and (kind == "initial" or self:chance(30)) then
        for _, state in ipairs(level.states) do
          state.initial = nil
        end
        marker.initial = true
      end
      table.insert(level.states, self:integer(1, #level.states + 1), marker)
      local added, holder = spots_of(marker, spot.path .. "/" .. marker.name, spot), spot
      while holder do
        tables.append(holder.inside, { added, added }) -- so that transitions often aim at it
        holder = holder.holder
      end
    end
  end
end

---Sends some of a level's transitions elsewhere, and thins out those that leave a region.
---@param spot boceto.DrawnState
---@param top boceto.DrawnState
---@return table[] transitions those that are not a marker's
function Featured:rewire(spot, top)
  local level, sources, kept, ordinary = spot.state, {}, {}, {}
  for _, child in ipairs(spot.children) do
    sources[child.state.name] = child
  end
  for _, transition in ipairs(level.transitions) do
    local source = sources[transition.from]
    if source and source.inside[1] and top.state.precedence then -- it no longer hides those inside
      transition.when = self:condition()
    end
    if source and source.inside[1] and not source.state.regions and self:uses("markers", 25) then
      transition.inside = true
      self:aim(transition, self:pick(source.inside), source)
    elseif source and transition.to and (self:uses("markers", 20) or self:uses("regions", 10)) then
      self:aim(transition, self:pick(top.inside))
    end
    local from_any = transition.from == "*"
    if not (level.regions and (from_any or source and not transition.inside and self:chance(50))) then
      kept[#kept + 1], ordinary[#ordinary + 1] = transition, (source or from_any) and transition or nil
    end
  end
  level.transitions = kept
  return ordinary
end

---@param transition table
function Featured:await(transition)
  local names = { "alarm", "calm", "hit", "hit", "noise", "alarm.fire", "Ping", "Order" }
  transition.on = self:chance(8) and { "*" }
    or { self:pick(names), self:chance(25) and self:pick(names) or nil }
  transition.when = self:chance(40) and transition.when or nil
end

---A machine that settles pays for each transition, so that it seldom spins.
---@param transitions table[]
---@param top boceto.DrawnState
local function ration(transitions, top)
  for _, transition in ipairs(transitions) do
    transition.when = ("_spent < %d and (%s)"):format(FUEL, transition.when or "true")
    table.insert(transition.actions, { kind = "set", variable = "_spent", value = "_spent + 1" })
  end
  for _, spot in ipairs(top.inside) do
    if spot.state.actions then
      table.insert(spot.state.actions, { kind = "set", variable = "_spent", value = "0" })
    end
  end
end

---@param steps? table[]
function Featured:guard(steps)
  for _, step in ipairs(steps or {}) do
    step.guard = self:uses("markers", 25) and { kind = "condition", when = self:condition() } or nil
  end
end

function Featured:machine(holder, depth)
  local outer, was_in_state = self.paths, self.in_state
  self.base.machine(self, holder, depth)
  self.in_state = false -- which a marker is not
  local top, transitions = spots_of(holder, ""), {}
  holder.precedence = self:uses("precedence", 50) and "inner" or nil
  local spots = tables.append({ top }, top.inside)
  if self:uses("markers", 60) then
    self:mark(top)
  end
  self.in_state = true
  for _, spot in ipairs(spots) do
    tables.append(transitions, spot.children[1] and self:rewire(spot, top) or {})
    self:guard(spot.state.entry)
    self:guard(spot.state.exit)
  end
  local eventful = self:pick { 0, 40, 80 }
  for _, transition in ipairs(transitions) do
    self:guard(transition.actions)
    if self:uses("events", eventful) then
      self:await(transition)
    end
  end
  holder.settle = self:uses("settle", 35) or nil
  if holder.settle then
    ration(transitions, top)
  end
  self.paths, self.in_state = outer, was_in_state
  return holder
end

---@param definition table a behaviour's, with its variables
function Featured:declare(definition)
  local has = self.has
  tables.append(
    definition.variables,
    has.vectors and { { "spot", default = { 1, -1 } }, { "_way", "vec3" } } or {}
  )
  tables.append(definition.variables, has.settle and { { "_spent" } } or {})
  definition.constants = has.constants and { pace = self:integer(1, 3) / 2, bold = self:chance(50) } or nil
end

---Makes a drawing draw these features too.
---@param drawing boceto.Drawing
---@param has boceto.Features
function M.extend(drawing, has)
  tables.copy({ has = has, base = getmetatable(drawing) }, tables.copy(Featured, drawing))
end

return M
