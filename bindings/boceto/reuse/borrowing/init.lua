-- Adapts or inserts a behaviour of another repository. The case takes this game's names, and the usual
-- operation is then done on a view that has what it needs. Call these within `failure.catch`.
local cases = require "boceto.reuse.sources"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local libraries = require "boceto.store.libraries"
local likeness = require "boceto.reuse.borrowing.likeness"
local lineages = require "boceto.behaviour.lineage"
local loans = require "boceto.reuse.borrowing.loans"
local mappings = require "boceto.reuse.borrowing.mapping"
local models = require "boceto.behaviour.game_model"
local needs = require "boceto.reuse.borrowing.needs"
local parts = require "boceto.behaviour.parts"
local saving = require "boceto.store.saving"
local scenarios = require "boceto.reuse.borrowing.scenarios"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"
local translation = require "boceto.reuse.borrowing.translation"

local M = {}

---@class boceto.BorrowOptions
---@field library? boceto.Library takes the case from there, and not from this repository
---@field map? boceto.NameMap corrects how the library's names are paired with this game's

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

---A sketch in this game's names. Its text may have those of the library too.
---@param self boceto.Borrowing
---@param sketch boceto.Behaviour|string
---@return boceto.Behaviour|string
local function read(self, sketch)
  if not self.named[1] then
    return sketch
  end
  local _ <close> = transaction.open_view(self.repo)
  local additions, mapping = {}, {}
  for _, need in ipairs(self.named) do
    local kind = models.stored(need.kind)
    local list = models.KINDS[kind].list --[[@as string]]
    additions[list] = tables.append(additions[list] or {}, { tables.deep_copy(need.declaration) })
    mapping[#mapping + 1] = self.look_up(kind, need.declaration.name)
  end
  failure.check(self.repo:declare(additions))
  local drawn = failure.check(self.repo:sketch(sketch --[[@as string]]))
  translation.behaviour(drawn, self.repo.model, translation.dictionary(mapping))
  return drawn
end

---Gives a behaviour of the library this game's names, and drops the properties that mean nothing here.
---@param self boceto.Borrowing
---@param original boceto.Behaviour
---@return boceto.Behaviour
local function translated(self, original)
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
    local given, behaviour = mapper:given("behaviour", original.name), translated(self, original)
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

---Leaves in the mapping what the result needs, itself or through others.
---@param self boceto.Borrowing
---@param result boceto.Behaviour
---@return table<string, true> dropped what will not be added after all, as "kind name"
local function prune(self, result)
  local names = tables.copy(parts.used(result))
  for _, mate in ipairs(self.mates) do
    names[#names + 1] = assert(self.look_up("behaviour", mate)).to
  end
  local behaviours, wanted = libraries.with_used(self.repo, names), {}
  for _, behaviour in ipairs(behaviours) do
    wanted["behaviour " .. behaviour.name] = true
  end
  for _, need in ipairs(needs.of(self.repo.model, tables.append(behaviours, { result }))) do
    wanted[models.stored(need.kind) .. " " .. need.declaration.name] = true
  end
  local kept, dropped = {}, {}
  for _, pairing in ipairs(self.shown.mapping) do
    local key = models.stored(pairing.kind) .. " " .. pairing.to
    kept[#kept + 1], dropped[key] = wanted[key] and pairing or nil, not wanted[key] and pairing.new or nil
  end
  self.shown.mapping = kept
  return dropped
end

---The case under the names that its states and nodes have in the result.
---@param case boceto.Behaviour
---@param result boceto.Behaviour
---@return boceto.Behaviour
local function relabelled(case, result)
  local copy = case:copy()
  local lineage = lineages.trace(result, copy, true)
  for _, site in ipairs(parts.sites(result)) do
    local part, was = site.part, lineage.earlier[site.part]
    if was and part.name and was.name ~= part.name and not lineage.replaced[part] then
      if site.kind == "state" then
        copy:rename_state(was, part.name)
      elseif site.kind == "node" then
        was.name = part.name
      end
    end
  end
  return copy
end

---Carries the scenarios of the case, and of the new behaviours that come with it.
---@param self boceto.Borrowing
---@param dropped table<string, true>
---@param stand_in? boceto.Behaviour for the case, if the result runs as that did
local function carry_scenarios(self, dropped, stand_in)
  local case, kept = self.case.name, translation.dictionary(self.shown.mapping)
  if stand_in then
    stand_in.name = self.alias
    saving.stage(self.repo, stand_in)
  end
  local function look_up(kind, name)
    return stand_in and kind == "behaviour" and name == case and { to = self.alias }
      or self.look_up(kind, name)
  end
  local function is_dropped(kind, name)
    return dropped[kind .. " " .. name]
  end
  for _, carried in ipairs(self.listed) do
    local is_wanted, absent = false, nil
    for _, member in ipairs(carried.members) do
      local pairing = kept("behaviour", member) --[[@as boceto.Counterpart?]]
      is_wanted = is_wanted or pairing and pairing.new or member == self.shown.from and not pairing
      absent = absent or not (pairing or stand_in and member == case) and member
    end
    if is_wanted and absent then
      local why = absent == self.shown.from and "as a behaviour of its own" or "along"
      carried.left = ("it runs '%s', which does not come %s"):format(absent, why)
    elseif is_wanted then
      scenarios.carry(self.repo, self.library, carried, look_up, is_dropped)
    end
    self.scenarios[#self.scenarios + 1] = is_wanted and carried or nil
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
local function prepare(repo, sketch, hit, options, method)
  local library = libraries.open(repo, options.library)
  local case, listed, notes = cases.behaviour(library, hit, method.is_referred), scenarios.list(library)
  local _ <close> = failure.check(library:plan(case, "comparing"))
  local from = type(hit) == "table" and hit.name or case.name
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
  local mapper =
    mappings.new(repo.model, borrowed, checked_map(options.map), likeness.of(repo, library, why or nil))
  for _, need in ipairs(wanted) do -- a team variable would hide such a constant
    if
      need.kind == "team-variable" and failure.check(repo:uses("own-constant", need.declaration.name))[1]
    then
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
  }
  for i, pairing in ipairs(mapping) do
    self.declarations[pairing] = wanted[i].declaration
  end
  pair_behaviours(self, mapper, used, { [method.name or false] = true })
  mapper:refuse_strays()
  return self
end

---Makes the result on a view that has all that the case needs.
---@param self boceto.Borrowing
---@param sketch boceto.Behaviour|string
---@param method boceto.BorrowingMethod
---@return boceto.Behaviour
local function make(self, sketch, method)
  local repo, ours = self.repo, read(self, sketch)
  local _ <close> = transaction.open_view(repo)
  loans.stage_needs(self)
  local case = method.is_referred and assert(self.look_up("behaviour", self.shown.from)).to
    or translated(self, self.case)
  local result = method.make(ours, case)
  self.alias = mappings.fresh(result.name, function(name)
    return repo:get(name)
  end)
  local stand_in = method.is_whole and relabelled(case --[[@as boceto.Behaviour]], result) or nil
  carry_scenarios(self, prune(self, result), stand_in)
  return result
end

---Makes the result, and rehearses saving it, which tells which scenarios hold.
---@param self boceto.Borrowing
---@param sketch boceto.Behaviour|string
---@param method boceto.BorrowingMethod
---@return boceto.Behaviour
local function borrow(self, sketch, method)
  local result = make(self, sketch, method)
  local copy = result:copy()
  loans.of[result], loans.of[copy], copy.name = self, self, self.alias
  local _ <close> = transaction.open_view(self.repo)
  loans.stage(self.repo, copy, function()
    saving.stage(self.repo, copy)
  end)
  return result
end

---@param repo boceto.Repository
---@param sketch boceto.Behaviour|string
---@param hit? boceto.Reusable
---@param options boceto.AdaptOptions
---@return boceto.Adaptation
function M.adapt(repo, sketch, hit, options)
  failure.expect("the library", options.library, "string|boceto.Repository")
  local query = { sketch = sketch, work = options.work, library = options.library }
  local first = { nil, "the library has no behaviour to adapt (choose another)", "unknown" }
  for i, candidate in ipairs(hit and { hit } or failure.check(repo:search(query))) do
    local is_table, plain, adapted = type(candidate) == "table", tables.copy(options), nil
    local name = is_table and candidate.name or candidate --[[@as string]]
    plain.library, plain.map = nil, nil
    plain.name = options.name
      or type(sketch) == "table" and not flattening.sketches[sketch] and sketch.name
      or not repo:get(name) and name
      or nil
    local method = { is_whole = not (is_table and candidate.path), name = plain.name }
    function method.make(drawn, case)
      if drawn == "?" then -- nothing is drawn, so a tree will do as well as a machine
        adapted = { behaviour = case:copy(), from = case.name, changes = {}, completions = {} }
        adapted.behaviour.name = plain.name or case.name .. " adapted"
      else
        adapted = failure.check(repo:adapt(drawn, case, plain))
      end
      return adapted.behaviour
    end
    local found = { failure.catch(borrow, prepare(repo, sketch, candidate, options, method), sketch, method) }
    if found[1] then
      adapted.borrowed = loans.of[found[1]].shown
      return adapted
    end
    first = i == 1 and found or first
  end
  return failure.stop(first[2], first[3])
end

---@param repo boceto.Repository
---@param behaviour boceto.Behaviour|string
---@param hit boceto.Reusable
---@param options boceto.InsertOptions
---@return boceto.Behaviour
function M.insert(repo, behaviour, hit, options)
  local plain = tables.copy(options)
  plain.library, plain.map = nil, nil
  local method = { is_inserted = true, is_referred = not options.copy and cases.is_stored(hit) }
  method.name = type(behaviour) == "table" and behaviour.name or nil
  function method.make(drawn, case)
    return (failure.check(repo:insert(drawn, case, plain)))
  end
  return borrow(prepare(repo, behaviour, hit, options, method), behaviour, method)
end

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---What saving a behaviour brings along, if `adapt` or `insert` made it from another library.
---
---    local guard = assert(repo:insert("Idle --> ?", "Guard", { library = "patterns" }))
---    for _, pair in ipairs(repo:borrowed(guard).mapping) do print(pair.from, pair.to, pair.new) end
---@param behaviour boceto.Behaviour
---@return boceto.Borrowed?
function Repository:borrowed(behaviour)
  failure.expect("the behaviour", behaviour, "table")
  local loan = loans.of[behaviour]
  return loan and loan.repo == self and loan.shown or nil
end

return M
