-- Whether one behaviour may use another, as the linker sees it.
local boceto = require "boceto"

local M = {}

---The cycle of references that would be made if `user` used `used`.
---@param repo boceto.Repository
---@param user? string nil for a behaviour with no name, which nothing uses
---@param used string
---@return string? cycle in the linker's words, without its place and its advice
function M.made_by(repo, user, used)
  if not user then
    return nil
  end
  local _ <close>, message, code =
    repo:plan(boceto.machine { name = user, states = { { use = used } } }, "storing")
  return code == "cycle" and assert(message):match "(a cycle.*) %(" or nil
end

return M
