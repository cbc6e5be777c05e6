-- Trees for JBT, with their MMPM domain. See docs/targets/exports.md.
local export = require "kit.export"
local java = require "jbt.java"
local kit = require "kit"
local xml = require "kit.xml"

local cannot = export.refuser "JBT"

local TYPES = { number = "FLOAT", boolean = "BOOLEAN", symbol = "STRING", handle = "OBJECT" }

---The trees of one job, and the domain that they share.
---@class jbt.Export
---@field plan boceto.Plan the one in hand
---@field variable fun(variable: boceto.PlanVariable): string
---@field name fun(name: string): string
---@field declared table<string, kit.Element>
---@field actions kit.Element
---@field sensors kit.Element

---@param type string
---@param children? kit.Element[]
---@param parameters? kit.Element[]
---@return table
local function node(type, children, parameters)
  return { type = type, children = children or {}, parameters = parameters or {} }
end

---@param name string
---@param text string|integer
---@param from_context? boolean
---@return kit.Element
local function parameter(name, text, from_context)
  local attributes = { name = name, fromcontext = tostring(from_context or false) }
  return { tag = "Parameter", attributes = attributes, text = tostring(text) }
end

---@param child table
---@return table
local function invert(child)
  return child.type == "Inverter" and child.children[1] or node("Inverter", { child })
end

---JBT ignores `original`, by which an import restores a name.
---@param identifier string
---@param name string
---@param type? string
---@return table<string, string?>
local function named(identifier, name, type)
  return { name = identifier, original = identifier ~= name and name or nil, type = type }
end

---A leaf for an action or a sensor, which its first use adds to the domain.
---@param project jbt.Export
---@param thing table
---@return table leaf, kit.Element declaration
local function leaf(project, thing)
  local asks, identifier = thing.condition or not thing.parameters, project.name(thing.name)
  local made = node(asks and "Condition" or "Action")
  made.attributes = named(identifier, thing.name)
  local key = made.type .. identifier
  if not project.declared[key] then
    local declaration, name = { tag = asks and "Sensor" or "Action" }, java.parameter_namer()
    declaration.attributes = named(identifier, thing.name, asks and "BOOLEAN" or nil)
    declaration.comment = thing.description
    for _, declared in ipairs(thing.parameters or {}) do
      if declared.direction ~= "out" then
        local attributes = named(name(declared.name), declared.name, TYPES[declared.type])
        table.insert(declaration, { tag = "Parameter", attributes = attributes })
      end
    end
    table.insert(asks and project.sensors or project.actions, declaration)
    project.declared[key] = declaration
  end
  return made, project.declared[key]
end

---@param project jbt.Export
---@param part boceto.Part
---@param expr boceto.Expr
---@return table
local function test(project, part, expr)
  if expr.op == "sensor" then
    return (leaf(project, project.plan.sensors[expr.index]))
  elseif expr.op == "constant" then
    return node(expr.value and "Success" or "Failure")
  elseif expr.op == "not" then
    return invert(test(project, part, expr[1]))
  elseif expr.op == "and" or expr.op == "or" then
    local operands = { test(project, part, expr[1]), test(project, part, expr[2]) }
    return node(expr.op == "and" and "Sequence" or "Selector", operands)
  end
  local feature = expr.name and ("a test of the %s '%s'"):format(expr.op, expr.name) or "'" .. expr.op .. "'"
  return cannot(part, feature, "use a boolean sensor, or an action that is a condition")
end

---@param project jbt.Export
---@param part boceto.Part
---@param expr boceto.Expr
---@return string text, boolean? from_context
local function argument(project, part, expr)
  local variable, value = expr.op == "variable" and project.plan.variables[expr.index], export.constant(expr)
  if not variable then
    if value == nil then
      cannot(part, "a computed argument", "pass a constant or a variable")
    elseif expr.type == "handle" then
      return "_nothing", true -- an object has no literal, but a name that nothing sets reads as null
    end
    return java.literal(value --[[@as boceto.Value]]) or cannot(part, "a number too large for a float")
  end
  local initial = export.constant(variable.initial)
  if variable.team or initial and initial ~= 0 and initial ~= "" then
    cannot(part, (variable.team and "the team variable '%s'" or "the default of '%s'"):format(variable.name))
  end
  return project.variable(variable), true
end

---@alias jbt.Writer fun(project: jbt.Export, part: boceto.Part): table

---@type jbt.Writer, jbt.Writer
local translate, unguarded

