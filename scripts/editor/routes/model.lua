-- Reading, saving and maintaining the game model. Every change names the version that it starts from.
local json = require "editor.json"
local refusal = require "boceto.refusal"
local tables = require "boceto.tables"
local versions = require "editor.version"

local check = refusal.check

local OWNS = { behaviour = "variable", action = "parameter", message = "field" }

local M = {
  slow = { targets = true },
  needs = { save = "model version", rename = "kind name to version", delete = "kind name version" },
}

---@param repo boceto.Repository
---@param version string
local function check_version(repo, version)
  if version ~= versions.of(repo, repo.stored.bytes) then
    local text = "%s: the game model was changed since it was opened (load it again)"
    refusal.raise(text:format(repo.stored.file), "conflict")
  end
end

---@param repo boceto.Repository
---@return { model: table, version: string }
function M.get(repo)
  return { model = json.model(repo.model), version = versions.of(repo, repo.stored.bytes) }
end

---@param repo boceto.Repository
---@param params { model: table, version: string }
function M.save(repo, params)
  check_version(repo, params.version)
  local saved = repo.model
  repo.model = check(json.to_model(params.model))
  local ok, message, code = repo:save_model()
  if not ok then
    repo.model = saved
    return nil, message, code
  end
  return M.get(repo)
end

---@param repo boceto.Repository
---@param report table of a maintenance operation
local function outcome(repo, report)
  local result = M.get(repo) --[[@as table]]
  result.notes = report.notes
  return result
end

---Renames a declaration, here and in all that refers to it. With an `owner`, it is a variable of that.
---@param repo boceto.Repository
---@param params { kind: any, owner?: string, name: string, to: string, version: string }
function M.rename(repo, params)
  check_version(repo, params.version)
  local kind = params.owner and check(OWNS[params.kind], "that kind has no variables") or params.kind
  return outcome(repo, check(repo:rename(kind, params.name, params.to, { owner = params.owner })))
end

---Deletes a declaration that nothing uses.
---@param repo boceto.Repository
---@param params { kind: string, name: string, version: string }
function M.delete(repo, params)
  check_version(repo, params.version)
  return outcome(repo, check(repo:delete(params.kind, params.name)))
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
