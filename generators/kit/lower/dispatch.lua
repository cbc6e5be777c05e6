-- Picks by the place in a slot. The places inside a state are numbered in a row, so where there are too many
-- to list, a range tells whether the slot holds one of them.
local Lowering = require "kit.lower.context"
local code = require "kit.code"

local M = {}

local FEW, order = 8, Lowering.order

---@class kit.Case
---@field places kit.Constant[] those inside one state that the slot can hold, which rise
---@field body kit.Statement[]

---@param slot kit.Slot
---@param places kit.Constant[] as in a case
---@return kit.Expr
function M.test(slot, places)
  return places[FEW + 1] and code.all(order(slot, ">=", places[1]), order(slot, "<=", places[#places]))
    or code.among(slot, places)
end

---@param slot kit.Slot
---@param cases kit.Case[] they rise
---@param is_whole? boolean the slot is known to hold a place of one of them
---@return kit.Statement[]
function M.pick(slot, cases, is_whole)
  if is_whole and not cases[2] then
    return cases[1].body
  elseif is_whole and not cases[3] and cases[1].body[1] and cases[2].body[1] then
    local first = #cases[1].places <= #cases[2].places and 1 or 2
    return code.when(M.test(slot, cases[first].places), cases[first].body, cases[3 - first].body)
  end
  local ranges, arms = {}, {}
  for _, case in ipairs(cases) do
    local places, body = case.places, case.body
    if places[FEW + 1] then
      ranges[#ranges + 1] = body[1] and { when = M.test(slot, places), body = body } or nil
    else
      arms[#arms + 1] = places[2] and { constants = places, body = body }
        or { constant = places[1], body = body }
    end
  end
  if not ranges[FEW + 1] then
    return code.choose(ranges, code.switch(slot, arms))
  end
  local middle = #cases // 2
  return code.when(
    order(slot, "<", cases[middle + 1].places[1]),
    M.pick(slot, table.move(cases, 1, middle, 1, {})),
    M.pick(slot, table.move(cases, middle + 1, #cases, 1, {}))
  )
end

return M
