-- One version of a behaviour or a game model, listed for merging: where each part is, and what it refers to.
local actives = require "boceto.behaviour.actives"
local levels = require "boceto.behaviour.levels"
local mentions = require "boceto.behaviour.mentions"
local pairing = require "boceto.refactor.diff.pairing"
local schema = require "boceto.behaviour.schema"
local tables = require "boceto.host.tables"

local M = {}

---@alias boceto.MergeSide "ours"|"theirs"

---@type boceto.MergeSide[]
M.SIDES = { "ours", "theirs" }
M.OTHER = { ours = "theirs", theirs = "ours" }

---A game model that declares nothing, for walking a behaviour's own names.
M.NO_MODEL = { sensors = {}, messages = {}, actions = {} }

---A part in one version.
---@class boceto.MergeEntry
---@field part table
---@field shape string
---@field index integer its place in the whole version
---@field holder? boceto.MergeEntry
---@field field? boceto.Field of the holder
---@field inner table<string, boceto.MergeEntry[]> by field
---@field uses { field: string, target: boceto.MergeEntry }[] the states, variables and constants that it names
---@field version boceto.MergeVersion
---@field item boceto.MergeItem once the versions are paired

---@class boceto.MergeVersion
---@field entries boceto.MergeEntry[] each before those that it holds
---@field of table<table, boceto.MergeEntry> by part
---@field joins boceto.Joins
---@field questions boceto.Questions
---@field mentioned table<string, true> the names in its expressions and assignments
---@field essences table<table, string>

local IN_EXPRESSIONS = { variable = true, ["own-constant"] = true, sensor = true }

---@param value table
---@return "behaviour"|"game model"
function M.shape_of(value)
  return value.sensors and "game model" or "behaviour"
end

---@param shape string
---@param part table
---@return boceto.Field[]
function M.fields(shape, part)
  return shape == "node" and schema.fields[part.kind] or schema.shapes[shape]
end

---Lists the parts of a value, and not yet what they refer to.
---@param value table with no shorthand
---@return boceto.MergeVersion
function M.list(value)
  local version = { entries = {}, of = {}, joins = {}, questions = {}, mentioned = {}, essences = {} }
  local function add(part, shape, holder, within)
    local entry = { part = part, shape = shape, holder = holder, field = within, inner = {}, uses = {} }
    entry.index, entry.version = #version.entries + 1, version
    version.entries[entry.index], version.of[part] = entry, entry
    for _, field in ipairs(M.fields(shape, part)) do
      local held = field.shape and part[field.name]
      for i, inner in ipairs(held and (field.type == "one" and { held } or held) or {}) do
        entry.inner[field.name] = entry.inner[field.name] or {}
        entry.inner[field.name][i] = add(inner, field.shape, entry, field)
      end
    end
    return entry
  end
  add(value, M.shape_of(value))
  return version
end

---@param value table with no shorthand
---@return boceto.MergeVersion
function M.new(value)
  local version = M.list(value)
  if M.shape_of(value) ~= "behaviour" then
    return version
  end
  local function use(part, field, target)
    local uses = version.of[part].uses
    uses[#uses + 1] = target and { field = field, target = version.of[target] } or nil
  end
  version.joins, version.questions = levels.joins(value), actives.note(value)
  for _, entry in ipairs(version.entries) do
    local part = entry.part
    for _, side in ipairs(version.joins[part] and levels.sides(part) or {}) do
      use(part, type(side) == "number" and "also" or side, version.joins[part][side])
    end
    for _, field in ipairs(version.questions[part] and tables.keys(version.questions[part]) or {}) do
      for _, state in ipairs(version.questions[part][field]) do
        use(part, field, state)
      end
    end
  end
  local declared = {
    variable = tables.by_name(value.variables),
    ["own-constant"] = tables.by_name(value.constants or {}),
  }
  mentions.walker(M.NO_MODEL)(value, function(mention, part)
    version.mentioned[mention.name] = IN_EXPRESSIONS[mention.kind] or version.mentioned[mention.name]
    use(part, mention.field, declared[mention.kind] and declared[mention.kind][mention.name])
  end)
  return version
end

---Text that is the same for parts that hold the same.
---@param entry boceto.MergeEntry
---@param without? string a field to leave out
---@return string
function M.content(entry, without)
  return pairing.essence(entry.part, false, without, entry.version.essences)
end

---Whether each side added a part as its own. With no base to tell an edit by, whatever they differ in is a conflict.
---@param item boceto.MergeItem
---@return boolean
function M.is_added_twice(item)
  return not item.base and item.ours ~= nil and item.theirs ~= nil and item.shape ~= "game model"
end

---The state at one end of a transition.
---@param entry boceto.MergeEntry
---@param side boceto.Side
---@return boceto.MergeEntry?
function M.endpoint(entry, side)
  return entry.version.of[entry.version.joins[entry.part][side]]
end

---What makes a transition fire.
---@param entry boceto.MergeEntry
---@return string
function M.trigger(entry)
  return table.concat(entry.part.on or {}, "\0") .. "\0" .. pairing.essence(entry.part.when, true)
end

---Visits the parts that one holds directly, in the order of its fields.
---@param entry boceto.MergeEntry
---@param visit fun(list: boceto.MergeEntry[], field: boceto.Field)
function M.each_list(entry, visit)
  for _, field in ipairs(next(entry.inner) and M.fields(entry.shape, entry.part) or {}) do
    if entry.inner[field.name] then
      visit(entry.inner[field.name], field)
    end
  end
end

return M
