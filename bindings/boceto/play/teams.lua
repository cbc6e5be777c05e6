-- Who plays: one behaviour for all, a list of them, or a line-up in teams/NAME.txt.
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local lineups = require "boceto.store.lineups"
local repository = require "boceto.store.repository"
local tables = require "boceto.host.tables"

local M = {}

---@class boceto.Repository
local Repository = {}
M.methods = Repository

---A behaviour's or a line-up's name, names between commas, a line-up's file, or a list.
---@alias boceto.Team string|(string|boceto.Behaviour)[]

---The names of the line-ups in the repository's teams/, sorted.
---@return string[]
function Repository:teams()
  return tables.keys(lineups.list(self.path))
end

---@param repo boceto.Repository
---@param path string
---@param known string[] the behaviours
---@param ... string? what reading the file gave
---@return string[]? names, string? message, string? code
local function read(repo, path, known, ...)
  local names, message, code, fault = lineups.read(path, known, ...)
  if fault and fault.missing then
    return repo.index:lacks(fault.missing, assert(message))
  elseif not names then
    return nil, message, code
  end
  return names
end

---The behaviours of a team, in the order of its players. A single one is for all of them.
---@param team boceto.Team
---@return (string|boceto.Behaviour)[]? behaviours, string? message, string? code
function Repository:team(team)
  if type(team) == "table" then
    return (team --[[@as table]]).kind and { team } or team
  end
  failure.expect("a team", team, "string")
  local name, known, listed = lineups.tidy(team), self:names(), lineups.list(self.path)
  local stored = listed[name] and files.join(self.path, listed[name])
  if tables.position(known, name) and stored then
    return nil, ("%s: a behaviour is called '%s' too (rename the line-up)"):format(stored, name), "invalid"
  elseif tables.position(known, name) then
    return { name }
  elseif stored then
    return read(self, stored, known, repository.bytes(self, listed[name]))
  elseif name:lower():find "%.txt$" then
    return read(self, team, known, files.read_regular(team))
  elseif not name:find "," then
    local all = tables.keys(listed)
    local advice = all[1] and "give a behaviour, or one of: " .. table.concat(all, ", ")
    tables.append(all, known)
    local hint = failure.hint(name, all, advice or "see: boceto list")
    return self.index:lacks(name, ("no team '%s'%s"):format(name, hint))
  end
  local names = {}
  for item in name:gmatch "[^,]+" do
    local one = lineups.tidy(item)
    if not tables.position(known, one) then
      local hint = failure.hint(one, known, "see: boceto list")
      return self.index:lacks(one, ("no behaviour '%s' in the team '%s'%s"):format(one, name, hint))
    end
    names[#names + 1] = one
  end
  return names
end

---What to call a team.
---@param team boceto.Team
---@return string
function M.title(team)
  if type(team) == "string" then
    return team
  end
  local names = tables.map((team --[[@as table]]).kind and { team } or team, function(behaviour)
    return type(behaviour) == "table" and (rawget(behaviour, "name") or "?") or tostring(behaviour)
  end)
  return table.concat(names, ",")
end

---A behaviour for each of a side's players. Call it within `failure.catch`.
---@param repo boceto.Repository
---@param team boceto.Team
---@param count integer
---@return (string|boceto.Behaviour)[]
function M.field(repo, team, count)
  local behaviours = failure.check(repo:team(team))
  if #behaviours ~= 1 and #behaviours ~= count then
    local text =
      "the team '%s' has %d behaviours, and its side %d players (name one for each, or one for all)"
    failure.stopf("invalid", text, M.title(team), #behaviours, count)
  end
  local fielded = {}
  for i = 1, count do
    fielded[i] = behaviours[i] or behaviours[1]
  end
  return fielded
end

return M
