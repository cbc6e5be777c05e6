-- What is wrong with the files of a repository: the methods of the index that say so.
local core = require "boceto.core"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local layout = require "boceto.store.layout"
local lfs = require "lfs"
local summary = require "boceto.host.summary"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Index
local Index = {}
M.methods = Index

---@type table<boceto.Listed[], table<string, boceto.Listed>>
local by_name = setmetatable({}, { __mode = "k" })

---The name that a file which cannot be read seems to hold.
---@type table<boceto.Problem, string?>
local seeming = setmetatable({}, { __mode = "k" })

---@class boceto.Problem
---@field file string
---@field name? string
---@field message string
---@field code? string
---@field inherited? true it is past a limit, and so is a behaviour that it uses
---@field fault? boceto.Fault internal: the message in its parts

---@param file string
---@param fault boceto.Fault which may be in another file
---@param name? string
---@return boceto.Problem
function M.of(file, fault, name)
  fault = { file = fault.file, line = fault.line, code = fault.code, message = fault.message }
  return { file = file, name = name, message = failure.told(fault), code = fault.code, fault = fault }
end

---@param entry boceto.Entry
---@param other boceto.Entry
---@return boceto.Problem
function M.clash(entry, other)
  local message = ("'%s' is also the name of %s (rename or remove one of them)"):format(
    entry.name,
    other.path
  )
  local fault =
    { file = entry.path, line = core.lines[entry.behaviour] or 1, code = "duplicate", message = message }
  return M.of(entry.path, fault, entry.name)
end

---Whether a behaviour uses one that is past a limit, and so cannot help being past it too.
---@param place integer
---@return true?
function Index:inherits_excess(place)
  local listed = self:list()
  by_name[listed] = by_name[listed] or tables.by_name(listed)
  for _, name in ipairs(self.ledger:uses(place)) do
    if by_name[listed][name] and self.ledger:excess(by_name[listed][name].place) then
      return true
    end
  end
end

---The refusal of a file that is past a limit. The ledger keeps it, since finding it takes all the work
---that the limit allows.
---@param place integer
---@return boceto.Problem?
function Index:excess(place)
  local message = self.ledger:excess(place)
  if message then
    local file, name = self.ledger:file(place)
    local folder = self.folder .. "/"
    local problem = M.of(folder .. file, failure.from_text(folder .. message, "limit", folder .. file), name)
    problem.inherited = self:inherits_excess(place)
    return problem
  end
end

---The same for a name, as the files are now.
---@param name string
---@return boceto.Problem?
function Index:excess_of(name)
  local _, place = self:locate(name)
  if place and self.ledger:excess(place) then
    self:refresh()
    _, place = self:locate(name)
    return place and self:excess(place)
  end
end

---Why something under the folder is not read, other than a file that is named as a behaviour.
---@param path string
---@return boceto.Problem
local function passed_over(path)
  local why, code =
    "is not read, since its name does not end in .eco.xml (rename it, or move it away)", "ignored"
  if files.mode(path) == "directory" and lfs.symlinkattributes(path, "mode") == "link" then
    why = "is a link to a folder, which is not read (put the folder itself here)"
  elseif files.mode(path) == "directory" then
    local _, message, kind = files.list(path)
    if message then
      return M.of(path, failure.from_text(message, kind, path))
    end
    why, code = "is nested too deeply to be read (move it up)", "limit"
  end
  return M.of(path, { file = path, code = code, message = why })
end

---What is wrong with all that `list` leaves out.
---@return boceto.Problem[]
function Index:problems()
  if self.faults then
    return self.faults
  end
  local problems, unread, shared = {}, {}, {}
  for _, place in ipairs(self.ledger:faulty()) do
    local file, name = self.ledger:file(place)
    if not name then
      unread[layout.BEHAVIOURS .. "/" .. file] = true
    elseif self.ledger:holders(name)[2] then
      shared[name] = true
    end
  end
  local can_list, _, listing = pcall(lfs.dir, self.folder)
  if can_list then
    (listing --[[@as file*]]):close()
  else
    local names, message, code = files.list(self.folder)
    problems[1] = not names and M.of(self.folder, failure.from_text(assert(message), code, self.folder))
      or nil
  end
  for _, file in ipairs(tables.keys(unread)) do
    local entry = layout.kind(file) and self:read(file)
      or { problem = passed_over(files.join(self.root, file)) }
    if entry.problem then
      local written = core.decode(entry.bytes or ""):match 'nombre="([^"]*)"'
      written = written or entry.problem.file:match "([^/]*)%.eco%.xml$"
      problems[#problems + 1], seeming[entry.problem] = entry.problem, written and core.normalise(written)
    end
  end
  for _, name in ipairs(tables.keys(shared)) do
    local holders = self:holders(name)
    for i = 2, #holders do
      problems[#problems + 1] = M.clash(holders[i], holders[1])
    end
  end
  self.faults = problems
  return problems
end

---The fault of a file that cannot be read, and seems to hold a name.
---@param name string
---@return boceto.Problem?
function Index:suspect(name)
  for _, problem in ipairs(self:problems()) do
    if seeming[problem] == name then
      return problem
    end
  end
end

---The refusal of a file of a later format that seems to hold a name.
---@param name string
---@return nil, string? message, string? code
function Index:later(name)
  local problem = self:suspect(name)
  if problem and problem.code == "version" then
    return nil, problem.message, problem.code
  end
  return nil
end

---The failure for a name that was not found. It may well be in a file that cannot be read, so the
---faults of those come first, and the likeliest is never left out.
---@param name string
---@param message string
---@return nil, string message, string? code
function Index:lacks(name, message)
  local suspect, others = self:suspect(name), {}
  if suspect and (suspect.code == "version" or suspect.code == "limit") then
    return nil, suspect.message, suspect.code
  end
  for _, problem in ipairs(self:problems()) do
    others[#others + 1] = problem ~= suspect and problem or nil
  end
  return nil, summary.text(others, suspect and suspect.message .. "\n" .. message or message), "unknown"
end

return M
