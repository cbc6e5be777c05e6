-- Lowers one step of a chart. Each strand's leaf chooses a transition, rivals are dropped, and the rest fire.
--
-- The domains that are kept never overlap, and are in the order written. So a new choice can overlap only
-- the last few, and its source can be inside only one. It wins just if that is the last, and the only rival.
local code = require "kit.code"
local log = require "kit.lower.log"
local queue = require "kit.lower.queue"
local steps = require "kit.lower.steps"

local block, assign, when, op, all, NOWHERE =
  code.block, code.assign, code.when, code.op, code.all, code.nowhere
local NO_CHOICE = code.named("no transition", 0)

---A transition as a step sees it.
---@class kit.Choice
---@field edge boceto.Edge
---@field source boceto.Part
---@field position integer among its source's
---@field number kit.Constant
---@field seen? kit.Slot of one with no target that several leaves share: whether one has chosen it

---@class kit.Stepping
---@field chart kit.Chart
---@field lowering kit.Lowering
---@field choices kit.Choice[]
---@field of table<boceto.Part, kit.Choice[]> by source
---@field chosen table<kit.Strand, kit.Slot> for the strands that have leaves
---@field leafy kit.Strand[] those
---@field choice kit.Slot the transition in hand
local Stepping = {}
Stepping.__index = Stepping

