-- Which parts of a sketch are in words for a library, and what a game model says of its names.
local core = require "boceto.core"
local english = require "boceto.search.meaning.english"
local flattening = require "boceto.behaviour.flattening"
local meanings = require "boceto.search.meaning"
local tables = require "boceto.host.tables"

local M = {}

---What the signs in a condition say, which are mentioned as names are.
local SIGNS = { ["<"] = "low", [">"] = "high", ["not"] = "lost" }

---A node or an edge of a sketch that is matched by meaning, at least in part.
---@class boceto.Phrased
---@field words string
---@field gloss? string what its own game says of the names that the library lacks
---@field declared string[] the names of its label that the library has

---@class boceto.Phrasing
---@field library boceto.Repository
---@field glosses table<string, string> the library's
---@field thesaurus boceto.Thesaurus of both games
---@field nodes table<integer, boceto.Phrased>
---@field edges table<integer, boceto.Phrased>

---@class boceto.Glossary
---@field actions table<string, true>
---@field sensors table<string, true> with events, the beginnings of their dotted names, and messages
---@field glosses table<string, string> descriptions by name

---@param repo boceto.Repository
---@return boceto.Glossary
local function glossary_of(repo)
  local model, glossary =
    repo.model, { actions = {}, sensors = { ["*"] = true }, glosses = tables.copy(SIGNS) }
  for _, list in ipairs { "team", "constants", "messages", "sensors", "actions" } do
    local names = list == "actions" and glossary.actions or glossary.sensors
    for _, declaration in ipairs(model[list] or {}) do
      local name = declaration.name or declaration[1] or declaration -- an edited model may have shorthand
      names[name], glossary.glosses[name] = true, declaration.description or glossary.glosses[name]
      local dot = name:find(".", 1, true)
      while dot do
        names[name:sub(1, dot - 1)], dot = true, name:find(".", dot + 1, true)
      end
    end
  end
  return glossary
end

---A label as words alone: `health < 20` is "health low".
---@param text string
---@return string
function M.spoken(text)
  return (text:gsub("[<>]", " %0 "):gsub("[<>]", SIGNS))
end

---The words of each clause that has one such as "not": true for those that it denies, and false for itself.
---@param text string
---@return table<string, boolean>
function M.denials(text)
  local denied = {}
  for clause in text:gsub(" and ", ","):gsub(" or ", ","):gsub(" but ", ","):gmatch "[^,.;]+" do
    local words, is_denied = core.words(clause) or {}, false
    for _, word in ipairs(words) do
      is_denied = is_denied or english.TURNS[word]
    end
    for _, word in ipairs(is_denied and words or {}) do
      denied[word] = not english.TURNS[word]
    end
  end
  return denied
end

---A name with what a condition asks of it, as "not seen" or "hp <".
---@param name string
---@param condition? string
---@return string
local function as_tested(name, condition)
  local first, last = (condition or ""):find(name, 1, true)
  if not (condition and first and last) then
    return name
  end
  local is_denied = condition:sub(1, first - 1):find "%f[%w_]not[ (]+$"
  return (is_denied and "not " or "") .. name .. (condition:match("^ *[<>]", last + 1) or "")
end

---@param words? string
---@param label string[]
---@param known table<string, true> the library's names
---@param glosses table<string, string>
---@param condition? string that reads the label
---@return boceto.Phrased?
local function phrased(words, label, known, glosses, condition)
  local own, described, declared = { words }, {}, {}
  for _, name in ipairs(label) do
    if known[name] or name:find "^<.*>$" then
      declared[#declared + 1] = name
    else
      own[#own + 1] = as_tested(name, condition)
      described[#described + 1] = glosses[name] and (own[#own]:match "^not " or "") .. glosses[name]
    end
  end
  return own[1]
    and {
      words = table.concat(own, ", "),
      gloss = described[1] and table.concat(described, ". "),
      declared = declared,
    }
end

---The parts of a flat graph that are in words: those that a sketch says so, and the names that the library lacks.
---A whole behaviour of another game is read so only under "contains", where it stands for a sketch.
---Call it within `failure.catch`.
---@param flat boceto.Flat
---@param library? boceto.Repository
---@param method boceto.Method
---@return boceto.Phrasing? phrasing nil if there are none, or the graph was not flattened here
function M.of(flat, library, method)
  local origin = flattening.origins[flat]
  if not (origin and library and library.index and (origin.is_sketch or method == "contains")) then
    return nil
  end
  local home = origin.repo ~= library and origin.repo and origin.repo.index and origin.repo or nil -- if it is open
  local theirs, ours = glossary_of(library), home and glossary_of(home).glosses or {}
  local phrasing = { nodes = {}, edges = {}, library = library, glosses = theirs.glosses }
  for i, node in ipairs(flat.nodes) do
    phrasing.nodes[i] = phrased(node.words, node.actions or {}, theirs.actions, ours)
  end
  for i, edge in ipairs(flat.edges) do
    phrasing.edges[i] = phrased(edge.words, edge.sensors or {}, theirs.sensors, ours, edge.when)
  end
  if next(phrasing.nodes) or next(phrasing.edges) then
    phrasing.thesaurus = meanings.thesaurus(table.unpack { library, home })
    return phrasing
  end
end

return M
