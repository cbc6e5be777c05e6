-- What a game's own code depends on: the values that each sensor, event and action takes and gives, in their order.
local tables = require "boceto.host.tables"

local M = {}

---@alias boceto.Signatures table<string, string> by a title, such as "event 'noise'"

---@param thing boceto.Sensor|boceto.Action
---@param noun string
---@return string
local function title_of(thing, noun)
  return ("%s '%s'"):format(thing.event and "event" or noun, thing.name)
end

---@param variable boceto.Variable
---@return string
local function spelled(variable)
  local direction = variable.direction or "in"
  return ("%s%s: %s"):format(direction == "in" and "" or direction .. " ", variable.name, variable.type)
end

---@param model boceto.Model
---@return boceto.Signatures
function M.of(model)
  local signatures = {}
  for noun, list in pairs { sensor = model.sensors, action = model.actions } do
    for _, thing in ipairs(list) do
      local values = tables.map(thing.event and thing.fields or thing.parameters or {}, spelled)
      local result = noun == "sensor" and not thing.event and ": " .. thing.type or ""
      signatures[title_of(thing, noun)] = ("(%s)%s"):format(table.concat(values, ", "), result)
    end
  end
  return signatures
end

---The titles of those that a plan uses. A lane stands for its vector.
---@param plan boceto.Plan
---@return string[]
function M.used(plan)
  local titles = {}
  for noun, list in pairs { sensor = plan.sensors, event = plan.events, action = plan.actions } do
    for _, thing in ipairs(list) do
      local title = title_of(thing, noun)
      titles[title], titles[title:gsub("%.[xyz]'$", "'")] = true, true
    end
  end
  return tables.keys(titles)
end

---Why a plan cannot run in a game, if it uses something that the game knows otherwise.
---@param plan boceto.Plan
---@param saved boceto.Signatures
---@param games boceto.Signatures
---@return string?
function M.conflict(plan, saved, games)
  for _, title in ipairs(M.used(plan)) do
    if games[title] and saved[title] and games[title] ~= saved[title] then
      local text = "the %s was %s, and is now %s (change the game to match, build it again and restart it)"
      return text:format(title, games[title], saved[title])
    end
  end
end

return M
