-- Keeps both sides' comments and foreign markup. The three files are merged as text, whatever that comes to mean,
-- and the merged value is written over the result. So a comment can be added, changed or removed on either side.
local core = require "boceto.core"
local kinship = require "boceto.refactor.merge.kinship"
local provenance = require "boceto.behaviour.provenance"
local sequences = require "boceto.refactor.merge.sequences"
local versions = require "boceto.refactor.merge.versions"

local M = {}

---@param entry? boceto.MergeEntry of a whole version
---@return string?
local function bytes_of(entry)
  local source = entry and provenance.source(entry.part)
  return source and source.element == 1 and source.bytes or nil
end

---@param lines string[]
---@return string[]
local function words(lines)
  return sequences.split(table.concat(lines, "\n"), '[ "]*[^ "]*')
end

---The text with both sides' changes, and ours where they clash.
---@param top boceto.MergeItem
---@return string? text
---@return table<boceto.MergeSide, table<integer, true>> clashes the lines of each side
local function merge_text(top)
  local base, ours, theirs = bytes_of(top.base), bytes_of(top.ours), bytes_of(top.theirs)
  local clashes = { ours = {}, theirs = {} }
  return base and ours and theirs and sequences.merge_lines(base, ours, theirs, function(clash)
    local is_edit = #clash.base == #clash.ours and #clash.base == #clash.theirs
    local merged = is_edit and sequences.merge(words(clash.base), words(clash.ours), words(clash.theirs))
    for _, side in ipairs(merged and {} or versions.SIDES) do
      for line = 1, #clash[side] do
        clashes[side][clash.starts[side] + line] = true
      end
    end
    return merged and { table.concat(merged) } or clash.ours
  end),
    clashes
end

---The parts that some lines may belong to: the one that starts before each, and the one after.
---@param version boceto.MergeVersion
---@param lines table<integer, true>
---@return table<boceto.MergeEntry, true>
local function parts_at(version, lines)
  local starts, last, found = {}, 0, {}
  for _, entry in ipairs(version.entries) do
    starts[core.lines[entry.part] or 0], last = entry, math.max(last, core.lines[entry.part] or 0)
  end
  for line in pairs(lines) do
    last = math.max(last, line)
  end
  local current, is_due = version.entries[1], false
  for line = 1, last do
    current = starts[line] or current
    found[current] = (lines[line] or is_due and starts[line]) and true or found[current]
    is_due = not starts[line] and (is_due or lines[line] == true)
  end
  return found
end

---Gives the merged parts their origins. That of the whole leads to the bytes to write over.
---@param items boceto.MergeItem[]
---@param assembled boceto.Assembly
function M.carry(items, assembled)
  local top = items[1]
  local text, clashes = merge_text(top)
  local paper = text and (top.shape == "behaviour" and core.read_behaviour or core.read_model)(text)
  local merged = paper and versions.new(assembled.value)
  local twin = paper and merged and kinship.trace(merged, versions.new(paper), true).twin
  local ours, theirs = parts_at(top.ours.version, clashes.ours), parts_at(top.theirs.version, clashes.theirs)
  for _, item in ipairs(items) do
    local part = assembled.parts[item]
    local written = part and merged and twin and twin[merged.of[part]]
    local function origin(side, clashing)
      return item[side] and (not written or clashing[item[side]]) and provenance.source(item[side].part)
        or nil
    end
    if part then
      local first, second = origin("ours", ours), written and core.origins[written.part] or nil
      if item == top and second then
        first, second = second, first
      end
      core.origins[part] = provenance.chain(first, provenance.chain(second, origin("theirs", theirs)))
    end
  end
end

return M
