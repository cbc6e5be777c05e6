-- Turns the bars of forks and joins into what Boceto has: regions, several targets, and `active`.
local drawings = require "drawing"

local M = {}

---@param drawing diagrams.Drawing
---@param side "from"|"to"
---@param box diagrams.Box
---@return diagrams.Arrow[]
local function arrows_at(drawing, side, box)
  local found = {}
  for _, arrow in ipairs(drawing.arrows) do
    found[#found + 1] = arrow[side] == box and not arrow.is_gone and arrow or nil
  end
  return found
end

---The child of a holder that is, or holds, a box.
---@param holder diagrams.Box
---@param box? diagrams.Box
---@return diagrams.Box?
local function child_with(holder, box)
  while box and box.parent ~= holder do
    box = box.parent
  end
  return box
end

---@param boxes diagrams.Box[]
---@return diagrams.Box holder the innermost of all of them
local function holder_of(boxes)
  local holder = assert(boxes[1].parent)
  for _, box in ipairs(boxes) do
    while not child_with(holder, box) do
      holder = assert(holder.parent)
    end
  end
  return holder
end

---@param first diagrams.Box[]
---@param steps table<diagrams.Box, diagrams.Box[]>
---@param allowed fun(box: diagrams.Box): any
---@return table<diagrams.Box, true?>
local function reached(first, steps, allowed)
  local found, waiting = {}, table.move(first, 1, #first, 1, {})
  for _, box in ipairs(waiting) do
    if not found[box] and allowed(box) then
      found[box] = true
      table.move(steps[box] or {}, 1, #(steps[box] or {}), #waiting + 1, waiting)
    end
  end
  return found
end

---Puts each branch of a fork that was drawn with no regions into one. A branch is the states that can be reached only
---through its first, and that lead on to a join if any does.
---@param drawing diagrams.Drawing
---@param fork diagrams.Box
---@param holder diagrams.Box
---@param firsts diagrams.Box[] children of the holder
local function make_regions(drawing, fork, holder, firsts)
  local onward, back, entries, is_first = {}, {}, {}, {}
  for _, arrow in ipairs(drawing.arrows) do
    for i = 0, arrow.to and not arrow.is_gone and #(arrow.also or {}) or -1 do
      local from, to =
        child_with(holder, arrow.from), child_with(holder, i == 0 and arrow.to or arrow.also[i])
      if from and to then
        onward[from], back[to] = onward[from] or {}, back[to] or {}
        table.insert(onward[from], to)
        table.insert(back[to], from)
      end
      entries[#entries + 1] = (not from or from.kind == "start") and to or nil
    end
  end
  for _, first in ipairs(firsts) do
    is_first[first] = true
  end
  local frame = drawing:add("state", drawings.name(fork), holder, fork.line)
  local branches, has_join = {}, false
  for i, first in ipairs(firsts) do
    local others = reached(
      table.move(firsts, 1, #firsts, #entries + 1, table.move(entries, 1, #entries, 1, {})),
      onward,
      function(box)
        return box ~= first
      end
    )
    local members = reached({ first }, onward, function(box)
      return box == first or not (others[box] or is_first[box] or box == fork or box.kind == "end")
    end)
    local lasts = {}
    for member in pairs(members) do
      for _, after in ipairs(onward[member] or {}) do
        lasts[#lasts + 1] = after.kind == "join" and not members[after] and member or nil
      end
    end
    has_join = has_join or lasts[1] ~= nil
    branches[i] = lasts[1] and reached(lasts, back, function(box)
      return members[box]
    end) or members
  end
  for i, members in ipairs(branches) do
    local region = drawing:region(frame)
    region.line = fork.line
    for member in pairs(members) do
      member.parent = region
    end
    drawing:imply(drawing:dot("start", region, fork.line), firsts[i], fork.line)
  end
  local ending = not has_join and holder.dots["end"]
  local arrows = ending and arrows_at(drawing, "to", ending) or {}
  local ends_here = false
  for _, arrow in ipairs(arrows) do -- with no join, it is over when every branch is
    local region = child_with(frame, arrow.from)
    arrow.to, ends_here =
      region and drawing:dot("end", region, arrow.line) or arrow.to, ends_here or region ~= nil
  end
  if ending and ends_here then
    drawing:imply(frame, ending, fork.line)
  end
end

---@param arrow diagrams.Arrow
---@return boolean
local function waits(arrow)
  return (arrow.label.triggers[1] or arrow.label.guards[1] or arrow.label.otherwise) ~= nil
end

---@param drawing diagrams.Drawing
---@param fork diagrams.Box
local function resolve_fork(drawing, fork)
  local branches, targets, effects = arrows_at(drawing, "from", fork), {}, {}
  for _, branch in ipairs(branches) do
    if branch.to == fork then -- by way of other forks
      return drawing:fault(
        branch.line,
        "the fork '%s' leads back to itself (aim its arrows at states)",
        fork.id
      )
    elseif branch.label.guards[1] or branch.label.otherwise then
      fork.kind = "choice"
      return drawing:note(
        branch.line,
        "an arrow from a fork cannot wait, so '%s' is imported as a choice",
        fork.id
      )
    end
  end
  for _, branch in ipairs(branches) do
    if branch.label.triggers[1] then
      drawing:note(branch.line, "an arrow from a fork cannot wait, so '%s' is left out", branch.label.words)
    end
    targets[#targets + 1] = branch.to
    table.move(branch.also or {}, 1, #(branch.also or {}), #targets + 1, targets)
    table.move(branch.label.effects, 1, #branch.label.effects, #effects + 1, effects)
  end
  local holder, firsts, seen = holder_of(targets), {}, {}
  for _, target in ipairs(targets) do
    local first = assert(child_with(holder, target))
    firsts[#firsts + 1], seen[first] = not seen[first] and first or nil, true
  end
  if firsts[2] and not holder.regions then
    make_regions(drawing, fork, holder, firsts)
  end
  for _, arrow in ipairs(drawing.arrows) do
    local ends = { arrow.to, table.unpack(arrow.also or {}) }
    for i = #ends, 1, -1 do
      if ends[i] == fork then
        table.remove(ends, i)
        table.move(targets, 1, #targets, #ends + 1, ends)
        table.move(effects, 1, #effects, #arrow.label.effects + 1, arrow.label.effects)
        arrow.to = table.remove(ends, 1)
        arrow.also = ends[1] and ends or nil
      end
    end
    arrow.is_gone = arrow.is_gone or arrow.from == fork
  end
  fork.is_gone = true
end

---Each region waits in a state until all are there. The arrow onward starts from the first of those.
---@param drawing diagrams.Drawing
---@param join diagrams.Box
local function resolve_join(drawing, join)
  local arrivals, sources = arrows_at(drawing, "to", join), {}
  for i, arrow in ipairs(arrivals) do
    sources[i] = arrow.from
  end
  local holder, by_region, regions = sources[1] and holder_of(sources), {}, {}
  for _, arrow in ipairs(holder and holder.regions and arrivals or {}) do
    local region = assert(child_with(holder, arrow.from))
    regions[#regions + 1], by_region[region] =
      not by_region[region] and region or nil, by_region[region] or {}
    table.insert(by_region[region], arrow)
  end
  if not regions[2] then -- nothing runs side by side, so it only merges
    local onward = arrows_at(drawing, "from", join)[1]
    join.kind = onward and onward.label.triggers[1] and "state" or "choice"
    return
  end
  local waiting = {}
  for i, region in ipairs(regions) do
    local first = by_region[region][1]
    local source = first.from
    local is_idle = not (
      by_region[region][2]
      or waits(first)
      or first.label.effects[1]
      or source.hooks["do"][1]
      or source.dots["end"]
      or source.kind ~= "state"
    )
    first.is_gone = is_idle or source == region
    waiting[i] = first.is_gone and source or drawing:add("state", drawings.name(join), region, join.line)
    if source == region and not is_idle then
      drawing:fault(first.line, "this arrow takes a whole region to a join (start it from a state inside)")
    end
    for _, arrow in ipairs(by_region[region]) do
      arrow.to = waiting[i]
    end
  end
  for _, arrow in ipairs(arrows_at(drawing, "from", join)) do
    arrow.from, arrow.waits = waiting[1], table.move(waiting, 2, #waiting, 1, {})
  end
  join.is_gone = true
end

---@param drawing diagrams.Drawing
function M.resolve(drawing)
  local bars = {}
  for _, arrow in ipairs(drawing.arrows) do
    if
      (arrow.from.kind == "fork" or arrow.from.kind == "join") and (arrow.to or arrow.from) == arrow.from
    then
      return drawing:fault(arrow.line, "'%s' leads back to itself (aim its arrows at states)", arrow.from.id)
    end
  end
  for _, box in ipairs(drawing.boxes) do
    if box.kind == "fork" or box.kind == "join" then
      local outgoing, incoming = #arrows_at(drawing, "from", box), #arrows_at(drawing, "to", box)
      -- They look the same, so people write either word. One with several arrows on each side is both.
      box.kind, bars[#bars + 1] = outgoing > 1 and "fork" or "join", box
      if outgoing > 1 and incoming > 1 and not drawing.own then
        local join = drawing:add("join", box.id, box.parent, box.line)
        for _, arrow in ipairs(arrows_at(drawing, "to", box)) do
          arrow.to = join
        end
        drawing:imply(join, box, box.line)
        bars[#bars + 1] = join
      end
    end
  end
  for _, kind in ipairs { "fork", "join" } do
    for _, bar in ipairs(bars) do
      if bar.kind == kind then
        (kind == "fork" and resolve_fork or resolve_join)(drawing, bar)
      end
    end
  end
  drawing:sort()
end

return M
