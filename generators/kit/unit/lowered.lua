-- Lowers a behaviour for one language, and runs the passes. Nothing in it has an identifier yet.
local bodies = require "kit.bodies"
local features = require "kit.features"
local gate = require "kit.supply.gate"
local lower = require "kit.lower"
local methods = require "kit.unit.methods"
local passes = require "kit.passes"
local supply = require "kit.supply"
local syntaxes = require "kit.syntax"

---@class kit.Lowered
---@field job kit.Job
---@field language kit.Language
---@field syntax table<string, any>
---@field plan boceto.Plan
---@field program kit.Program
---@field name string the unit's identifier
---@field lacking table<string, string>

---@param job kit.Job
---@param plan boceto.Plan
---@param language kit.Language
---@param syntax table<string, any>
---@param parts kit.Supply[]
---@param name string the unit's
---@return kit.Program
local function program_of(job, plan, language, syntax, parts, name)
  return lower(plan, {
    unit = name,
    model = job.model,
    variants = plan.constants[1] and not job.tally and job.variants(plan.name) or nil,
    log = job.options.log,
    tally = job.tally,
    supply = parts,
    syntax = syntax,
    marks = not job.tally and gate.marks(syntax, job.options),
    nests = language.nests,
    is_typed = language.types and not syntax.integers,
    has_locals = syntax["local"] and true,
    traits = function(action)
      local body, first, result = job.body(action.bodies), true, true
      if body then
        first, result = bodies.traits(body, language)
      end
      local halt = not body or job.body(action.halts) ~= nil
      return { first = first, result = result, halt = halt }
    end,
  })
end

---@param job kit.Job
---@param behaviour boceto.Behaviour
---@param language kit.Language
---@param name string the unit's identifier
---@return kit.Lowered
return function(job, behaviour, language, name)
  local syntax, plan = syntaxes.of(language.syntax), job.plan(behaviour, features.lowered)
  local parts, lacking = supply.choose(syntax, job, language.supplies)
  local program = program_of(job, plan, language, syntax, parts, name)
  methods.note_effects(job, language, program)
  for _, pass in ipairs(passes) do
    pass(program, syntax, language)
  end
  return {
    job = job,
    language = language,
    syntax = syntax,
    plan = plan,
    program = program,
    name = name,
    lacking = lacking,
  }
end
