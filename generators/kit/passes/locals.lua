-- Makes locals of scratch slots. One is a parameter of each function that needs its value, and the
-- result of each that assigns it for a caller to read. Where that cannot be, it stays a slot.
local code = require "kit.code"
local declare = require "kit.passes.declare"
local liveness = require "kit.passes.liveness"
local nodes = require "kit.passes.nodes"
local remembered = require "kit.remembered"
local results = require "kit.passes.results"
local tidy = require "kit.passes.tidy"

local NOTHING, union = liveness.NOTHING, liveness.union

local MOST_PARAMETERS = 4

---@param flow kit.Flow
---@param fn kit.Function
---@param live kit.Live after it
---@return kit.Live
local function entering(flow, fn, live)
  return liveness.before(flow, fn.body, fn.returns and liveness.reading(flow, fn.returns, live) or live)
end

---@param a kit.Live
---@param b kit.Live
---@param is_in? true
---@return kit.Live those of `a` that are in `b`, or else those that are not
local function select_by(a, b, is_in)
  local chosen = {}
  for slot in pairs(a) do
    chosen[slot] = b[slot] == is_in or nil
  end
  return chosen
end

---@class kit.Traffic: kit.Flow
---@field outputs table<kit.Function, kit.Live> what each assigns for a caller to read

---Only a function that touches a scratch slot, or calls one that does, has `reads`.
---@param functions kit.Function[]
---@param survey kit.Survey
---@return kit.Traffic
local function traffic_of(functions, survey)
  local flow, writes =
    { tracked = survey.mentions, quiet = survey.quiet, reads = {}, kills = {}, outputs = {} }, {}
  for _, fn in ipairs(functions) do
    local summary, written = survey.of[fn], nil
    for callee in pairs(summary.callees) do
      written = writes[callee] and union(written or NOTHING, writes[callee]) or written
    end
    for slot, is_assigned in pairs(summary.slots) do
      written = is_assigned and liveness.with(written or NOTHING, slot, true) or written or NOTHING
    end
    if written then
      writes[fn], flow.outputs[fn], flow.reads[fn] = written, NOTHING, entering(flow, fn, NOTHING)
      flow.kills[fn] = survey.calls[fn] and select_by(written, entering(flow, fn, written))
    end
  end
  function flow.after(fn, live)
    flow.outputs[fn] = writes[fn] and union(flow.outputs[fn], select_by(live, writes[fn], true))
  end
  for i = #functions, 1, -1 do
    if writes[functions[i]] then
      entering(flow, functions[i], flow.outputs[functions[i]])
    end
  end
  return flow
end

