-- Decides what the lines, the dots and the regions of a drawing mean, so that only states and transitions are left.
local drawings = require "drawing"
local forks = require "forks"
local labels = require "labels" ---@module "importers.diagrams.labels"
local text = require "text"

local M = {}

local MARKERS = text.set "initial shallow deep"
local HISTORIES = {
  H = "shallow",
  ["(H)"] = "shallow",
  ["[H]"] = "shallow",
  ["H*"] = "deep",
  ["(H*)"] = "deep",
  ["[H*]"] = "deep",
}

---@param drawing diagrams.Drawing
---@param box diagrams.Box
---@param line diagrams.Line
---@param hooks_only? boolean
local function read_line(drawing, box, line, hooks_only)
  for _, piece in ipairs(drawing.own and { line.text } or labels.several(line.text)) do
    local label, marker = labels.in_box(piece, drawing.own ~= nil), piece:match "^(%l+) marker$"
    if MARKERS[marker] then
      box.kind = marker
    elseif not label or hooks_only and not next(label.hooks) then
      table.insert(box.prose, piece)
    else
      if label.timers[1] then
        drawing:note(line.line, "this runs on every tick from then on (to run it once, draw an arrow)")
      end
      for hook in pairs(label.hooks) do
        table.insert(box.hooks[hook], { label = label, line = line.line, place = #box.hooks[hook] })
      end
      if label.triggers[1] or not next(label.hooks) and drawing.own then
        table.insert(
          drawing.arrows,
          { from = box, label = label, text = piece, line = line.line, fields = line.fields or {} }
        )
      elseif not next(label.hooks) then -- StateSmith's `do` is implied
        table.insert(box.hooks["do"], { label = label, line = line.line, place = #box.hooks["do"] })
      end
    end
  end
end

---@param drawing diagrams.Drawing
---@param box diagrams.Box
local function read_box(drawing, box)
  if box.name and not drawing.own then
    local title = {}
    for _, line in ipairs(text.split(box.name, "\n")) do
      local is_name = not title[1] or not labels.in_box(line)
      if is_name then
        title[#title + 1] = not line:find "^[-_=]+$" and line or nil
      else
        read_line(drawing, box, { text = line, line = box.line })
      end
    end
    box.name = title[1] and text.flatten(table.concat(title, " "))
    -- Mermaid has no history, so people draw it.
    if HISTORIES[box.name] and box.parent ~= drawing.root and box.kind == "state" and not box.children[1] then
      box.kind, box.name = HISTORIES[box.name], nil
    end
  end
  for _, line in ipairs(box.lines) do
    read_line(drawing, box, line)
  end
  for _, note in ipairs(box.notes) do
    if drawing.own and not note.left then
      table.insert(box.prose, note.text)
    else
      for _, line in ipairs(drawing.own and { note.text } or text.lines(note.text)) do
        read_line(drawing, box, { text = line, line = note.line }, true)
      end
    end
  end
end

---@param drawing diagrams.Drawing
local function read_labels(drawing)
  local arrows = drawing.arrows
  drawing.arrows = {}
  for _, arrow in ipairs(arrows) do
    local history = arrow.text:match "^(%l+) history$"
    if
      arrow.from.kind == "start" and (arrow.text == "region" or history == "shallow" or history == "deep")
    then
      local holder = assert(arrow.from.parent)
      holder.regions, holder.history, arrow.text = holder.regions or not history or nil, history, ""
    end
    for _, label in ipairs(labels.on_arrow(arrow.text, drawing.own ~= nil)) do
      local to = label.suffix ~= "stays" and arrow.to or nil
      table.insert(drawing.arrows, {
        from = arrow.from,
        to = to,
        label = label,
        text = arrow.text,
        line = arrow.line,
        fields = arrow.fields,
        description = arrow.description,
      })
    end
  end
  for _, box in ipairs(drawing.boxes) do
    read_box(drawing, box)
  end
  for i, arrow in ipairs(drawing.arrows) do
    arrow.rank = i
    if arrow.label.is_broken then
      drawing:fault(arrow.line, "the [ of this guard is never closed (add a ])")
    end
  end
  table.sort(drawing.arrows, function(a, b)
    return a.line < b.line or a.line == b.line and a.rank < b.rank
  end)
end

---@param drawing diagrams.Drawing
---@param side "from"|"to"
---@return table<diagrams.Box, diagrams.Arrow[]>
local function arrows_by(drawing, side)
  local found = {}
  for _, box in ipairs(drawing.boxes) do
    found[box] = {}
  end
  for _, arrow in ipairs(drawing.arrows) do
    table.insert(found[arrow[side]] or {}, arrow)
  end
  return found
end

---An unlabelled arrow to `[*]` from a state that has nothing more to do marks that state as final.
---@param drawing diagrams.Drawing
local function settle_ends(drawing)
  local leaving, arriving = arrows_by(drawing, "from"), arrows_by(drawing, "to")
  for _, box in ipairs(drawing.boxes) do
    if box.kind == "end" then
      local is_dot = box.parent.dots["end"] == box
      box.is_gone = is_dot
      for _, arrow in ipairs(arriving[box]) do
        local source, is_failure = arrow.from, drawing.own and arrow.text == "failure"
        local is_last = drawing.own
          or #leaving[source] == 1 and not source.children[1] and not source.hooks["do"][1]
        arrow.is_gone = is_dot
          and is_last
          and source.kind == "state"
          and source.parent == box.parent
          and (arrow.text == "" or is_failure)
          and not (arrow.also or arrow.waits)
        source.final = arrow.is_gone and (is_failure and "failure" or "success") or source.final
        box.is_gone = box.is_gone and arrow.is_gone
      end
      box.kind, box.final = "state", "success"
    end
  end
  drawing:sort()
end

---A region that holds just one state is that state. The others are numbered.
---@param drawing diagrams.Drawing
local function settle_regions(drawing)
  local leaving, arriving = arrows_by(drawing, "from"), arrows_by(drawing, "to")
  for _, holder in ipairs(drawing.boxes) do
    local count = 0
    for _, region in ipairs(holder.regions and holder.children or {}) do
      count = count + (region.is_region and 1 or 0)
      local start, states = region.dots.start, {}
      for _, child in ipairs(region.is_region and region.children or {}) do
        states[#states + 1] = child ~= start and child or nil
      end
      local only, opening = not states[2] and states[1], start and leaving[start][1]
      local is_plain = not opening
        or only
          and only.children[1]
          and #leaving[start] == 1
          and opening.to == only
          and opening.text == ""
          and #arriving[only] == 1
          and not leaving[only][1]
      if region.is_region and only and only.kind == "state" and is_plain then
        only.parent, only.place, region.is_gone = holder, region.place, true
        for _, part in ipairs { start, opening } do
          part.is_gone = true
        end
      elseif region.is_region then
        region.name, region.is_gone = "Region " .. count, not region.children[1]
      end
    end
  end
  drawing:sort()
end

---@param holder diagrams.Box
---@return diagrams.Box?
local function first_state(holder)
  for _, child in ipairs(holder.children) do
    if child.kind == "state" and not child.is_gone then
      return child
    end
  end
end

---Makes a level's `[*]` its initial state, a marker, or a choice.
---@param drawing diagrams.Drawing
---@param start diagrams.Box
---@param arrows diagrams.Arrow[]
local function settle_start(drawing, start, arrows)
  local holder, first, has_guard = assert(start.parent), arrows[1], false
  for _, arrow in ipairs(arrows) do
    has_guard = has_guard or arrow.label.guards[1] ~= nil
    if not arrow.to or arrow.to == holder or not drawings.holds(holder, arrow.to) then
      return drawing:fault(
        arrow.line,
        "'%s' starts in a state that is drawn outside it (give the one inside an id of its own)",
        holder.id
      )
    end
  end
  if has_guard then
    start.kind, start.initial = "choice", true
    return
  end
  for i, arrow in ipairs(arrows) do
    arrow.is_gone = i > 1
      or holder.regions
      or not (arrow.also or arrow.label.effects[1] or arrow.to.parent ~= holder)
    if i > 1 and not holder.regions and arrow.to ~= first.to then
      drawing:note(
        arrow.line,
        "a level starts in one state, so this arrow is left out (give each a [guard] to choose)"
      )
    elseif arrow.label.triggers[1] then
      drawing:note(
        arrow.line,
        "a start waits for no event, so '%s' is only kept in a description",
        arrow.label.words
      )
      table.insert(arrow.to.prose, "Starts on: " .. arrow.label.words)
    end
    arrow.label.triggers = {}
  end
  start.kind, start.is_gone = "initial", not first or first.is_gone
  if first and not holder.regions then
    (start.is_gone and first.to or start).initial = true
  end
end

---Gives each level an initial state, and each history somewhere to go the first time.
---@param drawing diagrams.Drawing
local function settle_starts(drawing)
  local leaving = arrows_by(drawing, "from")
  for _, box in ipairs(drawing.boxes) do
    if box.kind == "start" then
      settle_start(drawing, box, leaving[box])
    end
  end
  for _, holder in ipairs(drawing.boxes) do
    local initial
    for _, child in ipairs(holder.children) do
      initial = initial or child.initial and child
      child.initial = child == initial or nil
    end
    local first = first_state(holder)
    if first and not (initial or holder.regions) then
      initial, first.initial = first, true
      drawing:note(
        first.line,
        "no arrow from [*] says where this level starts, so it starts in '%s'",
        drawings.name(first)
      )
    end
    for _, child in ipairs(holder.children) do
      if (child.kind == "shallow" or child.kind == "deep") and not leaving[child][1] and first then
        local opening = initial and initial.kind == "initial" and leaving[initial][1]
        local arrow = drawing:imply(
          child,
          opening and opening.to or initial and not MARKERS[initial.kind] and initial or first,
          child.line
        )
        arrow.also, arrow.label = opening and opening.also or nil, opening and opening.label or arrow.label
      end
    end
  end
end

---@param drawing diagrams.Drawing
function M.settle(drawing)
  read_labels(drawing)
  forks.resolve(drawing)
  settle_ends(drawing)
  settle_regions(drawing)
  settle_starts(drawing)
  drawing:sort()
end

return M
