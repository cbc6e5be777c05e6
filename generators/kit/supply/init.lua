-- What the kit adds to a program, so that no template has to write it. A language gets each part
-- for which it has the patterns.
local bare_paths = require "kit.supply.bare_paths"

---@class kit.Supply
---@field name string
---@field needs string[] patterns
---@field is_wanted? fun(job: kit.Job): boolean? by default it is
---@field prepare? fun(lowering: kit.Lowering) runs before the behaviour is lowered
---@field lower? fun(lowering: kit.Lowering, program: kit.Program): kit.Function[]? may add to the program's
---entries, and returns the routines that only a template calls

local M = {}

-- The log lists the texts of all before it, and the gate guards their entries.
---@type kit.Supply[]
local FIRST = {
  (require "kit.supply.create"),
  (require "kit.supply.errors"),
  (require "kit.supply.paths"),
  (require "kit.supply.deliver"),
  (require "kit.supply.tuning"),
  (require "kit.supply.saving"),
}
---@type kit.Supply[]
local LAST = { (require "kit.supply.log"), (require "kit.supply.gate") }

---@param syntax table<string, any>
---@param job? kit.Job leaves out the parts that it does not want
---@param own? kit.Supply[] the language's; one with the name of the kit's replaces it
---@return kit.Supply[] parts, table<string, string> lacking for each part that cannot be had, a pattern that it needs
function M.choose(syntax, job, own)
  local parts, lacking, replaced = {}, {}, {}
  own = syntax.bare_arrays and { bare_paths, table.unpack(own or {}) } or own or {}
  for _, part in ipairs(own) do
    replaced[part.name] = part
  end
  for _, list in ipairs { FIRST, own, LAST } do
    for _, part in ipairs(list) do
      local chosen = replaced[part.name] or part
      for _, pattern in ipairs(chosen.needs) do
        lacking[part.name] = lacking[part.name] or not syntax[pattern] and pattern or nil
      end
      local is_wanted = chosen == part and (not (job and part.is_wanted) or part.is_wanted(job))
      parts[#parts + 1] = is_wanted and not lacking[part.name] and part or nil
    end
  end
  return parts, lacking
end

return M
