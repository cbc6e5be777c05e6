---Imports SCXML into a new repository, and plays it.
local boceto = require "boceto"
local support = require "spec.support"

local M = {}

function M.repository(model)
  return assert(boceto.create(support.temp_folder() .. "/game", model or {}))
end

---A file for the chart "C", whose second line is the first of `body`.
function M.file(body, attributes)
  local text = '<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="C" %s>\n%s</scxml>'
  return support.write(support.temp_folder() .. "/c.scxml", text:format(attributes or "", body))
end

---@return boceto.Repository repo, string[] notes
function M.import(body, attributes)
  local repo, notes = M.repository(), {}
  for i, note in ipairs(assert(repo:import(M.file(body, attributes))).notes) do
    notes[i] = ("%s: %s"):format(note.line, note.message)
  end
  return repo, notes
end

---The names of the innermost states of each leaf, sorted.
---@param leaves string[][]
---@return string
function M.configuration(leaves)
  local names = {}
  for i, path in ipairs(leaves) do
    names[i] = path[#path]
  end
  table.sort(names)
  return table.concat(names, " ")
end

return M
