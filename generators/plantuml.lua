-- Diagrams for PlantUML. A machine is a state diagram that imports again, and what has a tree is only a picture.
local diagram = require "kit.diagram"
local escape = require "kit.statechart.escape"
local export = require "kit.export"
local statechart = require "kit.statechart"

local STEREOTYPES = { fork = " <<fork>>", shallow = " <<history>>", deep = " <<history*>>" }

---@type kit.Notation
local NOTATION = {
  comment = "'",
  line_break = "\\n",
  draws_history = true,
  -- stylua: ignore
  special = {
    '()["\\]', "()<[^ =]", "^()[<>*#=|.{]", "()[<>]$", "()>>", "()&#", "()%%[A-Za-z_]", "()%$[A-Za-z_]", "()~[^=]", "()~$",
    "()%*%*", "()//", "()%-%-", "()__", "()%[%[", "/()'", "()'/", "(){{", "()[«»“”]",
  },
  entity = function(character)
    return ("<U+%04X>"):format(utf8.codepoint(character))
  end,
  heading = function(id, title, kind)
    return (title and ('state "%s" as %s'):format(title, id) or "state " .. id) .. (STEREOTYPES[kind] or "")
  end,
}

local COLOURS = {
  state = "#e8f0fe",
  final = "#e8f0fe ##[bold]",
  alias = "#ffffff ##[dashed]",
  branch = "#eceff1",
  decorator = "#f3e8fd",
  leaf = "#e6f4ea",
  condition = "#fef7e0",
  use = "#e8f0fe ##[dotted]",
}
local ARROWS = { transition = "-->", child = "-->", guard = "-[dashed]->" }

---@param out string[]
---@param group kit.Box
---@param indent string
local function add_boxes(out, group, indent)
  for _, box in ipairs(group.boxes) do
    local heading = NOTATION.heading(box.id, escape((box.title or "") ~= "" and box.title or " ", NOTATION))
    if box.shape == "group" then
      out[#out + 1] = indent .. heading .. " {"
      add_boxes(out, box, indent .. "  ")
      out[#out + 1] = indent .. "}"
    else
      out[#out + 1] = indent
        .. (
          box.shape == "start" and ("state %s <<start>>"):format(box.id)
          or heading .. " " .. COLOURS[box.shape]
        )
    end
    for _, line in ipairs(box.lines) do
      out[#out + 1] = ("%s%s : %s"):format(indent, box.id, escape(line, NOTATION))
    end
    for _, line in ipairs(box.note) do
      out[#out + 1] = ("%s%s : <i>%s</i>"):format(indent, box.id, escape(line, NOTATION))
    end
  end
end

---@param behaviour boceto.Behaviour
---@return string
local function picture(behaviour)
  local drawing, out = diagram(behaviour), { "  ' boceto: picture {}" }
  out[#out + 1] = drawing.note[1] and "  caption " .. escape(table.concat(drawing.note, "\n"), NOTATION)
  add_boxes(out, drawing, "  ")
  for _, arrow in ipairs(drawing.arrows) do
    local label = arrow.lines[1] and " : " .. escape(table.concat(arrow.lines, "\n"), NOTATION) or ""
    out[#out + 1] = ("  %s %s %s%s"):format(arrow.from.id, ARROWS[arrow.style], arrow.to.id, label)
  end
  return table.concat(out, "\n") .. "\n"
end

---@param behaviour boceto.Behaviour
---@param job kit.Job
---@return string
local function draw(behaviour, job)
  local out = { "@startuml", "hide empty description" }
  out[#out + 1] = (behaviour.name or "") ~= "" and "title " .. escape(behaviour.name, NOTATION) or nil
  out[#out + 1] = job.options.horizontal and "left to right direction" or nil
  out[#out + 1] = (statechart(behaviour, job.model, NOTATION) or picture(behaviour)) .. "@enduml\n"
  return table.concat(out, "\n")
end

---@type kit.Generator
return {
  description = "A PlantUML diagram of each behaviour",
  interface = 1,
  options = { horizontal = { type = "boolean", default = false, description = "Draw from left to right." } },
  generate = function(job)
    return export.each(job, ".puml", draw)
  end,
}
