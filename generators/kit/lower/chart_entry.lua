-- Lowers the entering of a chart's states: down to a transition's targets, through markers and history, and on to leaves.
local code = require "kit.code"
local log = require "kit.lower.log"
local states = require "kit.lower.states"
local steps = require "kit.lower.steps"

local block, assign, when, op, NOWHERE = code.block, code.assign, code.when, code.op, code.nowhere
local children_of = states.children_of

local M = {}

---@param chart kit.Chart
---@param strand kit.Strand
---@param goal kit.Expr
---@param why string
---@return kit.Statement[]
function M.head(chart, strand, goal, why)
  local reasons = chart.lowering.log and chart.lowering.log.reasons
  return { assign(strand.goal, goal), reasons and assign(strand.why, reasons[why]) }
end

---Sets the goal of each strand from `holder` down to each of a transition's targets.
---@param chart kit.Chart
---@param holder boceto.Part
---@param edge boceto.Edge
---@param why string
---@return kit.Statement[]
function M.aim(chart, holder, edge, why)
  local heads, aimed = {}, {}
  for _, target in ipairs { edge.to, table.unpack(edge.also or {}) } do
    local strand = chart.strand[target]
    repeat
      local own = target.marker and strand == chart.strand[target] -- a marker is met before any region
      heads[#heads + 1] = (own or not aimed[strand])
          and M.head(chart, strand, chart.lowering.place[target], why)
        or nil
      aimed[strand] = true
      local reached = strand == chart.strand[holder]
      strand = chart.strand[strand.root.parent]
    until reached
  end
  return block(heads)
end

---Replaces a goal that is a marker.
---@param chart kit.Chart
---@param marker boceto.Part
---@return kit.Statement[]
function M.follow(chart, marker)
  if not chart.follows[marker] then
    local holder, edge, back = assert(marker.parent), marker.edges[1], {}
    local records = chart.records[marker] or {}
    for i, record in ipairs(records) do
      back[i] = M.head(chart, record.strand, record.slot, "history")
    end
    local fresh = block(
      log.fired(chart.lowering, marker, 1),
      steps.once(chart.lowering, edge.actions),
      M.aim(chart, holder, edge, "initial")
    )
    for _, target in ipairs { edge.to, table.unpack(edge.also or {}) } do
      fresh = target.marker and target.parent == holder and block(fresh, M.follow(chart, target)) or fresh
    end
    local recorded = records[1] and op(records[1].slot, "~=", NOWHERE) or false
    chart.follows[marker] = chart.lowering:routine("follow", marker, when(recorded, back, fresh))
  end
  return chart.follows[marker]
end

---Gives the log the reason for entering a state. A region with no goal has that of an initial state.
---@param chart kit.Chart
---@param state boceto.Part
---@return kit.Statement[]
function M.reason(chart, state)
  local lowering, strand, shown = chart.lowering, chart.strand[state], chart.lowering.log
  if not shown then
    return {}
  end
  local starts = state.parent == chart.root and op(chart.strands[1].why, "==", shown.reasons.start)
  return when(
    state ~= strand.root or op(strand.goal, "~=", NOWHERE),
    assign(shown.why, strand.why),
    when(starts, log.reason(lowering, "start"), log.reason(lowering, "initial"))
  )
end

---Enters the children of an active holder that its goal leads to, or all its regions.
---@param chart kit.Chart
---@param holder boceto.Part
---@param deep boolean
---@return kit.Statement[]
function M.into(chart, holder, deep)
  local lowering, strand = chart.lowering, chart.strand[holder]
  local inside, markers = children_of(holder)
  local follows, regions = {}, {}
  for i, marker in ipairs(markers) do
    follows[i] = { constant = lowering.place[marker], body = M.follow(chart, marker) }
  end
  local function enter(child)
    local reached = not child.children[1] and assign(chart.strand[child].goal, NOWHERE)
    return block(M.reason(chart, child), reached, chart.arrive[child], M.descend(chart, child, deep))
  end
  for i, region in ipairs(holder.regions and inside or {}) do
    regions[i] = enter(region)
  end
  return block(
    code.switch(strand.goal, follows),
    holder.regions and { assign(strand.goal, NOWHERE), regions }
      or chart:by_child(strand.goal, holder, "all", enter)
  )
end

---Gives a holder with no goal its remembered or its initial state.
---@param chart kit.Chart
---@param holder boceto.Part
---@param deep boolean
---@param why string
---@return kit.Statement[]
function M.default(chart, holder, deep, why)
  local strand, memory = chart.strand[holder], (deep or holder.history) and chart.memory[holder]
  local initial =
    M.head(chart, strand, chart.lowering.place[holder.regions and holder or holder.initial], why)
  return memory and when(op(memory, "~=", NOWHERE), M.head(chart, strand, memory, "history"), initial)
    or initial
end

---Goes from an active state, or the machine, to leaves: towards its strand's goal, if that is inside it.
---@param chart kit.Chart
---@param holder boceto.Part
---@param deep boolean
---@return kit.Statement[]
function M.descend(chart, holder, deep)
  if not holder.children[1] then
    return {}
  elseif not chart.descents[deep][holder] then
    local goal, deeper = chart.strand[holder].goal, deep or holder.history == "deep"
    local aimless = code.among(
      goal,
      { chart.lowering.place[holder], holder == chart.strand[holder].root and NOWHERE or nil }
    )
    local default = M.default(chart, holder, deeper, holder == chart.root and "start" or "initial")
    local body = deeper == deep and block(when(aimless, default), M.into(chart, holder, deep))
      or when(aimless, M.descend(chart, holder, true), M.into(chart, holder, false))
    chart.descents[deep][holder] = chart.lowering:routine(deep and "resume" or "descend", holder, body)
  end
  return chart.descents[deep][holder]
end

---Whether the child that a holder begins with is known only as the agent runs.
---@param holder boceto.Part
---@return boolean
local function is_steered(holder)
  return holder.history ~= nil or holder.initial ~= nil and holder.initial.marker ~= nil
end

---Goes from an active state, or the machine, to leaves. It needs goals only where history or a marker decides.
---@param chart kit.Chart
---@param holder boceto.Part
---@param way table<boceto.Part, boceto.Part|true> for each state that leads to a target, a child that does, if any
---@param why string the reason for entering a child that is not on the way
---@return kit.Statement[]
function M.towards(chart, holder, way, why)
  local lowering, entries = chart.lowering, {}
  local onward = way[holder] ~= true and way[holder] or nil --[[@as boceto.Part?]]
  if not holder.children[1] then
    return {}
  elseif not onward and is_steered(holder) then
    return block(assign(chart.strand[holder].goal, lowering.place[holder]), M.descend(chart, holder, false))
  end
  for i, child in ipairs(holder.regions and children_of(holder) or { onward or holder.initial }) do
    local passes = way[child] and way[child] ~= true
    entries[i] = {
      log.reason(lowering, way[child] and "transition" or why),
      passes and { chart.arrive[child], M.towards(chart, child, way, "initial") } or M.enter(chart, child),
    }
  end
  return block(entries)
end

---Enters a state, or the machine, and its initial or remembered states.
---@param chart kit.Chart
---@param part boceto.Part
---@return kit.Statement[]
function M.enter(chart, part)
  if not chart.entries[part] then
    local inside = M.towards(chart, part, {}, part == chart.root and "start" or "initial")
    chart.entries[part] = chart.lowering:routine("enter", part, block(chart.arrive[part], inside))
  end
  return chart.entries[part]
end

---Enters the states from a transition's domain down to its targets, and to leaves.
---@param chart kit.Chart
---@param edge boceto.Edge
---@return kit.Statement[]
function M.cross(chart, edge)
  local domain, way = assert(edge.domain), {}
  for _, target in ipairs { edge.to, table.unpack(edge.also or {}) } do
    if target.marker then
      return block(M.aim(chart, domain, edge, "transition"), M.descend(chart, domain, false))
    end
    way[target] = way[target] or true
    while target ~= domain do
      way[target.parent], target = target, assert(target.parent)
    end
  end
  return M.towards(chart, domain, way, "initial")
end

---Enters what an active strand lacks, after an edit.
---@param chart kit.Chart
---@param strand kit.Strand
---@return kit.Statement[]
function M.complete(chart, strand)
  local lowering, arms = chart.lowering, {}
  for _, holder in ipairs(strand.holders) do
    local deep, body = holder.history == "deep", {}
    for i, region in ipairs(holder.regions and children_of(holder) or {}) do
      local inner = chart.strand[region]
      local enter = deep and { chart.arrive[region], M.descend(chart, region, deep) }
        or M.enter(chart, region)
      body[i] = when(
        op(inner.state, "==", NOWHERE),
        { log.reason(lowering, "swap"), enter },
        M.complete(chart, inner)
      )
    end
    if not holder.regions then
      body = is_steered(holder) and { M.default(chart, holder, deep, "swap"), M.into(chart, holder, deep) }
        or M.towards(chart, holder, {}, "swap")
    end
    arms[#arms + 1] = { constant = lowering.place[holder], body = block(body) }
  end
  return lowering:routine("complete", strand.root, code.switch(strand.state, arms))
end

return M
