-- Finds all that a library's case needs, and pairs it with what this game has. Call these within `failure.catch`.
local cases = require "boceto.reuse.sources"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local libraries = require "boceto.store.libraries"
local likeness = require "boceto.reuse.borrowing.likeness"
local mappings = require "boceto.reuse.borrowing.mapping"
local needs = require "boceto.reuse.borrowing.needs"
local parts = require "boceto.behaviour.parts"
local remembered = require "boceto.reuse.borrowing.remembered"
local scenarios = require "boceto.reuse.borrowing.scenarios"
local similarity = require "boceto.search.similarity"
local tables = require "boceto.host.tables"
local translation = require "boceto.reuse.borrowing.translation"

local M = {}

---One attempt, with one case.
---@class boceto.Borrowing: boceto.Loan
---@field library boceto.Repository
---@field case boceto.Behaviour
---@field mates string[] those that play beside the case in its scenarios
---@field named boceto.Need[] what the sketch names in the library, and this game lacks
---@field listed boceto.CarriedScenario[] all of the library's
---@field look_up boceto.Dictionary

---@param map? table
---@return boceto.NameMap
local function checked_map(map)
  local clean = {}
  for key, name in pairs(map or {}) do
    if type(key) ~= "string" or name and type(name) ~= "string" then
      failure.misuse "the option 'map' must give a name or false for each name, as in { Patrol = \"Walk\" }"
    end
    name = name and failure.check(core.normalise(name)):match "^%s*(.-)%s*$"
    if name and name:find "[\0-\31\127]" then
      failure.stopf("invalid", "'%s' must be mapped to a name on one line (give it one)", key)
    end
    clean[failure.check(core.normalise(key))] = name ~= "" and name
  end
  return clean
end

---The other members of the teams that a behaviour is tested in. One that uses it would need it as it was.
---@param library boceto.Repository
---@param listed boceto.CarriedScenario[]
---@param name string
---@return string[]
local function mates_of(library, listed, name)
  local mates = {}
  for _, carried in ipairs(listed) do
    for _, member in ipairs(tables.position(carried.members, name) and carried.members or {}) do
      mates[member] = member ~= name
          and library:plan(member)
          and not tables.by_name(libraries.with_used(library, { member }))[name]
        or nil
    end
  end
  return tables.keys(mates)
end

