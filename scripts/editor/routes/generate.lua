-- Runs a generator on the drawing. Files are written only from what is saved, and the repository remembers them.
local failure = require "boceto.tools.failure"
local json = require "editor.json"
local library = require "boceto.tools.library"
local tables = require "boceto.tools.tables"
local views = require "editor.view"

local check = failure.check

local M = {
  slow = { preview = true, write = true, all = true, forget = true },
  stoppable = { preview = true },
  on_files = { write = true, all = true, forget = true, remembered = true },
  needs = { preview = "target behaviour", write = "target name files", forget = "target position" },
}

---@class boceto.editor.Generation
---@field target string
---@field behaviour boceto.Behaviour the drawing
---@field name string the open behaviour's, once it is saved
---@field others? string[] behaviours of the library that go with it
---@field options? table<string, any>
---@field files { path: string, text: string }[] those that the page shows
---@field drafts? boceto.editor.DraftReference[]
---@field force? boolean replace files that Boceto did not write

---@param repo boceto.Repository
---@param params boceto.editor.Generation
function M.preview(repo, params)
  local behaviours = { params.behaviour, table.unpack(params.others or {}) }
  local files = check(repo:generate(params.target, behaviours, params.options))
  return tables.map(tables.keys(files), function(path)
    return { path = path, text = files[path] }
  end)
end

---Refuses while some behaviours, or those that they use, have drafts.
---@param view boceto.Repository
---@param names string[]
local function refuse_unsaved(view, names)
  local drafts, unsaved = tables.by_name(view:drafts().behaviours), {}
  for _, behaviour in ipairs(library.with_used(view, names)) do
    unsaved[#unsaved + 1] = drafts[behaviour.name] and behaviour.name or nil
  end
  if unsaved[1] then
    local text = "the code depends on unsaved edits to '%s' (save or discard them first)"
    failure.stopf("conflict", text, table.concat(unsaved, "', '"))
  end
  return true
end

---@param repo boceto.Repository
---@param params boceto.editor.Generation
function M.write(repo, params)
  local names = { params.name, table.unpack(params.others or {}) }
  local shown, saved, message, code = {}, repo:generate(params.target, names, params.options)
  for _, file in ipairs(params.files) do
    shown[tostring(file.path)] = file.text
  end
  if not tables.equal(saved, shown) then
    views.of_request(repo, params, function(view)
      return refuse_unsaved(view, names)
    end)
    check(saved, message, code)
    failure.stop("the files have changed since this code was shown (look again)", "conflict")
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
