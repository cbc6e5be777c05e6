-- Brings folders up to date with a repository's list, adding to the list or taking from it on the way.
-- It gives up through `failure.stop`.
local batches = require "boceto.generate.batch"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local folders = require "boceto.generate.folders"
local generators = require "boceto.generate.generators"
local lists = require "boceto.generate.list"
local lock = require "boceto.host.lock"
local output = require "boceto.generate.output"
local tables = require "boceto.host.tables"

local M = {}

---What to generate, or to forget.
---@class boceto.GenerationRequest
---@field target? string
---@field behaviours? string[]
---@field options? table<string, string|number|boolean> the generator's
---@field folder? string
---@field check? boolean write nothing
---@field force? boolean also replace files that Boceto did not write, or that were edited
---@field once? boolean write only the files of these behaviours, and remember nothing

---@class boceto.GenerationReport
---@field paths string[] of the files asked for
---@field changed string[] all that were missing or stale
---@field removed string[] files that are no longer generated, and are gone
---@field obsolete string[] those that are still there: they were edited, or this was a check
---@field skipped string[] folders outside the repository that have yet to be named
---@field unlisted string[] folders that hold generated files, though the list does not have them
---@field refusals string[] after a check, why generating would refuse to replace some files
---@field notes string[] what a person should know

---@class boceto.GenerationRun
---@field list boceto.GenerationList
---@field request boceto.GenerationRequest
---@field batches boceto.Batch[] one for each folder
---@field named? boceto.Batch that of the request's folder
---@field written boceto.OutputFolder[]
---@field report boceto.GenerationReport
local Run = {}
Run.__index = Run

