---Compares files of BehaviorTree.CPP by their elements and attributes.
local core = require "boceto.core"
local repair = dofile(core.home .. "/importers/btcpp/repair.lua")
local tables = require "boceto.host.tables"

local M = {}

---A line for each element, indented, with its attributes in order.
---@return string[]
function M.lines(text)
  local lines = {}
  local function add(element, indent)
    local line = indent .. element.tag
    for _, name in ipairs(tables.keys(element.attributes)) do
      line = ("%s %s=%s"):format(line, name, element.attributes[name])
    end
    lines[#lines + 1] = element.text:find "%S" and not element.children[1] and line .. ": " .. element.text
      or line
    for _, child in ipairs(element.children) do
      add(child, indent .. " ")
    end
  end
  add(core.read_elements(text) or assert(core.read_elements(repair(text))), "")
  return lines
end

---The lines that only one file has, after "-" or "+". Indentation is left aside.
---@return string[]
function M.differences(before, after)
  local old, new, found = M.lines(before), M.lines(after), {}
  for _, side in ipairs { { "-", old, new }, { "+", new, old } } do
    local others = {}
    for _, line in ipairs(side[3]) do
      others[line:match "%S.*"] = (others[line:match "%S.*"] or 0) + 1
    end
    for _, indented in ipairs(side[2]) do
      local line = indented:match "%S.*"
      others[line] = (others[line] or 0) - 1
      found[#found + 1] = others[line] < 0 and side[1] .. line or nil
    end
  end
  return found
end

return M
