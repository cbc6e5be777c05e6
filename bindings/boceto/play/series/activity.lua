-- Adds up what one player did over many matches.
local M = {}

---@class boceto.StateTime
---@field label string the path of a state or a node
---@field kind string
---@field share number of the time played, from 0 to 1, with the time of those inside it
---@field file? string
---@field line? integer

---@class boceto.Activity
---@field states boceto.StateTime[]
---@field unfired { label: string, transition: integer, target?: string, when?: string, file?: string, line?: integer }[]

---@class boceto.ActivityTally
---@field package time integer
---@field package sum? boceto.MatchPlayer
local Tally = {}
Tally.__index = Tally

---@return boceto.ActivityTally
function M.new()
  return setmetatable({ time = 0 }, Tally)
end

---@param player boceto.MatchPlayer from a match with `profile`
---@param time integer the match's length
function Tally:add(player, time)
  local sum = self.sum
  self.time, self.sum = self.time + time, sum or player
  if sum then
    for i, state in ipairs(player.states) do
      sum.states[i].time = sum.states[i].time + state.time
    end
    for i, edge in ipairs(player.transitions) do
      sum.transitions[i].fired = sum.transitions[i].fired + edge.fired
    end
  end
end

---@param path string[]
---@return string
local function label(path)
  return table.concat(path, "/")
end

---@return boceto.Activity
function Tally:report()
  local sum, states, unfired = assert(self.sum), {}, {}
  for i, state in ipairs(sum.states) do
    local share = state.time / math.max(self.time, 1)
    states[i] =
      { label = label(state.path), kind = state.kind, share = share, file = state.file, line = state.line }
  end
  for _, edge in ipairs(sum.transitions) do
    if edge.fired == 0 then
      local row =
        { label = label(edge.from), transition = edge.transition, target = edge.to and label(edge.to) }
      row.when, row.file, row.line = edge.when, edge.file, edge.line
      unfired[#unfired + 1] = row
    end
  end
  return { states = states, unfired = unfired }
end

return M
