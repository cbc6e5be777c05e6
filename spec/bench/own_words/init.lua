-- How often a sketch in everyday words finds the bundled behaviour that was meant, beside a text search
-- on the same words. docs/benchmarks.md has the figures.
--
-- A line of tuning.tsv or reporting.tsv is a library, its right hits, and a sketch. They are
-- model-labelled, from what each behaviour does and before any search for them. A library's sketches were
-- sorted by their SHA-256 and dealt to the two files in turn. Costs and the thesaurus may be fitted to
-- tuning.tsv alone, so the misses of the other are never shown. With BOCETO_TUNING set, it is not run.
local bench = require "spec.bench"
local boceto = require "boceto"

local PLACES = 3

---@class bench.LabelledSketch
---@field library string
---@field right string[] the names of the hits, any of which is right
---@field sketch string

---@class bench.Tally
---@field first integer
---@field placed integer how many were among the first `PLACES`

---@param half string
---@return bench.LabelledSketch[]
local function read(half)
  local cases = {}
  for line in io.lines(("spec/bench/own_words/%s.tsv"):format(half)) do
    local library, names, sketch = line:match "^([^\t]+)\t([^\t]+)\t([^\t]+)$"
    local right = {}
    for name in assert(names, line):gmatch "[^,]+" do
      right[#right + 1] = name
    end
    cases[#cases + 1] = { library = library, right = right, sketch = sketch }
  end
  return cases
end

---The words of a sketch, without its arrows and its kinds of node.
---@param sketch string
---@return string
local function words(sketch)
  return (sketch:gsub("%a+%(", " "):gsub("%W+", " "))
end

---Where the first right hit stands, if it is placed, and what the search gave. A refusal is a miss.
---@param repo boceto.Repository
---@param query table
---@param right string[]
---@return integer? place
---@return string answer
local function place_of(repo, query, right)
  query.k = PLACES
  local hits, problem = repo:search(query)
  local names, place = {}, nil
  for i, hit in ipairs(hits or {}) do
    names[i] = hit.name
    for _, name in ipairs(right) do
      place = place or (name == hit.name and i or nil)
    end
  end
  return place, hits and table.concat(names, ", ") or "refused: " .. problem
end

---@param tally bench.Tally
---@param place integer?
local function count(tally, place)
  tally.first = tally.first + (place == 1 and 1 or 0)
  tally.placed = tally.placed + (place and 1 or 0)
end

---@param name string
---@return { name: string, size: integer, sketch: bench.Tally, text: bench.Tally }
local function new_row(name)
  return { name = name, size = 0, sketch = { first = 0, placed = 0 }, text = { first = 0, placed = 0 } }
end

---Prints the rates of one half, for each library and for all, and returns the row for all.
---@param half string
---@param on_miss? fun(case: bench.LabelledSketch, answer: string)
local function study(half, on_miss)
  local rows, all, repos = {}, new_row "all", {}
  for _, case in ipairs(read(half)) do
    if not repos[case.library] then
      repos[case.library] = assert(boceto.open("repositories/" .. case.library))
      rows[#rows + 1] = new_row(case.library)
    end
    local repo = repos[case.library]
    for _, name in ipairs(case.right) do
      assert(repo:get(name))
    end
    local by_sketch, answer = place_of(repo, { sketch = case.sketch }, case.right)
    local by_text = place_of(repo, { text = words(case.sketch) }, case.right)
    for _, row in ipairs { rows[#rows], all } do
      row.size = row.size + 1
      count(row.sketch, by_sketch)
      count(row.text, by_text)
    end
    if on_miss and by_sketch ~= 1 then
      on_miss(case, answer)
    end
  end
  rows[#rows + 1] = all

  print(
    ("%-14s %8s  %13s %9s  %11s %9s"):format(
      half,
      "sketches",
      "sketch: first",
      "top three",
      "text: first",
      "top three"
    )
  )
  for _, row in ipairs(rows) do
    local share, sketch, text = 100 / row.size, row.sketch, row.text
    print(
      ("  %-12s %8d  %12.1f%% %8.1f%%  %10.1f%% %8.1f%%"):format(
        row.name,
        row.size,
        share * sketch.first,
        share * sketch.placed,
        share * text.first,
        share * text.placed
      )
    )
  end
  return all
end

study("tuning", function(case, answer)
  print(
    ("%s: %s\n  wanted %s; got %s"):format(
      case.library,
      case.sketch,
      table.concat(case.right, " or "),
      answer
    )
  )
end)
if os.getenv "BOCETO_TUNING" then
  return
end

local all = study "reporting"
local function missed(successes)
  return 100 * (all.size - successes) / all.size
end
bench.report { "right hit not first", missed(all.sketch.first), unit = "%", within = 15 }
bench.report { "right hit not in the top three", missed(all.sketch.placed), unit = "%", within = 5 }
bench.report {
  "right hit not first",
  missed(all.sketch.first),
  "text search",
  missed(all.text.first),
  unit = "%",
  within = 0.99,
}
