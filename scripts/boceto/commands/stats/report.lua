-- The figures of a library as tables, and as a page.
local strings = require "boceto.tools.strings"
local tables = require "boceto.tools.tables"

local M = {}

---The keys of `totals`, in the order of printing.
M.TOTALS = { "behaviours", "machines", "trees", "states", "transitions", "nodes", "sensors", "actions" }

---A heading and a line for each spread that has values.
---@param title string
---@param spreads boceto.Spread[]
---@return any[][]
function M.spread_table(title, spreads)
  local lines = { { title, "behaviours", "min", "median", "mean", "max" } }
  for _, each in ipairs(spreads) do
    if each.count > 0 then
      local min, median, max =
        strings.of_number(each.min), strings.of_number(each.median), strings.of_number(each.max)
      lines[#lines + 1] = { each.name, each.count, min, median, ("%.1f"):format(each.mean), max }
    end
  end
  return lines
end

---@param cell any
---@return string
local function markdown(cell)
  return strings.harmless((tostring(cell):gsub("%s+", " "):gsub("[\\`*_[%]<>|&~#$]", "\\%0")))
end

---The figures as a Markdown page. It has no date, so it changes only when the library does.
---@param stats boceto.Stats
---@return string
function M.report(stats)
  local page = { "# Statistics of " .. markdown(stats.name) }
  local function section(title, lines)
    if lines[2] then
      local text = tables.map(lines, function(line)
        return "| " .. table.concat(tables.map(line, markdown), " | ") .. " |"
      end)
      table.insert(text, 2, "|---|" .. ("--:|"):rep(#lines[1] - 1))
      page[#page + 1] = ("## %s\n\n%s"):format(title, table.concat(text, "\n"))
    end
  end
  local totals = { { "what", "count" } }
  for i, name in ipairs(M.TOTALS) do
    totals[i + 1] = { name, stats.totals[name] }
  end
  section("Totals", totals)
  section("Sizes", M.spread_table("size", stats.sizes))
  section("Properties", M.spread_table("property", stats.properties))
  local sizes = { { "behaviour", "kind", "states", "transitions", "nodes", "depth" } }
  for i, row in ipairs(stats.behaviours) do
    sizes[i + 1] = { row.name, row.kind, row.states, row.transitions, row.nodes, row.depth }
  end
  section("Behaviours", sizes)
  for _, list in ipairs { "sensors", "actions", "behaviours" } do
    local lines = { { "name", "behaviours that use it" } }
    for i, each in ipairs(stats.usage[list]) do
      lines[i + 1] = { each.name, each.behaviours }
    end
    section("Use of " .. list, lines)
  end
  return table.concat(page, "\n\n") .. "\n"
end

return M
