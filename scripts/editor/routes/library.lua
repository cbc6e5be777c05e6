-- The repository as a whole, and the others in the same folder.
local boceto = require "boceto"
local files = require "boceto.files"
local json = require "editor.json"
local layout = require "boceto.layout"
local lfs = require "lfs"
local refusal = require "boceto.refusal"
local uploads = require "editor.uploads"

local check = refusal.check

local M = {
  anywhere = { list = true, open = true, create = true },
  slow = { list = "listing", import = true, copy = true, rename = true, delete = true },
  needs = {
    open = "name",
    create = "name",
    copy = "name to",
    rename = "name to",
    delete = "name",
    import = "files",
  },
}

---@param session boceto.editor.Session
---@return string[]
local function repositories(session)
  local found = {}
  for _, name in ipairs(files.list(session.folder) or {}) do
    local path = files.join(session.folder, name)
    if lfs.symlinkattributes(path, "mode") == "directory" and layout.model_file(path) then
      found[#found + 1] = name
    end
  end
  return found
end

---With no repository open there is no `name`, and `problems` says why.
---@param repo? boceto.Repository
---@param session boceto.editor.Session
function M.list(repo, _, session)
  local library = { behaviours = {}, problems = {}, repositories = repositories(session) }
  library.path, library.initial = session.path, session.path == session.first and session.initial or nil
  if not repo then
    local _, message, code = session:current()
    library.problems[1] = { file = session.path, message = message, code = code }
    return library
  end
  library.name = repo.name
  library.behaviours = repo:list {
    on_problem = function(problem)
      table.insert(library.problems, problem)
    end,
  }
  return library
end

---Makes a repository the one that new tabs open.
---@param session boceto.editor.Session
---@param name string
---@param opener fun(path: string): boceto.Repository?, string?, string?
local function enter(session, name, opener)
  local path = check(session:locate(name))
  check(opener(path)):close()
  session.default = path
  return { name = name }
end

---@param params { name: string } one of `repositories`
---@param session boceto.editor.Session
function M.open(_, params, session)
  return enter(session, params.name, boceto.open)
end

---@param params { name: string }
---@param session boceto.editor.Session
function M.create(_, params, session)
  return enter(session, params.name, boceto.create)
end

---@param repo boceto.Repository
---@param params { name: string, to: string }
function M.copy(repo, params)
  return check(repo:copy("behaviour", params.name, params.to)) and { name = params.to }
end

---@param repo boceto.Repository
---@param params { name: string, to: string }
function M.rename(repo, params)
  return check(repo:rename("behaviour", params.name, params.to)) and { name = params.to }
end

---@param repo boceto.Repository
---@param params { name: string }
function M.delete(repo, params)
  return check(repo:delete("behaviour", params.name)) and { name = params.name }
end

---@param repo boceto.Repository
---@param params { files: boceto.editor.Upload[] }
function M.import(repo, params)
  local stored <close> = uploads.store(params.files)
  local report, message, code = repo:import(stored.paths)
  if not report then
    return nil, stored:unplaced(message), code
  end
  for _, note in ipairs(report.notes) do
    note.file, note.message = stored:unplaced(note.file), assert(stored:unplaced(note.message))
  end
  json.object(report.declared)
  return report
end

return M
