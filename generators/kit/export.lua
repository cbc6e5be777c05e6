-- What the generators for other tools' formats share: names, and questions about a plan's nodes.
local identifiers = require "kit.identifiers"
local literals = require "kit.literals"
local refuse = require "kit.refuse"
local remembered = require "kit.remembered"

local M = {}

---Keeps a name that is an identifier already. "Go to goal" gives `GoToGoal`.
---@type kit.Style
function M.style(name)
  return name:find "^[A-Za-z][A-Za-z0-9_]*$" and name or identifiers.pascal(name)
end

---Like a scope of `kit.identifiers`, for things that are known by their name.
---@param reserved string
---@return fun(name: string): string
function M.namer(reserved)
  local namer = identifiers.scope(reserved)(M.style)
  return remembered(function(name)
    return namer { name = name }
  end)
end

---Makes a file for each behaviour of a job.
---@param job kit.Job
---@param extension string
---@param write fun(behaviour: boceto.Behaviour, job: kit.Job, stem: string): string
---@param reserved? string stems that must not be used
---@return table<string, string>
function M.each(job, extension, write, reserved)
  local files, stem_of = {}, M.namer(reserved or "")
  for _, behaviour in ipairs(job.sorted) do
    local stem = stem_of(job.label(behaviour.name))
    files[identifiers.file(stem) .. extension] = write(behaviour, job, stem)
  end
  return files
end

---The text of a value. A whole number has no point.
---@param value boceto.Value
---@return string
function M.text(value)
  return type(value) == "number" and literals.number(value):gsub("%.0$", "") or tostring(value)
end

---@param expr boceto.Expr
---@return boceto.Value? value if it is a constant
function M.constant(expr)
  if expr.op == "negate" and expr[1].op == "constant" then
    return -expr[1].value
  elseif expr.op == "constant" and expr.type == "symbol" then
    return expr.name or ""
  end
  return expr.value
end

---@param tool string
---@return fun(part: boceto.Part|{ name: string, file: string?, line: integer? }, feature: string, advice?: string): any
function M.refuser(tool)
  return function(part, feature, advice)
    local text = "%s cannot express %s, in '%s' (%s)"
    refuse(
      text:format(tool, feature, part.name, advice or "rewrite the node, or generate code instead"),
      part
    )
  end
end

---What to tell a refuser of a node whose kind a format lacks.
---@param part boceto.Part
---@return string feature, string? advice
function M.lacking(part)
  if part.kind == "machine" then
    return "a state machine", "write it as a tree, or generate code instead"
  end
  return ("a %s node"):format(part.kind)
end

---@param part boceto.Part
---@param cannot fun(part: boceto.Part, feature: string): any a refuser
---@return integer count its duration or times, which must be a whole constant that fits 32 bits
function M.count(part, cannot)
  local count = math.tointeger(M.constant(part.value))
  return count and count >= 0 and count < 1 << 31 and count
    or cannot(part, ("a %s that is not a whole constant"):format(part.kind))
end

---Whether a node, its guard or anything in them passes a test.
---@param part? boceto.Part
---@param test fun(part: boceto.Part): any
---@return boolean
function M.any(part, test)
  if not part then
    return false
  end
  for _, child in ipairs(part.children) do
    if M.any(child, test) then
      return true
    end
  end
  return test(part) and true or M.any(part.guard, test)
end

---Whether a node might return "running".
---@param plan boceto.Plan
---@param node boceto.Part
---@return boolean
function M.may_run(plan, node)
  return M.any(node, function(part)
    return part.kind == "action" and not plan.actions[part.action].condition
      or part.kind == "wait"
      or part.kind == "loop"
      or part.yield
      or (part.status or part.otherwise) == "running"
  end)
end

return M
