-- Says what each declaration that a borrowed behaviour needs is called in this game, or that it is new here.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local matching = require "boceto.reuse.borrowing.matching"
local models = require "boceto.behaviour.game_model"
local needs_of = require "boceto.reuse.borrowing.needs"
local remembered = require "boceto.reuse.borrowing.remembered"
local tables = require "boceto.host.tables"

local M = {}

local WORTH_A_LOOK = 0.5 -- the least likeness of a `perhaps`
local LACKING = 0.9 -- what is left of a likeness if this game lacks parameters or fields

---What a name of the library is in this game.
---@class boceto.Counterpart
---@field kind boceto.Kind|"parameter"|"field"
---@field from string the library's name
---@field to string this game's
---@field key string what `map` calls it, without doubt
---@field new? true this game lacks it, so saving declares it
---@field given? true `map` chose it
---@field remembered? true an earlier `map` did
---@field spared? string for a parameter that is not passed: a behaviour which runs the action without it
---@field likeness? number from 0 to 1, if it was paired by its words
---@field perhaps? string for a new one, a declaration of this game that was too doubtful to take
---@field choices string[] what this game has that would fit, the likeliest first
---@field unfilled? string[] parameters of this game's action that get no argument and have no default
---@field members? boceto.Counterpart[] its parameters or fields

---This game's name for each of the library's, or false to declare that anew. A key is a name, "kind:name" or "owner.member".
---@alias boceto.NameMap table<string, string|false>

---@class boceto.Mapper
---@field package model boceto.Model this game's
---@field package map boceto.NameMap
---@field package remembered table<string, string>
---@field package user_of fun(action: string): string?
---@field package keys table<string, string> each key that `map` could have, with the surest one for the same thing
---@field package own table<string, string> the borrowed behaviours' variables and constants
---@field package likeness fun(theirs: table, ours: table): number
---@field package taken table<string, table<string, true>> names, by `space_of` their kinds
local Mapper = {}
Mapper.__index = Mapper

---Kinds whose names must differ have one space.
---@param kind string
---@return string
local function space_of(kind)
  return kind == "action" and kind or "expression"
end

---@param kind boceto.Kind
---@param declaration table
---@return boceto.Variable[] members those that go by name. A sensor's parameters go by position.
function M.members(kind, declaration)
  return kind == "action" and declaration.parameters or declaration.fields or {}
end

---What must be the same in two declarations for one to stand for the other.
---@param kind string
---@param declaration table
---@return string
local function signature(kind, declaration)
  if kind == "action" then
    return declaration.condition and "a condition" or "no condition"
  end
  local text = (declaration.direction or "in") ~= "in" and declaration.direction .. " " or ""
  local types = tables.map(declaration.parameters or {}, function(parameter)
    return parameter.type
  end)
  return text .. (declaration.type or kind) .. (types[1] and " of " .. table.concat(types, ", ") or "")
end

---A name, or the first with a number after it that is free.
---@param name string
---@param is_taken fun(name: string): any
---@return string
function M.fresh(name, is_taken)
  local free, number = name, 1
  while is_taken(free) do
    number = number + 1
    free = name .. number
  end
  return free
end

---What `map` says of a name.
---@param kind string
---@param name string
---@param owner? string
---@return string|false|nil
function Mapper:given(kind, name, owner)
  local short = owner and owner .. "." .. name or name
  local long = kind .. ":" .. short
  if self.map[short] ~= nil and (self.keys[short] or long) ~= long then
    local text = "'%s' names two things in the library (map '%s' or '%s')"
    failure.stopf("invalid", text, short, self.keys[short], long)
  end
  self.keys[short], self.keys[long] = long, long
  if self.map[long] ~= nil then
    return self.map[long]
  end
  return self.map[short]
end

---Keeps a name from being given to a new sensor, event, message, constant or team variable.
---@param name string
function Mapper:reserve(name)
  self.taken.expression[name] = true
end

---Stops at a key of `map` that no name has answered to.
function Mapper:refuse_strays()
  for _, key in ipairs(tables.keys(self.map)) do
    if not self.keys[key] then
      local hint =
        failure.hint(key, tables.keys(self.keys), "the mapping lists the library's names on the left")
      failure.stopf("unknown", "there is no '%s' to map%s", key, hint)
    end
  end
end

---One side of a pairing that is being worked out.
---@class boceto.MappedName
---@field declaration table the library's
---@field given? string|false
---@field fit fun(ours: table): number?, string? how far that one will do, from 0 to 1, or why it cannot

