-- The debuggers, matches and replays that pages are holding. A closed tab says nothing, so the
-- least recently used run makes way for a new one.
local M = {}

local MAX_RUNS = 12

---@type { id: string, kind: string, repo: boceto.Repository, run: any }[] the most recently used last
local held = {}

---@param repo boceto.Repository
---@param kind "debugger"|"match"|"replay"
---@param id? string
---@return any run, string? message, string? code
function M.find(repo, kind, id)
  for i, entry in ipairs(held) do
    if entry.id == id and entry.kind == kind and entry.repo == repo then
      table.insert(held, table.remove(held, i))
      return entry.run
    end
  end
  return nil, "this run has ended (start it again)", "closed"
end

---@param id? string
local function drop(id)
  for i, entry in ipairs(held) do
    if entry.id == id then
      table.remove(held, i)
      return entry.run.close and entry.run:close() or nil
    end
  end
end

---@param repo boceto.Repository
---@param kind "debugger"|"match"|"replay"
---@param run table
---@param replaced? string the id of a run that it takes the place of
---@return string id which a restarted server does not give again
function M.keep(repo, kind, run, replaced)
  drop(replaced)
  if #held == MAX_RUNS then
    drop(held[1].id)
  end
  local id = ("%x"):format(math.random(0))
  held[#held + 1] = { id = id, kind = kind, repo = repo, run = run }
  return id
end

return M
