-- What the nodes of one tree share while it is written: its entries, their first values, and its node model.
local export = require "kit.export"
local kit = require "kit"
local nodes = require "btcpp.nodes"
local script = require "btcpp.expressions"

local M = {}

local cannot = export.refuser "BehaviorTree.CPP"

-- Its own nodes and tags, and those of Nav2 that an import takes for controls.
M.RESERVED = [[
  Action AlwaysFailure AlwaysSuccess AsyncFallback AsyncSequence BehaviorTree BlackboardCheckBool
  BlackboardCheckDouble BlackboardCheckInt BlackboardCheckString Condition Control Decorator Delay Fallback
  ForceFailure ForceSuccess IfThenElse Inverter KeepRunningUntilFailure LoopBool LoopDouble LoopInt LoopString
  NonblockingSequence Parallel ParallelAll PersistentSequence PipelineSequence Precondition RateController
  ReactiveFallback ReactiveSequence RecoveryNode Repeat RetryUntilSuccesful RetryUntilSuccessful Root root
  RoundRobin RunOnce Script ScriptCondition Sequence SequenceStar SequenceWithMemory SetBlackboard SingleTrigger
  SkipUnlessUpdated Sleep SubTree SubTreePlus Switch2 Switch3 Switch4 Switch5 Switch6 Timeout TreeNodesModel
  TryCatch UnsetBlackboard WaitValueUpdate WasEntryUpdated WhileDoElse
]]
local MAX_DEPTH = 250 -- it reads 256 levels, those of the document included
local WORDS = "true false True False TRUE FALSE"
local TYPES = { number = "double", boolean = "bool", symbol = "std::string", handle = "Handle" }
local PORTS = { ["in"] = "input_port", out = "output_port", inout = "inout_port" }

---@param name string
---@param declared table a parameter or a variable
---@param direction? string
---@return kit.Element
function M.port(name, declared, direction)
  local attributes = { name = name, type = TYPES[declared.type] }
  attributes.default = declared.default ~= nil and export.text(declared.default) or nil
  return { tag = PORTS[direction or "in"], attributes = attributes, text = declared.description }
end

---@param expr? boceto.Expr
---@return boolean
local function has_variable(expr)
  return expr ~= nil and (expr.op == "variable" or has_variable(expr[1]) or has_variable(expr[2]))
end

---@param element kit.Element
---@return integer
local function depth(element)
  local deepest = 0
  for _, child in ipairs(element) do
    deepest = math.max(deepest, depth(child))
  end
  return deepest + 1
end

---@param job kit.Job
---@param plan boceto.Plan
---@param type_name fun(name: string): string
---@return btcpp.Export
function M.new(job, plan, type_name)
  local identifier, seen = kit.identifiers.scope(WORDS)(export.style), {}

  ---One tree being written.
  ---@class btcpp.Export
  ---@field recalled fun(part: boceto.Part): kit.Element writes a `foreign` node, which only an imported tree has
  local tree = {
    plan = plan,
    model = { tag = "TreeNodesModel" },
    entries = {},
    initial = {},
    missing = {},
    attributes = {},
  }

  for _, sensor in ipairs(plan.sensors) do -- the game writes these, so they choose their names first
    local name = identifier(sensor)
    tree.attributes["_sensor_" .. name] = name ~= sensor.name and sensor.name or nil
  end

  ---The blackboard entry of a sensor or a variable.
  ---@param part boceto.Part
  ---@param expr table
  ---@param scripted? boolean a script uses it
  ---@return string
  function tree.entry(part, expr, scripted)
    if expr.op == "sensor" then
      return identifier(plan.sensors[expr.index])
    end
    local variable = plan.variables[expr.index]
    local name = identifier(variable)
    if variable.team then
      cannot(part, ("the team variable '%s'"):format(variable.name))
    elseif seen[variable] == nil then
      seen[variable] = false
      table.insert(tree.entries, M.port(name, variable, "inout"))
    end
    local value = export.constant(variable.initial)
    if not seen[variable] and (scripted or value and value ~= 0 and value ~= "") then
      seen[variable] = true
      table.insert(tree.initial, name .. " := " .. script.expression(tree, part, variable.initial))
    end
    return name
  end

  ---A new entry for one node's own use.
  ---@param stem string
  ---@param type boceto.Type
  ---@param initial? string
  ---@return string
  function tree.private(stem, type, initial)
    local name = identifier { name = stem }
    table.insert(tree.entries, M.port(name, { type = type }, "inout"))
    tree.initial[#tree.initial + 1] = initial and name .. " := " .. initial
    return name
  end

  ---Gives an entry a first value, unless the game or a calling tree has.
  ---@param entry string
  ---@param value string
  function tree.supply(entry, value)
    local is_set = { tag = "WasEntryUpdated", attributes = { entry = entry } }
    local set = { tag = "Script", attributes = { code = entry .. " := " .. value } }
    table.insert(tree.missing, { tag = "Fallback", attributes = {}, is_set, set })
  end

  ---@param part boceto.Part
  ---@return boolean
  function tree.reads_variables(part)
    local found = has_variable(part.value)
    for _, argument in ipairs(part.args) do
      found = found or has_variable(argument)
    end
    return found
  end

  ---Adds an action to the node model. `_original` lets an import restore its name.
  ---@param action boceto.Action
  ---@return string type, string[] ports, string? original
  function tree.leaf(action)
    local id, port_name, ports = type_name(action.name), export.namer "name ID", {}
    local is_reserved = (" " .. M.RESERVED:gsub("%s", " ")):find(" " .. action.name .. " ", 1, true)
    local original = id ~= action.name and not is_reserved and action.name or nil
    local entry = { tag = action.condition and "Condition" or "Action" }
    entry.attributes = { ID = id, _original = original }
    for i, declared in ipairs(action.parameters) do
      ports[i] = port_name(declared.name)
      entry[i] = M.port(ports[i], declared, declared.direction)
    end
    local metadata = { tag = "Metadata", attributes = { description = action.description } }
    entry[#entry + 1] = action.description and { tag = "MetadataFields", metadata }
    tree.model[#tree.model + 1], seen[action] = not seen[action] and entry or nil, true
    return id, ports, original
  end

  ---Adds a control of Nav2 to the node model.
  ---@param part boceto.Part
  ---@param id string
  ---@return string id
  function tree.nav2(part, id)
    if not job.options.nav2 then
      cannot(part, ("this %s without Nav2's %s"):format(part.kind, id), "set nav2=true if the game has it")
    end
    local retries = { tag = "input_port", attributes = { name = "number_of_retries", type = "int" } }
    local entry = { tag = "Control", attributes = { ID = id }, id == "RecoveryNode" and retries or nil }
    tree.model[#tree.model + 1], seen[id] = not seen[id] and entry or nil, true
    return id
  end

  return tree
end

---Puts the script that gives the entries their first values before a tree's nodes.
---@param tree btcpp.Export
---@param root kit.Element
---@return kit.Element
function M.finish(tree, root)
  local steps = table.move(tree.missing, 1, #tree.missing, 1, { tag = "Sequence", attributes = {} })
  steps[#steps + 1] = tree.initial[1]
    and { tag = "Script", attributes = { code = table.concat(tree.initial, "; ") } }
  if steps[1] then
    local once = { tag = "RunOnce", attributes = { then_skip = "false" }, steps[2] and steps or steps[1] }
    root = nodes.before(once, root, tree.plan.root)
  end
  if depth(root) > MAX_DEPTH then
    cannot(tree.plan.root, "so many levels", "shorten its priority lists, which take a level for each guard")
  end
  return root
end

return M
