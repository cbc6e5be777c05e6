-- Puts others' transitions in the order of testing, and keeps one from hiding another or from spinning.
local drawings = require "drawing"

local M = {}

---@param arrow diagrams.Arrow
---@return number[]
local function key_of(arrow)
  local label = arrow.label
  local is_default = label.otherwise
    or arrow.from.kind == "choice" and not (label.guards[1] or label.triggers[1])
  return { is_default and 1 or 0, label.order or math.huge, arrow.to and 1 or 0, arrow.rank }
end

---Numbered ones come first, then a state's own lines, then its arrows, and `else` last.
---@param drawing diagrams.Drawing
function M.sort(drawing)
  local keys = {}
  for i, arrow in ipairs(drawing.arrows) do
    arrow.rank = i
    keys[arrow] = key_of(arrow)
  end
  table.sort(drawing.arrows, function(a, b)
    for i, value in ipairs(keys[a]) do
      if value ~= keys[b][i] then
        return value < keys[b][i]
      end
    end
    return false
  end)
end

---@param arrow diagrams.Arrow
---@param name string
---@return boolean
local function is_on(arrow, name)
  for _, trigger in ipairs(arrow.label.triggers) do
    if trigger.name == name then
      return true
    end
  end
  return false
end

---One transition fires for an event, but a line in a box lets the state's later ones have that event too. So it passes
---the event on to them, under a name of its own.
---@param drawing diagrams.Drawing
---@return boolean any
function M.chain(drawing)
  local by_source, arrows, counts = {}, {}, {}
  for _, arrow in ipairs(drawing.arrows) do
    by_source[arrow.from] = by_source[arrow.from] or {}
    table.insert(by_source[arrow.from], arrow)
  end
  local passed = {} ---@type table<diagrams.Arrow, diagrams.Trigger[]>
  for _, arrow in ipairs(drawing.arrows) do
    local rivals = by_source[arrow.from]
    table.remove(rivals, 1)
    local passes_on = not arrow.to and (drawing.statesmith or not arrow.label.guards[1])
    local kept = {}
    for _, trigger in ipairs(arrow.label.triggers) do
      local stem = ("%s in %s"):format(trigger.name, drawings.name(arrow.from)):gsub("%.", " ")
      local name = counts[stem] and stem .. " " .. counts[stem] + 1 or stem
      local is_wanted = false
      for _, rival in ipairs(passes_on and rivals or {}) do
        if is_on(rival, trigger.name) then
          passed[rival], is_wanted = passed[rival] or {}, true
          table.insert(passed[rival], { name = name, fields = {}, after = trigger.name })
        end
      end
      local into = is_wanted and {} or kept
      into[#into + 1] = trigger
      for _, other in ipairs(passed[arrow] or {}) do
        into[#into + 1] = other.after == trigger.name and other or nil
      end
      if is_wanted then
        local label = setmetatable({ triggers = into }, { __index = arrow.label })
        arrows[#arrows + 1] = setmetatable({ label = label, raises = name }, { __index = arrow })
        counts[stem] = (counts[stem] or 0) + 1
      end
    end
    if kept[1] or not arrow.label.triggers[1] then
      arrows[#arrows + 1], arrow.label.triggers = arrow, kept
    end
  end
  drawing.arrows = arrows
  return next(counts) ~= nil
end

---A machine that settles would go round a cycle of arrows that have no event for ever. Those that lead to one are
---made to wait for the next tick.
---@param drawing diagrams.Drawing
function M.pace(drawing)
  local eventless, entering, staying = {}, {}, {}
  for _, arrow in ipairs(drawing.arrows) do
    if arrow.to and not arrow.label.triggers[1] then
      eventless[arrow.from] = eventless[arrow.from] or {}
      table.insert(eventless[arrow.from], arrow)
    end
  end
  local enters
  -- Each tells whether a cycle can follow. A box that is still being looked at says that it can.
  local function stays(box)
    if staying[box] == nil then
      staying[box] = true
      local spins = false
      for _, arrow in ipairs(eventless[box] or {}) do
        local leads_on = enters(arrow.to)
        for _, other in ipairs(arrow.also or {}) do
          leads_on = enters(other) or leads_on
        end
        arrow.paced, spins = leads_on and box.kind == "state", spins or leads_on
      end
      staying[box] = box.parent and stays(box.parent) or spins
    end
    return staying[box]
  end
  function enters(box)
    if entering[box] == nil then
      entering[box] = true
      local spins = stays(box)
      for _, child in ipairs(box.children) do
        spins = (child.initial or box.regions) and enters(child) or spins
      end
      for _, sibling in ipairs((box.kind == "shallow" or box.kind == "deep") and box.parent.children or {}) do
        spins = sibling ~= box and enters(sibling) or spins
      end
      entering[box] = spins
    end
    return entering[box]
  end
  for _, box in ipairs(drawing.boxes) do
    stays(box)
  end
end

return M
