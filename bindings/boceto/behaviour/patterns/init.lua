-- Reads a pattern, and finds where it matches in one expression or call.
local core = require "boceto.core"
local expressions = require "boceto.behaviour.expressions"
local failure = require "boceto.host.failure"
local tables = require "boceto.host.tables"
local terms = require "boceto.behaviour.patterns.terms"

local M = {}

local NONE = {}
local MIRRORS = expressions.MIRRORS
local NAMES = { message = true, field = true, state = true } -- terms that are no values
local ANY = "_" -- the hole that remembers nothing
local MOST_STEPS = 2000000 -- for one expression; the orders of a chain are too many to try them all

---@class boceto.Pattern
---@field text string
---@field term boceto.WrittenTerm
---@field holes string[] their names, each once, in the order written
---@field counts table<string, integer> how often each is written
---@field any_comparison? boolean each comparison in it matches any other

---@class boceto.PatternMatch
---@field term boceto.WrittenTerm
---@field holes table<string, boceto.WrittenTerm>
---@field inner boceto.PatternMatch[] those within its holes

---Parses a pattern or a replacement. It stops if it cannot.
---@param text string
---@return boceto.Pattern
function M.read(text)
  if text:find("\0", 1, true) then -- the core would stop reading there
    failure.stop("a pattern cannot hold the character U+0000 (remove it)", "syntax")
  end
  text = failure.check(core.normalise(text))
  local pattern =
    { text = text, term = terms.bare(failure.check(core.pattern(text))), holes = {}, counts = {} }
  for _, hole in ipairs(terms.all(pattern.term, "hole")) do
    if hole.name ~= ANY then
      pattern.holes[#pattern.holes + 1] = not pattern.counts[hole.name] and hole.name or nil
      pattern.counts[hole.name] = (pattern.counts[hole.name] or 0) + 1
    end
  end
  local given = {}
  for _, parameter in ipairs(terms.all(pattern.term, "parameter")) do
    if given[parameter.name] then
      failure.stopf("syntax", "'%s' is given twice in \"%s\" (keep one)", parameter.name, text)
    end
    given[parameter.name] = true
  end
  return pattern
end

---Matching backtracks. Each step is given the rest of the work, and takes back what it did if that fails.
---@alias boceto.Rest fun(): boolean

---@class boceto.PatternSearch
---@field pattern boceto.Pattern
---@field holes table<string, boceto.WrittenTerm>
---@field taken boceto.WrittenTerm[] all that stands in a hole
---@field steps integer
local Matching = {}
Matching.__index = Matching

---@param name string
---@param term boceto.WrittenTerm
---@param rest boceto.Rest
---@return boolean
function Matching:fill(name, term, rest)
  local earlier, taken = self.holes[name], self.taken
  if earlier and terms.key(earlier) ~= terms.key(term) then
    return false
  end
  self.holes[name], taken[#taken + 1] = earlier or name ~= ANY and term or nil, term
  if rest() then
    return true
  end
  self.holes[name], taken[#taken] = earlier, nil
  return false
end

---@param wanted boceto.WrittenTerm[]
---@param found boceto.WrittenTerm[]
---@param i integer
---@param rest boceto.Rest
---@return boolean
function Matching:in_order(wanted, found, i, rest)
  if not wanted[i] then
    return rest()
  end
  return found[i] ~= nil
    and self:match(wanted[i], found[i], function()
      return self:in_order(wanted, found, i + 1, rest)
    end)
end

---@param term boceto.WrittenTerm
---@param used table<boceto.WrittenTerm, boolean>
---@param is_used boolean
---@return boceto.WrittenTerm[]
local function members_that(term, used, is_used)
  local found = {}
  for _, member in ipairs(terms.members(term)) do
    found[#found + 1] = (used[member] or false) == is_used and member or nil
  end
  return found
end

---The members of a chain that a hole takes at once: those that it has held before, or as the last all that are left.
---@param hole boceto.WrittenTerm
---@param chain boceto.WrittenTerm
---@param used table<boceto.WrittenTerm, boolean>
---@param is_last boolean
---@return boceto.WrittenTerm[]?
function Matching:share(hole, chain, used, is_last)
  local earlier = self.holes[hole.name]
  if not earlier or earlier.op ~= chain.op then
    return not earlier and is_last and members_that(chain, used, false) or nil
  end
  local needed, share = {}, {}
  for _, key in ipairs(tables.map(terms.members(earlier), terms.key)) do
    needed[key] = (needed[key] or 0) + 1
  end
  for _, member in ipairs(members_that(chain, used, false)) do
    local key = terms.key(member)
    if (needed[key] or 0) > 0 then
      share[#share + 1], needed[key] = member, needed[key] - 1
    end
  end
  return share
end

---@param wanted boceto.WrittenTerm[]
---@param term boceto.WrittenTerm
---@param i integer
---@param used table<boceto.WrittenTerm, boolean> the members of `term` that are spoken for
---@param rest boceto.Rest
---@return boolean
function Matching:in_any_order(wanted, term, i, used, rest)
  local next_wanted = wanted[i]
  if not next_wanted then
    return rest()
  end
  local function go_on()
    return self:in_any_order(wanted, term, i + 1, used, rest)
  end
  local share = next_wanted.op == "hole"
    and terms.CHAINS[term.op]
    and self:share(next_wanted, term, used, i == #wanted)
  if share then
    self.steps = self.steps + #terms.members(term)
    for _, member in ipairs(share) do
      used[member] = true
    end
    local has_matched = share[1] ~= nil and self:match(next_wanted, terms.group(term, share), go_on)
    for _, member in ipairs(share) do
      used[member] = has_matched
    end
    return has_matched
  end
  for _, member in ipairs(terms.members(term)) do
    if not used[member] then
      used[member] = true
      if self:match(next_wanted, member, go_on) then
        return true
      end
      used[member] = false
    end
  end
  return false
end

---The members of a pattern, with the holes last, and of those the ones that are written once.
---@param wanted boceto.WrittenTerm
---@return boceto.WrittenTerm[]
function Matching:fussiest_first(wanted)
  local classes = { {}, {}, {} }
  for _, member in ipairs(terms.members(wanted)) do
    local class = member.op ~= "hole" and 1 or (self.pattern.counts[member.name] or 1) > 1 and 2 or 3
    table.insert(classes[class], member)
  end
  return tables.append(tables.append(classes[1], classes[2]), classes[3])
end

---@param wanted boceto.WrittenTerm
---@param term boceto.WrittenTerm
---@param rest boceto.Rest
---@param used? table<boceto.WrittenTerm, boolean> if given, a chain may match in part, and this gets the part
---@return boolean
function Matching:match(wanted, term, rest, used)
  local op = wanted.op
  self.steps = self.steps + 1
  if self.steps > MOST_STEPS then
    failure.stop("the pattern can be tried in too many ways (give it fewer holes in one chain)", "limit")
  elseif op == "hole" then
    return self:fill(wanted.name, term, rest)
  elseif self.pattern.any_comparison and MIRRORS[op] and MIRRORS[term.op] then
    local sides, found = terms.members(wanted), terms.members(term)
    return self:in_order(sides, found, 1, rest) or self:in_order(sides, { found[2], found[1] }, 1, rest)
  elseif op ~= term.op and MIRRORS[op] ~= term.op then
    return false
  elseif not wanted[1] then
    return terms.key(wanted) == terms.key(term) and rest()
  end
  local members, found = terms.members(wanted), terms.members(term)
  if op == "call" then
    local given = terms.arguments(term)
    members, found = { wanted[1] }, { term[1] }
    for i = 2, #wanted do
      local value = given[wanted[i][1].name]
      members[i], found[i] = terms.bare(wanted[i][2]), value and terms.bare(value)
    end
  elseif #found < #members or #found > #members and not terms.CHAINS[op] then
    return false
  elseif terms.UNORDERED[op] then
    local is_whole, spoken_for = not used, used or {}
    return self:in_any_order(self:fussiest_first(wanted), term, 1, spoken_for, function()
      return not (is_whole and members_that(term, spoken_for, false)[1]) and rest()
    end)
  end
  return self:in_order(members, op == term.op and found or { found[2], found[1] }, 1, rest)
end

local function done()
  return true
end

---@param a boceto.PatternMatch
---@param b boceto.PatternMatch
---@return boolean
local function is_earlier(a, b)
  return a.term.first < b.term.first
end

---Adds the matches in a term to a list.
---@param term boceto.WrittenTerm
---@param found boceto.PatternMatch[]
function Matching:collect(term, found)
  local wanted = self.pattern.term
  local used = terms.CHAINS[term.op] and term.op == wanted.op and {} or nil
  if NAMES[term.op] or not self:match(wanted, term, done, used) then
    for _, member in ipairs((term[1] or term.root) and terms.members(term) or NONE) do
      self:collect(member, found)
    end
    return
  end
  local whole = used and terms.group(term, members_that(term, used, true)) or term
  local match, taken = { term = whole, holes = self.holes, inner = {} }, self.taken
  found[#found + 1], self.holes, self.taken = match, {}, {}
  for _, held in ipairs(wanted.op ~= "hole" and taken or NONE) do
    self:collect(held, match.inner)
  end
  table.sort(match.inner, is_earlier)
  local others = used and members_that(term, used, false)
  if others and others[1] then
    self:collect(terms.group(term, others), found)
  end
end

---The matches in a term, from left to right. None overlaps another, unless it lies within a hole of that one.
---It stops if they are too hard to find.
---@param pattern boceto.Pattern
---@param term boceto.WrittenTerm
---@return boceto.PatternMatch[]
function M.matches(pattern, term)
  local found = {}
  setmetatable({ pattern = pattern, holes = {}, taken = {}, steps = 0 }, Matching):collect(
    terms.bare(term),
    found
  )
  table.sort(found, is_earlier)
  return found
end

---The same with their inner ones, each after the one that holds it.
---@param matches boceto.PatternMatch[]
---@param all? boceto.PatternMatch[]
---@return boceto.PatternMatch[] all
function M.flatten(matches, all)
  all = all or {}
  for _, match in ipairs(matches) do
    all[#all + 1] = match
    M.flatten(match.inner, all)
  end
  return all
end

return M
