-- Puts a query to another library than the repository's own. Call these within `failure.catch`.
local failure = require "boceto.host.failure"
local flattening = require "boceto.behaviour.flattening"
local libraries = require "boceto.store.libraries"
local meanings = require "boceto.search.meaning"
local similarity = require "boceto.search.similarity"
local tables = require "boceto.host.tables"

local M = {}

local POOR = 0.6 -- a hit that has less of the sketch than this leaves room for a pattern
local CHANCE = 0.45 -- and a pattern needs more than this, which an unrelated one seldom has
local OFFERED = 3
local OFFER_WORK = 2e5 -- a pair; nobody asked for an offer, so it must not keep them waiting

---Calls a method of the query's library. The sketch is read in this game's words.
---@param repo boceto.Repository
---@param method "search"|"explain"|"suggest"
---@param query boceto.Query
---@param ... any the method's other arguments
---@return any result
function M.ask(repo, method, query, ...)
  local library, asked = libraries.open(repo, query.library), tables.copy(query)
  asked.library, asked.sketch = nil, query.sketch and similarity.drawn(repo, query.sketch)
  local key = asked.sketch or asked
  flattening.askers[key], meanings.askers[library] = repo, repo
  local result, message, code = library[method](library, asked, ...)
  flattening.askers[key], meanings.askers[library] = nil, nil
  return (failure.check(result, message, code))
end

---@param hit boceto.Hit|{ found: number? }
---@return number
local function worth(hit)
  return hit.found or hit.similarity or 0
end

---The bundled patterns that answer a query well, if the repository's own hits do not.
---@param repo boceto.Repository
---@param query boceto.Query
---@param hits (boceto.Hit|{ found: number? })[] what it found in the repository
---@return boceto.Hit[] patterns
function M.offer(repo, query, hits)
  local best, offered = 0, {}
  for _, hit in ipairs(hits) do
    best = math.max(best, worth(hit))
  end
  if best >= POOR or query.library or not (query.sketch or query.text) then
    return offered
  end
  local asked = { sketch = query.sketch, text = query.text, k = OFFERED, group = true }
  asked.library, asked.work = libraries.PATTERNS, math.min(query.work or OFFER_WORK, OFFER_WORK)
  for _, hit in ipairs(failure.catch(M.ask, repo, "search", asked) or {}) do -- an offer never fails a search
    offered[#offered + 1] = worth(hit) > math.max(best, CHANCE) and hit or nil
  end
  return offered
end

return M
