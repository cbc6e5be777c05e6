-- `repo:search` with a sketch in own words, beside the same sketch in declared names, on a library of
-- 100,000 files that is open. BOCETO_SIZE sets another size, and BOCETO_LIBRARY a folder to keep it in.
local bench = require "spec.bench"
local boceto = require "boceto"
local families = require "spec.support.families"

local SIZE = tonumber(os.getenv "BOCETO_SIZE" or 100000)
local QUERIES, REPEATS = 100, 3

-- One word in two is put another way.
-- stylua: ignore
local OTHERWISE = {
  chase = "pursue", guard = "protect", block = "obstruct", reach = "arrive at", watch = "observe", avoid = "dodge",
  circle = "orbit", face = "facing", leave = "leaving", mark = "marks", cross = "crosing", find = "locate",
  keeper = "goalie", centre = "middle", mate = "friend", rival = "opponent", area = "zone", goal = "net",
  near = "close to", sees = "spots", lost = "loses",
}

---@param name string such as "ChaseBall"
---@param turn integer which of its two words changes
---@return string such as "pursue the ball"
local function reworded(name, turn)
  local words = { name:gsub("(%l)(%u)", "%1 %2"):lower():match "(%a+) (%a+)" }
  words[turn % 2 + 1] = OTHERWISE[words[turn % 2 + 1]] or words[turn % 2 + 1]
  return table.concat(words, " the ")
end

---@param flat boceto.Flat
---@param spelt fun(name: string, turn: integer): string
---@return string
local function text_of(flat, spelt)
  local states, lines = {}, {}
  for i, node in ipairs(flat.nodes) do
    states[i] = node.actions[1] and ("%s#%d"):format(spelt(node.actions[1], i), i) or "?s" .. i
  end
  for i, edge in ipairs(flat.edges) do
    local label = {}
    for j, sensor in ipairs(edge.sensors) do
      label[j] = spelt(sensor, i + j)
    end
    lines[i] = ("%s --> %s : %s"):format(states[edge.from], states[edge.to], table.concat(label, ", "))
  end
  return table.concat(lines, "\n")
end

local library, folder = families.library(SIZE), os.getenv "BOCETO_LIBRARY"
local repo <close> = folder and boceto.open(folder) or library:repository(folder)

local function seconds(sketch)
  local start = os.clock()
  for _, hit in ipairs(assert(repo:search { sketch = sketch })) do
    assert(not hit.approximate, "a result is not exact")
  end
  return os.clock() - start
end

local sketches, times = { declared = {}, own = {} }, { declared = {}, own = {} }
for i, query in ipairs(library:queries(QUERIES)) do
  sketches.declared[i], sketches.own[i] = text_of(query.sketch, tostring), text_of(query.sketch, reworded)
end
repo:names()
local first = { declared = seconds(sketches.declared[1]) }
first.own = seconds(sketches.own[1])

-- The two take turns, and each keeps its best time for each query.
for _ = 1, REPEATS do
  for i = 1, QUERIES do
    for _, form in ipairs { "declared", "own" } do
      times[form][i] = math.min(times[form][i] or math.huge, seconds(sketches[form][i]))
    end
  end
end
table.sort(times.declared)
table.sort(times.own)
for _, row in ipairs { { "median", 0.5 }, { "95th percentile", 0.95 } } do
  local at = math.ceil(QUERIES * row[2])
  bench.report { "own words, " .. row[1], times.own[at], "declared names", times.declared[at], within = 2 }
end
bench.report { "own words, the first search", first.own, "declared names", first.declared, within = 2 }
