-- Merges three versions of a whole repository, file by file.
local changes = require "boceto.host.changes"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local merge = require "boceto.refactor.merge"
local renames = require "boceto.refactor.merge.renames"
local sequences = require "boceto.refactor.merge.sequences"
local tables = require "boceto.host.tables"

local M = {}

---@param folder string
---@return boceto.Snapshot all its files but those that are hidden
local function snapshot(folder)
  local found, skip = {}, #files.join(folder, "")
  failure.check(layout.model_file(folder))
  for _, name in ipairs(failure.check(files.list(folder))) do
    for _, path in ipairs(name:find "^%." and {} or files.under(files.join(folder, name), failure.stop)) do
      found[path:sub(skip + 1)] = failure.check(files.read_regular(path))
    end
  end
  return found
end

---The files of a version by what they hold, since a behaviour's file moves when it is renamed.
---@param held boceto.Snapshot
---@param names table<string, string> the new names of behaviours
---@return table<string, string>
local function by_subject(held, names)
  local found = {}
  for _, file in ipairs(tables.keys(held)) do
    local kind = layout.kind(file)
    local name = kind == "behaviour" and (core.read_behaviour(held[file], nil, true) or {}).name
    local key = kind == "model" and "/model" or name and "/behaviour/" .. (names[name] or name)
    found[key and not found[key] and key or file] = file
  end
  return found
end

---@class boceto.FolderMerge
---@field written string[] the files of ours that changed
---@field conflicts { file: string, message?: string, value?: table }[] the value has conflicts of its own
---@field renames boceto.SharedRename[] to follow

---Writes the merge of three folders over ours, all of it or none.
---@param base string
---@param ours string
---@param theirs string
---@return boceto.FolderMerge? report, string? message, string? code
function M.merge(base, ours, theirs)
  return failure.catch(function()
    local folders = { base, ours, theirs }
    local held, names = tables.map(folders, snapshot), {}
    local report = { written = {}, conflicts = {}, renames = renames.across(held[1], held[2], held[3]) }
    for _, rename in ipairs(report.renames) do
      names[rename.name] = rename.kind == "behaviour" and not rename.owner and rename.new
        or names[rename.name]
    end
    local subjects = tables.map(held, function(each)
      return by_subject(each, names)
    end)

    ---@return string? bytes
    local function merged(file, at, bytes)
      local function conflict(message, value)
        table.insert(report.conflicts, { file = file, message = message, value = value })
      end
      local kind = layout.kind(file)
      if bytes[3] == bytes[1] or bytes[3] == bytes[2] then
        return bytes[2]
      elseif bytes[2] == bytes[1] then
        return bytes[3]
      elseif not (bytes[2] and bytes[3]) then
        conflict "one side removed it and the other changed it (it is kept)"
        return bytes[2] or bytes[3]
      elseif kind ~= "model" and kind ~= "behaviour" then
        local is_text = bytes[1] and not table.concat(bytes):find "\0"
        local text = is_text and sequences.merge_lines(bytes[1], bytes[2], bytes[3])
        if not text then
          conflict(
            ("both sides changed the same lines (ours is kept, and theirs is %s)"):format(
              files.join(theirs, at[3])
            )
          )
        end
        return text or bytes[2]
      end
      local values = {}
      for i = 1, 3 do
        values[i] = bytes[i] and failure.check(merge.read(bytes[i], files.join(folders[i], at[i])))
      end
      local value = failure.check(merge.merge(values[1], values[2], values[3], { renames = report.renames }))
      local written = failure.check(merge.write(value))
      if merge.conflicts(value)[1] then
        conflict(nil, failure.check(merge.read(written, files.join(ours, file))))
      end
      return written
    end

    local result, modes = {}, {}
    for _, key in ipairs(tables.keys(tables.copy(subjects[3], tables.copy(subjects[2])))) do
      local at = { subjects[1][key], subjects[2][key], subjects[3][key] }
      local file = (at[2] == at[1] and at[3]) or at[2] or at[3]
      local bytes = merged(file, at, { held[1][at[1]], held[2][at[2]], held[3][at[3]] })
      if bytes and result[file] then
        failure.stopf(
          "exists",
          "%s: each side has another thing in this file (move one of them)",
          files.join(ours, file)
        )
      end
      result[file] = bytes or result[file]
      modes[file] = not held[2][file]
          and files.permissions(at[2] and files.join(ours, at[2]) or files.join(theirs, at[3]))
        or nil
    end
    local set = changes.new(ours)
    for _, file in ipairs(tables.keys(tables.copy(result, tables.copy(held[2])))) do
      if result[file] ~= held[2][file] then
        set:write(file, result[file], held[2][file] or false, modes[file])
        table.insert(report.written, file)
      end
    end
    failure.check(set:commit())
    return report
  end)
end

return M
