-- What each type of JBT node becomes.
local leaves = require "leaves"
local source = require "source"
local variables = require "variables"

local M = {}

---@alias jbt.Rule fun(tree: jbt.Tree, node: jbt.Node, children: table[]): table

-- By how many children they take: none, one, or one and more.
---@type table<string, jbt.Rule>, table<string, jbt.Rule>, table<string, jbt.Rule>
local leaf, decorator, composite = {}, {}, {}

local SIGNALS = { success = 1, failure = 2 }

---@param fields table
---@return jbt.Rule
local function plain(fields)
  return function(_, _, children)
    local node = { children = children[1] and children }
    for key, value in pairs(fields) do
      node[key] = value
    end
    return node
  end
end

---@param tree jbt.Tree
---@param node jbt.Node
---@param name string
---@return string
local function setting(tree, node, name)
  local parameter = source.parameter_of(node, name)
  if parameter and parameter.variable then
    tree:refuse(node, "'%s' of this %s cannot come from the context (write its value)", name, node.type)
  end
  return source.trim(parameter and parameter.text)
    or tree:refuse(node, "this %s has no '%s' (give it that parameter)", node.type, name)
end

---@param tree jbt.Tree
---@param node jbt.Node
---@param name string
---@param first string
---@param second string
---@return string
local function choice(tree, node, name, first, second)
  local word = setting(tree, node, name)
  if word:lower() ~= first and word:lower() ~= second then
    tree:refuse(node, "'%s' of this %s is '%s' (write %s or %s)", name, node.type, word, first, second)
  end
  return word:lower()
end

---@param tree jbt.Tree
---@param node jbt.Node
---@param name string
---@return string
local function count(tree, node, name)
  local text = setting(tree, node, name)
  if not (text:find "^%d+$" and leaves.number(text)) then
    tree:refuse(node, "'%s' of this %s is '%s' (write a whole number, as in 1500)", name, node.type, text)
  end
  return text
end

composite.Sequence = plain { kind = "sequence" }
composite.Selector = plain { kind = "selector" }
composite.RandomSequence = plain { kind = "sequence", mode = "random" }
composite.RandomSelector = plain { kind = "selector", mode = "random" }
composite.StaticPriorityList = plain { kind = "priority", mode = "static" }
composite.DynamicPriorityList = plain { kind = "priority" }

