-- Supplies the calls that tell the game of each state that is entered or left. A language asks for it in `supplies`.
local code = require "kit.code"
local errors = require "kit.supply.errors"
local log = require "kit.lower.log"

---@type kit.Supply
local M = { name = "notices", needs = { "local", "notice" } }

---An error in a notice is treated as one in a halt.
---@param lowering kit.Lowering
---@param what "entered"|"exited"
---@return kit.Function
local function teller(lowering, what)
  local label = code.parameter("label", "text")
  local notice = code.primitive("notice", nil, code.given(what), label)
  notice.needs_game = true
  local tell =
    { name = "tell " .. what, parameters = { label }, body = { code.perform(notice) }, writes = true }
  if not lowering.supplied.errors then
    return tell
  end
  local attempt = errors.attempt(lowering, code.invoke(tell, label))
  return { name = "try tell " .. what, parameters = { label }, body = { attempt } }
end

function M.prepare(lowering)
  local tellers = { enter = teller(lowering, "entered"), exit = teller(lowering, "exited") }
  table.insert(lowering.hearers, function(part, what)
    local tell = part.kind == "state" and tellers[what]
    return tell and code.perform(code.invoke(tell, code.text(table.concat(log.path(lowering, part), "/"))))
  end)
end

return M
