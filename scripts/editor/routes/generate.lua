-- Runs a generator on the drawing, and writes its files to the repository's generated/.
local json = require "editor.json"
local refusal = require "boceto.refusal"
local tables = require "boceto.tables"

local check = refusal.check

local M = {
  slow = { preview = true, write = true },
  stoppable = { preview = true },
  needs = { preview = "target behaviour", write = "target behaviour" },
}

---@class boceto.editor.Generation
---@field target string
---@field behaviour table the drawing
---@field others? string[] behaviours of the library that go with it
---@field options? table<string, any>
---@field force? boolean replace files that Boceto did not write

---@param repo boceto.Repository
---@param params boceto.editor.Generation
---@return table<string, string> files
local function generate(repo, params)
  local behaviours = { check(json.to_behaviour(params.behaviour)), table.unpack(params.others or {}) }
  return check(repo:generate(params.target, behaviours, params.options))
end

---@param repo boceto.Repository
---@param params boceto.editor.Generation
function M.preview(repo, params)
  local files = generate(repo, params)
  return tables.map(tables.keys(files), function(path)
    return { path = path, text = files[path] }
  end)
end

---@param repo boceto.Repository
---@param params boceto.editor.Generation
function M.write(repo, params)
  local paths, changed, code =
    repo:write_generated(generate(repo, params), nil, { force = params.force == true })
  return {
    files = #check(paths, changed --[[@as string]], code --[[@as string]]),
    changed = #changed,
  }
end

return M
