-- Tries cases on one generator, many to a build, and finds the first that fails.
local compare = require "boceto.generate.conformance.compare"
local edits = require "boceto.generate.conformance.edits"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local generators = require "boceto.generate.generators"
local play = require "boceto.generate.conformance.playing"
local protocol = require "boceto.generate.conformance.protocol"
local recipes = require "boceto.generate.conformance.recipe"
local scratch = require "boceto.generate.conformance.scratch"
local tables = require "boceto.host.tables"

-- Hundreds of behaviours go through one call. Counting their instructions would halve its speed.
local BUDGETS = { instructions = 0, memory = 1 << 30, seconds = 60 }
local INPUT, SAMPLE = "input.txt", 12
local DRAWS = 20 -- of an edit, until one is valid
local HASTE = 3 -- seconds
local REFUSALS = { invalid = true, unsupported = true }

---@class boceto.Trial
---@field member? boceto.Member
---@field edited? boceto.Trial what its agents are loaded into
---@field tape? boceto.Tape
---@field passed? boolean it did, in a build of its own
---@field refused? string the generator's message

---@class boceto.Mismatch
---@field stage "generate"|"repeat"|"build"|"run"|"compare"|"refused"
---@field message string
---@field cases boceto.Trial[] several only if they fail together, and not in halves
---@field difference? boceto.TapeDifference
---@field files? table<string, string> the code, the harness and its input

---@class boceto.Conformance
---@field target string
---@field home? boceto.Repository the one whose generators are in reach
---@field repo boceto.Repository a temporary one, with the suite's game model
---@field options? table<string, any>
---@field recipe? boceto.Recipe
---@field plays boceto.Plays
---@field trusting? boolean equal input is taken to give equal files
---@field scripted? boolean it plays scenarios, which answer for every sensor and action
---@field team? integer the most agents in a scenario
---@field answers? integer the most numbers that a scenario's answers take
---@field logs? boolean the code has the log, which is compared too
---@field on_stage? fun(doing: string)
---@field hung? boolean
---@field partner boceto.Trial
---@field cells boceto.Cells
local Session = { INPUT = INPUT }
Session.__index = Session

---@param case boceto.Trial
---@return boceto.Trial
function Session:partner_of(case)
  return (case.alone or self.partner.refused or not self.recipe) and case or self.partner
end

---@param case boceto.Trial
---@return boceto.Member? member nil if the behaviour is not valid
---@return string? message
function Session:compile(case)
  scratch.heed_interruption()
  if not case.member then
    local program, message = self.repo:compile(case.behaviour)
    if not program then
      return nil, message
    end
    case.member = { program = program, plan = assert(self.repo:plan(case.behaviour)):describe() }
  end
  return case.member
end

---Compiles a case and plays it on the runtime.
---@param case boceto.Trial
---@return boceto.Tape|true|nil ready nil if the behaviour is not valid
---@return string? message
function Session:prepare(case)
  local member, message = self:compile(case)
  if not member then
    return nil, message
  end
  for draw = 1, case.edits and not case.edited and DRAWS or 0 do
    local edited = { behaviour = edits.edited(case.behaviour, case.seed * DRAWS + draw), seed = case.seed }
    if self:compile(edited) then
      case.edited = edited
      break
    end
  end
  if self.recipe and not case.tape then
    local members = { member, self:partner_of(case).member, member, case.edited and case.edited.member }
    case.tape = play(members, case, self)
  end
  return case.tape or true
end

---@param doing string
function Session:announce(doing)
  if self.on_stage then
    self.on_stage(doing)
  end
end

---@param cases boceto.Trial[]
---@param bare? boolean with no harness
---@return table<string, string>? files, string? message, string? code
function Session:generate(cases, bare)
  scratch.heed_interruption()
  local behaviours = tables.map(cases, function(case)
    return case.behaviour
  end)
  local harnessed = self.recipe and not bare
  local job = { cells = self.cells, plays = self.plays, scripted = self.scripted, answers = self.answers }
  job.team, job.commands = self.team or protocol.TEAM, protocol.COMMANDS
  return generators.run(self.repo, self.target, behaviours, self.options, {
    home = self.home,
    budgets = BUDGETS,
    runner = harnessed and "kit.conformance" or nil,
    job = harnessed and job or {},
  })
end

