-- Diagrams for Mermaid. Its state diagrams cannot hold a tree, so what has one is a flowchart.
local diagram = require "kit.diagram"
local export = require "kit.export"
local statechart = require "kit.statechart"

-- The brackets of each shape, and its style.
local SHAPES = {
  state = { "(%s)", "fill:#e8f0fe" },
  final = { "([%s])", "fill:#e8f0fe,stroke-width:3px" },
  start = { "((%s))", "fill:#333333" },
  alias = { "(%s)", "fill:#ffffff,stroke-dasharray:4" },
  branch = { "[%s]", "fill:#eceff1" },
  decorator = { "(%s)", "fill:#f3e8fd" },
  leaf = { "(%s)", "fill:#e6f4ea" },
  condition = { "([%s])", "fill:#fef7e0" },
  use = { "[[%s]]", "fill:#e8f0fe" },
}
local ARROWS = { transition = "-->", child = "---", guard = "-.-" }

---@param character string
---@return string
local function entity(character)
  return ("#%d;"):format(utf8.codepoint(character))
end

---Mermaid looks inside quotes for directives, HTML, Markdown, icons, formulas and "direction TB".
---@param text string
---@return string
local function escape(text)
  text = text:gsub('["#$%%&*:;<>@[\\%]_`{|}~]', entity):gsub("ﬂ", entity):gsub("¶", entity)
  return (text:gsub("direction ", "direction#32;"))
end

---@param box { title: string?, lines: string[], note: string[]? }
---@return string
local function label(box)
  local rows = { box.title and "<b>" .. escape(box.title) .. "</b>" }
  for _, line in ipairs(box.lines) do
    rows[#rows + 1] = escape(line)
  end
  for _, line in ipairs(box.note or {}) do
    rows[#rows + 1] = "<i>" .. escape(line) .. "</i>"
  end
  return '"' .. (rows[1] and table.concat(rows, "<br>") or " ") .. '"'
end

---@class mermaid.Page
---@field [integer] string its lines
---@field direction string
---@field shapes table<string|integer, string|true> those used, as a list and as a set

---@param out mermaid.Page
---@param group kit.Box
---@param indent string
local function add_boxes(out, group, indent)
  local function add(format, ...)
    out[#out + 1] = indent .. format:format(...)
  end
  for _, box in ipairs(group.boxes) do
    if box.shape == "group" then -- its heading has room for one line
      add("subgraph %s [%s]", box.id, label { title = box.title, lines = {} })
      add("  direction %s", out.direction)
      if box.lines[1] or box.note[1] then
        add("  %s_text[%s]", box.id, label { lines = box.lines, note = box.note })
        add("  style %s_text fill:none,stroke:none", box.id)
      end
      add_boxes(out, box, indent .. "  ")
      add "end"
      add("style %s fill:none,stroke:#9aa0a6", box.id)
    else
      add("%s%s:::%s", box.id, SHAPES[box.shape][1]:format(label(box)), box.shape)
      if not out.shapes[box.shape] then
        out.shapes[#out.shapes + 1], out.shapes[box.shape] = box.shape, true
      end
    end
  end
end

---@type kit.Notation
local NOTATION = {
  comment = "%%",
  line_break = "<br>",
  entity = entity,
  plain_frames = true,
  -- stylua: ignore
  special = {
    '()["#:;\\`{}]', "()<[^ =]", "()&[^ ]", "()%%%%", "()%$%$", "()%*[^ ]", "[^ ]()%*", "()~~", "()%[%[", "()%]%(",
    "()_[^0-9A-Za-z_]", "()_$", "^()[-+>*=|]", "^%d+()[.)]", "()ﬂ", "()¶",
    "[Dd]irectio()n%s+[TtBbLlRr]", "[Dd]irectio()n$",
  },
  heading = function(id, title, kind)
    return title and ('state "%s" as %s'):format(title, id)
      or kind == "fork" and ("state %s <<fork>>"):format(id)
      or kind == "frame" and "state " .. id
      or id
  end,
}

---@param name? string
---@return string[] lines
local function front_matter(name)
  local title = (name or ""):gsub("%c+", " "):gsub("%p", function(character)
    return ("\\x%02x"):format(character:byte())
  end)
  return { "---", 'title: "' .. title .. '"', "---" }
end

---@param behaviour boceto.Behaviour
---@param job kit.Job
---@return string
local function draw(behaviour, job)
  local out, direction = front_matter(behaviour.name), job.options.horizontal and "LR" or "TB"
  local chart = not job.options.flowchart
    and statechart(behaviour, job.model, NOTATION, direction == "LR" and "direction LR" or nil)
  if chart then
    return table.concat(out, "\n") .. "\nstateDiagram-v2\n" .. chart
  end
  local drawing = diagram(behaviour)
  out[#out + 1] = "flowchart " .. direction
  ---@cast out mermaid.Page
  out.direction, out.shapes = direction, {}
  for _, line in ipairs(drawing.note) do
    out[#out + 1] = "  %% " .. escape(line)
  end
  add_boxes(out, drawing, "  ")
  for _, arrow in ipairs(drawing.arrows) do
    local text = arrow.lines[1] and "|" .. label { lines = arrow.lines } .. "|" or ""
    out[#out + 1] = ("  %s %s%s %s"):format(arrow.from.id, ARROWS[arrow.style], text, arrow.to.id)
  end
  for _, shape in ipairs(out.shapes) do
    out[#out + 1] = ("  classDef %s %s,stroke:#5f6368,color:#202124"):format(shape, SHAPES[shape][2])
  end
  return table.concat(out, "\n") .. "\n"
end

---@type kit.Generator
return {
  description = "A Mermaid diagram of each behaviour",
  interface = 1,
  options = {
    horizontal = { type = "boolean", default = false, description = "Draw from left to right." },
    flowchart = { type = "boolean", default = false, description = "Draw machines as flowcharts too." },
  },
  generate = function(job)
    return export.each(job, ".mmd", draw)
  end,
}