function composite.Parallel(tree, node, children)
  if choice(tree, node, "policy", "sequence", "selector") == "sequence" then
    return { kind = "parallel", children = children }
  end
  return { kind = "parallel", successes = 1, failures = #children, children = children }
end

decorator.Repeat = plain { kind = "loop" }
decorator.Inverter = plain { kind = "map", success = "failure", failure = "success" }
decorator.Succeeder = plain { kind = "map", failure = "success" }

function decorator.UntilFail(_, _, children)
  return {
    kind = "map",
    failure = "success",
    children = { { kind = "loop", stop = "failure", children = children } },
  }
end

function decorator.Limit(tree, node, children)
  return { kind = "limit", times = count(tree, node, "runs"), children = children }
end

leaf.Success = plain { kind = "result", status = "success" }
leaf.Failure = plain { kind = "result", status = "failure" }

function leaf.Wait(tree, node)
  return { kind = "wait", duration = count(tree, node, "duration") }
end

function leaf.Action(tree, node)
  return tree.leaves:translate(tree, node)
end
leaf.Condition = leaf.Action

-- Interruptions go through a variable for each Interrupter, which its guards watch.

---@param node jbt.Node
---@param ancestor jbt.Node
---@return boolean
local function is_under(node, ancestor)
  return node.parent ~= nil and (node.parent == ancestor or is_under(node.parent, ancestor))
end

---@param tree jbt.Tree
---@param interrupter jbt.Node
---@return string
local function signal_of(tree, interrupter)
  return tree.variables:declare("_interrupt_" .. (interrupter.id or ""), "number").name
end

---@param tree jbt.Tree
---@param performer jbt.Node
---@return jbt.Node
local function target_of(tree, performer)
  local id, found = setting(tree, performer, "nodeID"), {}
  for _, node in ipairs(tree.all) do
    found[#found + 1] = node.type == "Interrupter" and node.id == id and node or nil
  end
  if #found ~= 1 then
    local fault = found[1] and "several Interrupters have" or "no Interrupter has"
    tree:refuse(performer, "%s the id '%s' (give nodeID the id of just one)", fault, id)
  end
  return found[1]
end

function decorator.Interrupter(tree, node, children)
  local signal, choices = signal_of(tree, node), {}
  for status, value in pairs(SIGNALS) do
    local when = ("%s == %d"):format(variables.quote(signal), value)
    choices[value] = { kind = "result", status = status, guard = { kind = "condition", when = when } }
  end
  table.insert(choices, children[1])
  return {
    kind = "sequence",
    name = "Interrupter",
    children = { { kind = "set", variable = signal, value = "0" }, { kind = "priority", children = choices } },
  }
end

function leaf.PerformInterruption(tree, node)
  local target, status = target_of(tree, node), choice(tree, node, "expectedResult", "success", "failure")
  local set = { kind = "set", variable = signal_of(tree, target), value = tostring(SIGNALS[status]) }
  if is_under(node, target) then -- it has interrupted itself, so nothing after it may start
    return { kind = "sequence", children = { set, { kind = "result", status = "running" } } }
  end
  return set
end

-- Contexts.

---Interruptions are not in JBT's context, so they pass through a scope.
---@type jbt.Rule
local function scope(tree, node, children)
  local outputs, seen = {}, {}
  for _, performer in ipairs(tree.all) do
    local target = performer.type == "PerformInterruption"
      and is_under(performer, node)
      and target_of(tree, performer)
    if target and not seen[target] then
      outputs[#outputs + 1], seen[target] = signal_of(tree, target), true
    end
  end
  return { kind = "scope", outputs = outputs, children = children }
end

decorator.HierarchicalContextManager = scope
decorator.SafeContextManager = scope

function decorator.SafeOutputContextManager(tree, node, children)
  local made, list = scope(tree, node, children), setting(tree, node, "listOfVariables")
  local rest = list:gsub('"([^"]*)"', function(quoted)
    local name = source.trim(quoted)
    made.outputs[#made.outputs + 1] = name and tree.variables:context(name).name
    return name and ""
  end)
  if source.trim(rest) then
    tree:refuse(node, "listOfVariables is '%s' (write names in double quotes, with spaces between)", list)
  end
  return made
end

function leaf.VariableRenamer(tree, node)
  local from = tree.variables:context(setting(tree, node, "variableName"))
  local to = tree.variables:context(setting(tree, node, "newVariableName"))
  if from == to then
    return { kind = "result", status = "success" }
  end
  local copy = { kind = "set", variable = to.name, value = variables.quote(from.name) }
  local clear = { kind = "set", variable = from.name }
  table.insert(tree.variables.copies, { from = from, to = to, clear = clear })
  return { kind = "sequence", name = "VariableRenamer", children = { copy, clear } }
end

---The tree of this import that a lookup means.
---@param from jbt.Tree
---@param name string
---@return jbt.Tree?
local function looked_up(from, name)
  return name == from.name and from or (from.by_name[name] or {})[1]
end

---Whether every chain of lookups from a tree comes to an end.
---@param tree jbt.Tree?
---@return boolean
local function ends(tree)
  if tree and tree.ends == nil then
    tree.ends = false -- for whatever leads back here
    local all = true
    for _, name in ipairs(tree:lookups()) do
      all = all and ends(looked_up(tree, name))
    end
    tree.ends = all
  end
  return not tree or tree.ends == true
end

---Whether looking a name up from one tree leads to the tree `wanted`.
---@param from jbt.Tree
---@param name string
---@param wanted jbt.Tree
---@param seen table<jbt.Tree, true>
---@return boolean
local function reaches(from, name, wanted, seen)
  local tree = looked_up(from, name)
  if not tree or seen[tree] or tree == wanted then
    return tree == wanted
  end
  seen[tree] = true
  for _, further in ipairs(tree:lookups()) do
    if reaches(tree, further, wanted, seen) then
      return true
    end
  end
  return false
end

function leaf.SubtreeLookup(tree, node)
  local name = setting(tree, node, "subtreeName")
  if ends(tree) or not reaches(tree, name, tree, {}) then
    return { kind = "use", use = name, share = true }
  end
  tree:note(node, "looking up '%s' leads back to this tree; it is kept, but cannot run (use a loop)", name)
  return { kind = "foreign", type = node.type, args = { subtreeName = name } }
end

---@type jbt.Rule
local function unknown(tree, node, children)
  tree:note(node, "JBT has no node of type '%s'; it is kept, but cannot run (replace it)", node.type)
  local args = {}
  for _, parameter in ipairs(node.parameters) do
    args[parameter.name] = parameter.variable and "{" .. parameter.variable .. "}" or parameter.text
  end
  return { kind = "foreign", type = node.type, name = node.name, args = args, children = children }
end

---@param tree jbt.Tree
---@param node jbt.Node
---@return jbt.Rule
local function rule_for(tree, node)
  local type, size = node.type, #node.children
  if leaf[type] and size > 0 then
    tree:refuse(node, "this %s has children, but is a leaf (remove them)", type)
  elseif (decorator[type] or composite[type]) and size == 0 then
    tree:refuse(node, "this %s has no children (add one)", type)
  elseif decorator[type] and size > 1 then
    tree:refuse(node, "this %s has %d children, but takes one (put them in a Sequence)", type, size)
  end
  return leaf[type] or decorator[type] or composite[type] or unknown
end

function decorator.Root(_, node, children)
  return node.guard and children[1].guard and { kind = "sequence", children = children } or children[1]
end

---@param tree jbt.Tree
---@param node jbt.Node
---@return table
function M.translate(tree, node)
  local rule, guard, children = rule_for(tree, node), node.guard and M.translate(tree, node.guard), {}
  local parent = node.parent
  if guard and not (parent and parent.type:find "PriorityList$" and parent.guard ~= node) then
    local text =
      "JBT ignores a guard outside a priority list, but here it counts (remove it to run as in JBT)"
    tree:note(node.guard, text)
  end
  for i, child in ipairs(node.children) do
    children[i] = M.translate(tree, child)
  end
  local made = rule(tree, node, children)
  made.line, made.guard = made.line or node.line, guard or made.guard
  return made
end

return M