---What a case needs of its game model, with what a sketch's text names there and this game lacks.
---@param repo boceto.Repository
---@param library boceto.Repository
---@param borrowed boceto.Behaviour[]
---@param sketch boceto.Behaviour|string
---@return boceto.Need[] all, boceto.Need[] named by the sketch
local function needs_of(repo, library, borrowed, sketch)
  local drawn = { type(sketch) == "string" and library:sketch(sketch) or nil }
  local all, named, is_wanted = {}, {}, {}
  for _, need in ipairs(needs.of(library.model, drawn)) do
    local is_ours = need.kind == "action" and repo:get(need.declaration.name)
    for _, kind in ipairs(need.kind == "action" and { "action" } or { table.unpack(needs.KINDS, 2) }) do
      is_ours = is_ours or repo:declaration(kind, need.declaration.name)
    end
    named[#named + 1], is_wanted[need.declaration] = not is_ours and need or nil, not is_ours
  end
  for _, need in ipairs(needs.of(library.model, borrowed)) do
    is_wanted[need.declaration] = true
  end
  for _, need in ipairs(needs.of(library.model, tables.append(drawn, borrowed))) do
    all[#all + 1] = is_wanted[need.declaration] and need or nil
  end
  return all, named
end

---Gives a behaviour of the library this game's names, and drops the properties that mean nothing here.
---@param self boceto.Borrowing
---@param original boceto.Behaviour
---@return boceto.Behaviour
function M.translated(self, original)
  local behaviour, dropped = original:copy(), {}
  flattening.homes[behaviour] = nil
  for name, owner in pairs(needs.own_names { behaviour }) do
    if tables.by_name(behaviour.constants or {})[name] and self.repo:declaration("team-variable", name) then
      local text = "the constant '%s' of '%s' would be hidden by this game's team variable (rename that)"
      failure.stopf("exists", text, name, owner)
    end
  end
  translation.behaviour(behaviour, self.library.model, self.look_up)
  local known
  parts.walk(behaviour, function(part)
    for name, value in pairs(part.properties or {}) do
      known = known or tables.by_name(self.repo:properties())
      local ours = known[name] or {}
      local fits = ours.type == type(value)
        and (ours.type ~= "number" or value >= (ours.min or value) and value <= (ours.max or value))
      if not (fits or tables.position(ours.values or {}, value)) then
        part.properties[name], dropped[name] = nil, true
      end
    end
  end)
  if next(dropped) then
    local text = "'%s' loses the properties that this game does not have: %s"
    table.insert(self.shown.notes, text:format(original.name, table.concat(tables.keys(dropped), ", ")))
  end
  return behaviour
end

---Pairs the behaviours that come along. One that is here already, unchanged, is not written again.
---@param self boceto.Borrowing
---@param mapper boceto.Mapper
---@param used boceto.Behaviour[] each after those that it uses
---@param reserved table<string, true> names
local function pair_behaviours(self, mapper, used, reserved)
  local repo = self.repo
  for _, original in ipairs(used) do
    local given, behaviour = mapper:given("behaviour", original.name), M.translated(self, original)
    behaviour.name = given
      or mappings.fresh(original.name, function(name)
        behaviour.name = name
        return reserved[name] or repo:get(name) and (given == false or repo:get(name) ~= behaviour)
      end)
    local pairing = { kind = "behaviour", from = original.name, to = behaviour.name, choices = {} }
    pairing.key, pairing.given = "behaviour:" .. original.name, given ~= nil or nil
    pairing.new = not repo:get(behaviour.name) or nil
    if reserved[behaviour.name] and pairing.new then
      local text = "'%s' cannot be brought as '%s': another behaviour takes that name (choose another)"
      failure.stopf("exists", text, original.name, behaviour.name)
    end
    self.behaviours[pairing], reserved[behaviour.name] = pairing.new and behaviour, true
    table.insert(self.shown.mapping, pairing)
  end
end

---How a case is taken.
---@class boceto.BorrowingMethod
---@field is_inserted? boolean it goes inside the sketch, and so is not like it
---@field is_referred? boolean it comes as a behaviour of its own
---@field is_whole? boolean the result is the case, changed
---@field name? string of the result
---@field make fun(sketch: boceto.Behaviour|string, case: boceto.Behaviour|string): boceto.Behaviour on the view

---Pairs all that a case needs with what this game has.
---@param repo boceto.Repository
---@param sketch boceto.Behaviour|string
---@param hit boceto.Reusable
---@param options boceto.BorrowOptions
---@param method boceto.BorrowingMethod
---@return boceto.Borrowing
function M.prepare(repo, sketch, hit, options, method)
  local library = libraries.open(repo, options.library)
  local case, listed, notes = cases.behaviour(library, hit, method.is_referred), scenarios.list(library)
  local _ <close> = failure.check(library:plan(case, "comparing"))
  local from = type(hit) == "table" and hit.name or case.name --[[@as string]]
  local mates = (method.is_whole or method.is_referred) and mates_of(library, listed, from) or {}
  local used = libraries.with_used(
    library,
    tables.append(method.is_referred and { from } or tables.copy(parts.used(case)), mates)
  )
  local borrowed = tables.append({ case }, used)
  local wanted, named = needs_of(repo, library, borrowed, sketch)
  local why = not method.is_inserted
    and sketch ~= "?"
    and repo:explain({ sketch = sketch, library = library }, case)
  local map = checked_map(options.map)
  local clues = { wanted = wanted, why = why or nil, settled = tables.copy(map, remembered.of(repo)) }
  clues.sketch = why and similarity.drawn(repo, sketch) or nil
  local mapper = mappings.new(repo, borrowed, map, likeness.of(repo, library, clues))
  for _, need in ipairs(wanted) do -- a team variable would hide such a constant
    if need.kind == "team-variable" and (repo:uses("own-constant", need.declaration.name) or {})[1] then
      mapper:reserve(need.declaration.name)
    end
  end
  local mapping = mapper:declarations(wanted)
  ---@type boceto.Borrowing
  local self = {
    repo = repo,
    library = library,
    case = case,
    mates = mates,
    named = named,
    listed = listed,
    look_up = translation.dictionary(mapping),
    shown = { from = from, mapping = mapping, scenarios = {}, notes = notes },
    declarations = {},
    behaviours = {},
    scenarios = {},
    alias = "",
    keeps_scenarios = options.keep_scenarios,
  }
  for i, pairing in ipairs(mapping) do
    self.declarations[pairing] = wanted[i].declaration
  end
  pair_behaviours(self, mapper, used, { [method.name or false] = true })
  mapper:refuse_strays()
  return self
end

return M