---@param holder boceto.Part
---@return boolean forks whether it has regions, at any depth
function Stepping:number(holder)
  local lowering, choices, forks = self.lowering, {}, holder.regions or false
  self.of[holder] = choices
  for position, edge in ipairs(holder.marker and {} or holder.edges) do
    local number = code.value(#self.choices + 1) --[[@as kit.Constant]]
    choices[position] = { edge = edge, source = holder, position = position, number = number }
    table.insert(self.choices, choices[position])
  end
  for _, child in ipairs(holder.children) do
    forks = self:number(child) or forks
  end
  for _, choice in ipairs(forks and choices or {}) do
    choice.seen = not choice.edge.to and lowering.scratch(holder.name .. " seen", "boolean") or nil
  end
  return forks
end

---A routine that runs what `make` gives for the transition in hand.
---@param name string
---@param make fun(choice: kit.Choice): any
---@return kit.Statement[]
function Stepping:switch(name, make)
  local arms = {}
  for i, choice in ipairs(self.choices) do
    arms[i] = { constant = choice.number, body = block(make(choice)) }
  end
  return code.routine(name .. " " .. self.chart.root.name, code.switch(self.choice, arms))
end

---Gives each leaf inside `holder` the search for the first enabled transition on its stack.
---@param holder boceto.Part
---@param outer kit.Statement[] searches the states around it
---@param on_event boolean
---@param searches table<boceto.Part, kit.Statement[]>
function Stepping:search(holder, outer, on_event, searches)
  local arms = {}
  for _, choice in ipairs(self.of[holder]) do
    local edge = choice.edge
    if queue.awaits(self.lowering, edge) == on_event then
      local test = queue.test(self.lowering, edge)
      arms[#arms + 1] =
        { when = test, description = edge.description, body = { assign(self.choice, choice.number) } }
    end
  end
  local first, second = outer, code.choose(arms)
  if self.chart.root.precedence == "inner" then
    first, second = second, first
  end
  local search = first[1] and block(first, when(op(self.choice, "==", NO_CHOICE), second)) or second
  searches[holder] = holder.children[1] and code.routine("search " .. holder.name, search) or search
  for _, child in ipairs(holder.children) do
    self:search(child, searches[holder], on_event, searches)
  end
end

---@return kit.Statement[] reset
---@return kit.Statement[] contest drops the transition in hand or its rival, once `contender` is its strand
---@return kit.Slot contender
function Stepping:rivals()
  local lowering, choice, order = self.lowering, self.choice, self.lowering.order
  local function scratch(name, description)
    return lowering:temporary(name, "place", description)
  end
  local source, source_end = scratch("source", "The places of the transition in hand."), scratch "source end"
  local domain, domain_end = scratch "domain", scratch "domain end"
  local rival, rival_end = scratch("rival", "The source of the last that was kept."), scratch "rival end"
  local reach, earlier = scratch("reach", "Where its domain ends."), scratch "earlier reach"
  local contender, holder = scratch "contender", scratch "rival strand"
  local reset, drops = { assign(reach, NOWHERE), assign(earlier, NOWHERE) }, {}
  for i, strand in ipairs(self.leafy) do
    drops[i] = { constant = lowering.place[strand.root], body = { assign(self.chosen[strand], NO_CHOICE) } }
  end
  local measure = self:switch("measure", function(taken)
    local edge, seen = taken.edge, taken.seen
    reset[#reset + 1] = seen and assign(seen, false)
    return edge.to
        and {
          assign(source, lowering.place[taken.source]),
          assign(source_end, lowering.last[taken.source]),
          assign(domain, lowering.place[edge.domain]),
          assign(domain_end, lowering.last[edge.domain]),
        }
      or seen and { when(seen, assign(choice, NO_CHOICE)), assign(seen, true) }
  end)
  local wins = all(order(earlier, "<", domain), order(source, ">", rival), order(source, "<=", rival_end))
  local contest = block(
    assign(domain, NOWHERE),
    measure,
    when(op(domain, "~=", NOWHERE), {
      code.choose({
        { when = order(reach, "<", domain), body = { assign(earlier, reach) } },
        {
          when = wins,
          body = code.routine("drop rival in " .. self.chart.root.name, code.switch(holder, drops)),
        },
      }, assign(choice, NO_CHOICE)),
      when(op(choice, "~=", NO_CHOICE), {
        assign(rival, source),
        assign(rival_end, source_end),
        assign(reach, domain_end),
        assign(holder, contender),
      }),
    })
  )
  return reset, code.routine("contest " .. self.chart.root.name, contest), contender
end

---Runs a routine for each transition that was kept.
---@param routine kit.Statement[]
---@param backwards? boolean
---@return kit.Statement[]
function Stepping:each(routine, backwards)
  local passes = {}
  for i, strand in ipairs(routine[1] and self.leafy or {}) do
    local chosen = self.chosen[strand]
    local pass = when(op(chosen, "~=", NO_CHOICE), { assign(self.choice, chosen), routine })
    table.insert(passes, backwards and 1 or i, pass)
  end
  return block(passes)
end

---@return kit.Statement[]
function Stepping:fire()
  local lowering, chart = self.lowering, self.chart
  local observe = self:switch("observe", function(choice)
    return log.fired(lowering, choice.source, choice.position)
  end)
  local leave = self:switch("exits of", function(choice)
    return choice.edge.to and log.because(lowering, "transition", chart.empty[choice.edge.domain])
  end)
  local act = self:switch("actions of", function(choice)
    return steps.once(lowering, choice.edge.actions)
  end)
  local enter = self:switch("entries of", function(choice)
    local domain = choice.edge.domain
    return domain and { chart:aim(domain, choice.edge, "transition"), chart:descend(domain, false) }
  end)
  local passes =
    block(self:each(observe), self:each(leave, true), self:each(act), self:each(enter), chart.conclusion)
  return code.routine("fire " .. chart.root.name, passes)
end

---@param chart kit.Chart
---@return fun(on_event: boolean): kit.Statement[] step which sets `fired`
return function(chart)
  local lowering = chart.lowering
  local self = setmetatable({ chart = chart, lowering = lowering, choices = {}, of = {} }, Stepping)
  self.choice, self.chosen, self.leafy =
    lowering:temporary("choice", "integer", "The transition in hand."), {}, {}
  for _, strand in ipairs(chart.strands) do
    if strand.leaves[1] then
      self.chosen[strand] = lowering.scratch(strand.root.name .. " chosen", "integer")
      table.insert(self.leafy, strand)
    end
  end
  self:number(chart.root)
  local fire, fired = self:fire(), lowering.fired
  local reset, contest, contender = self:rivals()
  return function(on_event)
    local searches, selects = {}, {}
    self:search(chart.root, {}, on_event, searches)
    for i, strand in ipairs(self.leafy) do
      local arms = {}
      for k, leaf in ipairs(strand.leaves) do
        arms[k] = { constant = lowering.place[leaf], body = searches[leaf] }
      end
      local challenge = self.leafy[2] and { assign(contender, lowering.place[strand.root]), contest }
      selects[i] = {
        assign(self.choice, NO_CHOICE),
        code.switch(strand.state, arms),
        when(op(self.choice, "~=", NO_CHOICE), { assign(fired, true), challenge }),
        assign(self.chosen[strand], self.choice),
      }
    end
    local step = block(assign(fired, false), self.leafy[2] and reset, selects, when(fired, fire))
    return step
  end
end
