-- Notices changes to what generated code is made from. It polls, which works on every file system.
local files = require "boceto.tools.files"
local layout = require "boceto.tools.layout"
local scripts = require "boceto.tools.scripts"
local system = require "boceto.tools.system"

local M = {}

local PACE, SETTLE = 200, 50 -- milliseconds between looks, and for a save to finish

---Text that changes when a behaviour, the game model, a generator or the list of what to generate does.
---@param repo boceto.Repository
---@return string
local function fingerprint(repo)
  local stamps = {}
  local function add(root, pattern)
    for _, path in ipairs(files.under(root)) do
      stamps[#stamps + 1] = path:lower():find(pattern) and path .. "\0" .. (files.stamp(path) or "")
    end
  end
  add(files.join(repo.path, layout.model_file(repo.path) or layout.MODEL_SUFFIX), "")
  add(files.join(repo.path, layout.GENERATIONS), "")
  add(files.join(repo.path, "behaviours"), "%.xml$")
  for _, folder in ipairs(scripts.folders("generators", repo)) do
    add(folder.path, "%.lua$")
  end
  return table.concat(stamps, "\0")
end

---@param paths string[]
---@return string
local function missing(paths)
  local gone = {}
  for _, path in ipairs(paths) do
    gone[#gone + 1] = not files.mode(path) and path or nil
  end
  return table.concat(gone, "\0")
end

---Calls a function now, after each change, and when a file that it made is deleted, until a signal ends
---the program.
---@param repo boceto.Repository
---@param action fun(): string[]? gives the paths of its files, unless it failed
function M.forever(repo, action)
  local made, done = {}, nil
  while true do
    local sources = fingerprint(repo)
    local now = sources .. missing(made)
    system.sleep(now == done and PACE or SETTLE)
    if now ~= done and now == fingerprint(repo) .. missing(made) then
      local paths = action()
      made, done = paths or made, paths and sources or now
    end
  end
end

return M
