-- Whether one behaviour may use another, as the linker sees it.
local boceto = require "boceto"
local store = require "boceto.tools.store"

local M = {}

---The cycle of references that would be made if `user` used `used`.
---@param repo boceto.Repository
---@param user? string nil for a behaviour with no name, which nothing uses
---@param used string
---@return string? cycle as "A -> B -> A"
function M.made_by(repo, user, used)
  if not user then
    return nil
  end
  local _ <close>, _, _, faults =
    store.plan(repo, boceto.machine { name = user, states = { { use = used } } }, "storing")
  return faults and faults[1].cycle
end

return M
