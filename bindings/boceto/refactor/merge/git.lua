-- Asks git which versions are being merged, and what each renamed.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local renames = require "boceto.refactor.merge.renames"
local sequences = require "boceto.refactor.merge.sequences"
local system = require "boceto.host.system"
local tables = require "boceto.host.tables"
local uv = require "luv"

local M = {}

local PATIENCE = 120 -- seconds

---A working tree of git's.
---@class boceto.Clone
---@field top string
local Clone = {}
Clone.__index = Clone

---@param folder string
---@param arguments string[]
---@param input? string the path of its standard input
---@return string? output, string? errors
local function run(folder, arguments, input)
  local done = system.execute(tables.append({ "git" }, arguments), folder, input or "/dev/null", PATIENCE)
  if done.how == "exit" and done.number == 0 then
    return done.output
  end
  return nil, done.number == 127 and "git is not installed" or done.errors:match "[^\n]*"
end

---The working tree that a folder is in.
---@param folder string
---@return boceto.Clone? clone, string? message, string? code
function M.open(folder)
  local top, errors = run(folder, { "rev-parse", "--show-toplevel" })
  if not top then
    return nil,
      ("%s: %s (run this in a clone, or make one with 'git init')"):format(folder, errors),
      "unknown"
  end
  local clone = { top = (top:gsub("\n$", "")) }
  return (setmetatable(clone, Clone))
end

---What a command of git's prints, less its last line end, if it succeeds.
---@param ... string
---@return string? output, string? errors
function Clone:ask(...)
  local output, errors = run(self.top, { ... })
  return output and (output:gsub("\n$", "")), errors and "git: " .. errors
end

---The same, for a command that is given -z.
---@param ... string
---@return string[]
function Clone:list(...)
  return sequences.split(self:ask(...) or "", "[^\0]+")
end

---@param name string
---@return string? hash
function Clone:commit(name)
  return (self:ask("rev-parse", "--verify", "--quiet", "--end-of-options", name .. "^{commit}"))
end

---The path of one of git's own files.
---@param name string
---@return string
function Clone:own_path(name)
  local path = failure.check(self:ask("rev-parse", "--git-path", name))
  return path:find "^/" and path or files.join(self.top, path)
end

---The folders of Boceto's repositories, each as "" or with a slash at its end.
---@return string[]
function Clone:repositories()
  local found = {}
  for _, path in ipairs(self:list("ls-files", "-z", "--", ":(icase)*" .. layout.MODEL_SUFFIX)) do
    found[path:match "^.*/" or ""] = true
  end
  return tables.keys(found)
end

