-- A generator on the kit's printer, as `boceto generator new` starts one. It writes Lua.
local kit = require "kit"

local FILE = kit.template [[
${preamble}
${comment}
local Agent, own = {}, {}
Agent.__index = Agent
@for symbols: Agent.${name} = ${value}

local PLACES = {
@for places: { name = ${label}, parent = ${parent} },
}
local CODES = { running = 1, success = 2, failure = 3 }
@for helpers: local function ${name}(a, b) return ${value} end

function Agent.new(game, state)
  state = state or {
@for slots
    ${name} = ${value or size and "{ " .. ("0.0, "):rep(size) .. "}" or "{}"},
@end
  }
  return setmetatable({ game = game, state = state }, Agent)
end
@for routines

${comment}
function own.${name}(self${more})
  ${body}
end
@end
@for entries

${comment}
function Agent:${name}(${parameters})
  ${body}
end
@end

function Agent:active()
  local names, place = {}, PLACES[self:innermost()]
  while place do
    table.insert(names, 1, place.name)
    place = PLACES[place.parent]
  end
  return names
end
@if board

function Agent.deliver(members)
  local board = {}
  for i = 1, ${board} do board[i] = 0.0 end
  for _, member in ipairs(members) do member:offer(board) end
  for _, member in ipairs(members) do member:adopt(board) end
  for from, sender in ipairs(members) do
    while sender:post(board, from + 0.0) do
      for to, member in ipairs(members) do member:accept(board, to) end
    end
  end
end
@end

return Agent
]]

return kit.language {
  description = "A Lua module for each behaviour",

  keywords = [[and break do else elseif end false for function goto if in local nil not or repeat return
    then true until while]],
  reserved = { members = "new active deliver game state", parameters = "self" },
  names = { default = "snake", unit = "pascal" },

  comment = "--",
  string = function(text)
    return kit.literals.string(text, "\\%03d")
  end,

  syntax = {
    family = "lua",
    slot = "self.state.%s",
    named = function(_, value)
      return value
    end,
    call = "own.%s(self, %s)",
    ask = "self.game:%s(%s)",
    status = "(CODES[%s] or 0)",
  },

  files = function(unit)
    if unit.log then
      kit.refuse "the observer's log is not supported (leave out --set log=true)"
    end
    return { [unit.name .. ".lua"] = FILE(unit) }
  end,
}
