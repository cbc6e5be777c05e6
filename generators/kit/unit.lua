-- Turns a lowered behaviour into a unit: its program as pieces of text in one language, ready for
-- a template. A field that does not apply is "" or false, so a loop never sees an outer one.
local Context = require "kit.unit.context"
local bodies = require "kit.bodies"
local constants = require "kit.unit.constants"
local create = require "kit.supply.create"
local helpers = require "kit.unit.helpers"
local identifiers = require "kit.identifiers"
local layout = require "kit.unit.layout"
local layout_by_hand = require "kit.layout"
local lists = require "kit.lists"
local methods = require "kit.unit.methods"
local titles = require "kit.lower.titles"
local wrap = require "kit.wrap"

-- The fields that come before a template's other tables. A field that is not here gives way to them,
-- so adding one cannot hide a name that a generator already passes.
local FOREMOST = identifiers.set [[name unit comment constants symbols places slots records asked routines
  entries methods uses helpers log texts board options preamble program]]

---@class kit.Job
---@field tally? boolean for worlds only: see kit.LowerOptions

---@class kit.Unit
---@field name string
---@field unit string the same, for use inside a loop
---@field comment string
---@field constants kit.Declared[]
---@field symbols kit.Declared[] among the constants
---@field places kit.Declared[]
---@field enums kit.Enum[]|table<kit.Sort, kit.Enum|false> the statuses, places, events and symbols that are used, also by sort
---@field offsets kit.Declared[] every other constant that is used: indices, and the numbers of messages and choices
---@field slots kit.Declared[]
---@field records kit.Declared[] the slots that hold actions' outputs
---@field asked kit.Method[] what the game provides
---@field routines kit.Method[] bodies and private functions, each after all that it calls
---@field entries kit.Method[]
---@field roles table<string, kit.Method> for each role, the first entry that has it
---@field saving kit.Method[] the routines that only saving and loading reach, which `routines` leaves out
---@field create kit.Method|false its body gives each slot its first value, for a constructor
---@field deliver kit.Method|false if the language has `own_deliver`; it needs no agent
---@field leaf string|false the entry that gives the nth leaf, if there can be several
---@field stopped string the slot that says so
---@field catches boolean
---@field attempts kit.Attempt[]
---@field layout kit.SavedLayout|kit.Layout|false
---@field methods kit.Method[] the entries and the routines, callers first
---@field uses table<string, true> the ops of its expressions
---@field helpers kit.Helper[]
---@field log string|false the name of the routine that writes a line of the log
---@field texts string[] its pieces, as string literals
---@field tables kit.DeclaredTable[]
---@field supplied table<string, true> the parts that the kit supplies
---@field lacking table<string, string> for each other part, a pattern that it needs
---@field takes_part boolean it has team variables or messages
---@field wrap fun(line: string): string breaks a line of a template that is too long
---@field is_used boolean it is the type of a behaviour that several use, which has no entries
---@field used kit.Unit[] those that it holds or calls
---@field board integer|false
---@field options table<string, any>
---@field foremost table<string, true>
---@field preamble string
---@field program kit.Program
---@field link? kit.UnitLink with the option `link`

---@param plan boceto.Plan
---@return boolean
local function takes_part(plan)
  for _, variable in ipairs(plan.variables) do
    if variable.team then
      return true
    end
  end
  return plan.messages[1] ~= nil
end

---@param self kit.UnitContext
---@param unit kit.Unit
local function add_state(self, unit)
  local program = self.program
  unit.records = {}
  for _, action in ipairs(program.actions) do
    local outputs = program.signatures[action].outputs
    if outputs then
      self.sorts.records[outputs.fields] = self.names.type(outputs)
      table.insert(unit.records, self:declare({ outputs }, self.names.slot)[1])
    end
  end
  unit.slots, unit.stopped = self:declare(program.slots, self.names.slot), self.names.slot(program.stopped)
end

