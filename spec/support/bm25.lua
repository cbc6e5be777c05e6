-- Plain BM25 over a library's names and descriptions: the peer of the benchmarks that search by words.
local core = require "boceto.core"

---@param repo boceto.Repository
---@param places integer
---@return fun(text: string): string[] search gives at most so many names, the best first
return function(repo, places)
  local names, texts = assert(repo:names()), assert(core.texts())
  for id, name in ipairs(names) do
    assert(texts:set_behaviour(id, assert(repo:get(name))))
  end
  return function(text)
    local scores, ids, found = assert(texts:score(text)), {}, {}
    for id in pairs(scores) do
      ids[#ids + 1] = id
    end
    table.sort(ids, function(a, b)
      return scores[a] > scores[b] or scores[a] == scores[b] and a < b
    end)
    for place = 1, math.min(places, #ids) do
      found[place] = names[ids[place]]
    end
    return found
  end
end
