-- Settles a conflict that git left in generate.jsonl. That takes what both sides began with: without it,
-- a line that one side added looks like a line that the other forgot.
local tables = require "boceto.host.tables"

local M = {}

---One version of the list.
---@class boceto.GenerationSide
---@field entries boceto.Generation[]
---@field labels table<string, string>

---@param a boceto.Generation
---@param b boceto.Generation
---@return boolean
local function is_alike(a, b)
  return a.target == b.target and a.folder == b.folder and tables.equal(a.options, b.options)
end

---@param side boceto.GenerationSide
---@param entry boceto.Generation
---@return boceto.Generation?
local function find(side, entry)
  for _, other in ipairs(side.entries) do
    if is_alike(entry, other) and tables.equal(entry.behaviours, other.behaviours) then
      return other
    end
  end
end

---The new entries of a side that one of the base may have become: those that kept a behaviour of it,
---or else all that are alike.
---@param side boceto.GenerationSide
---@param base boceto.GenerationSide
---@param old boceto.Generation
---@return boceto.Generation[]
local function heirs(side, base, old)
  local alike, sharing = {}, {}
  for _, entry in ipairs(side.entries) do
    if is_alike(entry, old) and not find(base, entry) then
      local shares = false
      for _, name in ipairs(entry.behaviours) do
        shares = shares or tables.position(old.behaviours, name) ~= nil
      end
      table.insert(shares and sharing or alike, entry)
    end
  end
  return sharing[1] and sharing or alike
end

---Makes both sides' changes to a list of names. A renamed behaviour keeps its place, as in a team.
---@param old string[]
---@param ours string[]
---@param theirs string[]
---@return string[]
local function merge_names(old, ours, theirs)
  if #ours == #old then
    ours, theirs = theirs, ours
  end
  local names, successors = {}, {}
  for i, name in ipairs(old) do
    local is_renamed = #theirs == #old and not tables.position(old, theirs[i])
    successors[name] = tables.position(theirs, name) and name or is_renamed and theirs[i]
  end
  for _, name in ipairs(ours) do
    names[#names + 1] = successors[name] == nil and name or successors[name] or nil
  end
  for i, name in ipairs(theirs) do
    local is_added = not (tables.position(old, name) or successors[old[i]] == name)
    names[#names + 1] = is_added and not tables.position(ours, name) and name or nil
  end
  return names
end

---The list with the changes of both sides, unless they cannot both be made.
---@param base boceto.GenerationSide
---@param ours boceto.GenerationSide
---@param theirs boceto.GenerationSide
---@return boceto.GenerationSide?
function M.merge(base, ours, theirs)
  local merged, used = { entries = {}, labels = tables.copy(ours.labels) }, {}
  for _, old in ipairs(base.entries) do
    local mine, other = find(ours, old), find(theirs, old)
    if mine and other then
      table.insert(merged.entries, tables.equal(mine.yields or {}, old.yields or {}) and other or mine)
    elseif not (mine or other) then
      local left, right = heirs(ours, base, old), heirs(theirs, base, old)
      if #left ~= #right or #left > 1 or used[left[1]] or used[right[1]] then
        return nil
      elseif left[1] then
        local names = merge_names(old.behaviours, left[1].behaviours, right[1].behaviours)
        table.insert(merged.entries, tables.copy({ behaviours = names }, tables.copy(left[1])))
        used[left[1]], used[right[1]] = true, true
      end
    end
  end
  for _, side in ipairs { ours, theirs } do
    for _, entry in ipairs(side.entries) do
      if not (used[entry] or find(base, entry)) then
        table.insert(merged.entries, entry)
      end
    end
  end
  for name, label in pairs(theirs.labels) do
    merged.labels[name] = label ~= base.labels[name] and label or merged.labels[name]
  end
  return merged
end

return M