---@param self kit.UnitContext
---@param unit kit.Unit
local function add_methods(self, unit)
  local routines = {}
  unit.asked, unit.entries, unit.attempts, unit.leaf, unit.deliver = {}, {}, {}, false, false
  for _, kind in ipairs { "sensor", "action", "halt" } do
    for _, thing in ipairs(self.program[kind .. "s"]) do
      local method = methods.callee(self, kind, thing)
      table.insert(method.body and routines or unit.asked, method)
      unit.attempts[#unit.attempts + 1] = self.catches and methods.attempt(self, method) or nil
    end
  end
  for _, fn in ipairs(self.program.functions) do
    local method = methods.lowered(self, fn)
    if fn.role == "deliver" then
      unit.deliver = method
    else
      table.insert(fn.public and unit.entries or routines, method)
    end
    unit.leaf = fn.public and fn.name == "innermost at" and method.name or unit.leaf
  end
  unit.roles = {}
  for _, entry in ipairs(unit.entries) do
    unit.roles[entry.role] = unit.roles[entry.role] or entry
  end
  unit.create = unit.supplied.create and methods.lowered(self, create.routine(unit.slots, self.syntax))
    or false
  for i, fn in ipairs(self.converters) do
    table.insert(routines, i, self.callees.lowered[fn])
  end
  unit.routines, unit.saving = methods.without_saving(routines, unit.entries)
  unit.methods = table.move(unit.entries, 1, #unit.entries, 1, {})
  for _, list in ipairs { unit.routines, unit.saving } do
    for i = #list, 1, -1 do
      table.insert(unit.methods, list[i])
    end
  end
end

---@param syntax table<string, any>
---@return fun(line: string): string
local function wrapper(syntax)
  local whole = setmetatable({ margin = 0, width = syntax.width or math.huge }, { __index = syntax })
  return function(text)
    local margin, line = text:match "^(%s*)(.*)"
    return margin .. table.concat(wrap(line, whole, margin, nil, line:find "[{:]$" ~= nil), "\n" .. margin)
  end
end

---A user asks the game for whatever the behaviours that it uses do.
---@param self kit.UnitContext
---@param unit kit.Unit
local function add_used(self, unit)
  unit.used = self.used
  for _, slot in ipairs(unit.slots) do
    unit.used[#unit.used + 1] = slot.source.used and slot.source.used.unit
  end
  unit.used = lists.union({ unit }, "used", "name")
  if unit.used[1] then
    local all = { unit, table.unpack(unit.used) }
    unit.asked, unit.records = lists.union(all, "asked", "name"), lists.union(all, "records", "type")
  end
end

---@param given kit.Lowered
---@return kit.Unit
return function(given)
  local job, syntax, plan, program = given.job, given.syntax, given.plan, given.program
  local name, lacking, catches = given.name, given.lacking, given.catches
  titles.settle(program)
  local self = Context.new(given, name)

  local unit =
    { name = name, unit = name, comment = self:about(program), program = program, foremost = FOREMOST }
  unit.is_used = program.home ~= nil
  unit.options, unit.preamble, unit.wrap = job.options, bodies.trim(job.preamble), wrapper(syntax)
  unit.supplied, unit.lacking, unit.catches = program.supplied, lacking, catches
  unit.uses, unit.helpers = program.uses, helpers(self)
  unit.board, unit.takes_part = program.board or false, takes_part(plan)
  unit.log, unit.texts =
    program.log and self.names.routine(program.log) or job.options.log and self.names.log() or false, {}
  for i, text in ipairs(program.texts) do
    unit.texts[i] = self.spelling.text(text)
  end
  add_state(self, unit)
  add_methods(self, unit)
  constants(self, unit)
  add_used(self, unit)
  unit.layout = program.saves and layout(self, unit)
    or program.saving and layout_by_hand(program, unit.slots, self.names)
    or false
  if program.home then
    program.home.context, program.home.unit = self, unit
  end
  return unit
end
