-- Lists all that a behaviour is made of, with where each part is.
local levels = require "boceto.behaviour.levels"
local nodes = require "boceto.behaviour.edit_nodes"
local parts = require "boceto.behaviour.parts"

local M = {}

---@class boceto.Piece
---@field part "behaviour"|"state"|"transition"|"node"|"step"
---@field value table
---@field path string of a transition, "FROM --> TO"; of a step, its owner's; of the behaviour, ""
---@field depth integer the states and nodes above it, and itself
---@field owner? boceto.Piece what holds it
---@field list? string of a step, the field of its owner that has it
---@field from? string of a transition, the path of its source, or "*" after that of its level
---@field to? string
---@field source? boceto.State of a transition, the states that it joins
---@field target? boceto.State

---@param path string
---@param key string
---@return string
local function below(path, key)
  return path == "" and key or path .. "/" .. key
end

---The parts in document order, each before those that it holds. References are not followed.
---@param behaviour boceto.Behaviour with no shorthand
---@return boceto.Piece[]
function M.list(behaviour)
  local pieces, paths, scopes = {}, nodes.paths(behaviour), {}
  for _, scope in ipairs(levels.scopes(behaviour)) do
    scopes[scope.level] = scope
  end

  local function add(part, value, owner, list)
    local path = paths[value] or owner and owner.path or ""
    local depth = owner and owner.depth + (paths[value] and 1 or 0) or 0
    local piece = { part = part, value = value, path = path, depth = depth, owner = owner, list = list }
    pieces[#pieces + 1] = piece
    for _, field in ipairs(parts.STEPS) do
      for _, step in ipairs(rawget(value, field) or {}) do
        add("step", step, piece, field)
      end
    end
    for _, field in ipairs(parts.NODES) do
      if rawget(value, field) then
        add("node", value[field], piece)
      end
    end
    for _, child in ipairs(rawget(value, "children") or {}) do
      add("node", child, piece)
    end
    for _, state in ipairs(rawget(value, "states") or {}) do
      paths[state] = below(path, levels.path(scopes[value], state) --[[@as string]])
      add("state", state, piece)
    end
    for _, transition in ipairs(rawget(value, "transitions") or {}) do
      add("transition", transition, piece)
    end
  end
  add("behaviour", behaviour)

  -- Only now does every target have a path.
  for _, piece in ipairs(pieces) do
    if piece.part == "transition" then
      local scope, transition = scopes[piece.owner.value], piece.value
      piece.source = levels.endpoint(scope, transition, "from")
      piece.target = levels.endpoint(scope, transition, "to")
      piece.from = paths[piece.source] or below(piece.owner.path, transition.from)
      piece.to = paths[piece.target] or transition.to
      piece.path = ("%s --> %s"):format(piece.from, piece.to or "(stay)")
    elseif piece.part == "step" then
      piece.path = piece.owner.path
    end
  end
  return pieces
end

return M
