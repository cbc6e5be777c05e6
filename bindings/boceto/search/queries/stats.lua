-- Figures about a whole library.
local tables = require "boceto.host.tables"

---@class boceto.Repository
local Repository = {}

---@alias boceto.Spread { name: string, count: integer, min?: number, median?: number, mean?: number, max?: number }
---@alias boceto.Usage { name: string, behaviours: integer }

---@class boceto.Stats
---@field name string the repository's
---@field totals table<string, integer>
---@field sizes boceto.Spread[] of states, transitions, nodes and depth, among the behaviours that have any
---@field properties boceto.Spread[] of each property's numbers
---@field usage table<"sensors"|"actions"|"behaviours", boceto.Usage[]> the most used first
---@field behaviours boceto.Rows

local SIZES = { "states", "transitions", "nodes", "depth" }

---@param name string
---@param behaviours boceto.Rows
---@param get boceto.Getter what is not a number is left out
---@return boceto.Spread
local function spread(name, behaviours, get)
  local sorted, sum = {}, 0
  for _, row in ipairs(behaviours) do
    local value = get(row)
    sorted[#sorted + 1] = type(value) == "number" and value or nil
  end
  table.sort(sorted)
  for _, number in ipairs(sorted) do
    sum = sum + number
  end
  local count = #sorted
  if count == 0 then
    return { name = name, count = 0 }
  end
  local median = (sorted[(count + 1) // 2] + sorted[count // 2 + 1]) / 2
  return {
    name = name,
    count = count,
    min = sorted[1],
    median = median,
    mean = sum / count,
    max = sorted[count],
  }
end

---@param behaviours boceto.Rows
---@param column string
---@param declared { name: string }[]|boceto.Rows
---@return boceto.Usage[]
local function usage(behaviours, column, declared)
  local found, used = {}, {}
  for i, group in ipairs(behaviours:group(column)) do
    found[i], used[group[column]] = { name = group[column], behaviours = group.count }, true
  end
  for _, declaration in ipairs(declared) do
    found[#found + 1] = not used[declaration.name] and { name = declaration.name, behaviours = 0 } or nil
  end
  return found
end

---Counts what the library holds, how large its behaviours are, and how many use each name.
---@param options? boceto.ReadOptions `on_problem` hears of each file that cannot be read
---@return boceto.Stats? stats, string? message, string? code
function Repository:stats(options)
  local behaviours, message, code = self:behaviours(nil, options)
  if not behaviours then
    return nil, message, code
  end
  return {
    name = self.name,
    totals = {
      behaviours = #behaviours,
      machines = behaviours:count { kind = "machine" },
      trees = behaviours:count { kind = "tree" },
      states = behaviours:sum "states",
      transitions = behaviours:sum "transitions",
      nodes = behaviours:sum "nodes",
      sensors = #self.model.sensors,
      actions = #self.model.actions,
    },
    sizes = tables.map(SIZES, function(name)
      return spread(name, behaviours, function(row)
        return row[name] > 0 and row[name]
      end)
    end),
    properties = tables.map(self.model.properties, function(property)
      return spread(property.name, behaviours, function(row)
        return row.properties[property.name]
      end)
    end),
    usage = {
      sensors = usage(behaviours, "sensors", self.model.sensors),
      actions = usage(behaviours, "actions", self.model.actions),
      behaviours = usage(behaviours, "uses", behaviours),
    },
    behaviours = behaviours,
  }
end

return { methods = Repository }
