-- Diagrams for Graphviz. See docs/targets/diagrams.md.
local diagram = require "kit.diagram"
local export = require "kit.export"
local xml = require "kit.xml"

local SHAPES = {
  state = 'style="rounded,filled", fillcolor="#e8f0fe"',
  final = 'style="rounded,filled", fillcolor="#e8f0fe", peripheries=2',
  start = 'shape=point, width=0.14, fillcolor="#333333"',
  alias = 'style="rounded,dashed"',
  branch = 'fillcolor="#eceff1"',
  decorator = 'style="rounded,filled", fillcolor="#f3e8fd"',
  leaf = 'style="rounded,filled", fillcolor="#e6f4ea"',
  condition = 'shape=ellipse, margin=0.04, fillcolor="#fef7e0"',
  use = 'shape=component, fillcolor="#e8f0fe"',
}
local ARROWS = { child = "arrowhead=none", guard = "arrowhead=none, style=dashed" }

---Graphviz expands \N and its like even in HTML labels.
---@param text string
---@return string
local function escape(text)
  return (xml.escape(text):gsub("\\", "\\\\"):gsub("]", "&#93;"))
end

---@param box { title: string?, lines: string[], note: string[]? }
---@param margin? string keeps the text clear of an arrow
---@return string
local function label(box, margin)
  local rows = { box.title and box.title ~= "" and "<b>" .. escape(box.title) .. "</b>" or nil }
  for _, line in ipairs(box.lines) do
    rows[#rows + 1] = (margin or "") .. escape(line) .. (margin or "")
  end
  for _, line in ipairs(box.note or {}) do
    rows[#rows + 1] = '<font color="#5f6368"><i>' .. escape(line) .. "</i></font>"
  end
  for i, row in ipairs(rows) do
    rows[i] = "<tr><td>" .. row .. "</td></tr>"
  end
  local table_of = 'label=<<table border="0" cellspacing="0" cellpadding="1">%s</table>>'
  return rows[1] and table_of:format(table.concat(rows)) or 'label=""'
end

---@param out string[]
---@param group kit.Box
---@param indent string
local function add_boxes(out, group, indent)
  for _, box in ipairs(group.boxes) do
    if box.shape == "group" then
      out[#out + 1] = ("%ssubgraph cluster_%s {"):format(indent, box.id)
      out[#out + 1] = ('%s  graph [%s, fontsize=11, style=rounded, color="#9aa0a6"];'):format(
        indent,
        label(box)
      )
      add_boxes(out, box, indent .. "  ")
      out[#out + 1] = indent .. "}"
    else
      out[#out + 1] = ("%s%s [%s, %s];"):format(indent, box.id, label(box), SHAPES[box.shape])
    end
  end
end

---An arrow to a group is aimed at a node inside, and cut at the border.
---@param box kit.Box
---@return string
local function anchor(box)
  return box.shape == "group" and anchor(box.boxes[1]) or box.id
end

---@param behaviour boceto.Behaviour
---@param job kit.Job
---@return string
local function draw(behaviour, job)
  local drawing = diagram(behaviour)
  local out = {
    "digraph {",
    ("  graph [%s, labelloc=t];"):format(label(drawing)),
    ("  graph [rankdir=%s, compound=true, fontname=Helvetica, pad=0.2];"):format(
      job.options.horizontal and "LR" or "TB"
    ),
    '  node [shape=box, style=filled, color="#5f6368", fontname=Helvetica, fontsize=11];',
    '  edge [color="#5f6368", arrowsize=0.8, fontname=Helvetica, fontsize=10];',
  }
  add_boxes(out, drawing, "  ")
  for _, arrow in ipairs(drawing.arrows) do
    local from, to, attributes = arrow.from, arrow.to, { label({ lines = arrow.lines }, " ") }
    attributes[#attributes + 1] = ARROWS[arrow.style]
    attributes[#attributes + 1] = from.shape == "group" and "ltail=cluster_" .. from.id or nil
    attributes[#attributes + 1] = to.shape == "group" and "minlen=2, lhead=cluster_" .. to.id or nil
    out[#out + 1] = ("  %s -> %s [%s];"):format(anchor(from), anchor(to), table.concat(attributes, ", "))
  end
  return table.concat(out, "\n") .. "\n}\n"
end

---@type kit.Generator
return {
  description = "A Graphviz diagram of each behaviour",
  interface = 1,
  options = { horizontal = { type = "boolean", default = false, description = "Draw from left to right." } },
  generate = function(job)
    return export.each(job, ".dot", draw)
  end,
}
