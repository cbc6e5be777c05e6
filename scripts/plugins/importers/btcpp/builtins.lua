-- The nodes of BehaviorTree.CPP and Nav2, each as a composition of ours. docs/import.md has the differences.
local compose = require "btcpp.compose"
local script = require "btcpp.script"
local text = require "btcpp.text"
local trouble = require "btcpp.trouble"
local types = require "btcpp.types"

local choice, condition, guarded = compose.choice, compose.condition, compose.guarded
local after, result, sequence, set = compose.after, compose.result, compose.sequence, compose.set

---A builder that refuses does so before it changes a child.
---@alias btcpp.Builder fun(ports: btcpp.Ports, children: btcpp.Node[]): btcpp.Node

---@type table<string, { least: integer, most: number, build: btcpp.Builder }>
local M = {}

local MANY = math.huge

---@param ids string
---@param least integer children
---@param most number
---@param build btcpp.Builder|table a table is a node that lacks only its children
local function define(ids, least, most, build)
  local function copy(_, children)
    local node = { children = children[1] and children }
    for key, value in
      pairs(build --[[@as table]])
    do
      node[key] = value
    end
    return node
  end
  for id in ids:gmatch "%S+" do
    M[id] = { least = least, most = most, build = type(build) == "function" and build or copy }
  end
end

-- Controls

define("Sequence", 1, MANY, { kind = "sequence" })
define("AsyncSequence", 1, MANY, { kind = "sequence", yield = true })
define("ReactiveSequence", 1, MANY, { kind = "sequence", mode = "reactive" })
define("SequenceWithMemory", 1, MANY, { kind = "sequence", mode = "memory", yield = true })
define("SequenceStar", 1, MANY, { kind = "sequence", mode = "memory" })
define("Fallback", 1, MANY, { kind = "selector" })
define("AsyncFallback", 1, MANY, { kind = "selector", yield = true })
define("ReactiveFallback", 1, MANY, { kind = "selector", mode = "reactive" })

define("Parallel", 1, MANY, function(ports, children)
  local given = ports.element.attributes
  local success = given.success_threshold and "success_threshold" or "success_count"
  local successes = ports:text(success, "-1") ~= "-1" and ports:count(success, "-1") or nil
  local failures = ports:count(given.failure_threshold and "failure_threshold" or "failure_count", "1")
  return {
    kind = "parallel",
    successes = successes,
    failures = failures > 1 and failures or nil,
    children = children,
  }
end)

define("ParallelAll", 1, MANY, function(ports, children)
  local failures = ports:count("max_failures", "1")
  return {
    kind = "parallel",
    mode = "patient",
    failures = failures > 1 and failures or nil,
    children = children,
  }
end)

define("IfThenElse", 2, 3, function(_, children)
  return choice { guarded(children[1], children[2]), children[3] }
end)

define("WhileDoElse", 2, 3, function(_, children)
  return { kind = "priority", children = { guarded(children[1], children[2]), children[3] } }
end)

for cases = 2, 6 do
  define("Switch" .. cases, cases + 1, cases + 1, function(ports, children)
    local guards = {}
    for i = 1, cases do
      guards[i] = script.test(ports.tree, { op = "==", ports:term "variable", ports:term("case_" .. i) })
    end
    for i, guard in ipairs(guards) do
      children[i].guard = guard
    end
    return { kind = "priority", children = children }
  end)
end

