-- What the kit adds to a program, so that no template has to write it. A language gets each part
-- for which it has the patterns.

---@class kit.Supply
---@field name string
---@field needs string[] patterns
---@field lower fun(lowering: kit.Lowering, program: kit.Program): kit.Function[]? may add to the program's
---entries, and returns the routines that only a template calls

local M = {}

---@type kit.Supply[]
local PARTS = {}

---@param syntax table<string, any>
---@return kit.Supply[] parts, table<string, string> lacking for each other part, a pattern that it needs
function M.choose(syntax)
  local parts, lacking = {}, {}
  for _, part in ipairs(PARTS) do
    for _, pattern in ipairs(part.needs) do
      lacking[part.name] = lacking[part.name] or not syntax[pattern] and pattern or nil
    end
    parts[#parts + 1] = not lacking[part.name] and part or nil
  end
  return parts, lacking
end

return M
