-- Runs in the rules' sandbox, so that all the rules in it share one copy of what they check.
local machines = require "boceto.solver.machines"

local guest = {}

local model, subject

---@param given boceto.Model
function guest.set_model(given)
  model = given
end

---@param given table the fields of `boceto.Check` that change with each behaviour
function guest.set_subject(given)
  subject = given
end

---Whether the solver ran out of work on the subject.
---@return boolean
function guest.is_exhausted()
  return subject.plan ~= nil and machines.of(subject.plan).budget.work <= 0
end

---Runs one stage of a rule.
---@param stage fun(check: boceto.Check)
---@return table[] reports each with the number of its site
function guest.run(stage)
  local reports = {}
  local function report(at, finding)
    if type(at) ~= "table" or type(finding) ~= "table" or type(finding.message) ~= "string" then
      error("report takes a part, and a table with a `message`", 2)
    elseif not ({ error = true, warning = true })[finding.severity or "warning"] then
      error("a finding's `severity` is 'error' or 'warning'", 2)
    elseif at.site then -- what stands in another behaviour is found when that one is checked
      reports[#reports + 1] = { site = at.site, in_model = at.in_model, finding = finding }
    end
  end
  stage {
    model = model,
    behaviour = subject.behaviour,
    plan = subject.plan,
    is_passed = subject.is_passed,
    report = report,
  }
  return reports
end

return guest
