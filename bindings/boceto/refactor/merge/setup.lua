-- Sets a clone up to diff and merge with Boceto.
local changes = require "boceto.host.changes"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local system = require "boceto.host.system"
local uv = require "luv"

local M = {}

local ATTRIBUTES = {
  "*.eco.xml diff=boceto merge=boceto",
  "*.gm.xml diff=boceto merge=boceto",
  "generate.jsonl merge=boceto",
  ".boceto-generated merge=union",
}

-- Git amends in the middle of a rebase too, and that is no time to stage anything.
local HOOKS = {
  { name = "post-merge" },
  { name = "post-commit" },
  { name = "post-rewrite", test = '[ "$1" != rebase ] || ' },
}

---How a shell can start this program: by its name if that finds it, so that an upgrade may move it.
---@return string
local function program()
  local own = assert(uv.exepath())
  for folder in (os.getenv "PATH" or ""):gmatch "[^:]+" do
    if files.real_path(files.join(folder, "boceto")) == files.real_path(own) then
      return "boceto"
    end
  end
  return system.command_line { own }
end

---@param clone boceto.Clone
---@param said string[]
local function configure(clone, said)
  for _, setting in ipairs {
    { "diff.boceto.command", program() .. " diff --" },
    { "merge.boceto.name", "Boceto's behaviours and game models" },
    { "merge.boceto.driver", program():gsub("%%", "%%%%") .. " merge --path=%P -- %O %A %B" },
  } do
    if clone:ask("config", "--local", "--get", setting[1]) ~= setting[2] then
      failure.check(clone:ask("config", "--local", "--replace-all", setting[1], setting[2]))
      said[#said + 1] = "set " .. setting[1]
    end
  end
end

---@param clone boceto.Clone
---@param said string[]
local function add_attributes(clone, said)
  local path = files.join(clone.top, ".gitattributes")
  local before = files.mode(path) and failure.check(files.read(path))
  local text = before or ""
  local ending = text:match "\r\n" or "\n"
  for _, line in ipairs(ATTRIBUTES) do
    if not ("\n" .. text:gsub("\r", "") .. "\n"):find("\n" .. line .. "\n", 1, true) then
      text = text .. (text:find "[^\n]$" and ending or "") .. line .. ending
    end
  end
  if text ~= before then
    local set = changes.new(clone.top)
    set:write(".gitattributes", text, before or false)
    failure.check(set:commit())
    said[#said + 1] = "wrote .gitattributes (commit it)"
  end
end

---@param clone boceto.Clone
---@param said string[]
---@param left string[]
local function add_hooks(clone, said, left)
  local folder = clone:own_path "hooks"
  local is_shared = clone:ask("config", "--get", "core.hooksPath") ~= nil -- perhaps with other clones, or people
  for _, hook in ipairs(HOOKS) do
    local call = "merge --follow --hook " .. hook.name
    local path, line = files.join(folder, hook.name), ("%s%s %s"):format(hook.test or "", program(), call)
    local is_there = uv.fs_lstat(path) ~= nil
    if not (is_there or is_shared) then
      local set = changes.new(folder)
      set:write(hook.name, "#!/bin/sh\n" .. line .. "\n", false, tonumber("755", 8))
      failure.check(set:commit())
      said[#said + 1] = "added the hook " .. hook.name
    elseif not (files.read(path) or ""):find(call, 1, true) then
      left[#left + 1] = ("%s: this hook is yours to change (add the line: %s)"):format(path, line)
    end
  end
end

---Sets both drivers, the attributes that choose them, and the hooks that follow renames. It overwrites no hook.
---@param clone boceto.Clone
---@return { done: string[], left: string[] }? report, string? message, string? code
function M.install(clone)
  return failure.catch(function()
    local report = { done = {}, left = {} }
    configure(clone, report.done)
    add_attributes(clone, report.done)
    add_hooks(clone, report.done, report.left)
    return report
  end)
end

return M
