-- Reading, saving and maintaining the game model.
local documents = require "boceto.tools.documents"
local failure = require "boceto.tools.failure"
local following = require "editor.following"
local json = require "editor.json"
local store = require "boceto.tools.store"
local tables = require "boceto.tools.tables"
local versions = require "editor.version"

local check = failure.check

local OWNS = {
  behaviour = "variable",
  action = "parameter",
  message = "field",
  sensor = "parameter",
  event = "field",
  constant = "constant",
}

local M = {
  slow = { targets = true, save = "library", rename = "library", delete = "library" },
  on_files = true,
  needs = { save = "model version", rename = "kind name to", delete = "kind name" },
}

---@param kind string
---@return boceto.Kind
local function known(kind)
  check(documents.KINDS[kind], ("no kind '%s'"):format(kind))
  return kind
end

---@param repo boceto.Repository
---@return { model: table, version: string }
function M.get(repo)
  return { model = json.model(repo.model), version = versions.of_model(repo) }
end

---@param repo boceto.Repository
---@param params { model: boceto.Model, version?: string, force?: boolean }
function M.save(repo, params)
  if params.version ~= versions.of_model(repo) then
    local text = "%s: the game model was changed since it was opened (load it again)"
    failure.stopf("conflict", text, store.file_of(repo).file)
  end
  repo.model = params.model
  local ok, message, code = repo:save_model { force = params.force }
  if not ok then
    repo.model = nil
    return nil, message, code
  end
  return M.get(repo)
end

---Renames a declaration, here and in all that refers to it. With an `owner`, it is a variable of that.
---@param repo boceto.Repository
---@param params { kind: any, owner?: string, name: string, to: string, tab?: string }
function M.rename(repo, params)
  local kind = params.owner and check(OWNS[params.kind], "that kind has no variables") or known(params.kind)
  return following.maintain(repo, params.tab, function(seen, dry_run)
    return seen:rename(kind, params.name, params.to, { owner = params.owner, dry_run = dry_run })
  end)
end

---Deletes a declaration that nothing uses.
---@param repo boceto.Repository
---@param params { kind: string, name: string, tab?: string }
function M.delete(repo, params)
  return following.maintain(repo, params.tab, function(seen, dry_run)
    return seen:delete(known(params.kind), params.name, { dry_run = dry_run })
  end)
end

---The names of the generators, each of which may have bodies of its own.
---@param repo boceto.Repository
---@return string[]
function M.targets(repo)
  return tables.map(repo:generators(), function(generator)
    return generator.name
  end)
end

return M