---@param commit string
---@param prefix string a repository's folder
---@param wanted? table<string, true> paths in it, besides the game model's; by default all
---@return boceto.Snapshot
function Clone:snapshot(commit, prefix, wanted)
  local names, hashes, found = {}, {}, {}
  for _, line in ipairs(self:list("ls-tree", "-r", "-z", commit .. ":" .. prefix)) do
    local hash, file = line:match "^%d+ blob (%x+)\t(.*)$"
    local kind = file and layout.kind(file)
    if kind == "model" or (kind == "behaviour" or kind == "scenario") and (not wanted or wanted[file]) then
      names[#names + 1], hashes[#hashes + 1] = file, hash .. "\n"
    end
  end
  local request = os.tmpname()
  local file = assert(io.open(request, "wb"))
  file:write(table.concat(hashes)):close()
  local output, at = run(self.top, { "cat-file", "--batch" }, request), 1
  os.remove(request)
  for _, name in ipairs(output and names or {}) do
    ---@cast output string
    local size, start = output:match("^%x+ blob (%d+)\n()", at)
    if not size then
      return {} -- a partial clone may lack it
    end
    at = start + tonumber(size) + 1
    found[name] = output:sub(start, at - 2)
  end
  return found
end

---Two lines of work, and the commit that both start from.
---@alias boceto.Fork { base: string, ours: string, theirs: string }

---@param fork boceto.Fork
---@param prefix string a repository's folder
---@return boceto.SharedRename[]
function Clone:renames(fork, prefix)
  local wanted = {}
  for _, tip in ipairs { fork.ours, fork.theirs } do
    for _, path in ipairs(self:list("diff-tree", "-r", "-z", "--name-only", "--no-renames", fork.base, tip)) do
      wanted[path:sub(#prefix + 1)] = path:sub(1, #prefix) == prefix or wanted[path:sub(#prefix + 1)]
    end
  end
  local function among(paths)
    return renames.across(table.unpack(tables.map({ fork.base, fork.ours, fork.theirs }, function(commit)
      return self:snapshot(commit, prefix, paths)
    end)))
  end
  local found = among(wanted)
  for _, rename in ipairs(found) do
    if rename.reused then -- which a use in a file that has not changed would disprove
      return among(nil)
    end
  end
  return found
end

---@param ours? string
---@param theirs? string
---@return boceto.Fork?
function Clone:fork(ours, theirs)
  local base = ours and theirs and self:ask("merge-base", ours, theirs)
  return base and { base = base, ours = ours, theirs = theirs } or nil
end

---A commit that is applied to HEAD alone, as by a cherry-pick or one step of a rebase.
---@param commit? string
---@return boceto.Fork?
function Clone:pick(commit)
  local base, head = commit and self:commit(commit .. "^"), self:commit "HEAD"
  return base and head and { base = base, ours = head, theirs = commit } or nil
end

---What a merge driver has been called for. Git names the other commit only in a merge, so otherwise it is the one
---that made their version of the file out of the base.
---@param path string of the file, in the clone
---@param base string the file that holds that version
---@param theirs string likewise
---@return boceto.Fork?
function Clone:driven(path, base, theirs)
  local heads = {}
  for name in pairs(uv.os_environ()) do
    heads[#heads + 1] = name:match "^GITHEAD_(%x+)$"
  end
  if heads[1] then
    return not heads[2] and self:fork(self:commit "HEAD", heads[1]) or nil
  end
  local hashes = sequences.split(self:ask("hash-object", "--no-filters", "--", base, theirs) or "", "%x+")
  local log = hashes[2]
    and self:ask("log", "--all", "--format=%H", "--find-object=" .. hashes[2], "--", ":(literal)" .. path)
  for commit in (log or ""):gmatch "%x+" do
    if self:ask("rev-parse", commit .. "^:" .. path, commit .. ":" .. path) == table.concat(hashes, "\n") then
      return self:pick(commit)
    end
  end
end

---@param name string one of git's own files
---@return string?
function Clone:state(name)
  return (files.read(self:own_path(name)))
end

---The merge, rebase or cherry-pick that is under way, or the merge that HEAD is.
---@param hook? string the one that asks. Nothing is due while git has more commits to apply, which needs a clean index.
---@return boceto.Fork?
function Clone:current(hook)
  for _, folder in ipairs { "rebase-merge", "rebase-apply" } do
    local onto, tip = self:state(folder .. "/onto"), self:state(folder .. "/orig-head")
    if onto and tip then
      return (not hook or hook == "post-rewrite") and self:fork(onto:match "%x+", tip:match "%x+") or nil
    end
  end
  local picked, merged = self:commit "CHERRY_PICK_HEAD", self:commit "MERGE_HEAD"
  if hook == "post-rewrite" or hook and (self:state "sequencer/todo" or ""):find "\n%S" then
    return nil
  elseif picked then
    return self:pick(picked)
  elseif merged and not self:ask("merge-base", "--is-ancestor", merged, "HEAD") then
    return self:fork(self:commit "HEAD", merged)
  end
  return self:fork(self:commit "HEAD^1", self:commit "HEAD^2")
end

---What the last pull, merge or rebase brought in, which work that was not committed has yet to meet.
---@return boceto.Fork?
function Clone:arrival()
  return self:fork(self:commit "HEAD", self:commit "ORIG_HEAD")
end

---The files that git has left unmerged.
---@return table<string, boolean> by path, whether both sides have it
function Clone:unmerged()
  local found, sides = {}, {}
  for _, line in ipairs(self:list("ls-files", "-z", "--unmerged")) do
    local stage, path = line:match "(%d)\t(.*)$"
    sides[path] = (sides[path] or 0) + (stage ~= "1" and 1 or 0)
    found[path] = sides[path] == 2
  end
  return found
end

return M
