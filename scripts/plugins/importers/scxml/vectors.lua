-- Puts together the vectors that our own exports spell lane by lane.
local expressions = require "boceto.behaviour.expressions"

local M = {}

---By type.
---@type table<string, string[]>
M.LANES = { vec2 = { "x", "y" }, vec3 = { "x", "y", "z" } }

---Where a lane is in a type, if that is a vector which has it.
---@param type? string
---@param lane? string
---@return integer?
function M.position(type, lane)
  for i, name in ipairs(M.LANES[type] or {}) do
    if name == lane then
      return i
    end
  end
end

---@param vector table
---@param name string
---@return table expr
function M.lane(vector, name)
  return { op = "member", type = "number", name = name, vector }
end

---The vector of some lanes, which is the one that they were taken from if there is one.
---@param type string
---@param lanes table<integer, table> one that is missing is 0
---@return boceto.Expr
function M.join(type, lanes)
  local built, whole = { op = type, type = type }, lanes[1] and lanes[1][1]
  for i, name in ipairs(M.LANES[type]) do
    built[i] = lanes[i] or { op = "constant", type = "number", value = 0 }
    whole = whole
      and whole.type == type
      and expressions.text(built[i]) == expressions.text(M.lane(whole, name))
      and whole
  end
  return whole or built
end

---Reads "1 2" or "{x: 1, y: 2}".
---@param type string
---@param text string
---@return number[]?
function M.read(type, text)
  local lanes, numbers = M.LANES[type], {}
  for label, word in text:gsub(":%s*", ":"):gmatch "([xyz]?):?([^%s,{}]+)" do
    local number = tonumber(word)
    if not number or label ~= "" and label ~= lanes[#numbers + 1] then
      return nil
    end
    numbers[#numbers + 1] = number
  end
  return #numbers == #lanes and numbers or nil
end

return M
