-- A repository's cases in memory, ready to be searched. They follow the index's ledger a
-- behaviour at a time.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local repository = require "boceto.store.repository"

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
---@field private parts boolean
---@field private changes? integer the index's, when it was last followed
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
    self.places[id], self.described[id], self.worded[id] = false, nil, nil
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
    local is_flat = assert(self.index.ledger:copy_graph(place, number, self.cases, id, self.by_words))
      == "flat"
    self.graphless[place] = self.graphless[place] or not is_flat or nil
    if is_flat or self.by_words then
      table.remove(self.vacant)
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
  self.listing, self.faults = nil, nil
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
  local base = index.case_bases[key]
    or setmetatable({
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
    }, CaseBase)
  index.case_bases[key] = base
  base:follow(by_words or false)
  if report then
    for _, problem in ipairs(base:problems()) do
      report(problem)
    end
  end
  return base
end

return M
