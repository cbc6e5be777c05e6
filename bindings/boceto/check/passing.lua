-- Which variables the users of each behaviour supply. Only the files that may refer to others are read, once.
local core = require "boceto.core"
local memo = require "boceto.store.memo"
local parts = require "boceto.behaviour.parts"
local repository = require "boceto.store.repository"
local tables = require "boceto.host.tables"

local M = {}

local FORMAT = "2"
local SHARED = "\0" -- no variable's name

---By behaviour, the variables that are passed to it.
---@alias boceto.Passing table<string, table<string, true>>

---@param passing boceto.Passing
---@param name string
---@param variables table<string, any>
local function add(passing, name, variables)
  passing[name] = passing[name] or {}
  for variable in pairs(variables) do
    passing[name][variable] = true
  end
end

---@param behaviour? boceto.Behaviour
---@return boceto.Passing
local function passed_by(behaviour)
  local passing = {}
  parts.walk(behaviour or {}, function(part)
    local use = rawget(part, "use")
    if use then
      add(passing, use, part.args)
      passing[use][SHARED] = passing[use][SHARED] or part.share or nil
    end
  end)
  return passing
end

---As the index last saw the library.
---@param repo boceto.Repository
---@return boceto.Passing
function M.of(repo)
  local index = repository.opened(repo)
  local ledger, users, stamps, passing, bases = index.ledger, {}, {}, {}, {}
  for _, entry in ipairs(index:list()) do
    local is_sound = select(3, ledger:state(entry.place)) -- or else linking may not have met its references
    if not is_sound or ledger:uses(entry.place)[1] then
      users[#users + 1], stamps[#stamps + 1] = entry.file, ledger:stamp(entry.place)
    end
  end
  local function compute(position)
    local behaviour = index:read(users[position]).behaviour
    local of, name = behaviour and behaviour.of, behaviour and behaviour.name
    return { passing = { passed = passed_by(behaviour), variant = of and name, of = of } }
  end
  local work = { task = "reading", basis = FORMAT, stamps = stamps, compute = compute }
  for _, packed in ipairs(users[1] and memo.recall(repo, "passing", work) or {}) do
    local user = core.unpack(packed)
    for name, variables in pairs(user.passed) do
      add(passing, name, variables)
    end
    bases[user.variant or ""] = user.of
  end
  for variant, base in pairs(bases) do -- what is passed to a variant is passed to its base
    local seen = {}
    while passing[variant] and base and not seen[base] do
      add(passing, base, passing[variant])
      seen[base], base = true, bases[base]
    end
  end
  return passing
end

---@param passing boceto.Passing
---@param name string? of a behaviour
---@param variable? string with none, whether the behaviour is used at all
---@return boolean
function M.is_passed(passing, name, variable)
  local passed = passing[name]
  if not (passed and variable) then
    return passed ~= nil
  end
  return passed[variable] or passed[SHARED] and not variable:find "^_" or false
end

---A text that changes with whether a behaviour is used, and what is passed to it.
---@param passing boceto.Passing
---@param name string
---@return string
function M.text(passing, name)
  return passing[name] and "\n" .. table.concat(tables.keys(passing[name]), "\n") or ""
end

return M
