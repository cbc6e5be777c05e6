-- Reads an outline as a sketch, in which a name need not be an action's.
local failure = require "boceto.host.failure"
local grammar = require "boceto.behaviour.text.grammar"
local parts = require "boceto.behaviour.parts"
local tables = require "boceto.host.tables"

local M = {}

---Whether a sketch is an outline: its first line is a header and no name, and an indented line follows.
---@param text string
---@param words boceto.SketchWords
---@return boolean
function M.is_outline(text, words)
  local first = grammar.header:match(text)
  return first ~= nil and not grammar.has_arrow:match(first) and not words:is_runnable(first)
end

---@param text string
---@param words boceto.SketchWords
---@return boceto.Behaviour
function M.read(text, words)
  local sketch, faults, _, reading = require("boceto.behaviour.text").read(text)
  if not sketch then
    words.line = faults[1].line
    return failure.stop(faults[1].message, faults[1].code)
  end
  local lines = {}
  for _, span in ipairs(reading.spans) do
    lines[span.part] = span.line
  end
  for _, site in ipairs(parts.sites(sketch)) do
    local part = site.part
    local is_bare = part.kind == "action"
      and not next(part.args)
      and (site.kind == "node" or reading.implied[part])
    words.line = lines[part]
    local role = is_bare and not part.action:find "^%?" and words:role("`" .. part.action .. "`", part.action)
    if is_bare and role ~= "action" and site.kind == "step" then
      site.parent.part.actions, site.parent.part.use = {}, role and part.action or nil
    elseif is_bare and role ~= "action" then
      local leaf = role and { kind = "use", use = part.action }
        or { kind = "foreign", type = "?", name = part.name or part.action, children = {} }
      tables.copy(leaf, part).action = nil
    end
  end
  sketch.name = "Sketch"
  return sketch
end

return M
