-- Which states, transitions and nodes a run has been through.
local players = require "boceto.debug.player"

local M = {}

---@class boceto.Covered: boceto.Spot
---@field count integer how often it was entered, started or fired
---@field transition? integer which of the state's transitions it is
---@field target? string
---@field when? string

---@class boceto.Tally
---@field covered integer
---@field total integer
---@field items boceto.Covered[]

---@class boceto.Coverage
---@field states boceto.Tally
---@field transitions boceto.Tally
---@field nodes boceto.Tally

---Counts by a part's index, and by that and a transition's number, so that they hold for every
---plan of one behaviour.
---@alias boceto.Counts table<integer|string, integer>

---@param counts boceto.Counts
---@param moment boceto.Moment
function M.count(counts, moment)
  for _, happening in ipairs(moment.happenings) do
    local index, fired = happening.part.index, happening.seen and happening.seen.transition
    local key = fired and ("%d.%d"):format(index, fired) or players.enters(happening) and index
    if key then
      counts[key] = (counts[key] or 0) + 1
    end
  end
end

---@param chart boceto.Chart
---@param counts boceto.Counts
---@param without? string a kind of node that cannot be told
---@return boceto.Coverage
function M.report(chart, counts, without)
  local report = {}
  for _, group in ipairs { "states", "transitions", "nodes" } do
    report[group] = { covered = 0, total = 0, items = {} }
  end
  local function add(tally, part, key)
    local item = chart:place(part) --[[@as boceto.Covered]]
    item.count = counts[key] or 0
    tally.total, tally.covered = tally.total + 1, tally.covered + math.min(item.count, 1)
    tally.items[tally.total] = item
    return item
  end
  for _, part in ipairs(chart.places) do
    if part.kind ~= without then
      add(part.kind == "state" and report.states or report.nodes, part, part.index)
    end
    for number, edge in ipairs(part.edges) do
      local item = add(report.transitions, part, ("%d.%d"):format(part.index, number))
      item.kind, item.transition, item.when = "transition", number, edge.text
      item.target, item.file, item.line = chart.labels[edge.to], edge.file, edge.line
    end
  end
  return report
end

return M