---Pairs some of the library's declarations with this game's of the same kind. What is left has no `to` yet.
---@package
---@param kind string
---@param names boceto.MappedName[]
---@param ours table[]
---@return boceto.Counterpart[]
function Mapper:pair(kind, names, ours)
  local declared, pairings, open, claimed = tables.by_name(ours), {}, {}, {}
  for i, name in ipairs(names) do
    local theirs, scores = name.declaration, {}
    local pairing = { kind = kind, from = theirs.name, given = name.given ~= nil or nil, choices = {} }
    for _, candidate in ipairs(ours) do
      local fit = name.fit(candidate)
      scores[candidate.name] = fit and fit * self.likeness(theirs, candidate)
      pairing.choices[#pairing.choices + 1] = fit and candidate.name
    end
    table.sort(pairing.choices, function(a, b)
      return scores[a] > scores[b]
        or scores[a] == scores[b]
          and tables.position(ours, declared[a]) < tables.position(ours, declared[b])
    end)
    local earlier = self.remembered[kind .. ":" .. theirs.name]
    pairing.remembered = name.given == nil and scores[earlier] and true or nil
    local wanted = pairing.remembered and earlier or name.given == nil and theirs.name or name.given
    if wanted and scores[wanted] then
      pairing.to, claimed[wanted] = wanted, true
    elseif name.given and declared[wanted] then
      local text = "'%s' cannot stand for '%s': %s (map it to another, or to nothing to declare it)"
      failure.stopf("type", text, wanted, theirs.name, select(2, name.fit(declared[wanted])))
    elseif name.given == nil then
      open[#open + 1] = { pairing = pairing, scores = scores }
    end
    pairings[i] = pairing
  end
  local columns = matching.assign(tables.map(open, function(row)
    return tables.map(ours, function(candidate)
      return not claimed[candidate.name] and row.scores[candidate.name] or 0
    end)
  end))
  for i, row in ipairs(open) do
    row.pairing.to = columns[i] and ours[columns[i]].name
    row.pairing.likeness, claimed[row.pairing.to or false] = row.scores[row.pairing.to], true
  end
  for _, row in ipairs(open) do
    local best = not row.pairing.to and row.pairing.choices[1]
    row.pairing.perhaps = best and not claimed[best] and row.scores[best] >= WORTH_A_LOOK and best or nil
  end
  return pairings
end

---Names what was left unpaired, so that it can be declared.
---@param pairings boceto.Counterpart[]
---@param names boceto.MappedName[]
---@param taken table<string, any> gains those names
---@param own table<string, string> names that only a namesake of the library's may have
local function name_new(pairings, names, taken, own)
  for i, pairing in ipairs(pairings) do
    local given = not pairing.to and names[i].given
    if given and (taken[given] or given ~= pairing.from and own[given]) then
      local text = "'%s' cannot be declared as '%s': something else has that name (choose another)"
      failure.stopf("exists", text, pairing.from, given)
    elseif given then
      pairing.to, pairing.new, taken[given] = given, true, true
      pairing.perhaps = core.guess(given, pairing.choices)
    end
  end
  for _, pairing in ipairs(pairings) do
    if not pairing.to then
      pairing.new, pairing.to =
        true, M.fresh(pairing.from, function(name)
          return taken[name] or name ~= pairing.from and own[name]
        end)
      taken[pairing.to] = true
    end
  end
end

---Pairs the parameters or the fields of two declarations. One that is not used need not have a counterpart.
---@package
---@param need boceto.Need
---@param ours? table nil if it is declared anew
---@param obeys? boolean whether `map` counts
---@return boceto.Counterpart[] members
---@return string[] unfilled
function Mapper:members(need, ours, obeys)
  local noun, owner = need.kind == "action" and "parameter" or "field", need.declaration.name
  local theirs, list = M.members(need.kind, need.declaration), M.members(need.kind, ours or {})
  local names = tables.map(theirs, function(member)
    local name = { declaration = member }
    if obeys then
      name.given = self:given(noun, member.name, owner)
    end
    function name.fit(candidate)
      local wanted, found = signature(noun, member), signature(noun, candidate)
      return wanted == found and 1 or nil, ("it is %s, not %s"):format(found, wanted)
    end
    return name
  end)
  local pairings, filled, kept, unfilled = self:pair(noun, names, list), {}, {}, {}
  for _, pairing in ipairs(pairings) do
    if pairing.to and filled[pairing.to] then
      local text = "'%s' and '%s' of '%s' cannot both be '%s' (map one of them to another)"
      failure.stopf("invalid", text, filled[pairing.to], pairing.from, owner, pairing.to)
    end
    filled[pairing.to or false] = pairing.from
  end
  for i, pairing in ipairs(pairings) do -- the only place or the only entity on each side is the same one
    local only = not pairing.choices[2] and pairing.choices[1]
    local is_telling = theirs[i].type:find "^vec" or theirs[i].type == "handle"
    for j, other in ipairs(theirs) do
      is_telling = is_telling and (i == j or signature(noun, other) ~= signature(noun, theirs[i]))
    end
    if only and is_telling and not (pairing.to or pairing.given or filled[only]) then
      pairing.to, pairing.perhaps, filled[only] = only, nil, pairing.from
    end
  end
  name_new(pairings, names, tables.by_name(list), {})
  for _, pairing in ipairs(pairings) do
    pairing.key = ("%s:%s.%s"):format(noun, owner, pairing.from)
    kept[#kept + 1] = (not ours or not pairing.new or need.members[pairing.from]) and pairing or nil
  end
  for _, member in ipairs(need.kind == "action" and list or {}) do
    local is_needed = member.default == nil and member.direction ~= "out"
    unfilled[#unfilled + 1] = is_needed and not filled[member.name] and member.name or nil
  end
  return kept, unfilled
end

---@package
---@param need boceto.Need
---@param ours table
---@return number? fit, string? why not
function Mapper:fit(need, ours)
  local theirs = need.declaration
  local wanted, found = signature(need.kind, theirs), signature(need.kind, ours)
  if wanted ~= found and need.kind ~= "event" then
    return nil, ("it is %s, not %s"):format(found, wanted)
  elseif need.kind ~= "action" and ours.name ~= theirs.name and self.own[ours.name] then
    return nil, ("'%s' has a variable or a constant of that name"):format(self.own[ours.name])
  end
  local members, unfilled = self:members(need, ours)
  local lacks, declared = false, tables.by_name(M.members(need.kind, ours))
  for _, member in ipairs(members) do
    if member.new and declared[member.from] then
      return nil, ("its %s '%s' has another type"):format(member.kind, member.from)
    elseif member.new and unfilled[1] and not member.choices[1] then
      return nil, ("it takes '%s', and nothing like '%s'"):format(unfilled[1], member.from)
    end
    lacks = lacks or member.new == true
  end
  return (unfilled[1] and matching.SURE / 2 or 1) * (lacks and LACKING or 1)
end

---Pairs what borrowed behaviours need with what this game has.
---@param needs boceto.Need[]
---@return boceto.Counterpart[] pairings one for each
function Mapper:declarations(needs)
  local groups, mapping = {}, {}
  for _, kind in ipairs(needs_of.KINDS) do
    local names, positions = {}, {}
    for i, need in ipairs(needs) do
      if need.kind == kind then
        positions[#positions + 1] = i
        names[#names + 1] = {
          declaration = need.declaration,
          given = self:given(kind, need.declaration.name),
          fit = function(ours)
            return self:fit(need, ours)
          end,
        }
      end
    end
    local group = groups[space_of(kind)] or { names = {}, pairings = {} }
    for i, pairing in ipairs(self:pair(kind, names, models.declared(self.model, kind))) do
      mapping[positions[i]], group.pairings[#group.pairings + 1] = pairing, pairing
    end
    groups[space_of(kind)], group.names = group, tables.append(group.names, names)
  end
  name_new(groups.action.pairings, groups.action.names, self.taken.action, {})
  name_new(groups.expression.pairings, groups.expression.names, self.taken.expression, self.own)
  for i, pairing in ipairs(mapping) do
    local ours = not pairing.new and models.find(self.model, needs[i].kind, pairing.to) or nil
    local members, unfilled = self:members(needs[i], ours, true)
    for _, member in ipairs(ours and needs[i].kind == "action" and members or {}) do
      local original = tables.by_name(needs[i].declaration.parameters)[member.from]
      member.spared = member.new
          and not member.given
          and original.direction ~= "out"
          and self.user_of(pairing.to)
        or nil
      member.new = not member.spared and member.new or nil
    end
    pairing.key, pairing.members = pairing.kind .. ":" .. pairing.from, members[1] and members or nil
    pairing.unfilled = unfilled[1] and unfilled or nil
  end
  return mapping
end

---@param repo boceto.Repository
---@param borrowed boceto.Behaviour[]
---@param map boceto.NameMap
---@param likeness fun(theirs: table, ours: table): number of two declarations, from 0 to 1
---@return boceto.Mapper
function M.new(repo, borrowed, map, likeness)
  local model = repo.model
  local taken = { action = {}, expression = {} }
  for _, kind in ipairs(needs_of.KINDS) do
    for _, declaration in ipairs(models.declared(model, kind)) do
      taken[space_of(kind)][declaration.name] = true
    end
  end
  local mapper = { model = model, map = map, keys = {}, likeness = likeness, taken = taken }
  mapper.own, mapper.remembered = needs_of.own_names(borrowed), remembered.of(repo)
  function mapper.user_of(action)
    for _, use in ipairs(repo:uses("action", action) or {}) do
      if use.behaviour then
        return use.behaviour
      end
    end
  end
  return setmetatable(mapper, Mapper)
end

return M
