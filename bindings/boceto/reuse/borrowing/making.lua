-- Makes a behaviour from a prepared case, on a view that has what the case needs, and keeps of that what the result does.
local failure = require "boceto.host.failure"
local libraries = require "boceto.store.libraries"
local lineages = require "boceto.behaviour.lineage"
local loans = require "boceto.reuse.borrowing.loans"
local mappings = require "boceto.reuse.borrowing.mapping"
local models = require "boceto.behaviour.game_model"
local needs = require "boceto.reuse.borrowing.needs"
local parts = require "boceto.behaviour.parts"
local paths = require "boceto.behaviour.paths"
local preparing = require "boceto.reuse.borrowing.preparing"
local saving = require "boceto.store.saving"
local scenarios = require "boceto.reuse.borrowing.scenarios"
local tables = require "boceto.host.tables"
local transaction = require "boceto.store.transaction"
local translation = require "boceto.reuse.borrowing.translation"

local M = {}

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
    if
      was
      and site.kind == "state"
      and part.name
      and was.name ~= part.name
      and not lineage.replaced[part]
    then
      copy:rename_state(was, part.name)
    elseif was and site.kind == "node" and (part.name or was.name) and not lineage.replaced[part] then
      was.name = paths.label(part)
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
    or preparing.translated(self, self.case)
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
function M.borrow(self, sketch, method)
  local result = make(self, sketch, method)
  local copy = result:copy()
  loans.of[result], loans.of[copy], copy.name = self, self, self.alias
  local _ <close> = transaction.open_view(self.repo)
  loans.stage(self.repo, copy, function()
    saving.stage(self.repo, copy)
  end)
  return result
end

return M
