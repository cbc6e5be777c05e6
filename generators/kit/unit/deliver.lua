-- Prints a team's `deliver` for a shared file, where no behaviour's names are in scope.
local Context = require "kit.unit.context"
local deliver = require "kit.supply.deliver"
local gate = require "kit.supply.gate"
local gather = require "kit.lower.gather"
local methods = require "kit.unit.methods"
local supply = require "kit.supply"
local syntaxes = require "kit.syntax"
local team = require "kit.lower.team"

---A method with one more field.
---@class kit.Deliver: kit.Method
---@field offsets kit.Declared[] the constants that its body mentions

---@param job kit.Job
---@param language kit.Language
---@return kit.Deliver|false
return function(job, language)
  local syntax = syntaxes.of(language.syntax)
  local _, lacking = supply.choose(syntax)
  if lacking.deliver or syntax.own_deliver or not team.board_size(job.model) then
    return false
  end
  local fn = deliver.routine(job.model, syntax, gate.marks(syntax, job.options) and not syntax.raise)
  local program = gather({ entries = { fn }, places = {}, signatures = {}, supplied = {} }, {}, function()
    return {}
  end)
  local self = Context.new({ job = job, language = language, syntax = syntax, program = program }, "agents")
  local method, mentioned = methods.lowered(self, fn), {}
  ---@cast method kit.Deliver
  for _, constant in ipairs(program.constants) do
    mentioned[#mentioned + 1] = self.mentioned[constant] and constant
  end
  method.offsets = self:declare(mentioned, self.names.constant)
  return method
end
