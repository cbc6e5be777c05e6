-- The calls that generate code and write it. What is written, the repository remembers.
local batches = require "boceto.generate.batch"
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lists = require "boceto.generate.list"
local output = require "boceto.generate.output"
local runs = require "boceto.generate.run"
local tables = require "boceto.host.tables"

---@class boceto.Repository
local Repository = {}

local SUBJECT = { "target: string", "behaviours: names", "options: table", "folder: string" }

---What `repo:generate` was asked for, if that can be remembered, by the files that it gave.
---@type table<table, { repo: boceto.Repository, request: boceto.GenerationRequest, files: table }>
local sources = setmetatable({}, { __mode = "k" })

---Runs a generator, and writes nothing.
---
---    local files = assert(repo:generate("sbtournament", { "Center" }, { package = "red" }))
---    assert(repo:write_generated(files))
---@param target string the generator's name
---@param names string|(string|boceto.Behaviour)[] behaviours, or their names
---@param options? table<string, any> the generator's; text is read as the type that it declares
---@return table<string, string>? files text by relative path
---@return string? message, string? code
function Repository:generate(target, names, options)
  names = type(names) == "string" and { names } or names --[[@as table]]
  failure.expect("the target", target, "string")
  failure.expect("the names", names, "table")
  failure.expect("the options", options, "table?")
  local request = { target = target, behaviours = tables.copy(names), options = tables.copy(options or {}) }
  local is_stored = names[1] and lists.can_hold(request.options)
  for _, name in ipairs(names) do
    is_stored = is_stored and type(name) == "string"
  end
  return failure.catch(function()
    local generated = failure.check(batches.generate(lists.read(self), request --[[@as boceto.Generation]]))
    if is_stored then
      sources[generated] = { repo = self, request = request, files = tables.copy(generated) }
    end
    return generated
  end)
end

---@param repo boceto.Repository
---@param generated table<string, string>
---@param folder? string
---@param options { force?: boolean, check?: boolean, origin?: string, once?: boolean }
---@return { paths: string[], changed: string[], obsolete: string[] }
local function write(repo, generated, folder, options)
  local source, how = sources[generated], { force = options.force, check = options.check }
  local is_intact = source and source.repo == repo and tables.equal(source.files, generated)
  if is_intact and not (options.once or options.origin) then
    return runs.generate(repo, tables.copy(source.request, tables.copy(how, { folder = folder })), generated)
  end
  local root = failure.check(output.folder(repo, folder))
  how.origin = options.origin and core.checksum(options.origin)
  local written = output.write(generated, root, how)
  local paths = tables.map(tables.keys(generated), function(name)
    return files.join(root, name)
  end)
  return { paths = paths, changed = written.changed, obsolete = written.obsolete }
end

---Writes generated files: all or none, leaving alone those that would not change. A file that
---Boceto did not write, or that was edited since, fails with the code "exists". Files that are just as
---`repo:generate` gave them, for behaviours by name, are remembered and written as `repo:regenerate` does.
---@param generated table<string, string>
---@param folder? string by default the repository's generated/
---@param options? { force?: boolean, check?: boolean, once?: boolean, origin?: string } `force` replaces
---any file; `check` writes nothing; `once` remembers nothing. `origin` stands in for remembering: it is
---any text that is the same whenever these files are generated.
---@return string[]? paths of all the files, sorted
---@return string[]|string|nil changed those that were missing or stale, or the message
---@return string[]|string|nil obsolete those no longer generated that are still there, or the code
function Repository:write_generated(generated, folder, options)
  failure.expect("the files", generated, "table")
  failure.expect("the folder", folder, "string?")
  options = failure.options(options, { "check", "force", "once", "origin" })
  failure.expect("the origin", options.origin, "string?")
  local report, message, code = failure.catch(write, self, generated, folder, options)
  if not report then
    return nil, message, code
  end
  return report.paths, report.changed, report.obsolete
end

---Generates what the repository remembers, and removes the files that are no longer generated. With
---`behaviours` it remembers those too, and writes their folder. Otherwise `target` and `folder` choose
---among the folders.
---
---    assert(repo:regenerate { target = "java", behaviours = { "Center" }, folder = "src" })
---    local stale = assert(repo:regenerate { check = true }).changed
---@param request? boceto.GenerationRequest
---@return boceto.GenerationReport? report, string? message, string? code
function Repository:regenerate(request)
  request = failure.options(request, { "check", "force", "once", table.unpack(SUBJECT) })
  if (request.behaviours or {})[1] then
    failure.expect("the target", request.target, "string")
  elseif next(request.options or {}) or request.once then
    failure.misuse "'options' and 'once' need behaviours"
  end
  if not lists.can_hold(request.options or {}) then
    failure.misuse "the generator's options must be text, numbers or booleans"
  end
  return failure.catch(runs.generate, self, request)
end

---Stops generating a target, and removes its files unless they were edited. `behaviours`, `options`,
---`folder` and a generation's `line` narrow down what is forgotten.
---@param target string
---@param which? { behaviours?: string[], options?: table, folder?: string, line?: integer }
---@return boceto.GenerationReport? report, string? message, string? code
function Repository:forget_generated(target, which)
  failure.expect("the target", target, "string")
  which = failure.options(which, { "line: integer", table.unpack(SUBJECT, 2) })
  return failure.catch(runs.forget, self, tables.copy(which, { target = core.normalise(target) or target }))
end

---What the repository remembers generating.
---@return boceto.Generation[]? generations, string? message, string? code
function Repository:generations()
  local list, message, code = failure.catch(lists.read, self)
  return list and list.entries, message, code
end

return { methods = Repository }
