-- Finds the behaviours that differ between two repositories. Neither is indexed or written to.
local pairing = require "boceto.refactor.diff.pairing"
local repository = require "boceto.store.repository"
local workers = require "boceto.host.workers"

local M = {}

---One version of a behaviour, which is read only when it is needed.
---@class boceto.Version
---@field name string
---@field file string
---@field index boceto.Index

---@param version? boceto.Version
---@return boceto.Behaviour?
local function read(version)
  return version and version.index:read(version.file).behaviour
end

---@param version boceto.Version
---@return string?
local function content(version)
  local behaviour = read(version)
  return behaviour and pairing.content(behaviour)
end

---The behaviours that the other repository does not have in the very same file.
---@param old boceto.Index
---@param new boceto.Index
---@param matched boolean[] from `ledger:glance`
---@return boceto.Version[] before, boceto.Version[] after
local function unmatched(old, new, matched)
  local before, after, files = {}, {}, {}
  for _, listed in ipairs(new:list()) do
    files[listed.file] = true
  end
  for _, listed in ipairs(old:list()) do
    local file = listed.file
    if matched[listed.place] and files[file] and not (old.staged.files[file] or new.staged.files[file]) then
      files[file] = nil
    else
      before[#before + 1] = { name = listed.name, file = file, index = old }
    end
  end
  for _, listed in ipairs(new:list()) do
    after[#after + 1] = files[listed.file] and { name = listed.name, file = listed.file, index = new } or nil
  end
  return before, after
end

---@param found boceto.DiffEntry[]
---@param old? boceto.Repository
---@param new? boceto.Repository at least one is given
---@param compare fun(found: boceto.DiffEntry[], old?: boceto.Behaviour, new?: boceto.Behaviour)
---@param report fun(problem: boceto.Problem)
function M.compare(found, old, new, compare, report)
  local old_index <close> = repository.opened(assert(old or new)):double()
  local new_index <close> = repository.opened(assert(new or old)):double()
  local matched = old_index.ledger:glance(old_index.folder, new_index.ledger, new_index.folder)
  for _, index in ipairs { old and old_index or new_index, old and new and new_index } do
    for _, problem in ipairs(index:problems()) do
      report(problem)
    end
  end

  local before, after = unmatched(old_index, new_index, old and new and matched or {})
  before, after = old and before or {}, new and after or {}
  local partners, gone = pairing.pair(before, after, { pairing.name, content })
  local couples = {}
  for i, version in ipairs(gone) do
    couples[i] = { old = version }
  end
  for position, version in ipairs(after) do
    couples[#couples + 1] = { old = before[partners[position]], new = version }
  end

  local function differences(couple)
    local entries, was, is = {}, couple.old, couple.new
    local is_moved = was
      and is
      and was.file ~= is.file
      and was.index:bytes(was.file) == is.index:bytes(is.file)
    was, is = not is_moved and read(was) or nil, not is_moved and read(is) or nil
    if was or is then
      compare(entries, was, is)
    end
    return entries
  end
  workers.share(couples, differences, function(entries)
    table.move(entries, 1, #entries, #found + 1, found)
  end)
end

return M
