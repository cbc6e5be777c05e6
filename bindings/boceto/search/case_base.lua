-- A repository's cases in memory, ready to be searched. They follow the index's ledger a
-- behaviour at a time.
local core = require "boceto.core"
local english = require "boceto.search.meaning.english"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local meanings = require "boceto.search.meaning"
local repository = require "boceto.store.repository"
local tables = require "boceto.host.tables"

local M = {}

local CASES_A_REPORT = 1024

---A behaviour, or a part of one. Searches share these tables, so never change one.
---@class boceto.Case
---@field name string of the behaviour
---@field kind "machine"|"tree"|"variant"
---@field description? string
---@field properties table<string, any> as they are stored
---@field states integer once flattened
---@field transitions integer likewise
---@field path? string of a part, as `behaviour:state` or `behaviour:node` takes it
---@field part? integer internal: its number among the behaviour's parts
---@field stamp string internal: changes whenever the behaviour does, or anything that it refers to

---@class boceto.CaseBase
---@field cases boceto.core.Cases
---@field private repo boceto.Repository
---@field private index boceto.Index
---@field package parts boolean
---@field package changes? integer the index's, when it was last followed
---@field private stamps table<integer, integer> by the place of a file
---@field private latest table<integer, integer> by place, the id of its last case
---@field private earlier table<integer, integer|false> by id, that of the file's case before
---@field private places (integer|false)[] by id
---@field private numbers integer[] by id, which of its file's cases it is
---@field private vacant integer[] ids
---@field private described table<integer, boceto.Case> by id, once asked for
---@field private listing? { ids: integer[], cases: boceto.Case[] }
---@field private unsound table<integer, true> by place
---@field private graphless table<integer, true> the places that have a case that cannot be flattened
---@field private by_words boolean such cases are in, with empty graphs
---@field private faults? boceto.Problem[]
---@field private words? boceto.core.Texts
---@field private worded table<integer, true> the ids that `words` has
---@field private variants table<integer, true> by id
---@field private based? table<integer, integer>
---@field package glosses? table<string, string> only if its graphs are labelled by their wording
---@field package learnt? { meaning: boceto.Meaning, phrases: table<string, true>, changes?: integer }
local CaseBase = {}
CaseBase.__index = CaseBase

---@private
---@param place integer
function CaseBase:drop(place)
  ---@type integer|false
  local id = self.latest[place]
  while id do
    self.cases:remove(id)
    if self.words then
      self.words:remove(id)
    end
    self.places[id], self.described[id], self.worded[id], self.variants[id] = false, nil, nil, nil
    table.insert(self.vacant, id)
    id = self.earlier[id]
  end
  self.latest[place], self.stamps[place], self.graphless[place] = nil, nil, nil
end

