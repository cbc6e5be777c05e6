local expressions = require "boceto.behaviour.expressions"

---The name of a variable or a constant of a plan, or of the vector that it is a lane of.
---@param list (boceto.PlanVariable|boceto.PlanConstant)[]
---@param index integer
---@return string
local function whole_name(list, index)
  for back = 0, math.min(2, index - 1) do
    if (list[index - back].width or 0) > back then
      return list[index].name:sub(1, -#".x" - 1)
    end
  end
  return list[index].name
end

---Calls `note` for each time that a plan reads or writes a variable.
---@param plan boceto.Plan
---@param note fun(index: integer, how: "read"|"written")
local function accesses(plan, note)
  local function visit(expr, how)
    expressions.find(expr, function(part)
      if part.op == "variable" then
        note(part.index, how)
      end
    end)
  end
  for _, part in ipairs(plan.parts) do
    local receives = part.kind == "receive"
    visit(part.value, receives and "written" or "read")
    visit(part.weight, "read")
    visit(part.delay, "read")
    for i, arg in ipairs(part.args) do
      local direction = receives and "out"
        or part.action and plan.actions[part.action].parameters[i].direction
      visit(direction ~= "out" and arg or nil, "read")
      visit(direction and direction ~= "in" and arg.op == "variable" and arg or nil, "written")
    end
    for _, edge in ipairs(part.edges) do
      visit(edge.when, "read")
    end
    if part.variable then
      note(part.variable, "written")
    end
  end
end

---@param check boceto.Check
---@param variable boceto.Variable
---@param noun string
---@param is_read any
local function report(check, variable, noun, is_read)
  local message = ("the %s '%s' is "):format(noun, variable.name)
  check.report(variable, is_read and {
    code = "never-written",
    message = message .. "read but never written",
    advice = "set it somewhere, or use a constant",
  } or { code = "unused-variable", message = message .. "never used", advice = "remove it" })
end

---@param check boceto.Check
local function report_constants(check)
  local read = {}
  for index in ipairs(check.plan.constants) do
    read[whole_name(check.plan.constants, index)] = true
  end
  for _, constant in ipairs(check.behaviour.constants or {}) do
    if not read[constant.name] then
      local message = ("the constant '%s' is never used"):format(constant.name)
      check.report(constant, { code = "unused-constant", message = message, advice = "use it, or remove it" })
    end
  end
end

---@type boceto.Rule
return {
  description = "Variables that are read but never written, and variables and constants that are never used",
  behaviour = function(check)
    if check.plan.features.constants and not check.plan.base then
      report_constants(check)
    end
    if not check.plan.variables[1] then
      return
    end
    local seen = { read = {}, written = {} }
    accesses(check.plan, function(index, how)
      local variable, name = check.plan.variables[index], whole_name(check.plan.variables, index)
      local owner = variable.owner
      if variable.team then
        check.note(how .. " " .. name)
      elseif not owner or owner.own and not owner.use then -- the latter is a scope's copy
        seen[how][name] = true
      end
    end)
    for _, variable in ipairs(check.behaviour.variables) do
      local name = variable.name
      if not seen.written[name] and not check.is_passed(name) then
        report(check, variable, "variable", seen.read[name])
      end
    end
  end,
  library = function(check)
    for _, variable in ipairs(check.model.team) do
      if not check.noted["written " .. variable.name] then
        report(check, variable, "team variable", check.noted["read " .. variable.name])
      end
    end
  end,
}