---JBT starts every guard of a list, so they must have no effects. It leaves a child running when no
---guard holds, so the last child has none.
---@param project jbt.Export
---@param type string
---@param parts boceto.Part[]
---@return table
local function priority(project, type, parts)
  local children = {}
  for i, part in ipairs(parts) do
    local function counts(inner)
      return inner.kind == "limit" or inner.mode == "random"
    end
    if part.guard and (export.may_run(project.plan, part.guard) or export.any(part.guard, counts)) then
      cannot(part, "a guard that does more than ask", "build the guard from conditions")
    end
    local made = unguarded(project, part)
    made.guard, children[i] = part.guard and translate(project, part.guard), made
  end
  children[#children + 1] = children[#children].guard and type == "DynamicPriorityList" and node "Failure"
    or nil
  return node(type, children)
end

---@type table<string, jbt.Writer>
local KINDS = {}

---@param project jbt.Export
---@param part boceto.Part
---@return table[]
local function children_of(project, part)
  local children = {}
  for i, child in ipairs(part.children) do
    children[i] = translate(project, child)
  end
  return children
end

function KINDS.action(project, part)
  local action = project.plan.actions[part.action]
  local made, declaration = leaf(project, action)
  for i, declared in ipairs(action.parameters) do
    if (declared.direction or "in") ~= "in" and part.args[i].op == "variable" then
      cannot(part, ("the output '%s'"):format(declared.name), "let the action write to JBT's context")
    elseif declared.direction ~= "out" then
      local names = declaration[#made.parameters + 1].attributes --[[@as table]]
      local given = parameter(names.name, argument(project, part, part.args[i]))
      given.attributes.original = names.original
      table.insert(made.parameters, given)
    end
  end
  return made
end

function KINDS.condition(project, part)
  return test(project, part, part.value)
end

function KINDS.result(_, part)
  return part.status == "running" and node("Repeat", { node "Success" })
    or part.status == "skipped" and cannot(part, "the status 'skipped'")
    or node(part.status == "success" and "Success" or "Failure")
end

function KINDS.wait(_, part)
  return node("Wait", nil, { parameter("duration", export.count(part, cannot)) })
end

function KINDS.sequence(project, part)
  if part.yield or part.mode and part.mode ~= "random" then
    cannot(part, ("a %s %s"):format(part.mode or "yielding", part.kind))
  end
  local type = (part.mode and "Random" or "") .. (part.kind == "sequence" and "Sequence" or "Selector")
  return node(type, children_of(project, part))
end
KINDS.selector = KINDS.sequence

function KINDS.priority(project, part)
  return priority(
    project,
    part.mode == "static" and "StaticPriorityList" or "DynamicPriorityList",
    part.children
  )
end

function KINDS.parallel(project, part)
  local all = #part.children
  local successes = part.successes or all
  if part.mode then
    cannot(part, ("a %s parallel"):format(part.mode))
  elseif successes < all and (successes > 1 or (part.failures or 1) < all) then
    cannot(part, "a parallel with such counts", "wait for all the children, or for the first success")
  end
  local policy = parameter("policy", successes == all and "sequence" or "selector")
  return node("Parallel", children_of(project, part), { policy })
end

function KINDS.map(project, part)
  local child, outcomes = translate(project, part.children[1]), (part.success or "success") .. " "
  outcomes = outcomes .. (part.failure or "failure")
  local until_fail = child.type == "Inverter" and child.children[1].type == "UntilFail" and child.children[1]
  return outcomes == "success failure" and child
    or outcomes == "failure success" and invert(child)
    or outcomes == "success success" and (until_fail or node("Succeeder", { child }))
    or outcomes == "failure failure" and invert(node("Succeeder", { child }))
    or cannot(part, "a map to 'running' or 'skipped'")
end

function KINDS.loop(project, part)
  if part.value or part.children[2] then
    cannot(part, part.value and "a loop with a count" or "a loop with a second child")
  end
  local child = translate(project, part.children[1])
  return part.stop == "failure" and invert(node("UntilFail", { child }))
    or part.stop == "success" and node("UntilFail", { invert(child) })
    or node("Repeat", { child })
end

function KINDS.limit(project, part)
  if (part.otherwise or "failure") ~= "failure" then
    cannot(part, "a limit that does not fail")
  end
  return node("Limit", children_of(project, part), { parameter("runs", export.count(part, cannot)) })
end

function KINDS.scope(project, part)
  if part.entry[1] then
    cannot(part, part.use and "a subtree's argument that is not a variable" or "a scope")
  end
  return translate(project, part.children[1])
end

function unguarded(project, part)
  if part.on_success[1] or part.on_failure[1] or part.on_halt[1] then
    cannot(part, "on_success, on_failure or on_halt")
  elseif part.weight then
    cannot(part, "a weight")
  end
  local made = (KINDS[part.kind] or cannot(part, export.lacking(part)))(project, part)
  made.comment = part.description or part.use or made.comment
  return made
end

function translate(project, part)
  return part.guard and priority(project, "DynamicPriorityList", { part }) or unguarded(project, part)
end

---Leaves write to the context by name, so a name stays if JBT allows it.
---@type kit.Style
local function context_name(name)
  return name:find "^[A-Za-z0-9_ ]+$" and name or export.style(name)
end

---@param made table
---@param ids { next: integer }
---@return kit.Element
local function element_of(made, ids)
  local element = { tag = "Node", attributes = made.attributes or {}, comment = made.comment }
  element.attributes.id, element.attributes.type, ids.next = "Node_" .. ids.next, made.type, ids.next + 1
  element[1] = made.guard and { tag = "Guard", element_of(made.guard, ids) }
  element[#element + 1] = made.parameters[1] and { tag = "Parameters", table.unpack(made.parameters) }
  local children = { tag = "Children" }
  for i, child in ipairs(made.children) do
    children[i] = element_of(child, ids)
  end
  element[#element + 1] = children[1] and children
  return element
end

---@type kit.Generator
return {
  description = "A JBT tree (.xbt) for each behaviour, and their MMPM domain",
  interface = 1,
  joint = true,
  options = { package = { type = "string", default = "behaviours", description = "The domain's package." } },
  generate = function(job)
    java.check_package(job.options.package)
    local project = { name = java.class_namer(job.options.package), declared = {} }
    project.actions, project.sensors = { tag = "ActionSet" }, { tag = "SensorSet" }
    local files = export.each(job, ".xbt", function(behaviour, _, stem)
      project.plan, project.variable = job.plan(behaviour), kit.identifiers.scope "_nothing"(context_name)
      local root = node("Root", { translate(project, project.plan.root) })
      root.attributes, root.comment = named(stem, project.plan.name), behaviour.description
      return xml.document { tag = "Tree", element_of(root, { next = 0 }) }
    end, java.NOT_TREES)
    local domain = { project.actions, project.sensors, { tag = "GoalSet" }, { tag = "EntitySet" } }
    domain.tag, domain.attributes = "Domain", { package = job.options.package }
    files["domain.xml"] = xml.document(domain)
    return files
  end,
}