---@private
---@param place integer
---@param count integer
function CaseBase:add(place, count)
  for number = 1, count do
    local id = self.vacant[#self.vacant] or #self.places + 1
    local form, is_variant =
      assert(self.index.ledger:copy_graph(place, number, self.cases, id, self.by_words))
    local is_flat = form == "flat"
    self.graphless[place] = self.graphless[place] or not is_flat or nil
    if is_flat or self.by_words then
      table.remove(self.vacant)
      self.variants[id] = is_variant or nil
      self.places[id], self.numbers[id] = place, number
      self.earlier[id], self.latest[place] = self.latest[place] or false, id
    end
  end
end

---@package
---@param by_words boolean
function CaseBase:follow(by_words)
  local index, stamps = self.index, self.stamps
  for place in pairs(by_words ~= self.by_words and self.graphless or {}) do
    self:drop(place)
    self.unsound[place], self.changes = nil, nil
  end
  self.by_words = by_words
  if self.changes == index.changes then
    return
  end
  self.listing, self.faults, self.based = nil, nil, nil
  for place = 1, index.places do
    local stamp, count, sound = index.ledger:state(place)
    if stamp ~= stamps[place] then
      self:drop(place)
      self:add(place, stamp and (self.parts and count or math.min(count, 1)) or 0)
      local is_case = sound or by_words and self.graphless[place]
      stamps[place], self.unsound[place] = stamp, stamp and not is_case or nil
    end
  end
  self.changes = index.changes
end

---A new table each time.
---@param id integer
---@return boceto.Case?
function CaseBase:describe(id)
  local place = self.places[id]
  local case = place and self.index.ledger:case(place, self.numbers[id]) or nil
  if case then
    case.stamp = tostring(self.stamps[place])
  end
  return case
end

---@param id integer
---@return string path
function CaseBase:file(id)
  return files.join(self.index.folder, self.index.ledger:file(self.places[id] --[[@as integer]]) or "")
end

---The plain graph of a case, with only its labels and the ends of its edges.
---@param id integer
---@return boceto.Flat
function CaseBase:flat(id)
  if not self.glosses then
    return (assert(self.cases:get(id)))
  end
  local plain <close> = assert(core.cases())
  assert(self.index.ledger:copy_graph(self.places[id] --[[@as integer]], self.numbers[id], plain, 1))
  return (assert(plain:get(1)))
end

---The case that a variant differs from only in constants, which may be a variant too.
---@private
---@param id integer
---@return integer?
function CaseBase:base_of(id)
  local ledger = self.index.ledger
  local name = ledger:uses(self.places[id] --[[@as integer]])[1] -- a base is the first that is looked for
  local base = name and self.latest[select(2, ledger:holders(name))]
  while base and self.earlier[base] do
    base = self.earlier[base]
  end
  return base and self.numbers[base] == 1 and base or nil
end

---For each variant, by id, the case that is no variant and that it stems from.
---@return table<integer, integer>
function CaseBase:bases()
  if not self.based then
    self.based = {}
    for id in pairs(self.variants) do
      local base, seen = id, {} ---@type integer?, table<integer, true>
      while base and self.variants[base] and not seen[base] do
        seen[base], base = true, self:base_of(base)
      end
      self.based[id] = not self.variants[base] and base or nil
    end
  end
  return self.based
end

---Every case. The lists are the same tables for as long as nothing changes.
---@return boceto.Case[] cases, integer[] ids
function CaseBase:list()
  if not self.listing then
    local cases, ids = {}, {}
    for id = 1, #self.places do
      local case = self.described[id] or self:describe(id)
      if case then
        self.described[id], cases[#cases + 1], ids[#ids + 1] = case, case, id
      end
    end
    self.listing = { cases = cases, ids = ids }
  end
  return self.listing.cases, self.listing.ids
end

---The words of every case. They are gathered only once a query has text.
---@param report fun(done: integer, total: integer)
---@return boceto.core.Texts
function CaseBase:texts(report)
  self.words = self.words or assert(core.texts())
  for id = 1, #self.places do
    local place = self.places[id]
    if place and not self.worded[id] then
      self.worded[id] = assert(self.index.ledger:copy_words(place, self.numbers[id], self.words, id))
      if id % CASES_A_REPORT == 0 then
        report(id - 1, #self.places)
      end
    end
  end
  return self.words
end

---What is wrong with each file that is no case. The ledger knows only that something is.
---@return boceto.Problem[]
function CaseBase:problems()
  if not self.faults then
    local entries, problems = {}, table.move(self.index:problems(), 1, #self.index:problems(), 1, {})
    for place in pairs(self.unsound) do
      local file, name = self.index.ledger:file(place)
      if file and name and not self.index.ledger:holders(name)[2] then
        entries[#entries + 1] = self.index:excess(place)
          or { file = files.join(self.index.folder, file), name = name }
      end
    end
    table.sort(entries, function(a, b)
      return core.precedes(a.name, b.name)
    end)
    for _, entry in ipairs(entries) do
      if not entry.message then
        local plan <close>, message, code = self.repo:plan(entry.name, "comparing")
        if plan then
          message, code = select(2, core.flatten(plan))
        end
        entry.message, entry.code = message, code
      end
      problems[#problems + 1] = entry.message and entry or nil
    end
    self.faults = problems
  end
  return self.faults
end

---@param repo boceto.Repository
---@param index boceto.Index
---@param parts? boolean
---@return boceto.CaseBase
local function new(repo, index, parts)
  return setmetatable({
    repo = repo,
    index = index,
    parts = parts or false,
    cases = core.cases(),
    stamps = {},
    latest = {},
    earlier = {},
    places = {},
    numbers = {},
    vacant = {},
    described = {},
    unsound = {},
    graphless = {},
    by_words = false,
    worded = {},
    variants = {},
  }, CaseBase)
end

---@param base boceto.CaseBase
---@param report? fun(problem: boceto.Problem)
---@return boceto.CaseBase
local function reported(base, report)
  if report then
    for _, problem in ipairs(base:problems()) do
      report(problem)
    end
  end
  return base
end

---The case base of a repository as its files are now. Call it within `failure.catch`.
---@param repo boceto.Repository
---@param parts? boolean whether parts are cases too
---@param progress? boceto.Progress
---@param report? fun(problem: boceto.Problem) hears of each file that is no case
---@param by_words? boolean only words will be compared, so what cannot be flattened is a case too
---@return boceto.CaseBase
function M.of(repo, parts, progress, report, by_words)
  local index = failure.check(repository.surveyed(repo, progress))
  local key = parts and "parts" or "wholes"
  local base = index.case_bases[key] or new(repo, index, parts)
  index.case_bases[key] = base
  base:follow(by_words or false)
  return reported(base, report)
end

---The same cases labelled by their wording, for a sketch in own words. Call it within `failure.catch`.
---@param phrasing boceto.Phrasing
---@param is_loose boolean whether they have cues
---@param query? boceto.Query
---@return boceto.CaseBase
function M.worded(phrasing, is_loose, query)
  query = query or {}
  local index = failure.check(repository.surveyed(phrasing.library, query.on_progress))
  local key = (is_loose and "cued " or "worded ") .. (query.parts and "parts" or "wholes")
  local base = index.case_bases[key]
  if not (base and tables.equal(base.glosses, phrasing.glosses)) then
    base = new(phrasing.library, index, query.parts)
    base.cases:keep_words(phrasing.glosses, english.TURNS, is_loose)
    index.case_bases[key], base.glosses = base, phrasing.glosses
  end
  base:follow(false)
  return reported(base, query.on_problem)
end

---What words mean in a library: which it has, and which are rare. It depends only on what the files say now.
---@param phrasing boceto.Phrasing
---@param base? boceto.CaseBase what `worded` has just given, which saves a look at the files
---@return boceto.Meaning, table<string, true> phrases that it has learnt
function M.meaning(phrasing, base)
  base = base and not base.parts and base or M.worded(phrasing, true)
  local learnt = base.learnt
  learnt = learnt and learnt.meaning.lexicon.thesaurus == phrasing.thesaurus and learnt or nil
  if not (learnt and learnt.changes == base.changes) then
    local phrases = base.cases:phrases()
    for phrase in pairs(learnt and learnt.phrases or {}) do
      learnt = phrases[phrase] and learnt or nil -- nothing can be unlearnt
    end
    base.learnt, learnt = nil, learnt or { meaning = meanings.new(phrasing.thesaurus), phrases = {} }
    for phrase in pairs(phrases) do
      if not learnt.phrases[phrase] then
        learnt.meaning:learn(phrase)
      end
    end
    base.learnt, learnt.phrases, learnt.changes = learnt, phrases, base.changes
  end
  return learnt.meaning, learnt.phrases
end

return M