---The slots that can be locals. Where two compete for a function's result, the commoner has it.
---@param program kit.Program
---@param survey kit.Survey
---@param traffic kit.Traffic
---@return kit.Slot[]
local function choose(program, survey, traffic)
  local slots, order, takers, givers, room, is_giving = {}, {}, {}, {}, {}, {}
  for i, slot in ipairs(program.slots) do
    if survey.mentions[slot] and not survey.pinned[slot] then
      slots[#slots + 1], order[slot], takers[slot], givers[slot] = slot, i, {}, {}
    end
  end
  for fn, outputs in pairs(traffic.outputs) do
    if survey.calls[fn] then
      room[fn] = survey.fixed[fn] and 0 or MOST_PARAMETERS - #(fn.parameters or {})
      is_giving[fn] = survey.fixed[fn] or survey.nested[fn] or code.gives(fn)
      for slot in pairs(union(traffic.reads[fn], select_by(outputs, traffic.kills[fn]))) do
        table.insert(takers[slot] or {}, fn)
      end
      for slot in pairs(outputs) do
        table.insert(givers[slot] or {}, fn)
      end
    end
  end
  table.sort(slots, function(a, b)
    local more = survey.mentions[a] - survey.mentions[b]
    return more > 0 or more == 0 and order[a] < order[b]
  end)
  local chosen = {}
  for _, slot in ipairs(slots) do
    local fits = true
    for _, fn in ipairs(takers[slot]) do
      fits = fits and room[fn] > 0
    end
    for _, fn in ipairs(givers[slot]) do
      fits = fits and not is_giving[fn]
    end
    if fits then
      chosen[#chosen + 1] = slot
      for _, fn in ipairs(takers[slot]) do
        room[fn] = room[fn] - 1
      end
      for _, fn in ipairs(givers[slot]) do
        is_giving[fn] = true
      end
    end
  end
  return chosen
end

---The locals that the passes make, in the order in which they are passed.
---@class kit.Variables
---@field [integer] kit.Slot
---@field rank table<kit.Expr, integer> the position of each
---@field quiet table<kit.Statement, boolean> statements that have none
---@field make fun(name: string, like: kit.Expr): kit.Slot
---@field former fun(variable: kit.Slot): kit.Slot the parameter that a function copies into it

---@param quiet table<kit.Statement, boolean>
---@return kit.Variables
local function new_locals(quiet)
  local locals = { rank = {}, quiet = quiet }
  function locals.make(name, like)
    local kind, sort = code.type_of(like)
    local variable = code.variable(name, assert(kind), sort)
    variable.initial, variable.variable = like.initial, like.variable
    locals[#locals + 1], locals.rank[variable] = variable, #locals + 1
    return variable
  end
  locals.former = remembered(function(variable)
    return code.parameter(variable.name .. " so far", variable.sort or variable.type)
  end)
  return locals
end

---@param program kit.Program
---@param survey kit.Survey
---@param syntax table<string, any>
---@param language kit.Language
return function(program, survey, syntax, language)
  for _, fn in ipairs(program.functions) do
    fn.body = fn.fresh and code.block(code.assign(fn.fresh, fn.fresh.initial), fn.body) or fn.body
  end
  local traffic, locals = traffic_of(program.functions, survey), new_locals(survey.quiet)
  local local_of, slot_of = {}, {}
  for _, slot in ipairs(choose(program, survey, traffic)) do
    slot.is_local, local_of[slot] = true, locals.make(slot.name, slot)
    slot_of[local_of[slot]] = slot
  end
  -- For each function so far: the locals that it takes, the one that it gives, and that one's value if it is constant.
  local inputs, output, always = {}, {}, {}

  local function convert(node)
    if survey.quiet[node] or node.op and not (node[1] or node.fn) then
      return local_of[node] or node
    end
    local fn = node.fn or node.kind == "do" and node.value.fn
    node = nodes.map(node, convert)
    if node.kind and output[fn] then
      local keep = code.assign(output[fn], always[fn] or node.value)
      local both = { when = code.value(true), body = { node, keep } } -- tidying leaves just the body
      return always[fn] and { kind = "if", arms = { both } } or keep
    end
    for i, variable in ipairs(node.fn and inputs[fn] or NOTHING) do
      local argument = traffic.reads[fn][slot_of[variable]] and variable or results.kept(variable)
      node = nodes.with(node, #node.fn.parameters - #inputs[fn] + i, argument)
    end
    return node
  end

  ---A root has no caller to give it values, so its locals start as their slots did.
  ---@param fn kit.Function
  ---@return kit.Statement[]
  local function opening(fn)
    local block = {}
    for _, variable in ipairs(survey.fixed[fn] and locals or NOTHING) do
      block[#block + 1] = traffic.reads[fn][slot_of[variable]] and code.assign(variable, variable.initial)
        or nil
    end
    return block
  end

  local tidied = tidy(locals, syntax, language)
  for _, fn in ipairs(program.functions) do
    local body, returns = fn.body, fn.returns
    if traffic.reads[fn] then
      for slot in pairs(traffic.outputs[fn]) do
        output[fn] = local_of[slot] or output[fn]
      end
      body, returns = code.block(opening(fn), convert(body)), output[fn] or returns and convert(returns)
    end
    local known, has_locals
    body, known, has_locals = tidied(body)
    always[fn] = output[fn] and known[returns]
    if returns and not always[fn] then
      fn.type, fn.sort = code.gives(fn.returns and fn or { returns = returns })
      body = results.sink(body, returns, syntax.tail and locals.rank[returns] and not known[returns])
      body = traffic.reads[fn] and tidied(body) or body
    end
    if traffic.reads[fn] or has_locals then
      body, inputs[fn] = declare(fn, body, locals, syntax)
    end
    results.finish(fn, body)
  end
end
