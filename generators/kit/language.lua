-- Makes a generator from the description of a programming language.
local deliver = require "kit.unit.deliver"
local identifiers = require "kit.identifiers"
local names = require "kit.names"
local team = require "kit.lower.team"
local unit = require "kit.unit"

---docs/generators.md describes the fields.
---@class kit.Language
---@field description? string
---@field options? table<string, boceto.Option>
---@field keywords? string
---@field reserved? table<"units"|"members"|"slots"|"former"|"game"|"parameters"|"locals"|"enums", string>
---@field flat? boolean|"slots" all names share one scope, or only slots share that of the members
---@field joint? boolean its shared file depends on which behaviours there are, so those of a folder are one job
---@field catches? boolean
---@field nests? boolean its calls are dear, so a state's transitions are tested in place, and not in a routine
---@field checks_step? boolean
---@field carries? boolean
---@field supplies? kit.Supply[] its own, beside the kit's
---@field names? table<string, string|fun(name: string, unit: string): string>
---@field types? table<string, string|fun(unit: string): string> by kind or sort; "void" is no value,
---"returned" is what an entry gives for a status, and "result" is what an action gives, for the pattern `status`
---@field yields? boolean its enums, tables, offsets and private functions take other names than those that bodies use
---@field enums? string the sorts that are spelt with the pattern `member`, between spaces
---@field largest_enum? integer one with more members is made plain constants
---@field syntax? table<string, any>
---@field comment? string|fun(text: string, inner: boolean?, width: integer): string
---@field remarks? string[][]
---@field string? fun(text: string): string
---@field number? fun(value: number): string
---@field files fun(unit: kit.Unit, job: kit.Job): table<string, string>
---@field shared? fun(all: kit.Shared, job: kit.Job): table<string, string>

---@class kit.Shared
---@field units kit.Unit[] each once
---@field lineup kit.Unit[] as they were named
---@field board integer|false
---@field deliver kit.Deliver|false
---@field asked kit.Method[] those of all the units, each once; likewise `records` and `helpers`
---@field records kit.Declared[]
---@field helpers kit.Helper[]
---@field options table<string, any>

---@class kit.Job
---@field units? kit.Unit[] once a language has generated them

local M = {}

local LOG = { type = "boolean", default = false, description = "Give the game the observer's log." }

---A unit for each of a job's behaviours. One that is named twice gives the same unit twice.
---@param job kit.Job
---@param language? kit.Language by default that of the job's generator
---@return kit.Unit[]
function M.units(job, language)
  language = language or assert(job.generator.language, "the generator was not made by kit.language")
  local name = identifiers.scope(names.reserved(language, "units"))(names.style(language, "unit"))
  local units, made = {}, {}
  for _, behaviour in ipairs(job.sorted) do
    made[behaviour] = made[behaviour]
      or unit(job, behaviour, language, name { name = job.label(behaviour.name) })
  end
  for i, behaviour in ipairs(job.behaviours) do
    units[i] = made[behaviour]
  end
  return units
end

---One of the lists of all the units, without the items whose `key` an earlier one has.
---@param units kit.Unit[]
---@param field string
---@param key string
---@return any[]
local function union(units, field, key)
  local items, seen = {}, {}
  for _, made in ipairs(units) do
    for _, item in ipairs(made[field]) do
      items[#items + 1], seen[item[key]] = not seen[item[key]] and item or nil, true
    end
  end
  return items
end

---All that the job's language makes of its behaviours, for a generator that adds to it.
---@param job kit.Job
---@return table<string, string> files, kit.Shared all
function M.files(job)
  local language, files, seen = assert(job.generator.language), {}, {}
  local all = { units = {}, lineup = M.units(job), options = job.options }
  all.board = team.board_size(job.model) or false
  all.deliver = deliver(job, language)
  local function add(more)
    for path, text in pairs(more) do
      files[path] = text
    end
  end
  job.units = all.lineup
  for _, made in ipairs(all.lineup) do
    if not seen[made] then
      all.units[#all.units + 1], seen[made] = made, true
      add(language.files(made, job))
    end
  end
  all.asked, all.helpers = union(all.units, "asked", "name"), union(all.units, "helpers", "name")
  all.records = union(all.units, "records", "type")
  add(language.shared and language.shared(all, job) or {})
  return files, all
end

local MERGED = identifiers.set "syntax names types options"

---A copy of a language with changes. Patterns, styles, types and options are merged one by one;
---keywords, reserved words and supplies are added; any other field is replaced.
---@param base kit.Language|kit.Generator a language, or a generator that was made from one
---@param changes table
---@return kit.Language
function M.extend(base, changes)
  if type(base) ~= "table" or type(changes) ~= "table" then
    error('extend takes a language and a table of changes, as in kit.extend(require "lua", { ... })', 2)
  end
  local function merged(old, new, join)
    local both = {}
    for key, value in pairs(old or {}) do
      both[key] = value
    end
    for key, value in pairs(new) do
      both[key] = join and both[key] and join(both[key], value, key) or value
    end
    return both
  end
  local function words(old, new)
    return old .. " " .. new
  end
  return merged(base.language or base, changes, function(old, new, field)
    if field == "supplies" then
      return table.move(new, 1, #new, #old + 1, merged(old, {}))
    end
    return field == "keywords" and words(old, new)
      or field == "reserved" and merged(old, new, words)
      or MERGED[field] and merged(old, new)
  end)
end

---@param language kit.Language
---@return kit.Generator
function M.generator(language)
  if type(language.files) ~= "function" then
    error("the language has no function 'files' (add one that returns a unit's text by path)", 2)
  end
  local options = { log = LOG }
  for name, option in pairs(language.options or {}) do
    options[name] = option
  end
  return {
    description = language.description,
    interface = 1,
    options = options,
    language = language,
    joint = language.joint,
    generate = function(job)
      return (M.files(job))
    end,
  }
end

return M
