-- Finds the diagrams in a file: all of it, the fenced blocks of Markdown, or what `@startuml` opens.
local text = require "text"

local M = {}

---@class diagrams.Block
---@field notation "plantuml"|"mermaid"
---@field lines string[]
---@field offset integer the lines of the file before its first
---@field heading? string the nearest of Markdown above it

local LANGUAGES =
  { mermaid = "mermaid", mmd = "mermaid", plantuml = "plantuml", puml = "plantuml", uml = "plantuml" }
local MERMAID =
  text.set [[stateDiagram stateDiagram-v2 flowchart graph sequenceDiagram classDiagram erDiagram gantt
  journey mindmap gitGraph]]

---The first word of a Mermaid diagram, after its front matter, directives and comments.
---@param lines string[]
---@return string? word, integer? position
function M.mermaid_type(lines)
  local closer
  for i, line in ipairs(lines) do
    line = text.trim(line)
    if closer then
      closer = not line:find(closer) and closer or nil
    elseif line == "---" then
      closer = "^%-%-%-$"
    elseif line:find "^%%%%" then
      closer = line:find "^%%%%{" and not line:find "}%%%%" and "}%%%%" or nil
    elseif line ~= "" then
      return line:match "^[%w-]*", i
    end
  end
end

---@param lines string[]
---@param first integer the line after the one that opens the block
---@param is_last fun(line: string): any
---@param quotes integer how many `>` of a quotation start each line
---@return string[] body
local function body_from(lines, first, is_last, quotes)
  local body = {}
  for i = first, #lines do
    local line = lines[i]
    for _ = 1, quotes do
      line = line:gsub("^%s*>", "")
    end
    if is_last(text.trim(line)) then
      break
    end
    body[#body + 1] = line
  end
  return body
end

---@param source string
---@return diagrams.Block[]
function M.find(source)
  local lines, blocks, heading, at = text.lines(source), {}, nil, 1
  if MERMAID[M.mermaid_type(lines) or ""] then
    return { { notation = "mermaid", lines = lines, offset = 0 } }
  end
  while lines[at] do
    local margin, rest = lines[at]:match "^([%s>]*)(.*)"
    local fence = rest:match "^```+" or rest:match "^~~~+" or rest:match "^(:::+)%s*mermaid"
    local info = fence and rest:sub(#fence + 1)
    local notation = info and LANGUAGES[(info:match "^[%s{.]*(%a+)" or ""):lower()]
    if notation or rest:find "^@startuml" then
      local body = body_from(lines, notation and at + 1 or at, function(line)
        return notation and line:sub(1, #fence) == fence and not line:find "[^`~:]"
          or not notation and line:find "^@enduml"
      end, select(2, margin:gsub(">", "")))
      blocks[#blocks + 1] = {
        notation = notation or "plantuml",
        lines = body,
        offset = notation and at or at - 1,
        heading = heading,
      }
      at = at + #body + (notation and 1 or 0)
    else
      heading = rest:match "^#+%s+(.*[^#%s])" or heading
    end
    at = at + 1
  end
  return blocks
end

return M
