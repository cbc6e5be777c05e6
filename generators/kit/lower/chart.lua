-- Lowers the states of a chart: a machine with regions, markers, `inside` or `active()`. The machine and
-- each region is a strand, whose slot holds its innermost active state, stopping at one with regions. The
-- slots are exact wherever `active()` can ask. kit/lower/chart_entry.lua enters states, and
-- kit/lower/chart_step.lua chooses and fires the transitions.
local code = require "kit.code"
local dispatch = require "kit.lower.dispatch"
local entry = require "kit.lower.chart_entry"
local queue = require "kit.lower.queue"
local states = require "kit.lower.states"
local step_of = require "kit.lower.chart_step"

local block, assign, when, op, all, NOWHERE =
  code.block, code.assign, code.when, code.op, code.all, code.nowhere
local children_of = states.children_of

---@class kit.Strand
---@field root boceto.Part the machine or the region
---@field state kit.Slot the root's own place while nothing inside it is active, and none while it is not
---@field goal kit.Slot the state or marker to descend towards; none between steps
---@field why kit.Slot the log's reason for that
---@field leaves boceto.Part[]
---@field holders boceto.Part[] its other states, and its root if that is no leaf
---@field chosen? kit.Slot the transition that it is to take
---@field flags kit.Flags
---@field runs kit.Arm[]
---@field locates kit.Arm[]

---Its blocks by state are small enough to repeat.
---@class kit.Chart
---@field lowering kit.Lowering
---@field root boceto.Part
---@field strands kit.Strand[] in the order written
---@field strand table<boceto.Part, kit.Strand> of the machine, a state or a marker
---@field conclusion kit.Statement[] updates the outcomes of the levels of regions that are asked about
---@field memory table<boceto.Part, kit.Slot> the child to go back to
---@field records table<boceto.Part, { strand: kit.Strand, slot: kit.Slot }[]> by marker
---@field arrive table<boceto.Part, kit.Statement[]> enters a state, but none inside it
---@field empty table<boceto.Part, kit.Statement[]> leaves all that is inside a state
---@field leave table<boceto.Part, kit.Statement[]> and then the state
---@field descents table<boolean, table<boceto.Part, kit.Statement[]>> by whether history is deep
---@field entries table<boceto.Part, kit.Statement[]>
---@field follows table<boceto.Part, kit.Statement[]> by marker
local Chart = {}
Chart.__index = Chart

