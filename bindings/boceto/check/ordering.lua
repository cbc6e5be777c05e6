-- Puts findings in order of file and line, and otherwise as they were found. Most come in that order already.
local tables = require "boceto.host.tables"

local M = {}

---Sorts the findings of one file.
---@param findings boceto.Finding[]
function M.by_line(findings)
  local ranks = {}
  for i, finding in ipairs(findings) do
    ranks[finding] = (finding.line or 0) << 32 | i
  end
  table.sort(findings, function(a, b)
    return ranks[a] < ranks[b]
  end)
end

---@class boceto.Findings
---@field package by_file table<string, boceto.Finding[]>
---@field package unsorted table<string, true> the files whose findings did not come in order
local Findings = {}
Findings.__index = Findings

---@return boceto.Findings
function M.new()
  return setmetatable({ by_file = {}, unsorted = {} }, Findings)
end

---@param finding boceto.Finding
function Findings:add(finding)
  local file = finding.file or ""
  local list = self.by_file[file]
  if not list then
    self.by_file[file] = { finding }
    return
  elseif (finding.line or 0) < (list[#list].line or 0) then
    self.unsorted[file] = true
  end
  list[#list + 1] = finding
end

---@return boceto.Finding[]
function Findings:list()
  local all = {}
  for _, file in ipairs(tables.keys(self.by_file)) do
    local list = self.by_file[file]
    if self.unsorted[file] then
      M.by_line(list)
    end
    tables.append(all, list)
  end
  return all
end

return M