---The steps that do what a catch does: one action, or assignments.
---@param catch btcpp.Node
---@return btcpp.Node[]
local function steps_of(catch)
  local function is_plain(node)
    return not (node.on_success or node.on_failure or node.on_halt)
  end
  local steps = catch.kind == "sequence" and not catch.yield and catch.children or { catch }
  for _, step in ipairs(steps) do
    if
      not (
        is_plain(catch)
        and is_plain(step)
        and (step.kind == "set" or step.kind == "action" and step == catch)
      )
    then
      trouble.refuse "a halt can only run a plain action or assignments"
    end
  end
  return table.move(steps, 1, #steps, 1, {})
end

define("TryCatch", 2, MANY, function(ports, children)
  local try, catch = sequence(table.move(children, 1, #children - 1, 1, {})), children[#children]
  if ports:flag("catch_on_halt", false) then
    try.on_halt = steps_of(catch)
  end
  return { kind = "selector", children = { try, { kind = "map", success = "failure", children = { catch } } } }
end)

-- Decorators

define("Inverter", 1, 1, { kind = "map", success = "failure", failure = "success" })
define("ForceSuccess", 1, 1, { kind = "map", failure = "success" })
define("ForceFailure", 1, 1, { kind = "map", success = "failure" })
define("KeepRunningUntilFailure", 1, 1, { kind = "loop", stop = "failure" })

define("Repeat", 1, 1, function(ports, children)
  local times, constant = ports:number "num_cycles"
  return { kind = "loop", stop = "failure", times = constant ~= -1 and times or nil, children = children }
end)

define("RetryUntilSuccessful RetryUntilSuccesful", 1, 1, function(ports, children)
  local times, constant = ports:number "num_attempts"
  if constant and constant <= 0 and constant ~= -1 then -- a loop of no rounds would succeed
    return { kind = "limit", times = "0", children = children }
  end
  return { kind = "loop", stop = "success", times = constant ~= -1 and times or nil, children = children }
end)

define("Timeout", 1, 1, function(ports, children)
  local duration, constant = ports:number "msec"
  return constant == 0 and sequence(children)
    or { kind = "timeout", duration = duration, children = children }
end)

define("Delay", 1, 1, function(ports, children)
  return sequence { { kind = "wait", duration = (ports:number "delay_msec") }, children[1] }
end)

-- A `limit` would also count a run that was halted.
define("RunOnce", 1, 1, function(ports, children)
  local skips, tree = ports:flag("then_skip", true), ports.tree
  local succeeded = tree.private(skips and "done" or "succeeded", "boolean")
  local failed = skips and succeeded or tree.private("failed", "boolean")
  local node = choice { guarded(condition(succeeded), result(skips and "skipped" or "success")), children[1] }
  if not skips then
    table.insert(node.children, 2, guarded(condition(failed), result "failure"))
  end
  node.on_success, node.on_failure = { set(succeeded, "true") }, { set(failed, "true") }
  return node
end)

define("Precondition", 1, 1, function(ports, children)
  local guard = script.condition(ports.tree, ports:text "if")
  return compose.provided(guard, children[1], ports:status("else", "FAILURE"))
end)

for suffix, hint in pairs { Int = "number", Double = "number", Bool = "boolean", String = "symbol" } do
  define("BlackboardCheck" .. suffix, 1, 1, function(ports, children)
    local a, b = ports:term("value_A", ""), ports:term("value_B", "")
    a.hint, b.hint = hint, hint
    local guard = script.test(ports.tree, { op = "==", a, b })
    return compose.during(guard, children[1], ports:status("return_on_mismatch", "FAILURE"))
  end)

  define("Loop" .. suffix, 1, 1, function(ports, children)
    local queue, status = ports:constant "queue", ports:status("if_empty", "SUCCESS")
    local round, picks = ports.tree.private("round", "number"), {}
    for item in queue:gmatch "[^;]+" do
      local pick = script.set(ports.tree, ports:entry "value", { literal = item, hint = hint })
      picks[#picks + 1] = guarded(condition(("%s == %d"):format(round, #picks + 1)), pick)
    end
    if not picks[1] then
      ports:fault("queue", "has no items (write them as 1;2;3)")
    end
    local body = sequence { set(round, round .. " + 1"), choice(picks), children[1] }
    local loop = { kind = "loop", stop = "failure", times = tostring(#picks), children = { body } }
    local node = sequence { set(round, "0"), loop }
    return status == "success" and node or { kind = "map", success = status, children = { node } }
  end)
end

---A condition that holds if an entry differs from when it last held.
---@param ports btcpp.Ports
---@return btcpp.Node
local function changed(ports)
  local tree, entry = ports.tree, { name = ports:entry "entry" }
  local seen = tree.private "seen"
  tree.note("%s sees a change of '%s', but not a write of the same value", ports.id, entry.name)
  local test = script.test(tree, { op = "!=", entry, { name = seen } })
  return after(test, "on_success", { script.set(tree, seen, entry) })
end

define("SkipUnlessUpdated", 1, 1, function(ports, children)
  return compose.provided(changed(ports), children[1], "skipped")
end)

define("WaitValueUpdate", 1, 1, function(ports, children)
  return compose.provided(changed(ports), children[1], "running")
end)

-- Leaves

define("AlwaysSuccess", 0, 0, result "success")
define("AlwaysFailure", 0, 0, result "failure")
define("WasEntryUpdated", 0, 0, changed)

define("Sleep", 0, 0, function(ports)
  return { kind = "wait", duration = (ports:number "msec") }
end)

define("Script", 0, 0, function(ports)
  local nodes = script.statements(ports.tree, ports:text "code")
  return nodes[2] and sequence(nodes) or nodes[1]
end)

define("ScriptCondition", 0, 0, function(ports)
  return script.condition(ports.tree, ports:text "code")
end)

define("SetBlackboard", 0, 0, function(ports)
  return script.set(ports.tree, ports:entry "output_key", ports:term("value", ""))
end)

define("UnsetBlackboard", 0, 0, function(ports)
  local slot = ports.tree.variable(ports:entry "key")
  return set(slot.name, ({ symbol = text.literal "", boolean = "false" })[types.of(slot)] or "0")
end)

-- Nav2

define("PipelineSequence", 1, MANY, { kind = "sequence", mode = "pipeline" })
define("NonblockingSequence", 1, MANY, { kind = "parallel", mode = "reactive" })

define("RecoveryNode", 2, 2, function(ports, children)
  local retries, constant = ports:number("number_of_retries", "1")
  local times = constant and text.literal(constant + 1) or retries .. " + 1"
  return { kind = "loop", stop = "success", times = times, children = children }
end)

define("RoundRobin", 1, MANY, function(ports, children)
  if not ports:flag("wrap_around", false) then
    ports.tree.note "RoundRobin wraps around here, where recent Nav2 fails after the last child"
  end
  return { kind = "selector", mode = "rotate", children = children }
end)

define("PersistentSequence", 1, MANY, function(ports, children)
  local tree, steps = ports.tree, {}
  local index = ports:term("current_child_idx", "").name or tree.private("child", "number")
  local place = script.expression(tree, { name = index }, "number")
  index = tree.variable(index).name
  for i, child in ipairs(children) do
    local step = compose.provided(condition(("%s < %d"):format(place, i)), child, "skipped")
    steps[i] = after(step, "on_success", { set(index, tostring(i)) })
  end
  return after(after(sequence(steps), "on_success", { set(index, "0") }), "on_failure", { set(index, "0") })
end)

define("RateController", 1, 1, function(ports, children)
  local hz, constant = ports:number("hz", "10")
  if constant and constant <= 0 then
    ports:fault("hz", "is %s (write a rate above 0)", hz)
  end
  local duration = constant and 1000 / constant % 1 == 0 and text.literal(1000 / constant) or "1000 / " .. hz
  return { kind = "cooldown", duration = duration, otherwise = "running", children = children }
end)

define("SingleTrigger", 1, 1, function(ports, children)
  ports.tree.note "SingleTrigger fires once in an agent's life here, where Nav2 arms it again on a reset"
  return { kind = "limit", times = "1", children = children }
end)

return M
