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

---Adds to what a player did in one match all that it did in others.
---@param player boceto.MatchPlayer from a match with `profile`
---@param earlier? boceto.MatchPlayer
---@return boceto.MatchPlayer player
function M.add(player, earlier)
  for i, state in ipairs(earlier and earlier.states or {}) do
    player.states[i].time = player.states[i].time + state.time
  end
  for i, edge in ipairs(earlier and earlier.transitions or {}) do
    player.transitions[i].fired = player.transitions[i].fired + edge.fired
  end
  return player
end

---@param path string[]
---@return string
local function label(path)
  return table.concat(path, "/")
end

---@param sum boceto.MatchPlayer
---@param time integer the length of all its matches
---@return boceto.Activity
function M.report(sum, time)
  local states, unfired = {}, {}
  for i, state in ipairs(sum.states) do
    local share = state.time / math.max(time, 1)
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
