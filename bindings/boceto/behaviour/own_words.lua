-- The designer's own words in a sketch: what names nothing that the game declares, and is matched by its meaning.
local M = {}

---How a sketch was made.
---@class boceto.Drafting
---@field typed? true from text, where a description is what was left of a label
---@field conditions? table<string, string> those of a drawing that do not parse, by their stand-ins

---Only these sketches have own words. In any other behaviour a name is just a name.
---@type table<boceto.Behaviour, boceto.Drafting>
M.sketches = setmetatable({}, { __mode = "k" })

---@param name? string
---@return string? name unless it is a blank, or what the editor calls a new state
local function meaningful(name)
  name = name and name:gsub("%s?#%d+$", "")
  return name and name:find "^[^?]" and not name:find "^State ?%d*$" and name or nil
end

---The words that a state, a node or a transition stands for, if it is not blank and not all declared.
---@param part table written in the sketch, or in a copy of it
---@param sketch boceto.Behaviour
---@return string?
function M.of(part, sketch)
  local drafting, kind = M.sketches[sketch], rawget(part, "kind")
  if not drafting then
    return nil
  elseif kind == "foreign" then
    return part.type == "?" and meaningful(part.name) or nil
  elseif kind == "condition" or not kind and part.from then
    local unfinished = drafting.conditions and drafting.conditions[part.when]
    local is_bare = (part.when or "true") == "true" and not (part.on and part.on[1])
    local said = part.description or kind and part.name
    return unfinished or (is_bare or drafting.typed) and said and said:find "%S" and said or nil
  elseif kind or part.use or part.tree or part.marker or (part.states or {})[1] then
    return nil
  end
  for _, step in ipairs(part.actions or {}) do
    if step.kind == "action" then
      return nil
    end
  end
  return meaningful(part.name)
end

---@param planned? boceto.core.FlatPart
---@return boolean
local function is_borrowed(planned)
  return planned ~= nil and (planned.used ~= nil or is_borrowed(planned.parent))
end

---Gives the nodes and edges of a sketch's flat graph their `words`.
---@param sketch boceto.Behaviour
---@param flat boceto.Flat
---@param sources boceto.core.FlatSources
function M.mark(sketch, flat, sources)
  for i, planned in ipairs(sources.nodes) do
    if planned.part and planned.part.kind ~= "condition" and not is_borrowed(planned) then
      flat.nodes[i].words = M.of(planned.part, sketch)
    end
  end
  for i, source in pairs(sources.edges) do
    flat.edges[i].words = not is_borrowed(source.from.parent) and M.of(source.transition, sketch) or nil
  end
  for i, planned in pairs(sources.conditions) do
    flat.edges[i].words = not is_borrowed(planned.parent) and M.of(assert(planned.part), sketch) or nil
  end
end

return M