---The places of the states and markers at or inside a part.
---@param part boceto.Part
---@param which "all"|"own"|"tips" also those in regions; those that its strand's slot may hold; or may between steps
---@param found? kit.Constant[]
---@return kit.Constant[] found
function Chart:places(part, which, found)
  found = found or {}
  local descends = part.children[1] and (which == "all" or not part.regions)
  if which == "all" or not part.marker and not (descends and which == "tips") then
    found[#found + 1] = self.lowering.place[part]
  end
  for _, child in ipairs(descends and part.children or {}) do
    self:places(child, which, found)
  end
  return found
end

---Whether a slot holds a place, or one inside it.
---@param slot kit.Slot
---@param part boceto.Part
---@return kit.Expr
function Chart:within(slot, part)
  return dispatch.test(slot, self:places(part, "all"))
end

---@param state boceto.Part
---@return kit.Expr
function Chart:is_active(state)
  return dispatch.test(self.strand[state].state, self:places(state, "own"))
end

---Gives `part` and all inside it their strands.
---@param part boceto.Part
---@param strand? kit.Strand none if it starts one
function Chart:divide(part, strand)
  local lowering = self.lowering
  if not strand then
    strand = { root = part, leaves = {}, holders = {}, flags = { root = part }, runs = {}, locates = {} } --[[@as table]]
    strand.state = states.slot(lowering, part)
    strand.goal =
      lowering:call_after(part, "goal", lowering.scratch("goal", "place", "The state to descend towards."))
    strand.why = lowering:call_after(part, "reason", lowering.scratch("reason", "integer"))
    table.insert(self.strands, strand)
  end
  self.strand[part] = strand
  if lowering.active[part] then
    lowering.active[part] = self:is_active(part)
  end
  if not part.marker then
    table.insert(part.children[1] and strand.holders or strand.leaves, part)
  end
  for _, child in ipairs(part.children) do
    self:divide(child, (child.marker or not part.regions) and strand or nil)
  end
end

---What a shallow or deep marker notes as its holder is left.
---@param marker boceto.Part
---@return kit.Statement[]
function Chart:record(marker)
  local lowering, holder = self.lowering, assert(marker.parent)
  local own, deep, records, notes = self.strand[holder], marker.marker == "deep", {}, {}
  for _, strand in ipairs(self.strands) do
    local place = lowering.place[strand.root]
    local inner = place.value > lowering.place[holder].value and place.value <= lowering.last[holder].value
    if strand == own or inner and (deep or strand.root.parent == holder) then
      local slot =
        lowering:call_after(marker, "record", lowering.slot("record", NOWHERE, "The state to go back to."))
      records[#records + 1] = { strand = strand, slot = slot }
      local region = #records == 2 and place or NOWHERE -- as in the runtime, a shallow marker notes only the first
      notes[#notes + 1] = assign(slot, (deep or strand == own) and strand.state or region)
    end
  end
  self.records[marker] = records
  if deep or holder.regions then
    return notes
  end
  local arms = {}
  for i, child in ipairs((children_of(holder))) do
    arms[i] = { when = self:is_active(child), body = { assign(records[1].slot, lowering.place[child]) } }
  end
  return code.choose(arms)
end

---Runs what `make` gives for the child of `holder` that is, or holds, the place in a slot.
---@param slot kit.Slot
---@param holder boceto.Part
---@param which "all"|"own"|"tips" as for `places`
---@param make fun(child: boceto.Part): kit.Statement[]
---@param is_whole? boolean there is such a child
---@return kit.Statement[]
function Chart:by_child(slot, holder, which, make, is_whole)
  local cases = {}
  for i, child in ipairs((children_of(holder))) do
    cases[i] = { places = self:places(child, which), body = make(child) }
  end
  return dispatch.pick(slot, cases, is_whole)
end

---Lowers the entering, running and leaving of the machine or a state, and of all inside it.
---@param part boceto.Part
---@param deep boolean whether something around it has deep history
---@return kit.Statement[] leave
function Chart:level(part, deep)
  local lowering, strand, place = self.lowering, self.strand[part], self.lowering.place[part]
  local inside, markers = children_of(part)
  local leaves, notes, halt = {}, {}, {}
  deep = deep or part.history == "deep"
  if inside[1] and not part.regions and (deep or part.history) then
    self.memory[part] = lowering:own(part, "history", NOWHERE, "The state to go back to.")
  end
  for _, state in ipairs(inside) do
    leaves[state] = self:level(state, deep)
  end
  for _, marker in ipairs(markers) do
    notes[#notes + 1] = marker.marker ~= "initial" and self:record(marker) or nil
  end
  if part.regions then
    for i = #inside, 1, -1 do
      halt[#halt + 1] = when(op(self.strand[inside[i]].state, "~=", NOWHERE), leaves[inside[i]])
    end
  elseif inside[1] then
    halt = self:by_child(strand.state, part, "own", function(child)
      return leaves[child]
    end)
  else
    local run
    run, halt = states.work(lowering, part, strand.flags, strand.locates)
    table.insert(strand.runs, { constant = place, body = run })
  end
  local holder = part ~= self.root and assert(part.parent)
  local memory = holder and self.memory[holder]
  local arrive = block(
    (not inside[1] or part.regions or part.entry[1] or markers[1]) and assign(strand.state, place),
    memory and assign(memory, place),
    holder and { states.afresh(lowering, holder, part) or false, states.passing(lowering, part, "enter") }
  )
  self.arrive[part] = lowering:routine(inside[1] and "open" or "enter", part, arrive)
  local close = block(
    holder and states.passing(lowering, part, "exit"),
    part == strand.root and assign(strand.state, NOWHERE)
      or lowering.steps_watch and assign(strand.state, lowering.place[holder])
  )
  local is_all = not (notes[1] or close[1])
  self.empty[part] = lowering:routine(is_all and "leave" or "leave inside", part, block(halt))
  local leave = block(notes, (inside[1] or is_all) and self.empty[part] or halt, close)
  self.leave[part] = lowering:routine("leave", part, leave)
  return self.leave[part]
end

---Leaves all that is inside a transition's domain.
---@param edge boceto.Edge
---@param source boceto.Part
---@return kit.Statement[]
function Chart:exits(edge, source)
  local domain = assert(edge.domain)
  if domain.regions or domain == source then
    return self.empty[domain]
  end
  while source.parent ~= domain do
    source = assert(source.parent)
  end
  return self.leave[source]
end

---Whether the level or the tree of an active holder has failed, once it has ended, and whether it has.
---@param holder boceto.Part
---@return kit.Expr failed, kit.Expr ended
function Chart:ending(holder)
  if holder.tree then
    local outcome = self.lowering.outcome[holder]
    return op(outcome, "~=", code.status.success), code.no(self.lowering.is_open(outcome))
  end
  local failed, ended = code.value(false), code.value(holder.regions or false)
  for _, child in ipairs((children_of(holder))) do
    if holder.regions then
      local fails, ends = code.value(child.final == "failure"), code.value(true)
      if not child.final then
        fails, ends = self:ending(child)
      end
      failed, ended = code.any(failed, fails), all(ended, ends)
    elseif child.final then
      failed = code.any(failed, child.final == "failure" and self:is_active(child))
      ended = code.any(ended, self:is_active(child))
    end
  end
  return failed, ended
end

---@param holder boceto.Part
---@param slot kit.Slot takes how its level has ended
---@param otherwise kit.Constant if it has not
---@return kit.Statement[]
function Chart:judge(holder, slot, otherwise)
  local failed, ended = self:ending(holder)
  local verdict = when(failed, assign(slot, code.status.failure), assign(slot, code.status.success))
  return when(ended, verdict, assign(slot, otherwise))
end

---@return kit.Statement[]
function Chart:conclude()
  local updates = {}
  for _, strand in ipairs(self.strands) do
    for _, holder in ipairs(strand.holders) do
      local outcome = holder.regions and self.lowering.outcome[holder]
      updates[#updates + 1] = outcome and when(self:is_active(holder), self:judge(holder, outcome, code.none))
        or nil
    end
  end
  return self.lowering:routine("conclude", self.root, block(updates))
end

---Finds the first leaf of an active strand.
---@param strand kit.Strand
---@return kit.Statement[]
function Chart:locate(strand)
  local arms = {}
  for _, holder in ipairs(strand.holders) do
    if holder.regions then
      local first = self.strand[children_of(holder)[1]]
      local here = op(strand.state, "==", self.lowering.place[holder])
      arms[#arms + 1] = { when = all(here, op(first.state, "~=", NOWHERE)), body = self:locate(first) }
    end
  end
  local own = block(assign(self.lowering.found, strand.state), code.switch(strand.state, strand.locates))
  return self.lowering:routine("locate", strand.root, code.choose(arms, own))
end

local M = {}

---Whether a machine is one that only this file can lower.
---@param lowering kit.Lowering
---@param holder boceto.Part
---@return boolean
function M.is_chart(lowering, holder)
  local found = holder.regions or holder.marker or lowering.active[holder]
  for _, edge in ipairs(holder.edges) do
    found = found or edge.inside
  end
  for _, child in ipairs(holder.children) do
    found = found or M.is_chart(lowering, child)
  end
  return found and true or false
end

---@param lowering kit.Lowering
---@param root boceto.Part
---@return kit.LoweredMachine
function M.lower(lowering, root)
  local self = setmetatable({ lowering = lowering, root = root, strands = {}, strand = {} }, Chart)
  self.memory, self.records, self.arrive, self.empty, self.follows = {}, {}, {}, {}, {}
  self.leave, self.entries, self.descents = {}, {}, { [false] = {}, [true] = {} }
  self:divide(root)
  local state, leave, runs = self.strands[1].state, self:level(root, false), {}
  self.conclusion = self:conclude()
  for i, strand in ipairs(self.strands) do
    runs[i] = lowering:routine("run", strand.root, code.switch(strand.state, strand.runs))
  end
  local running, step, failed, ended = op(state, "~=", NOWHERE), step_of(self), self:ending(root)
  local tick, start = queue.drive(lowering, root, {
    running = running,
    ended = ended,
    start = block(entry.enter(self, root), self.conclusion),
    run = block(runs, self.conclusion),
    step_none = step(false),
    step_event = step(true),
  })
  local ends = ended.value ~= false
  lowering.machines[root] = {
    state = state,
    chart = self,
    running = running,
    start = start,
    tick = tick,
    judge = self:judge(root, lowering.status, code.status.running),
    can = { running = true, success = ends, failure = ends and failed.value ~= false },
    leave = lowering:routine("stop", root, when(running, leave)),
    locate = self:locate(self.strands[1]),
  }
  return lowering.machines[root]
end

return M