---@param folder boceto.OutputFolder
---@return boceto.Batch
function Run:batch_of(folder)
  for _, batch in ipairs(self.batches) do
    if batch.folder.real == folder.real then
      return batch
    end
  end
  table.insert(self.batches, batches.new(folder))
  return self.batches[#self.batches]
end

---@param repo boceto.Repository
---@param request boceto.GenerationRequest
---@param names_folder boolean even if that is the default one
---@return boceto.GenerationRun
local function start(repo, request, names_folder)
  local report = { paths = {}, changed = {}, removed = {}, obsolete = {}, skipped = {}, notes = {} }
  report.unlisted, report.refusals = {}, {}
  local run = setmetatable({ list = lists.read(repo), request = request, report = report }, Run)
  run.batches, run.written = {}, {}
  run.named = names_folder and run:batch_of(folders.named(repo, request.folder)) or nil
  for _, entry in ipairs(run.list.entries) do
    table.insert(run:batch_of(folders.listed(repo, entry.folder)).entries, entry)
  end
  return run
end

---@param batch boceto.Batch
---@param target? string
---@return boolean
local function has_target(batch, target)
  for _, entry in ipairs(batch.entries) do
    if entry.target == target then
      return true
    end
  end
  return not target
end

---@param batch boceto.Batch that has run
function Run:write(batch)
  local report, folder, asked = self.report, batch.folder, batch.given[batch.asked] or batch.files
  local how = { check = self.request.check, force = self.request.force, asked = asked }
  how.origin = not self.request.once and folder.origin or nil
  local written = output.write(batch.files, folder.path, how)
  for _, name in ipairs(tables.keys(asked)) do
    table.insert(report.paths, files.join(folder.path, name))
  end
  tables.append(report.changed, written.changed)
  tables.append(report.removed, written.removed)
  tables.append(report.obsolete, written.obsolete)
  tables.append(report.refusals, how.check and not how.force and written.foreign or {})
  tables.append(report.notes, batch.notes)
  table.insert(self.written, folder)
  for _, path in ipairs(written.changed[1] and how.origin and written.loose or {}) do
    local text = ": is not remembered, and may be stale (generate it by name, or delete it)"
    table.insert(report.notes, path .. text)
  end
end

---The command that would make a request, which is what the history calls it.
---@param command string
---@param request boceto.GenerationRequest
---@param folder? string as the list has it
---@return string
local function label_of(command, request, folder)
  local words = { command, request.target }
  tables.append(words, request.behaviours or {})
  for _, key in ipairs(tables.keys(request.options or {})) do
    table.insert(words, ("--set %s=%s"):format(key, request.options[key]))
  end
  words[#words + 1] = folder and "-o " .. folder
  return table.concat(words, " ")
end

---@param command string
---@return any ok, string? message, string? code
function Run:save(command)
  self.list.entries = {}
  for _, batch in ipairs(self.batches) do
    tables.append(self.list.entries, batch.entries)
  end
  return self.list:save(label_of(command, self.request, self.named and self.named.folder.listed))
end

---Saves the list after files were written. A repository may be read-only.
---@param command string
---@return boceto.GenerationReport
function Run:finish(command)
  if self.request.check then
    return self.report
  end
  folders.note_used(self.list.repo, self.written)
  local _, message = self:save(command)
  if message then
    table.insert(self.report.notes, message .. ", so this is not remembered")
  end
  return self.report
end

---A team may be spread over folders. Names the files of a target that are stale in those not written.
---@param target string
function Run:note_stale_team_mates(target)
  local model = self.list.repo.model
  for _, batch in
    ipairs((model.team[1] or model.messages[1]) and self.report.changed[1] and self.batches or {})
  do
    if batch ~= self.named and batch.folder.is_allowed and has_target(batch, target) then
      local found = failure.catch(function()
        batches.run(batch, self.list)
        return output.write(batch.files, batch.folder.path, { check = true })
      end)
      for _, path in ipairs(found and found.changed or { batch.folder.path }) do
        local text = ": is stale, and may disagree with its team (run 'boceto generate' with no arguments)"
        table.insert(self.report.notes, path .. text)
      end
    end
  end
end

---Names the other folders that hold generated files. They are left alone, as they may be someone's copies.
function Run:note_unlisted()
  local known = {}
  for _, batch in ipairs(self.batches) do
    known[batch.folder.real] = true
  end
  for _, folder in ipairs(folders.search(self.list.repo)) do
    if not known[folder.real] then
      local text = "%s: holds code that is no longer generated (remove it with 'boceto generate -o %s', "
        .. "or keep it by deleting %s there)"
      table.insert(self.report.unlisted, folder.path)
      table.insert(self.report.notes, text:format(folder.path, folder.path, output.RECORD))
    end
  end
end

---Takes behaviours that are asked for without the link out of the entries that have it. Those would
---otherwise stay for the sake of the link's own files.
---@param list boceto.GenerationList
---@param batch boceto.Batch
---@param new boceto.Generation
local function unlink(list, batch, new)
  local doomed = {}
  for _, name in ipairs(new.behaviours) do
    doomed[name] = true
  end
  for _, entry in ipairs(batch.entries) do
    if entry.target == new.target and tostring(entry.options.link) ~= tostring(new.options.link) then
      local declared = failure.check(generators.describe(new.target, list.repo))
      if lists.has_link(entry, declared) and not lists.has_link(new, declared) then
        lists.leave_out(entry, doomed)
      end
    end
  end
end

---The entry that stands for a new one in a batch. That is one which is there already, if it gives the
---same files or its generator is joint.
---@param list boceto.GenerationList
---@param batch boceto.Batch
---@param new boceto.Generation
---@return boceto.Generation entry, boolean is_part whether the new one gives only a part of its files
local function join(list, batch, new)
  local is_joint = failure.check(generators.describe(new.target, list.repo)).joint
  for _, entry in ipairs(batch.entries) do
    if entry.target == new.target and tables.equal(entry.options, new.options) then
      if is_joint then
        for _, name in ipairs(new.behaviours) do
          entry.behaviours[#entry.behaviours + 1] = not tables.position(entry.behaviours, name) and name
            or nil
        end
        batch.given[entry] = failure.check(batches.generate(list, entry))
        return entry, false
      elseif batches.includes(entry, new) and not batches.includes(new, entry) then
        batch.given[entry] = batches.generate(list, entry)
        local covers = batch.given[entry] ~= nil
        for path, text in pairs(batch.given[new]) do
          covers = covers
            and batch.given[entry][path] == text
            and not tables.position(entry.yields or {}, path)
        end
        if covers then
          return entry, true
        end
      end
    end
  end
  table.insert(batch.entries, new)
  return new, false
end

---@param repo boceto.Repository
---@param request boceto.GenerationRequest
---@param generated? table<string, string>
---@return boceto.GenerationReport
local function add(repo, request, generated)
  local run, target = start(repo, request, true), assert(request.target)
  local list, batch = run.list, assert(run.named)
  local new = { target = core.normalise(target) or target, folder = batch.folder.listed }
  new.options = tables.copy(request.options or {})
  new.behaviours = tables.map(request.behaviours or {}, function(name)
    name = core.normalise(name) or name
    return repo.index:locate(name) and name or failure.check(repo:get(name)).name
  end)
  if not (request.once or lists.is_unicode(new)) then
    failure.stop "the folder or an option is not UTF-8, so it cannot be remembered (change it, or use --once)"
  end
  list:admit(new.behaviours)
  for _, name in ipairs(new.behaviours) do
    generated = list.labels[name] == name and generated or nil -- it may have been made before the label was
  end
  batch.given[new] = generated or failure.check(batches.generate(list, new))
  if request.once then
    batch.files = batch.given[new]
    run:write(batch)
    return run.report
  end
  unlink(list, batch, new)
  local entry, is_part = join(list, batch, new)
  batch.asked = not is_part and entry or nil
  batches.run(batch, list, request.force)
  batch.asked = is_part and new or entry
  run:write(batch)
  run:note_stale_team_mates(new.target)
  return run:finish "generate"
end

---@param repo boceto.Repository
---@param request boceto.GenerationRequest
---@return boceto.GenerationReport
local function refresh(repo, request)
  local run, chosen = start(repo, request, request.folder ~= nil), {}
  for _, folder in ipairs(folders.used(repo)) do
    run:batch_of(folder) -- its last line may have gone in a pull
  end
  if not (request.target or request.folder) then
    run:note_unlisted()
  end
  run.list:admit {}
  for _, batch in ipairs(run.named and { run.named } or run.batches) do
    local folder = batch.folder
    local is_wanted = has_target(batch, request.target)
      and (batch.entries[1] or output.has_files_of(folder.path, folder.origin))
    if is_wanted and folder.is_allowed then
      batches.run(batch, run.list)
      table.insert(chosen, batch)
    elseif is_wanted and (folder.listed or ""):find "^/" and not files.mode(folder.path) then
      local text = ": passed over, as it is not there (name it with -o, or drop it with --forget)"
      table.insert(run.report.notes, folder.path .. text) -- a scratch folder, or another machine's
    elseif is_wanted then
      table.insert(run.report.skipped, folder.path)
    end
  end
  if not (chosen[1] or run.report.skipped[1] or run.report.notes[1]) then
    local scope = (request.target and " for " .. request.target or "")
      .. (request.folder and " in " .. request.folder or "")
    local text = "%s: remembers nothing to generate%s (name a target and behaviours)"
    failure.stopf("unknown", text, run.list.path, scope)
  end
  for _, batch in ipairs(chosen) do
    run:write(batch)
  end
  return run:finish "tidy generate.jsonl after generate"
end

---Generates what is remembered, after adding the request's behaviours if it has any.
---@param repo boceto.Repository
---@param request boceto.GenerationRequest
---@param generated? table<string, string> the files of those, if they are at hand
---@return boceto.GenerationReport
function M.generate(repo, request, generated)
  local _ <close> = not request.check and lock.take(repo.path) or nil
  return ((request.behaviours or {})[1] and add or refresh)(repo, request, generated)
end

---@param entry boceto.Generation
---@param request boceto.GenerationRequest|{ line: integer? }
---@return boolean found
local function take_out(entry, request)
  local doomed, fits = {}, entry.target == request.target and (request.line or entry.line) == entry.line
  for key, value in pairs(request.options or {}) do
    fits = fits and tostring(entry.options[key]) == tostring(value)
  end
  local is_whole = not (request.behaviours or {})[1]
  for _, name in ipairs(is_whole and entry.behaviours or request.behaviours or {}) do
    doomed[core.normalise(name) or name] = true
  end
  return fits and (lists.leave_out(entry, doomed) or is_whole)
end

---Forgets, and then removes the files. If they cannot be removed yet, an entry with no behaviours stays
---to have the next run do it.
---@param repo boceto.Repository
---@param request boceto.GenerationRequest
---@return boceto.GenerationReport
function M.forget(repo, request)
  local _ <close> = lock.take(repo.path)
  local run, found = start(repo, request, request.folder ~= nil), false
  for _, batch in ipairs(run.named and { run.named } or run.batches) do
    local before, touched = batch.entries, false
    batch.entries = {}
    for _, entry in ipairs(before) do
      local is_hit = take_out(entry, request)
      touched = touched or is_hit
      batch.entries[#batch.entries + 1] = (entry.behaviours[1] or not is_hit or batch.folder.is_allowed)
          and entry
        or nil
    end
    found, before = found or touched, batch.entries
    if touched and batch.folder.is_allowed then
      local _, message = failure.catch(function()
        batches.run(batch, run.list)
        run:write(batch)
      end)
      if message then
        batch.entries = before
        table.insert(run.report.notes, ("%s\n%s: is left as it was"):format(message, batch.folder.path))
      end
    end
  end
  if not found then
    local text = "%s: remembers no such thing for %s (see that file)"
    failure.stopf("unknown", text, run.list.path, request.target)
  end
  failure.check(run:save "generate --forget")
  return run.report
end

return M
