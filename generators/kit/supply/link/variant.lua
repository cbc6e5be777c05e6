-- Supplies the slot by which the link knows which variant an agent has become.
local code = require "kit.code"
local numbers = require "kit.supply.link.numbers"

---@type kit.Supply
local M = { name = "variant", needs = {} }

function M.lower(_, program)
  local slot, count = numbers.slot("variant", 0.0, "Which variant it last became, from 1, or else 0."), 0.0
  slot.public = true
  for _, entry in ipairs(program.entries) do
    if entry.name:find "^become " then
      count, program.variant = count + 1, slot
      entry.body = code.block(entry.body, code.assign(slot, count))
    end
  end
end

return M
