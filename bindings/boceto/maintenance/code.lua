-- Finds a name in code, which is never rewritten: bodies, and the repository's own scripts.
local core = require "boceto.core"
local files = require "boceto.files"
local models = require "boceto.models"
local tables = require "boceto.tables"

local M = {}

local SCRIPTS = { "world.lua", "generators", "importers", "properties", "rules" }
local MAX_DEPTH = 8 -- of folders, since links may go round

---Where a name first stands in some code as a whole word.
---@param text string
---@param name string
---@return integer?
function M.find(text, name)
  local word = "[0-9A-Za-z_\128-\255]"
  return (" " .. text .. " "):find("[^" .. word:sub(2) .. name:gsub("%p", "%%%0") .. "[^" .. word:sub(2))
end

---@param job boceto.Maintenance
---@param path string
---@param name string
---@param depth integer
local function search_scripts(job, path, name, depth)
  local mode = files.mode(path)
  if mode == "directory" and depth < MAX_DEPTH then
    for _, entry in ipairs(files.list(path) or {}) do
      search_scripts(job, files.join(path, entry), name, depth + 1)
    end
  elseif mode == "file" and path:find "%.lua$" then
    local text = files.read(path) or ""
    local at = M.find(text, name)
    if at then
      local line = select(2, text:sub(1, at):gsub("\n", "")) + 1
      job:note(path, line, ("the script mentions '%s' (code is not rewritten)"):format(name))
    end
  end
end

---Notes each body and each script that mentions a name.
---@param job boceto.Maintenance
---@param name string
function M.report(job, name)
  local model = job.repo.model
  local function search(bodies, owner, noun)
    for _, target in ipairs(tables.keys(bodies or {})) do
      if M.find(bodies[target], name) then
        local whose = owner ~= model and (" of '%s'"):format(owner.name) or ""
        local text = "the %s %s%s mentions '%s' (code is not rewritten)"
        job:note(core.files[model], core.lines[owner], text:format(target, noun, whose, name))
      end
    end
  end
  search(model.preambles, model, "preamble")
  for _, kind in ipairs { "sensor", "actuator", "action" } do
    for _, declaration in ipairs(model[models.KINDS[kind].list]) do
      search(declaration.bodies, declaration, "body")
      search(declaration.halts, declaration, "halt")
    end
  end
  for _, entry in ipairs(SCRIPTS) do
    search_scripts(job, files.join(job.repo.path, entry), name, 0)
  end
end

return M