---@param generated table<string, string>
---@param tapes boceto.Tape[]
---@return string? stage that failed
---@return string? message, boceto.TapeDifference? difference
function Session:execute(generated, tapes)
  local folder <close> = scratch.folder()
  failure.check(scratch.write(generated, folder.path))
  local input, seconds = files.join(folder.path, INPUT), self.recipe.seconds
  for _, command in ipairs(self.recipe.build) do
    self:announce(("building %d cases"):format(#tapes))
    local output, errors, fault = recipes.execute(command, folder.path, "/dev/null", seconds)
    if fault then
      return "build", recipes.complaint(command, fault, errors .. output)
    end
  end
  -- Code that has hung once will hang in many of the runs that narrow it down.
  seconds = self.hung and math.min(seconds, HASTE + #tapes // 10) or seconds
  for _, command in ipairs(self.recipe.run) do
    self:announce(("running %d cases"):format(#tapes))
    local output, errors, fault, how = recipes.execute(command, folder.path, input, seconds)
    self.hung = self.hung or how == "time"
    local difference = compare(tapes, output)
    if difference and difference.got and not fault then
      return "compare", recipes.complaint(command, "differs from the runtime", errors), difference
    elseif difference or fault then
      return "run", recipes.complaint(command, fault or "ended early", errors), difference
    end
  end
end

---Generating is most of a test's time, so where the code is run as well, a sample is repeated.
---@param cases boceto.Trial[]
---@param generated table<string, string> from them all
---@return boolean equal
function Session:repeats(cases, generated)
  if not self.recipe or #cases <= 2 * SAMPLE then
    return tables.equal(generated, (self:generate(cases)))
  end
  local sample = {}
  for i = 1, SAMPLE do
    sample[i] = cases[(i - 1) * #cases // SAMPLE + 1]
  end
  return tables.equal(self:generate(sample, true), (self:generate(sample, true)))
end

---One build of these cases, and of their partner.
---@param cases boceto.Trial[]
---@return boceto.Mismatch?
function Session:attempt(cases)
  self:announce(("generating %d cases"):format(#cases))
  local members, tapes, input = table.move(cases, 1, #cases, 1, {}), {}, {}
  for i, case in ipairs(cases) do
    assert(self:prepare(case))
    local partner = self:partner_of(case)
    local position = tables.position(members, partner) or #members + 1
    members[position], tapes[i] = partner, case.tape
    members[#members + 1] = case.edited
    input[i] = case.tape and case.tape:text { i, position, i, #members }
  end
  local generated, message, code = self:generate(members)
  if not generated then
    return {
      stage = REFUSALS[code] and "refused" or "generate",
      message = message --[[@as string]],
      cases = cases,
    }
  elseif not (self.trusting or self:repeats(members, generated)) then
    message = "two runs on equal input gave different files (look for output in the order of pairs)"
    return { stage = "repeat", message = message, cases = cases, files = generated }
  elseif self.recipe then
    generated[INPUT] = table.concat(input)
    local stage, fault, difference = self:execute(generated, tapes)
    return stage
      and { stage = stage, message = fault, cases = cases, difference = difference, files = generated }
  end
end

---Marks the cases that the generator refuses.
---@param cases boceto.Trial[]
---@return boceto.Trial[] others
function Session:sift(cases)
  local others = {}
  for _, case in ipairs(cases) do
    local _, message, code = self:generate({ case, case.edited }, true)
    case.refused = REFUSALS[code] and message or nil
    others[#others + 1] = not case.refused and case or nil
  end
  return others
end

---A name, without what the styles of languages change in it.
---@param name string
---@return string
local function bare_name(name)
  return (name:lower():gsub("[%p%s]", ""))
end

---The cases that have or use the behaviour whose file a build's complaint names first. Such a file begins
---with the behaviour's name.
---@param mismatch boceto.Mismatch
---@return boceto.Trial[]?
local function blamed(mismatch)
  local written, owners = {}, {}
  for path in pairs(mismatch.files or {}) do
    written[path:match "[^/]*$"] = true
  end
  for _, case in ipairs(mismatch.cases) do
    local names = { [case.behaviour.name] = true, [(case.edited or case).behaviour.name] = true }
    for _, part in ipairs(assert(case.member).plan.parts) do
      names[part.use or case.behaviour.name] = true
    end
    for name in pairs(names) do
      owners[bare_name(name)] = tables.append(owners[bare_name(name)] or {}, { case })
    end
  end
  -- The first line is the command, which may list every file.
  for file, stem in mismatch.message:gsub("^[^\n]*", ""):gmatch "(([^%s/:\"'(]+)%.%w+)" do
    local name = written[file] and bare_name(stem) or ""
    for length = #name, 1, -1 do
      if owners[name:sub(1, length)] then
        return owners[name:sub(1, length)]
      end
    end
  end
end

---@param cases boceto.Trial[]
---@param sifted? boolean none of them is refused when alone
---@return boceto.Mismatch?
function Session:first_failure(cases, sifted)
  local mismatch = cases[1] and (cases[2] or not cases[1].passed) and self:attempt(cases)
  if not mismatch then
    if #cases == 1 then
      cases[1].passed = true
    end
    return nil
  elseif mismatch.stage == "refused" and not sifted then
    return self:first_failure(self:sift(cases), true)
  elseif not cases[2] then
    mismatch.stage = mismatch.stage == "refused" and "generate" or mismatch.stage
    return mismatch
  end
  local suspect = mismatch.difference and cases[mismatch.difference.index]
  if mismatch.stage == "compare" then
    mismatch.cases = { suspect }
    return mismatch
  end
  -- A crash may have lost the end of the output, and a file may be named in passing, so each is only a hint.
  local suspects, half = suspect and { suspect } or blamed(mismatch) or cases, #cases // 2
  return #suspects < #cases and self:first_failure(suspects, sifted)
    or self:first_failure(table.move(cases, 1, half, 1, {}), sifted)
    or self:first_failure(table.move(cases, half + 1, #cases, 1, {}), sifted)
    or mismatch.stage ~= "refused" and mismatch
    or nil
end

---@param fields table those of a boceto.Conformance, but for the cells
---@return boceto.Conformance
return function(fields)
  return setmetatable(fields, Session)
end
