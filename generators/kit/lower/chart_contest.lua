-- Lowers one step of any chart. Each strand's leaf chooses a transition, rivals are dropped, and the rest fire.
--
-- The domains that are kept never overlap, and are in the order written. So a new choice can overlap only
-- the last few, and its source can be inside only one. It wins just if that is the last, and the only rival.
local code = require "kit.code"

local block, assign, when, op, all, NOWHERE =
  code.block, code.assign, code.when, code.op, code.all, code.nowhere

---@class kit.Contest
---@field stepping kit.Stepping
---@field chart kit.Chart
---@field lowering kit.Lowering
---@field leafy kit.Strand[] the strands that have leaves
---@field choice kit.Slot the transition in hand
---@field none kit.Constant
local Contest = {}
Contest.__index = Contest

---Whether a state has regions, at any depth.
---@param holder boceto.Part
---@return boolean
local function forks(holder)
  local found = holder.regions or false
  for _, child in ipairs(holder.children) do
    found = found or forks(child)
  end
  return found
end

---A routine that runs what `make` gives for the transition in hand.
---@param verb string
---@param make fun(choice: kit.Choice): any
---@return kit.Statement[]
function Contest:switch(verb, make)
  return self.lowering:routine(
    verb,
    self.chart.root,
    self.stepping.switch(self.choice, self.stepping.choices, make)
  )
end

---Gives each leaf inside `holder` the search for the first enabled transition on its stack.
---@param holder boceto.Part
---@param outer kit.Statement[] searches the states around it
---@param on_event boolean
---@param searches table<boceto.Part, kit.Statement[]>
function Contest:search(holder, outer, on_event, searches)
  local arms = self.stepping:arms(holder, on_event, function(choice)
    return assign(self.choice, choice.number)
  end)
  local first, second = outer, code.choose(arms)
  if self.chart.root.precedence == "inner" then
    first, second = second, first
  end
  local search = first[1] and block(first, when(op(self.choice, "==", self.none), second)) or second
  searches[holder] = holder.children[1]
      and self.lowering:routine(on_event and "search for event in" or "search", holder, search)
    or search
  for _, child in ipairs(holder.children) do
    self:search(child, searches[holder], on_event, searches)
  end
end

---@return kit.Statement[] reset
---@return kit.Statement[] contest drops the transition in hand or its rival, once `contender` is its strand
---@return kit.Slot contender
function Contest:rivals()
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
    drops[i] =
      { constant = lowering.place[strand.root], body = { assign(self.stepping:chosen(strand), self.none) } }
  end
  local measure = self:switch("measure", function(taken)
    local edge = taken.edge -- one with no target that several leaves share is kept by the first
    local seen = not edge.to
      and forks(taken.source)
      and lowering.scratch(taken.number.name .. " seen", "boolean")
    reset[#reset + 1] = seen and assign(seen, false) or nil
    return edge.to
        and {
          assign(source, lowering.place[taken.source]),
          assign(source_end, lowering.last[taken.source]),
          assign(domain, lowering.place[edge.domain]),
          assign(domain_end, lowering.last[edge.domain]),
        }
      or seen and { when(seen, assign(choice, self.none)), assign(seen, true) }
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
          body = lowering:routine("drop rival in", self.chart.root, code.switch(holder, drops)),
        },
      }, assign(choice, self.none)),
      when(op(choice, "~=", self.none), {
        assign(rival, source),
        assign(rival_end, source_end),
        assign(reach, domain_end),
        assign(holder, contender),
      }),
    })
  )
  return reset, lowering:routine("contest", self.chart.root, contest), contender
end

---Runs a routine for each transition that was kept.
---@param routine kit.Statement[]
---@param backwards? boolean
---@return kit.Statement[]
function Contest:each(routine, backwards)
  local passes = {}
  for i, strand in ipairs(routine[1] and self.leafy or {}) do
    local chosen = self.stepping:chosen(strand)
    local pass = when(op(chosen, "~=", self.none), { assign(self.choice, chosen), routine })
    table.insert(passes, backwards and 1 or i, pass)
  end
  return block(passes)
end

---@return kit.Statement[]
function Contest:fire()
  local passes = {}
  for i, phase in ipairs(self.stepping.phases) do
    passes[i] = self:each(self:switch(phase.verb, phase.make), phase.backwards)
  end
  return self.lowering:routine("fire", self.chart.root, block(passes, self.chart.conclusion))
end

---@param stepping kit.Stepping
---@return fun(on_event: boolean): kit.Statement[] step
return function(stepping)
  local chart, lowering, none = stepping.chart, stepping.lowering, stepping.none
  local self = setmetatable({ stepping = stepping, chart = chart, lowering = lowering, leafy = {} }, Contest)
  self.choice, self.none = lowering:one("choice", stepping:slot "choice"), none
  for _, strand in ipairs(chart.strands) do
    self.leafy[#self.leafy + 1] = strand.leaves[1] and strand or nil
  end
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
      local search = code.switch(strand.state, arms)
      local challenge = self.leafy[2] and { assign(contender, lowering.place[strand.root]), contest }
      selects[i] = {
        search[1] and {
          assign(self.choice, none),
          search,
          when(op(self.choice, "~=", none), { assign(fired, true), challenge }),
        } or false,
        assign(stepping:chosen(strand), search[1] and self.choice or none),
      }
    end
    return block(assign(fired, false), self.leafy[2] and reset, selects, when(fired, fire))
  end
end
