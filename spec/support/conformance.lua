-- Runs `generator test` from a spec: it("conforms", conformance.check "lua")
local support = require "spec.support"

local M = {}

---Returns a spec's body: the fixed cases and 200 random ones pass, with no refusal and no program
---missing. Under the sanitizers, which see nothing of a toolchain, a handful stand for them.
---@param name string
---@param arguments? string[] more for the command, such as { "--set", "log=true" }
---@param options? { cwd: string?, env: table?, count: integer? } `count` is of the random cases
---@return function
function M.check(name, arguments, options)
  return function()
    local how = setmetatable({ timeout = 600 }, { __index = options })
    local argv = support.sanitized and { "generator", "test", name, "--count", "3", "--no-fixed" }
      or { "generator", "test", name, "--count", tostring(options and options.count or 200) }
    local result = support.boceto(table.move(arguments or {}, 1, #(arguments or {}), #argv + 1, argv), how)
    local count = tonumber(result.stdout:match ": passed: (%d+) behaviours")
    local whole = not (result.stdout:find "\n  refused " or result.stdout:find "\n  not installed")
    if result.status ~= 0 or not count or count <= tonumber(argv[5]) or not whole then
      error(result.stdout .. result.stderr, 0)
    end
  end
end

return M
