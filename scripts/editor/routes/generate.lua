-- Runs a generator on the drawing. Files are written only from what is saved, and the repository remembers them.
local failure = require "boceto.host.failure"
local json = require "editor.json"
local tables = require "boceto.host.tables"

local check = failure.check

local M = {
  slow = { preview = true, write = true, all = true, forget = true },
  stoppable = { preview = true },
  on_files = { write = true, all = true, forget = true, remembered = true },
  needs = { preview = "target behaviour", write = "target name files", forget = "target position" },
}

---@class boceto.editor.Generation
---@field target string
---@field behaviour table the drawing
---@field name string the open behaviour's, once it is saved
---@field others? string[] behaviours of the library that go with it
---@field options? table<string, any>
---@field files { path: string, text: string }[] those that the page shows
---@field force? boolean replace files that Boceto did not write

---@param repo boceto.Repository
---@param params boceto.editor.Generation
function M.preview(repo, params)
  local behaviours = { check(json.to_behaviour(params.behaviour)), table.unpack(params.others or {}) }
  local files = check(repo:generate(params.target, behaviours, params.options))
  return tables.map(tables.keys(files), function(path)
    return { path = path, text = files[path] }
  end)
end

---@param repo boceto.Repository
---@param params boceto.editor.Generation
function M.write(repo, params)
  local names = { params.name, table.unpack(params.others or {}) }
  local saved, shown = check(repo:generate(params.target, names, params.options)), {}
  for _, file in ipairs(params.files) do
    shown[tostring(file.path)] = file.text
  end
  if not tables.equal(saved, shown) then
    failure.stop(
      "the saved files give other code than is shown (save all that it uses, and look again)",
      "conflict"
    )
  end
  return repo:regenerate {
    target = params.target,
    behaviours = names,
    options = params.options,
    force = params.force,
  }
end

---@param repo boceto.Repository
---@param params { force?: boolean }
function M.all(repo, params)
  return repo:regenerate { force = params.force }
end

---@param repo boceto.Repository
---@param params { target: string, others?: string[], position: integer }
function M.forget(repo, params)
  return repo:forget_generated(params.target, { behaviours = params.others, line = params.position })
end

---@param repo boceto.Repository
function M.remembered(repo)
  local generations = check(repo:generations())
  for _, generation in ipairs(generations) do
    json.object(generation.options)
  end
  return generations
end

return M
